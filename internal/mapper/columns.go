package mapper

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

var askedCount = regexp.MustCompile(`(\d+)\s*(?:건|명|인|개|곳)\s*이상|최근\s*(\d)\s*개\s*년`)

// A source is how one column gets its value from the items of a row.
type source struct {
	value func(items []*item, t *target) (formula.Expr, bool)
	score float64
	// field is what the value is read from, and nil for a derived one.
	field *fact
	// sums is set where several items give their total.
	sums, isOrdinal bool
	// specific is set where the header says more than 구분 or 내용.
	specific bool
}

// matchColumns assigns fields to columns, the clearest pairs first, and then
// derives what the remaining columns ask for.
func (m *mapper) matchColumns(f *frame, l *list, isKnown bool) map[string]source {
	fields := l.fields()
	var pairings []pairing
	for _, column := range f.columns {
		for _, field := range fields {
			if score := m.columnLikeness(column, column.label.main, field, l); score >= 0.4 {
				pairings = append(pairings, pairing{target: column, fact: field, score: score})
			}
		}
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int { return cmp.Compare(b.score, a.score) })

	sources := map[string]source{}
	columnOf := map[*fact]*target{}
	spend := func(column *target, s source, fields ...*fact) {
		s.field = fields[0]
		sources[column.column()] = s
		for _, field := range fields {
			columnOf[field] = column
			for _, end := range field.ends {
				columnOf[end] = column
			}
		}
	}
	for _, column := range f.columns {
		if field := markedField(column, f, l); field != nil {
			spend(column, source{score: 0.9, value: func(items []*item, _ *target) (formula.Expr, bool) {
				value := items[0].field(field.key.text)
				if value == nil || len(items) > 1 {
					return formula.Expr{}, false
				}
				return formula.Call("mark", formula.Literal(column.Label), value.expr), true
			}}, field)
			continue
		}
		free := slices.DeleteFunc(slices.Clone(fields), func(field *fact) bool {
			return slices.ContainsFunc(pairings, func(p pairing) bool { return p.fact == field && p.target != column && p.score >= sameWording })
		})
		if s, used := m.joinedSource(column, free, l); len(used) > 1 {
			spend(column, s, used...)
		}
	}
	assign := func(least float64) {
		for _, p := range pairings {
			if _, done := sources[p.target.column()]; !done && p.score >= least && columnOf[p.fact] == nil {
				spend(p.target, m.fieldSource(p.fact, p.score), p.fact)
			}
		}
	}
	assign(0.8)
	for _, column := range f.columns {
		if _, done := sources[column.column()]; !done {
			if s, ok := m.derivedSource(column, l); ok {
				sources[column.column()] = s
			}
		}
	}
	assign(0.62)
	guess := func() {
		for column, field := range m.pairByOrder(f, l, sources, columnOf) {
			spend(column, m.fieldSource(field, max(0.4, m.columnLikeness(column, column.label.main, field, l))), field)
		}
	}
	if !f.isCards && (isKnown || len(sources) >= 2) && !l.isStanding {
		guess()
	}
	assign(0.48)
	if !f.isCards && (isKnown || len(sources) >= 2) {
		guess()
	}
	m.addProducts(f, sources)
	m.addRowTotals(f, sources)
	return sources
}

// markedField returns the field whose values are the headers of this column and
// of its neighbours, such as 남 and 여, so that a cell takes a tick.
func markedField(column *target, f *frame, l *list) *fact {
	if len(column.ColumnHeaders) < 2 || column.shows != nil || column.Gaps[0].Mode != form.ModeCell || column.Sample != "" {
		return nil
	}
	var options []string
	for _, other := range f.columns {
		if len(other.ColumnHeaders) > 1 && other.ColumnHeaders[1] == column.ColumnHeaders[1] {
			options = append(options, korean.Letters(other.Label))
		}
	}
	for _, field := range l.fields() {
		if len(options) > 1 && !slices.ContainsFunc(l.column(field), func(f *fact) bool {
			answers := shape.SplitAnswers(f.text)
			return len(answers) == 0 || !slices.Contains(options, korean.Letters(answers[0]))
		}) {
			return field
		}
	}
	return nil
}

