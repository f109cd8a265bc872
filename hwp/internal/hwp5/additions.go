package hwp5

import (
	"fmt"
	"slices"

	"github.com/seogi/seogi/hwp/internal/cfb"
	"github.com/seogi/seogi/hwp/internal/model"
)

// Offsets and bits of BIN_DATA, and offsets of the counts in ID_MAPPINGS and
// DOCUMENT_PROPERTIES.
const (
	binStorage   = 2
	binExtension = 4

	binKindMask = 0xF
	binLinked   = 0
	binEmbedded = 1
	binStored   = 2 << 4 // not compressed, whatever the file's flag says

	binDataCount   = 0
	charShapeCount = 36
	sectionCount   = 0
)

// additions are what a file gains beside the records of its own sections. In
// DocInfo an id is a position, so new records follow the last of their tag.
type additions struct {
	file *File

	storedShapes, storedBins []int // records of DocInfo
	shapes, bins             []payload
	streams, sections        []*cfb.Entry
	lastStorage              int
	images                   map[*model.Image]int
	topZ                     int // 0 until it is needed
}

func (f *File) newAdditions() *additions {
	a := &additions{
		file: f, images: map[*model.Image]int{},
		storedShapes: f.docInfo.all(tagCharShape), storedBins: f.docInfo.all(tagBinData),
	}
	for _, i := range a.storedBins {
		if body := f.docInfo.body(i); body.u16(0)&binKindMask != binLinked {
			a.lastStorage = max(a.lastStorage, body.u16(binStorage))
		}
	}
	return a
}

// all returns the records with a tag.
func (s *stream) all(tag uint16) []int {
	var found []int
	for i := range s.records {
		if s.tag(i) == tag {
			found = append(found, i)
		}
	}
	return found
}

func (a *additions) derive(styles *model.Styles) {
	for _, d := range styles.Derived {
		shape := slices.Clone(a.file.docInfo.body(a.storedShapes[d.Base]))
		restyle(shape, styles.Chars[d.Base], styles.Chars[d.ID])
		a.addShape(shape)
	}
}

// addShape returns the id of a new CHAR_SHAPE.
func (a *additions) addShape(shape payload) int {
	a.shapes = append(a.shapes, shape)
	return len(a.storedShapes) + len(a.shapes) - 1
}

// image returns the ordinal of an image's BIN_DATA, which it adds at first.
func (a *additions) image(image *model.Image) int {
	if a.images[image] == 0 {
		record := le.AppendUint16(le.AppendUint32(nil, binEmbedded|binStored), uint16(len(image.Extension)))
		a.images[image] = a.addBin(appendUnits(record, image.Extension), image.Data)
	}
	return a.images[image]
}

// addBin gives a BIN_DATA a stream of its own and returns its ordinal.
func (a *additions) addBin(record payload, data []byte) int {
	for taken := true; taken; taken = a.file.root.Find("BinData/"+binName(record)) != nil {
		a.lastStorage++
		record.put16(binStorage, a.lastStorage)
	}
	a.bins, a.streams = append(a.bins, record), append(a.streams, &cfb.Entry{Name: binName(record), Data: data})
	return len(a.storedBins) + len(a.bins)
}

func binName(record payload) string {
	return fmt.Sprintf("BIN%04X.%s", record.u16(binStorage), record.str(binExtension))
}

// store puts the additions into a clone of the file's tree.
func (a *additions) store(root *cfb.Entry) error {
	if len(a.shapes)+len(a.bins)+len(a.sections) == 0 {
		return nil
	}
	if a.lastStorage > 0xFFFF || len(a.storedBins)+len(a.bins) > 0xFFFF {
		return model.Errorf(model.TooLarge, "it has more pictures than HWP 5 can number")
	}
	if len(a.bins) > 0 && len(a.file.docInfo.all(tagIDMappings)) == 0 {
		return model.Errorf(model.Damaged, "DocInfo has no ID_MAPPINGS")
	}
	extend(root, "BinData", a.streams)
	extend(root, "BodyText", a.sections)
	return a.file.store(root, a.docInfo())
}

// extend adds streams to a storage, which it makes if need be.
func extend(root *cfb.Entry, name string, streams []*cfb.Entry) {
	if len(streams) == 0 {
		return
	}
	storage := root.Find(name)
	if storage == nil {
		storage = &cfb.Entry{Name: name}
		root.Children = append(root.Children, storage)
	}
	storage.Storage, storage.Children = true, append(storage.Children, streams...)
}

func (a *additions) docInfo() *writer {
	w := newWriter(a.file.docInfo, nil)
	isLast := func(i int, stored []int) bool { return len(stored) > 0 && i == stored[len(stored)-1] }
	add := func(tag uint16, records []payload) {
		for _, record := range records {
			w.record(tag, 1, record)
		}
	}
	for i := range w.records {
		switch body := w.patch(i); {
		case w.tag(i) == tagProperties && len(a.sections) > 0:
			body.put16(sectionCount, len(a.file.sections)+len(a.sections))
		case w.tag(i) == tagIDMappings:
			body.put32(binDataCount, len(a.storedBins)+len(a.bins))
			body.put32(charShapeCount, len(a.storedShapes)+len(a.shapes))
			if len(a.storedBins) == 0 {
				add(tagBinData, a.bins)
			}
		case isLast(i, a.storedBins):
			add(tagBinData, a.bins)
		case isLast(i, a.storedShapes):
			add(tagCharShape, a.shapes)
		}
	}
	return w
}
