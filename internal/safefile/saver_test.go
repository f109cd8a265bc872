package safefile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/seogi/seogi/internal/safefile"
)

func TestSaverReportsEachFileOnceItIsWhole(t *testing.T) {
	const files = 300 // more than a group
	dir := t.TempDir()
	saver := safefile.NewSaver(dir)
	var whole atomic.Int64
	var writers errgroup.Group
	writers.SetLimit(4)
	for i := range files {
		name := strconv.Itoa(i)
		writers.Go(func() error {
			return saver.Create(name, []byte(name), func() {
				if content, _ := os.ReadFile(filepath.Join(dir, name)); string(content) == name {
					whole.Add(1)
				}
			})
		})
	}
	check(t, errors.Join(writers.Wait(), saver.Close()))
	if whole.Load() != files {
		t.Errorf("%d of %d files were whole when they were reported", whole.Load(), files)
	}
	wantEntries(t, dir, files)
}

func TestSaverKeepsAFileThatIsThere(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "mine")
	check(t, os.WriteFile(mine, []byte("mine"), 0o600))
	saver, saved := safefile.NewSaver(dir), ""
	err := errors.Join(
		saver.Create("mine", []byte("new"), func() { saved += "mine" }),
		saver.Create("other", []byte("new"), func() { saved += "other" }),
		saver.Close())
	if kept, _ := os.ReadFile(mine); !errors.Is(err, fs.ErrExist) || string(kept) != "mine" || saved != "other" {
		t.Errorf("got %v; the file holds %q, and %q was saved", err, kept, saved)
	}
	wantEntries(t, dir, 2)
}
