package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
)

// proseHeight is the least that a box for running text measures.
const proseHeight = 18 * millimetre

// wholeSite makes the site that replaces all of a cell's text.
func (c *cell) wholeSite(kind form.Kind) *site {
	s := &site{}
	s.Kind, s.Expects.Type = kind, form.TypeText
	s.Gaps = []form.Gap{{End: len(c.Paragraphs()[0].Text()), Text: c.text, Mode: form.ModeCell}}
	return s
}

func texts(cells []*cell) []string {
	var labels []string
	for _, c := range cells {
		c.heads = true
		if label := cleanLabel(c.text); hasLetters(label) && !ordinal.MatchString(c.text) {
			labels = append(labels, label)
		}
	}
	return labels
}

// surroundings returns what the other cells say about an input cell.
func (g *grid) surroundings(c *cell) (context form.Context, row *form.Row) {
	first := c
	if c.pieceOf != nil {
		first = c.pieceOf
	}
	if first.strip != nil {
		label := texts(g.rowLabels(first))
		return form.Context{RowHeaders: label[:min(len(label), 1)], Groups: label[min(len(label), 1):]}, first.strip
	}
	if first.header == nil {
		chain, beside := g.pairLabels(first)
		labels := texts(chain)
		context.Beside = texts(beside)
		if len(labels) > 0 && first.isInput() {
			context.Label, labels = labels[0], labels[1:]
		}
		context.Groups = labels
		return context, nil
	}

	headers := g.columnLabels(first.header)
	if c.pieceOf != nil {
		// The header of a piece names the piece; the one over it names the value.
		if c.header.heads = true; len(c.header.text) < 16 && c.header.hasColumnsOf(c) {
			headers = g.columnLabels(c.header)[1:]
		}
	}
	rowLabels := g.rowLabels(first)
	own := slices.IndexFunc(rowLabels, func(label *cell) bool { return label.Row() <= first.header.lastRow() })
	if own < 0 {
		own = len(rowLabels)
	}
	context.ColumnHeaders, context.RowHeaders, context.Groups = texts(headers), texts(rowLabels[:own]), texts(rowLabels[own:])
	if len(context.ColumnHeaders) > 0 {
		context.Label = context.ColumnHeaders[0]
	} else if len(context.Groups) > 0 {
		context.Label, context.Groups = context.Groups[0], context.Groups[1:]
	}
	return context, g.row(first)
}

// inputSites returns the sites of a cell that takes a value, with their context.
func (g *grid) inputSites(c *cell, outer form.Context) []*site {
	context, row := g.surroundings(c)
	if context.Label == "" && g.host != nil && (c.pieceOf != nil || len(g.cells) == 1 && !c.is(roleLabelled)) {
		context = outer
	}
	sites := c.sites
	if c.header == nil && c.band != nil && len(sites) > 0 {
		context = form.Context{} // a header that has a gap of its own: ( )월
	}
	if c.is(roleEmpty, roleSample) && c.pieceOf == nil {
		if sole := g.soleSite(c, &context); sole != nil || !c.is(roleSample) || row != nil || !c.isStandInText() {
			sites = sole
		}
	} else if c.pieceOf == nil {
		sites = append(g.sitesInEmptyLines(c, context.Label, g.title), sites...)
		slices.SortStableFunc(sites, func(a, b *site) int { return cmp.Or(a.Gaps[0].Line-b.Gaps[0].Line, a.Gaps[0].Start-b.Gaps[0].Start) })
		labelLines(c.lines, g.scanner)
	}
	for _, s := range sites {
		own := s.Context
		s.Context, s.Row = context, row
		s.Name, s.Before, s.After, s.Signed, s.Section = own.Name, own.Before, own.After, own.Signed, own.Section
		if s.Kind == form.KindCheck && s.Option == "" && row != nil && len(sites) == 1 && len(context.RowHeaders) > 0 && g.isBesideOption(c) {
			s.Option, s.Label, s.opens = context.Label, context.RowHeaders[0], false
		} else if own.Label != "" && !isFrameWord(own.Label) && s.Kind != form.KindCell && (own.Label != "번호" || context.Label == "") {
			s.Label, s.Beside = own.Label, own.Beside
			s.Groups = slices.Concat(own.Groups, nonEmpty(context.Label), context.Groups)
		}
		switch {
		case s.Kind == form.KindInline && c.is(roleFramed) && len(sites) == 1:
			s.Kind, s.Expects.Room = form.KindCell, 0
			fallthrough
		case s.Kind == form.KindCell:
			if row != nil && len(context.RowHeaders) > 0 {
				s.Kind = form.KindMatrix
			} else if row != nil && c.band != nil && len(c.band.rows) > 1 {
				s.Kind = form.KindRow
			}
		}
		if row != nil && g.isExampleRow(c) {
			s.OffLimits = form.Example
		}
		if c.Name() != "" && len(sites) == 1 && s.Name == "" {
			s.Name, s.Kind = c.Name(), form.KindField
		}
	}
	return sites
}

