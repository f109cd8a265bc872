package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
)

// spellRows keys the answers under one row of headers: as a list, as a list of
// years, or by their row and column.
func (l lexicon) spellRows(answers []*answer) []spelling {
	first := answers[0]
	var names []string
	for _, text := range slices.Concat(first.Groups, []string{first.Section, unnamedList}) {
		if name := keyWord(text); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	oneRow := !slices.ContainsFunc(answers, func(a *answer) bool { return a.Row.Index != first.Row.Index })
	var spellings []spelling
	if oneRow && first.Kind != form.KindRow && len(first.RowHeaders) == 0 {
		spellings = append(spellings, byHeaders(answers, ""))
	}
	if slices.ContainsFunc(answers, func(a *answer) bool { return yearOf(a) != "" }) {
		spellings = append(spellings, byYears(answers, names[0]))
	}
	for _, name := range names {
		spellings = append(spellings, l.byRows(answers, name))
	}
	return append(spellings, byHeaders(answers, names[0]), byHeaders(answers, ""), byRowNames(answers))
}

// columnName is the header of an answer's column, with the wider one over it
// where another column has the same.
func columnName(a *answer, all []*answer) string {
	name := cmp.Or(keyWord(a.Label), keyWord(a.finds[0].label), "내용")
	if len(a.ColumnHeaders) > 1 && slices.ContainsFunc(all, func(b *answer) bool { return b.Label == a.Label && b.Row.Column != a.Row.Column }) {
		return strings.TrimSpace(keyWord(a.ColumnHeaders[1]) + " " + name)
	}
	return name
}

func rowName(a *answer) string {
	if len(a.RowHeaders) == 0 {
		return ""
	}
	return keyWord(a.RowHeaders[0])
}

func item(list string, index int, field string) []form.Step {
	return []form.Step{{Name: list}, {Index: index}, {Name: field}}
}

// byRows makes an item of each row. Totals follow from the items, and are kept
// beside the list.
func (l lexicon) byRows(answers []*answer, list string) spelling {
	var items, totals spelling
	var rows []int
	for _, a := range answers {
		if a.Row.Total {
			totals = append(totals, entry{path(list+" "+cmp.Or(rowName(a), "합계"), columnName(a, answers)), a.value()})
			continue
		}
		if !slices.Contains(rows, a.Row.Index) {
			if rows = append(rows, a.Row.Index); rowName(a) != "" {
				items = append(items, entry{item(list, len(rows)-1, "구분"), rowName(a)})
			}
		}
		key := item(list, slices.Index(rows, a.Row.Index), columnName(a, answers))
		if parts := l.split(key[:2], key[2].Name, a.value()); parts != nil {
			items = append(items, parts...)
		} else {
			items = append(items, entry{key, a.value()})
		}
	}
	return append(items, totals...)
}

var year = pattern(`(?:19|20)\d\d`)

func yearOf(a *answer) string { return year().FindString(strings.Join(a.ColumnHeaders, " ")) }

// byYears makes an item of each column that a year heads.
func byYears(answers []*answer, list string) spelling {
	var items, others spelling
	var years []string
	for _, a := range answers {
		if yearOf(a) == "" {
			others = append(others, entry{path(rowName(a), columnName(a, answers)), a.value()})
			continue
		}
		if !slices.Contains(years, yearOf(a)) {
			years = append(years, yearOf(a))
			items = append(items, entry{item(list, len(years)-1, "연도"), yearOf(a)})
		}
		items = append(items, entry{item(list, slices.Index(years, yearOf(a)), cmp.Or(rowName(a), list)), a.value()})
	}
	return append(items, others...)
}

func byHeaders(answers []*answer, group string) spelling {
	var entries spelling
	for _, a := range answers {
		entries = append(entries, entry{path(group, rowName(a), columnName(a, answers)), a.value()})
	}
	return entries
}

// byRowNames suits a table whose one column is headed 내용 or the like.
func byRowNames(answers []*answer) spelling {
	var entries spelling
	for _, a := range answers {
		entries = append(entries, entry{path(cmp.Or(rowName(a), columnName(a, answers))), a.value()})
	}
	return entries
}
