package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// isText reports whether a cell of a band holds words, and no row number.
func (c *cell) isText() bool {
	return c.is(roleLabel, roleFixed) && c.text != "" && !ordinal().MatchString(c.text)
}

func (c *cell) hasStandIn() bool {
	return c.hasSites() && c.sites[0].Kind != form.KindCheck && c.sites[0].Gaps[0].Mode == form.ModeExact
}

// labelsRestOfColumn reports whether a text shares its header with the blank after it: 남편 over | 한글 |   |.
func (g *grid) labelsRestOfColumn(c *cell) bool {
	right := g.right(c)
	return c.is(roleLabel) && c.isText() && c.header != nil && right.is(roleEmpty) && right.header == c.header && !inGuideInk(c.lines)
}

// unitOfRow returns the unit of money that c's row has in a column of units.
func (g *grid) unitOfRow(c *cell) string {
	for n := g.left(c); n != nil && n.header != nil; n = g.left(n) {
		if n.header.text == "단위" && korean.Won(n.text) > 0 {
			return n.text
		}
	}
	return ""
}

// surveyColumns tells, by header, the columns that some row leaves empty, and
// those in which some row has text with nothing but blanks after it.
func (g *grid) surveyColumns(b *band) (open, captioned map[*cell]bool) {
	open, captioned = map[*cell]bool{}, map[*cell]bool{}
	isWritten := func(c *cell) bool {
		return c.is(roleSample) && hasLetters(c.text) && c.text != "0" || c.isText() && !wordList().MatchString(c.text)
	}
	for _, cells := range b.rows {
		last := cells[len(cells)-1]
		if g.isTotalRow(last) {
			continue
		}
		for _, c := range cells {
			open[c.header] = open[c.header] || c.is(roleEmpty, roleFramed)
		}
		firstInput := slices.IndexFunc(cells, (*cell).isInput)
		if firstInput < 0 || !last.is(roleEmpty, roleFramed) || slices.ContainsFunc(cells[firstInput:], isWritten) {
			continue
		}
		// No caption is a figure: such a row is an example whose amounts are zeros.
		isFigure := func(c *cell) bool { return hasShape(c.text, korean.ShapeNumber) && !c.shaded }
		if firstInput > 1 && slices.ContainsFunc(cells[1:firstInput], isFigure) && cells[firstInput].text == "0" {
			continue
		}
		hasFrames := slices.ContainsFunc(cells[firstInput:], func(c *cell) bool { return c.is(roleFramed) })
		for i, c := range cells[:firstInput] {
			if c.isText() && (i == 0 || !hasFrames || !open[c.header] && c.shaded) {
				captioned[c.header] = true
			}
		}
	}
	return open, captioned
}

var namesRows = pattern(`(?:항목|구분|분류|과목|비목)$`)

// markExamples tells the text in a band's rows apart: the captions of rows,
// worked examples, and printed values.
func (g *grid) markExamples(b *band) {
	open, captioned := g.surveyColumns(b)
	for _, cells := range b.rows {
		filled := count(cells, func(c *cell) bool { return c.isText() || c.is(roleSample) || ordinal().MatchString(c.text) })
		worked := 2*filled >= len(cells) && filled > 1 || (len(cells) < 4 || g.worked) && filled > 0
		leading, amongStandIns := true, 2*count(cells, (*cell).hasStandIn) > len(cells)
		for i, c := range cells {
			inInk := inGuideInk(c.lines) && !inGuideInk(c.header.lines)
			isCaption := leading && (c.shaded || c.RowSpan() > b.depth || isTotal(c.text) || captioned[c.header] && !inInk)
			inNumberColumn := leading && c.is(roleLabel, roleFixed, roleMark) && (i == 0 || c.Width() < 15*millimetre) && !open[c.header]
			switch {
			case ordinal().MatchString(c.text) && (inNumberColumn || i == 0 && g.isCorner(c.header)):
				c.role, c.sites = roleLabel, nil
			case c.is(roleFramed) && c.text == "( )" && len(c.lines) == 1 && isAnswer(c.header.text):
				c.makeOption()
			case c.is(roleFramed) && c.header.text == "단위" && isBareMark(c):
				c.role, c.sites = roleMark, nil
				if slices.ContainsFunc(cells[:i], func(n *cell) bool { return n.is(roleSample) && n.text != "0" }) {
					c.role = roleSample
				}
			case !c.is(roleLabel, roleFixed) || c.text == "":
				leading = leading && c.is(roleMark) && !hasLetters(c.text)
			case g.labelsRestOfColumn(c):
			case isCaption || wordList().MatchString(c.text) && !open[c.header] && !inInk:
			case inInk, !leading && amongStandIns, worked && open[c.header] && !isNote(c.text), readsAsSample(c.Text()) || strings.Trim(c.text, ".…") == "":
				c.role, leading = roleSample, false
				if !inInk && (hasShape(c.text, korean.ShapeMobile, korean.ShapeDate) || g.isNameOfPerson(c.text)) {
					g.note(signWorkedRow)
				}
			case !leading && !open[c.header] && namesRows().MatchString(c.header.text):
				// A second column of captions, beside the first one's blanks.
			case !leading:
				c.role = roleFixed
			}
		}
	}
}

// isExampleRow reports whether c's row is marked as a worked example.
func (g *grid) isExampleRow(c *cell) bool {
	for n := g.at(c.Row(), 0); n != nil && n.Col() <= c.Col(); n = g.at(c.Row(), n.lastCol()+1) {
		if n.RowSpan() == c.RowSpan() && n.Width() < 25*millimetre && exampleArea().MatchString(korean.Letters(n.text)) {
			return true
		}
	}
	return false
}