// isBesideOption reports whether a cell's neighbour is a bare mark too, so that
// their headers are the options of one choice.
func (g *grid) isBesideOption(c *cell) bool {
	return slices.ContainsFunc([]*cell{g.left(c), g.right(c)}, func(n *cell) bool {
		return n.hasOptions() && len(n.sites) == 1 && !hasLetters(n.text)
	})
}

// isExampleRow reports whether c's row is marked as a worked example.
func (g *grid) isExampleRow(c *cell) bool {
	for n := g.at(c.Row(), 0); n != nil && n.Col() <= c.Col(); n = g.at(c.Row(), n.lastCol()+1) {
		if n.RowSpan() == c.RowSpan() && n.Width() < 25*millimetre && exampleArea.MatchString(korean.Letters(n.text)) {
			return true
		}
	}
	return false
}

func nonEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

// soleSite returns the site of a cell that a value fills whole, or nothing if
// the cell is only there for the layout.
func (g *grid) soleSite(c *cell, context *form.Context) []*site {
	s := c.wholeSite(form.KindCell)
	s.Expects.Room = c.room(g.height(c))
	if mark := g.right(c); mark.is(roleMark) {
		if s.After = mark.text; mark.hasSites() {
			s.Signed, s.After = mark.sites[0].Signed, ""
			if unit := mark.sites[0].Expects.Unit; unit != "" {
				s.expectUnit(unit)
				s.Expects.UnitPrinted = true
			}
		} else if namesTheGap.MatchString(mark.text) {
			context.Label = "귀하"
		}
	}
	if c.is(roleSample) && strings.ContainsAny(c.text, "₩￦") && !hasLetters(c.text) {
		s.Gaps[0], s.Expects.Type = c.lines[0].gap(len(c.lines[0].text), len(c.lines[0].text), form.ModeSpace), form.TypeMoney
	} else if c.is(roleSample) {
		s.Kind, s.Sample, s.Printed = form.KindPlaceholder, c.text, c.unmarked
	}
	// With no label, an instruction says itself what it asks for.
	if asked := fieldGuide.FindStringSubmatch(strings.Trim(c.text, "- ")); c.is(roleSample) && context.Label == "" && asked != nil && asked[1] != "내용" {
		context.Label = asked[1]
	}
	isBox := g.height(c) > proseHeight && c.Width() > 50*millimetre
	if isBox || c.Width() > 100*millimetre && c.Width() >= g.table.Width()*9/10 {
		s.Expects.Room = 0
		if c.is(roleEmpty) && !g.words.Parse(context.Label).Head().Class.IsAttribute() {
			s.Kind = form.KindProse
		}
		if context.Label == "" && (isBox || isBoxed(c)) {
			context.Label = g.headingOver(c)
		}
	}
	if borders := c.Borders(); !isBoxed(c) && borders.Bottom.Style == hwp.NoBorder && c.header == nil && c.is(roleEmpty) && !s.Signed && s.After == "" && !s.Expects.UnitPrinted &&
		g.left(c).is(roleLabel) && !g.isKnownLabel(g.left(c)) && !strings.HasSuffix(g.left(c).text, ":") && !g.words.Parse(context.Label).NamesParty() && c.Name() == "" {
		return nil
	}
	if unit := dashedUnit.FindStringSubmatch(c.text); unit != nil {
		s.Gaps[0] = c.lines[0].gap(0, strings.Index(c.lines[0].text, "-")+1, form.ModeExact)
		s.expectUnit(unit[1])
		s.Expects.UnitPrinted = true
	}
	if context.Label == "" && c.strip == nil && c.Name() == "" && !(s.Signed && len(context.Beside) > 0) || c.holdsTable() && !holdsOnlyNotes(c) {
		return nil
	}
	return []*site{s}
}

