package mapper

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

var askedCount = regexp.MustCompile(`(\d+)\s*(?:건|명|인|개|곳)\s*이상|최근\s*(\d)\s*개\s*년`)

// A source is how one column gets its value from the items of a row.
type source struct {
	value func(items []*item, t *target) (formula.Expr, bool)
	score float64
	// sums is set where several items give their total.
	sums, isOrdinal bool
	// specific is set where the header says more than 구분 or 내용.
	specific bool
}

// matchColumns assigns fields to columns, the clearest pairs first, and then
// derives what the remaining columns ask for.
func (m *mapper) matchColumns(f *frame, l *list, named float64) map[string]source {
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
	spent := map[*fact]bool{}
	spend := func(column *target, s source, fields ...*fact) {
		sources[column.column()] = s
		for _, field := range fields {
			spent[field] = true
			for _, end := range field.ends {
				spent[end] = true
			}
		}
	}
	for _, column := range f.columns {
		free := slices.DeleteFunc(slices.Clone(fields), func(field *fact) bool {
			return slices.ContainsFunc(pairings, func(p pairing) bool { return p.fact == field && p.target != column && p.score >= sameWording })
		})
		if s, used := m.joinedSource(column, free, l); len(used) > 1 {
			spend(column, s, used...)
		}
	}
	assign := func(least float64) {
		for _, p := range pairings {
			if _, done := sources[p.target.column()]; !done && p.score >= least && !spent[p.fact] {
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
	assign(0.4)
	if named >= 0.7 && !f.isCards || len(sources) >= 3 && !f.isCards {
		for column, field := range m.leftovers(f, fields, sources, spent) {
			spend(column, m.fieldSource(field, 0.4), field)
		}
	}
	m.addRowTotals(f, sources)
	return sources
}

// columnLikeness is the likeness of a field to a header. The list's name counts
// as part of both: the 이름 of a 자격증 is its 자격증명.
func (m *mapper) columnLikeness(column *target, label vocab.Phrase, field *fact, l *list) float64 {
	if !suits(column, field) && !column.isChoice() || len(label) == 0 || label.Head().Sense == "remark" && !field.key.main.Has("remark") ||
		label.Has("sign") || label.Head().Sense == "ordinal" {
		return 0
	}
	context := slices.Concat(l.name, column.context)
	score := m.likeness(label, context, field)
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
		return max(score, 0.5)
	}
	return score
}

// standsFor lists the attributes that answer a vaguer one.
var standsFor = map[vocab.Sense][]vocab.Sense{
	"name": {"personname", "orgname"}, "reach": {"mobile", "phone"}, "phone": {"mobile"}, "affiliation": {"department", "orgname", "major"},
	"major": {"department"}, "department": {"major"},
}

func (m *mapper) fieldSource(field *fact, score float64) source {
	head := field.key.main.Head()
	sums := field.shape == korean.ShapeNumber && !head.Class.IsAttribute() && !field.key.main.Has("unitprice", "number", "year", "ordinal", "career", "score", "gpa")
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
	case head == "year":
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

// addRowTotals gives a 계 column the sum of the row's other figures.
func (m *mapper) addRowTotals(f *frame, sources map[string]source) {
	for _, column := range f.columns {
		if _, done := sources[column.column()]; done || column.label.main.Without("amount").String() != "total" {
			continue
		}
		var addends []*target
		for _, other := range f.columns {
			sameGroup := len(column.ColumnHeaders) < 2 || slices.Contains(other.ColumnHeaders, column.ColumnHeaders[1])
			if s, ok := sources[other.column()]; ok && s.sums && sameGroup && !other.label.main.Has("quantity", "rate") {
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

// leftovers pairs the columns and fields that remain, where only one of each
// sort is left, or as many of each in the same order.
func (m *mapper) leftovers(f *frame, fields []*fact, sources map[string]source, spent map[*fact]bool) map[*target]*fact {
	columnsBy, fieldsBy := map[korean.Shape][]*target{}, map[korean.Shape][]*fact{}
	for _, column := range f.columns {
		head := column.label.main.Head()
		if _, done := sources[column.column()]; done || column.isChoice() || head.Sense == "remark" || head.Class.IsAttribute() && head.Sense != "orgname" ||
			column.label.main.Has("sign", "total", "confirm", "other") || len(column.label.main) == 0 || head.Sense == "kind" || head.Sense == "rate" ||
			head.Class.IsParty() && !slices.Contains(organisationRoles, head.Sense) {
			continue
		}
		sort := korean.ShapeText
		if shapes := shapesOf[head.Sense]; shapes != nil && shapes[0] != korean.ShapeText {
			sort = shapes[0]
		} else if isMoney(column.label.main) || column.Expects.Type == form.TypeMoney || column.Expects.Type == form.TypeNumber {
			sort = korean.ShapeNumber
		} else if column.Expects.Type == form.TypeDate {
			sort = korean.ShapeDate
		}
		if sort == korean.ShapePeriod {
			sort = korean.ShapeDate
		}
		columnsBy[sort] = append(columnsBy[sort], column)
	}
	for _, field := range fields {
		isSelector := slices.ContainsFunc(f.rows, func(row []*target) bool { return isAmong(field.text, row[0].RowHeaders) })
		if sort := field.shape; !spent[field] && !isSelector && len(field.ends) == 0 && !field.key.main.Head().Class.IsAttribute() && !field.key.main.Has("state", "kind", "career") {
			if sort == korean.ShapeProse {
				sort = korean.ShapeText
			}
			fieldsBy[sort] = append(fieldsBy[sort], field)
		}
	}
	pairs := map[*target]*fact{}
	for sort, columns := range columnsBy {
		if len(fieldsBy[sort]) == len(columns) {
			for i, column := range columns {
				pairs[column] = fieldsBy[sort][i]
			}
		}
	}
	return pairs
}
