package scan

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/seogi/seogi/guard"
)

// Decode returns the text of a file in UTF-8, in UTF-16 with its mark, or in
// CP949, which Korean Windows calls ANSI. It reads past bytes that are wrong.
func Decode(content []byte) string {
	if isUTF16(content) {
		text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(content) // it replaces what it cannot read
		return string(text)
	}
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if utf8.Valid(content) {
		return string(content)
	}
	legacy, _ := korean.EUCKR.NewDecoder().Bytes(content)
	if bytes.Count(legacy, []byte("\ufffd")) < len(content)-len(bytes.ToValidUTF8(content, nil)) {
		return string(legacy)
	}
	return strings.ToValidUTF8(string(content), "\ufffd")
}

func isUTF16(content []byte) bool {
	return bytes.HasPrefix(content, []byte("\xFF\xFE")) || bytes.HasPrefix(content, []byte("\xFE\xFF"))
}

// IsText reports whether a file is plain text. PDF and RTF may look it, but
// encode what they show.
func IsText(content []byte) bool {
	return isUTF16(content) || bytes.IndexByte(content, 0) < 0 && !slices.ContainsFunc(
		[]string{"%PDF-", `{\rtf`, "PK\x03\x04", "\xD0\xCF\x11\xE0", "\x89PNG", "\xFF\xD8\xFF", "\x9B DRMONE", "SCDSA"},
		func(magic string) bool { return bytes.HasPrefix(content, []byte(magic)) })
}

// Lines makes a report of the verdict on a text, with a line and a column for
// each finding.
func Lines(v guard.Verdict) *Report {
	var c collector
	line, lineStart, at, rest := 1, 0, 0, v.MaskedText
	for _, f := range v.Findings {
		for ; at < f.RuneStart; at++ {
			r, size := utf8.DecodeRuneInString(rest)
			if rest = rest[size:]; r == '\n' {
				line, lineStart = line+1, at+1
			}
		}
		c.findings = append(c.findings, Finding{Finding: f, Place: strconv.Itoa(line) + ":" + strconv.Itoa(at-lineStart+1)})
	}
	return c.reportAs(v)
}

// delimited reads CSV by its cells, so that each has its column's header for a label.
func delimited(text string, separator rune) *Report {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	var c collector
	var labels grid
	for number := 1; ; number++ {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return c.report()
		} else if err != nil { // a name is no promise
			return Lines(guard.Outgoing(text))
		}
		c.addRow(&labels, "", number, cells)
	}
}
