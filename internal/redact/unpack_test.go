package redact_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/richardlehane/mscfb"
	"golang.org/x/text/encoding/korean"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unpack returns the file itself and each of its streams or entries, inflated,
// by readers that are not ours.
func unpack(file []byte) map[string][]byte {
	parts := map[string][]byte{"the container": file}
	if archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file))); err == nil {
		for _, entry := range archive.File {
			parts[entry.Name] = must(io.ReadAll(must(entry.Open())))
		}
		return parts
	}
	compound := must(mscfb.New(bytes.NewReader(file)))
	for entry, err := compound.Next(); err == nil; entry, err = compound.Next() {
		data := must(io.ReadAll(entry))
		if plain, err := io.ReadAll(flate.NewReader(bytes.NewReader(data))); err == nil {
			data = plain
		}
		parts[strings.Join(append(entry.Path, entry.Name), "/")] = data
	}
	return parts
}

var tag = regexp.MustCompile(`<[^>]*>`)

// holders names the parts that hold a value in UTF-8, UTF-16 of either order or
// CP949, or in XML once its tags and references are gone.
func holders(parts map[string][]byte, value string) (names []string) {
	var little, big []byte
	for _, unit := range utf16.Encode([]rune(value)) {
		little, big = binary.LittleEndian.AppendUint16(little, unit), binary.BigEndian.AppendUint16(big, unit)
	}
	legacy := must(korean.EUCKR.NewEncoder().Bytes([]byte(value)))
	for name, data := range parts {
		for _, spelling := range [][]byte{[]byte(value), little, big, legacy} {
			if bytes.Contains(data, spelling) {
				names = append(names, name)
				break
			}
		}
	}
	return names
}

// readable is unpack, and each XML entry once more as plain text.
func readable(file []byte) map[string][]byte {
	parts := unpack(file)
	for name, data := range unpack(file) {
		if bytes.HasPrefix(data, []byte("<?xml")) {
			parts[name+" as text"] = []byte(html.UnescapeString(string(tag.ReplaceAll(data, nil))))
		}
	}
	return parts
}

func wantGone(t *testing.T, before, after []byte, values ...string) {
	t.Helper()
	was, is := readable(before), readable(after)
	for _, value := range values {
		if len(holders(was, value)) == 0 {
			t.Errorf("%s was never there", value)
		}
		if names := holders(is, value); len(names) > 0 {
			t.Errorf("%s survives in %q", value, names)
		}
	}
}

// isCommon reports whether a word has only the 2,350 everyday syllables, which
// numbers that happen to read as Hangul seldom do.
func isCommon(word string) bool {
	return !slices.ContainsFunc(must(korean.EUCKR.NewEncoder().Bytes([]byte(word))), func(b byte) bool { return b < 0xA1 })
}
