package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// widestBox is the most that a box for one character measures.
const widestBox = 12 * millimetre

// findSeries finds the cells that share one value.
func (g *grid) findSeries() {
	if g.findBoxTable() {
		return
	}
	for _, c := range g.cells {
		if c.is(roleEmpty) && c.pieceOf == nil && !c.holdsTable() {
			_ = g.findDigitColumns(c) || g.findDateCells(c) || g.findBoxes(c) || g.findJoinedCells(c) || g.findPeriodCells(c)
		}
		g.joinDateCells(c)
	}
}

// makeSeries gives each cell the site for its piece.
func makeSeries(cells []*cell, typ form.Type, piece func(i int) (form.Piece, int)) {
	for i, c := range cells {
		s := c.wholeSite(form.KindSplit)
		s.Series, s.Expects.Type = cells[0].Address()+"#0*", typ
		s.Gaps[0].Piece, s.Gaps[0].Index = piece(i)
		c.sites, c.pieceOf = []*site{s}, cells[0]
	}
}

// findBoxTable takes a table of nothing but small boxes as one series.
func (g *grid) findBoxTable() bool {
	var boxes []*cell
	for _, c := range g.cells {
		switch {
		case c.is(roleEmpty) && c.Width() <= widestBox && isBoxed(c) && c.Borders().Top.Style != 0 && g.height(c) > 3*millimetre:
			boxes = append(boxes, c)
		case c.is(roleEmpty) && c.Width() > widestBox && isBoxed(c) || c.is(roleLabel, roleLabelled, roleFramed) && !isNote(c.text):
			return false
		}
	}
	if len(boxes) < 3 {
		return false
	}
	// Where lines make the spaces between the boxes look like boxes too, those are the narrow ones.
	widest := slices.MaxFunc(boxes, func(a, b *cell) int { return a.Width() - b.Width() }).Width()
	boxes = slices.DeleteFunc(boxes, func(c *cell) bool { return c.Width() < widest*2/3 })
	for _, c := range g.cells {
		if c.is(roleEmpty) && !slices.Contains(boxes, c) {
			c.role = roleSpacer
		}
	}
	makeBoxes(boxes, slices.ContainsFunc(g.cells, isCrossedOut))
	return true
}

func isCrossedOut(c *cell) bool { return c.is(roleMark) && strings.ContainsAny(c.text, "×xX*") }

// makeBoxes makes a series of one character a box. A masked one takes only the start of its value.
func makeBoxes(boxes []*cell, masked bool) {
	makeSeries(boxes, form.TypeText, func(i int) (form.Piece, int) { return form.PieceLetter, i })
	if masked {
		for _, c := range boxes {
			c.sites[0].Expects.Skeleton = strings.Repeat("□", len(boxes)) + "*"
		}
	}
}

// findBoxes takes a row of small boxes after a label as one series.
func (g *grid) findBoxes(first *cell) bool {
	if left := g.left(first); first.header == nil && left != nil && strings.Contains(left.text, "번호") && g.findBoxesUpTo(first, widestBox*3/2, 8) {
		return true // a long run makes up for the width
	}
	return g.findBoxesUpTo(first, widestBox, 4)
}

// isAmongBoxes reports whether only boxes and marks lie between a cell and the label of a number.
func (g *grid) isAmongBoxes(c *cell) bool {
	passed := 0
	for ; c.is(roleEmpty, roleMark) && c.Width() <= widestBox*3/2; c = g.left(c) {
		passed++
	}
	return passed > 2 && c.is(roleLabel) && strings.Contains(c.text, "번호")
}

func (g *grid) findBoxesUpTo(first *cell, widest, fewest int) bool {
	var boxes []*cell
	for c := first; c.is(roleEmpty, roleMark) && c.Width() <= widest && c.Row() == first.Row(); c = g.right(c) {
		if c.is(roleEmpty) && c.header == first.header && (len(boxes) == 0 || isDivided(g.at(c.Row(), c.Col()-1), c)) {
			boxes = append(boxes, c)
		} else if c.is(roleEmpty) {
			break
		}
	}
	if len(boxes) < fewest || first.header == nil && !g.left(first).is(roleLabel) {
		return false
	}
	makeBoxes(boxes, isCrossedOut(g.right(boxes[len(boxes)-1])))
	return true
}

