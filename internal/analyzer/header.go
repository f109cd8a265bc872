package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
)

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
	if left != nil && c.leavesRoom() && (!ordinalOpener().MatchString(c.text) || g.isKnownLabel(c)) {
		return false
	}
	return (left == nil || left.Row() < c.Row() && left.lastRow() > c.lastRow() || left.RowSpan() > 2 && left.Row() == c.Row()) && quiet(right) ||
		g.copyFrom > 0 && c.ColSpan() > g.copyFrom*4/5
}

var totalLabel = pattern(`^(?:합계|총계|소계|계|총합계?|누계|총액|합계금액|total|合計|부가세|부가가치세|vat|공급가액|[가-힣]{1,4}(?:합계|소계|총액)|총[가-힣]{0,4}(?:시간|금액|비용))(?:금액)?$`)

func isTotal(text string) bool {
	return totalLabel().MatchString(korean.Letters(withoutGloss(text))) || strings.HasSuffix(text, " 계")
}

func (g *grid) isTotalRow(c *cell) bool {
	return slices.ContainsFunc(g.rowLabels(c), func(label *cell) bool { return isTotal(label.text) })
}

// rowLabels returns the labels that open the row of a cell under a header,
// nearest first.
func (g *grid) rowLabels(c *cell) []*cell {
	var labels []*cell
	for n := g.at(c.Row(), c.Col()-1); n != nil && g.inSameCopy(n, c); n = g.at(c.Row(), n.Col()-1) {
		switch {
		case n.band != nil && n.band != c.band && n.header != nil && n.RowSpan() == 1:
			return labels // the list beside this one
		case n.is(roleLabel) || n.is(roleFixed) && n.header != nil && !wordList().MatchString(n.text) && !g.left(n).isInput():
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
	extend := func(label *cell) { chain, tallest = append(chain, label), max(tallest, label.RowSpan()) }
	isAttribute := func(label *cell) bool { return g.head(label.text).Class.IsAttribute() }
	for n := g.left(c); n != nil && g.inSameCopy(n, c); n = g.at(c.Row(), n.Col()-1) {
		if !n.is(roleLabel) {
			isJoint := len(chain) == 0 && (n.is(roleMark) && !n.hasSites() || g.isPostcodeBox(n) && g.right(n) == c)
			isIndent := n.is(roleEmpty) && len(chain) > 0 && n.Width() < 8*millimetre
			adjacent = adjacent && (n.is(roleSpacer) || isJoint || isIndent)
			continue
		}
		next := g.at(c.Row(), n.lastCol()+1)
		isFirst := len(chain) == 0 && len(beside) == 0 && c.hasSites()
		isFurtherOn := len(chain) > 0 && len(beside) > 0
		spansPairs := n.RowSpan() > tallest && next.is(roleLabel, roleLabelled, roleSpacer)
		switch {
		case !adjacent && len(chain) > 1 && n.RowSpan() <= tallest && g.head(chain[len(chain)-1].text).Class.IsParty():
			return chain, beside // the block of another party
		case adjacent && g.statutory && c.hasSites() && n.RowSpan() <= tallest && g.isLabelWithRoom(n) && !g.labelsOthers(n):
			// It has its own value, and says nothing of this one.
		case adjacent && len(chain) > 0 && (n.RowSpan() < tallest || len(chain) > 1 && n.RowSpan() == tallest):
			adjacent = false
		case !adjacent && spansPairs && isFurtherOn && isAttribute(n) && g.isKnownLabel(chain[0]) && isAttribute(chain[0]):
			// 성명 over 한글 and 한자 says nothing about the 생년월일 further on.
		case adjacent || spansPairs && (len(chain) > 0 || isFirst):
			extend(n)
		case isFirst && g.left(c).hasSites() && !c.sites[0].Signed:
			extend(n)
			adjacent = true
		case isFurtherOn && next == beside[len(beside)-1] && n.RowSpan() >= c.RowSpan() && (!g.isKnownLabel(n) || !g.isKnownLabel(chain[0])):
			extend(n)
		default:
			beside = append(beside, n)
		}
	}
	return chain, beside
}

// inSameCopy reports whether two cells are on the same side of a form that is printed twice.
func (g *grid) inSameCopy(a, b *cell) bool { return (a.Col() >= g.copyFrom) == (b.Col() >= g.copyFrom) }

func (c *cell) hasSites() bool { return c != nil && len(c.sites) > 0 }

// columnLabels returns a header and the wider headers over it, nearest first.
func (g *grid) columnLabels(h *cell) []*cell {
	labels := []*cell{h}
	for up := g.above(h); up.is(roleLabel) || up.is(roleFramed) && up.shaded; up = g.above(up) {
		covers := up.Col() <= h.Col() && up.lastCol() >= h.lastCol()
		headsOtherRow := h.band != nil && h.band.depth > 1 && up.hasColumnsOf(h)
		asksItself := !up.shaded && h.shaded && g.left(up).isInput()
		if !covers || headsOtherRow || asksItself || up.header != nil || g.isHeading(up) {
			break
		}
		beside := g.at(up.lastRow(), up.lastCol()+1)
		if beside.is(roleLabel) && beside.lastRow() == up.lastRow() && (up.hasColumnsOf(h) && up.Col() == 0 || beside.RowSpan() < up.RowSpan()) {
			beside = g.right(beside) // the group of a pair
		}
		if beside.isInput() && !beside.shaded && beside.lastRow() == up.lastRow() {
			break
		}
		labels = append(labels, up)
	}
	return labels
}

// isBanner reports whether a cell is a heading that is drawn as a table of one row.
func (g *grid) isBanner(c *cell) bool {
	if g.table.Rows() > 1 || !c.is(roleLabel) || g.asksWithin(c) {
		return false
	}
	return len(g.cells) < 4 && !g.right(c).isInput() || ordinalOpener().MatchString(c.text)
}

var chapterNumber = pattern(`^(?:[Ⅰ-Ⅹ]|[IVX]{1,4}|\d{1,2}|(?:붙임|별첨|참고|서식) ?\d{0,2})\.?$`)

// isNumberedBanner reports whether a cell follows the number of a chapter or annex, in a table of one row.
func (g *grid) isNumberedBanner(c *cell) bool {
	return g.table.Rows() == 1 && c != g.cells[0] && chapterNumber().MatchString(g.cells[0].text)
}

// asksWithin reports whether a label that has a row to itself wants its answer
// in its own cell, and is no heading.
func (g *grid) asksWithin(c *cell) bool {
	if g.isNumberedBanner(c) {
		return false
	}
	if g.isKnownLabel(c) && !c.shaded && g.left(c) != nil {
		return true
	}
	isBox := c.lines[len(c.lines)-1].isEmpty() && g.height(c) > proseHeight*2/3 || g.height(c) > 2*proseHeight
	return c.leavesRoom() && (isBox || g.isKnownLabel(c) && !ordinalOpener().MatchString(c.text))
}

// labelsOthers reports whether a label stands before or over an input.
func (g *grid) labelsOthers(c *cell) bool {
	right := g.right(c)
	if c.text == "No." && c.leavesRoom() {
		return right.takesValue()
	}
	if g.hasOwnRoomBeforeOptions(c) {
		return false
	}
	if !right.is(roleLabelled) || c.band != nil {
		return c.band != nil || right.takesValue() || right.is(roleMark)
	}
	asksTheSame := func(s *site) bool { return g.head(s.Label).Sense == g.head(withoutGloss(c.text)).Sense }
	if c.lines[len(c.lines)-1].isEmpty() && isSetLeft(c.lines[0].paragraph) && g.statutory && !c.shaded {
		return false // a line waits under it
	}
	answers := right.hasOptions() && right.sites[0].Label == "" && right.lines[0].hasTick()
	isAside := c.Width() > 50*millimetre && strings.HasPrefix(right.text, "(") // 성명 | (외국인의 경우 영문명)
	return c.Width() < 30*millimetre || !c.leavesRoom() || answers || !isAside && slices.ContainsFunc(right.sites, asksTheSame)
}

// hasOwnRoomBeforeOptions reports whether a wide label is one of a row of such, and
// the options after it are a question apart: | 성명 | 소속 | [ ]개인 [ ]법인 |.
func (g *grid) hasOwnRoomBeforeOptions(c *cell) bool {
	if !g.statutory || !g.right(c).hasOptions() || c.band != nil || c.Width() < 35*millimetre {
		return false
	}
	return c.leavesRoomAsLabel() && g.left(c).leavesRoomAsLabel() && g.isKnownLabel(c) && g.head(c.text).Sense != "gender"
}
