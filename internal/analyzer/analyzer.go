// Package analyzer finds the blanks of a document and the context of each.
//
// It reads in three widening circles. A line shows gaps, skeletons, ticks and
// their labels. A table adds the labels beside and the headers above. The flow
// of the text adds headings, titles and the bounds of each form in a bundle.
package analyzer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/parallel"
	"github.com/seogi/seogi/internal/vocab"
)

// Options tune an analysis. None of them changes the document.
type Options struct {
	// Vocabulary helps to tell labels from values. Nil means the built-in one.
	Vocabulary *vocab.Vocabulary
	// Detailed adds each table's merged ranges, label cells and data cells.
	Detailed bool
}

// A reader walks a document once, in reading order.
type reader struct {
	*scanner
	flow
	block block
	// ahead has a grid for each table, and grids those that the walk has reached.
	ahead  []*grid
	grids  map[*hwp.Table]*grid
	hosts  map[*hwp.Cell]form.Context // what is known of the cells that hold tables
	tables []form.Table
	found  []*site
	blanks []form.Blank
	// waiting is a heading that nothing has followed yet.
	waiting *line
}

// Analyze describes doc.
func Analyze(doc *hwp.Document, opts Options) *form.Analysis {
	if opts.Vocabulary == nil {
		opts.Vocabulary = vocab.Default()
	}
	r := readDocument(doc, &scanner{words: opts.Vocabulary})
	if r.isWorkedExample(doc.Pages()) {
		r = readDocument(doc, &scanner{words: opts.Vocabulary, worked: true})
	}
	analysis := &form.Analysis{
		Format: doc.Format().String(), Fingerprint: fingerprint(doc.Places()), Pages: doc.Pages(),
		Forms: r.parts, Tables: r.tables, Blanks: r.blanks,
	}
	r.summarise(analysis, doc, opts.Detailed)
	return analysis
}

func readDocument(doc *hwp.Document, sc *scanner) *reader {
	sc.fields, sc.signs = map[*hwp.Paragraph][]*hwp.Field{}, map[sign]bool{}
	r := &reader{
		scanner: sc, grids: map[*hwp.Table]*grid{}, hosts: map[*hwp.Cell]form.Context{},
		tables: make([]form.Table, len(doc.Tables())),
	}
	for _, field := range doc.Fields() {
		r.fields[field.Paragraph()] = append(r.fields[field.Paragraph()], field)
	}
	r.parts = []form.Part{{Number: 1, Page: 1}}

	places := doc.Places()
	lines := r.scanAhead(doc.Tables(), places)
	for i, place := range places {
		switch place := place.(type) {
		case *hwp.Cell:
			r.readCell(place)
		case *hwp.Paragraph:
			if i+1 < len(places) && len(lines[i]) > 0 && len(lines[i+1]) > 0 {
				r.dropGapOfHeading(lines[i][len(lines[i])-1], lines[i+1][0])
			}
			r.readParagraph(place, lines[i], places, i)
		}
	}
	r.blanks = make([]form.Blank, len(r.found))
	for i, s := range r.found {
		r.blanks[i] = s.Blank
	}
	groupChoices(r.blanks)
	parallel.Each(len(r.blanks), func(i int) { r.complete(&r.blanks[i]) })
	return r
}

// scanAhead does on all cores what does not depend on the reading order: it makes
// the grids, and returns the lines of those places that are paragraphs.
func (r *reader) scanAhead(tables []*hwp.Table, places []hwp.Place) [][]*line {
	r.ahead = make([]*grid, len(tables))
	lines := make([][]*line, len(places))
	parallel.Each(len(tables)+len(places), func(i int) {
		if i < len(tables) {
			r.ahead[i] = r.newGrid(tables[i])
			return
		}
		i -= len(tables)
		if paragraph, ok := places[i].(*hwp.Paragraph); ok && paragraph.Role() != hwp.Other {
			lines[i] = r.scan(paragraph)
		}
	})
	// A signature block may have a paragraph for each of its lines.
	var run []*line
	for _, own := range append(lines, nil) {
		if run = append(run, own...); own == nil {
			r.findLabelsOfSigner(run)
			run = run[:0]
		}
	}
	return lines
}

