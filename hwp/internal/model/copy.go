package model

import "slices"

// copyCell returns a copy of a cell for table t. It has no name, which must be
// unique, and no stored lines.
func copyCell(c *Cell, t *Table) *Cell {
	copied := *c
	copied.Face, copied.Table, copied.Name, copied.Changed = nil, t, "", true
	copied.List = copyList(c.List, t.Control.Host)
	copied.List.Cell = &copied
	return &copied
}

func copyList(l *List, host *Paragraph) *List {
	copied := host.NewList(l.Role, l.Source)
	copied.Squeezed, copied.Resized = l.Squeezed, l.Resized
	fields := map[*Field]*Field{}
	for _, p := range l.Paragraphs {
		q := copied.NewParagraph(p.Source)
		q.EndShape, q.Style, q.PageBreak = p.EndShape, p.Style, p.PageBreak
		q.Edited, q.Added, q.Stale = p.Edited, p.Added, true
		for _, it := range p.Items {
			if it.Control != nil {
				if !it.Control.copyable() {
					q.Edited = true
					continue
				}
				it.Control = copyControl(it.Control, q, fields)
			}
			q.Items = append(q.Items, it)
		}
	}
	return copied
}

// copyable is false for what may occur only once, and for half a field.
func (c *Control) copyable() bool {
	if c.Kind == FieldBegin || c.Kind == FieldEnd {
		return c.Field != nil && c.Field.closed() && !c.Field.Begin.Unique
	}
	return !c.Unique
}

// copyControl copies a control into host. Fields maps each field that has been
// begun to its copy.
func copyControl(c *Control, host *Paragraph, fields map[*Field]*Field) *Control {
	copied := new(*c)
	copied.Host, copied.Copied, copied.Lists = host, true, nil
	for _, l := range c.Lists {
		copied.Lists = append(copied.Lists, copyList(l, host))
	}
	switch {
	case c.Table != nil:
		t := new(*c.Table)
		copied.Table, t.Face, t.Control, t.Zones, t.Cells = t, nil, copied, slices.Clone(t.Zones), nil
		for _, cell := range c.Table.Cells {
			t.Cells = append(t.Cells, copyCell(cell, t))
		}
		t.index()
	case c.Box != nil:
		copied.Box = new(*c.Box)
		copied.Box.Face = nil
		if c.Box.Radio {
			copied.SetChecked(false) // it joins its original's group
		}
	case c.Kind == FieldBegin:
		copied.Field = new(*c.Field)
		copied.Field.Face, copied.Field.Begin, fields[c.Field] = nil, copied, copied.Field
	case c.Kind == FieldEnd:
		copied.Field = fields[c.Field]
		copied.Field.End = copied
	}
	return copied
}
