package hwp

import "github.com/seogi/seogi/hwp/internal/memo"

// A Template is a document of which many edited copies are made. What the copies
// share is unpacked, indexed and packed only once. It is safe for concurrent use,
// and so is work on different copies.
type Template struct {
	data []byte
	memo *memo.Memo
}

// Template returns the document as it was read, without its edits.
func (d *Document) Template() *Template { return &Template{d.original, memo.New()} }

// Copy returns a fresh document to edit.
func (t *Template) Copy() (*Document, error) { return parse(t.data, t.memo) }

// Parse is [Parse], and is faster for a file that was saved from a copy. A nil
// Template gives no advantage.
func (t *Template) Parse(data []byte) (*Document, error) {
	if t == nil {
		return Parse(data)
	}
	return parseCopy(data, t.memo)
}
