package cli

import (
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

// Windows shells hand a pattern such as *.hwp to the program as it is.

// isPattern reports whether an argument has wildcards, and is no file's own name.
func isPattern(arg string) bool {
	_, err := os.Lstat(arg)
	return err != nil && strings.ContainsAny(arg, "*?")
}

// matches returns the files that a pattern names, as Windows reads it: brackets,
// which are common in Korean names, are letters, and *.hwp includes *.HWP.
func matches(pattern string) []string {
	dir, name := filepath.Split(strings.ReplaceAll(pattern, "[", "[[]"))
	var anyCase strings.Builder
	for _, r := range name {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper {
			anyCase.WriteString(string([]rune{'[', lower, upper, ']'}))
		} else {
			anyCase.WriteRune(r)
		}
	}
	paths, _ := filepath.Glob(dir + anyCase.String()) // one that is malformed names nothing
	return paths
}

// expandPatterns puts each pattern's files in its place. As in a Unix shell, one
// that names none stays, to be reported as missing.
func expandPatterns(args []string) []string {
	var paths []string
	for _, arg := range args {
		before := len(paths)
		if isPattern(arg) {
			paths = append(paths, matches(arg)...)
		}
		if len(paths) == before {
			paths = append(paths, arg)
		}
	}
	return paths
}
