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
	var printed []*cell
	for _, c := range g.cells {
		left, right := g.left(c), g.right(c)
		switch {
		case c.band != nil || c.shaded || !c.is(roleLabel, roleFixed) || c.text == "" || ordinal.MatchString(c.text) && !left.is(roleLabel):
		case g.isSample(c, left):
			c.role = roleSample
		case c.is(roleLabel) && g.isPrintedValue(c, left, right):
			if c.role = roleFixed; left.is(roleLabel) && !wordList.MatchString(c.text) {
				printed = append(printed, c)
			}
		}
	}
	// A form cannot know who will fill it in. Where it shows a person's details,
	// and they are not those of its own contact, it shows an example.
	personal := slices.DeleteFunc(slices.Clone(printed), func(c *cell) bool { return !g.isSomeonesDetail(c) })
	if len(personal) > 1 && !issuerWords.MatchString(g.title) && !slices.ContainsFunc(g.cells, func(c *cell) bool { return c.is(roleLabel) && issuerWords.MatchString(c.text) }) {
		for _, c := range personal {
			c.role, c.unmarked = roleSample, true
		}
	}
}

var issuerWords = pattern(`담당|문의|발주|수요|접수|주최|주관|제출처|안내`)

func (g *grid) isSomeonesDetail(c *cell) bool {
	head := g.words.Parse(gloss.ReplaceAllString(g.left(c).text, "")).Head()
	if head.Sense == "personname" || head.Sense == "name" {
		return korean.LooksLikePerson(c.text)
	}
	return (head.Class == vocab.Personal || head.Class == vocab.Contact) && head.Sense != "nationality" && head.Sense != "relation"
}

// isSample reports whether a text cell shows what to write and is no label.
func (g *grid) isSample(c, left *cell) bool {
	above := g.above(c)
	labelled := left.is(roleLabel) && hasLetters(left.text) || above.is(roleLabel) && above.hasColumnsOf(c) || len(g.cells) == 1
	if first, _, _ := strings.Cut(c.text, "("); !labelled || hasLetters(first) && hangulCount(first) < 8 && !inGuideInk(c.lines) && !readsAsSample(first) && c.leavesRoom() {
		return false
	}
	if inGuideInk(c.lines) {
		// Some forms are printed in colour throughout.
		inInkToo := func(n *cell) bool { return n.is(roleLabel) && inGuideInk(n.lines) }
		return !inInkToo(left) && (left.is(roleLabel) || !inInkToo(above)) && !(g.right(c).is(roleEmpty) && g.isKnownLabel(c))
	}
	return readsAsSample(c.Text()) && (!g.right(c).takesValue() || c.is(roleLabel) && !g.isKnownLabel(c))
}

// isPrintedValue reports whether a short text is a value that the form has
// filled in, or a choice of words to circle.
func (g *grid) isPrintedValue(c, left, right *cell) bool {
	if g.isKnownLabel(c) && !(left.is(roleLabel) && left.shaded && right.is(roleLabel) && right.shaded) {
		return false
	}
	if wordList.MatchString(c.text) && (left.takesValue() || !right.isInput()) {
		return true
	}
	if !slices.Contains([]korean.Shape{korean.ShapeText, korean.ShapeProse, korean.ShapeYesNo, korean.ShapeDuration}, korean.ShapeOf(c.text)) {
		return !right.takesValue()
	}
	return left.is(roleLabel) && left.RowSpan() == c.RowSpan() && !right.isInput() && (left.shaded && !g.below(c).takesValue() || left.shaded && g.below(left).is(roleLabel) || g.isKnownLabel(left) && !left.leavesRoom() && korean.LooksLikePerson(c.text))
}