var placeNames = []string{"조", "천", "백", "십", "억", "만", "일", "원", "천만", "백만", "십만", "십억", "백억"}

// findDigitColumns takes the boxes under 억, 천, 백, 십 and so on as one amount.
func (g *grid) findDigitColumns(first *cell) bool {
	var boxes []*cell
	isPlace := func(c *cell) bool {
		return c.is(roleEmpty) && c.header != nil && slices.Contains(placeNames, c.header.text)
	}
	spare := first.header != nil && slices.Contains([]string{"빈칸수", "공란수"}, korean.Letters(first.header.text))
	c := first
	if spare {
		c = g.right(c)
	}
	for ; isPlace(c); c = g.right(c) {
		if boxes = append(boxes, c); c.header.text == "일" || c.header.text == "원" {
			break
		}
	}
	if len(boxes) < 4 {
		return false
	}
	if spare {
		boxes = slices.Insert(boxes, 0, first)
	}
	makeSeries(boxes, form.TypeMoney, func(i int) (form.Piece, int) {
		if spare && i == 0 {
			return form.PieceSpare, 0
		}
		return form.PieceDigit, len(boxes) - 1 - i
	})
	return true
}

var datePart = pattern(`^(?:([년연年])|([월月])|([일日])생?)·*\(?[A-Za-z]*\)?$`)

// datePiece reads a header or unit that names one piece of a date.
func datePiece(text string) (form.Piece, bool) {
	if len(text) > 16 {
		return "", false
	}
	match := datePart().FindStringSubmatch(text)
	if match == nil {
		return "", false
	}
	return datePieces[slices.IndexFunc(match[1:], func(s string) bool { return s != "" })], true
}

// findDateCells takes the cells under, or in front of, 년, 월 and 일 as one date.
func (g *grid) findDateCells(first *cell) bool {
	var cells []*cell
	var pieces []form.Piece
	for c := first; c.is(roleEmpty) && c.pieceOf == nil; c = g.right(c) {
		piece, ok := g.pieceOfCell(c, first)
		if mark := g.right(c); !ok && mark.is(roleMark, roleFramed) {
			if piece, ok = datePiece(mark.text); ok {
				cells, pieces, c = append(cells, c), append(pieces, piece), mark
				continue
			}
		}
		if !ok || slices.Contains(pieces, piece) {
			break
		}
		cells, pieces = append(cells, c), append(pieces, piece)
	}
	if len(cells) < 2 {
		return false
	}
	makeSeries(cells, form.TypeDate, func(i int) (form.Piece, int) { return pieces[i], 0 })
	return true
}

// pieceOfCell tells the piece of a date by the header: its own, or one such as
// 월일 that it shares with its neighbour.
func (g *grid) pieceOfCell(c, first *cell) (form.Piece, bool) {
	if c.header == nil {
		return "", false
	}
	if piece, ok := datePiece(c.header.text); ok {
		return piece, true
	}
	parts := []rune(korean.Letters(c.header.text))
	position := 0
	for n := first; n != c; n = g.right(n) {
		position++
	}
	if c.header != first.header || c.header.hasColumnsOf(c) || position >= len(parts) || len(parts) > 3 {
		return "", false
	}
	return datePiece(string(parts[position]))
}

// findJoinedCells takes cells with a hyphen, a tilde or an @ between them as one
// number, period or mail address.
func (g *grid) findJoinedCells(first *cell) bool {
	cells := []*cell{first}
	joint := ""
	for {
		mark := g.right(cells[len(cells)-1])
		if !mark.is(roleMark) || mark.hasSites() || !g.right(mark).is(roleEmpty) || joint != "" && mark.text != joint {
			break
		}
		cells, joint = append(cells, g.right(mark)), mark.text
	}
	switch {
	case len(cells) == 2 && (strings.ContainsAny(joint, "~∼～") || joint == "부터"):
		makeSeries(cells, form.TypePeriod, func(i int) (form.Piece, int) { return form.PieceEdge, i })
	case len(cells) > 1 && strings.ContainsAny(joint, "-－–"):
		makeSeries(cells, form.TypeText, func(i int) (form.Piece, int) { return form.PieceGroup, i })
	case len(cells) == 2 && joint == "@":
		makeSeries(cells, form.TypeText, func(i int) (form.Piece, int) { return form.PieceGroup, i })
		first.sites[0].Expects.Skeleton = joint
	default:
		return false
	}
	return true
}
