package source

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

const byteOrderMark = "\ufeff"

var (
	// Text pasted from a web page has no-break spaces, which neither parser takes for spaces.
	// Office programs export a line break as a vertical tab.
	plainSpace = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\u00a0", " ")
	// Terminal colours, and the control characters that no document may hold.
	unprintable = regexp.MustCompile(`\x1b\[[\d;]*m|[^\P{Cc}\t\n]`)
	codeFence   = regexp.MustCompile("(?s)^(\\s*)```\\w* *(\n.*\n)```\\s*$")
)

// decode returns data as UTF-8 with plain line feeds and spaces, however it was saved.
func decode(data []byte) (string, error) {
	decoded, err := detectEncoding(data).NewDecoder().Bytes(data)
	if err != nil {
		return "", &Error{problem: badEncoding, cause: err}
	}
	text := plainSpace.Replace(strings.TrimLeft(string(decoded), byteOrderMark))
	// Decoders put U+FFFD for what they cannot read. It must not reach a form.
	if at := strings.IndexAny(text, "\x00\ufffd"); at >= 0 {
		return "", &Error{Line: lineAt(text, at), problem: badEncoding}
	}
	return text, nil
}

func detectEncoding(data []byte) encoding.Encoding {
	startsWith := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case startsWith("\xff\xfe"), startsWith("\xfe\xff"):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case len(data)%2 == 0 && hasUnit(data, ":\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data)%2 == 0 && hasUnit(data, "\x00:"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case startsWith(byteOrderMark), utf8.Valid(data):
		return unicode.UTF8
	}
	return korean.EUCKR // in fact CP949, which Korean Windows calls ANSI
}

// hasUnit reports whether data, read as UTF-16, has the given two-byte unit.
// Every data file has a colon, which gives away UTF-16 that lacks its mark.
func hasUnit(data []byte, unit string) bool {
	for pair := range slices.Chunk(data, 2) {
		if string(pair) == unit {
			return true
		}
	}
	return false
}

// unfence removes the Markdown fence around data copied from a chat. Every line
// keeps its number.
func unfence(text string) string {
	return codeFence.ReplaceAllString(text, "$1$2")
}

// tidy removes the differences in a key or value that nobody can see: space around
// it, control characters, and Hangul stored as separate jamo, as macOS does.
func tidy(text string) string {
	text = unprintable.ReplaceAllString(plainSpace.Replace(text), "")
	return norm.NFC.String(strings.TrimSpace(text))
}

// lineAt returns the line, counted from 1, of a byte offset in text.
func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:offset], "\n")
}
