package safefile_test

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/windows"

	"github.com/seogi/seogi/internal/safefile"
)

// A word processor lets others read its document, and nothing more.
func TestFileThatIsOpenElsewhereStays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "신청서.hwp")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	check(t, err)
	defer func() { check(t, windows.CloseHandle(handle)) }()

	if err := safefile.Write(path, []byte("new")); !safefile.IsBusy(err) {
		t.Errorf("got %v, want a file that is busy", err)
	}
	if content, err := os.ReadFile(path); string(content) != "old" {
		t.Errorf("the file holds %q, %v", content, err)
	}
	wantEntries(t, filepath.Dir(path), 1)
}