// columnLikeness is the likeness of a field to a header. The list's name counts
// as part of both: the 이름 of a 자격증 is its 자격증명.
func (m *mapper) columnLikeness(column *target, label vocab.Phrase, field *fact, l *list) float64 {
	if text := korean.Letters(field.key.text); text != "" && text == korean.Letters(column.Label) && len(column.label.parts) > 0 {
		return 1
	}
	if column.isChoice() && field.shape != korean.ShapeYesNo {
		if _, fit := shape.Choose(column.Expects.Options, field.text); fit >= shape.FitExact {
			return 0.9
		}
	}
	if !suits(column, field) && !column.isChoice() || len(label) == 0 || label.Head().Sense == "remark" && !field.key.main.Has("remark") ||
		label.Has("sign") || label.Head().Sense == "ordinal" {
		return 0
	}
	context := slices.Concat(l.name, column.context)
	score := m.likeness(label, context, field)
	if len(column.ColumnHeaders) > 1 {
		// Two columns may differ only by the header over them.
		score = max(0.97*score, m.likeness(slices.Concat(m.read(column.ColumnHeaders[1]).main, label), context, field))
	}
	for _, other := range slices.Concat(column.label.others, column.label.parts) {
		score = max(score, 0.85*m.likeness(other, context, field))
	}
	asked, owner := attributeOf(label)
	if len(column.label.parts) > 0 {
		asked, owner = attributeOf(column.label.parts[0])
	}
	if asked == "name" && label.Has(organisationRoles...) {
		asked = "orgname"
	}
	head, key := label.Head(), field.key.main
	if head.Class.IsParty() && field.shape != korean.ShapeText || head.Class.IsParty() && key.Has("state") {
		return 0
	}
	_, keyOwner := attributeOf(key)
	switch {
	case field.attribute != "" && m.title(owner).Without("org").String() == m.title(keyOwner).Without("org").String() &&
		(asked == field.attribute || slices.Contains(standsFor[asked], field.attribute)):
		return max(score, map[bool]float64{true: 0.98, false: 0.82}[asked == field.attribute])
	case asked != "" && asked != "name" && field.attribute != "" && asked != field.attribute:
		return min(score, 0.3)
	case key.Head().Sense == "name" && len(key) == 1 && head.Class != vocab.Generic && m.closest(head, l.name) >= 0.75:
		return max(score, 0.85)
	case len(field.ends) == 2 && (head.Sense == "period" || column.Expects.Type == form.TypePeriod):
		return max(score, 0.8)
	case head.Class == vocab.Generic && head.Sense == key.Head().Sense && !contradict(label, key):
		if len(key) == 1 && head.Sense != "name" && head.Sense != "content" && head.Sense != "kind" {
			return max(score, 0.8)
		}
		return max(score, 0.5)
	case len(key) == 1 && key[0].Class == vocab.Facet && label.Has(key[0].Sense), len(key) == 1 && isSpecific(key[0]) && label.Has(key[0].Sense) && len(label) == 2:
		return max(score, 0.7)
	}
	return score
}

// standsFor lists the attributes that answer a vaguer one.
var standsFor = map[vocab.Sense][]vocab.Sense{
	"name": {"personname", "orgname"}, "reach": {"mobile", "phone"}, "phone": {"mobile"}, "affiliation": {"department", "orgname", "major"},
	"major": {"department"}, "department": {"major"},
}

func (m *mapper) fieldSource(field *fact, score float64) source {
	sums := field.shape == korean.ShapeNumber && (addsUp(field.key.main) || field.key.main.Has("share", "stake", "weighting")) && !field.key.main.Has("year", "career", "score")
	return source{score: score, sums: sums, value: func(items []*item, t *target) (formula.Expr, bool) {
		var terms []formula.Expr
		for _, it := range items {
			if f := it.field(field.key.text); f != nil {
				terms = append(terms, m.shaped(f, t.label.main, t))
			}
		}
		if len(terms) == 0 {
			return formula.Expr{}, false
		}
		return sum(terms), true
	}}
}

