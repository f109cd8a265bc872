//go:build !windows

package safefile

import "syscall"

var (
	fullErrors     = []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EFBIG}
	readOnlyErrors = []error{syscall.EROFS}
	busyErrors     = []error{syscall.EBUSY, syscall.ETXTBSY}
	badNameErrors  []error
)
