//go:build !linux

package storetest

import "os/exec"

// confine has cmd run in folder.
func confine(cmd *exec.Cmd, folder string) error {
	cmd.Dir = folder
	return nil
}
