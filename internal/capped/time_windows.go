package capped

import (
	"time"

	"golang.org/x/sys/windows"
)

func processorTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // it cannot fail for this process
	// Both count from the same epoch, which the difference of two calls cancels.
	return time.Duration(kernel.Nanoseconds() + user.Nanoseconds())
}
