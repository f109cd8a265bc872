package work

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/tools"
)

const maxDeskFiles = 2000

// A desk is an item's files, laid out for the length of one tool call. What the
// call changes is stored with its step, so a crash in between leaves no effect.
type desk struct {
	dir string
	// given and made are the digests of what was laid out, by path. A file that
	// the item made lies over one of the same name that it was given.
	given, made map[string]digest

	// written and removed are filled in by collect.
	written []document
	removed map[string]bool
}

type digest = [sha256.Size]byte

// The folders of a desk.
const (
	filesFolder   = "files"
	journalFolder = "journal"
)

func deskPath(f File) string {
	if f.Role == roleJournal {
		return journalFolder + "/" + f.Name
	}
	return filesFolder + "/" + f.Name
}

// fitsDesk reports whether tools could open a file of this name.
func fitsDesk(name string) bool {
	return filepath.IsLocal(name) && len(name) <= maxFileName && !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, `/\`)
}

// sameName reports whether two names could be one file on some system.
func sameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// lay makes an item's desk. The caller clears it, even after an error.
func (s *Service) lay(ctx context.Context, d *desk, item string) (err error) {
	d.given, d.made = map[string]digest{}, map[string]digest{}
	if d.dir, err = s.scratch.folder(); err != nil {
		return err
	}
	root, err := os.OpenRoot(d.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	files, err := s.filesOf(ctx, s.db, item)
	if err := errors.Join(err, root.Mkdir(filesFolder, 0o700), root.Mkdir(journalFolder, 0o700)); err != nil {
		return err
	}
	for _, f := range files {
		content, err := s.content(ctx, f.ID)
		if err != nil {
			return err
		}
		name := deskPath(f)
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o700), root.WriteFile(name, content, 0o600)); err != nil {
			return errors.New("an item's file could not be laid out for its tools") // the cause would name the file
		}
		if isMade(f) {
			d.made[name] = sha256.Sum256(content)
		} else {
			d.given[name] = sha256.Sum256(content)
		}
	}
	return nil
}

func (d *desk) clear() {
	if d.dir != "" {
		os.RemoveAll(d.dir)
	}
}

// collect finds what has changed on the desk.
func (d *desk) collect() error {
	if d.dir == "" {
		return nil
	}
	d.removed = make(map[string]bool)
	for name := range d.made {
		d.removed[name] = true
	}
	var count, size int
	return fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(d.dir, name))
		if err != nil {
			return err
		}
		sum := sha256.Sum256(content)
		if sum == d.given[name] || len(content) == 0 && strings.HasPrefix(name, journalFolder) {
			return nil
		}
		if count, size = count+1, size+len(content); count > maxDeskFiles || size > maxOutputSize {
			return refuse.TooLarge.Because("an item may make at most %d files and %d MB", "작업 하나가 만들 수 있는 파일은 %d개, %d MB까지입니다", maxDeskFiles, maxOutputSize>>20)
		}
		if sum == d.made[name] {
			delete(d.removed, name)
		} else {
			d.written = append(d.written, document{name, content})
		}
		return nil
	})
}

// keep stores what collect found.
func (d *desk) keep(ctx context.Context, e *edit) error {
	if len(d.removed) > 0 {
		if err := e.detach(ctx, func(f File) bool { return isMade(f) && d.removed[deskPath(f)] }); err != nil {
			return err
		}
	}
	for _, file := range d.written {
		folder, name, _ := strings.Cut(file.name, "/")
		role := RoleOutput
		if folder == journalFolder {
			role = roleJournal
		}
		if err := e.attach(ctx, role, document{name, file.content}); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) toolsAt(workspace, journal string, opts *seogi.Options) ([]agent.Tool, error) {
	return tools.Builtin(tools.Options{Workspace: workspace, Journal: journal, Form: opts, Scanner: s.opts.Scanner})
}

// toolsOf describes the tools that a tenant's activities may name.
func (s *Service) toolsOf(ctx context.Context, tenant string) ([]agent.Tool, error) {
	builtin, err := s.builtin()
	if err != nil {
		return nil, err
	}
	return s.withGranted(ctx, tenant, builtin)
}

// withGranted adds the tenant's outside tools, and takes away those that the operator denies.
func (s *Service) withGranted(ctx context.Context, tenant string, builtin []agent.Tool) ([]agent.Tool, error) {
	name, err := store.Column[string](s.db.QueryRowContext(ctx, `SELECT name FROM tenants WHERE id = $1`, tenant))
	return slices.DeleteFunc(slices.Concat(builtin, s.opts.Outside), func(t agent.Tool) bool {
		granted := slices.ContainsFunc(s.opts.Grants[name], func(pattern string) bool {
			matches, _ := path.Match(pattern, t.Name) // a bad pattern grants nothing
			return matches
		})
		return t.Outside && !granted || s.opts.Loop.Policy.Denies(t.Name)
	}), err
}

// pickTools returns the tools with the names, in their order, and the names that no tool has.
func pickTools(available []agent.Tool, names []string) (picked []agent.Tool, missing []string) {
	for _, name := range names {
		if tool, ok := findTool(available, name); ok {
			picked = append(picked, tool)
		} else {
			missing = append(missing, name)
		}
	}
	return picked, missing
}

func findTool(among []agent.Tool, name string) (agent.Tool, bool) {
	if i := slices.IndexFunc(among, func(t agent.Tool) bool { return t.Name == name }); i >= 0 {
		return among[i], true
	}
	return agent.Tool{}, false
}
