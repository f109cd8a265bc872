package tools

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// A destination says where a call's file, or its folder of files, goes.
type destination struct {
	// name is the caller's choice. Without one the result goes to stem+extension,
	// numbered if that is taken.
	name, stem, extension string
	overwrite             bool
	// inputs are never replaced.
	inputs []string
}

// An output is a file to save. The only file of a call has no name of its own.
type output struct {
	name string
	read func() ([]byte, error)
}

func single(content []byte) []output {
	return []output{{read: func() ([]byte, error) { return content, nil }}}
}

// save writes a call's files, all or none, and returns where. A call that has
// been here before, by its key, only finishes what it began.
func (w *workspace) save(key string, to destination, outputs []output) (string, error) {
	w.writing.Lock()
	defer w.writing.Unlock()
	root, err := os.OpenRoot(w.dir)
	if err != nil {
		return "", err
	}
	defer root.Close()

	n, err := w.journal.load(key)
	if err != nil {
		return "", err
	}
	if n == nil {
		if n, err = w.intend(root, to, outputs); err != nil {
			return "", err
		}
	} else if n.Done {
		return n.Target, nil
	}
	if err := w.carryOut(root, key, n, outputs); err != nil {
		return "", errors.Join(err, w.revert(root, key, n))
	}
	return n.Target, nil
}

// intend settles the target, and notes what stands there now.
func (w *workspace) intend(root *os.Root, to destination, outputs []output) (*note, error) {
	target, err := w.target(root, to)
	if err != nil {
		return nil, err
	}
	n := &note{Version: journalVersion, Target: target, Written: map[string][]string{}}
	folder := path.Dir(path.Join(target, outputs[0].name))
	for ; folder != "." && !exists(root, folder); folder = path.Dir(folder) {
		n.Folders = append(n.Folders, folder)
	}
	if exists(root, target) {
		if n.Replaced, err = readRegular(root, target); err != nil {
			return nil, err
		}
		n.Replaces = true
	}
	return n, nil
}

func (w *workspace) target(root *os.Root, to destination) (string, error) {
	if to.name == "" {
		base, err := w.resolve(to.stem)
		name := base + to.extension
		for n := 2; err == nil && exists(root, name); n++ {
			name = fmt.Sprintf("%s-%d%s", base, n, to.extension)
		}
		return name, err
	}
	target, err := w.resolve(to.name)
	if err != nil {
		return "", err
	}
	if to.extension != "" && !strings.EqualFold(path.Ext(target), to.extension) {
		return "", fmt.Errorf("the output keeps the format of its input, so its name must end in %s", to.extension)
	}
	existing, err := root.Lstat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return target, nil
	case err != nil:
		return "", err
	case slices.ContainsFunc(to.inputs, func(input string) bool { return w.isFile(root, input, existing) }):
		return "", fmt.Errorf("%s is an input, and is never overwritten; choose another name", to.name)
	case !to.overwrite || !existing.Mode().IsRegular():
		return "", fmt.Errorf("%s is there already; choose another name", to.name)
	}
	return target, nil
}

func (w *workspace) isFile(root *os.Root, name string, file fs.FileInfo) bool {
	local, err := w.resolve(name)
	if err != nil {
		return false
	}
	info, err := root.Stat(local)
	return err == nil && os.SameFile(info, file)
}

// carryOut notes what it will write before it writes, so that a crash at any
// point leaves nothing that the journal does not know.
func (w *workspace) carryOut(root *os.Root, key string, n *note, outputs []output) error {
	for _, o := range outputs {
		content, err := o.read()
		if err != nil {
			return err
		}
		name := path.Join(n.Target, o.name)
		n.Written[name] = append(n.Written[name], digest(content))
	}
	if err := w.journal.store(key, n); err != nil {
		return err
	}
	for _, o := range outputs {
		name := path.Join(n.Target, o.name)
		switch state, err := n.stateOf(root, name); {
		case err != nil:
			return err
		case state == written:
			continue
		}
		content, err := o.read()
		if err == nil {
			err = writeWhole(root, name, content)
		}
		if err != nil {
			return err
		}
	}
	n.Done = true
	return w.journal.store(key, n)
}

// undo removes what a call wrote, and puts back what it replaced.
func (w *workspace) undo(key string) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	n, err := w.journal.load(key)
	if err != nil {
		return err
	}
	if n == nil {
		return errors.New("the journal has no note of this call, so its files were left as they are")
	}
	if n.Undone {
		return nil
	}
	root, err := os.OpenRoot(w.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := n.takeBack(root); err != nil {
		return err
	}
	return w.journal.store(key, &note{Version: journalVersion, Target: n.Target, Done: true, Undone: true})
}

// revert clears away a save that failed.
func (w *workspace) revert(root *os.Root, key string, n *note) error {
	if err := n.takeBack(root); err != nil {
		return err
	}
	return w.journal.forget(key)
}

func (n *note) takeBack(root *os.Root) error {
	var failures []error
	for name := range n.Written {
		state, err := n.stateOf(root, name)
		switch {
		case err != nil || state == untouched:
		case n.Replaces:
			err = writeWhole(root, name, n.Replaced)
		default:
			err = root.Remove(name)
		}
		failures = append(failures, err)
	}
	for _, folder := range n.Folders {
		_ = root.Remove(folder) // one that holds anything else stays
	}
	return errors.Join(failures...)
}

type fileState int

const (
	untouched fileState = iota
	written
)

// stateOf fails for a file that someone else has changed: their work is not ours to lose.
func (n *note) stateOf(root *os.Root, name string) (fileState, error) {
	if !exists(root, name) {
		return untouched, nil
	}
	content, err := readRegular(root, name)
	switch {
	case err != nil:
		return untouched, err
	case slices.Contains(n.Written[name], digest(content)):
		return written, nil
	case n.Replaces && slices.Equal(content, n.Replaced):
		return untouched, nil
	}
	return untouched, fmt.Errorf("%s has been changed by someone else, and was left as it is", name)
}

func exists(root *os.Root, name string) bool {
	_, err := root.Lstat(name)
	return err == nil
}

// writeWhole is safefile.Write within a root.
func writeWhole(root *os.Root, name string, content []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	temp := path.Join(path.Dir(name), "."+rand.Text()+".tmp")
	file, err := root.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := root.Stat(name); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = root.Rename(temp, name)
	}
	if err != nil {
		_ = root.Remove(temp) // the first error is the one to report
	}
	return err
}
