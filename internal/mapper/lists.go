package mapper

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A fitting is one list laid against one frame.
type fitting struct {
	frame   *frame
	list    *list
	sources map[string]source // by column
	// named rates the frame's title against the list's name.
	named, score float64
	// lateness is the factor by which score was marked down for the frame's place.
	lateness float64
	// keyed is the share of the items that a row's header selects, and covered
	// the share of the fields that have a column.
	keyed, covered float64
	// isGuess is set where only elimination brought the two together.
	isGuess bool
}

// matchLists gives each frame the list that fits it best, deciding the whole
// table at once.
func (m *mapper) matchLists() {
	var fittings []fitting
	lists := slices.Concat(m.lists, m.groupsAsLists(), m.degrees())
	frames := m.frames()
	named := map[*list]float64{}
	for _, f := range frames {
		// Of two frames that fit alike, the earlier is the one that the form leads with.
		lateness := 1 - 0.2*float64(slices.Index(m.targets, f.columns[0].real()))/float64(len(m.targets))
		for _, l := range lists {
			fit := m.fit(f, l)
			if named[l] = max(named[l], fit.named); fit.isGood() {
				fit.score, fit.lateness = fit.score*lateness, lateness
				fittings = append(fittings, fit)
			}
		}
	}
	// A list that one table is named after does not go to another on a few columns.
	fittings = slices.DeleteFunc(fittings, func(fit fitting) bool {
		return named[fit.list] >= 0.7 && fit.named < 0.5 && fit.covered < 0.75 && fit.keyed < 0.6
	})
	slices.SortStableFunc(fittings, func(a, b fitting) int { return cmp.Compare(b.score, a.score) })
	best := map[*list]fitting{}
	for _, fit := range fittings {
		first, isPlaced := best[fit.list]
		isAgain := isPlaced && !fit.frame.columns[0].isConditional() && fit.score/fit.lateness >= 0.93*first.score/first.lateness && fit.named >= first.named-0.2 && fit.frame.repeats(first.frame)
		if fit.isCrowdedOut() || isPlaced && !isAgain && !fit.goesOnFrom(first) {
			continue
		}
		if !isPlaced {
			best[fit.list] = fit
		}
		fit.list.forms = append(fit.list.forms, fit.frame.columns[0].Form)
		m.fillRows(fit)
	}
	m.placeLeftoverLists(frames)
	m.fillGrandTotals()
}

// placeLeftoverLists finds a table for each list that was gathered for this form
// and has none yet: the one open table whose columns take its fields in order.
func (m *mapper) placeLeftoverLists(frames []*frame) {
	for _, l := range m.lists {
		if l.isStanding || len(l.forms) > 0 {
			continue
		}
		topics := l.name.Keep(func(word vocab.Word) bool { return word.Sense != "staff" && slices.Contains(listTopics, word.Sense) })
		var best fitting
		second := 0.0
		for _, f := range frames {
			if len(f.rows) < len(l.items) || f.columns[0].shows != nil && len(f.rows) != len(l.items) || f.title.Has("education", "family", "military") || f.columns[0].isConditional() ||
				len(topics) > 0 && m.coverage(topics, f.title) == 0 || l.name.NamesParty() && f.title.Without("org").HasClass(vocab.Role, vocab.Other) && m.closest(partyWord(f.title), l.name) == 0 {
				continue
			}
			fit := m.fitColumns(f, l, true)
			if fit.covered < 0.74 || len(fit.sources) < 2 || 2*len(fit.sources) <= len(f.columns) || fit.isCrowdedOut() || fit.leavesOutNames() {
				continue
			}
			if fit.score > best.score {
				best, fit = fit, best
			}
			second = max(second, fit.score)
		}
		if best.list != nil && second < 0.9*best.score {
			best.isGuess = true
			l.forms = append(l.forms, best.frame.columns[0].Form)
			m.fillRows(best)
		}
	}
}

// goesOnFrom reports whether a fitting places fields that the list's first one
// left out, as when a wide table is printed as two.
func (fit fitting) goesOnFrom(first fitting) bool {
	fresh := 0
	for _, s := range fit.sources {
		isPlaced := slices.ContainsFunc(slices.Collect(maps.Values(first.sources)), func(other source) bool {
			return other.field != nil && s.field != nil && other.field.key.text == s.field.key.text
		})
		if s.field != nil && s.score >= 0.5 && !isPlaced {
			fresh++
		}
	}
	return fresh > 1 && fit.frame.columns[0].Form == first.frame.columns[0].Form && !fit.list.isGroup
}

