package model

// Clone returns a copy of a document that has not been edited. It is far cheaper
// than reading the file again. What edits never write to is shared.
func (d *Document) Clone() *Document {
	clone := &Document{Styles: d.Styles, Lock: d.Lock, Sections: make([]*Section, len(d.Sections))}
	for i, original := range d.Sections {
		c := cloner{section: new(*original), fields: map[*Field]*Field{}}
		c.section.Face, c.section.Body, c.section.paragraphs = nil, new(List), Stock[Paragraph]{}
		c.list(c.section.Body, original.Body, nil)
		clone.Sections[i] = c.section
	}
	return clone
}

// A cloner copies one section. Siblings share an allocation.
type cloner struct {
	section *Section
	fields  map[*Field]*Field // by their originals
	members Stock[*Paragraph]
	items   Stock[Item]
}

func (c *cloner) list(l, original *List, host *Paragraph) {
	*l = *original
	l.Section, l.Host, l.Paragraphs = c.section, host, c.members.Take(len(original.Paragraphs))
	for i, from := range original.Paragraphs {
		p := c.section.paragraphs.New()
		*p, l.Paragraphs[i] = *from, p
		p.Face, p.List, p.Items = nil, l, c.items.Take(len(from.Items))
		copy(p.Items, from.Items)
		for j, item := range p.Items {
			if item.Control != nil {
				p.Items[j].Control = c.control(item.Control, p)
			}
		}
		p.Extra = c.lists(from.Extra, p)
	}
}

func (c *cloner) lists(originals []*List, host *Paragraph) (lists []*List) {
	for _, original := range originals {
		l := new(List)
		c.list(l, original, host)
		lists = append(lists, l)
	}
	return lists
}

func (c *cloner) control(original *Control, host *Paragraph) *Control {
	control := new(*original)
	control.Host, control.Lists = host, c.lists(original.Lists, host)
	if original.Table != nil {
		control.Table = c.table(original.Table, control)
	}
	if original.Box != nil {
		control.Box = new(*original.Box)
		control.Box.Face = nil
	}
	if field := original.Field; field != nil {
		if c.fields[field] == nil {
			c.fields[field] = new(*field)
			c.fields[field].Face = nil
		}
		if control.Field = c.fields[field]; field.Begin == original {
			control.Field.Begin = control
		} else if field.End == original {
			control.Field.End = control
		}
	}
	return control
}

func (c *cloner) table(original *Table, control *Control) *Table {
	t := new(*original)
	t.Face, t.Control, t.Zones = nil, control, append([]Zone(nil), original.Zones...)
	t.Cells = make([]*Cell, len(original.Cells))
	cells, lists := make([]Cell, len(t.Cells)), make([]List, len(t.Cells))
	for i, from := range original.Cells {
		cell := &cells[i]
		*cell, t.Cells[i] = *from, cell
		cell.Face, cell.Table, cell.List = nil, t, &lists[i]
		c.list(cell.List, from.List, control.Host)
		cell.List.Cell = cell
	}
	t.index()
	return t
}
