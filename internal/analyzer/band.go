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
			isHeader := c != nil && c.lastRow() == row && c.mayHeadColumn()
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
	if c.header != nil || c.hasOptions() || isNote(c.text) && !c.is(roleLabel) || isSentence(c.text) {
		return false
	}
	return c.is(roleLabel) || c.shaded && c.is(roleFramed, roleSample, roleFixed) || c.is(roleFramed) && yearGap.MatchString(c.text)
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
	if next := g.at(last.lastRow(), last.lastCol()+1); next.isInput() && next.lastRow() == last.lastRow() && next.header == nil && !next.shaded &&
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
		if h.RowSpan() == 1 && down.RowSpan() == 1 && korean.ShapeOf(h.text) == korean.ShapeText && up.is(roleLabel) && up.hasColumnsOf(h) && up.shaded == h.shaded && g.below(down) != nil {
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
		case i > 0 && i+1 < len(cells) && g.opensPair(cells[i-1], c, cells[i+1]), g.statutory && g.isLabelWithRoom(c):
			return false
		}
		if c.isInput() {
			inputs++
		} else if texts++; c.shaded || g.isKnownLabel(c) {
			labels++
		}
	}
	switch {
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

// opensPair reports whether a cell in the middle of a row labels the next one.
func (g *grid) opensPair(left, c, right *cell) bool {
	if !c.is(roleLabel) || !left.isInput() {
		return false
	}
	if right.is(roleLabel) {
		return c.RowSpan() > right.RowSpan() && g.right(right).isInput() && g.words.Parse(c.text).NamesParty()
	}
	return right.isInput() && (c.shaded && !right.shaded || g.isKnownLabel(c))
}

// holdsValue reports whether a run of supposed headers has a printed value in it.
func (g *grid) holdsValue(run []*cell) bool {
	figures := count(run, func(h *cell) bool {
		shape := korean.ShapeOf(h.text)
		return !h.shaded && !yearOnly.MatchString(h.text) && (printedDate.MatchString(h.text) || shape == korean.ShapeCode || shape == korean.ShapeMobile)
	})
	if figures > 1 && figures < len(run)-1 {
		return true
	}
	for i, h := range run[1:] {
		before := g.words.Parse(run[i].text).Head()
		switch shape := korean.ShapeOf(h.text); {
		case before.Sense == "personname" && g.isNameOfPerson(h.text):
			return true
		case before.Class.IsAttribute() && (printedDate.MatchString(h.text) || shape == korean.ShapeMobile || shape == korean.ShapePhone || shape == korean.ShapeEmail || shape == korean.ShapeAddress):
			return true
		}
	}
	return false
}

// looksWorked tells the first row of examples from a second row of headers.
func (g *grid) looksWorked(b *band, cells []*cell) bool {
	return b.headers[len(b.headers)-1].shaded && !cells[len(cells)-1].shaded || slices.ContainsFunc(cells, func(c *cell) bool {
		shape := korean.ShapeOf(c.text)
		return shape != korean.ShapeText && shape != korean.ShapeDuration && shape != korean.ShapeYesNo && yearOnly.FindString(c.text) == "" || inGuideInk(c.lines) || readsAsSample(c.text)
	})
}

var yearOnly = pattern(`^['‘’]?\d{1,4}·*(?:년도?|월|차|주|일)?$`)

// isConvincing weeds out labels that merely stand above other labels and their blanks.
func (g *grid) isConvincing(b *band) bool {
	run, first := b.headers, b.rows[0]
	hasInputs := slices.ContainsFunc(b.rows, func(cells []*cell) bool {
		return slices.ContainsFunc(cells, func(c *cell) bool { return c.isInput() || inGuideInk(c.lines) && !inGuideInk(headerOver(run, c).lines) })
	})
	allRoomy := !slices.ContainsFunc(run, func(h *cell) bool {
		return !h.leavesRoom() && (h.RowSpan() == 1 && (!g.statutory || len(run) < 3) || h != run[0])
	})
	shadeChanges := 0
	for i, h := range run[1:] {
		if h.shaded != run[i].shaded {
			shadeChanges++
		}
	}
	switch {
	case shadeChanges > 1 && 2*shadeChanges >= len(run), g.holdsValue(run):
		return false // labels and printed values, by turns
	case !hasInputs || allRoomy && (g.statutory || count(first, (*cell).isInput) > 0 || !g.looksWorked(b, first)) && slices.ContainsFunc(first, func(c *cell) bool {
		return !c.is(roleEmpty, roleFramed, roleMark) && !ordinal.MatchString(c.text) || c.hasOptions()
	}):
		return false
	case len(run) == 1:
		left := g.left(first[0])
		return !g.isHeading(run[0]) && !run[0].hasSites() && first[0].isInput() && isWithin(first[0], run[0]) && (!first[0].is(roleLabelled) || run[0].shaded) &&
			(!left.is(roleLabel) || left.Row() <= run[0].Row() || run[0].shaded && g.isCorner(g.at(run[0].lastRow(), left.Col()))) && first[0].Row() == run[0].lastRow()+1
	case first[0].is(roleLabel) && len(slices.DeleteFunc(slices.Clone(first), func(c *cell) bool { return !c.isInput() })) == 1 && !ordinal.MatchString(first[0].text):
		// Over one column of labelled blanks may stand a header, or a printed value.
		last := run[len(run)-1]
		return last.shaded || g.isCorner(run[0]) || g.isKnownLabel(last)
	}
	return true
}

func (g *grid) isCorner(c *cell) bool {
	return c != nil && (c.Diagonal() || c.is(roleEmpty) || slices.Contains([]string{"구분", "항목", "번호", "연번", "순번", "no"}, korean.Letters(c.text)))
}

var namesRows = pattern(`(?:항목|구분|분류|과목|비목)$`)

// markExamples tells the text in a band's rows apart: the captions of rows,
// worked examples, and printed values.
func (g *grid) markExamples(b *band) {
	isText := func(c *cell) bool { return c.is(roleLabel, roleFixed) && c.text != "" && !ordinal.MatchString(c.text) }
	// A column is open if some row leaves it empty, and captioned if some row
	// has text there and nothing after it.
	open, captioned := map[*cell]bool{}, map[*cell]bool{}
	for _, cells := range b.rows {
		if g.isTotalRow(cells[len(cells)-1]) {
			continue
		}
		firstInput := slices.IndexFunc(cells, (*cell).isInput)
		bare := firstInput >= 0 && !slices.ContainsFunc(cells[firstInput:], func(c *cell) bool {
			return c.is(roleSample) && hasLetters(c.text) && c.text != "0" || isText(c) && !wordList.MatchString(c.text)
		})
		for i, c := range cells {
			open[c.header] = open[c.header] || c.is(roleEmpty, roleFramed)
			captioned[c.header] = captioned[c.header] || bare && i < firstInput && isText(c) && cells[len(cells)-1].is(roleEmpty, roleFramed) && (i == 0 || !slices.ContainsFunc(cells[firstInput:], func(c *cell) bool { return c.is(roleFramed) }) || !open[c.header] && c.shaded)
		}
	}
	for _, cells := range b.rows {
		filled := len(slices.DeleteFunc(slices.Clone(cells), func(c *cell) bool { return !isText(c) && !c.is(roleSample) && !ordinal.MatchString(c.text) }))
		worked := 2*filled >= len(cells) && filled > 1 || (len(cells) < 4 || g.worked) && filled > 0
		leading := true
		for _, c := range cells {
			inInk := inGuideInk(c.lines) && !inGuideInk(c.header.lines)
			isCaption := leading && (c.shaded || c.RowSpan() > b.depth || isTotal(c.text) || captioned[c.header] && !inInk)
			switch {
			case leading && c.is(roleLabel, roleFixed, roleMark) && ordinal.MatchString(c.text) && (c == cells[0] || c.Width() < 15*millimetre) && !open[c.header] || c == cells[0] && ordinal.MatchString(c.text) && g.isCorner(c.header):
				c.role, c.sites = roleLabel, nil
			case !c.is(roleLabel, roleFixed) || c.text == "":
				leading = leading && c.is(roleMark) && !hasLetters(c.text)
			case isCaption || wordList.MatchString(c.text) && !open[c.header] && !inInk:
			case inInk || worked && open[c.header] && !isNote(c.text) || readsAsSample(c.Text()) || strings.Trim(c.text, ".…") == "":
				c.role, leading = roleSample, false
				if shape := korean.ShapeOf(c.text); !inInk && (shape == korean.ShapeMobile || shape == korean.ShapeDate || g.isNameOfPerson(c.text)) {
					g.signs[signWorkedRow] = true
				}
			case !leading && !open[c.header] && namesRows.MatchString(c.header.text):
				// A second column of captions, beside the first one's blanks.
			case !leading:
				c.role = roleFixed
			}
		}
	}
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

// findStrips takes labels that are each followed by several like blanks as a
// table whose items are its columns.
func (g *grid) findStrips() {
	strip := func(label *cell) (cells []*cell) {
		for c := g.right(label); label.is(roleLabel) && label.band == nil && c.takesValue() && !strings.Contains(c.text, "☎") && c.header == nil && c.pieceOf == nil && c.Row() == label.Row() && c.Width() > widestBox && isDivided(g.left(c), c); c = g.right(c) {
			cells = append(cells, c)
		}
		return cells
	}
	for _, label := range g.cells {
		cells, list := strip(label), label.Address()+"/rows"
		if len(cells) < 2 || cells[0].strip != nil {
			continue
		}
		for index := 0; label != nil && len(strip(label)) == len(cells); index, label = index+1, g.below(label) {
			if index == 0 && (g.below(label) == nil || len(strip(g.below(label))) != len(cells)) {
				break
			}
			for column, c := range strip(label) {
				c.strip = &form.Row{List: list, Index: index, Column: column}
			}
		}
	}
}
