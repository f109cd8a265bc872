package analyzer

import (
	"slices"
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
	thin := g.height(c) < 3*millimetre && (alone || c.Paragraphs()[0].ShapeAt(0).Size < 700)
	return c.Width() < 3*millimetre || c.Width() < 4*millimetre && c.Borders().Bottom.Style == hwp.NoBorder || thin || alone && g.height(c) < 6*millimetre && g.table.Rows() > 1 && !isBoxed(c)
}

func isBoxed(c *cell) bool {
	borders := c.Borders()
	return borders.Left.Style != hwp.NoBorder && borders.Right.Style != hwp.NoBorder && borders.Bottom.Style != hwp.NoBorder
}

// isDivided reports whether a line is drawn between two cells side by side.
func isDivided(left, right *cell) bool {
	return left.Borders().Right.Style != hwp.NoBorder || right.Borders().Left.Style != hwp.NoBorder
}

// refine corrects a cell's role by its neighbours. Cells come in reading order,
// so those to the left and above are settled.
func (g *grid) refine(c *cell) {
	left, right := g.left(c), g.right(c)
	wide := c.Width() > 14*millimetre || c.Width() > 10*millimetre && g.above(c).is(roleLabel, roleSample)
	switch {
	case c.is(roleLabelled) && c.isTentative() && g.isLabelAfterAll(c):
		c.role, c.sites = roleLabel, nil
		for _, l := range c.lines {
			l.sites = nil
		}
	case c.is(roleFramed) && g.isHeaderInDisguise(c), g.isHeaderWithPattern(c):
		c.role, c.sites = roleLabel, nil
	case c.is(roleFramed) && left.is(roleEmpty) && !left.holdsTable() && isBareMark(c) && (!isDivided(left, c) || !wide || c.sites[0].Signed && g.left(left).is(roleLabel)):
		c.role = roleMark
	case c.is(roleEmpty) && left.is(roleLabel) && left.RowSpan() > c.RowSpan()+1 && right.is(roleLabel) && g.right(right).isInput() && c.Width() < 15*millimetre:
		c.role = roleSpacer
	case c.is(roleEmpty) && !c.holdsTable() && c.Width() < 8*millimetre && (right.is(roleLabel) && !isDivided(c, right) || !isBoxed(c) && c.Borders().Bottom.Style == hwp.NoBorder):
		c.role = roleSpacer
	case c.is(roleMark) && wide && !(left.takesValue() && right.takesValue() && !isDivided(left, c)) && (strings.ContainsAny(c.text, "-－–~∼～/@→") || c.text == "..." && left.is(roleLabel)):
		c.role = roleSample
	case c.is(roleMark) && hasLetters(c.text) && !left.takesValue() && namesTheGap.MatchString(c.text) && c.Width() > 30*millimetre:
		s := c.lines[0].addWhole(form.KindInline, 0, len(c.lines[0].text)-len(strings.TrimLeftFunc(c.lines[0].text, isBlank)), form.ModeSpace)
		s.Label, c.role, c.sites = "귀하", roleLabelled, []*site{s}
	case c.is(roleMark) && hasLetters(c.text) && !left.isInput() && (g.below(c).takesValue() || c.shaded || g.above(c).is(roleLabel) && g.above(c).ColSpan() > c.ColSpan()):
		c.role = roleLabel
	case c.is(roleSample) && c.shaded && right.takesValue() && !right.shaded:
		c.role, c.sites = roleLabel, nil
	}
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

// isInRowOfLabels reports whether a word such as 시간 stands among labels and over a blank.
func (g *grid) isInRowOfLabels(c *cell) bool {
	isWord := func(c *cell) bool {
		return c.is(roleFramed) && hangulCount(c.text) == letterCount(c.text) && hangulCount(c.text) > 1 && c.text == korean.Letters(c.text) && !strings.HasPrefix(c.Text(), "  ")
	}
	if below := g.below(c); !isWord(c) || below == nil || below.text == c.text || below.is(roleLabel) && g.right(below).is(roleEmpty) && g.isKnownLabel(below) && c.Col() > 0 {
		return false
	}
	labels := 0
	for n := g.at(c.Row(), 0); n != nil; n = g.at(c.Row(), n.lastCol()+1) {
		switch {
		case n.is(roleLabel):
			labels++
		case !isWord(n) && !n.is(roleSpacer):
			return false
		}
	}
	return labels > 1 && (c.Col() == 0 || c.shaded == g.at(c.Row(), c.Col()-1).shaded)
}

// isLabelAfterAll judges a cell such as "주소 :" or "성명 (대표자)".
func (g *grid) isLabelAfterAll(c *cell) bool {
	left, right := g.left(c), g.right(c)
	inBrackets := !strings.ContainsAny(c.text, ":：")
	if inBrackets && hasLetters(gloss.ReplaceAllString(c.text, "")) {
		return true
	}
	answered := right.takesValue() && !right.hasOptions() && (right.Width() > 12*millimetre || right.hasSites()) || right.is(roleMark)
	return answered && (!inBrackets || !left.is(roleLabel) || c.Width() < 25*millimetre) || inBrackets && !left.is(roleLabel) && g.below(c).is(roleEmpty) && g.right(c).is(roleLabel)
}

func (c *cell) hasOptions() bool { return c.hasSites() && c.sites[0].Kind == form.KindCheck }

// isHeaderWithPattern reports whether a header shows in brackets how to write
// the values under it: 기간(  년  월).
func (g *grid) isHeaderWithPattern(c *cell) bool {
	words, _, _ := strings.Cut(c.text, "(")
	if !c.is(roleLabelled, roleFramed) || !hasLetters(words) || hangulCount(c.text) > 10 || strings.Contains(c.text, ":") || c.hasOptions() || words == c.text {
		return false
	}
	left, below := g.left(c), g.below(c)
	return left.is(roleLabel) && g.left(left).is(roleLabel) && below.takesValue() && below.hasColumnsOf(c)
}

// isBareMark reports whether a cell holds one unit or seal mark and nothing else.
func isBareMark(c *cell) bool {
	if len(c.sites) != 1 || c.sites[0].Kind != form.KindInline {
		return false
	}
	return c.sites[0].Signed || c.sites[0].Gaps[0].End < 6
}

// isHeaderInDisguise reports whether a cell that reads like a frame, 년 월 or 명,
// is really a label.
func (g *grid) isHeaderInDisguise(c *cell) bool {
	if len(c.sites) != 1 || c.sites[0].Signed || c.sites[0].Kind == form.KindCheck || c.sites[0].Kind == form.KindField {
		return false
	}
	left, right, below := g.left(c), g.right(c), g.below(c)
	if left != nil && strings.HasPrefix(left.text, "성") && hangulCount(left.text) == 1 {
		return true
	}
	if g.isInRowOfLabels(c) {
		return true
	}
	_, isDatePart := datePiece(c.text)
	if below.is(roleEmpty) && c.sites[0].Kind == form.KindDate && right.is(roleLabel) && g.below(right).is(roleEmpty) && g.right(right).is(roleLabel) {
		return true
	}
	if below.is(roleEmpty) && !left.is(roleEmpty) && (isDatePart && g.hasDatePartBeside(c) || c.sites[0].Kind == form.KindDate && right.is(roleLabel) && (left == nil || left.is(roleLabel) && g.at(below.Row(), left.Col()).takesValue())) {
		return true
	}
	return c.shaded && !left.takesValue() && (right.takesValue() && !right.shaded || below.takesValue() && !below.shaded && right.is(roleLabel)) ||
		c.Width() < 9*millimetre && below.is(roleEmpty) && left.is(roleLabel) && letterCount(left.text) == 1
}

func (g *grid) hasDatePartBeside(c *cell) bool {
	return slices.ContainsFunc([]*cell{g.left(c), g.right(c)}, func(n *cell) bool {
		if n == nil {
			return false
		}
		_, ok := datePiece(n.text)
		return ok && n.text != c.text
	})
}

// isKnownLabel reports whether the cell's words name an attribute or a sort of value.
func (g *grid) isKnownLabel(c *cell) bool {
	phrase := g.words.Parse(gloss.ReplaceAllString(c.text, ""))
	head := phrase.Head()
	return hangulCount(c.text) < 12 && (head.Class.IsAttribute() || head.Class == vocab.Generic && !strings.ContainsAny(c.text, "0123456789"))
}

// findCopy looks for a title that stands twice in one row.
func (g *grid) findCopy() {
	for _, c := range g.cells {
		if !c.is(roleLabel) || c.Row() > 3 || !isTitle(c.lines[0]) {
			continue
		}
		stem := korean.Letters(gloss.ReplaceAllString(c.text, ""))
		for other := g.right(c); other != nil; other = g.at(c.Row(), other.lastCol()+1) {
			if korean.Letters(gloss.ReplaceAllString(other.text, "")) == stem {
				g.copyFrom = other.Col() - c.Col()
				return
			}
		}
	}
}
