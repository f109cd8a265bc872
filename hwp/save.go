package hwp

import (
	"bytes"
	"slices"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/internal/safefile"
)

// Bytes returns the document as a file in its own format. Without edits, that
// is the very file that was read; with any, the preview text is made anew. It
// may be called at any time, and more edits may follow.
func (d *Document) Bytes() ([]byte, error) {
	if !d.edited() {
		return bytes.Clone(d.original), nil
	}
	data, err := d.codec.Encode(d.model.Preview())
	return data, fileError(err)
}

func (d *Document) edited() bool {
	return slices.ContainsFunc(d.model.Sections, func(s *model.Section) bool { return s.Changed })
}

// Save writes [Document.Bytes] to a file. The file is replaced in one step, so
// a failure or a crash leaves an existing one as it was.
func (d *Document) Save(path string) error {
	data, err := d.Bytes()
	if err != nil {
		return err
	}
	return safefile.Write(path, data)
}