// isCrowdedOut reports whether another list has the frame. Two short lists may
// share a band of headers, but never a column.
func (fit fitting) isCrowdedOut() bool {
	for _, row := range fit.frame.rows {
		for _, t := range row {
			_, wanted := fit.sources[t.column()]
			if t.real().inList && (wanted || fit.named < 0.5 || len(fit.frame.columns) > 4) {
				return true
			}
		}
	}
	return false
}

// fillGrandTotals sums the columns that several lists have filled together.
func (m *mapper) fillGrandTotals() {
	for i, t := range m.targets {
		if t.Row == nil || !t.Row.Total || t.answered || len(t.RowHeaders) != 1 || !m.read(t.RowHeaders[0]).main.Has("total") {
			continue
		}
		var terms []formula.Expr
		for _, above := range m.targets[:i] {
			if above.Row != nil && above.Row.List == t.Row.List && !above.Row.Total && above.column() == t.column() && above.answered && above.sums {
				terms = append(terms, above.candidates[0].expr)
			}
		}
		if len(terms) > 1 {
			m.propose(t, sum(terms), likely, m.Language.Text("the sum of the rows", "각 줄의 합계"))
		}
	}
}

// listTopics are the usual lists of a form, none of which stands in for another.
var listTopics = []vocab.Sense{"education", "career", "certificate", "family", "training", "award", "activity", "military", "language", "history", "staff"}

// ownSubjects make a table one that a profile's usual lists do not answer: 수혜 실적
// are not 실적.
var ownSubjects = []vocab.Sense{"support", "subsidy", "benefit", "exports", "award", "patent", "iprights", "paper", "invest", "certify", "overseas", "penalty"}

func (fit fitting) isGood() bool {
	var strong, matched int
	for _, s := range fit.sources {
		if s.field != nil && s.score >= relatedWording {
			matched++
		}
		if s.field != nil && s.score >= 0.7 && (s.specific || fit.named >= 0.4) {
			strong++
		}
	}
	f, name := fit.frame, fit.list.name
	share := float64(len(fit.sources)) / float64(len(f.columns))
	isStanding := name.Has(listTopics...) || name.Has("record", "sales")
	switch {
	case fit.list.isGroup:
		return f.columns[0].shows == nil && len(fit.sources) > 1 && matched > 1 && (fit.named >= 0.5 && share >= 0.5 || fit.covered >= 0.75 && share >= 0.6 && strong > 1)
	case !fit.list.isStanding && fit.covered < 0.3 && fit.keyed < 0.6 && !f.isCards && matched < 3:
		return false // a list that was gathered for a table has more in common with it
	case fit.list.isStanding && slices.ContainsFunc(ownSubjects, func(subject vocab.Sense) bool { return f.title.Has(subject) && !name.Has(subject) }) && !name.Has("career", "education", "certificate"):
		return false
	case fit.named < 0.7 && fit.leavesOutNames(), isStanding && fit.named < 0.7 && f.title.Has("hire", "recruit", "planned"):
		return false
	case name.Has("record") && (f.title.Has("career") && !f.title.Has("record", "project") || f.isPersonal):
		return false // a company's projects are nobody's career
	case len(fit.list.items) > f.itemRows() && !f.isCards && (strong == 0 || isStanding && fit.named < 0.7 && strong < 3):
		return false // no table grows on a guess
	case fit.named >= 0.7:
		return matched > 1 || strong > 0 && (share > 0.25 || f.isCards)
	case f.isCards:
		return false
	case fit.keyed >= 0.6:
		return len(fit.sources) > 0
	case f.title.Has(listTopics...) && isStanding && fit.named < 0.4:
		return false
	case fit.named >= 0.4 && (strong > 1 || strong == 1 && share >= 0.5 && len(f.rows) > 1 && len(f.columns) > 1):
		return true
	case f.title.HasClass(vocab.Other, vocab.Role) && name.NamesParty() && fit.named < 0.3 && len(f.title) < 4:
		return false
	case isStanding:
		return strong >= 3 && share >= 0.5 && len(f.rows) > 1 || strong == 2 && share >= 0.75 && len(f.rows) > 1
	}
	// A list that is no part of a standing profile was written for some table here.
	return matched > 1 && (share >= 0.5 || fit.covered >= 0.75) && fit.covered >= 0.5 || strong >= 3
}

