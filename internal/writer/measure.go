package writer

import (
	"cmp"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/measure"
)

func advance(r rune, look hwp.CharShape) int { return measure.Advance(r, look) }

// A ruler breaks text into lines between words. A paragraph that may also break
// inside them takes no more lines than that.
type ruler struct {
	width, indent int
	lines         int
	// x is where the line has come to, and word how much of that is its last word.
	x, word int
}

func newRuler(p *hwp.Paragraph, width int) *ruler {
	indent := p.Style().Indent
	return &ruler{width: width, indent: max(-indent, 0), lines: 1, x: max(indent, 0)}
}

// usableWidth returns the width against which to break a paragraph's new text.
// It is a little under the real one, to allow for the estimate's error; but
// never so little that the text as it stands would take more lines than it does.
func usableWidth(p *hwp.Paragraph) int {
	const cautious, most = 97, 130 // percent
	text, runs := p.Text(), p.Runs()
	linesAt := func(percent int) int {
		m := newRuler(p, p.Width()*percent/100)
		for _, run := range runs {
			m.add(text[run.Start:run.End], run.Shape)
		}
		return m.lines
	}
	lines, percent := cmp.Or(p.Lines(), linesAt(100)), cautious
	for percent < most && linesAt(percent) > lines {
		percent++
	}
	return p.Width() * percent / 100
}

func (m *ruler) add(text string, look hwp.CharShape) {
	for _, r := range text {
		w := advance(r, look)
		switch {
		case r == '\n':
			m.lines, m.x, m.word = m.lines+1, m.indent, 0
		case r == ' ':
			m.x, m.word = m.x+w, 0
		case m.x+w <= m.width:
			m.x, m.word = m.x+w, m.word+w
		case m.indent+m.word+w > m.width: // a word longer than the line is cut
			m.lines, m.x, m.word = m.lines+1, m.indent+w, w
		default:
			m.lines, m.x, m.word = m.lines+1, m.indent+m.word+w, m.word+w
		}
	}
}

// An extent is the room that text takes.
type extent struct {
	lines, height int
	// leading is the part of height that lies under the last line. A cell does
	// not grow for it.
	leading int
}

func extentOf(p *hwp.Paragraph, lines, size int) extent {
	pitch := size * p.Style().LineSpacing / 100
	return extent{lines, lines * pitch, pitch - size}
}

func (e extent) then(next extent) extent {
	return extent{e.lines + next.lines, e.height + next.height, next.leading}
}

func (e extent) withLines(lines int) extent {
	return extent{lines, e.height / e.lines * lines, e.leading}
}

func (e extent) needs() int { return e.height - e.leading }

// rowHeights are the estimated heights of a table's rows. The stored heights
// are only minimums: one cell's text can make room in all its neighbours.
type rowHeights []int

func measureRows(table *hwp.Table) rowHeights {
	heights := make(rowHeights, table.Rows())
	for _, cell := range table.Cells() {
		if cell.RowSpan() > 1 || cell.Row() >= len(heights) {
			continue
		}
		var text extent
		for _, p := range cell.Paragraphs() {
			text = text.then(extentOf(p, max(p.Lines(), 1), p.ShapeAt(0).Size))
		}
		padding := cell.Padding()
		heights[cell.Row()] = max(heights[cell.Row()], cell.Height(), padding.Top+text.needs()+padding.Bottom)
	}
	return heights
}

func (h rowHeights) span(row, rows int) (height int) {
	for _, one := range h[min(row, len(h)):min(row+rows, len(h))] {
		height += one
	}
	return height
}
