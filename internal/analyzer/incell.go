package analyzer

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// ownSites returns the room that a cell of words leaves for their values.
func (g *grid) ownSites(c *cell) []*site {
	if sites := g.labelsInLines(c); sites != nil {
		return sites
	}
	s := g.boxUnderNotes(c)
	if s == nil {
		s = g.boxUnderQuestion(c)
	}
	if s == nil && c.is(roleLabel) {
		s = g.labelInCell(c)
	}
	if s == nil {
		return nil
	}
	return []*site{s}
}

// labelInCell returns the site of a label that no other cell answers and that
// leaves room beside or under itself, as on statutory forms.
func (g *grid) labelInCell(c *cell) *site {
	last := 0
	for i, l := range c.lines {
		if !l.isEmpty() {
			last = i
		}
	}
	l := c.lines[last]
	size := max(l.paragraph.ShapeAt(0).Size, 600)
	tall := g.height(c) > (last+2)*size*13/10
	spare := c.Width() - korean.Width(l.text[:endOf(l.text)])*size/2
	hasRoom := spare >= 15*millimetre || tall && last+1 < len(c.lines) || (tall || c.leavesRoom()) && c.Width() > 30*millimetre
	awaits := last+1 < len(c.lines) // an empty line waits under the label
	isPushedLeft := len(l.text)-endOf(l.text) > 7 && indentOf(l.text) < 3 && g.left(c).is(roleLabel)
	asks := isSetLeft(l.paragraph) || (awaits || isPushedLeft) && !c.shaded && g.head(c.text).Class.IsAttribute()
	if !hasRoom || last > 2 || !asks || isTitle(l) || !g.standsAlone(c) {
		return nil
	}
	groups, others := g.labelsBefore(c)
	prose := g.height(c) > proseHeight && (awaits || g.height(c) > 2*proseHeight && c.Width() > 100*millimetre)
	isPrintedValue := len(others) > 0 && others[0] == g.left(c) && others[0].shaded && !c.shaded && !g.opensValue(c.text)
	isBanner := c.shaded && len(groups)+len(others) == 0
	if isPrintedValue || isBanner || !prose && !awaits && !g.asksByItsCompany(c, groups, others) {
		return nil
	}

	s := &site{}
	s.Kind, s.Expects.Type, s.Label = form.KindLabelInCell, form.TypeText, cleanLabel(c.text)
	for _, label := range others {
		s.Beside = append(s.Beside, cleanLabel(label.text))
	}
	s.Groups = texts(groups)
	switch {
	case awaits:
		next := c.lines[last+1]
		s.Gaps = []form.Gap{next.gap(0, len(next.text), form.ModeExact)}
	case tall:
		s.Gaps = []form.Gap{l.gap(endOf(l.text), len(l.text), form.ModeBelow)}
	default:
		s.Gaps = []form.Gap{l.gap(endOf(l.text), len(l.text), form.ModeSpace)}
	}
	if prose {
		s.Kind = form.KindProse
	} else if c.shaded {
		s.OffLimits = form.OfficeUse // statutory forms say: do not write in the shaded boxes
	}
	return s
}

// valueOpener matches what no vocabulary is needed to see as the start of a value: 1지망, H.P, T., 집), (漢字).
var valueOpener = pattern(`^(?:\d·?(?:지망|순위)|[A-Z][./\x{B7}](?:[A-Z]\.?)?|\pL{1,4}\)|\(\p{Han}{2}\)|故)$`)

// opensValue reports whether text in a cell for a value only says which: 은행, Tel., 1지망.
func (g *grid) opensValue(text string) bool {
	phrase := g.parse(text)
	if len(phrase) == 1 && (phrase[0].Class.IsAttribute() || phrase[0].Class == vocab.Facet) {
		return true
	}
	return valueOpener().MatchString(text)
}

// labelsInLines returns a site after each line of a cell whose lines all say which value follows.
func (g *grid) labelsInLines(c *cell) []*site {
	if len(c.lines) < 2 || !isSetLeft(c.lines[0].paragraph) || c.shaded || !g.standsAlone(c) || !g.listsLabels(c) {
		return nil
	}
	groups, _ := g.pairLabels(c)
	var sites []*site
	for _, l := range c.lines {
		s := l.addWhole(form.KindLabelInCell, endOf(l.text), len(l.text), form.ModeSpace)
		s.Label, s.Groups = cleanLabel(l.text), texts(groups)
		sites = append(sites, s)
	}
	return sites
}

// listsLabels reports whether each line of a cell is a short label, and most are known ones.
func (g *grid) listsLabels(c *cell) bool {
	known := 0
	for _, l := range c.lines {
		label := cleanLabel(l.text)
		switch {
		case g.opensValue(label) || g.left(c).is(roleLabel) && hangulCount(label) < 9 && g.head(label).Class.IsAttribute():
			known++
		case label == "" || hangulCount(label) > 8 || !hasLetters(withoutGloss(label)) || !g.left(c).is(roleLabel) || !g.left(c).shaded:
			return false
		}
	}
	return 2*known >= len(c.lines)
}

