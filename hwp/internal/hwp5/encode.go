package hwp5

import (
	"hash/crc32"
	"slices"
	"unicode/utf16"

	"github.com/seogi/seogi/hwp/internal/cfb"
	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/model"
)

// Encode implements [model.Codec].
func (f *File) Encode(preview string) ([]byte, error) {
	root, ids, added := f.root.Clone(), f.unusedIDs(), f.newAdditions()
	added.derive(&f.Document.Styles)
	for i, section := range f.Document.Sections {
		if !section.Changed {
			continue
		}
		w := newWriter(f.sections[i], ids)
		w.added = added
		w.section(section.Body)
		if err := f.store(root, w); err != nil {
			return nil, err
		}
	}
	if err := added.store(root); err != nil {
		return nil, err
	}
	if entry := root.Find("PrvText"); entry != nil {
		entry.Data = appendUnits(nil, preview)
	}
	return cfb.Write(root), nil
}

// store puts what a writer has written in place of the stream it read.
func (f *File) store(root *cfb.Entry, w *writer) (err error) {
	root.Find(w.name).Data, err = f.packWith(w.out, func(edited []byte) ([]byte, error) {
		return f.known.Pack(w.name, w.data, edited)
	})
	return err
}

// pack compresses a stream if the file's streams are compressed.
func (f *File) pack(plain []byte) ([]byte, error) { return f.packWith(plain, deflate.Pack) }

func (f *File) packWith(plain []byte, compress func([]byte) ([]byte, error)) ([]byte, error) {
	if f.flags&flagCompressed == 0 {
		return plain, nil
	}
	return packStream(plain, compress)
}

func packStream(plain []byte, compress func([]byte) ([]byte, error)) ([]byte, error) {
	data, err := compress(plain)
	if err != nil {
		return nil, err
	}
	// Hancom adds this trailer, although its format document does not say so.
	data = le.AppendUint32(data, crc32.ChecksumIEEE(plain))
	return le.AppendUint32(data, uint32(len(plain))), nil
}

func (f *File) unusedIDs() *model.IDs {
	ids := model.NewIDs()
	for _, s := range f.sections {
		for i := range s.records {
			if s.tag(i) != tagCtrlHeader {
				continue
			}
			if at, ok := idOffset(s.body(i)); ok {
				ids.Reserve(s.body(i).u32(at))
			}
		}
	}
	return ids
}

// idOffset returns where a CTRL_HEADER keeps the id of its object or field.
func idOffset(header payload) (at int, ok bool) {
	switch id := header.id(); id {
	case "tbl ", "gso ", "eqed", "form":
		return objectID, true
	default:
		return fieldCommand + 2 + 2*header.u16(fieldCommand), id[0] == '%'
	}
}

// A writer writes a stream anew: its records as they were, but for the changes
// in the model.
type writer struct {
	*stream
	ids   *model.IDs
	added *additions
	out   []byte
}

func newWriter(s *stream, ids *model.IDs) *writer {
	return &writer{stream: s, ids: ids, out: make([]byte, 0, len(s.data)+len(s.data)/8)}
}

// copy writes the records from..to as they are.
func (w *writer) copy(from, to int) {
	if from < to {
		w.out = append(w.out, w.data[w.records[from].start:w.records[to-1].end]...)
	}
}

// patch copies record i and returns the copy's payload, which may be changed
// until the next write.
func (w *writer) patch(i int) payload {
	w.copy(i, i+1)
	return w.out[len(w.out)-len(w.body(i)):]
}

// record writes a new record.
func (w *writer) record(tag, level uint16, body []byte) {
	head := uint32(tag) | uint32(level)<<10 | uint32(min(len(body), longSize))<<20
	w.out = le.AppendUint32(w.out, head)
	if len(body) >= longSize {
		w.out = le.AppendUint32(w.out, uint32(len(body)))
	}
	w.out = append(w.out, body...)
}

// restyle turns the CHAR_SHAPE of one shape into that of another.
func restyle(b payload, from, to model.CharShape) {
	for language := range languages {
		if to.Ratio != from.Ratio {
			b.put8(charRatio+language, to.Ratio)
		}
		if to.Spacing != from.Spacing {
			b.put8(charSpacing+language, to.Spacing)
		}
	}
	b.put32(charSize, to.Size)
	b.putFlag(charAttributes, charBold, to.Bold)
	b.putFlag(charAttributes, charItalic, to.Italic)
	if to.Underline != from.Underline {
		b.putFlag(charAttributes, charUnderlineMask, false)
		b.putFlag(charAttributes, charUnderline, to.Underline)
	}
	if to.Color != from.Color {
		b.putColor(charColor, to.Color)
	}
	if to.Underline && (!from.Underline || to.Color != from.Color) {
		b.putColor(charUnderlineColor, to.Color)
	}
}

func appendUnits(b []byte, text string) []byte {
	b = slices.Grow(b, 2*len(text))
	for _, r := range text {
		if utf16.RuneLen(r) == 2 {
			high, low := utf16.EncodeRune(r)
			b, r = le.AppendUint16(b, uint16(high)), low
		}
		b = le.AppendUint16(b, uint16(r))
	}
	return b
}
