package analyzer

import (
	"fmt"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// findHeader sets the column header that a cell stands under, if it has one.
func (g *grid) findHeader(c *cell) {
	above := g.above(c)
	if above == nil || c.is(roleSpacer) {
		return
	}
	if above.header != nil && above.hasColumnsOf(c) && !g.startsHeaderRow(c) && !g.isInRowOfPairs(c) || above.header != nil && g.isTotalRow(c) && c.takesValue() {
		c.header = above.header
		// A label with its own value beside it ends the rows.
		if left := g.left(c); c.isInput() && left.is(roleLabel) && left.header == nil && left.Row() == c.Row() && !g.isTotalRow(c) &&
			!g.right(c).isInput() && g.left(above).isInput() {
			c.header = nil
		}
		return
	}
	if above.is(roleLabel) && g.isHeaderOf(above, c) {
		c.header = above
	}
}

// isInRowOfPairs reports whether c's row has a label between two inputs where
// the row above has none.
func (g *grid) isInRowOfPairs(c *cell) bool {
	for n := g.at(c.Row(), 0); n != nil; n = g.at(c.Row(), n.lastCol()+1) {
		if n.is(roleLabel) && n.Row() == c.Row() && g.left(n).isInput() && g.right(n).isInput() && g.above(n).isInput() && g.isKnownLabel(n) {
			return true
		}
	}
	return false
}

// startsHeaderRow reports whether c is a label among labels only.
func (g *grid) startsHeaderRow(c *cell) bool {
	if !c.is(roleLabel) {
		return false
	}
	for n := c; n != nil; n = g.at(c.Row(), n.lastCol()+1) {
		if !n.is(roleLabel, roleSpacer) && n.Row() == c.Row() && n.RowSpan() <= c.RowSpan() && (n.Width() > 6*millimetre || !n.is(roleEmpty)) {
			return false
		}
	}
	return g.right(c) != nil || !g.left(c).isInput()
}

// isHeaderOf reports whether the label straight above c heads its column.
func (g *grid) isHeaderOf(h, c *cell) bool {
	if h.header != nil && !g.startsHeaderRow(h) && (g.above(h).isInput() || ordinal.MatchString(h.text)) {
		return false
	}
	beside := g.at(h.lastRow(), h.lastCol()+1)
	if beside.isInput() && beside.lastRow() == h.lastRow() && beside.header == nil && (isBoxed(beside) || !beside.is(roleEmpty) || beside.Width() > 12*millimetre) && !g.left(h).is(roleLabel) {
		return false // it labels the cell beside it
	}
	if h.leavesRoom() && !(c.is(roleEmpty, roleFramed) && h.hasColumnsOf(c) && !c.hasOptions()) && !g.left(h).isPlainHeader() && !g.right(h).isPlainHeader() || g.isHeading(h) && g.left(h) == nil {
		return false
	}
	if !c.isInput() {
		// Row labels and printed values stand under a header only beside inputs that do.
		next := g.right(c)
		for next.is(roleLabel, roleFixed) {
			next = g.right(next)
		}
		return h.Col() <= c.Col() && h.lastCol() >= c.lastCol() && !beside.isInput() &&
			(next.isInput() && next.RowSpan() <= c.RowSpan() && g.isUnderLabel(next, h.lastRow()) && !g.startsHeaderRow(c) || next == nil && g.left(c) != nil && g.left(c).header != nil && g.left(c).isInput())
	}
	left, right := g.left(c), g.right(c)
	if !h.hasColumnsOf(c) {
		return h.Col() <= c.Col() && h.lastCol() >= c.lastCol() && !g.isHeading(h) && (left == nil || left.header != nil && !left.is(roleLabel)) && !beside.isInput()
	}
	if !left.is(roleLabel) || left.Row() <= h.Row() {
		return !g.isHeading(h) && (!c.is(roleLabelled) || h.shaded || g.right(h).is(roleLabel) || g.left(h).is(roleLabel) && g.left(h).lastRow() == h.lastRow())
	}
	// With a label to its left too, the cell is in a matrix or merely under a printed value.
	return right.isInput() && g.isUnderLabel(right, h.lastRow()) || h.shaded && !beside.isInput() || g.isCorner(g.at(h.lastRow(), left.Col()))
}

func (c *cell) isPlainHeader() bool { return c.is(roleLabel) && c.RowSpan() == 1 && !c.leavesRoom() }

func (g *grid) isUnderLabel(c *cell, row int) bool {
	h := g.at(row, c.Col())
	return h.is(roleLabel) && h.Col() <= c.Col() && h.lastCol() >= c.lastCol() && (h.hasColumnsOf(c) || !g.isHeading(h))
}

func (g *grid) isCorner(c *cell) bool {
	return c != nil && (c.Diagonal() || slices.Contains([]string{"구분", "항목", "번호", "연번", "순번", "no"}, korean.Letters(c.text)))
}

// isHeading reports whether a label has its row, or all that a tall label
// leaves of it, to itself.
func (g *grid) isHeading(c *cell) bool {
	if !c.is(roleLabel) {
		return false
	}
	left, right := g.left(c), g.right(c)
	quiet := func(n *cell) bool {
		return n == nil || n.is(roleFixed) && isNote(n.text) || n.is(roleEmpty) && !isDivided(c, n) && !isBoxed(n) && c.Width() > 60*millimetre
	}
	if left != nil && c.leavesRoom() && !(ordinalOpener.MatchString(c.text) && !g.isKnownLabel(c)) {
		return false
	}
	return (left == nil || left.Row() < c.Row() && left.lastRow() > c.lastRow() || left.RowSpan() > 2 && left.Row() == c.Row()) && quiet(right) ||
		g.copyFrom > 0 && c.ColSpan() > g.copyFrom*4/5
}

var totalLabel = pattern(`^(?:합계|총계|소계|계|총합계?|누계|총액|합계금액|total|合計)(?:금액)?$`)

func isTotal(text string) bool {
	return totalLabel.MatchString(korean.Letters(gloss.ReplaceAllString(text, "")))
}

func (g *grid) isTotalRow(c *cell) bool {
	return slices.ContainsFunc(g.rowLabels(c), func(label *cell) bool { return isTotal(label.text) })
}

// rowLabels returns the labels that open the row of a cell under a header,
// nearest first.
func (g *grid) rowLabels(c *cell) []*cell {
	var labels []*cell
	for n := g.at(c.Row(), c.Col()-1); n != nil && (g.copyFrom == 0 || n.Col() >= g.copyFrom == (c.Col() >= g.copyFrom)); n = g.at(c.Row(), n.Col()-1) {
		switch {
		case n.is(roleLabel) || n.is(roleFixed) && n.header != nil && !wordList.MatchString(n.text):
			labels = append(labels, n)
		case n.isInput() && len(labels) > 0 && n.Width() > 12*millimetre:
			return labels
		}
	}
	return labels
}

// pairLabels returns the label of a cell that is under no header and the wider
// labels over it, then the labels of the pairs further left.
func (g *grid) pairLabels(c *cell) (chain, beside []*cell) {
	adjacent, tallest := true, c.RowSpan()
	for n := g.left(c); n != nil && (g.copyFrom == 0 || n.Col() >= g.copyFrom == (c.Col() >= g.copyFrom)); n = g.at(c.Row(), n.Col()-1) {
		switch {
		case n.is(roleSpacer) || n.is(roleMark) && len(chain) == 0 && adjacent && !n.hasSites():
		case n.is(roleLabel) && adjacent && len(chain) > 0 && (n.RowSpan() < tallest || len(chain) > 1 && n.RowSpan() == tallest):
			adjacent = false
		case n.is(roleLabel) && (adjacent || (len(chain) > 0 || c.hasSites() && len(beside) == 0) && n.RowSpan() > tallest && g.at(c.Row(), n.lastCol()+1).is(roleLabel, roleLabelled, roleSpacer)):
			if !adjacent && len(beside) > 0 && len(chain) > 0 && g.words.Parse(n.text).Head().Class.IsAttribute() && g.isKnownLabel(chain[0]) && g.words.Parse(chain[0].text).Head().Class.IsAttribute() {
				continue // 성명 over 한글 and 한자 says nothing about the 생년월일 further on
			}
			chain, tallest = append(chain, n), max(tallest, n.RowSpan())
		case n.is(roleLabel) && len(chain) == 0 && len(beside) == 0 && c.hasSites() && g.left(c).hasSites() && !c.sites[0].Signed:
			chain, adjacent, tallest = append(chain, n), true, max(tallest, n.RowSpan())
		case n.is(roleLabel) && len(chain) > 0 && len(beside) > 0 && g.at(c.Row(), n.lastCol()+1) == beside[len(beside)-1] && n.RowSpan() >= c.RowSpan() && (!g.isKnownLabel(n) || !g.isKnownLabel(chain[0])):
			chain, tallest = append(chain, n), max(tallest, n.RowSpan())
		case n.is(roleLabel):
			beside = append(beside, n)
		case n.is(roleEmpty) && adjacent && n.Width() < 8*millimetre && len(chain) > 0:
		default:
			adjacent = false
		}
	}
	return chain, beside
}

func (c *cell) hasSites() bool { return c != nil && len(c.sites) > 0 }

// columnLabels returns a header and the wider headers over it, nearest first.
func (g *grid) columnLabels(h *cell) []*cell {
	labels := []*cell{h}
	for up := g.above(h); up.is(roleLabel) && !g.isHeading(up) && up.Col() <= h.Col() && up.lastCol() >= h.lastCol(); up = g.above(up) {
		if beside := g.at(up.lastRow(), up.lastCol()+1); beside.isInput() && beside.lastRow() == up.lastRow() {
			break
		}
		labels = append(labels, up)
	}
	return labels
}

// A list is the rows under one band of headers.
type list struct {
	name    string
	headers []*cell
	rows    []int // the table rows, in order
}

// findLists groups the headers into bands. A band ends at a gap, and where its
// first header comes again.
func (g *grid) findLists() {
	for _, c := range g.cells {
		if c.header == nil {
			continue
		}
		if g.lists[c.header] == nil {
			g.addList(c.header)
		}
		if l := g.lists[c.header]; c.isInput() && !slices.Contains(l.rows, c.Row()) {
			l.rows = append(l.rows, c.Row())
		}
	}
}

func (g *grid) addList(first *cell) {
	row := first.lastRow()
	l := &list{name: fmt.Sprintf("%s/rows", first.Address())}
	for h := first; h.is(roleLabel) && h.lastRow() == row && g.lists[h] == nil; h = g.at(row, h.lastCol()+1) {
		if h != first && h.text == first.text && g.above(h) == g.above(first) || h != first && g.copyFrom > 0 && h.Col() == g.copyFrom {
			break
		}
		l.headers, g.lists[h] = append(l.headers, h), l
	}
	g.lists[first] = l
}

// row places a cell in its list.
func (g *grid) row(c *cell) *form.Row {
	l := g.lists[c.header]
	total := g.isTotalRow(c)
	repeatable := !total && c.RowSpan() == 1 && g.copyFrom == 0 && g.isOnlyListInRow(l, c.Row())
	return &form.Row{List: l.name, Index: slices.Index(l.rows, c.Row()), Column: slices.Index(l.headers, c.header), Total: total, Repeatable: repeatable}
}

// isOnlyListInRow reports whether a copy of the row would copy no other blanks.
func (g *grid) isOnlyListInRow(l *list, row int) bool {
	for n := g.at(row, 0); n != nil; n = g.at(row, n.lastCol()+1) {
		if n.isInput() && n.RowSpan() == 1 && (n.header == nil && n.Width() > 12*millimetre || n.header != nil && g.lists[n.header] != l) {
			return false
		}
	}
	return true
}
