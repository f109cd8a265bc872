package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// bestAlignment pairs n things with m others, keeping the order of both, so
// that the gains add up to the most. A gain of 0 rules a pair out. It returns
// only the pairs that every best alignment has, as the other's index or -1.
func bestAlignment(n, m int, gain func(i, j int) float64) []int {
	gains := make([][]float64, n)
	for i := range gains {
		gains[i] = make([]float64, m)
		for j := range m {
			gains[i][j] = gain(i, j)
		}
	}
	const tie = 0.02
	best := bestTotal(gains)
	pairs := make([]int, n)
	for i := range gains {
		pairs[i] = -1
		for j, g := range gains[i] {
			if g == 0 {
				continue
			}
			gains[i][j] = 0
			if bestTotal(gains) < best-tie {
				pairs[i] = j
			}
			gains[i][j] = g
		}
	}
	return pairs
}

func bestTotal(gains [][]float64) float64 {
	if len(gains) == 0 {
		return 0
	}
	totals := make([]float64, len(gains[0])+1)
	for _, row := range gains {
		diagonal := 0.0
		for j, g := range row {
			diagonal, totals[j+1] = totals[j+1], max(totals[j+1], totals[j], diagonal+g)
		}
	}
	return totals[len(totals)-1]
}

// pairByOrder pairs the columns and fields that remain, by their sort and their
// order: people write a list's fields much as the form has its columns.
func (m *mapper) pairByOrder(f *frame, l *list, sources map[string]source, columnOf map[*fact]*target) map[*target]*fact {
	wantsPeriod := slices.ContainsFunc(f.columns, func(column *target) bool { return column.sort() == sortPeriod })
	fields := l.fieldsInOrder(wantsPeriod)
	isSelector := func(field *fact) bool {
		return slices.ContainsFunc(f.rows, func(row []*target) bool {
			return slices.ContainsFunc(row[0].RowHeaders, func(header string) bool { return m.selects(header, field) })
		})
	}
	fields = slices.DeleteFunc(fields, func(field *fact) bool { return columnOf[field] == nil && isSelector(field) })
	const anchor = 3 // outweighs any guess
	alignment := bestAlignment(len(fields), len(f.columns), func(i, j int) float64 {
		field, column := fields[i], f.columns[j]
		if columnOf[field] == column {
			return anchor
		}
		if _, done := sources[column.column()]; done || columnOf[field] != nil {
			return 0
		}
		return m.guessGain(column, field, l)
	})
	pairs := map[*target]*fact{}
	for i, j := range alignment {
		if j >= 0 && columnOf[fields[i]] == nil {
			pairs[f.columns[j]] = fields[i]
		}
	}
	return pairs
}

// wordySenses name what is always said in words.
var wordySenses = []vocab.Sense{
	"duty", "purpose", "reason", "field", "heading", "project", "item", "entry", "unit", "school", "certificate",
}

// countedHeader matches a header that names the unit of the figures under it.
var countedHeader = lazy.Regexp(`\((?:명|건|개|%|km|회|[천백만]*원)\)`)

// guessGain rates a field for a column whose wording is not close to it.
func (m *mapper) guessGain(column *target, field *fact, l *list) float64 {
	label, key := column.label.main, field.key.main
	head, wanted, given := label.Head(), column.sort(), field.sort()
	likeness := m.columnLikeness(column, label, field, l)
	isUnframed := column.Expects.Type == form.TypeText
	// A header such as 국비 or 완료예정 does not say what sort of value it takes.
	isVague := isUnframed && wanted == sortText && head.Class != vocab.Generic
	switch {
	case isOutOfPlace(field, column):
		return 0
	case likeness >= 0.48:
	case key.Head().Sense == "level" && head.Class == vocab.Topic && head.Sense != "score":
		return 0
	case field.shape == korean.ShapeNumber && (asksForOrganisation(column) || label.Has("rate") && key.HasClass(vocab.Topic) && !key.Has("stake")):
		return 0
	case field.shape != korean.ShapeNumber && countedHeader().MatchString(strings.Join(slices.Concat(column.ColumnHeaders, column.Groups), " ")):
		return 0
	case korean.LooksLikeOrganisation(field.text) && !asksForOrganisation(column) && !among(head.Sense, "place", "school", "affiliation") &&
		head.Class != vocab.Unknown && (!head.Class.IsParty() || among(head.Sense, personalRoles...)):
		return 0
	case label.Has("total", "confirm") || contradict(label, key) || !suits(column, field):
		return 0
	case head.Class.IsParty() && !among(head.Sense, organisationRoles...):
		isName := func(f *fact) bool {
			return korean.LooksLikePerson(firstWords(f.text, 1)) || korean.LooksLikeOrganisation(f.text)
		}
		if !slices.ContainsFunc(l.column(field), isName) && !key.NamesParty() || !among(field.attribute, "", "personname") {
			return 0
		}
	case key.Head().Class.IsAttribute() && field.attribute != "orgname", key.Has("career", "state") && !label.Has("career", "state"):
		return 0
	case isVague && field.shape == korean.ShapeNumber:
		if among(head.Sense, wordySenses...) {
			return 0
		}
		return 0.6 + likeness
	case isVague && among(given, sortDate, sortTime):
		return 0.55 + likeness
	case isUnframed && wanted == sortPeriod && among(given, sortDate, sortNumber, sortText):
		return 0.7 + likeness
	case among(wanted, sortMoney, sortCode) && given == sortNumber, wanted == sortText && given == sortPerson:
	case !wanted.takes(given):
		return 0
	}
	return 1 + likeness
}

// fieldsInOrder returns the fields as the data has them, with either each period
// in the place of its start, or its two ends.
func (l *list) fieldsInOrder(asPeriods bool) []*fact {
	all := l.fields()
	var fields []*fact
	for _, field := range all {
		at := slices.IndexFunc(all, func(period *fact) bool { return slices.Contains(period.ends, field) })
		switch {
		case len(field.ends) > 0:
		case at < 0 || !asPeriods:
			fields = append(fields, field)
		case all[at].ends[0] == field:
			fields = append(fields, all[at])
		}
	}
	return fields
}
