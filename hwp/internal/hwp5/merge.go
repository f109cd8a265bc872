package hwp5

import (
	"bytes"
	"crypto/sha256"
	"slices"
	"strconv"

	"github.com/seogi/seogi/hwp/internal/cfb"
	"github.com/seogi/seogi/hwp/internal/model"
)

// A Merger appends the sections of further copies of a form to the first.
type Merger struct {
	first  *File
	common []byte // what every copy's DocInfo must have
	added  *additions
	ids    *model.IDs
	load   model.Load
	shapes map[string]int            // ids of the added shapes, by payload
	bins   map[[sha256.Size]byte]int // ordinals of the added images, by content
}

// NewMerger starts from a file of the given size.
func NewMerger(first *File, size int) *Merger {
	return &Merger{
		first: first, common: first.commonRecords(), added: first.newAdditions(), ids: first.unusedIDs(),
		load:   model.Load{Sections: len(first.sections), Bytes: size},
		shapes: map[string]int{}, bins: map[[sha256.Size]byte]int{},
	}
}

// commonRecords returns the records of DocInfo that no edit changes.
func (f *File) commonRecords() []byte {
	w := newWriter(f.docInfo, nil)
	for i := range w.records {
		if tag := w.tag(i); tag != tagProperties && tag != tagIDMappings && tag != tagBinData && tag != tagCharShape {
			w.copy(i, i+1)
		}
	}
	return w.out
}

// Add appends a copy, a file of the given size.
func (m *Merger) Add(f *File, size int) error {
	if f.flags != m.first.flags || !bytes.Equal(f.commonRecords(), m.common) {
		return model.ErrOtherForm
	}
	if err := m.load.Admit(len(f.sections), size); err != nil {
		return err
	}
	shapes, bins := m.adoptShapes(f), m.adoptBins(f)
	var sections []*cfb.Entry
	for n, s := range f.sections {
		data, err := f.pack(m.renumber(s, shapes, bins, n == 0))
		if err != nil {
			return err
		}
		sections = append(sections, &cfb.Entry{Name: "Section" + strconv.Itoa(m.load.Sections+n), Data: slices.Clone(data)})
		m.load.Bytes += len(data)
	}
	m.added.sections, m.load.Sections = append(m.added.sections, sections...), m.load.Sections+len(sections)
	return nil
}

// adoptShapes returns the new ids of those character shapes that need one.
func (m *Merger) adoptShapes(f *File) map[int]int {
	ids, stored := map[int]int{}, m.added.storedShapes
	for id, i := range f.docInfo.all(tagCharShape) {
		shape := f.docInfo.body(i)
		if id < len(stored) && bytes.Equal(shape, m.first.docInfo.body(stored[id])) {
			continue
		}
		if _, known := m.shapes[string(shape)]; !known {
			m.shapes[string(shape)] = m.added.addShape(slices.Clone(shape))
		}
		ids[id] = m.shapes[string(shape)]
	}
	return ids
}

// adoptBins returns the new ordinals of those images that need one.
func (m *Merger) adoptBins(f *File) map[int]int {
	ordinals, stored := map[int]int{}, m.added.storedBins
	for n, i := range f.docInfo.all(tagBinData) {
		record := f.docInfo.body(i)
		data := f.binData(record)
		if data == nil || n < len(stored) && bytes.Equal(data, m.first.binData(m.first.docInfo.body(stored[n]))) {
			continue
		}
		sum := sha256.Sum256(data)
		if m.bins[sum] == 0 {
			m.bins[sum] = m.added.addBin(slices.Clone(record), slices.Clone(data))
			m.load.Bytes += len(data)
		}
		ordinals[n+1] = m.bins[sum]
	}
	return ordinals
}

// binData returns an embedded image as it is stored, or nil.
func (f *File) binData(record payload) []byte {
	if entry := f.root.Find("BinData/" + binName(record)); entry != nil && record.u16(0)&binKindMask == binEmbedded {
		return entry.Data
	}
	return nil
}

// renumber returns a section with the merged file's ids. A copy's opening
// section also starts the page numbers anew.
func (m *Merger) renumber(s *stream, shapes, bins map[int]int, opening bool) []byte {
	const firstPage = 20 // in a section definition; 0 continues the count
	w := newWriter(s, m.ids)
	for i := range w.records {
		switch body := w.patch(i); w.tag(i) {
		case tagParaCharShape:
			for at := 4; at < len(body); at += 8 {
				if id, ok := shapes[body.i32(at)]; ok {
					body.put32(at, id)
				}
			}
		case tagCtrlHeader:
			if at, ok := idOffset(body); ok {
				body.put32(at, int(m.ids.Next()))
			} else if opening && body.id() == "secd" && body.u16(firstPage) == 0 {
				body.put16(firstPage, 1)
			}
		case tagPicture:
			if ordinal, ok := bins[body.u16(pictureBinData)]; ok {
				body.put16(pictureBinData, ordinal)
			}
			body.put32(pictureID, pictureIDOf(m.ids.Next()))
		}
	}
	return w.out
}

// Encode returns the merged file.
func (m *Merger) Encode() ([]byte, error) {
	root := m.first.root.Clone()
	if err := m.added.store(root); err != nil {
		return nil, err
	}
	return cfb.Write(root), nil
}
