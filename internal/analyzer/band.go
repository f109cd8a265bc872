package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// A band is a run of column headers and the rows under it.
type band struct {
	headers []*cell
	rows    [][]*cell
	// depth is the number of rows that one record takes.
	depth int
}

// recordOf returns the number of the record that a row belongs to. Where the
// first blank of each record spans several rows, those rows are one record.
func (b *band) recordOf(row int) int {
	first := b.rows[0][0]
	if b.depth > 1 || !first.isInput() || first.RowSpan() < 2 || len(b.rows) < 2*first.RowSpan() || len(b.rows[1]) >= len(b.headers)-1 {
		return row / b.depth
	}
	record := -1
	for _, cells := range b.rows[:row+1] {
		if cells[0].Col() == first.Col() {
			record++
		}
	}
	return record
}

func (b *band) name() string { return b.headers[0].Address() + "/rows" }

// findBands finds the runs of headers, top to bottom.
func (g *grid) findBands() {
	for row := range g.table.Rows() - 1 {
		var run []*cell
		for c := g.at(row, 0); ; c = g.at(row, c.lastCol()+1) {
			isHeader := c != nil && c.lastRow() == row && c.mayHeadColumn() && !g.isInPlaceOfValue(c)
			if len(run) > 0 && (!isHeader || g.startsAgain(run, c)) {
				g.tryBand(run)
				run = nil
			}
			if isHeader {
				run = append(run, c)
			} else if c == nil {
				break
			}
		}
	}
}

func (c *cell) mayHeadColumn() bool {
	if c.header != nil || c.hasOptions() || isNote(c.text) && !c.is(roleLabel) || isSentence(c.text) && !c.isShortAnswer() {
		return false
	}
	return c.is(roleLabel) || c.shaded && c.is(roleFramed, roleSample, roleFixed) || c.is(roleFramed) && yearGap().MatchString(c.text)
}

// isShortAnswer reports whether a cell is a word such as 해당없음, which only ends like a sentence.
func (c *cell) isShortAnswer() bool {
	return strings.HasSuffix(c.text, "음") && len(c.text) <= len("해당 없음")
}

// isInPlaceOfValue reports whether a plain cell after a shaded label holds guide
// text, or a word such as TEL with room after it.
func (g *grid) isInPlaceOfValue(c *cell) bool {
	label := g.left(c)
	if c.shaded || label == nil {
		return false
	}
	if label.is(roleLabel) && label.shaded && inGuideInk(c.lines) && !inGuideInk(label.lines) {
		return true
	}
	for label != nil && !label.shaded {
		label = g.at(c.Row(), label.Col()-1)
	}
	return label.is(roleLabel) && c.leavesRoom() && g.opensValue(c.text)
}

var yearGap = pattern(`^20\d?·*년·*도?$`)

// startsAgain reports whether the same headers begin a second time, as when a
// list goes on beside itself.
func (g *grid) startsAgain(run []*cell, c *cell) bool {
	return len(run) > 1 && c.text == run[0].text && g.above(c) == g.above(run[0]) || g.copyFrom > 0 && c.Col() == g.copyFrom
}

