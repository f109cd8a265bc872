package mapper

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
)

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
			score := m.byValues(m.columnLikeness(column, column.label.main, field, l), column, field, l)
			if bySide, ok := changeLikeness(column, field, f); ok && score < closeWording {
				score = bySide
			}
			if score >= 0.4 {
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
		if len(column.label.parts) == 0 && len(column.label.others) == 0 {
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
	m.addShares(f, l, sources)
	return sources
}

// markedField returns the field whose values are the headers of this column and
// of its neighbours, such as 남 and 여, so that a cell takes a tick.
func markedField(column *target, f *frame, l *list) *fact {
	if len(column.ColumnHeaders) == 0 || column.shows != nil || column.Gaps[0].Mode != form.ModeCell || column.Sample != "" {
		return nil
	}
	var options []string
	for _, other := range f.columns {
		if len(other.ColumnHeaders) > 0 && slices.Equal(other.ColumnHeaders[1:], column.ColumnHeaders[1:]) {
			options = append(options, korean.Letters(other.Label))
		}
	}
	for _, field := range l.fields() {
		// With no header over the options, only a column that some item names is known to be one.
		isOption := len(column.ColumnHeaders) > 1 || !l.isGroup && slices.ContainsFunc(l.column(field), func(f *fact) bool { return f.text == column.Label })
		if len(options) > 1 && isOption && !slices.ContainsFunc(l.column(field), func(f *fact) bool {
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
	if len(column.label.parts) > 0 && korean.Letters(field.key.text) != "" && korean.Letters(field.key.text) == korean.Letters(column.Label) {
		return 1
	}
	if label.String() == "total" && field.key.main.String() == "all" {
		return 0.9
	}
	if column.isChoice() && field.shape != korean.ShapeYesNo {
		if _, fit := shape.Choose(column.Expects.Options, field.text); fit >= shape.FitExact {
			return 0.9
		}
	}
	if !suits(column, field) && !column.isChoice() || len(label) == 0 || label.Head().Sense == "remark" && !field.key.main.Has("remark") ||
		label.Has("sign") || label.Head().Sense == "ordinal" && !column.label.remarks.Has("serial") && !field.key.main.Has("serial") {
		return 0
	}
	isOneEnd := label.Has(startWords...) != label.Has(endWords...) && column.Expects.Type != form.TypePeriod && !label.Has("period")
	isSumOfOthers := len(label) == 1 && label.Has("total") && !field.key.main.Has("total", "amount") && len(column.ColumnHeaders) > 1
	if isOneEnd && len(field.ends) == 2 || isSumOfOthers {
		return 0
	}
	var room [24]vocab.Word // so that the context is seldom allocated
	context := append(append(room[:0], l.name...), column.context...)
	score := m.likeness(label, context, field)
	if len(column.ColumnHeaders) > 1 {
		// Two columns may differ only by the header over them.
		headed := append(append(make(vocab.Phrase, 0, 8), m.read(column.ColumnHeaders[1]).main...), label...)
		score = max(0.97*score, m.likeness(headed, context, field))
	}
	for _, others := range [][]vocab.Phrase{column.label.others, column.label.parts} {
		for _, other := range others {
			score = max(score, 0.85*m.likeness(other, context, field))
		}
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
	hasSameOwner := func() bool {
		_, keyOwner := attributeOf(key)
		return readAlike(m.title(owner).Without("org"), m.title(keyOwner).Without("org"))
	}
	switch {
	case field.attribute != "" && (asked == field.attribute || slices.Contains(standsFor[asked], field.attribute)) && hasSameOwner():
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
	case len(key) == 1 && label.Has(key[0].Sense) && (key[0].Class == vocab.Facet || isSpecific(key[0]) && len(label) == 2):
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
	key := field.key.main
	sums := field.shape == korean.ShapeNumber &&
		(addsUp(key) || key.Has("share", "stake", "weighting") && !field.path.Has("record")) && !key.Has("year", "career", "score")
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
	if len(parts) == 0 && len(column.label.others) == 1 && !column.label.remarks.Has("amount") {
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
	case (head == "ordinal" || label.String() == "number") && (column.Row == nil || column.Row.Column < 2):
		return source{score: 0.95, isOrdinal: true, value: func([]*item, *target) (formula.Expr, bool) { return formula.Expr{}, false }}, true
	case head == "birthdate" || head == "age" || head == "gender":
		s.value = func(items []*item, t *target) (formula.Expr, bool) {
			a := m.lookUp(&party{facts: items[0].facts}, head, request{target: t, phrase: label})
			return a.expr, a.found()
		}
	case label.String() == "weekday":
		s.value = func(items []*item, _ *target) (formula.Expr, bool) {
			at := slices.IndexFunc(items[0].facts, func(f *fact) bool { return f.shape == korean.ShapeDate })
			return formula.Call("weekday", items[0].facts[max(at, 0)].expr), at >= 0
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
