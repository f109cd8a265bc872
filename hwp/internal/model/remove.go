package model

import "slices"

// Remove takes the paragraph out of its list, or only empties it if the list or
// something in the paragraph needs it.
func (p *Paragraph) Remove() {
	p.discard()
	p.List.Host.dropLinesOutward()
}

func (p *Paragraph) discard() {
	if p.needed() {
		stretch{p, 0, len(p.Items)}.clear()
		return
	}
	l := p.List
	l.Paragraphs = slices.DeleteFunc(l.Paragraphs, func(q *Paragraph) bool { return q == p })
	p.Removed, l.Resized, l.Section.Changed = true, true, true
}

func (p *Paragraph) needed() bool {
	return len(p.List.Paragraphs) == 1 || p.PageBreak || len(p.Extra) > 0 ||
		slices.ContainsFunc(p.Items, func(it Item) bool {
			if c := it.Control; c != nil && c.Field != nil {
				return !c.copyable() || c.Field.Begin.Host != c.Field.End.Host
			}
			return !it.isText() && it.Kind != RangeEdge
		})
}

// Owner returns the control that the list is a caption, text box or note of.
func (l *List) Owner() *Control {
	if l.Host == nil {
		return nil
	}
	for c := range l.Host.Controls() {
		if slices.Contains(c.Lists, l) {
			return c
		}
	}
	return nil
}

// Remove takes a table or drawing out of its paragraph, with all that is in it.
func (c *Control) Remove() {
	c.Host.Items = slices.DeleteFunc(c.Host.Items, func(it Item) bool { return it.Control == c })
	c.Host.touch()
	c.Host.dropLinesOutward()
	c.retire()
}

// retire marks the paragraphs in a control as removed.
func (c *Control) retire() {
	lists := slices.Clone(c.Lists)
	if c.Table != nil {
		for _, cell := range c.Table.Cells {
			lists = append(lists, cell.List)
		}
	}
	for _, l := range lists {
		for _, p := range l.Paragraphs {
			p.Removed = true
			for inner := range p.Controls() {
				inner.retire()
			}
		}
	}
}
