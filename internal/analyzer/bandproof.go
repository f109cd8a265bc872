package analyzer

import (
	"slices"

	"github.com/seogi/seogi/internal/korean"
)

// isConvincing weeds out labels that merely stand above other labels and their blanks.
func (g *grid) isConvincing(b *band) bool {
	run, first := b.headers, b.rows[0]
	switch {
	case alternatesShade(run) || g.holdsValue(run):
		return false // labels and printed values, by turns
	case len(run) == 2 && run[0].shaded && !run[1].shaded && first[0].shaded && !g.isCorner(run[0]):
		return false // one such pair, over others
	case !b.hasInputs() || g.isStackOfLabels(b) || b.isOutOfLine() || b.hasPairsUnderHeaders() && !g.isCorner(run[0]):
		return false
	case len(run) == 1:
		return g.isLoneHeader(run[0], first[0])
	case first[0].is(roleLabel) && count(first, (*cell).isInput) == 1 && !ordinal().MatchString(first[0].text):
		// Over one column of labelled blanks may stand a header, or a printed value.
		last := run[len(run)-1]
		return last.shaded || g.isCorner(run[0]) || g.isKnownLabel(last)
	}
	return true
}

// isOutOfLine reports whether the first row plainly owes nothing to the headers:
// none of their inner edges goes on down, or it has shaded labels where they are plain.
func (b *band) isOutOfLine() bool {
	first := b.rows[0]
	if isTotal(first[0].text) {
		return false
	}
	goesOn := func(h *cell) bool {
		return slices.ContainsFunc(first, func(c *cell) bool { return max(c.x-h.x, h.x-c.x) < 2*millimetre })
	}
	if len(b.headers) > 2 && 2*count(b.headers[1:], goesOn) < len(b.headers)-1 && count(first, (*cell).isText) > 1 {
		return true
	}
	return slices.ContainsFunc(first, func(c *cell) bool {
		h := headerOver(b.headers, c)
		return c.shaded && c.is(roleLabel) && !h.shaded && h.leavesRoom()
	})
}

// hasPairsUnderHeaders reports whether the supposed headers name groups, each over labels and their blanks.
func (b *band) hasPairsUnderHeaders() bool {
	first, groups := b.rows[0], map[*cell]bool{}
	for i, c := range first[1:] {
		if h := headerOver(b.headers, c); c.takesValue() && first[i].is(roleLabel) && first[i].isText() && headerOver(b.headers, first[i]) == h {
			groups[h] = true
		}
	}
	return len(groups) > 1
}

// rank matches the titles over the boxes in which a paper is approved.
var rank = pattern(`^(?:담당자?|책임자|검토|승인|이사|대표(?:이사)?|주무관?|대리|전무|상무|교감|[가-힣]{1,3}장)$`)

// isForApproval reports whether a band is one row of small boxes for the stamps of superiors.
func (b *band) isForApproval() bool {
	isSmall := func(h *cell) bool { return h.Width() < 26*millimetre }
	ranks := count(b.headers, func(h *cell) bool { return rank().MatchString(h.text) })
	return len(b.rows) == 1 && ranks > 1 && ranks >= len(b.headers)-1 && count(b.headers, isSmall) == len(b.headers)
}

func alternatesShade(run []*cell) bool {
	changes := 0
	for i, h := range run[1:] {
		if h.shaded != run[i].shaded {
			changes++
		}
	}
	return changes > 1 && 2*changes >= len(run)
}

// hasInputs reports whether any row waits for a value, or shows one in guide ink.
func (b *band) hasInputs() bool {
	return slices.ContainsFunc(slices.Concat(b.rows...), func(c *cell) bool {
		return c.isInput() || inGuideInk(c.lines) && !inGuideInk(headerOver(b.headers, c).lines)
	})
}

// isStackOfLabels reports whether supposed headers each leave room for a value
// of their own, over a row that holds more labels.
func (g *grid) isStackOfLabels(b *band) bool {
	run, first := b.headers, b.rows[0]
	if opener := run[0]; opener.RowSpan() > 1 || g.statutory && len(run) > 2 {
		run = run[1:] // it names the group
	}
	if slices.ContainsFunc(run, func(h *cell) bool { return !h.leavesRoom() }) {
		return false
	}
	if !g.statutory && count(first, (*cell).isInput) == 0 && g.looksWorked(b, first) {
		return false
	}
	return slices.ContainsFunc(first, func(c *cell) bool {
		return !c.is(roleEmpty, roleFramed, roleMark) && !ordinal().MatchString(c.text) || c.hasOptions()
	})
}

// isLoneHeader reports whether a single label heads the input right under it.
func (g *grid) isLoneHeader(h, c *cell) bool {
	if g.isHeading(h) || h.hasSites() || !c.isInput() || !isWithin(c, h) || c.Row() != h.lastRow()+1 || c.is(roleLabelled) && !h.shaded {
		return false
	}
	if h.text == "No." && h.leavesRoom() && c.hasSites() {
		return false // the serial number of a slip, over its date
	}
	left := g.left(c)
	hasOwnLabel := left.is(roleLabel) && left.Row() > h.Row()
	return !hasOwnLabel || h.shaded && g.isCorner(g.at(h.lastRow(), left.Col()))
}

// holdsValue reports whether a run of supposed headers has a printed value in it.
func (g *grid) holdsValue(run []*cell) bool {
	figures := count(run, func(h *cell) bool {
		shape := korean.ShapeOf(h.text)
		return !h.shaded && !yearOnly().MatchString(h.text) && (printedDate().MatchString(h.text) || shape == korean.ShapeCode || shape == korean.ShapeMobile)
	})
	if figures > 1 && figures < len(run)-1 {
		return true
	}
	for i, h := range run[1:] {
		before := g.head(run[i].text)
		isContact := hasShape(h.text, korean.ShapeMobile, korean.ShapePhone, korean.ShapeEmail, korean.ShapeAddress)
		if before.Sense == "personname" && g.isNameOfPerson(h.text) || before.Class.IsAttribute() && (isContact || printedDate().MatchString(h.text)) {
			return true
		}
	}
	return false
}

// looksWorked tells the first row of examples from a second row of headers.
func (g *grid) looksWorked(b *band, cells []*cell) bool {
	if b.headers[len(b.headers)-1].shaded && !cells[len(cells)-1].shaded {
		return true
	}
	return slices.ContainsFunc(cells, func(c *cell) bool {
		isFigure := !hasShape(c.text, korean.ShapeText, korean.ShapeDuration, korean.ShapeYesNo) && !yearOnly().MatchString(c.text)
		return isFigure || inGuideInk(c.lines) || readsAsSample(c.text)
	})
}

var yearOnly = pattern(`^['‘’]?\d{1,4}·*(?:년도?|월|차|주|일)?$`)

func (g *grid) isCorner(c *cell) bool {
	return c != nil && (c.Diagonal() || c.is(roleEmpty) || slices.Contains([]string{"구분", "항목", "번호", "연번", "순번", "no"}, korean.Letters(c.text)))
}
