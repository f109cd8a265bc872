package analyzer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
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
		if c.heads = true; c.asLabel() != "" {
			labels = append(labels, c.asLabel())
		}
	}
	return labels
}

// asLabel returns what a cell calls those that it heads, if anything.
func (c *cell) asLabel() string {
	if c.label == nil {
		c.label = new(cleanLabel(c.text))
		if !hasLetters(*c.label) || ordinal().MatchString(c.text) {
			*c.label = ""
		}
	}
	return *c.label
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
		if group := g.groupOf(first, chain, beside); group != nil {
			labels = append(labels, texts([]*cell{group})...)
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
	switch {
	case len(context.ColumnHeaders) > 0:
		context.Label = context.ColumnHeaders[0]
	case len(context.Groups) > 0:
		context.Label, context.Groups = context.Groups[0], context.Groups[1:]
	case c.pieceOf != nil && c.sites[0].Expects.Type == form.TypeDate:
		context.Label, context.ColumnHeaders = "연월일", []string{"연월일"}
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
	if joined := c.sitesAroundJoints(context.Label); joined != nil {
		sites = joined
	} else if c.is(roleEmpty, roleSample) && c.pieceOf == nil {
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
		s.OffLimits = g.restriction(c, s)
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
		} else if namesTheGap().MatchString(mark.text) {
			context.Label = "귀하"
		}
	} else if mark.is(roleLabel) && context.Label == "" && namelessAddressee().MatchString(mark.text) {
		s.After, context.Label = mark.text, "귀하"
	} else if left := g.left(c); context.Label == "" && left.is(roleFramed) && left.text == "은행" {
		context.Label = "계좌번호"
	}
	if c.is(roleSample) && strings.ContainsAny(c.text, "₩￦$＄") && !hasLetters(strings.TrimPrefix(c.text, "US")) {
		s.Gaps[0], s.Expects.Type = c.lines[0].gap(len(c.lines[0].text), len(c.lines[0].text), form.ModeSpace), form.TypeMoney
	} else if c.is(roleSample) {
		s.Kind, s.Sample, s.Printed = form.KindPlaceholder, c.text, c.unmarked
		c.keepEnding(s, context)
	}
	// With no label, an instruction says itself what it asks for.
	if c.is(roleSample) && context.Label == "" {
		context.Label = askedBy(c.text)
	}
	isBox := g.height(c) > proseHeight && c.Width() > 50*millimetre
	if isBox || c.Width() > 100*millimetre && c.Width() >= g.table.Width()*9/10 {
		s.Expects.Room = 0
		if c.is(roleEmpty) && !g.head(context.Label).Class.IsAttribute() {
			s.Kind = form.KindProse
		}
		if context.Label == "" && (isBox || isBoxed(c)) {
			context.Label = g.headingOver(c)
		}
	}
	if isFramed := s.Signed || s.After != "" || s.Expects.UnitPrinted; !isFramed && g.isMargin(c, context.Label) {
		return nil
	}
	if unit := dashedUnit().FindStringSubmatch(c.text); unit != nil {
		s.Gaps[0] = c.lines[0].gap(0, strings.Index(c.lines[0].text, "-")+1, form.ModeExact)
		s.expectUnit(unit[1])
		s.Expects.UnitPrinted = true
	}
	if strings.HasPrefix(context.Label, "<") && strings.HasSuffix(context.Label, ">") && !isBox || c.is(roleEmpty) && asksNothing(context.Label) {
		return nil // the space around a banner
	}
	isNamed := context.Label != "" || c.strip != nil || c.Name() != "" || s.Signed && len(context.Beside) > 0
	if !isNamed || !holdsOnlyNotes(c) {
		return nil
	}
	return []*site{s}
}

var (
	namelessAddressee = pattern(`^(?:` + headOfOffice + `) ?귀하$`)
	notAsking         = pattern(`.귀[하중]$|(?:작성|기재) ?(?:방법|요령)(?:\(계속\))?$|\[별지|^\d{3} ?(?:mm|㎜)`)
)

// asksNothing reports whether words beside an empty cell are an addressee, a caption or the imprint of the form.
func asksNothing(label string) bool { return notAsking().MatchString(label) }

var printedEnding = pattern(`·*(?:(` + sealMark + `)|·귀·*[하중])·*$`)

// keepEnding leaves the seal mark or the 귀하 after a sample in place.
func (c *cell) keepEnding(s *site, context *form.Context) {
	l := c.lines[0]
	ending := printedEnding().FindStringSubmatchIndex(l.text)
	if len(c.lines) > 1 || ending == nil || ending[0] <= indentOf(l.text) {
		return
	}
	s.Gaps[0] = l.gap(indentOf(l.text), ending[0], form.ModeExact)
	if s.Sample, s.Signed = s.Gaps[0].Text, ending[2] >= 0; !s.Signed && context.Label == "" {
		context.Label = "귀하"
	}
}

// isMargin reports whether an empty cell has no line to write on, and follows
// words that ask for nothing.
func (g *grid) isMargin(c *cell, label string) bool {
	left := g.left(c)
	if isUnderlined(c) || !c.is(roleEmpty) || c.header != nil || c.Name() != "" || !left.is(roleLabel) {
		return false
	}
	return !g.isKnownLabel(left) && !strings.HasSuffix(left.text, ":") && !g.parse(label).NamesParty()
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
	if (up.is(roleLabel) || up.isQuestion()) && (up.RowSpan() == 1 || 2*up.Width() > c.Width()) {
		return strings.Join(texts([]*cell{up}), "")
	}
	return ""
}