// readParagraph reads a paragraph outside any cell. It is places[at].
func (r *reader) readParagraph(paragraph *hwp.Paragraph, lines []*line, places []hwp.Place, at int) {
	if paragraph.Role() == hwp.Other {
		return
	}
	isOption := func(p hwp.Place) bool {
		return p != hwp.Place(paragraph) && p.Address()[0] == 'p' && strings.HasPrefix(strings.TrimSpace(p.Text()), "□") && !hasColon(p.Text())
	}
	if lines[0].opensWithLoneBox() && !slices.ContainsFunc(places[max(at-1, 0):min(at+2, len(places))], isOption) {
		dropBullets(lines)
	}
	var sites []*site
	for _, l := range lines {
		switch {
		case r.waiting == nil:
		case l.isEmpty() && isOpenSpace(places[at:], r.waiting):
			l.addWhole(form.KindProse, 0, len(l.text), form.ModeExact)
		case len(lines) == 1 && l.isGuide():
			l.addWhole(form.KindProse, indentOf(l.text), len(l.text), form.ModeExact).Sample = tidy(l.text)
		}
		r.block.read(l, r.scanner)
		for _, s := range l.sites {
			if s.Kind == form.KindProse {
				s.Label = r.section
			}
			if s.Before == "" && (s.Kind == form.KindCheck || s.Kind == form.KindDate) {
				s.Before = r.recent
			}
		}
		sites = append(sites, l.sites...)
		before := r.section
		r.read(l, paragraph.Role() != hwp.Header && paragraph.Role() != hwp.Footer)
		if r.section != before && bullet().MatchString(l.text) && len(l.sites) == 0 && !pageNumber().MatchString(l.text) {
			r.waiting = l
		} else if !l.isEmpty() && !isNote(l.text) || len(paragraph.Tables()) > 0 {
			r.waiting = nil
		}
	}
	r.emit(paragraph, sites, r.unit)
}

// pageNumber matches the end of an entry in a table of contents.
var pageNumber = pattern(`(?:\t|[.…\x{B7}]{3})·*\d{1,3}·*$`)

// isOpenSpace reports whether places begin with room for a heading's text: empty
// paragraphs that do not merely set the heading off from text that it already has.
func isOpenSpace(places []hwp.Place, heading *line) bool {
	const plentyOfRoom = 3
	for i, place := range places[:min(len(places), plentyOfRoom)] {
		paragraph, ok := place.(*hwp.Paragraph)
		if !ok || paragraph.PageBreak() {
			return i > 0
		}
		if len(paragraph.Tables()) > 0 || paragraph.HasPicture() {
			return i > 1
		}
		if text := paragraph.Text(); strings.TrimSpace(text) != "" {
			isBody := bullet().MatchString(text) && indentOf(text) > indentOf(heading.text) && !isNote(text)
			return i > 0 && !isBody
		}
	}
	return true
}

