//go:build unix

package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/seogi/seogi/hwp"
)

// A workFolder holds a form, its data, and an earlier result.
type workFolder struct {
	*testing.T
	dir string
}

func newWorkFolder(t *testing.T) workFolder {
	w := workFolder{t, t.TempDir()}
	for name, example := range map[string]string{
		"form.hwpx": "참가신청서.hwpx", "old.hwpx": "참가신청서.hwpx", "data.yaml": "회사.yaml", "sheet.csv": "참가기업.csv",
	} {
		content, err := os.ReadFile(filepath.Join("..", "..", "examples", example))
		w.must(err)
		w.must(os.WriteFile(filepath.Join(w.dir, name), content, 0o644))
	}
	return w
}

func (w workFolder) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workFolder) command(script string) *exec.Cmd {
	cmd := exec.CommandContext(w.Context(), "sh", "-c", script)
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "SEOGI_LANG=en", "SEOGI_HOME="+filepath.Join(w.dir, "home"))
	return cmd
}

// files returns the content of every file, hidden ones too.
func (w workFolder) files() map[string]string {
	files := map[string]string{}
	w.must(fs.WalkDir(os.DirFS(w.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(w.dir, name))
		files[name] = string(content)
		return err
	}))
	return files
}

// failsCleanly runs a command that must fail with some words, and change no file.
func (w workFolder) failsCleanly(cmd *exec.Cmd, words string) {
	w.Helper()
	before := w.files()
	said, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != exitFailed || !bytes.Contains(said, []byte(words)) {
		w.Errorf("%s: got %v and %s, want %q", cmd, err, said, words)
	}
	if !maps.Equal(w.files(), before) {
		w.Errorf("%s changed the folder", cmd)
	}
}

// wantWhole checks that the inputs are as before, and that all else is a whole document or a batch's record.
func (w workFolder) wantWhole(before map[string]string) (documents int) {
	w.Helper()
	after := w.files()
	for name, content := range before {
		if after[name] != content {
			w.Errorf("%s has changed", name)
		}
		delete(after, name)
	}
	for name, content := range after {
		if _, err := hwp.Parse([]byte(content)); err == nil {
			documents++
		} else if extension := filepath.Ext(name); extension == ".hwpx" || extension == ".tmp" {
			w.Errorf("%s is half written", name)
		}
	}
	return documents
}

var savingCommands = []string{
	"seogi fill form.hwpx data.yaml --yes",
	"seogi fill form.hwpx data.yaml --yes -o old.hwpx",
	"seogi redact form.hwpx -o masked.hwpx",
}

// A limit on the size of files makes a write fail part of the way, as a full disk does.
func TestFullDiskLeavesNoHalfFile(t *testing.T) {
	w := newWorkFolder(t)
	for _, command := range savingCommands {
		w.failsCleanly(w.command("ulimit -f 4; exec "+command), "no room left")
	}
	before := w.files()
	said, err := w.command("ulimit -f 12; exec seogi batch form.hwpx sheet.csv -o out --yes").CombinedOutput()
	if err == nil || !bytes.Contains(said, []byte("no room left")) {
		t.Errorf("got %v and %s", err, said)
	}
	w.wantWhole(before)
}

func TestReadOnlyFolderIsNamed(t *testing.T) {
	w := newWorkFolder(t)
	var user *syscall.Credential
	if os.Geteuid() == 0 { // who may write anywhere, so run as nobody, with a copy that nobody can reach
		const nobody = 65534
		user = &syscall.Credential{Uid: nobody, Gid: nobody}
		bin := t.TempDir()
		w.must(w.command(`cp "$(command -v seogi)" '` + bin + `'`).Run())
		w.must(errors.Join(os.Chmod(filepath.Dir(bin), 0o755), os.Chmod(bin, 0o755)))
		t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	}
	w.must(os.Chmod(w.dir, 0o555))
	defer func() { w.must(os.Chmod(w.dir, 0o755)) }()
	for _, command := range append(savingCommands, "seogi batch form.hwpx sheet.csv -o out --yes") {
		cmd := w.command("exec " + command)
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: user}
		w.failsCleanly(cmd, "permission denied")
	}
}

func TestCtrlCLeavesOnlyWholeFiles(t *testing.T) {
	const rows = 5000
	for name, signals := range map[string][]os.Signal{"once": {os.Interrupt}, "twice": {os.Interrupt, syscall.SIGTERM}} {
		t.Run(name, func(t *testing.T) {
			w := newWorkFolder(t)
			var sheet strings.Builder
			sheet.WriteString("회사명,대표자\n")
			for i := range rows {
				fmt.Fprintf(&sheet, "가나다 %d호점,김가나\n", i)
			}
			w.must(os.WriteFile(filepath.Join(w.dir, "sheet.csv"), []byte(sheet.String()), 0o644))
			before := w.files()

			cmd := w.command("exec seogi batch form.hwpx sheet.csv -o out --yes")
			w.must(cmd.Start())
			for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
				if written, _ := filepath.Glob(filepath.Join(w.dir, "out", "*.hwpx")); len(written) > 0 {
					break
				}
			}
			for _, signal := range signals {
				w.must(cmd.Process.Signal(signal))
			}
			err := cmd.Wait()
			if written := w.wantWhole(before); cmd.ProcessState.ExitCode() != exitFailed || written == 0 || written == rows {
				t.Errorf("got %v, and %d documents", err, written)
			}
		})
	}
}
