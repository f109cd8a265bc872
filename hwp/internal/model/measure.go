package model

// minTextWidth is the least width that Hancom gives the text of a cell.
const minTextWidth = 1440

// Width returns the width available to the paragraph's text.
func (p *Paragraph) Width(styles *Styles) int {
	width := 0
	switch l := p.List; {
	case l.Cell != nil:
		width = l.Cell.Width - l.Cell.Padding.Left - l.Cell.Padding.Right
	case l.Host == nil:
		width = l.Section.Page.Width - l.Section.Page.Left - l.Section.Page.Right
	case len(p.Lines) > 0:
		return max(p.Lines[0].Width, minTextWidth)
	default:
		width = l.Host.Width(styles)
	}
	style := styles.Paras[p.Style]
	return max(width-style.Left-style.Right, minTextWidth)
}

// advance estimates a character's width. No fonts are at hand, so ASCII counts
// as half an em and everything else as one.
func (s CharShape) advance(r rune) int {
	em := s.Size * s.Ratio / 100 * (100 + s.Spacing) / 100
	if r < 0x80 {
		return em / 2
	}
	return em
}

// wrap estimates how many lines the paragraph's text takes and the size of its
// largest character.
func (p *Paragraph) wrap(styles *Styles) (lines int, overflows bool, size int) {
	width, x := p.Width(styles), 0
	lines, size = 1, styles.Char(p.EndShape).Size
	for i := range p.Items {
		shape := styles.Char(p.Items[i].Shape)
		for _, r := range p.Items[i].Shown() {
			size = max(size, shape.Size)
			switch advance := shape.advance(r); {
			case r == '\n':
				lines, x = lines+1, 0
			case x+advance > width && r != ' ':
				lines, x, overflows = lines+1, advance, true
			default:
				x += advance
			}
		}
	}
	return lines, overflows, size
}

// textHeight estimates the height of the paragraph's lines with the tables in
// them, and the part of it that is spacing under the last line.
func (p *Paragraph) textHeight(styles *Styles) (height, spacing int) {
	style := styles.Paras[p.Style]
	if len(p.Lines) > 0 && !p.Stale {
		for _, line := range p.Lines {
			if !line.Continues {
				height, spacing = height+line.Height+line.Spacing, line.Spacing
			}
		}
		return style.Before + height + style.After, spacing
	}
	lines, _, size := p.wrap(styles)
	pitch := style.Pitch(size)
	height = lines * pitch
	for c := range p.Controls() {
		if c.Table != nil && c.Table.Inline {
			height += max(c.Table.height(styles)-size, 0)
		}
	}
	return style.Before + height + style.After, pitch - size
}

// height estimates how tall the list is, or its cell if it has one.
func (l *List) height(styles *Styles) int {
	height, spacing := 0, 0
	for _, p := range l.Paragraphs {
		var own int
		own, spacing = p.textHeight(styles)
		height += own
		for control := range p.Controls() {
			if t := control.Table; t != nil && t.pushesText() {
				height += t.height(styles)
			}
		}
	}
	if c := l.Cell; c != nil {
		return max(height-spacing+c.Padding.Top+c.Padding.Bottom, c.Height)
	}
	return height - spacing
}

// pushesText reports whether the table takes room that is not part of a line.
func (t *Table) pushesText() bool { return !t.Inline && !t.Overlay }

// rowTops estimates where each row starts, and last where the table ends. The
// stored heights will not do: a cell's is a minimum, and a table's often
// covers only its first page.
func (t *Table) rowTops(styles *Styles) []int {
	tops := make([]int, t.Rows+1)
	row := 0
	for _, c := range t.Cells {
		for ; row < min(c.Row, t.Rows); row++ {
			tops[row+1] = max(tops[row+1], tops[row])
		}
		end := min(row+c.RowSpan, t.Rows)
		tops[end] = max(tops[end], tops[row]+c.List.height(styles))
	}
	for ; row < t.Rows; row++ {
		tops[row+1] = max(tops[row+1], tops[row])
	}
	return tops
}

func (t *Table) height(styles *Styles) int { return t.rowTops(styles)[t.Rows] }
