package model

import (
	"errors"
	"slices"
)

// CheckFill reports why Fill cannot take the field.
func (f *Field) CheckFill() error {
	if f.Begin.Host.Removed {
		return errors.New("the field is no longer in the document")
	}
	if !f.closed() {
		return errors.New("the field has no end")
	}
	return nil
}

// Fill replaces the text inside a field that passes CheckFill.
func (d *Document) Fill(f *Field, text string, shape int) {
	if shape == SameShape {
		shape = f.valueShape()
	}
	first := f.Begin.Host
	d.reflow(first.List, func() {
		for _, s := range f.inside() {
			s.clear()
		}
		f.pullEndUp()
		first.insert(f.Begin.index()+1, text, shape)
		f.setFilled(text != "")
	})
}

// valueShape returns the shape that Hancom gives a value: that of the begin
// control, not that of the guide text.
func (f *Field) valueShape() int { return f.Begin.Host.Items[f.Begin.index()].Shape }

func (f *Field) setFilled(filled bool) {
	f.Filled, f.Changed, f.Begin.Host.List.Section.Changed = filled, true, true
}

// pullEndUp ends an emptied field in the paragraph where it begins, so that
// the paragraph marks in it are not part of its value. The paragraphs stay, and
// with them every address. A field must go on enclosing its controls.
func (f *Field) pullEndUp() {
	first, last := f.Begin.Host, f.End.Host
	if first == last || slices.ContainsFunc(f.inside(), func(s stretch) bool { return s.from < s.to }) {
		return
	}
	first.Items, last.Items = append(first.Items, last.Items[0]), last.Items[1:]
	f.End.Host = first
	first.touch()
	last.touch()
}

// SetChecked ticks or clears the control's check box.
func (c *Control) SetChecked(checked bool) {
	if c.Box.Checked != checked {
		c.Box.Checked, c.Box.Changed, c.Host.List.Section.Changed = checked, true, true
	}
}
