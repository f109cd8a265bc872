package analyzer

import (
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A grid is a table under analysis.
type grid struct {
	*scanner
	table   *hwp.Table
	cells   []*cell
	of      map[*hwp.Cell]*cell
	heights []int // of the rows
	host    *cell // the cell that holds the table, if any

	// title and unit come from the text around the table.
	title, unit string
	// copyFrom is the first column of a second copy printed beside the first.
	copyFrom int
	// statutory is set where labels share their cells with their values.
	statutory bool
}

func (sc *scanner) newGrid(table *hwp.Table) *grid {
	g := &grid{scanner: sc, table: table, of: map[*hwp.Cell]*cell{}, heights: make([]int, table.Rows())}
	for _, source := range table.Cells() {
		c := sc.newCell(source)
		g.cells, g.of[source] = append(g.cells, c), c
		if left := g.at(c.Row(), c.Col()-1); left != nil {
			c.x = left.x + left.Width()
		}
		if c.Row() < len(g.heights) {
			g.heights[c.Row()] = max(g.heights[c.Row()], c.Height()/c.RowSpan())
		}
	}
	for _, c := range g.cells {
		if c.is(roleEmpty) && g.isSpacer(c) {
			c.role = roleSpacer
		}
	}
	for _, c := range g.cells {
		g.refine(c)
	}
	g.statutory = count(g.cells, g.isLabelWithRoom) > 2
	g.findCopy()
	g.findMarkCells()
	g.findBands()
	g.judgeValues()
	g.findSeries()
	g.findStrips()
	return g
}

func (g *grid) at(row, col int) *cell { return g.of[g.table.At(row, col)] }

// left, right, above and below return a cell's neighbours, past any spacers.
func (g *grid) left(c *cell) *cell {
	return past(c, func(n *cell) *cell { return g.at(c.Row(), n.Col()-1) })
}

func (g *grid) right(c *cell) *cell {
	return past(c, func(n *cell) *cell { return g.at(c.Row(), n.lastCol()+1) })
}

func (g *grid) above(c *cell) *cell { return g.at(c.Row()-1, c.Col()) }
func (g *grid) below(c *cell) *cell { return g.at(c.lastRow()+1, c.Col()) }

func past(c *cell, step func(*cell) *cell) *cell {
	for c = step(c); c.is(roleSpacer); {
		c = step(c)
	}
	return c
}

func (g *grid) height(c *cell) int {
	total := 0
	for _, height := range g.heights[min(c.Row(), len(g.heights)):min(c.lastRow()+1, len(g.heights))] {
		total += height
	}
	return max(total, c.Height())
}

func (g *grid) isSpacer(c *cell) bool {
	if c.holdsTable() || c.Name() != "" {
		return false
	}
	alone := g.at(c.Row(), c.Col()-1) == nil && g.at(c.Row(), c.lastCol()+1) == nil
	narrow := c.Width() < 3*millimetre || c.Width() < 4*millimetre && !isUnderlined(c)
	thin := g.height(c) < 3*millimetre && (alone || c.Paragraphs()[0].ShapeAt(0).Size < 700)
	isGutter := c.Width() < 8*millimetre && c.RowSpan() > 3
	// A low row is a box only under a heading, and not between rows of several cells.
	up := g.above(c)
	parts := !isBoxed(c) || up != nil && up.ColSpan() < c.ColSpan() && g.below(c) != nil
	return narrow || thin || isGutter || alone && g.height(c) < 6*millimetre && g.table.Rows() > 1 && parts || g.isUnderArrow(c)
}

// isUnderArrow reports whether a cell is the space between two steps of a flow chart.
func (g *grid) isUnderArrow(c *cell) bool {
	isArrow := func(n *cell) bool { return n != nil && n.hasColumnsOf(c) && isOneOf(n.text, "→⇒⇨▶►➔➡") }
	return c.Width() < 15*millimetre && (isArrow(g.above(c)) || isArrow(g.below(c)))
}

func isUnderlined(c *cell) bool { return c.Borders().Bottom.Style != hwp.NoBorder }

func isBoxed(c *cell) bool {
	borders := c.Borders()
	return borders.Left.Style != hwp.NoBorder && borders.Right.Style != hwp.NoBorder && borders.Bottom.Style != hwp.NoBorder
}

// isDivided reports whether a line is drawn between two cells side by side.
func isDivided(left, right *cell) bool {
	return left.Borders().Right.Style != hwp.NoBorder || right.Borders().Left.Style != hwp.NoBorder
}

// isLabelWithRoom reports whether a known label leaves room in its own cell,
// and has no cell beside or under it for the value.
func (g *grid) isLabelWithRoom(c *cell) bool {
	return c.is(roleLabel) && c.leavesRoom() && g.isKnownLabel(c) && !g.right(c).takesValue() && !g.below(c).takesValue()
}

func count(cells []*cell, test func(*cell) bool) int {
	n := 0
	for _, c := range cells {
		if test(c) {
			n++
		}
	}
	return n
}

func (c *cell) hasOptions() bool { return c.hasSites() && c.sites[0].Kind == form.KindCheck }

// isKnownLabel reports whether the cell's words name an attribute or a sort of value.
func (g *grid) isKnownLabel(c *cell) bool {
	phrase := g.parse(withoutGloss(c.text))
	head := phrase.Head()
	return hangulCount(c.text) < 12 && (head.Class.IsAttribute() || head.Class == vocab.Generic && !strings.ContainsAny(c.text, "0123456789"))
}

var slipTitle = pattern(`^[가-힣]{2,8}[증서표]$`)

// findCopy looks for a title that stands twice in one row.
func (g *grid) findCopy() {
	for _, c := range g.cells {
		if !c.is(roleLabel) || c.Row() > 3 || !isTitle(c.lines[0]) && (c.Row() > 0 || !slipTitle().MatchString(strings.TrimSpace(withoutGloss(c.text)))) {
			continue
		}
		stem := korean.Letters(withoutGloss(c.text))
		for other := g.right(c); other != nil; other = g.at(c.Row(), other.lastCol()+1) {
			if korean.Letters(withoutGloss(other.text)) == stem {
				g.copyFrom = other.Col() - c.Col()
				return
			}
		}
	}
}