// tryBand makes a band of a run of labels, if rows that wait for values follow it.
func (g *grid) tryBand(run []*cell) {
	last := run[len(run)-1]
	next := g.at(last.lastRow(), last.lastCol()+1)
	if next.is(roleMark) && hasColon(next.text) {
		return
	}
	if next.isInput() && next.lastRow() == last.lastRow() && next.header == nil && !next.shaded &&
		(len(run) == 1 || next.Width() > 8*millimetre) && (isBoxed(next) || !next.is(roleEmpty)) {
		// The last label is that of the cell beside it.
		if run = run[:len(run)-1]; len(run) < 3 {
			return
		}
	}
	b := &band{headers: run, depth: g.recordDepth(run)}
	end := g.table.Rows()
	// The rows go no further than the label that spans them and their headers.
	if group := g.at(last.lastRow(), run[0].Col()-1); group.is(roleLabel) && group.lastRow() > last.lastRow() {
		end = group.lastRow() + 1
	}
	for row := last.lastRow() + 1; row < end || row == end && row < g.table.Rows() && g.isTotalRow(g.at(row, last.Col())); row++ {
		cells := g.cellsUnder(run, row)
		if len(cells) == 0 {
			continue
		}
		if !g.continues(b, cells) {
			break
		}
		b.rows = append(b.rows, cells)
	}
	if len(b.rows) == 0 || !g.isConvincing(b) {
		return
	}
	for i, cells := range b.rows {
		for _, c := range cells {
			c.band, c.header = b, headerOver(run, c)
			if b.depth == 2 && i%2 == 0 && c.header.RowSpan() == 1 && c.RowSpan() == 1 && g.above(c.header).is(roleLabel) && !g.isTotalRow(c) {
				c.header = g.above(c.header)
			}
			c.header.band = b
		}
	}
	for _, h := range run {
		if h.band = b; !h.hasSites() || h.is(roleSample) {
			h.role = roleLabel
		}
	}
	g.markExamples(b)
}

// recordDepth is 2 where two rows of headers are stacked column for column,
// and the rows under them repeat that shape.
func (g *grid) recordDepth(run []*cell) int {
	stacked := 0
	tall := false
	for _, h := range run {
		up, down := g.above(h), g.below(h)
		if down == nil || h.RowSpan() == 2 && down.RowSpan() != 2 {
			return 1
		}
		tall = tall || down.RowSpan() == 2
		isUnderItsLike := up.is(roleLabel) && up.hasColumnsOf(h) && up.shaded == h.shaded
		hasSecondRow := g.below(down) != nil && g.below(down).Width() < 2*h.Width()
		if isUnderItsLike && h.RowSpan() == 1 && down.RowSpan() == 1 && hasSecondRow && korean.ShapeOf(h.text) == korean.ShapeText {
			stacked++
		}
	}
	if stacked == 0 || !tall && stacked < len(run) {
		return 1
	}
	return 2
}

// cellsUnder returns the cells that begin in a row, within the width of the headers.
func (g *grid) cellsUnder(run []*cell, row int) []*cell {
	var cells []*cell
	for c := g.at(row, 0); c != nil; c = g.at(row, c.lastCol()+1) {
		if c.Row() == row && !c.is(roleSpacer) && headerOver(run, c) != nil {
			cells = append(cells, c)
		}
	}
	return cells
}

// overlap returns the width that two cells have in common.
func overlap(a, b *cell) int { return min(a.x+a.Width(), b.x+b.Width()) - max(a.x, b.x) }

// headerOver returns the header that covers most of a cell, or the first of
// several that the cell covers.
func headerOver(run []*cell, c *cell) *cell {
	for _, h := range run {
		if h.hasColumnsOf(c) {
			return h
		}
	}
	for _, h := range run {
		if common := overlap(h, c); 2*common > c.Width() || 4*common > 3*h.Width() {
			return h
		}
	}
	return nil
}

func isWithin(c, h *cell) bool { return h.hasColumnsOf(c) || 4*overlap(h, c) > 3*c.Width() }

