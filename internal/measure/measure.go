// Package measure estimates how wide text is and where it falls in its paragraph.
package measure

import (
	"strings"
	"unicode"

	"github.com/seogi/seogi/hwp"
)

// Advance estimates a character's width in HWPUNIT. No fonts are at hand, so
// these are the proportions that the usual Korean faces have in common.
func Advance(r rune, look hwp.CharShape) int {
	percent := 58
	switch {
	case r == ' ':
		percent = 50
	case r == '\t':
		percent = 200
	case '가' <= r && r <= '힣', r == '@', r > unicode.MaxASCII && !unicode.Is(unicode.Latin, r):
		percent = 100
	case strings.ContainsRune(".,:;'|!ijl()[]", r):
		percent = 33
	case unicode.IsUpper(r) || r == 'm' || r == 'w':
		percent = 72
	}
	return look.Size * percent / 100 * look.Ratio / 100 * (100 + look.Spacing) / 100
}
