package source

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/internal/lazy"
)

const byteOrderMark = "\ufeff"

var (
	// Text pasted from a web page has no-break spaces, which neither parser takes for spaces.
	// Office programs export a line break as a vertical tab.
	plainSpace     = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\u00a0", " ")
	terminalColour = lazy.Regexp(`\x1b\[[\d;]*m`)
	invisible      = lazy.Regexp(`[^\P{Cc}\t\n]|\p{Cf}`)
	codeFence      = lazy.Regexp("(?s)^(\\s*)```\\w* *(\n.*\n)```\\s*$")
)

// decode returns data as UTF-8 with plain line feeds and spaces, however it was saved.
func decode(data []byte) (string, error) {
	decoded, err := detectEncoding(data).NewDecoder().Bytes(data)
	if err != nil {
		return "", &Error{problem: badEncoding, cause: err}
	}
	text := plainSpace.Replace(strings.TrimLeft(string(decoded), byteOrderMark))
	text = strings.TrimSuffix(text, "\x1a") // the end-of-file mark of DOS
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
	case len(data)%2 == 0 && separators(data, binary.LittleEndian) > separators(data, binary.BigEndian):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data)%2 == 0 && separators(data, binary.BigEndian) > 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case startsWith(byteOrderMark), utf8.Valid(data):
		return unicode.UTF8
	}
	return korean.EUCKR // in fact CP949, which Korean Windows calls ANSI
}

// separators counts the colons, commas, tabs and line feeds of data, read as UTF-16.
// Every data file has some, which give away UTF-16 that lacks its mark.
func separators(data []byte, order binary.ByteOrder) int {
	count := 0
	for pair := range slices.Chunk(data, 2) {
		if unit := order.Uint16(pair); unit == ':' || unit == ',' || unit == '\t' || unit == '\n' {
			count++
		}
	}
	return count
}

// unfence removes the Markdown fence around data copied from a chat. Every line
// keeps its number.
func unfence(text string) string {
	return codeFence().ReplaceAllString(text, "$1$2")
}

// tidy removes the differences in a value that are no part of its text: space
// around it, colours, and Hangul stored as separate jamo, as macOS does. Control
// characters stay, for the writer to drop with a warning.
func tidy(text string) string {
	if strings.Contains(text, "\x1b") {
		text = terminalColour().ReplaceAllString(text, "")
	}
	return norm.NFC.String(strings.TrimSpace(plainSpace.Replace(text)))
}

// tidyName is tidy for a key, which is matched and never written.
func tidyName(text string) string {
	return tidy(invisible().ReplaceAllString(tidy(text), ""))
}

// lineAt returns the line, counted from 1, of a byte offset in text.
func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:offset], "\n")
}