// leavesOutNames reports whether a list is one of people, and the frame has no column for who they are.
func (fit fitting) leavesOutNames() bool {
	isName := func(field *fact) bool { return field != nil && field.attribute == "personname" && field.owner != nil }
	return fit.keyed < 0.6 && slices.ContainsFunc(fit.list.fields(), isName) &&
		!slices.ContainsFunc(slices.Collect(maps.Values(fit.sources)), func(s source) bool { return isName(s.field) })
}

// fit matches a frame's columns with a list's fields.
func (m *mapper) fit(f *frame, l *list) fitting { return m.fitColumns(f, l, false) }

// fitColumns is fit. Where the two are presumed to belong together, columns are
// also paired by their order alone.
func (m *mapper) fitColumns(f *frame, l *list, presumed bool) fitting {
	fit := fitting{frame: f, list: l}
	name := l.name.Keep(func(word vocab.Word) bool { return word.Class != vocab.Facet })
	if specific := name.Keep(isSpecific); len(specific) > 0 && name.Head().Sense != "period" {
		name = specific
	}
	if len(f.columns) == 0 || len(f.rows) == 0 || contradict(name, f.title) {
		return fit
	}
	fit.named = m.naming(f, name)
	fit.keyed = float64(len(m.selectedRows(l, f.rows))) / float64(max(len(l.items), 2))
	fit.sources = m.matchColumns(f, l, presumed || fit.named >= 0.7 || fit.keyed >= 0.6)

	fields := float64(len(slices.DeleteFunc(l.fields(), func(field *fact) bool { return len(field.ends) > 0 })))
	var byColumn, byField, columns float64
	seen := map[*fact]bool{}
	for _, column := range f.columns {
		s := fit.sources[column.column()]
		if s.field == nil {
			if s.value == nil && !column.label.main.Has("remark", "sign") {
				columns++
			}
			continue
		}
		s.specific = slices.ContainsFunc(column.label.main, isSpecific)
		fit.sources[column.column()] = s
		byColumn, columns = byColumn+s.score, columns+1
		if !seen[s.field] {
			seen[s.field] = true
			byField += s.score
			fit.covered += float64(max(len(s.field.ends), 1)) / fields
		}
	}
	fit.score = min(byColumn, 2*byField)/max(columns, 1) + byField/fields + 0.08*byField + fit.named + 1.5*fit.keyed + 0.3*m.coverage(f.title.Keep(isSpecific), name)
	if l.isStanding {
		fit.score *= 0.8
	}
	if f.columns[0].shows != nil {
		fit.score *= 0.9
	}
	return fit
}

// naming rates how far a frame's title, or less surely a header, names a list.
func (m *mapper) naming(f *frame, name vocab.Phrase) float64 {
	title := f.title.Keep(isSpecific)
	named := max(m.coverage(name, f.title), 0.85*m.closest(name.Head(), f.title), 0.9*m.coverage(title, name))
	// Squaring sets the same word well above a related one.
	if named *= named; m.coverage(title, name) < 0.6 {
		named *= 0.9 // 경력 is only part of what 강의 경력 asks for
	}
	for _, column := range f.columns {
		if !f.isCards {
			named = max(named, 0.6*m.coverage(name, m.read(strings.Join(column.ColumnHeaders, " ")).main))
		}
	}
	return named
}

