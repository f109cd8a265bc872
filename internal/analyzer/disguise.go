package analyzer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// isHeaderInDisguise reports whether a cell that reads like a frame, 년 월 or 명,
// is really a label.
func (g *grid) isHeaderInDisguise(c *cell) bool {
	if len(c.sites) != 1 || c.sites[0].Signed || c.sites[0].Kind == form.KindCheck || c.sites[0].Kind == form.KindField {
		return false
	}
	left, right, below := g.left(c), g.right(c), g.below(c)
	if left != nil && (strings.HasPrefix(left.text, "성") && hangulCount(left.text) == 1 || left.text == "십" && isOneOf(c.text, "원일")) {
		return true
	}
	if g.isInRowOfLabels(c) || g.isUnitThatAsks(c) {
		return true
	}
	_, isDatePart := datePiece(c.text)
	if below.is(roleEmpty) && (isDatePart && !left.is(roleEmpty) && g.hasDatePartBeside(c) || g.isDateAmongHeaders(c)) {
		return true
	}
	isPlain := func(n *cell) bool { return n.takesValue() && !n.shaded }
	followsPair := left.takesValue() && !left.shaded && g.left(left).is(roleLabel) && g.left(left).shaded && hangulCount(c.text) > 1
	if c.shaded && (!left.takesValue() || followsPair) && (isPlain(right) || isPlain(below) && right.is(roleLabel)) {
		return true
	}
	return c.Width() < 9*millimetre && below.is(roleEmpty) && left.is(roleLabel) && letterCount(left.text) == 1
}

// isGroupInDisguise reports whether a narrow cell that spans several rows has gaps
// only by the way its label is broken over lines: 연  대 / 보증인.
func (g *grid) isGroupInDisguise(c *cell) bool {
	right := g.right(c)
	if !c.is(roleFramed, roleLabelled) || len(c.lines) < 2 || right == nil || right.RowSpan() >= c.RowSpan() || c.Width() > 25*millimetre {
		return false
	}
	asks := func(s *site) bool { return s.Signed || s.Kind != form.KindInline && s.Kind != form.KindProse }
	return hangulCount(c.text) > 2 && !strings.ContainsAny(c.text, ":([") && !slices.ContainsFunc(c.sites, asks)
}

// isUnitThatAsks reports whether a word that could be a unit has its room after
// it and none before: the 부 of | 부 |   | 모 |   |, or 학년 at the left of a wide cell.
func (g *grid) isUnitThatAsks(c *cell) bool {
	left := g.left(c)
	if c.sites[0].Kind != form.KindInline || c.sites[0].Gaps[0].End > 0 {
		return false
	}
	if left.takesValue() {
		return hangulCount(c.text) > 1 && korean.Won(c.text) == 0 && g.opensFurtherPair(c)
	}
	return g.right(c).is(roleEmpty) && g.parse(c.text).NamesParty() || c.leavesRoom() && g.isKnownLabel(c) && (left == nil || left.leavesRoomAsLabel())
}

// opensFurtherPair reports whether a cell follows a label and its blank, and has an
// empty box after it that nothing else would name.
func (g *grid) opensFurtherPair(c *cell) bool {
	left, right := g.left(c), g.right(c)
	if !left.takesValue() || !g.left(left).is(roleLabel) || !right.is(roleEmpty) || !isBoxed(right) || 3*right.Width() < 2*c.Width() {
		return false
	}
	next := g.right(right)
	return next == nil || next.is(roleLabel) || next.text == "☎"
}

// numbersColumn reports whether a bare ① heads a column, beside the number before or after it.
func (g *grid) numbersColumn(c *cell) bool {
	isNumber := func(n *cell) bool { return n != nil && isOneOf(n.text, circledNumbers) && n.Row() == c.Row() }
	return isNumber(c) && (isNumber(g.left(c)) || isNumber(g.right(c))) && g.below(c).takesValue() && !isSetLeft(c.lines[0].paragraph)
}

// isDateAmongHeaders reports whether a cell such as 년 월 일 has headers for neighbours.
func (g *grid) isDateAmongHeaders(c *cell) bool {
	left, right := g.left(c), g.right(c)
	if c.sites[0].Kind != form.KindDate || !right.is(roleLabel) || right.shaded != c.shaded {
		return false
	}
	return g.below(right).is(roleEmpty) && g.right(right).is(roleLabel) ||
		left == nil || left.is(roleLabel) && g.at(c.lastRow()+1, left.Col()).takesValue()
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

// isHeaderWithPattern reports whether a header shows in brackets how to write
// the values under it: 기간(  년  월).
func (g *grid) isHeaderWithPattern(c *cell) bool {
	words, _, hasPattern := strings.Cut(c.text, "(")
	if !c.is(roleLabelled, roleFramed) || !c.hasSites() || c.hasOptions() || !hasPattern {
		return false
	}
	if hangulCount(words) < 2 || hangulCount(c.text) > 10 || strings.Contains(c.text, ":") || c.sites[0].Expects.Type == form.TypeMoney {
		return false
	}
	left, below := g.left(c), g.below(c)
	if !left.is(roleLabel) || !g.left(left).is(roleLabel) || g.left(left).RowSpan() > c.RowSpan() && g.below(left).is(roleLabel) {
		return false // the value of a pair in a group
	}
	return below.takesValue() && below.hasColumnsOf(c)
}

// isInRowOfLabels reports whether a word such as 시간 stands among labels and over a blank.
func (g *grid) isInRowOfLabels(c *cell) bool {
	isWord := func(c *cell) bool {
		letters := utf8.RuneCountInString(c.text)
		return c.is(roleFramed) && letters > 1 && hangulCount(c.text) == letters && !strings.HasPrefix(c.Text(), "  ")
	}
	below := g.below(c)
	if !isWord(c) || below == nil || below.text == c.text {
		return false
	}
	if c.Col() > 0 && !c.shaded && below.is(roleLabel) && g.right(below).is(roleEmpty) && g.isKnownLabel(below) {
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
