package mapper

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A frame is the rows of a form that wait for a list.
type frame struct {
	rows [][]*target
	// columns holds the first target of each column.
	columns []*target
	title   vocab.Phrase
	// isCards is set where each row is a block of labelled blanks.
	isCards bool
}

// A fitting is one list laid against one frame.
type fitting struct {
	frame   *frame
	list    *list
	sources map[string]source // by column
	// named rates the frame's title against the list's name.
	named, score float64
	// keyed is set where the rows' headers are values of the list.
	keyed bool
}

// column identifies a target's column within its frame.
func (t *target) column() string {
	if t.Row == nil {
		return t.Label
	}
	_, gap, _ := strings.Cut(t.ID, "#")
	return strconv.Itoa(t.Row.Column) + "#" + gap
}

func (f *frame) add(row int, t *target) {
	for len(f.rows) <= row {
		f.rows = append(f.rows, nil)
	}
	f.rows[row] = append(f.rows[row], t)
	if !slices.ContainsFunc(f.columns, func(c *target) bool { return c.column() == t.column() }) && (t.Row == nil || !t.Row.Total) {
		f.columns = append(f.columns, t)
	}
}

// repeats reports whether a frame has nearly the columns of another: a second
// copy, or the same table in a summary.
func (f *frame) repeats(other *frame) bool {
	same := slices.DeleteFunc(slices.Clone(f.columns), func(column *target) bool {
		return !slices.ContainsFunc(other.columns, func(c *target) bool { return c.label.main.Head().Sense == column.label.main.Head().Sense })
	})
	return len(same)*5 >= len(f.columns)*4
}

// frames gathers the repeating rows of the form.
func (m *mapper) frames() []*frame {
	var frames []*frame
	byName := map[string]*frame{}
	for _, t := range m.targets {
		if t.Row == nil || t.Row.Index < 0 || t.taken || m.approach(t) == form.ApproachPairs {
			continue
		}
		if byName[t.Row.List] == nil {
			title := m.read(t.Section).all()
			if len(t.Groups) > 0 {
				title = m.read(t.Groups[0]).main
			} else if len(t.ColumnHeaders) > 1 && m.isOverAll(t) {
				title = m.read(t.ColumnHeaders[len(t.ColumnHeaders)-1]).main
			}
			byName[t.Row.List] = &frame{title: title}
			frames = append(frames, byName[t.Row.List])
		}
		byName[t.Row.List].add(t.Row.Index, t)
	}
	for _, f := range frames {
		f.rows = slices.DeleteFunc(f.rows, func(row []*target) bool { return len(row) == 0 })
	}
	return frames
}

// isOverAll reports whether a target's widest header spans its whole list.
func (m *mapper) isOverAll(t *target) bool {
	widest := t.ColumnHeaders[len(t.ColumnHeaders)-1]
	return !slices.ContainsFunc(m.targets, func(other *target) bool {
		return other.Row != nil && other.Row.List == t.Row.List && !slices.Contains(other.ColumnHeaders, widest)
	})
}

func (m *mapper) approach(t *target) form.Approach {
	if m.Strategy != nil {
		for _, table := range m.Strategy.Tables {
			if "t"+strconv.Itoa(table.Table) == t.table() {
				return table.Approach
			}
		}
	}
	return form.ApproachMatrix
}

// matchLists gives each frame the list that fits it best, deciding the whole
// table at once.
func (m *mapper) matchLists() {
	var fittings []fitting
	for _, f := range m.frames() {
		for _, l := range m.lists {
			if fit := m.fit(f, l); fit.isGood() {
				fittings = append(fittings, fit)
			}
		}
	}
	slices.SortStableFunc(fittings, func(a, b fitting) int { return cmp.Compare(b.score, a.score) })
	best := map[*list]fitting{}
	filled := map[*frame][]string{} // the columns
	for _, fit := range fittings {
		first, isPlaced := best[fit.list]
		// Two lists may share a band of headers, but never a column.
		shares := len(filled[fit.frame]) > 0
		for _, column := range filled[fit.frame] {
			if _, wanted := fit.sources[column]; wanted || fit.named < 0.5 || len(filled[fit.frame])*3 > len(fit.frame.columns)*2 || len(fit.frame.columns) > 4 {
				fit.sources = nil
			}
		}
		if len(fit.sources) == 0 || isPlaced && (shares || fit.frame.columns[0].isConditional() || fit.score < 0.93*first.score || fit.named < first.named-0.2 || !fit.frame.repeats(first.frame)) {
			continue
		}
		if !isPlaced {
			best[fit.list] = fit
		}
		for column := range fit.sources {
			filled[fit.frame] = append(filled[fit.frame], column)
		}
		fit.list.forms = append(fit.list.forms, fit.frame.columns[0].Form)
		m.fillRows(fit)
	}
}

