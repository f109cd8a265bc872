package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

// A word processor lets others read its document, and nothing more.
func TestOutputThatIsOpenElsewhereIsNamed(t *testing.T) {
	path, old := filepath.Join(t.TempDir(), "신청서.hwpx"), []byte("old")
	if err := os.WriteFile(path, old, 0o600); err != nil {
		t.Fatal(err)
	}
	handle, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ|windows.GENERIC_WRITE,
		windows.FILE_SHARE_READ, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer os.NewFile(uintptr(handle), path).Close()

	got := runFill(t.Context(), t, nil, exampleForm, "-o", path, "--lang", "en")
	if got.status != exitFailed || !strings.Contains(got.stderr, "could not be saved: another program has it open") {
		t.Errorf("got %+v", got)
	}
	if content, err := os.ReadFile(path); !bytes.Equal(content, old) {
		t.Errorf("the file holds %q, %v", content, err)
	}
}
