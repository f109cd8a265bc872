package model

// Origin is what a floating object's horizontal position counts from.
type Origin int

// The origins, numbered as in HWP 5.
const (
	FromPaper Origin = iota
	FromPage         // the area between the margins
	FromColumn
	FromParagraph
)

// A Frame is the size of an object and where it stands across the page.
type Frame struct {
	Inline        bool
	Origin        Origin
	Align         Align
	X             int
	Width, Height int
	Left, Right   int // outer margins
}

func (f Frame) outerWidth() int { return f.Left + f.Width + f.Right }

// left returns how far from the paper's left edge the list's text area starts.
// That is known only for a body in one column and for the cells within it.
func (l *List) left(styles *Styles) (x int, known bool) {
	if l.Host == nil {
		return l.Section.Page.Left, !l.Section.Gutter && !l.hasColumns()
	}
	if l.Cell == nil {
		return 0, false
	}
	x, known = l.Cell.Table.Control.left(styles)
	for col := 0; col < l.Cell.Col; {
		before := l.Cell.Table.At(l.Cell.Row, col)
		if before == nil {
			return 0, false
		}
		x, col = x+before.Width, before.Col+before.ColSpan
	}
	return x + l.Cell.Padding.Left, known
}

func (l *List) hasColumns() bool {
	for _, p := range l.Paragraphs {
		for c := range p.Controls() {
			if c.Columns > 1 {
				return true
			}
		}
	}
	return false
}

// left returns how far from the paper's left edge an object starts.
func (c *Control) left(styles *Styles) (x int, known bool) {
	f, host := c.Frame, c.Host
	style, page := styles.Paras[host.Style], host.List.Section.Page
	x, known = host.List.left(styles)
	x, width := x+style.Left, host.Width(styles)
	switch {
	case f.Inline:
		before, line := c.inLine(styles, width)
		return x + max(style.Indent, 0) + style.Align.shift(max(width-line, 0)) + before + f.Left, known
	case f.Origin == FromPaper:
		x, width, known = 0, page.Width, true
	case f.Origin == FromPage:
		x, width = page.Left, page.Width-page.Left-page.Right
	case f.Origin == FromColumn:
		x, width = x-style.Left, width+style.Left+style.Right
	}
	if f.Align == Right {
		f.X = -f.X
	}
	return x + f.Align.shift(width-f.outerWidth()) + f.X + f.Left, known
}

// shift returns how far the alignment moves something that leaves room to spare.
func (a Align) shift(spare int) int {
	switch a {
	case Center:
		return spare / 2
	case Right:
		return spare
	default:
		return 0
	}
}

// inLine estimates the width of the line that an inline object is in, and of
// the part ahead of it.
func (c *Control) inLine(styles *Styles, width int) (before, line int) {
	passed := false
	for _, it := range c.Host.Items {
		own := 0
		for _, r := range it.Shown() {
			own += styles.Char(it.Shape).advance(r)
		}
		if it.Control != nil && it.Control.Frame.Inline {
			own += it.Control.Frame.outerWidth()
		}
		if line+own > width && own > 0 {
			if passed {
				break
			}
			line = 0
		}
		if it.Control == c {
			before, passed = line, true
		}
		line += own
	}
	return before, line
}
