package hwp

import (
	"fmt"

	"github.com/seogi/seogi/hwp/internal/model"
)

// Remove takes the paragraph out of the document. It only loses its text if it
// is needed: as the one paragraph of its cell, box or section, for its page
// break, or for what it holds, such as a table, a picture, the section's
// definition or one end of a field.
//
// The addresses of later paragraphs move. Every other pointer stays valid.
func (p *Paragraph) Remove() error {
	return p.doc.remove(p.model, "remove a paragraph", p.model.Remove)
}

// Remove takes the table out of the document, with all that is in it. Its
// [Table.Host] stays, and can be removed next.
//
// The addresses of later tables move. Every other pointer stays valid.
func (t *Table) Remove() error {
	return t.doc.remove(t.model.Control.Host, "remove a table", t.model.Control.Remove)
}

// remove makes a change in or to a paragraph that is still in the document.
func (d *Document) remove(p *model.Paragraph, what string, change func()) error {
	if err := d.Editable(); err != nil {
		return err
	}
	if err := p.CheckRange(0, 0); err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	change()
	d.index()
	return nil
}