// boxUnderNotes returns the site of a box that holds its own label, notes on what to write, and then room.
func (g *grid) boxUnderNotes(c *cell) *site {
	first, last := c.lines[0], c.lines[len(c.lines)-1]
	if len(c.lines) < 3 || !last.isEmpty() || g.height(c) < proseHeight || c.shaded || c.holdsTable() || c.header != nil || !c.leavesRoom() {
		return nil
	}
	free := slices.IndexFunc(c.lines[1:], func(l *line) bool { return !isNote(l.text) && !l.isGuide() }) + 1
	isWritten := func(l *line) bool { return !l.isEmpty() }
	if free < 2 || !readsAsLabel(first.text) || isNote(first.text) || first.isGuide() || slices.ContainsFunc(c.lines[free:], isWritten) {
		return nil
	}
	s := c.lines[free].addWhole(form.KindProse, 0, len(c.lines[free].text), form.ModeExact)
	s.Label = cleanLabel(first.text)
	return s
}

var question = pattern(`(?:[까요]\??|\?)$`)

// boxUnderQuestion returns the site of a box that asks in its first line, in a whole sentence, for what goes into the rest.
func (g *grid) boxUnderQuestion(c *cell) *site {
	first := c.lines[0]
	if len(c.lines) < 2 || g.height(c) < proseHeight || c.shaded || c.holdsTable() || g.right(c) != nil || !c.is(roleFixed) || isNote(first.text) {
		return nil
	}
	asks := instruction().MatchString(lastRunes(c.text, 16)) || question().MatchString(c.text)
	if !asks || slices.ContainsFunc(c.lines[1:], func(l *line) bool { return !l.isEmpty() }) {
		return nil
	}
	s := c.lines[1].addWhole(form.KindProse, 0, len(c.lines[1].text), form.ModeExact)
	s.Label = cleanLabel(first.text)
	return s
}

func isSetLeft(paragraph *hwp.Paragraph) bool {
	align := paragraph.Style().Align
	return align == hwp.Justify || align == hwp.Left
}

// standsAlone reports whether a label neither names other cells nor is an entry under a header.
func (g *grid) standsAlone(c *cell) bool {
	if c.heads || c.band != nil || c.holdsTable() || g.isNumberedBanner(c) || isOneOf(firstRunes(c.text, 1), "□-") {
		return false
	}
	up, right := g.above(c), g.right(c)
	isUnderHeader := !g.statutory && up.is(roleLabel) && up.shaded && up.hasColumnsOf(c) && g.right(up).is(roleLabel)
	namesGroup := right.is(roleLabel, roleLabelled) && right.RowSpan() < c.RowSpan() || g.headsDetails(c)
	return !isUnderHeader && !namesGroup && (!right.takesValue() || g.hasOwnRoomBeforeOptions(c))
}

// labelsBefore parts the labels to a cell's left into those that name its group and the others.
func (g *grid) labelsBefore(c *cell) (groups, others []*cell) {
	chain, beside := g.pairLabels(c)
	for _, label := range slices.Concat(chain, beside) {
		isParty := g.head(label.text).Class.IsParty() || g.head(withoutGloss(label.text)).Class.IsParty()
		namesParty := isParty && label.Col() == 0 && !label.leavesRoom() && (c.leavesRoom() || g.statutory)
		if label.RowSpan() > c.RowSpan() || namesParty {
			groups = append(groups, label)
		} else {
			others = append(others, label)
		}
	}
	return groups, others
}

const circledNumbers = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"

// asksByItsCompany reports whether a label is a known one, or stands among such as are.
func (g *grid) asksByItsCompany(c *cell, groups, others []*cell) bool {
	if g.isKnownLabel(c) || g.opensValue(c.text) && g.left(c) != nil {
		return true
	}
	if g.statutory && !isNote(c.text) && (len(groups) > 0 || isOneOf(firstRunes(c.text, 1), circledNumbers) && c.ColSpan() < g.table.Cols()) {
		return true
	}
	if left := g.left(c); left.is(roleEmpty) && left.Width() > 25*millimetre && g.left(left).is(roleLabel) && c.leavesRoomAsLabel() && g.right(c) == nil {
		return isBoxed(c) // it ends a row after a label and its blank
	}
	hasCompany := len(groups) > 0 || g.left(c).leavesRoomAsLabel() || g.right(c).leavesRoomAsLabel()
	isHeading := ordinalOpener().MatchString(c.text) && g.below(c).is(roleLabel) && g.right(g.below(c)) != nil
	return hasCompany && !isHeading && (len(others) == 0 || g.isKnownLabel(others[0]))
}

func (c *cell) leavesRoomAsLabel() bool {
	return c.is(roleLabel) && c.leavesRoom() && hangulCount(c.text) < 9 && c.header == nil
}
