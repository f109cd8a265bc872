package hwp

import "github.com/seogi/seogi/hwp/internal/model"

// A Field is a click-here field (누름틀).
type Field struct {
	doc   *Document
	model *model.Field
}

// Name returns the field's name, which may be empty or shared with others.
func (f *Field) Name() string { return f.model.Name }

// Guide returns the prompt that the field shows until it is filled.
func (f *Field) Guide() string { return f.model.Guide }

// Text returns the text inside the field. Until the field is filled, that is
// usually its guide or nothing.
func (f *Field) Text() string { return f.model.Text() }

// Filled reports whether the field's text is a value rather than its guide.
func (f *Field) Filled() bool { return f.model.Filled }

// Paragraph returns the paragraph in which the field begins.
func (f *Field) Paragraph() *Paragraph { return paragraphOf(f.model.Begin.Host) }

// Range returns the bytes of that paragraph's text that are inside the field.
func (f *Field) Range() (start, end int) { return f.model.Range() }

// A CheckBox is a check box or radio button object. A box that is typed as a
// character, such as □, is ordinary text.
type CheckBox struct {
	doc     *Document
	control *model.Control
}

// Name returns the object's name.
func (b *CheckBox) Name() string { return b.control.Box.Name }

// Caption returns the label beside the box.
func (b *CheckBox) Caption() string { return b.control.Box.Caption }

// Group returns the name of the box's group, which may be empty.
func (b *CheckBox) Group() string { return b.control.Box.Group }

// Radio reports whether the box is a radio button.
func (b *CheckBox) Radio() bool { return b.control.Box.Radio }

// Checked reports whether the box is ticked.
func (b *CheckBox) Checked() bool { return b.control.Box.Checked }

// Range returns the bytes of its paragraph's text that show the box and its
// caption.
func (b *CheckBox) Range() (start, end int) { return b.control.Range() }
