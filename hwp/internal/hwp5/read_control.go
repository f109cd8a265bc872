package hwp5

import "github.com/seogi/seogi/hwp/internal/model"

// Offsets and bits of a field's CTRL_HEADER, and of FORM_OBJECT.
const (
	fieldAttributes = 4
	fieldCommand    = 9
	fieldFilled     = 1 << 15

	formProperties = 12
)

func (r *reader) control(c *model.Control) error {
	role := model.Other
	switch r.body(c.Source).id() {
	case "tbl ":
		return r.table(c)
	case "secd":
		c.Kind, c.Unique = model.Layout, true
		if page := r.child(c.Source, tagPageDef); page != model.NoSource && c.Host.List.Host == nil {
			c.Host.List.Section.Page = readPage(r.body(page))
			c.Host.List.Section.Gutter = r.body(page).i32(32) != 0
		}
	case "cold":
		c.Kind, c.Columns = model.Layout, max(r.body(c.Source).u16(4)>>2&0xFF, 1)
	case "bokm":
		c.Unique = true
	case "form":
		c.Box, c.Drawn = readCheckBox(r.body(r.child(c.Source, tagFormObject))), true
		return nil
	case "gso ", "eqed":
		role, c.Drawn, c.Frame = model.Caption, true, readFrame(r.body(c.Source))
	case "head":
		role = model.Header
	case "foot":
		role = model.Footer
	case "fn  ", "en  ":
		role = model.Note
	}
	return r.innerLists(c, role, r.after(c.Source))
}

// innerLists reads the lists among a control's records up to record end. Those
// directly below it have the given role; deeper ones are text boxes.
func (r *reader) innerLists(c *model.Control, role model.Role, end int) error {
	for i := c.Source + 1; i < end; {
		if r.tag(i) != tagListHeader {
			c.Picture = c.Picture || r.tag(i) == tagPicture
			if r.tag(i) == tagShapeComponent {
				role = model.TextBox
			}
			i++
			continue
		}
		l := c.Host.NewList(role, i)
		c.Lists = append(c.Lists, l)
		var err error
		if i, err = r.list(l); err != nil {
			return err
		}
	}
	return nil
}

func readFrame(header payload) model.Frame {
	attributes, margins := header.u32(objectAttributes), header.edges(objectMargins)
	return model.Frame{
		Inline: attributes&objectInline != 0,
		Origin: model.Origin(attributes >> objectOriginShift & 3),
		Align:  [8]model.Align{model.Left, model.Center, model.Right}[attributes>>objectAlignShift&7],
		X:      header.i32(objectX), Width: header.i32(objectWidth), Height: header.i32(objectHeight),
		Left: margins.Left, Right: margins.Right,
	}
}

func readPage(b payload) model.Page {
	page := model.Page{
		Width: b.i32(0), Height: b.i32(4), Left: b.i32(8), Right: b.i32(12),
		Top: b.i32(16), Bottom: b.i32(20), Header: b.i32(24), Footer: b.i32(28),
	}
	if landscape := b.u32(36)&1 != 0; landscape {
		page.Width, page.Height = page.Height, page.Width
	}
	return page
}

// readCheckBox returns nil for any form object that cannot be ticked.
func readCheckBox(b payload) *model.CheckBox {
	box := &model.CheckBox{Radio: b.id() == "+rbt"}
	if !box.Radio && b.id() != "+cbt" {
		return nil
	}
	hasValue := false
	for p := range model.Properties(b.units(formProperties)) {
		switch p.Key {
		case "Name":
			box.Name = p.Value
		case "Caption":
			box.Caption = p.Value
		case "Value":
			box.Checked, hasValue = p.Value == "1", len(p.Value) == 1
		case "GroupName", "RadioGroupName": // the second comes later and wins
			if p.Value != "" {
				box.Group = p.Value
			}
		}
	}
	if !hasValue {
		return nil
	}
	return box
}

func (r *reader) beginField(c *model.Control) {
	const nameOffset = 10 // in CTRL_DATA, after the head of a one-item parameter set
	header := r.body(c.Source)
	c.Kind, c.Field = model.FieldBegin, &model.Field{Begin: c}
	switch header.id() {
	case "%clk":
		c.Field.ClickHere = true
		c.Field.Name = r.body(r.child(c.Source, tagCtrlData)).str(nameOffset)
		c.Field.Guide = model.Guide(header.str(fieldCommand))
		c.Field.Filled = header.u32(fieldAttributes)&fieldFilled != 0
	case "%bmk", "%unk", "%%me": // a block bookmark's name and a memo's number are unique
		c.Unique = true
	}
	r.fields = append(r.fields, c.Field)
}

// endField closes the innermost open field: an end does not name its begin.
func (t *textReader) endField() *model.Control {
	c := &model.Control{Kind: model.FieldEnd, Host: t.p, Source: model.NoSource}
	if last := len(t.fields) - 1; last >= 0 {
		c.Field, t.fields = t.fields[last], t.fields[:last]
		c.Field.End = c
	}
	return c
}
