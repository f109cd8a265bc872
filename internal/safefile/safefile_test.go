package safefile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/safefile"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEntries(t *testing.T, dir string, want int) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	if len(entries) != want {
		t.Errorf("the folder holds %v, want %d entries", entries, want)
	}
}

func TestWriteCreatesAndReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "신청서.hwp")
	for _, want := range []string{"the first content", "second"} {
		check(t, safefile.Write(path, []byte(want)))
		got, err := os.ReadFile(path)
		check(t, err)
		if string(got) != want {
			t.Errorf("content = %q, want %q", got, want)
		}
		wantEntries(t, filepath.Dir(path), 1)
	}
}

func TestFailureLeavesNothingAndNamesTheTarget(t *testing.T) {
	dir := t.TempDir()
	folder := filepath.Join(dir, "folder")
	check(t, os.Mkdir(folder, 0o700))
	// The long name fails only at the rename, once the temporary file exists.
	for _, path := range []string{folder, filepath.Join(dir, "missing", "file"), filepath.Join(dir, strings.Repeat("n", 300))} {
		e, ok := errors.AsType[*fs.PathError](safefile.Write(path, []byte("data")))
		if !ok || e.Path != path || strings.Contains(e.Error(), ".tmp") {
			t.Errorf("Write(%q) = %v", path, e)
		}
		wantEntries(t, dir, 1)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege and permissions are not modes")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	check(t, os.WriteFile(target, nil, 0o600))
	check(t, os.Symlink(target, link))
	check(t, safefile.Write(link, []byte("data")))
	info, err := os.Stat(target)
	check(t, err)
	if info.Size() != 4 || info.Mode().Perm() != 0o600 {
		t.Errorf("the target has %d bytes and mode %v", info.Size(), info.Mode())
	}
}