// listTopics are the usual lists of a form, none of which stands in for another.
var listTopics = []vocab.Sense{"education", "career", "certificate", "family", "training", "award", "activity", "military", "language", "history", "staff"}

func (fit fitting) isGood() bool {
	strong, matched := 0, 0
	for _, s := range fit.sources {
		if s.score >= relatedWording && !s.isOrdinal {
			matched++
		}
		if s.score >= 0.7 && !s.isOrdinal && (s.specific || fit.named >= 0.4) {
			strong++
		}
	}
	share := float64(len(fit.sources)) / float64(len(fit.frame.columns))
	switch {
	case fit.named >= 0.7:
		return matched > 1 || strong > 0 && (share > 0.25 || fit.frame.isCards)
	case fit.keyed && len(fit.sources) > 0:
		return true
	case fit.frame.isCards || fit.frame.title.Has(listTopics...) && fit.list.name.Has(listTopics...) && fit.named < 0.4:
		return false
	case fit.named >= 0.4 && (strong > 1 || strong == 1 && share >= 0.5 && len(fit.frame.rows) > 1 && len(fit.frame.columns) > 1):
		return true
	case fit.frame.title.HasClass(vocab.Other, vocab.Role) && fit.list.name.NamesParty() && fit.named < 0.3 && len(fit.frame.title) < 4:
		return false
	case !fit.list.name.Has(listTopics...) && !fit.list.name.Has("record", "sales") && matched > 1 && share >= 0.5 && len(fit.sources)*3 >= len(fit.list.items[0].facts)*2:
		// A list that is no part of a standing profile was written for some table here.
		return true
	}
	return strong >= 3 && share >= 0.5 || strong >= 2 && share >= 0.6 && len(fit.frame.rows) > 1
}

// fit matches a frame's columns with a list's fields.
func (m *mapper) fit(f *frame, l *list) fitting {
	fit := fitting{frame: f, list: l}
	name := l.name.Keep(func(word vocab.Word) bool { return word.Class != vocab.Facet })
	if specific := name.Keep(isSpecific); len(specific) > 0 && name.Head().Sense != "period" {
		name = specific
	}
	if len(f.columns) == 0 || contradict(name, f.title) {
		return fit
	}
	// Squaring sets the same word well above a related one.
	fit.named = max(m.coverage(name, f.title), 0.85*m.closest(name.Head(), f.title), 0.9*m.coverage(f.title.Keep(isSpecific), name))
	fit.named *= fit.named
	for _, column := range f.columns {
		if !f.isCards {
			fit.named = max(fit.named, 0.6*m.coverage(name, m.read(strings.Join(column.ColumnHeaders, " ")).main))
		}
	}
	fit.sources = m.matchColumns(f, l, fit.named)
	fit.keyed = len(m.selectors(l, f.rows)) > 0
	for _, column := range f.columns {
		if s, ok := fit.sources[column.column()]; ok && !s.isOrdinal {
			s.specific = slices.ContainsFunc(column.label.main, isSpecific)
			fit.sources[column.column()] = s
			fit.score += s.score
		}
	}
	fit.score = fit.score*(1/float64(len(f.columns))+1/float64(len(l.fields()))) + fit.named + 0.3*m.coverage(f.title.Keep(isSpecific), name)
	return fit
}

