// Package safefile writes files so that a crash cannot leave half of one.
package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Write creates or replaces the file at path. Afterwards the file has either
// its old content or all of data, and no other file is left behind. A replaced
// file keeps its permissions, and a symbolic link to it stays a link.
func Write(path string, data []byte) error { return about(path, write(path, data)) }

// Create is [Write] for one of many new files. It refuses a name that is taken,
// and saves half the waiting for the disk: until the next Write to the same
// folder, a power cut may lose the file, though only as a whole.
func Create(path string, data []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return about(path, fs.ErrExist)
	}
	return about(path, replace(path, data, nil))
}

// writing is shared by all who have a temporary file.
var writing sync.RWMutex

// Halt waits for the files that are being written, and holds back any more for
// good. It is for a program that is about to exit.
func Halt() { writing.Lock() }

// about names path in place of the temporary file, which would only puzzle the reader.
func about(path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)}
}

func write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	if err := replace(path, data, old); err != nil {
		return err
	}
	syncDir(filepath.Dir(path))
	return nil
}

// replace puts data in place of the file old, which may be nil.
func replace(path string, data []byte, old fs.FileInfo) error {
	writing.RLock()
	defer writing.RUnlock()
	// Unlike os.CreateTemp, this gives a new file the user's usual permissions.
	temp, err := os.OpenFile(filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err = fill(temp, data); err == nil {
		err = whyNotReplaced(path, os.Rename(temp.Name(), path))
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one to report
	}
	return err
}

// fill writes data to the disk and closes the file.
func fill(file *os.File, data []byte) error {
	_, err := file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// syncDir makes a rename last through a power cut. Windows and some network
// file systems cannot do that, and the file is in place either way.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}
