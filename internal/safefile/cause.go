package safefile

import (
	"errors"
	"io/fs"
	"os"
	"slices"
)

// IsFull reports whether a write failed for want of room, on the disk or in a quota.
func IsFull(err error) bool { return isAny(err, fullErrors) }

// IsReadOnly reports whether a write failed because the disk takes none.
func IsReadOnly(err error) bool { return isAny(err, readOnlyErrors) }

// IsBusy reports whether another program keeps the file to itself.
func IsBusy(err error) bool { return isAny(err, busyErrors) }

func isAny(err error, kinds []error) bool {
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// whyNotReplaced looks behind a refusal to replace a file. Windows says only
// "access is denied" of one that is open elsewhere, and more to whoever opens it.
func whyNotReplaced(path string, err error) error {
	if !errors.Is(err, fs.ErrPermission) {
		return err
	}
	file, openErr := os.OpenFile(path, os.O_WRONLY, 0)
	if openErr == nil {
		_ = file.Close() // nothing was written
	} else if IsBusy(openErr) {
		return openErr
	}
	return err
}