// joinedSource answers a header that asks for several fields: 회사명 및 부서, 기간(이수시간).
func (m *mapper) joinedSource(column *target, fields []*fact, l *list) (source, []*fact) {
	parts, function := column.label.parts, "join"
	if len(parts) == 0 && len(column.label.others) == 1 {
		parts, function = column.label.readings(), "bracket"
	}
	bare := *column
	bare.label = wording{}
	var used []*fact
	for _, part := range parts {
		var best *fact
		bestScore := 0.7
		for _, field := range fields {
			if score := m.columnLikeness(&bare, part, field, l); score > bestScore && !slices.Contains(used, field) {
				best, bestScore = field, score
			}
		}
		if best != nil {
			used = append(used, best)
		}
	}
	return source{score: 0.9, value: func(items []*item, _ *target) (formula.Expr, bool) {
		var values []formula.Expr
		for _, field := range used {
			if f := items[0].field(field.key.text); f != nil {
				values = append(values, f.expr)
			}
		}
		switch {
		case len(values) == 0:
			return formula.Expr{}, false
		case len(values) == 1:
			return values[0], true
		case function == "join":
			values = slices.Insert(values, 0, formula.Literal(column.label.joint))
		}
		return formula.Call(function, values...), true
	}}, used
}

// derivedSource answers a header that no field has, from what the fields imply.
func (m *mapper) derivedSource(column *target, l *list) (source, bool) {
	label := column.label.main
	head := label.Head().Sense
	var s source
	switch {
	case head == "ordinal" || label.String() == "number":
		return source{score: 0.95, isOrdinal: true, value: func([]*item, *target) (formula.Expr, bool) { return formula.Expr{}, false }}, true
	case head == "birthdate" || head == "age" || head == "gender":
		s.value = func(items []*item, t *target) (formula.Expr, bool) {
			a := m.lookUp(&party{facts: items[0].facts}, head, request{target: t, phrase: label})
			return a.expr, a.found()
		}
	case column.Expects.Type == form.TypeDuration || strings.Contains(column.Label, "개월") || label.String() == "career count":
		s.value = fromPeriod(func(period *fact) formula.Expr { return formula.Call("months", exprs(period.ends)...) })
	case label.String() == "year" || label.String() == "perform year":
		s.value = fromPeriod(func(period *fact) formula.Expr { return formula.Call("year", period.ends[0].expr) })
	default:
		s.sums = true
		s.value = func(items []*item, _ *target) (formula.Expr, bool) {
			expr, ok := m.figure(items, label, 0)
			return asMoney(expr, label), ok
		}
		if len(label) == 0 || m.numberIn(l.items[0], label) != nil {
			return s, false
		}
	}
	_, ok := s.value(l.items[:1], column)
	s.score = 0.8
	return s, ok
}

func fromPeriod(convert func(period *fact) formula.Expr) func([]*item, *target) (formula.Expr, bool) {
	return func(items []*item, _ *target) (formula.Expr, bool) {
		at := slices.IndexFunc(items[0].facts, func(f *fact) bool { return len(f.ends) == 2 })
		if at < 0 {
			return formula.Expr{}, false
		}
		return convert(items[0].facts[at]), true
	}
}

