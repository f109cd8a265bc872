package hwp

import (
	"errors"
	"fmt"
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
)

// maxLines is the most paragraphs that HWP 5 can count in a cell.
const maxLines = 0x7FFF

// An EditOption changes how an edit writes its text.
type EditOption func(*editOptions)

type editOptions struct{ shape *CharShape }

// WithShape writes the text in the shape s, which must have been read from the
// same document. Any field but Font may have been changed since; the document
// then gains a new shape, once for all the edits that ask for it.
func WithShape(s CharShape) EditOption {
	return func(o *editOptions) { o.shape = &s }
}

// shapeFor returns the id of the shape that the options ask for. It may add
// one, so it is the last thing to fail in an edit.
func (d *Document) shapeFor(opts []EditOption) (int, error) {
	var o editOptions
	for _, apply := range opts {
		apply(&o)
	}
	if o.shape == nil {
		return model.SameShape, nil
	}
	s := *o.shape
	base := d.charShape(s.id)
	_, stored := d.model.Styles.Chars[s.id]
	switch {
	case s == base:
		return s.id, nil
	case !stored:
		return 0, errors.New("the document does not define the shape to derive from")
	case s.Size != base.Size && (s.Size < 100 || s.Size > 409600):
		return 0, fmt.Errorf("size %d is not between 100 and 409600", s.Size)
	case s.Ratio != base.Ratio && (s.Ratio < 50 || s.Ratio > 200):
		return 0, fmt.Errorf("ratio %d is not between 50 and 200", s.Ratio)
	case s.Spacing != base.Spacing && (s.Spacing < -50 || s.Spacing > 50):
		return 0, fmt.Errorf("spacing %d is not between -50 and 50", s.Spacing)
	}
	return d.model.Styles.Derive(s.id, model.CharShape{
		Size: s.Size, Color: model.Color(s.Color), Bold: s.Bold, Italic: s.Italic, Underline: s.Underline,
		Ratio: s.Ratio, Spacing: s.Spacing, Font: base.Font,
	}), nil
}

// write is what the edits of text have in common. Unless the document is
// locked, the caller has an objection or the options are wrong, it makes the
// change with the cleaned text.
func (d *Document) write(at Place, objection error, text string, opts []EditOption, change func(text string, shape int)) error {
	if err := d.Editable(); err != nil {
		return err
	}
	shape, err := model.SameShape, objection
	if err == nil {
		shape, err = d.shapeFor(opts)
	}
	if err != nil {
		return fmt.Errorf("write in %s: %w", at.Address(), err)
	}
	text, _ = Clean(text)
	change(text, shape)
	d.forgetPages()
	return nil
}

// Replace puts text in place of the bytes start to end of [Paragraph.Text], or
// inserts it if they are equal. A "\n" in text is a line break.
//
// The range may cross runs. Tabs, line breaks and special spaces in it go;
// check boxes, tables, fields and other controls stay. The text stands where
// the first replaced character stood, and if that was in the guide of a
// [Field], it fills the field. An insertion goes after a section or column
// definition and outside any field that begins or ends at that offset.
//
// Without [WithShape] the text takes the shape at start, though never that of
// a field's guide. A cell, caption or text box that squeezes its text is made
// to wrap it if it no longer fits.
func (p *Paragraph) Replace(start, end int, text string, opts ...EditOption) error {
	return p.doc.write(p, p.model.CheckRange(start, end), text, opts, func(text string, shape int) {
		p.doc.model.Replace(p.model, start, end, text, shape)
	})
}

// SetText replaces the cell's text, with a paragraph for each line. Each line
// takes over an existing paragraph as [Paragraph.Replace] would, and further
// ones are modelled on the last. Nested tables, pictures and other controls
// survive; so does a paragraph that is left over but holds one, without its
// text. Other leftover paragraphs are removed and can no longer be edited.
func (c *Cell) SetText(text string, opts ...EditOption) error {
	var objection error
	if strings.Count(text, "\n")+strings.Count(text, "\r") >= maxLines {
		objection = fmt.Errorf("a cell holds at most %d lines", maxLines)
	}
	d := c.table.doc
	return d.write(c, objection, text, opts, func(text string, shape int) {
		d.model.SetText(c.model, text, shape)
		for _, p := range c.model.List.Paragraphs {
			d.adopt(p)
		}
	})
}

// Fill replaces the text inside the field and marks it as filled, or as
// unfilled if text is empty. A "\n" in text is a line break. Without
// [WithShape] the text takes the shape of the field itself, not of its guide.
func (f *Field) Fill(text string, opts ...EditOption) error {
	return f.doc.write(f.Paragraph(), f.model.CheckFill(), text, opts, func(text string, shape int) {
		f.doc.model.Fill(f.model, text, shape)
	})
}

// Set ticks or clears the box. Ticking a radio button clears the others that
// have the same [CheckBox.Group].
func (b *CheckBox) Set(checked bool) error {
	if err := b.doc.Editable(); err != nil {
		return err
	}
	if checked && b.Radio() {
		for _, other := range b.doc.boxes {
			if other != b && other.Radio() && other.Group() == b.Group() {
				other.control.SetChecked(false)
			}
		}
	}
	b.control.SetChecked(checked)
	return nil
}

// CloneRow adds n copies of a row, with its content, directly below it. A cell
// that spans several rows is not copied but grows, so the row must have a cell
// that does not. A copy leaves out what must be unique: cell names, bookmarks,
// memos and the tick of a radio button.
//
// The addresses of later rows and tables move. Every pointer into the document
// stays valid.
func (t *Table) CloneRow(row, n int) error {
	if err := t.doc.Editable(); err != nil {
		return err
	}
	if err := t.model.CloneRow(row, n); err != nil {
		return fmt.Errorf("clone row %d of table %d: %w", row, t.index, err)
	}
	t.doc.index()
	return nil
}

// SetSplits lets a table that has grown continue on the next page. A table that
// is placed like a character cannot; it is set free only if it stands alone in
// a paragraph of the body. [Table.Splits] tells the outcome.
//
// Use it only on a table that has grown: many one-page forms overhang their
// bottom margin a little, and would break there.
func (t *Table) SetSplits() error {
	if err := t.doc.Editable(); err != nil {
		return err
	}
	t.doc.model.AllowSplit(t.model)
	t.doc.forgetPages()
	return nil
}
