//go:build !windows

package cli

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
)

func openBrowser(url string) error {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	cmd := exec.Command(cmp.Or(os.Getenv("BROWSER"), opener), url)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // a browser may outlive the server
	return nil
}

func doubleClicked() bool { return false }
