package mapper

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/parallel"
	"github.com/seogi/seogi/internal/vocab"
)

// matchLists gives each frame the list that fits it best, deciding the whole
// table at once.
func (m *mapper) matchLists() {
	const namedAfter = 0.7
	var fittings []fitting
	lists := slices.Concat(m.lists, m.groupsAsLists(), m.degrees())
	frames := m.frames()
	named := map[*list]float64{}
	weighed := parallel.Map(frames, func(f *frame) (fits []fitting) {
		for _, l := range lists {
			if fit := m.fit(f, l); fit.named >= namedAfter || fit.isGood() {
				fits = append(fits, fit)
			}
		}
		return fits
	})
	for i, f := range frames {
		// Of two frames that fit alike, the earlier is the one that the form leads with.
		lateness := 1 - 0.2*float64(slices.Index(m.targets, f.columns[0].real()))/float64(len(m.targets))
		for _, fit := range weighed[i] {
			if named[fit.list] = max(named[fit.list], fit.named); fit.isGood() {
				fit.score, fit.lateness = fit.score*lateness, lateness
				fittings = append(fittings, fit)
			}
		}
	}
	// A list that one table is named after does not go to another on a few columns.
	fittings = slices.DeleteFunc(fittings, func(fit fitting) bool {
		return named[fit.list] >= namedAfter && fit.named < 0.5 && fit.covered < 0.75 && fit.keyed < 0.6
	})
	slices.SortStableFunc(fittings, func(a, b fitting) int { return cmp.Compare(b.score, a.score) })
	best := map[*list]fitting{}
	for _, fit := range fittings {
		first, isPlaced := best[fit.list]
		if fit.isCrowdedOut() || isPlaced && !fit.repeats(first) && !fit.goesOnFrom(first) {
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
		if l.isStanding && !l.name.Has("history") || len(l.forms) > 0 {
			continue
		}
		var best fitting
		second := 0.0
		for _, f := range frames {
			if !m.mayHold(f, l) {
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

// mayHold reports whether nothing rules a frame out for a list.
func (m *mapper) mayHold(f *frame, l *list) bool {
	topics := l.name.Keep(func(word vocab.Word) bool { return word.Sense != "staff" && among(word.Sense, listTopics...) })
	switch first := f.columns[0]; {
	case len(f.rows) < len(l.items) || first.shows != nil && len(f.rows) != len(l.items) || first.isConditional():
		return false
	case f.title.Has("education", "family", "military") || len(topics) > 0 && m.coverage(topics, f.title) == 0:
		return false
	}
	namesPeople := l.name.NamesParty() && f.title.Without("org").HasClass(vocab.Role, vocab.Other)
	return !namesPeople || m.closest(partyWord(f.title), l.name) > 0
}

// fillRows proposes a list's items for a frame's rows, adding rows if they run out.
func (m *mapper) fillRows(fit fitting) {
	rows := slices.DeleteFunc(slices.Clone(fit.frame.rows), func(row []*target) bool { return row[0].Row != nil && row[0].Row.Total })
	var selected map[*target]*item
	if fit.keyed >= 0.5 {
		selected = m.selectedRows(fit.list, rows)
	}
	placed := map[*item][]string{} // the headers of its row
	chosen := slices.Collect(maps.Values(selected))
	waiting := slices.DeleteFunc(slices.Clone(fit.list.items), func(it *item) bool { return slices.Contains(chosen, it) })
	for _, row := range rows {
		it := cmp.Or(selected[row[0]], m.itemNamedBy(row[0], waiting))
		isOpen := m.takesAnyItem(row[0], rows) && !m.isAnothersRow(row[0], fit.list) && (selected == nil || len(row[0].RowHeaders) == 0)
		isOpen = isOpen && !m.isLedByFiller(row[0], fit.list, len(rows))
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
		last := rows[len(rows)-1]
		isFull := slices.ContainsFunc(last, func(t *target) bool { return t.real().inList })
		if isFull && (selected == nil || len(last[0].RowHeaders) == 0) && last[0].Row != nil && last[0].Row.Repeatable {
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
	if p, score := m.titled(m.nearest(t.RowHeaders)); p != nil && score > 0.9 && p.item == nil && len(rows) > 1 && t.Sample == "" {
		return false
	}
	if len(t.RowHeaders) == 0 || t.Sample != "" || t.shows != nil || len(rows) == 1 {
		return true
	}
	if caption := m.read(t.RowHeaders[0]).main; caption.Has("leader", "manager", "ceo", "superior") && t == rows[0][0] {
		return true // the first of a team's list leads it
	}
	unnumbered := func(t *target) string { return strings.Map(dropDigit, strings.Join(t.RowHeaders, "")) }
	return slices.ContainsFunc(rows, func(row []*target) bool { return row[0] != t && unnumbered(row[0]) == unnumbered(t) })
}

// isLedByFiller reports whether a row is the leader's, and a list holds only the filler's teammates.
func (m *mapper) isLedByFiller(t *target, l *list, rows int) bool {
	filler := m.parties.filler
	if !m.nearest(t.RowHeaders).Has("leader", "ceo") || !filler.has("personname") || rows <= len(l.items) || l.isGroup {
		return false
	}
	return !slices.ContainsFunc(l.items, func(it *item) bool {
		return slices.ContainsFunc(it.facts, func(f *fact) bool { return f.owner == filler || m.read(f.text).main.Has("leader", "ceo") })
	})
}

// isAnothersRow reports whether a row's header names something that a group of the data is not.
func (m *mapper) isAnothersRow(t *target, l *list) bool {
	header := m.nearest(t.RowHeaders)
	if !l.isGroup || t.shows != nil || len(header) == 0 {
		return false
	}
	// Its own row, if it has one, is the only one.
	hasOwnRow := slices.ContainsFunc(m.targets, func(other *target) bool {
		return other.Row != nil && other.Row.List == t.Row.List && m.coverage(l.name, m.readAll(other.RowHeaders)) > 0.9
	})
	return header.NamesParty() && m.closest(partyWord(header), l.name) == 0 || hasOwnRow && m.coverage(l.name, m.readAll(t.RowHeaders)) < 0.9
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
		t.inList, t.sums, t.listed = true, s.sums, &listing{fit, view.column()}
		if s.isOrdinal && number > 0 {
			m.propose(t, formula.Call("first", formula.Literal(strconv.Itoa(number)), it.facts[0].expr),
				fit.confidence(s), m.Language.Text("the row's number", "줄 번호"))
		} else if expr, ok := s.value([]*item{it}, view); ok {
			m.propose(t, expr, fit.confidence(s), reason)
		}
	}
}

func (fit fitting) confidence(s source) float64 {
	switch {
	case fit.isGuess:
		return probable
	case s.score >= sameWording && fit.named >= 0.9, s.score > 1 && fit.named >= 0.7:
		return certain
	case s.score >= closeWording:
		return sure
	case s.score >= relatedWording:
		return likely
	}
	return probable
}

// warnIfShort notes a list with fewer items than the form's heading asks for: 3건 이상.
func (m *mapper) warnIfShort(fit fitting, first *target) {
	match := askedCount().FindStringSubmatch(first.Section + strings.Join(first.Groups, " "))
	if match == nil {
		return
	}
	if asked, _ := strconv.Atoi(match[1] + match[2]); len(fit.list.items) < asked {
		m.warn("list-too-short", first.At,
			m.Language.Format("the form asks for %d items, and %s has %d", "양식은 %d건을 요구하지만 %s에는 %d건뿐입니다", asked, fit.list.key, len(fit.list.items)))
	}
}

var askedCount = lazy.Regexp(`(\d+)\s*(?:건|명|인|개|곳)\s*이상|최근\s*(\d)\s*개\s*년`)