// continues reports whether a row belongs to a band, and is not a heading, a
// new header or a row of labelled values.
func (g *grid) continues(b *band, cells []*cell) bool {
	first := cells[0]
	if slices.ContainsFunc(cells, func(c *cell) bool { return isTotal(c.text) }) && len(b.rows) > 0 {
		return slices.ContainsFunc(cells, func(c *cell) bool { return !c.is(roleLabel) })
	}
	spanning, texts, labels, inputs := 0, 0, 0, 0
	for i, c := range cells {
		switch {
		case c.is(roleMark) && isAnswer(c.text):
			return false
		case c.isInput() && !isWithin(c, headerOver(b.headers, c)):
			spanning++
		case i > 0 && g.opensPair(cells[i-1], c, g.right(c)) && !g.isExpectedUnder(b, c), g.statutory && g.isLabelWithRoom(c):
			return false
		}
		if c.isInput() {
			inputs++
		} else if texts++; c.shaded || g.isKnownLabel(c) && !inGuideInk(c.lines) || isNumbered(c) && isNumbered(headerOver(b.headers, c)) {
			labels++
		}
	}
	switch {
	case len(b.rows) == 0 && texts > len(b.headers) && count(cells, func(c *cell) bool { return c.isInput() && c.RowSpan() == 1 }) == 0:
		return false // a further row of headers, beside a blank that has only the upper one
	case inputs == 0 || len(b.rows) == 0 && texts > 3*inputs && count(cells, func(c *cell) bool { return c.is(roleEmpty) }) == 0:
		// A row of nothing but text is an example, unless it reads like headers.
		if slices.ContainsFunc(cells, func(c *cell) bool { return !isWithin(c, headerOver(b.headers, c)) }) {
			return false
		}
		return len(cells) > 1 && 2*labels < texts && len(cells) <= len(b.headers)+1 && (len(b.rows) > 0 || g.looksWorked(b, cells))
	case len(cells) == 1 && len(b.headers) > 1:
		return spanning == 0
	case first.is(roleLabel) && first.RowSpan() > 1 && first.Col() == 0 && len(b.rows) > 0 && b.rows[0][0].Col() > 0:
		return false
	}
	return spanning == 0 || 2*spanning < inputs
}

var itemNumber = pattern(`^(?:\(\d{1,2}\)|[①-⑳]) ?[가-힣]`)

// isNumbered reports whether a cell is one of a form's numbered items: (9) 추천훈격.
func isNumbered(c *cell) bool { return itemNumber().MatchString(c.text) }

// isExpectedUnder reports whether the headers account for a label in the middle of a row: it is in a
// second column of captions, or it and its blank both stand under the name of one party.
func (g *grid) isExpectedUnder(b *band, c *cell) bool {
	h := headerOver(b.headers, c)
	if h.hasColumnsOf(c) {
		return h != b.headers[0] && h.text == b.headers[0].text
	}
	return len(b.rows) > 0 && h == headerOver(b.headers, g.right(c)) && g.head(withoutGloss(h.text)).Class.IsParty()
}

// opensPair reports whether a cell in the middle of a row labels the next one.
func (g *grid) opensPair(left, c, right *cell) bool {
	isIndent := left.is(roleEmpty) && left.Col() == 0 && left.RowSpan() > c.RowSpan()
	if !c.is(roleLabel) || !left.isInput() || isIndent {
		return false
	}
	if right.is(roleLabel) {
		return c.RowSpan() > right.RowSpan() && g.right(right).isInput() && g.parse(c.text).NamesParty()
	}
	return right.isInput() && (c.shaded && !right.shaded || g.isKnownLabel(c))
}

// row places a cell in its band.
func (g *grid) row(c *cell) *form.Row {
	b := c.band
	index := slices.IndexFunc(b.rows, func(cells []*cell) bool { return slices.Contains(cells, c) })
	column := slices.Index(b.headers, c.header)
	if column < 0 {
		column = len(b.headers) + slices.Index(b.headers, g.below(c.header))
	}
	total := g.isTotalRow(c)
	return &form.Row{
		List: b.name(), Index: b.recordOf(index), Column: column, Total: total,
		Repeatable: !total && b.depth == 1 && c.RowSpan() == 1 && g.isOnlyBandInRow(b, c.Row()),
	}
}

// isOnlyBandInRow reports whether a copy of the row would copy no other blanks.
func (g *grid) isOnlyBandInRow(b *band, row int) bool {
	for c := g.at(row, 0); c != nil; c = g.at(row, c.lastCol()+1) {
		if c.isInput() && c.RowSpan() == 1 && c.band != b && c.Width() > 8*millimetre {
			return false
		}
	}
	return true
}
