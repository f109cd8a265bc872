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

var (
	// writing is shared by all who are at work on a temporary file.
	writing sync.RWMutex
	// openSavers has a key for each Saver that may have files waiting.
	openSavers sync.Map
)

// Halt waits for the files that are being written, and holds back any more for
// good. It is for a program that is about to exit.
func Halt() {
	writing.Lock()
	for key := range openSavers.Range {
		for _, file := range key.(*Saver).waiting {
			_ = os.Remove(file.temp) // nobody is left to tell
		}
	}
}

// about names path in place of the temporary file, which would only puzzle the reader.
func about(path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)}
}

func write(path string, data []byte) error {
	if err := CheckName(path); err != nil {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return errors.New("not a regular file")
	}
	writing.RLock()
	defer writing.RUnlock()
	temp, err := writeTemp(filepath.Dir(path), data, old, true)
	if err != nil {
		return err
	}
	if err := os.Rename(temp, path); err != nil {
		_ = os.Remove(temp) // the first error is the one to report
		return whyNotReplaced(path, err)
	}
	syncDir(filepath.Dir(path))
	return nil
}

// writeTemp writes data to a new, hidden file, with the permissions of old unless
// that is nil. After an error there is no such file.
func writeTemp(dir string, data []byte, old fs.FileInfo, flush bool) (path string, err error) {
	path = filepath.Join(dir, "."+rand.Text()+".tmp")
	// Unlike os.CreateTemp, this gives a new file the user's usual permissions.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", err
	}
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if _, err = file.Write(data); err == nil && flush {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(path) // the first error is the one to report
	}
	return path, err
}

// syncDir makes a rename last through a power cut. Windows and some network
// file systems cannot do that, and the file is in place either way.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}
