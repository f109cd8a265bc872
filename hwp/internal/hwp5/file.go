// Package hwp5 reads and writes HWP 5: records in the streams of a compound file.
package hwp5

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/hwp/internal/cfb"
	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/memo"
	"github.com/seogi/seogi/hwp/internal/model"
)

const (
	signature   = "HWP Document File"
	docInfoName = "DocInfo"
)

// Flags in FileHeader.
const (
	flagCompressed   = 1 << 0
	flagPassword     = 1 << 1
	flagDistribution = 1 << 2
	flagsDRM         = 1<<4 | 1<<8 | 1<<10
	flagSigned       = 1 << 7
	flagTracked      = 1 << 14
)

// A File is an HWP 5 file that has been read.
type File struct {
	Document *model.Document

	root     *cfb.Entry
	flags    uint32
	docInfo  *stream
	sections []*stream
	budget   model.Budget
	known    *memo.Memo
}

// Read parses a compound file as HWP 5. Its errors are of type *model.Error.
// The memo may be nil.
func Read(data []byte, known *memo.Memo) (*File, error) {
	root, err := cfb.Read(data)
	if errors.Is(err, cfb.ErrTruncated) {
		return nil, model.Errorf(model.Truncated, "%v", err)
	} else if err != nil {
		return nil, model.Errorf(model.Damaged, "%v", err)
	}
	header := root.Find("FileHeader")
	if header == nil || !bytes.HasPrefix(header.Data, []byte(signature)) {
		return nil, foreign(root)
	}
	f := &File{Document: &model.Document{}, known: known, root: root, flags: payload(header.Data).u32(36)}
	switch {
	case f.flags&flagPassword != 0:
		return nil, &model.Error{Problem: model.Password}
	case f.flags&flagsDRM != 0:
		return nil, &model.Error{Problem: model.DRM}
	case f.flags&flagDistribution != 0:
		f.Document.Lock = &model.Error{Problem: model.Distribution}
	case f.flags&flagTracked != 0:
		f.Document.Lock = &model.Error{Problem: model.TrackedChanges}
	case f.flags&flagSigned != 0:
		f.Document.Lock = &model.Error{Problem: model.Signed}
	}
	if f.docInfo, err = f.open(docInfoName, root.Find(docInfoName), false); err != nil {
		return nil, err
	}
	f.Document.Styles = f.docInfo.styles
	if err := f.readSections(); err != nil {
		return nil, err
	}
	return f, nil
}

// For implements [model.Codec].
func (f *File) For(clone *model.Document) model.Codec {
	other := *f
	other.Document = clone
	return &other
}

// foreign names a compound file that is not HWP 5.
func foreign(root *cfb.Entry) error {
	for _, kind := range [...]struct{ stream, name string }{
		{"WordDocument", "Word 97-2003"},
		{"Workbook", "Excel 97-2003"},
		{"PowerPoint Document", "PowerPoint 97-2003"},
		{"EncryptedPackage", "encrypted Microsoft Office"},
	} {
		if root.Find(kind.stream) != nil {
			return model.Errorf(model.OtherOffice, "%s", kind.name)
		}
	}
	if root.Find(docInfoName) != nil {
		return model.Errorf(model.Damaged, "FileHeader is missing or unknown")
	}
	return model.Errorf(model.Unknown, "a compound file of another program")
}

func (f *File) readSections() error {
	// Hancom shows ViewText under these flags; BodyText is then a notice or
	// the text with the changes accepted.
	storage := "BodyText"
	if f.flags&(flagDistribution|flagTracked) != 0 && f.root.Find("ViewText/Section0") != nil {
		storage = "ViewText"
	}
	entries := map[string]*cfb.Entry{} // a merged document has thousands
	if parent := f.root.Find(storage); parent != nil {
		for _, entry := range slices.Backward(parent.Children) {
			entries[strings.ToLower(entry.Name)] = entry
		}
	}
	for n := 0; ; n++ {
		entry := entries["section"+strconv.Itoa(n)]
		if n > 0 && entry == nil {
			return nil
		}
		if n == model.MaxSections {
			return model.Errorf(model.TooLarge, "it has more than %d sections", model.MaxSections)
		}
		s, err := f.open(storage+"/Section"+strconv.Itoa(n), entry, storage == "ViewText" && f.flags&flagDistribution != 0)
		if err != nil {
			return err
		}
		f.sections = append(f.sections, s)
		r := reader{stream: s, budget: &f.budget}
		if err := r.section(f.Document.NewSection()); err != nil {
			return err
		}
	}
}

func (f *File) open(name string, entry *cfb.Entry, scrambled bool) (*stream, error) {
	if entry == nil || entry.Storage {
		return nil, model.Errorf(model.Damaged, "%s is missing", name)
	}
	part := memo.Part{Name: name, Stored: entry.Data, Settings: uint64(f.flags), Recurs: name == docInfoName}
	return memo.Read(f.known, part, &f.budget, func() (*stream, error) {
		s, err := f.unpack(name, entry.Data, scrambled)
		if err == nil && name == docInfoName {
			s.styles = readStyles(s)
		}
		return s, err
	})
}

func (f *File) unpack(name string, data []byte, scrambled bool) (_ *stream, err error) {
	if scrambled {
		if data, err = unscramble(data); err != nil {
			return nil, model.Errorf(model.Damaged, "%s: %v", name, err)
		}
	}
	if f.flags&flagCompressed == 0 {
		err = f.budget.SpendBytes(len(data))
	} else {
		// Hancom ends a stream with its plain length; other writers may not.
		expected := min(payload(data).i32(max(len(data)-4, 0)), 64*len(data))
		data, err = deflate.Unpack(name, data, expected, &f.budget)
	}
	if err != nil {
		return nil, err
	}
	return parseStream(name, data, &f.budget)
}
