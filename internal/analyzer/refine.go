package analyzer

import (
	"strings"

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
	case c.text == "☎" && g.opensFurtherPair(c):
		c.text, c.role, c.sites = "전화", roleLabel, nil
	case c.is(roleFixed) && c.isShortAnswer() && g.below(c).takesValue() && g.at(c.lastRow()+1, c.Col()-1).takesValue():
		c.role = roleLabel
	case c.is(roleFixed) && c.shaded && right.is(roleEmpty) && !right.shaded && g.right(right) == nil && isShortQuestion(c.text):
		c.role = roleLabel
	case c.is(roleLabel) && g.left(c).is(roleLabel) && right.is(roleLabel) && keepOut().MatchString(c.text):
		c.role = roleSample // it is in the blank of the label before it, and says nothing of the next
	case c.is(roleLabel) && g.hasRoomBeforeChoice(c):
		c.frame(c.lines[0].addWhole(form.KindInline, 0, indentOf(c.lines[0].text), form.ModeSpace))
	case c.is(roleLabel) && g.isSchoolFrame(c):
		c.frame(c.lines[0].addSchoolFrame()...)
	case c.is(roleLabel) && g.isClosedSkeleton(c):
		c.frame(c.lines[0].addClosedSkeleton())
	case c.is(roleFramed) && g.numbersColumn(c):
		c.role, c.sites = roleFixed, nil
	case c.is(roleFramed) && g.isHeaderInDisguise(c), g.isHeaderWithPattern(c), g.isGroupInDisguise(c):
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

var keepOut = pattern(`^[※*] ?(?:기재|작성)하지`)

func isShortQuestion(text string) bool {
	return hangulCount(text) <= longestLabel && question().MatchString(text) && !isNote(text)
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
	if !c.sites[0].Signed && isDivided(left, c) && g.hasOwnColumn(c) {
		return false
	}
	// A unit that is centred in its box leaves no room before itself.
	endsPair := g.right(c) == nil || g.right(c).is(roleLabel) && g.right(g.right(c)).isInput()
	standsAlone := c.sites[0].Signed || c.sites[0].Gaps[0].End == 0 && c.Paragraphs()[0].Style().Align != hwp.Right && endsPair
	return !isDivided(left, c) || !g.isWide(c) || standsAlone && g.left(left).is(roleLabel)
}

// hasOwnColumn reports whether a unit stands under a header that it does not share, or under its like that does.
func (g *grid) hasOwnColumn(c *cell) bool {
	up := g.above(c)
	for up.is(roleFramed) && up.text == c.text {
		up = g.above(up)
	}
	return c.Width() > 10*millimetre && up.is(roleLabel) && up.hasColumnsOf(c) && g.left(up).is(roleLabel) && !g.left(g.left(c)).is(roleLabel)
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
	joins := left.takesValue() && g.right(c).takesValue() && (!isDivided(left, c) || max(left.Width(), c.Width()) <= widestBox || g.isAmongBoxes(c))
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
	if left.is(roleLabel) && g.parse(left.text).Has("address") && c.text == "(우)" && g.isPostcodeBox(c) {
		return false
	}
	inBrackets := !hasColon(c.text)
	namesGroup := right.is(roleLabel) && right.RowSpan() < c.RowSpan() || g.headsDetails(c)
	if inBrackets && (hasLetters(withoutGloss(c.text)) || namesGroup) {
		return true
	}
	answered := right.takesValue() && !right.hasOptions() && (right.Width() > 12*millimetre || right.hasSites()) || right.is(roleMark)
	isHeader := inBrackets && !left.is(roleLabel) && g.below(c).is(roleEmpty) && right.is(roleLabel)
	return isHeader || answered && (!inBrackets || !left.is(roleLabel) || c.Width() < 25*millimetre || right.is(roleEmpty) && !c.leavesRoom())
}

// isBareMark reports whether a cell holds one unit or seal mark and nothing else.
func isBareMark(c *cell) bool {
	if len(c.sites) != 1 || c.sites[0].Kind != form.KindInline {
		return false
	}
	return c.sites[0].Signed || c.sites[0].Gaps[0].End < 6
}
