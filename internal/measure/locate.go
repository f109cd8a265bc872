package measure

import (
	"slices"

	"github.com/seogi/seogi/hwp"
)

// tabStop is the distance between Hancom's default tab stops.
const tabStop = 4000

// A glyph is a character at its place in a line.
type glyph struct {
	char          rune
	offset        int // in the paragraph's text
	x, width, top int // top is the height of the character above its line's foot
}

type line []glyph

func (l line) end() int {
	if len(l) == 0 {
		return 0
	}
	return l[len(l)-1].x + l[len(l)-1].width
}

// Centre estimates the middle of the bytes start to end of a paragraph's text,
// from the top left corner of that text. Of a stretch that wraps, it takes the
// part in the last line.
func Centre(p *hwp.Paragraph, start, end int) (x, y int) {
	style, lines := p.Style(), layOut(p)
	for i, l := range lines {
		height := 0
		for _, g := range l {
			height = max(height, g.top)
		}
		last := slices.IndexFunc(l, func(g glyph) bool { return g.offset >= end })
		if last < 0 && i+1 < len(lines) && len(lines[i+1]) > 0 && lines[i+1][0].offset < end {
			y += height * style.LineSpacing / 100
			continue
		}
		marked := slices.DeleteFunc(slices.Clone(l), func(g glyph) bool { return g.offset < start || g.offset >= end })
		if len(marked) == 0 {
			break
		}
		return align((marked[0].x+marked.end())/2, l.end(), p.Width(), style.Align), y + height/2
	}
	return 0, y
}

// align moves a position in a line of the given length as its paragraph does.
func align(x, length, width int, how hwp.Align) int {
	switch {
	case length > width && how != hwp.Left && how != hwp.Justify, how == hwp.Spread && length > 0:
		return x * width / length
	case how == hwp.Center:
		return x + (width-length)/2
	case how == hwp.Right:
		return x + width - length
	}
	return min(x, width)
}

// layOut breaks a paragraph into lines. Forms push a signature to the very end
// of its line, so a line that seems a little too long is taken to fit.
func layOut(p *hwp.Paragraph) []line {
	const tolerance, most = 104, 130 // percent
	lines := breakAt(p, p.Width()*tolerance/100)
	for percent := tolerance; p.Lines() > 0 && len(lines) > p.Lines() && percent < most; percent++ {
		lines = breakAt(p, p.Width()*percent/100)
	}
	return lines
}

func breakAt(p *hwp.Paragraph, width int) []line {
	text, indent := p.Text(), p.Style().Indent
	var lines []line
	var current line
	place := func(g glyph) {
		if g.x = current.end(); len(current) == 0 && len(lines) == 0 {
			g.x = max(indent, 0)
		} else if len(current) == 0 {
			g.x = max(-indent, 0)
		}
		if g.char == '\t' {
			g.width = tabStop - g.x%tabStop
		}
		current = append(current, g)
	}
	for _, run := range p.Runs() {
		for i, r := range text[run.Start:run.End] {
			g := glyph{char: r, offset: run.Start + i, width: Advance(r, run.Shape), top: run.Shape.Size}
			if r == '\n' {
				g.width = 0
			}
			if r != ' ' && len(current) > 0 && current.end()+g.width > width {
				full, word := current.cutLastWord()
				lines, current = append(lines, full), nil
				for _, moved := range word {
					place(moved)
				}
			}
			if place(g); r == '\n' {
				lines, current = append(lines, current), nil
			}
		}
	}
	return append(lines, current)
}

// cutLastWord splits a line after its last space. A line without one stays whole.
func (l line) cutLastWord() (rest, word line) {
	for i, g := range slices.Backward(l) {
		if g.char == ' ' {
			return l[:i+1], l[i+1:]
		}
	}
	return l, nil
}
