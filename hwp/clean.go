package hwp

import (
	"strings"
	"unicode/utf8"
)

// Clean returns text as every edit writes it, and the characters that were
// dropped, so that a caller can warn about them. CRLF and CR become LF. Dropped
// are the other control characters below U+0020 except tab, U+FFFE, U+FFFF, and
// bytes that are not UTF-8, which are reported as U+FFFD. One of them is enough
// for Hancom Office to refuse a file.
func Clean(text string) (clean string, dropped []rune) {
	var b strings.Builder
	b.Grow(len(text))
	for i, r := range text {
		switch {
		case r == '\r':
			if !strings.HasPrefix(text[i:], "\r\n") {
				b.WriteByte('\n')
			}
		case r < ' ' && r != '\n' && r != '\t', r == 0xFFFE, r == 0xFFFF,
			r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)):
			dropped = append(dropped, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String(), dropped
}
