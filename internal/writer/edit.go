package writer

import (
	"errors"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

var (
	errNoField    = errors.New("no field begins there")
	errNoCheckBox = errors.New("no check box is there")
)

// edit writes one place, and notes what it should say on reading back.
func (p *pass) edit(t *target) error {
	f := p.newFitter(t)
	l, fits := f.best()
	cell, inCell := t.place.(*hwp.Cell)
	if !fits && inCell {
		p.warn("row-grows", cell.Address(), p.Language.Text(
			"the value is too long for its cell, so the row grows taller", "값이 칸보다 길어 행 높이가 늘어납니다"))
	}
	if inCell && f.has(form.ModeCell) {
		above, below := f.padding(cell, l)
		p.expected[cell] = above + l[0].text() + below
		return cell.SetText(p.expected[cell], l[0].pieces[0].options()...)
	}
	texts := make([]string, len(l))
	for i, d := range l {
		texts[i] = d.text()
		// From the end, so that no edit moves the offsets of the next.
		for _, piece := range slices.Backward(d.pieces) {
			if err := p.apply(d, piece); err != nil {
				return err
			}
		}
	}
	p.expected[t.place] = strings.Join(texts, "\n")
	return nil
}

func (p *pass) apply(d *draft, piece piece) error {
	switch {
	case piece.fill == nil && len(piece.text) == piece.end-piece.start:
		return nil
	case piece.fill == nil: // spaces were borrowed
		return d.paragraph.Replace(piece.start+len(piece.text), piece.end, "")
	case piece.fill.Gap.Mode == form.ModeField:
		for _, field := range p.doc.Fields() {
			if start, end := field.Range(); field.Paragraph() == d.paragraph && start == piece.start && end == piece.end {
				return field.Fill(piece.text, piece.options()...)
			}
		}
		return errNoField
	case piece.fill.Gap.Mode == form.ModeCheckBox:
		for _, box := range d.paragraph.Boxes() {
			if start, _ := box.Range(); start == piece.start {
				return box.Set(true)
			}
		}
		return errNoCheckBox
	default:
		return d.paragraph.Replace(piece.start, piece.end, piece.text, piece.options()...)
	}
}

// options give a value its look, unless its method is to leave looks alone.
func (p piece) options() []hwp.EditOption {
	if p.fill.task.method > inked || p.text == "" {
		return nil
	}
	return []hwp.EditOption{hwp.WithShape(p.look)}
}
