package hwp_test

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/richardlehane/mscfb"

	"github.com/seogi/seogi/hwp"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %#v, want %#v", what, got, want)
	}
}

func parse(t testing.TB, data []byte) *hwp.Document {
	t.Helper()
	d, err := hwp.Parse(data)
	ok(t, err)
	return d
}

func bytesOf(t testing.TB, d *hwp.Document) []byte {
	t.Helper()
	data, err := d.Bytes()
	ok(t, err)
	return data
}

// reopen saves and reads the document, which must come back as it is in memory.
func reopen(t testing.TB, d *hwp.Document) *hwp.Document {
	t.Helper()
	saved := parse(t, bytesOf(t, d))
	same(t, describe(saved), describe(d))
	return saved
}

func same(t testing.TB, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("line %d:\n got %s\nwant %s", i, got[i], want[i])
		}
	}
	equal(t, "number of lines", len(got), len(want))
}

// describe lists all that saving must carry over.
func describe(d *hwp.Document) []string {
	var lines []string
	add := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	for _, t := range d.Tables() {
		add("table", t.Rows(), t.Cols(), t.Splits())
	}
	for _, place := range d.Places() {
		if c, isCell := place.(*hwp.Cell); isCell {
			fill, filled := c.Fill()
			add(c.Address(), c.RowSpan(), c.ColSpan(), c.Height(), c.Name(), c.Squeezed(), fill, filled, c.Borders())
		}
		for _, p := range place.Paragraphs() {
			add(p.Address(), p.Role(), p.Lines(), p.ShapeAt(0), p.Runs(), fmt.Sprintf("%q", p.Text()))
		}
	}
	for _, f := range d.Fields() {
		start, end := f.Range()
		add("field", f.Name(), f.Guide(), f.Filled(), f.Paragraph().Address(), start, end, f.Text())
	}
	return lines
}

func cellAt(t testing.TB, d *hwp.Document, address string) *hwp.Cell {
	t.Helper()
	place, err := d.Place(address)
	ok(t, err)
	return place.(*hwp.Cell)
}

// texts lists the places as "address=text".
func texts(d *hwp.Document) string {
	var places []string
	for _, place := range d.Places() {
		places = append(places, place.Address()+"="+place.Text())
	}
	return strings.Join(places, " ")
}

func allParagraphs(d *hwp.Document) []*hwp.Paragraph {
	var all []*hwp.Paragraph
	for _, place := range d.Places() {
		all = append(all, place.Paragraphs()...)
	}
	return all
}

func problem(err error) hwp.Problem {
	if e, isFileError := errors.AsType[*hwp.FileError](err); isFileError {
		return e.Kind
	}
	return 0
}

// stored returns a file's streams or entries as they are stored, by name. It
// reads them with other people's code.
func stored(t testing.TB, data []byte) map[string][]byte {
	t.Helper()
	parts := map[string][]byte{}
	if bytes.HasPrefix(data, []byte("PK")) {
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		ok(t, err)
		for _, entry := range archive.File {
			r, err := entry.OpenRaw()
			ok(t, err)
			parts[entry.Name], err = io.ReadAll(r)
			ok(t, err)
		}
		return parts
	}
	file, err := mscfb.New(bytes.NewReader(data))
	ok(t, err)
	for _, entry := range file.File[1:] {
		parts[path.Join(path.Join(entry.Path...), entry.Name)], err = io.ReadAll(entry)
		ok(t, err)
	}
	return parts
}

// content returns the plain bytes of a stream or entry that is stored deflated,
// or of any that is not.
func content(t testing.TB, data []byte, name string) []byte {
	t.Helper()
	if bytes.HasPrefix(data, []byte("PK")) {
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		ok(t, err)
		r, err := archive.Open(name)
		ok(t, err)
		plain, err := io.ReadAll(r)
		ok(t, err)
		return plain
	}
	parts := stored(t, data)
	if parts["FileHeader"][36]&compressedFlag == 0 {
		return parts[name]
	}
	plain, err := io.ReadAll(flate.NewReader(bytes.NewReader(parts[name])))
	ok(t, err)
	return plain
}

func sectionName(format hwp.Format, n int) string {
	return fmt.Sprintf(either(format == hwp.HWP, "BodyText/Section%d", "Contents/section%d.xml"), n)
}

// section returns the plain bytes of the first section as the document saves it.
func section(t testing.TB, d *hwp.Document) []byte {
	t.Helper()
	return content(t, bytesOf(t, d), sectionName(d.Format(), 0))
}

// records cuts an HWP 5 stream into its records, each with its header.
func records(stream []byte) [][]byte {
	var all [][]byte
	for len(stream) > 0 {
		size := 4 + int(le.Uint32(stream)>>20)
		if size == 4+0xFFF {
			size = 8 + int(le.Uint32(stream[4:]))
		}
		all, stream = append(all, stream[:size]), stream[size:]
	}
	return all
}

func tagOf(record []byte) int { return int(le.Uint16(record) & 0x3FF) }