// addProducts gives an amount the product of the quantity and of the unit price
// under the same wider header.
func (m *mapper) addProducts(f *frame, sources map[string]source) {
	find := func(sense vocab.Sense, under []string) *target {
		for _, column := range f.columns {
			if _, ok := sources[column.column()]; ok && column.label.main.Has(sense) && (under == nil || slices.Equal(column.ColumnHeaders[1:], under)) {
				return column
			}
		}
		return nil
	}
	for _, column := range f.columns {
		if _, done := sources[column.column()]; done || len(column.ColumnHeaders) == 0 || !column.label.main.Has("amount", "supplyvalue") {
			continue
		}
		quantity, price := find("quantity", nil), find("unitprice", column.ColumnHeaders[1:])
		if quantity == nil || price == nil {
			continue
		}
		sources[column.column()] = source{score: 0.8, sums: true, value: func(items []*item, _ *target) (formula.Expr, bool) {
			var terms []formula.Expr
			for i := range items {
				n, hasCount := sources[quantity.column()].value(items[i:i+1], quantity)
				each, hasPrice := sources[price.column()].value(items[i:i+1], price)
				if hasCount && hasPrice {
					terms = append(terms, formula.Call("product", n, each))
				}
			}
			return sum(terms), len(terms) > 0
		}}
	}
}

// addRowTotals gives a 계 column the sum of the row's other figures.
func (m *mapper) addRowTotals(f *frame, sources map[string]source) {
	for _, column := range f.columns {
		if _, done := sources[column.column()]; done || column.label.main.Without("amount").String() != "total" {
			continue
		}
		var addends []*target
		for _, other := range f.columns {
			sameGroup := len(column.ColumnHeaders) < 2 || slices.Contains(other.ColumnHeaders, column.ColumnHeaders[1])
			if s, ok := sources[other.column()]; ok && s.sums && sameGroup && !other.label.main.Has("quantity", "rate", "unitprice", "total") {
				addends = append(addends, other)
			}
		}
		if len(addends) < 2 {
			continue
		}
		sources[column.column()] = source{score: 0.8, sums: true, value: func(items []*item, _ *target) (formula.Expr, bool) {
			var terms []formula.Expr
			for _, addend := range addends {
				if term, ok := sources[addend.column()].value(items, addend); ok {
					terms = append(terms, term)
				}
			}
			return formula.Call("sum", terms...), len(terms) > 0
		}}
	}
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
var wordySenses = []vocab.Sense{"duty", "purpose", "reason", "field", "heading", "project", "item", "entry", "unit", "school", "certificate"}

// guessGain rates a field for a column whose wording is not close to it.
func (m *mapper) guessGain(column *target, field *fact, l *list) float64 {
	label := column.label.main
	head := label.Head()
	likeness := m.columnLikeness(column, label, field, l)
	if likeness >= 0.48 {
		return 1 + likeness
	}
	isParty := head.Class.IsParty() && !slices.Contains(organisationRoles, head.Sense)
	switch {
	case label.Has("total", "confirm") || contradict(label, field.key.main) || !suits(column, field):
		return 0
	case isParty:
		if !korean.LooksLikePerson(firstWords(field.text, 1)) && !field.key.main.NamesParty() || field.attribute != "" && field.attribute != "personname" {
			return 0
		}
	case field.key.main.Head().Class.IsAttribute() && field.attribute != "orgname" || field.key.main.Has("career", "state") && !label.Has("career", "state"):
		return 0
	case column.sort() == sortText && column.Expects.Type == form.TypeText && head.Class != vocab.Generic && field.shape == korean.ShapeNumber:
		if slices.Contains(wordySenses, head.Sense) {
			return 0
		}
		return 0.6 + likeness // a header such as 국비 does not say that it takes a figure
	case column.sort() == sortPeriod && column.Expects.Type == form.TypeText && (field.sort() == sortDate || field.sort() == sortNumber || field.sort() == sortText):
		return 0.7 + likeness
	case column.sort() == sortMoney && field.sort() == sortNumber, column.sort() == sortCode && field.sort() == sortNumber:
	case column.sort() == sortText && field.sort() == sortPerson:
	case column.sort() == sortText && column.Expects.Type == form.TypeText && head.Class != vocab.Generic && (field.sort() == sortDate || field.sort() == sortTime):
		return 0.55 + likeness // nor does 완료예정 say that it takes a date
	case !column.sort().takes(field.sort()):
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
