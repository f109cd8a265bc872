package hwp5

import "github.com/seogi/seogi/hwp/internal/model"

// Offsets and bits of PARA_HEADER.
const (
	paraChars      = 0
	paraMask       = 4
	paraStyle      = 8
	paraBreaks     = 11
	paraShapeCount = 12
	paraRangeCount = 14
	paraLineCount  = 16
	paraMinSize    = 18

	lastInList = 1 << 31 // in paraChars
	pageBreak  = 4       // in paraBreaks
)

// Offsets and attribute bits of any LIST_HEADER.
const (
	listCount      = 0
	listAttributes = 4

	listWrapMask = 3 << 3
	listSqueeze  = 1 << 3
)

func squeezes(header payload) bool { return header.u32(listAttributes)&listWrapMask == listSqueeze }

// A reader builds the model of one section.
type reader struct {
	*stream
	budget *model.Budget
	fields []*model.Field // begun in the current list and not yet ended

	lines model.Stock[model.Line]
	items model.Stock[model.Item]
	// These are the scratch space of each textReader in turn.
	pending []byte       // characters not yet made an item
	made    []model.Item // of the paragraph so far
}

func (r *reader) section(s *model.Section) error {
	if err := r.paragraphs(s.Body, 0, len(r.records)); err != nil {
		return err
	}
	if len(s.Body.Paragraphs) == 0 {
		return model.Errorf(model.Damaged, "%s has no paragraph", r.name)
	}
	return nil
}

// paragraphs reads the paragraphs among the sibling records from..to.
func (r *reader) paragraphs(l *model.List, from, to int) error {
	if err := model.CheckNesting(l); err != nil {
		return err
	}
	outer := r.fields
	r.fields = nil
	for i := from; i < to; i = r.after(i) {
		if r.tag(i) != tagParaHeader {
			continue
		}
		if err := r.paragraph(l.NewParagraph(i)); err != nil {
			return err
		}
	}
	r.fields = outer
	return nil
}

// list reads the paragraphs that follow a LIST_HEADER and returns where they end.
func (r *reader) list(l *model.List) (end int, err error) {
	end, l.Squeezed = r.listEnd(l.Source), squeezes(r.body(l.Source))
	return end, r.paragraphs(l, r.after(l.Source), end)
}

func (r *reader) paragraph(p *model.Paragraph) error {
	header := r.body(p.Source)
	if len(header) < paraMinSize {
		return r.damaged(p.Source, "a paragraph header is too short")
	}
	p.Style, p.PageBreak = header.u16(paraStyle), header.u8(paraBreaks)&pageBreak != 0
	p.Lines = r.readLines(r.body(r.child(p.Source, tagParaLineSeg)))

	var controls []*model.Control
	for i := p.Source + 1; i < r.after(p.Source); {
		next := r.after(i)
		switch r.tag(i) {
		case tagCtrlHeader:
			c := &model.Control{Host: p, Source: i}
			if err := r.control(c); err != nil {
				return err
			}
			controls = append(controls, c)
		case tagListHeader:
			l := p.NewList(model.Other, i)
			p.Extra = append(p.Extra, l)
			var err error
			if next, err = r.list(l); err != nil {
				return err
			}
		}
		i = next
	}
	return r.text(p, controls)
}

func (r *reader) readLines(b payload) []model.Line {
	const size, firstSegment = 36, 1 << 17
	lines := r.lines.Take(len(b) / size)
	for i := range lines {
		segment := b[i*size:]
		lines[i] = model.Line{
			Y: segment.i32(4), Height: segment.i32(8), Spacing: segment.i32(20), Width: segment.i32(28),
			Continues: i > 0 && segment.u32(32)&firstSegment == 0 && segment.i32(4) == lines[i-1].Y,
		}
	}
	return lines
}
