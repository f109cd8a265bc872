//go:build unix

package cli

import (
	"os/signal"
	"syscall"
)

// keepRunningInBackground makes a read of the terminal fail where it would
// otherwise suspend the process, as it would a server started with &.
func keepRunningInBackground() { signal.Ignore(syscall.SIGTTIN) }
