package memory

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
)

var sample = Lesson{Form: "00ff", Blank: "p1#0", Action: Skip}

func TestWritersAtOnceLoseNothing(t *testing.T) {
	const writers = 16
	dir := filepath.Join(t.TempDir(), "memory")
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			if err := (Store{dir}).add(sample, "성명"); err != nil {
				t.Error(err)
			}
			if _, unreadable, err := (Store{dir}).List(); err != nil || len(unreadable) > 0 {
				t.Errorf("a reader saw %q, %v", unreadable, err)
			}
		})
	}
	group.Wait()
	if lessons, _, _ := (Store{dir}).List(); len(lessons) != writers {
		t.Errorf("%d lessons, want %d", len(lessons), writers)
	}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestUnreadableFilesCostOnlyThemselves(t *testing.T) {
	store := Store{t.TempDir()}
	for name, content := range map[string]string{
		"00ff-000-aaaaaaaa.json": `{"version": 1, "id": "aaaa`,
		"00ff-000-bbbbbbbb.json": `{"version": 2, "id": "bbbbbbbb", "form": "00ff", "action": "skip"}`,
		"notes.json":             "somebody else's",
	} {
		if err := os.WriteFile(filepath.Join(store.Dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := store.add(sample, ""); err != nil {
		t.Fatal(err)
	}
	if lessons, unreadable, err := store.List(); len(lessons) != 1 || !slices.Equal(unreadable, []string{"aaaaaaaa", "bbbbbbbb"}) || err != nil {
		t.Errorf("got %+v, %q, %v", lessons, unreadable, err)
	}
	removed, err := store.Forget(func(_, _ string) bool { return true })
	if left, _ := os.ReadDir(store.Dir); removed != 3 || err != nil || len(left) != 1 {
		t.Errorf("removed %d and left %v: %v", removed, left, err)
	}
}

func TestFingerprintCannotLeaveTheFolder(t *testing.T) {
	if err := (Store{t.TempDir()}).add(Lesson{Form: "../00ff"}, ""); err == nil {
		t.Error("a path was taken for a fingerprint")
	}
}
