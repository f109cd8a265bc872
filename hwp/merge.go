package hwp

import (
	"errors"
	"fmt"

	"github.com/seogi/seogi/hwp/internal/hwp5"
	"github.com/seogi/seogi/hwp/internal/hwpx"
	"github.com/seogi/seogi/hwp/internal/model"
)

// A Merger joins filled copies of one form into one document for printing. Each
// copy keeps its own sections, so it starts on a new page, with its headers and
// its page numbers from 1. Copies may differ by any edit of this package.
//
// The zero Merger is empty and ready. It keeps the copies compressed, and an
// image that several have is stored once. It is not safe for concurrent use.
type Merger struct {
	hwp5 *hwp5.Merger
	hwpx *hwpx.Merger
}

// Add appends a copy, whose bytes it does not keep. It refuses a document that
// is not [Document.Editable], one whose styles show that it comes from another
// form than the first, and one that would take the whole past 32,767 sections
// or 512 MiB. After a refusal the others can still be added.
func (m *Merger) Add(document []byte) error {
	d, err := Parse(document)
	if err != nil {
		return err
	}
	if err := d.Editable(); err != nil {
		return err
	}
	if err := m.add(d.codec, len(document)); err != nil {
		return fmt.Errorf("merge the document: %w", fileError(err))
	}
	return nil
}

func (m *Merger) add(codec model.Codec, size int) error {
	binary, isBinary := codec.(*hwp5.File)
	xml, _ := codec.(*hwpx.File)
	switch {
	case m.hwp5 != nil && isBinary:
		return m.hwp5.Add(binary, size)
	case m.hwpx != nil && !isBinary:
		return m.hwpx.Add(xml, size)
	case m.hwp5 != nil, m.hwpx != nil:
		return model.ErrOtherForm
	case isBinary:
		m.hwp5 = hwp5.NewMerger(binary, size)
	default:
		m.hwpx = hwpx.NewMerger(xml, size)
	}
	return nil
}

// Bytes returns the copies added so far as one file in their format.
func (m *Merger) Bytes() (data []byte, err error) {
	switch {
	case m.hwp5 != nil:
		data, err = m.hwp5.Encode()
	case m.hwpx != nil:
		data, err = m.hwpx.Encode()
	default:
		err = errors.New("there is no document to merge")
	}
	return data, fileError(err)
}
