package work

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/seogi/seogi/internal/store"
)

// A scratch is this process's folder for files that lie unsealed while a step
// works on them. A lock beside it tells the living from what a crash has left.
type scratch struct {
	dir  string
	lock *flock.Flock
}

const lockSuffix = ".lock"

func openScratch(parent string) (*scratch, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(parent)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if id, isLock := strings.CutSuffix(entry.Name(), lockSuffix); isLock && store.IsID(id) {
			left := newScratch(parent, id)
			if abandoned, _ := left.lock.TryLock(); abandoned {
				_ = left.close() // the next start tries again
			}
		}
	}
	s := newScratch(parent, store.NewID())
	if err := s.lock.Lock(); err != nil {
		return nil, err
	}
	if err := os.Mkdir(s.dir, 0o700); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

func newScratch(parent, id string) *scratch {
	dir := filepath.Join(parent, id)
	return &scratch{dir, flock.New(dir + lockSuffix)}
}

// folder makes an empty folder, which the caller removes.
func (s *scratch) folder() (string, error) { return os.MkdirTemp(s.dir, "") }

func (s *scratch) close() error {
	if err := errors.Join(os.RemoveAll(s.dir), s.lock.Close()); err != nil {
		return err
	}
	_ = os.Remove(s.lock.Path()) // another process may be tidying up too
	return nil
}