func (r *reader) readCell(source *hwp.Cell) {
	g := r.grid(source.Table())
	c := g.of[source]
	var outer form.Context
	if g.host != nil {
		outer = r.hosts[g.host.Cell]
	}
	heading := g.isHeading(c) && c.header == nil && !g.asksWithin(c)
	mayHead := heading || g.isBanner(c)
	for _, l := range c.lines {
		if !c.is(roleSample) {
			r.read(l, mayHead && l.opensPlace())
		}
	}
	if strings.Contains(c.text, "단위") && unitNote().MatchString(c.text) {
		if heading || c.is(roleFixed) || c.Col() == 0 && !g.right(c).isInput() || !hasLetters(withoutGloss(c.text)) {
			if g.unit = r.unit; g.table.Rows() > 2 {
				r.unitIn = g.table
			}
		} else {
			r.unit = g.unit // a header's own unit is not the table's
		}
	}

	var sites []*site
	switch {
	case c.isInput():
		sites = g.inputSites(c, outer)
	case c.is(roleLabel) && !heading && !g.labelsOthers(c), c.is(roleFixed) && c.header == nil:
		sites = g.ownSites(c)
	}
	if c.holdsTable() {
		r.hosts[source], _ = g.surroundings(c)
	}
	for _, s := range sites {
		if s.Kind == form.KindCheck && s.Before == "" {
			s.Before = g.questionFor(c, r.recent)
		}
		if g.host != nil && c.pieceOf == nil && len(g.cells) > 1 {
			s.Groups = slices.Concat(s.Groups, nonEmpty(outer.Label), outer.Groups)
		}
		if g.copyFrom > 0 && c.Col() >= g.copyFrom {
			s.Copy = 1
		}
	}
	r.emit(source, sites, cmp.Or(g.unitOfRow(c), g.unit))
}

// questionFor returns the text that a tick in c answers.
func (g *grid) questionFor(c *cell, recent string) string {
	switch left := g.left(c); {
	case left.is(roleMark):
		return g.title
	case left.is(roleFixed, roleLabelled):
		return tidy(firstRunes(left.text, 2*contextRunes))
	}
	return recent
}

func (r *reader) grid(table *hwp.Table) *grid {
	if g := r.grids[table]; g != nil {
		return g
	}
	g := r.ahead[table.Index()]
	// A heading inside a table governs that table alone.
	if r.sectionIn != nil && table.Host().Cell() == nil && r.sectionIn.Rows() > 3 {
		r.section, r.sectionIn = r.part().Title, nil
	}
	if r.unitIn != nil && table.Host().Cell() == nil {
		r.unit, r.unitIn = "", nil // and so does a note on units
	}
	g.title, g.unit = r.section, r.unit
	if host := table.Host().Cell(); host != nil {
		g.host = r.grid(host.Table()).of[host]
		for _, l := range g.host.lines {
			if l.paragraph == table.Host() && l.isEmpty() {
				break
			}
			if text := strings.TrimSpace(l.text); text != "" && isHeadingLine(l, text) {
				g.title, r.section = cleanLabel(text), cleanLabel(text)
			}
		}
	}
	for _, caption := range table.Caption() {
		if unit := namedUnit(caption.Text()); unit != "" {
			g.unit, r.unit = unit, unit
		}
	}
	r.grids[table], r.waiting = g, nil
	r.tables[table.Index()] = form.Table{Form: r.part().Number, Title: g.title}
	return g
}

// emit turns the sites of one place into blanks.
func (r *reader) emit(place hwp.Place, sites []*site, unit string) {
	for i, s := range sites {
		s.At = place.Address()
		s.ID = s.At + "#" + strconv.Itoa(i)
		s.Form, s.FormTitle = r.part().Number, r.part().Title
		if r.isOffices && !s.Signed && s.Kind != form.KindDate {
			s.OffLimits = form.OfficeUse
		}
		if s.Section == "" {
			s.Section = r.section
		}
		if s.Expects.Unit == "" && s.Kind != form.KindCheck && s.Kind != form.KindDate {
			s.Expects.Unit = unitOf(s, unit)
		}
		if s.Kind == form.KindCheck && s.opens {
			s.Series = s.ID + "*"
		}
		r.signed = r.signed || s.Row == nil && (s.Signed || s.Expects.Type == form.TypeDate && s.Label == "")
		r.part().Blanks++
		r.found = append(r.found, s)
	}
	if len(sites) > 0 {
		r.waiting = nil
	}
}

// unitOf returns the unit that the nearest label names, or else the table's.
func unitOf(s *site, tableUnit string) string {
	for _, label := range slices.Concat([]string{s.Label}, s.RowHeaders, s.ColumnHeaders, s.Groups) {
		if !strings.ContainsAny(label, "([단") {
			continue
		}
		if unit := namedUnit(label); unit != "" {
			return unit
		}
	}
	return tableUnit
}
