package analyzer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// refine corrects a cell's role by its neighbours. Cells come in reading order,
// so those to the left and above are settled.
func (g *grid) refine(c *cell) {
	switch right := g.right(c); {
	case c.is(roleLabelled) && c.isTentative() && g.isLabelAfterAll(c):
		c.role, c.sites = roleLabel, nil
		for _, l := range c.lines {
			l.sites = nil
		}
	case c.is(roleFramed) && g.isHeaderInDisguise(c), g.isHeaderWithPattern(c):
		c.role, c.sites = roleLabel, nil
	case c.is(roleFramed) && g.framesItsNeighbour(c):
		c.role = roleMark
	case c.is(roleEmpty) && g.isIndent(c):
		c.role = roleSpacer
	case c.is(roleMark):
		g.refineMark(c)
	case c.is(roleSample) && c.shaded && right.takesValue() && !right.shaded:
		c.role, c.sites = roleLabel, nil
	}
}

// isWide reports whether a cell has room for a value beside a mark.
func (g *grid) isWide(c *cell) bool {
	return c.Width() > 14*millimetre || c.Width() > 10*millimetre && g.above(c).is(roleLabel, roleSample)
}

// framesItsNeighbour reports whether a unit or a seal mark belongs to the empty cell before it.
func (g *grid) framesItsNeighbour(c *cell) bool {
	left := g.left(c)
	if !left.is(roleEmpty) || left.holdsTable() || !isBareMark(c) {
		return false
	}
	// A unit that is centred in its box leaves no room before itself.
	standsAlone := c.sites[0].Signed || c.sites[0].Gaps[0].End == 0 && c.Paragraphs()[0].Style().Align != hwp.Right && g.right(c) == nil
	return !isDivided(left, c) || !g.isWide(c) || standsAlone && g.left(left).is(roleLabel)
}

// isIndent reports whether an empty cell only sets the label after it in.
func (g *grid) isIndent(c *cell) bool {
	left, right := g.left(c), g.right(c)
	isInGroup := left.is(roleLabel) && left.RowSpan() > c.RowSpan()+1
	if isInGroup && right.is(roleLabel) && g.right(right).isInput() && c.Width() < 15*millimetre {
		return true
	}
	if left.is(roleLabel) && right.is(roleEmpty) && c.Width() < 6*millimetre && right.Width() > 30*millimetre {
		return true
	}
	return !c.holdsTable() && c.Width() < 8*millimetre && (right.is(roleLabel) && !isDivided(c, right) || !isUnderlined(c))
}

// refineMark finds the marks that are really a value's frame, an addressee's line or a header.
func (g *grid) refineMark(c *cell) {
	left, up := g.left(c), g.above(c)
	joins := left.takesValue() && g.right(c).takesValue() && (!isDivided(left, c) || max(left.Width(), c.Width()) <= widestBox)
	isSubheader := c.shaded || up.is(roleLabel) && up.ColSpan() > c.ColSpan()
	switch {
	case g.isWide(c) && !joins && (strings.ContainsAny(c.text, "-－–~∼～/@→") || c.text == "..." && left.is(roleLabel)):
		c.role = roleSample
	case !hasLetters(c.text):
	case left.is(roleLabel) && hangulCount(left.text) > 4 && addressee().MatchString(left.text):
	case !left.takesValue() && namesTheGap().MatchString(c.text) && c.Width() > 30*millimetre:
		s := c.lines[0].addWhole(form.KindInline, 0, indentOf(c.lines[0].text), form.ModeSpace)
		s.Label, c.role, c.sites = "귀하", roleLabelled, []*site{s}
	case !left.isInput() && (isSubheader || g.below(c).takesValue()):
		c.role = roleLabel
	}
}

// isLabelAfterAll judges a cell such as "주소 :" or "성명 (대표자)".
func (g *grid) isLabelAfterAll(c *cell) bool {
	left, right := g.left(c), g.right(c)
	inBrackets := !hasColon(c.text)
	namesGroup := right.is(roleLabel) && right.RowSpan() < c.RowSpan() || g.headsDetails(c)
	if inBrackets && (hasLetters(withoutGloss(c.text)) || namesGroup) {
		return true
	}
	answered := right.takesValue() && !right.hasOptions() && (right.Width() > 12*millimetre || right.hasSites()) || right.is(roleMark)
	isHeader := inBrackets && !left.is(roleLabel) && g.below(c).is(roleEmpty) && right.is(roleLabel)
	return isHeader || answered && (!inBrackets || !left.is(roleLabel) || c.Width() < 25*millimetre || right.is(roleEmpty) && !c.leavesRoom())
}

// headsDetails reports whether a party in brackets stands over the lines that ask for its details.
func (g *grid) headsDetails(c *cell) bool {
	left, below := g.left(c), g.below(c)
	return below.is(roleLabelled) && hasColon(below.text) && (left == nil || !left.shaded) && g.namesPartyAlone(c.text)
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

// isUnitThatAsks reports whether a word that could be a unit has its room after
// it and none before: the 부 of | 부 |   | 모 |   |, or 학년 at the left of a wide cell.
func (g *grid) isUnitThatAsks(c *cell) bool {
	left := g.left(c)
	if c.sites[0].Kind != form.KindInline || c.sites[0].Gaps[0].End > 0 || left.takesValue() {
		return false
	}
	return g.right(c).is(roleEmpty) && g.parse(c.text).NamesParty() || c.leavesRoom() && g.isKnownLabel(c) && (left == nil || left.leavesRoomAsLabel())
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
	return left.is(roleLabel) && g.left(left).is(roleLabel) && below.takesValue() && below.hasColumnsOf(c)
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
	if c.Col() > 0 && below.is(roleLabel) && g.right(below).is(roleEmpty) && g.isKnownLabel(below) {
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
