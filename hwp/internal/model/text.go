package model

import "strings"

// Shown returns what the item contributes to its paragraph's text.
func (it *Item) Shown() string {
	if it.Control == nil || it.Control.Box == nil {
		return it.Text
	}
	if it.Control.Box.Checked {
		return "☑" + it.Control.Box.Caption
	}
	return "☐" + it.Control.Box.Caption
}

// isText reports whether replacing a range removes the item.
func (it *Item) isText() bool { return it.Kind == Text || it.Kind == Special }

func shown(items []Item) string {
	if len(items) == 1 {
		return items[0].Shown()
	}
	var b strings.Builder
	b.Grow(shownLength(items))
	for i := range items {
		b.WriteString(items[i].Shown())
	}
	return b.String()
}

func shownLength(items []Item) (length int) {
	for i := range items {
		length += len(items[i].Shown())
	}
	return length
}

// Text returns the paragraph's text. Offsets count its bytes.
func (p *Paragraph) Text() string { return shown(p.Items) }

// Text returns the text of the list's paragraphs, one to a line.
func (l *List) Text() string {
	if len(l.Paragraphs) == 1 {
		return l.Paragraphs[0].Text()
	}
	length := 0
	for _, p := range l.Paragraphs {
		length += shownLength(p.Items) + 1
	}
	var b strings.Builder
	b.Grow(length)
	for n, p := range l.Paragraphs {
		if n > 0 {
			b.WriteByte('\n')
		}
		for i := range p.Items {
			b.WriteString(p.Items[i].Shown())
		}
	}
	return b.String()
}

// ShapeAt returns the character shape at an offset. Past the end it is that of
// the last character, and without any text that of the paragraph mark.
func (p *Paragraph) ShapeAt(offset int) int {
	shape := p.EndShape
	for i := range p.Items {
		if n := len(p.Items[i].Shown()); n > 0 {
			shape = p.Items[i].Shape
			if offset -= n; offset < 0 {
				break
			}
		}
	}
	return shape
}

// index returns the control's place among the items of its host.
func (c *Control) index() int {
	i := 0
	for c.Host.Items[i].Control != c {
		i++
	}
	return i
}

// Range returns the bytes of its host's text that the control shows as.
func (c *Control) Range() (start, end int) {
	i := c.index()
	start = len(shown(c.Host.Items[:i]))
	return start, start + len(c.Host.Items[i].Shown())
}

// A stretch is the items from..to of a paragraph.
type stretch struct {
	p        *Paragraph
	from, to int
}

func (s stretch) items() []Item { return s.p.Items[s.from:s.to] }

// closed reports whether the field ends in the list in which it begins.
func (f *Field) closed() bool { return f.End != nil && f.End.Host.List == f.Begin.Host.List }

// inside returns what lies between the field's controls, by paragraph. A field
// that is not closed is taken to be empty.
func (f *Field) inside() []stretch {
	first, from := f.Begin.Host, f.Begin.index()+1
	if !f.closed() {
		return []stretch{{first, from, from}}
	}
	if f.End.Host == first {
		return []stretch{{first, from, f.End.index()}}
	}
	var found []stretch
	for _, p := range first.List.Paragraphs {
		switch {
		case p == first:
			found = append(found, stretch{p, from, len(p.Items)})
		case p == f.End.Host:
			return append(found, stretch{p, 0, f.End.index()})
		case found != nil:
			found = append(found, stretch{p, 0, len(p.Items)})
		}
	}
	return found
}

// Text returns the text inside the field, one paragraph to a line.
func (f *Field) Text() string {
	var lines []string
	for _, s := range f.inside() {
		lines = append(lines, shown(s.items()))
	}
	return strings.Join(lines, "\n")
}

// Range returns the bytes that the field holds of the paragraph it begins in.
func (f *Field) Range() (start, end int) {
	start, _ = f.Begin.Range()
	return start, start + len(shown(f.inside()[0].items()))
}
