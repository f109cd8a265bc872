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
	if left != nil && c.leavesRoom() && !(ordinalOpener.MatchString(c.text) && !g.isKnownLabel(c)) {
		return false
	}
	return (left == nil || left.Row() < c.Row() && left.lastRow() > c.lastRow() || left.RowSpan() > 2 && left.Row() == c.Row()) && quiet(right) ||
		g.copyFrom > 0 && c.ColSpan() > g.copyFrom*4/5
}

var totalLabel = pattern(`^(?:합계|총계|소계|계|총합계?|누계|총액|합계금액|total|合計|부가세|부가가치세|vat|공급가액|[가-힣]{1,4}(?:합계|소계|총액)|총[가-힣]{0,4}(?:시간|금액|비용))(?:금액)?$`)

func isTotal(text string) bool {
	return totalLabel.MatchString(korean.Letters(gloss.ReplaceAllString(text, ""))) || strings.HasSuffix(text, " 계")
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
		case n.band != nil && n.band != c.band && n.header != nil && n.RowSpan() == 1:
			return labels // the list beside this one
		case n.is(roleLabel) || n.is(roleFixed) && n.header != nil && !wordList.MatchString(n.text) && !g.left(n).isInput():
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
	for up := g.above(h); (up.is(roleLabel) || up.is(roleFramed) && up.shaded) && up.header == nil && (h.band == nil || h.band.depth == 1 || !up.hasColumnsOf(h)) && !g.isHeading(up) && up.Col() <= h.Col() && up.lastCol() >= h.lastCol(); up = g.above(up) {
		if beside := g.at(up.lastRow(), up.lastCol()+1); beside.isInput() && !beside.shaded && beside.lastRow() == up.lastRow() {
			break
		}
		labels = append(labels, up)
	}
	return labels
}
