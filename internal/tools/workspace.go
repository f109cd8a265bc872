package tools

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// maxFileSize is far above any form or data file.
const maxFileSize = 128 << 20

// A workspace is a folder that no path and no link leads out of: every access
// goes through an [os.Root].
type workspace struct {
	dir, secrets string
	journal      journal
	// writing makes choosing a free name and taking it one step.
	writing sync.Mutex
}

// resolve turns a model's spelling of a path into one that is relative and clean.
func (w *workspace) resolve(name string) (string, error) {
	local := filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if relative, err := filepath.Rel(w.dir, local); err == nil {
		local = relative
	}
	local = filepath.Clean(local)
	if !filepath.IsLocal(local) {
		return "", fmt.Errorf("%s is outside the workspace; give a path within it", name)
	}
	// A link may give an innocent name to what is closed.
	for known := local; ; known = filepath.Dir(known) {
		if target, err := filepath.EvalSymlinks(filepath.Join(w.dir, known)); err == nil {
			if target, err = filepath.Rel(w.dir, target); err != nil || !filepath.IsLocal(target) {
				return "", fmt.Errorf("%s is a link that leads out of the workspace", name)
			}
			if w.closed(target) || w.closed(local) {
				return "", fmt.Errorf("%s is hidden or holds seogi's settings, and is closed to tools", name)
			}
			return filepath.ToSlash(local), nil
		}
		if known == "." {
			return "", errors.New("the workspace is no longer there")
		}
	}
}

// closed reports whether a path is in a hidden folder, such as .ssh, or among
// the settings, where a write would let a model approve its own calls.
func (w *workspace) closed(local string) bool {
	secrets, secretsErr := os.Stat(w.secrets)
	for ; ; local = filepath.Dir(local) {
		if info, err := os.Stat(filepath.Join(w.dir, local)); err == nil && secretsErr == nil && os.SameFile(info, secrets) {
			return true
		}
		if local == "." {
			return false
		}
		if strings.HasPrefix(filepath.Base(local), ".") {
			return true
		}
	}
}

func (w *workspace) read(name string) ([]byte, error) {
	local, err := w.resolve(name)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(w.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	content, err := readRegular(root, local)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no file %s; %s", name, w.suggest(root, local))
	}
	return content, err
}

func readRegular(root *os.Root, local string) ([]byte, error) {
	info, err := root.Stat(local)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; list_files shows what is in it", local)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not an ordinary file", local)
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s is larger than %d MB", local, maxFileSize>>20)
	}
	file, err := root.Open(local)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFileSize))
}

// suggest names the files that a wrong path may have meant.
func (w *workspace) suggest(root *os.Root, local string) string {
	const most = 10
	var alike, all []string
	for _, f := range w.walk(root, ".") {
		all = append(all, f.Path)
		if strings.Contains(f.Path, stem(path.Base(local))) {
			alike = append(alike, f.Path)
		}
	}
	switch {
	case len(alike) > 0:
		return "there is " + strings.Join(alike[:min(len(alike), most)], ", ")
	case len(all) > 0 && len(all) <= most:
		return "the files are " + strings.Join(all, ", ")
	}
	return "list_files shows what there is"
}

type listedFile struct {
	Path string `json:"path"`
	Size int64  `json:"size"`
}

// maxVisits keeps a workspace such as a home folder from being walked for minutes.
const maxVisits = 20_000

// walk lists the open files under a folder, those nearest to it first.
func (w *workspace) walk(root *os.Root, folder string) []listedFile {
	var files []listedFile
	for queue, visits := []string{folder}, 0; len(queue) > 0 && visits < maxVisits; queue = queue[1:] {
		entries, _ := fs.ReadDir(root.FS(), queue[0]) // a folder that cannot be read has nothing to offer
		visits += len(entries)
		for _, entry := range entries {
			name := path.Join(queue[0], entry.Name())
			if strings.HasPrefix(entry.Name(), ".") {
				continue
			}
			if !entry.Type().IsRegular() {
				if _, err := w.resolve(name); err != nil {
					continue
				}
			}
			if entry.IsDir() {
				queue = append(queue, name)
			} else if info, err := root.Stat(name); err == nil && info.Mode().IsRegular() {
				files = append(files, listedFile{name, info.Size()})
			}
		}
	}
	return files
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
