package xmltree

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxReference is the length of the longest character reference that is read.
const maxReference = 16

// Unescape returns the characters that raw text or an attribute value stands
// for. An ampersand that starts no known reference stands for itself.
func Unescape(raw []byte) string {
	var b strings.Builder
	for {
		i := slices.IndexFunc(raw, func(c byte) bool { return c == '&' || c == '<' || c == '\r' })
		if i < 0 && b.Len() == 0 {
			return string(raw)
		}
		if i < 0 {
			b.Write(raw)
			return b.String()
		}
		b.Write(raw[:i])
		raw = raw[i:]
		text, length := special(raw)
		b.WriteString(text)
		raw = raw[length:]
	}
}

// special decodes the reference, line end or aside that starts raw.
func special(raw []byte) (text string, length int) {
	switch raw[0] {
	case '\r':
		if bytes.HasPrefix(raw, []byte("\r\n")) {
			return "\n", 2
		}
		return "\n", 1
	case '<':
		if text, length := aside(raw); length > 0 {
			return string(text), length
		}
	default:
		if name, _, ok := bytes.Cut(raw[1:min(len(raw), maxReference)], []byte(";")); ok {
			if r, ok := reference(string(name)); ok {
				return string(r), len(name) + 2
			}
		}
	}
	return string(raw[:1]), 1
}

func reference(name string) (rune, bool) {
	switch name {
	case "amp":
		return '&', true
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	case "quot":
		return '"', true
	case "apos":
		return '\'', true
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseInt(digits, base, 32)
	return rune(code), numeric && err == nil && utf8.ValidRune(rune(code))
}
