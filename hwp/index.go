package hwp

import "github.com/seogi/seogi/hwp/internal/model"

// handles maps the parts of the model to their public faces, so that a part is
// the same pointer however it is reached and whatever is edited.
type handles struct {
	sections   map[*model.Section]*Section
	paragraphs map[*model.Paragraph]*Paragraph
	tables     map[*model.Table]*Table
	cells      map[*model.Cell]*Cell
	fields     map[*model.Field]*Field
	boxes      map[*model.CheckBox]*CheckBox
}

// handle returns the public face of a part, which is blank the first time.
func handle[M, H any](known *map[*M]*H, part *M) *H {
	h := (*known)[part]
	if h == nil {
		if *known == nil {
			*known = map[*M]*H{}
		}
		h = new(H)
		(*known)[part] = h
	}
	return h
}

// index lists and numbers the document's parts in reading order.
func (d *Document) index() {
	d.sections, d.tables, d.paragraphs, d.places, d.fields, d.boxes = nil, nil, nil, nil, nil, nil
	for _, m := range d.model.Sections {
		s := handle(&d.handles.sections, m)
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
	p := handle(&d.handles.paragraphs, m)
	p.doc, p.model = d, m
	return p
}

func (d *Document) indexControl(c *model.Control) {
	switch {
	case c.Table != nil:
		t := handle(&d.handles.tables, c.Table)
		*t = Table{doc: d, model: c.Table, index: len(d.tables)}
		d.tables = append(d.tables, t)
	case c.Box != nil:
		b := handle(&d.handles.boxes, c.Box)
		*b = CheckBox{doc: d, control: c}
		d.boxes = append(d.boxes, b)
	case c.Kind == model.FieldBegin && c.Field.ClickHere:
		f := handle(&d.handles.fields, c.Field)
		*f = Field{doc: d, model: c.Field}
		d.fields = append(d.fields, f)
	}
	for _, l := range c.Lists {
		d.indexList(l)
	}
	if c.Table == nil {
		return
	}
	table := d.handles.tables[c.Table]
	for _, m := range c.Table.Cells {
		cell := handle(&d.handles.cells, m)
		*cell = Cell{table: table, model: m}
		d.places = append(d.places, cell)
		d.indexList(m.List)
	}
}

func (d *Document) paragraphsOf(l *model.List) []*Paragraph {
	paragraphs := make([]*Paragraph, len(l.Paragraphs))
	for i, m := range l.Paragraphs {
		paragraphs[i] = d.handles.paragraphs[m]
	}
	return paragraphs
}
