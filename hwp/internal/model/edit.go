package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// SameShape asks an edit to write in the shape that it finds in place.
const SameShape = -1

// CheckRange reports why Replace cannot take the bytes start..end.
func (p *Paragraph) CheckRange(start, end int) error {
	if p.Removed {
		return errors.New("the paragraph is no longer in the document")
	}
	text := p.Text()
	if start < 0 || end < start || end > len(text) {
		return fmt.Errorf("bytes %d to %d are not within the text's %d", start, end, len(text))
	}
	for _, offset := range [...]int{start, end} {
		if offset < len(text) && !utf8.RuneStart(text[offset]) {
			return fmt.Errorf("offset %d is inside a character", offset)
		}
		if i, within := p.locate(offset); within > 0 && !p.Items[i].isText() {
			return fmt.Errorf("offset %d is inside a check box", offset)
		}
	}
	return nil
}

// locate returns the item that shows the byte at an offset and how far into it
// that is. At the end of the text it returns len(p.Items).
func (p *Paragraph) locate(offset int) (index, within int) {
	for i := range p.Items {
		n := len(p.Items[i].Shown())
		if offset < n {
			return i, offset
		}
		offset -= n
	}
	return len(p.Items), 0
}

// Replace puts text in place of the bytes start..end, which must pass
// CheckRange. Controls in the range stay.
func (d *Document) Replace(p *Paragraph, start, end int, text string, shape int) {
	d.reflow(p.List, func() { p.replace(start, end, text, shape) })
}

func (p *Paragraph) replace(start, end int, text string, shape int) {
	if start == end && text == "" {
		return
	}
	if shape == SameShape {
		shape = p.typingShape(start)
	}
	from, to := p.cut(start), p.cut(end)
	slot := from + slices.IndexFunc(p.Items[from:to], func(it Item) bool { return it.isText() })
	if slot < from {
		slot = p.insertionSlot(from)
	}
	if f := p.guideAround(slot); f != nil && text != "" {
		f.setFilled(true) // or Hancom would take the text for a guide and not print it
	}
	stretch{p, from, to}.clear()
	p.insert(slot, text, shape)
}

// cut makes an item start at the offset and returns its index.
func (p *Paragraph) cut(offset int) int {
	i, within := p.locate(offset)
	if within == 0 {
		return i
	}
	p.Items = slices.Insert(p.Items, i, p.Items[i])
	p.Items[i].Text, p.Items[i+1].Text = p.Items[i].Text[:within], p.Items[i].Text[within:]
	return i + 1
}

// insertionSlot chooses where new text goes among the invisible items ahead of
// item i: after any section or column definition, in as few fields as
// possible, and otherwise next to the text before it.
func (p *Paragraph) insertionSlot(i int) int {
	first := i
	for first > 0 && p.Items[first-1].Shown() == "" {
		first--
	}
	slot, depth, least := first, 0, 0
	for j := first; j < i; j++ {
		c := p.Items[j].Control
		if c == nil {
			continue
		}
		switch c.Kind {
		case FieldBegin:
			depth++
		case FieldEnd:
			depth--
		default:
		}
		if depth < least || c.Kind == Layout {
			slot, least = j+1, depth
		}
	}
	return slot
}

// guideAround returns the unfilled click-here field that begins in the
// paragraph before item i and has not ended by then, if there is one.
func (p *Paragraph) guideAround(i int) *Field {
	ended := map[*Field]bool{}
	for _, it := range slices.Backward(p.Items[:i]) {
		if it.Control == nil || it.Control.Field == nil {
			continue
		}
		f := it.Control.Field
		if it.Control.Kind == FieldEnd {
			ended[f] = true
		} else if f.ClickHere && !f.Filled && f.closed() && !ended[f] {
			return f
		}
	}
	return nil
}

