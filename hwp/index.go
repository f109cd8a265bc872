package hwp

import "github.com/seogi/seogi/hwp/internal/model"

// handle returns the public face of a part, which is blank the first time.
func handle[H any](face *model.Face, create func() *H) *H {
	if *face == nil {
		*face = create()
	}
	return (*face).(*H)
}

func blank[H any]() *H { return new(H) }

// paragraphOf returns the face of a paragraph that has been indexed, or of none.
func paragraphOf(m *model.Paragraph) *Paragraph {
	if m == nil {
		return nil
	}
	return m.Face.(*Paragraph)
}

// cellOf returns the face of a cell that has been indexed, or of none.
func cellOf(m *model.Cell) *Cell {
	if m == nil {
		return nil
	}
	return m.Face.(*Cell)
}

func tableOf(m *model.Table) *Table {
	if m == nil {
		return nil
	}
	return m.Face.(*Table)
}

// index lists and numbers the document's parts in reading order.
func (d *Document) index() {
	d.sections, d.tables, d.paragraphs, d.places, d.fields, d.boxes = nil, nil, nil, nil, nil, nil
	for _, m := range d.model.Sections {
		s := handle(&m.Face, blank[Section])
		*s = Section{doc: d, model: m}
		d.sections = append(d.sections, s)
		d.indexList(m.Body)
	}
	d.forgetPages()
}

func (d *Document) indexList(l *model.List) {
	for _, m := range l.Paragraphs {
		p := d.adopt(m)
		if l.Cell == nil {
			p.index = len(d.paragraphs)
			d.paragraphs, d.places = append(d.paragraphs, p), append(d.places, p)
		}
		for c := range m.Controls() {
			d.indexControl(c)
		}
		for _, extra := range m.Extra {
			d.indexList(extra)
		}
	}
}

// adopt gives a paragraph its public face.
func (d *Document) adopt(m *model.Paragraph) *Paragraph {
	p := handle(&m.Face, d.paragraphStock.New)
	p.doc, p.model = d, m
	return p
}

func (d *Document) indexControl(c *model.Control) {
	switch {
	case c.Table != nil:
		t := handle(&c.Table.Face, blank[Table])
		*t = Table{doc: d, model: c.Table, index: len(d.tables)}
		d.tables = append(d.tables, t)
	case c.Box != nil:
		b := handle(&c.Box.Face, blank[CheckBox])
		*b = CheckBox{doc: d, control: c}
		d.boxes = append(d.boxes, b)
	case c.Kind == model.FieldBegin && c.Field.ClickHere:
		f := handle(&c.Field.Face, blank[Field])
		*f = Field{doc: d, model: c.Field}
		d.fields = append(d.fields, f)
	}
	for _, l := range c.Lists {
		d.indexList(l)
	}
	if c.Table == nil {
		return
	}
	table := tableOf(c.Table)
	for _, m := range c.Table.Cells {
		cell := handle(&m.Face, d.cellStock.New)
		*cell = Cell{table: table, model: m}
		d.places = append(d.places, cell)
		d.indexList(m.List)
	}
}

func paragraphsOf(l *model.List) []*Paragraph {
	paragraphs := make([]*Paragraph, len(l.Paragraphs))
	for i, m := range l.Paragraphs {
		paragraphs[i] = paragraphOf(m)
	}
	return paragraphs
}
