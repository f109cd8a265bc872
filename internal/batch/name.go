package batch

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/lazy"
)

// A stem leaves room for a number and an extension under the 255 bytes of most
// file systems, and for its folder under the 260 characters of a Windows path.
const (
	maxStemRunes = 80
	maxStemBytes = 230
)

// device matches the names that Windows reserves, whatever extension follows.
var device = lazy.Regexp(`(?i)^(?:CON|PRN|AUX|NUL|CONIN\$|CONOUT\$|(?:COM|LPT)[0-9¹²³]) *(?:\.|$)`)

// safeStem turns any text into a name that every system takes, and that is
// neither hidden nor a path.
func safeStem(text string) string {
	stem := strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(`<>:"/\|?*`, r) || r == utf8.RuneError:
			return '_'
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsPrint(r):
			return -1
		}
		return r
	}, text)
	runes := []rune(norm.NFC.String(strings.TrimLeft(strings.Join(strings.Fields(stem), " "), ". ")))
	runes = runes[:min(len(runes), maxStemRunes)]
	for len(string(runes)) > maxStemBytes {
		runes = runes[:len(runes)-1]
	}
	stem = strings.TrimRight(string(runes), ". ")
	if device().MatchString(stem) {
		return "_" + stem
	}
	return stem
}

// names are the taken names of a folder, folded as Windows and macOS compare
// them. Each has the last number that was tried for its namesakes.
type names map[string]int

func fold(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

func (n names) take(name string) { n[fold(name)] = 1 }

// claim returns a name that nothing else has, numbered from 2 if need be.
func (n names) claim(stem, extension string) string {
	name := stem + extension
	for plain := fold(name); n[fold(name)] > 0; {
		n[plain]++
		name = fmt.Sprintf("%s-%d%s", stem, n[plain], extension)
	}
	n.take(name)
	return name
}