// fillRows proposes a list's items for a frame's rows, adding rows if they run out.
func (m *mapper) fillRows(fit fitting) {
	rows := slices.DeleteFunc(slices.Clone(fit.frame.rows), func(row []*target) bool { return row[0].Row != nil && row[0].Row.Total })
	var selected map[*target]*item
	if fit.keyed >= 0.5 {
		selected = m.selectedRows(fit.list, rows)
	}
	placed := map[*item][]string{} // the headers of its row
	waiting := slices.DeleteFunc(slices.Clone(fit.list.items), func(it *item) bool { return slices.Contains(slices.Collect(maps.Values(selected)), it) })
	for _, row := range rows {
		it := cmp.Or(selected[row[0]], m.itemNamedBy(row[0], waiting))
		isOpen := m.takesAnyItem(row[0], rows) && (selected == nil || len(row[0].RowHeaders) == 0)
		if it == nil && len(waiting) > 0 && isOpen {
			it = waiting[0]
		}
		for _, t := range row {
			_, hasSource := fit.sources[t.column()]
			t.real().taken = t.real().taken || hasSource && isOpen
		}
		if it != nil {
			placed[it], waiting = row[0].RowHeaders, slices.DeleteFunc(waiting, func(other *item) bool { return other == it })
		}
		m.fillRow(fit, row, it, len(placed))
	}
	if left := len(fit.list.items) - len(placed); left > 0 && len(placed) > 0 {
		if last := rows[len(rows)-1]; slices.ContainsFunc(last, func(t *target) bool { return t.real().inList }) && (selected == nil || len(last[0].RowHeaders) == 0) && last[0].Row != nil && last[0].Row.Repeatable {
			for added, it := range waiting {
				placed[it] = nil
				m.fillRow(fit, m.addRow(last, added+1), it, len(placed))
			}
		} else {
			m.warn("list-too-long", rows[0][0].At, m.Language.Format("%d items of %s found no row", "%[2]s 중 %[1]d건은 넣을 줄이 없습니다", left, fit.list.key))
		}
	}
	m.warnIfShort(fit, rows[0][0])
	for _, row := range fit.frame.rows {
		if row[0].Row != nil && row[0].Row.Total {
			m.fillTotals(fit, row, placed)
		}
	}
}

// itemNamedBy returns the item that is the person whom a row's header names.
func (m *mapper) itemNamedBy(t *target, items []*item) *item {
	if len(t.RowHeaders) == 0 {
		return nil
	}
	p, _ := m.titled(m.read(t.RowHeaders[0]).main)
	for _, it := range items {
		if p != nil && slices.ContainsFunc(it.facts, func(f *fact) bool { return f.owner == p }) {
			return it
		}
	}
	return nil
}

// takesAnyItem reports whether a row is open to whichever item comes next. One
// with a header of its own is not, unless the rows are only grouped by it.
func (m *mapper) takesAnyItem(t *target, rows [][]*target) bool {
	if len(t.RowHeaders) == 0 || t.Sample != "" || t.shows != nil || len(rows) == 1 {
		return true
	}
	if p, score := m.titled(m.read(t.RowHeaders[0]).main); p != nil && score > 0.9 && p.item == nil {
		return false
	}
	if caption := m.read(t.RowHeaders[0]).main; caption.Has("leader", "manager", "ceo", "superior") && t == rows[0][0] {
		return true // the first of a team's list leads it
	}
	unnumbered := func(t *target) string { return strings.Map(dropDigit, strings.Join(t.RowHeaders, "")) }
	return slices.ContainsFunc(rows, func(row []*target) bool { return row[0] != t && unnumbered(row[0]) == unnumbered(t) })
}

func dropDigit(r rune) rune {
	if r >= '0' && r <= '9' {
		return -1
	}
	return r
}

func (m *mapper) addRow(row []*target, number int) []*target {
	added := make([]*target, len(row))
	for i, t := range row {
		added[i] = &target{Blank: t.Blank, members: t.members, slot: t.slot, addedRow: number, label: t.label, context: t.context}
	}
	at := slices.Index(m.targets, row[len(row)-1]) + 1 + (number-1)*len(row)
	m.targets = slices.Insert(m.targets, min(at, len(m.targets)), added...)
	return added
}

func (m *mapper) fillRow(fit fitting, row []*target, it *item, number int) {
	reason := m.Language.Format("from the list %s", "목록 %s의 항목", fit.list.key)
	for i, view := range row {
		s, ok := fit.sources[view.column()]
		// Of two cells under one header, the first takes its value.
		ok = ok && (i == 0 || row[i-1].column() != view.column() || view.Row == nil)
		t := view.real()
		if t.taken = t.taken || ok && fit.frame.isCards || it != nil && !fit.frame.isCards && (ok || !fit.list.isGroup); !ok || it == nil {
			continue
		}
		t.inList, t.sums = true, s.sums
		if s.isOrdinal && number > 0 {
			m.propose(t, formula.Call("first", formula.Literal(strconv.Itoa(number)), it.facts[0].expr), fit.confidence(s), m.Language.Text("the row's number", "줄 번호"))
		} else if expr, ok := s.value([]*item{it}, view); ok {
			m.propose(t, expr, fit.confidence(s), reason)
		}
	}
}

