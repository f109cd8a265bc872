package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/scan"
)

// namesFile reports whether an argument is a file, or was meant for one. A
// mistyped name must not be judged as a harmless text.
func namesFile(arg string) bool {
	if _, err := os.Lstat(arg); err == nil {
		return true
	}
	const extensions = ".hwp .hwpx .xlsx .xls .csv .tsv .txt .md .json .yaml .log .png .jpg .jpeg .webp .gif .bmp .pdf .docx .zip"
	if strings.Contains(arg, "://") || strings.Contains(arg, "\n") {
		return false
	}
	if runtime.GOOS == "windows" && isWindowsPath(arg) {
		return true
	}
	return slices.Contains(strings.Fields(extensions), strings.ToLower(filepath.Ext(arg))) ||
		!strings.Contains(arg, " ") && (filepath.IsAbs(arg) || strings.HasSuffix(filepath.ToSlash(arg), "/") ||
			strings.HasPrefix(filepath.ToSlash(arg), "./") || strings.HasPrefix(filepath.ToSlash(arg), "../"))
}

// isWindowsPath knows the paths that have spaces, those that a closing \" has
// left a quote on, and patterns.
func isWindowsPath(arg string) bool {
	_, err := os.Lstat(strings.TrimSuffix(arg, `"`))
	return err == nil || filepath.IsAbs(arg) || strings.HasPrefix(arg, `.\`) || strings.HasPrefix(arg, `..\`) ||
		strings.Contains(arg, `\*`) || strings.Contains(arg, "*") && len(matches(arg)) > 0
}

// A scannedFile has a report or an error, never both.
type scannedFile struct {
	File string `json:"file"`
	*scan.Report
	Error string `json:"error,omitempty"`

	inFolder bool
	err      error
}

// failed reports whether the run fails by the file. A folder may hold files of any format.
func (f *scannedFile) failed() bool {
	return f.err != nil && (!f.inFolder || !errors.Is(f.err, scan.UnsupportedError{}))
}

// listFiles puts each folder's files in its place.
func listFiles(paths []string) []*scannedFile {
	var files []*scannedFile
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, &scannedFile{File: path})
			continue
		}
		// The separator makes the walk enter a folder that is named by a link.
		_ = filepath.WalkDir(path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && entry.Name() == ".git":
				return fs.SkipDir
			case entry.IsDir():
				return nil
			default:
				var info fs.FileInfo
				if info, err = os.Stat(path); err == nil && !info.Mode().IsRegular() {
					err = scan.UnsupportedError{}
				}
			}
			files = append(files, &scannedFile{File: path, inFolder: true, err: err})
			return nil //nolint:nilerr // each error stays with its file
		})
	}
	return files
}

func (c *guardCommand) judgeFiles(cmd *cobra.Command, paths []string, read func(string) ([]byte, error)) error {
	if c.incoming || c.useAI {
		return c.misuse(cmd, c.Text("--incoming and --use-ai are for a text, not for files", "--incoming과 --use-ai는 파일이 아니라 글에만 쓸 수 있습니다"))
	}
	files := listFiles(paths)
	var workers errgroup.Group
	workers.SetLimit(runtime.NumCPU())
	for _, f := range files {
		workers.Go(func() error {
			if f.err == nil && cmd.Context().Err() == nil {
				f.Report, f.err = c.scanFile(cmd.Context(), f.File, read)
			}
			return cmd.Context().Err()
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	if len(files) == 1 && files[0].failed() {
		return c.explainFile(files[0].File, files[0].err)
	}
	return c.conclude(files)
}

func (c *guardCommand) scanFile(ctx context.Context, path string, read func(string) ([]byte, error)) (_ *scan.Report, err error) {
	defer crash.Catch(&err)
	content, err := read(path)
	if err != nil {
		return nil, err
	}
	return c.guard.File(ctx, path, content)
}

// explainFile words an error so that it starts with its file's name.
func (a *app) explainFile(path string, err error) *problem {
	if refusal, ok := errors.AsType[*hwp.FileError](err); ok {
		err = about(path, refusal)
	}
	p := *a.explain(err)
	if !strings.HasPrefix(p.message, path+":") {
		p.message = path + ": " + p.message
	}
	return &p
}

func (c *guardCommand) conclude(files []*scannedFile) error {
	var errs, warnings []form.Notice
	var risk *guard.Risk // none, where no file could be read
	findings, unsure := 0, false
	for _, f := range files {
		if f.err == nil {
			if risk == nil || f.Risk > *risk {
				risk = &f.Risk
			}
			findings += len(f.Findings)
			unsure = unsure || slices.ContainsFunc(f.Uninspected, func(g scan.Gap) bool { return g.Cause != scan.Skipped })
			continue
		}
		p := c.explainFile(f.File, f.err)
		f.Error, unsure = strings.Join(append([]string{strings.TrimPrefix(p.message, f.File+": ")}, p.hints...), "; "), true
		if notice := (form.Notice{Code: p.code, Message: p.message}); f.failed() {
			errs = append(errs, notice)
		} else {
			warnings = append(warnings, notice)
		}
	}
	if c.json {
		data := map[string]any{"risk_level": risk, "files": append([]*scannedFile{}, files...)}
		if err := c.printJSON(envelope.New("guard", c.started, data, errs, warnings)); err != nil {
			return err
		}
	} else {
		c.printFiles(files)
	}
	switch {
	case risk != nil && c.reaches(*risk, findings):
		return c.gate(true)
	case len(errs) > 0:
		return failure("unread", c.Format("files that could not be read: %d", "읽지 못한 파일이 %d개 있습니다", len(errs)))
	case unsure && c.failOn != "":
		return &problem{status: exitPerson, message: c.Text("--fail-on: not everything could be inspected", "--fail-on: 검사하지 못한 부분이 있습니다")}
	}
	return nil
}
