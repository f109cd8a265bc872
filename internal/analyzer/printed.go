package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// judgeValues sorts the text cells outside bands into labels, samples and
// printed values.
func (g *grid) judgeValues() {
	isIssuers := issuerWords().MatchString(g.title)
	for _, c := range g.cells {
		left, right := g.left(c), g.right(c)
		switch {
		case c.band != nil || c.shaded || !c.is(roleLabel, roleFixed) || c.text == "" || ordinal().MatchString(c.text) && !left.is(roleLabel):
		case g.isSample(c, left):
			c.role = roleSample
		case g.worked && !isIssuers && g.isExampleValue(c, left, right):
			c.role, c.unmarked = roleSample, true
		case c.is(roleLabel) && g.isPrintedValue(c, left, right):
			c.role = roleFixed
			if left.is(roleLabel) && !isIssuers {
				g.noteSign(c, left)
			}
		}
		if c.is(roleSample, roleFramed) && left.is(roleLabel) && c.isMarkedAsSample() {
			g.note(signMarkedSample)
		}
	}
}

func (c *cell) isMarkedAsSample() bool {
	isPhone := c.hasSites() && c.sites[0].Sample != "" && phoneStandIn().MatchString(c.text)
	return isPhone || exampleMark().MatchString(c.text) || sampleValue().MatchString(c.text)
}

var issuerWords = pattern(`담당|문의|발주|수요|접수|주최|주관|제출처|안내`)

// noteSign records a printed value that a form could not know beforehand.
func (g *grid) noteSign(value, label *cell) {
	if slices.ContainsFunc(g.rowLabels(value), func(c *cell) bool { return issuerWords().MatchString(c.text) }) {
		return
	}
	head := g.head(withoutGloss(label.text))
	switch {
	case printedDate().MatchString(value.text):
		g.note(signPrintedDate)
	case head.Sense == "personname" || head.Sense == "name" || head.Class.IsParty():
		if g.isNameOfPerson(value.text) {
			g.note(signPrintedPerson)
		}
	case (head.Class == vocab.Personal || head.Class == vocab.Contact) && head.Sense != "nationality" && head.Sense != "relation":
		g.note(signPrintedContact)
	}
}

// isExampleValue reports whether a text cell of a worked example stands where a value would.
func (g *grid) isExampleValue(c, left, right *cell) bool {
	if !left.is(roleLabel) || !hasLetters(left.text) || left.RowSpan() != c.RowSpan() || left.leavesRoom() && !left.shaded && !g.isKnownLabel(left) {
		return false
	}
	if isSentence(c.text) || isNote(c.text) || len(c.lines) > 2 || c.holdsTable() || wordList().MatchString(c.text) {
		return false
	}
	if left.shaded {
		return !right.takesValue() || right.shaded
	}
	return !right.isInput() && g.left(left).isPairEnd(left) && (!g.isKnownLabel(c) || g.isKnownLabel(left))
}

// isPairEnd reports whether a new pair of label and value can begin after c.
func (c *cell) isPairEnd(label *cell) bool {
	return c == nil || !c.is(roleLabel) || c.RowSpan() > label.RowSpan()
}

// isTelling reports whether a word is a known one, and long enough not to be
// a syllable of a name.
func isTelling(word vocab.Word) bool {
	return word.Class != vocab.Unknown && len(word.Text) > len("가")
}

// isSample reports whether a text cell shows what to write and is no label.
func (g *grid) isSample(c, left *cell) bool {
	above, right, inInk := g.above(c), g.right(c), inGuideInk(c.lines)
	labelled := left.is(roleLabel) && hasLetters(left.text) || (above.is(roleLabel) || above.isQuestion()) && above.hasColumnsOf(c) || len(g.cells) == 1
	if !labelled && (!inInk || askedBy(c.text) == "") {
		return false
	}
	if inInk {
		// Some forms are printed in colour throughout.
		inInkToo := func(n *cell) bool { return n.is(roleLabel) && inGuideInk(n.lines) }
		return !inInkToo(left) && (left.is(roleLabel) || !inInkToo(above)) && (!right.is(roleEmpty) || !g.isKnownLabel(c))
	}
	// A short note at the top of a tall box says what to write there.
	if isNote(c.text) && len(c.lines) == 1 && hangulCount(c.text) < 30 && c.Height() > proseHeight && right == nil && (left == nil || left.shaded) {
		return true
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(c.text, "※", "("), "(")
	opensWithLabel := hasLetters(first) && hangulCount(first) < 8 && !readsAsSample(first)
	if c.leavesRoom() && (opensWithLabel || g.statutory && c.is(roleLabel) && !isNote(c.text)) {
		return false
	}
	return readsAsSample(c.Text()) && (!right.takesValue() || c.is(roleLabel) && !g.isKnownLabel(c))
}

// isPrintedValue reports whether a short text is a value that the form has
// filled in, or a choice of words to circle.
func (g *grid) isPrintedValue(c, left, right *cell) bool {
	isBetweenLabels := left.is(roleLabel) && left.shaded && right.is(roleLabel) && right.shaded
	endsPair := left.is(roleLabel) && !right.isInput()
	switch {
	case g.statutory && c.leavesRoom() && left.leavesRoomAsLabel(), g.isKnownLabel(c) && !isBetweenLabels, c.leavesRoom() && g.opensValue(c.text):
		return false
	case wordList().MatchString(c.text) && (left.takesValue() || !right.isInput()):
		return true
	case endsPair && g.parse(left.text).NamesParty() && g.isNameOfPerson(c.text):
		return true
	case !hasShape(c.text, korean.ShapeText, korean.ShapeProse, korean.ShapeYesNo, korean.ShapeDuration):
		return !right.takesValue()
	case !endsPair || left.RowSpan() != c.RowSpan():
		return false
	case left.shaded && (!g.below(c).takesValue() || g.below(left).is(roleLabel)):
		return true
	}
	return g.isKnownLabel(left) && !left.leavesRoom() && korean.LooksLikePerson(c.text)
}
