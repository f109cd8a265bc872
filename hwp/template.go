package hwp

import (
	"sync"

	"github.com/seogi/seogi/hwp/internal/memo"
)

// A Template is a document of which many edited copies are made. What the copies
// share is unpacked, indexed and packed only once. It is safe for concurrent use,
// and so is work on different copies.
type Template struct {
	memo *memo.Memo
	// original is never handed out, and so never edited.
	original func() (*Document, error)
}

// Template returns the document as it was read, without its edits.
func (d *Document) Template() *Template {
	data, known := d.original, memo.New()
	return &Template{known, sync.OnceValues(func() (*Document, error) { return parse(data, known) })}
}

// Copy returns a fresh document to edit.
func (t *Template) Copy() (*Document, error) {
	original, err := t.original()
	if err != nil {
		return nil, err
	}
	d := &Document{format: original.format, original: original.original, model: original.model.Clone()}
	d.codec = original.codec.For(d.model)
	d.index()
	return d, nil
}

// Parse is [Parse], and is faster for a file that was saved from a copy. A nil
// Template gives no advantage.
func (t *Template) Parse(data []byte) (*Document, error) {
	if t == nil {
		return Parse(data)
	}
	return parseCopy(data, t.memo)
}
