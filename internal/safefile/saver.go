package safefile

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// A group ends when it has so many files, or has been open so long.
const (
	groupFiles = 256
	groupTime  = 250 * time.Millisecond
)

// A Saver creates many files in one folder, from any number of goroutines.
//
// As with [Write], no file gets its name before its content is on the disk. But
// where the system can flush many files at once, a Saver waits for the disk once
// for each group of them. Until the next Write to the same folder, a power cut
// may lose a file, though only as a whole.
type Saver struct {
	dir string
	// disk is nil where each file must be flushed on its own.
	disk *disk

	mu      sync.Mutex
	waiting []staged
	opened  time.Time
}

// A staged file has all its content, under a temporary name.
type staged struct {
	temp, path string
	saved      func()
}

// NewSaver returns a Saver for a folder that exists. It must be closed.
func NewSaver(dir string) *Saver {
	s := &Saver{dir: dir, disk: openDisk(dir)}
	openSavers.Store(s, nil)
	return s
}

// Create saves data under a name that is not taken. It calls saved once the file
// is in place, which may be in a later call of Create or in [Saver.Close]. An
// error may likewise be that of an earlier file.
func (s *Saver) Create(name string, data []byte, saved func()) error {
	writing.RLock()
	defer writing.RUnlock()
	path := filepath.Join(s.dir, name)
	temp, err := writeTemp(s.dir, data, nil, s.disk == nil)
	if err != nil {
		return about(path, err)
	}
	return s.commit(s.add(staged{temp, path, saved}))
}

// add returns the group, if the file ends it.
func (s *Saver) add(file staged) (group []staged) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.waiting) == 0 {
		s.opened = time.Now()
	}
	s.waiting = append(s.waiting, file)
	if s.disk == nil || len(s.waiting) == groupFiles || time.Since(s.opened) > groupTime {
		group, s.waiting = s.waiting, nil
	}
	return group
}

// Close puts the last files in place. Every Create must have returned.
func (s *Saver) Close() error {
	writing.RLock()
	defer writing.RUnlock()
	openSavers.Delete(s)
	defer s.disk.close()
	return s.commit(s.waiting)
}

// commit names the files of a group. It leaves no temporary file, whatever fails.
func (s *Saver) commit(group []staged) (firstErr error) {
	if len(group) == 0 {
		return nil
	}
	flushErr := s.disk.flush()
	for _, file := range group {
		err := flushErr
		if err == nil {
			err = file.name()
		}
		if err != nil {
			_ = os.Remove(file.temp) // the first error is the one to report
			firstErr = cmp.Or(firstErr, about(file.path, err))
			continue
		}
		file.saved()
	}
	return firstErr
}

func (file staged) name() error {
	if _, err := os.Lstat(file.path); err == nil {
		return fs.ErrExist
	}
	return os.Rename(file.temp, file.path)
}