// typingShape is ShapeAt, except that it never gives the red of a field's guide.
func (p *Paragraph) typingShape(offset int) int {
	i, _ := p.locate(min(offset, max(len(p.Text())-1, 0)))
	if f := p.guideAround(i); f != nil {
		return f.valueShape()
	}
	return p.ShapeAt(offset)
}

// clear removes the stretch's text and leaves its controls.
func (s stretch) clear() {
	kept := slices.DeleteFunc(s.items(), func(it Item) bool { return it.isText() })
	if s.from+len(kept) < s.to {
		s.p.Items = slices.Delete(s.p.Items, s.from+len(kept), s.to)
		s.p.touch()
	}
}

func (p *Paragraph) insert(slot int, text string, shape int) {
	if text == "" {
		return
	}
	p.Items = slices.Insert(p.Items, slot, Item{Text: text, Shape: shape, Source: NoSource})
	if slot == len(p.Items)-1 {
		p.EndShape = shape // or a larger paragraph mark would keep the line tall
	}
	p.touch()
}

func (p *Paragraph) touch() {
	p.Edited = true
	p.dropLines()
}

// dropLines has Hancom lay the paragraph out anew. Stored lines that no longer
// fit their text raise its tamper warning or print over each other.
func (p *Paragraph) dropLines() {
	p.Stale, p.List.Section.Changed = true, true
}

// SetText gives the cell one paragraph for each line of text. A paragraph that
// is left over goes, unless it holds something other than text.
func (d *Document) SetText(c *Cell, text string, shape int) {
	d.reflow(c.List, func() {
		l, lines := c.List, strings.Split(text, "\n")
		for i, line := range lines {
			if i == len(l.Paragraphs) {
				l.appendLike(l.Paragraphs[i-1], shape)
			}
			p := l.Paragraphs[i]
			p.replace(0, len(p.Text()), line, shape)
		}
		kept := slices.DeleteFunc(l.Paragraphs[len(lines):], func(p *Paragraph) bool {
			if slices.ContainsFunc(p.Items, func(it Item) bool { return !it.isText() && it.Kind != RangeEdge }) {
				stretch{p, 0, len(p.Items)}.clear()
				return false
			}
			p.Removed, l.Resized, l.Section.Changed = true, true, true
			return true
		})
		l.Paragraphs = l.Paragraphs[:len(lines)+len(kept)]
	})
}

func (l *List) appendLike(last *Paragraph, shape int) {
	if shape == SameShape {
		shape = last.typingShape(0)
	}
	p := l.NewParagraph(last.Source)
	p.Style, p.EndShape, p.Added, l.Resized = last.Style, shape, true, true
	p.touch()
}

// reflow makes a change to the text of a list and sees to what follows from it:
// a squeezing list must wrap if the text no longer fits one line, and the
// paragraphs around a cell must be laid out anew if it has grown.
func (d *Document) reflow(l *List, change func()) {
	if l.Cell == nil && !l.Squeezed {
		change()
		return
	}
	lines, _ := l.wrap(&d.Styles)
	height := l.height(&d.Styles)
	change()
	newLines, overflows := l.wrap(&d.Styles)
	unsqueeze := l.Squeezed && overflows
	if unsqueeze {
		l.Squeezed = false
		for _, p := range l.Paragraphs {
			p.dropLines()
		}
	}
	if (newLines > lines || unsqueeze) && l.height(&d.Styles) > height {
		l.Host.dropLinesOutward()
	}
}

// dropLinesOutward drops the lines of the paragraph and of those it lies in.
func (p *Paragraph) dropLinesOutward() {
	for ; p != nil; p = p.List.Host {
		p.dropLines()
	}
}

// wrap estimates the list's lines, and whether edited text needs wrapping.
func (l *List) wrap(styles *Styles) (lines int, overflows bool) {
	for _, p := range l.Paragraphs {
		n, wraps, _ := p.wrap(styles)
		lines, overflows = lines+n, overflows || wraps && p.Edited
	}
	return lines, overflows
}
