package safefile

import (
	"errors"
	"path/filepath"
	"runtime"
	"strings"
)

var errBadName = errors.New("the name is not allowed on Windows")

// CheckName fails for a path that Windows would refuse, or take for something
// other than a file: CON is the console, and a:b a hidden stream of the file a.
func CheckName(path string) error {
	if runtime.GOOS != "windows" {
		return nil
	}
	for name := range strings.SplitSeq(filepath.ToSlash(path[len(filepath.VolumeName(path)):]), "/") {
		isDevice := name != "" && name != ".." && !filepath.IsLocal(name)
		if isDevice || strings.ContainsAny(name, `<>:"|?*`) {
			return errBadName
		}
	}
	return nil
}

// IsBadName reports whether a path failed because no file can have that name.
func IsBadName(err error) bool { return isAny(err, badNameErrors) }
