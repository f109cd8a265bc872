package hwp

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/seogi/seogi/hwp/internal/cfb"
	"github.com/seogi/seogi/hwp/internal/hwp5"
	"github.com/seogi/seogi/hwp/internal/hwpx"
	"github.com/seogi/seogi/hwp/internal/memo"
	"github.com/seogi/seogi/hwp/internal/model"
)

// Format is one of the two file formats.
type Format int

// The formats.
const (
	HWP  Format = iota + 1 // HWP 5, the binary format
	HWPX                   // OWPML, XML in a zip archive
)

// String returns the format's file extension without the dot.
func (f Format) String() string {
	switch f {
	case HWP:
		return "hwp"
	case HWPX:
		return "hwpx"
	}
	return fmt.Sprintf("Format(%d)", int(f))
}

const zipMagic = "PK\x03\x04"

// Open reads the document in a file. A file that can be read from the disk but
// not as a document gives a [*FileError].
func Open(path string) (*Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.Size() > model.MaxFileSize {
			return nil, errFileSize()
		}
		data.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := data.ReadFrom(io.LimitReader(file, model.MaxFileSize+1)); err != nil {
		return nil, err
	}
	return parse(data.Bytes(), nil)
}

// Parse reads a document from its bytes, which it does not keep. It tells the
// format by the content. Every error is a [*FileError].
func Parse(data []byte) (*Document, error) { return parseCopy(data, nil) }

func parseCopy(data []byte, known *memo.Memo) (*Document, error) {
	if len(data) > model.MaxFileSize {
		return nil, errFileSize()
	}
	return parse(bytes.Clone(data), known)
}

func errFileSize() error {
	return &FileError{Kind: TooLarge, Detail: fmt.Sprintf("the file exceeds %d MiB", model.MaxFileSize>>20)}
}

func parse(data []byte, known *memo.Memo) (*Document, error) {
	d := &Document{original: data}
	switch {
	case len(data) > model.MaxFileSize:
		return nil, errFileSize()
	case bytes.HasPrefix(data, []byte(cfb.Magic)):
		file, err := hwp5.Read(data, known)
		if err != nil {
			return nil, fileError(err)
		}
		d.format, d.model, d.codec = HWP, file.Document, file
	case bytes.HasPrefix(data, []byte(zipMagic)):
		file, err := hwpx.Read(data, known)
		if err != nil {
			return nil, fileError(err)
		}
		d.format, d.model, d.codec = HWPX, file.Document, file
	default:
		return nil, identify(data)
	}
	d.index()
	return d, nil
}

// identify names a file that is in neither container.
func identify(data []byte) *FileError {
	head := string(data[:min(len(data), 1024)])
	// Without its zero bytes, the markup of a UTF-16 file reads as ASCII.
	markup := strings.ToLower(strings.ReplaceAll(head, "\x00", ""))
	isStartOf := func(magic string) bool { return len(head) < len(magic) && magic[:len(head)] == head }
	switch {
	case head == "":
		return &FileError{Kind: Empty}
	case isStartOf(cfb.Magic), isStartOf(zipMagic):
		return &FileError{Kind: Truncated}
	case strings.HasPrefix(head, "HWP Document File V"):
		return &FileError{Kind: HWP3}
	case strings.HasPrefix(head, "\x9B DRMONE"):
		return &FileError{Kind: DRM, Detail: "Fasoo"}
	case strings.HasPrefix(head, "SCDSA"):
		return &FileError{Kind: DRM, Detail: "SoftCamp"}
	case strings.HasPrefix(head, `{\rtf`):
		return &FileError{Kind: OtherOffice, Detail: "RTF"}
	case strings.Contains(head, "%PDF-"):
		return &FileError{Kind: PDF}
	case strings.Contains(markup, "<hwpml"):
		return &FileError{Kind: HWPML}
	case strings.Contains(markup, "<html"), strings.Contains(markup, "<!doctype html"):
		return &FileError{Kind: Unknown, Detail: "a web page, perhaps from a failed download"}
	}
	return &FileError{Kind: Unknown}
}
