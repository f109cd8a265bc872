//go:build !unix

package cli

// keepRunningInBackground has nothing to do where a read suspends no process.
func keepRunningInBackground() {}