func holdsOnlyNotes(c *cell) bool {
	for _, paragraph := range c.Paragraphs() {
		for _, table := range paragraph.Tables() {
			if len(table.Cells()) != 1 {
				return false
			}
		}
	}
	return true
}

// headingOver returns the heading that a box stands right under.
func (g *grid) headingOver(c *cell) string {
	up := g.above(c)
	for up.is(roleSpacer, roleSample) || up.is(roleFixed) && isNote(up.text) {
		up = g.above(up)
	}
	if up == nil && (g.right(c) == nil || !g.right(c).is(roleLabel)) {
		return g.title
	}
	if up.is(roleLabel) {
		return strings.Join(texts([]*cell{up}), "")
	}
	return ""
}

// sitesInEmptyLines finds the room that a cell with gaps leaves for the value
// of its own label: an address under its postcode, an essay under instructions.
func (g *grid) sitesInEmptyLines(c *cell, label, title string) []*site {
	first := c.lines[0]
	if (label == "" || c.leavesRoom() && g.left(c).is(roleLabel) && g.left(c).RowSpan() > c.RowSpan()) && len(first.sites) == 0 && len(c.lines) > 1 &&
		g.words.Parse(gloss.ReplaceAllString(first.text, "")).Head().Class.IsAttribute() && hangulCount(first.text) < 8 && c.sites[0].Label != "" {
		s := first.addWhole(form.KindLabelInCell, len(first.text), len(first.text), form.ModeSpace)
		s.Label = cleanLabel(first.text)
		return []*site{s}
	}
	// The space before "(한자:    )" is for the value of the cell's own label.
	if indent := len(first.text) - len(strings.TrimLeftFunc(first.text, isBlank)); label != "" && indent > 5 && len(first.sites) > 0 && first.sites[0].start > indent && first.text[indent] == '(' && first.sites[0].Label != "" {
		return []*site{first.addWhole(form.KindCell, 0, indent, form.ModeSpace)}
	}
	isAddress := g.words.Parse(label).Has("address")
	if isAddress && len(first.sites) == 1 && strings.Trim(first.text, " ") != "" && korean.Letters(first.text) == "" && strings.HasPrefix(c.text, "(") && first.sites[0].Kind == form.KindInline {
		first.sites[0].Label = "우편번호"
		return []*site{first.addWhole(form.KindCell, len(first.text), len(first.text), form.ModeSpace)}
	}
	if isAddress && slices.ContainsFunc(c.sites, func(s *site) bool {
		return s.Label == "" && s.Sample != "□□□□□" && s.Kind != form.KindSplit || g.words.Parse(s.Label).String() == "address"
	}) {
		return nil
	}
	for i, l := range c.lines {
		roomy := i+3 < len(c.lines) && !slices.ContainsFunc(c.lines[i:i+4], func(l *line) bool { return !l.isEmpty() })
		if l.isEmpty() && isAddress {
			return []*site{l.addWhole(form.KindCell, 0, len(l.text), form.ModeExact)}
		}
		if roomy && i > 0 && slices.ContainsFunc(c.lines[:i], func(l *line) bool { return readsAsSample(l.text) || strings.Contains(l.text, "작성") }) {
			s := l.addWhole(form.KindProse, 0, len(l.text), form.ModeExact)
			s.Name = title
			return []*site{s}
		}
	}
	if last := c.lines[len(c.lines)-1]; isAddress && len(c.sites) == 1 && !isNote(last.text) && c.sites[0].end < len(strings.TrimRightFunc(last.text, isBlank))+1 {
		return []*site{last.addWhole(form.KindCell, len(last.text), len(last.text), form.ModeSpace)}
	}
	return nil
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
	align := l.paragraph.Style().Align
	spare := c.Width() - korean.Width(strings.TrimRightFunc(l.text, isBlank))*size/2
	tall := g.height(c) > (last+2)*size*13/10
	right := g.right(c)
	if c.heads || c.band != nil || strings.HasPrefix(c.text, "□") || strings.HasPrefix(c.text, "-") || !g.statutory && g.above(c).is(roleLabel) && g.above(c).shaded && g.above(c).hasColumnsOf(c) && g.right(g.above(c)).is(roleLabel) || align != hwp.Justify && align != hwp.Left || isTitle(l) || c.holdsTable() || last > 2 ||
		spare < 15*millimetre && !((tall || c.leavesRoom()) && c.Width() > 30*millimetre) || right.takesValue() || right != nil && right.RowSpan() < c.RowSpan() && right.is(roleLabel, roleLabelled) {
		return nil
	}
	chain, beside := g.pairLabels(c)
	var groups, others []*cell
	for _, label := range slices.Concat(chain, beside) {
		if label.RowSpan() > c.RowSpan() || label.Col() == 0 && !label.leavesRoom() && g.words.Parse(label.text).Head().Class.IsParty() && c.leavesRoom() {
			groups = append(groups, label)
		} else {
			others = append(others, label)
		}
	}
	awaits := last+1 < len(c.lines) // an empty line waits under the label
	prose := g.height(c) > proseHeight && (awaits || g.height(c) > 2*proseHeight && c.Width() > 100*millimetre)
	if !g.isKnownLabel(c) && !prose && !awaits && !(g.statutory && len(groups) > 0 && !isNote(c.text)) && (len(groups) == 0 && !g.left(c).leavesRoomAsLabel() && !right.leavesRoomAsLabel() || len(others) > 0 && !g.isKnownLabel(others[0]) || ordinalOpener.MatchString(c.text) && g.below(c).is(roleLabel) && g.right(g.below(c)) != nil) ||
		len(groups) == 0 && len(others) == 0 && c.shaded || len(others) > 0 && others[0].shaded && !c.shaded && others[0] == g.left(c) {
		return nil
	}

	s := &site{}
	s.Kind, s.Expects.Type, s.Label = form.KindLabelInCell, form.TypeText, cleanLabel(c.text)
	for _, label := range others {
		s.Beside = append(s.Beside, cleanLabel(label.text))
	}
	s.Groups = texts(groups)
	end := len(strings.TrimRightFunc(l.text, isBlank))
	switch {
	case last+1 < len(c.lines):
		next := c.lines[last+1]
		s.Gaps = []form.Gap{next.gap(0, len(next.text), form.ModeExact)}
	case tall:
		s.Gaps = []form.Gap{l.gap(end, len(l.text), form.ModeBelow)}
	default:
		s.Gaps = []form.Gap{l.gap(end, len(l.text), form.ModeSpace)}
	}
	if prose {
		s.Kind = form.KindProse
	} else if c.shaded {
		s.OffLimits = form.OfficeUse // statutory forms say: do not write in the shaded boxes
	}
	return s
}

func (c *cell) leavesRoomAsLabel() bool {
	return c.is(roleLabel) && c.leavesRoom() && hangulCount(c.text) < 9 && c.header == nil
}

var ordinalOpener = pattern(`^(?:[가나다라마바사]|\d+)\.`)
