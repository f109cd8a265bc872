package writer

import (
	"cmp"
	"strings"

	"github.com/seogi/seogi/hwp"
)

// Overflowing returns the cells of a table whose text wraps onto more lines
// than their rows were drawn for.
func Overflowing(table *hwp.Table) []*hwp.Cell {
	cells := table.Cells()
	drawn, needs := make([]int, table.Rows()), make([]int, len(cells))
	for i, cell := range cells {
		var wrapped, unwrapped extent
		for _, p := range cell.Paragraphs() {
			e := newDraft(p).measure()
			wrapped, unwrapped = wrapped.then(e.withLines(cmp.Or(p.Lines(), e.lines))), unwrapped.then(e.withLines(1+strings.Count(p.Text(), "\n")))
		}
		padding := cell.Padding().Top + cell.Padding().Bottom
		if wrapped.lines > unwrapped.lines {
			needs[i] = wrapped.needs() + padding
		}
		// A label of two lines makes room in its whole row.
		if cell.RowSpan() == 1 && cell.Row() < len(drawn) {
			drawn[cell.Row()] = max(drawn[cell.Row()], cell.Height(), unwrapped.needs()+padding)
		}
	}
	var overflowing []*hwp.Cell
	for i, cell := range cells {
		room := cell.Height()
		if cell.RowSpan() == 1 && cell.Row() < len(drawn) {
			room = drawn[cell.Row()]
		}
		if halfLine := cell.Paragraphs()[0].ShapeAt(0).Size / 2; needs[i] > room+halfLine {
			overflowing = append(overflowing, cell)
		}
	}
	return overflowing
}