func (fit fitting) confidence(s source) float64 {
	switch {
	case fit.isGuess:
		return probable
	case s.score >= sameWording && fit.named >= 0.9:
		return certain
	case s.score >= closeWording:
		return sure
	case s.score >= relatedWording:
		return likely
	}
	return probable
}

// fillTotals sums, in a total row, the items that were placed under its headers.
func (m *mapper) fillTotals(fit fitting, row []*target, placed map[*item][]string) {
	var items []*item
	for _, it := range fit.list.items {
		if headers, ok := placed[it]; ok && !slices.ContainsFunc(row[0].RowHeaders, func(h string) bool {
			return !m.read(h).main.Has("total", "tax", "supplyvalue") && !slices.Contains(headers, h)
		}) {
			items = append(items, it)
		}
	}
	for _, t := range row {
		s, ok := fit.sources[t.column()]
		if ok = ok && (isMoney(t.label.main) || !m.read(strings.Join(t.RowHeaders, " ")).main.Has("tax", "supplyvalue")); len(row) == 1 && (!ok || !s.sums || t.label.main.Has("quantity")) {
			// One wide cell holds the total of the last column of amounts.
			for _, column := range fit.frame.columns {
				if other, found := fit.sources[column.column()]; found && other.sums && isMoney(column.label.main) {
					s, ok = other, true
				}
			}
		}
		if t.real().taken = true; !ok || !s.sums || len(items) == 0 {
			continue
		}
		if given := m.givenTotal(fit, t); given != nil {
			m.propose(t.real(), m.shaped(given, t.label.main, t), sure, m.Language.Format("%s reads like %s", "%s ≈ %s", given.name, t.RowHeaders[0]))
		} else {
			if expr, ok := s.value(items, t); ok {
				m.propose(t.real(), m.withTax(fit.frame, t, expr), min(fit.confidence(s), sure), m.Language.Text("the sum of the rows", "각 줄의 합계"))
			}
		}
	}
}

// givenTotal returns the data's own figure for a total row, where only one
// column of amounts could take it.
func (m *mapper) givenTotal(fit fitting, t *target) *fact {
	amounts := 0
	for _, column := range fit.frame.columns {
		if fit.sources[column.column()].sums && isMoney(column.label.main) {
			amounts++
		}
	}
	if amounts != 1 || len(t.RowHeaders) != 1 || !isMoney(t.label.main) || strings.Contains(t.RowHeaders[0], "소계") {
		return nil
	}
	header := m.read(t.RowHeaders[0]).main
	for _, f := range m.facts {
		key := f.key.main.Without("amount")
		if f.shape == korean.ShapeNumber && key.Has(header.Head().Sense) && (len(key) == 1 && len(f.path) == 0 || m.coverage(key[:1], fit.list.name) > 0.9) {
			return f
		}
	}
	return nil
}

// withTax turns the sum of an invoice's rows into its tax in the row for that,
// and adds the tax in the total below.
func (m *mapper) withTax(f *frame, t *target, total formula.Expr) formula.Expr {
	isTax := func(t *target) bool {
		return len(t.RowHeaders) > 0 && t.Row.Total && m.read(t.RowHeaders[0]).main.Has("tax")
	}
	at := slices.IndexFunc(f.rows, func(row []*target) bool { return isTax(row[0]) })
	switch {
	case at < 0 || f.rows[at][0].Row.Index > t.Row.Index:
		return total
	case isTax(t):
		return formula.Call("vat", total)
	}
	return formula.Call("sum", total, formula.Call("vat", total))
}

// warnIfShort notes a list with fewer items than the form's heading asks for: 3건 이상.
func (m *mapper) warnIfShort(fit fitting, first *target) {
	match := askedCount.FindStringSubmatch(first.Section + strings.Join(first.Groups, " "))
	if match == nil {
		return
	}
	if asked, _ := strconv.Atoi(match[1] + match[2]); len(fit.list.items) < asked {
		m.warn("list-too-short", first.At, m.Language.Format("the form asks for %d items, and %s has %d", "양식은 %d건을 요구하지만 %s에는 %d건뿐입니다", asked, fit.list.key, len(fit.list.items)))
	}
}