// fillRows proposes a list's items for a frame's rows, adding rows if they run out.
func (m *mapper) fillRows(fit fitting) {
	rows := slices.DeleteFunc(slices.Clone(fit.frame.rows), func(row []*target) bool { return row[0].Row != nil && row[0].Row.Total })
	selectors := m.selectors(fit.list, rows)
	placed := map[*item][]string{} // the headers of its row
	waiting := slices.Clone(fit.list.items)
	for _, row := range rows {
		it := m.itemNamedBy(row[0], waiting)
		if len(selectors) > 0 {
			it = m.itemFor(row[0].RowHeaders, fit.list, selectors, placed)
		} else if it == nil && len(waiting) > 0 && m.takesAnyItem(row[0], rows) {
			it = waiting[0]
		}
		if it != nil {
			placed[it], waiting = row[0].RowHeaders, slices.DeleteFunc(waiting, func(other *item) bool { return other == it })
		}
		m.fillRow(fit, row, it, len(placed))
	}
	if left := len(fit.list.items) - len(placed); left > 0 && len(placed) > 0 {
		if last := rows[len(rows)-1]; len(selectors) == 0 && last[0].Row != nil && last[0].Row.Repeatable {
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
	if len(t.RowHeaders) == 0 || t.Sample != "" {
		return true
	}
	if p, score := m.titled(m.read(t.RowHeaders[0]).main); p != nil && score > 0.9 && p.item == nil {
		return false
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
	for _, t := range row {
		s, ok := fit.sources[t.column()]
		if t.taken = t.taken || ok && (it != nil || len(t.RowHeaders) == 0) || it != nil && !fit.frame.isCards; !ok || it == nil {
			continue
		}
		t.inList = true
		if s.isOrdinal && number > 0 {
			m.propose(t, formula.Call("first", formula.Literal(strconv.Itoa(number)), it.facts[0].expr), fit.confidence(s), m.Language.Text("the row's number", "줄 번호"))
		} else if expr, ok := s.value([]*item{it}, t); ok {
			m.propose(t, expr, fit.confidence(s), reason)
		}
	}
}

func (fit fitting) confidence(s source) float64 {
	switch {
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
		if headers, ok := placed[it]; ok && !slices.ContainsFunc(row[0].RowHeaders, func(h string) bool { return !m.read(h).main.Has("total") && !slices.Contains(headers, h) }) {
			items = append(items, it)
		}
	}
	for _, t := range row {
		s, ok := fit.sources[t.column()]
		if len(row) == 1 || ok && t.label.main.Has("unitprice") {
			// One wide cell holds the total of the last column of amounts.
			for _, column := range fit.frame.columns {
				if other, found := fit.sources[column.column()]; found && other.sums && isMoney(column.label.main) && len(row) == 1 {
					s, ok = other, true
				}
			}
		}
		if t.taken = true; ok && s.sums && len(items) > 0 {
			if expr, ok := s.value(items, t); ok {
				m.propose(t, expr, min(fit.confidence(s), sure), m.Language.Text("the sum of the rows", "각 줄의 합계"))
			}
		}
	}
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

// selectors returns the fields whose values the rows have as their headers.
func (m *mapper) selectors(l *list, rows [][]*target) []string {
	var selectors []string
	for _, field := range l.fields() {
		if field.shape == korean.ShapeText && slices.ContainsFunc(rows, func(row []*target) bool {
			return slices.ContainsFunc(l.column(field), func(f *fact) bool { return isAmong(f.text, row[0].RowHeaders) })
		}) && m.approach(rows[0][0]) != form.ApproachRows {
			selectors = append(selectors, field.key.text)
		}
	}
	return selectors
}

// isAmong reports whether a value is one of the headers, holds one or is held by one.
func isAmong(value string, headers []string) bool {
	v := korean.Letters(value)
	return slices.ContainsFunc(headers, func(header string) bool {
		h := korean.Letters(header)
		return h == v || min(len(h), len(v)) > len("가") && (strings.HasPrefix(h, v) || strings.HasSuffix(v, h))
	})
}

// itemFor returns the first item not yet placed that the row's headers select.
func (m *mapper) itemFor(headers []string, l *list, selectors []string, placed map[*item][]string) *item {
	for _, it := range l.items {
		_, done := placed[it]
		matches := func(selector string) bool { f := it.field(selector); return f != nil && isAmong(f.text, headers) }
		hits := len(slices.DeleteFunc(slices.Clone(selectors), func(s string) bool { return !matches(s) }))
		if !done && hits > 0 && hits >= min(len(selectors), len(headers)) {
			return it
		}
	}
	return nil
}
