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

// A pairing is a fact that might answer a target.
type pairing struct {
	target *target
	fact   *fact
	label  vocab.Phrase
	score  float64
}

// The scores from which wording counts as the same, as close, and as related.
const (
	sameWording    = 0.93
	closeWording   = 0.74
	relatedWording = 0.45
)

// matchWording scores every fact against every open target. Close wording is
// enough by itself. Related wording counts only where the fact has no better
// place and the target no better fact.
func (m *mapper) matchWording() {
	facts := slices.Concat(m.facts, m.summaries(), m.groupTotals())
	rows := m.rowCounts()
	var pairings []pairing
	for _, t := range m.targets {
		if t.taken || t.isChoice() || t.isSigningDate() && t.Name == "" || t.Row != nil && (t.Row.Total && !m.read(strings.Join(t.RowHeaders, " ")).main.Has("tax", "supplyvalue") || len(t.RowHeaders) == 0 && (t.Row.Index > 0 || rows[t.Row.List] > 3)) {
			continue
		}
		labels := m.labelsOf(t)
		for _, f := range facts {
			if p := m.pair(t, labels, f); p.score >= relatedWording-0.1 && (!t.answered || p.score > sameWording && !m.used[f.name]) {
				pairings = append(pairings, p)
			}
		}
	}
	slices.SortStableFunc(pairings, func(a, b pairing) int { return cmp.Compare(b.score, a.score) })

	placed := map[*fact]pairing{} // each fact's best place
	settled := map[*target]float64{}
	for _, p := range pairings {
		t, f := p.target, p.fact
		confidence := m.confidenceOf(p, placed)
		if p.score < closeWording && slices.ContainsFunc(pairings, func(rival pairing) bool {
			return rival.fact == f && rival.target.Label != t.Label && rival.score > p.score-0.02 && !rival.target.answered
		}) {
			confidence = min(confidence, doubtful)
		}
		if best, ok := settled[t]; ok {
			if _, elsewhere := placed[f]; elsewhere || p.score < best-0.04 {
				confidence = min(confidence, doubtful)
			}
		}
		reason := m.Language.Format("%s reads like %s", "%s ≈ %s", f.name, t.displayLabel())
		if !m.propose(t, m.shaped(f, p.label, t), confidence, reason) || confidence < form.LowConfidence {
			continue
		}
		if _, ok := settled[t]; !ok {
			settled[t] = p.score
		}
		if _, ok := placed[f]; !ok {
			placed[f] = p
		}
	}
}

func (m *mapper) confidenceOf(p pairing, placed map[*fact]pairing) float64 {
	first, isPlaced := placed[p.fact]
	repeats := isPlaced && first.target.block() == p.target.block() && p.target.Name == "" && !p.target.isInSentence() && first.target.table() != "p"
	sameLabel := isPlaced && first.label.String() == p.label.String() && (p.score >= closeWording || p.target.Name != "" || first.target.Copy != p.target.Copy)
	elsewhere := !sameLabel && (isPlaced || m.used[p.fact.name] && len(p.fact.ends) == 0 || p.fact.attribute != "" && p.fact.owner != nil && (len(p.fact.owner.facts) > 4 || m.parties.isStanding(p.fact.owner)))
	elsewhere = elsewhere || len(p.fact.items) > 0 && m.used[p.fact.items[0].name] || p.fact.key.main.String() == "hire date" && p.fact.parent == ""
	switch {
	case p.score < closeWording && p.target.sort() == sortText && p.fact.sort() == sortNumber && p.target.Row == nil,
		elsewhere && p.target.Kind == form.KindProse && p.score < sameWording:
		return min(p.score, doubtful)
	case isPlaced && p.target.Kind == form.KindProse && first.target.Label == p.target.Label:
		return 0
	case p.target.Printed && p.score < sameWording:
		return doubtful
	case repeats && (!sameLabel || !slices.Equal(first.target.Groups, p.target.Groups) || p.target.Kind != form.KindInline) && p.score < first.score+0.01:
		return doubtful * p.score
	case p.score == 1:
		return certain
	case p.score >= sameWording:
		return sure
	case p.score >= closeWording && (!elsewhere || p.score >= 0.82 || isPlaced && first.target.Form != p.target.Form && len(p.label) > 1 && m.coverage(p.label, p.fact.key.main) == 1):
		return likely
	case p.score >= relatedWording && !elsewhere:
		return probable - 0.04 + (p.score-relatedWording)/5
	}
	return min(p.score, doubtful)
}

// unitNames are the units that say by themselves what they count: 3반 14번.
var unitNames = map[string]string{"반": "반", "번": "번호", "학기": "학기", "층": "층", "기": "기수"}

// labelsOf lists the phrases by which a target may be matched.
func (m *mapper) labelsOf(t *target) []vocab.Phrase {
	labels := slices.Concat([]vocab.Phrase{t.label.main}, t.label.parts, slices.DeleteFunc(slices.Clone(t.label.others), func(other vocab.Phrase) bool {
		return !slices.ContainsFunc(other, isSpecific)
	}))
	if len(t.label.remarks) > 0 {
		labels = append(labels, slices.Concat(t.label.remarks, t.label.main), slices.Concat(t.label.main, t.label.remarks))
	}
	if len(t.RowHeaders) > 0 {
		row := m.read(t.RowHeaders[0]).main
		labels = []vocab.Phrase{slices.Concat(row, t.label.main), slices.Concat(t.label.main, row)}
		if head := t.label.main.Head(); head.Class == vocab.Generic && head.Sense != "remark" && len(t.label.main) == 1 {
			labels = append(labels, row)
		}
	}
	if name := m.read(t.Name).main; len(name) > 0 && t.isInSentence() {
		return []vocab.Phrase{name}
	} else if len(name) > 0 {
		labels = append(labels, name)
	}
	// A date inside a sentence is what its verb or its cell's label says.
	if t.Kind == form.KindDate && t.Label != "" && t.After != "" || t.Expects.Unit == "일" && t.After != "" {
		about := slices.Concat(m.read(strings.Join(t.Groups[:min(len(t.Groups), 1)], "")).main, m.read(firstWords(t.After, 3)).main.Keep(func(word vocab.Word) bool { return word.Class == vocab.Topic }))
		labels = append(labels, append(about, m.word("date")))
	}
	labels = append(labels, m.impliedLabels(t)...)
	if t.Expects.UnitPrinted && t.Expects.Type == form.TypeNumber {
		labels = append(labels, slices.Concat(t.label.main, m.read(t.Expects.Unit+" 수").main), m.read(t.Expects.Unit+"수").main)
		if name := unitNames[t.Expects.Unit]; name != "" {
			labels = append(labels, m.read(name).main)
		}
	}
	if after := strings.Fields(t.After); len(after) > 0 && (t.Kind == form.KindPlaceholder || t.Kind == form.KindInline) && t.Label != "귀하" {
		if noun := m.read(after[0]).main; len(noun) > 0 && len(noun) < 3 && (t.isInSentence() || t.Label == "" || t.Expects.UnitPrinted) {
			labels = append(labels, noun)
		}
	}
	return slices.DeleteFunc(labels, func(label vocab.Phrase) bool { return len(label) == 0 })
}

// What the words after a gap in a sentence say about it.
var (
	beforeCause = regexp.MustCompile(`^\S{0,5}로 (?:인하여|인해|인한)|^(?:의 )?(?:사유|사정|이유)(?:으)?로|^때문`)
	beforeAim   = regexp.MustCompile(`^\S{0,5} 위(?:하여|해|한)|^(?:의 )?(?:목적|용도)(?:으)?로`)
)

// impliedLabels returns what a target's frame asks for, beyond its label.
func (m *mapper) impliedLabels(t *target) []vocab.Phrase {
	subject := t.label.main.Without("period", "annual", "monthly")
	with := func(words string) []vocab.Phrase { return []vocab.Phrase{slices.Concat(subject, m.read(words).main)} }
	switch {
	case t.Expects.Type == form.TypeText && beforeCause.MatchString(t.After):
		return []vocab.Phrase{slices.Concat(m.read(t.FormTitle).main, m.read("reason").main), m.read("reason").main}
	case t.Expects.Type == form.TypeText && beforeAim.MatchString(t.After):
		return []vocab.Phrase{m.read("purpose").main}
	case t.Expects.Type == form.TypeDate && (strings.HasPrefix(t.After, "부터") || strings.HasPrefix(t.After, "~")):
		if subject.Has("working") {
			return append(with("start date"), m.read("hire date").main)
		}
		return with("start date")
	case t.Expects.Type == form.TypeDate && strings.HasPrefix(t.After, "까지") && t.label.main.Has("period"):
		return with("end date")
	case t.Expects.Unit == "%" && len(subject) > 0 && !subject.Has("rate"):
		return append(with("rate"), m.read(strings.TrimRight(firstWords(t.Label, 1), "은는")+"율").main)
	}
	return nil
}

func firstWords(text string, n int) string {
	words := strings.Fields(text)
	return strings.Join(words[:min(n, len(words))], " ")
}

// pair scores a fact for a target by the best of its labels.
func (m *mapper) pair(t *target, labels []vocab.Phrase, f *fact) pairing {
	p := pairing{target: t, fact: f}
	if !suits(t, f) || f.totalOf != nil && !slices.Contains(f.totalOf.forms, t.Form) || t.label.main.String() == "remark" && !f.key.main.Has("remark") {
		return p
	}
	for i, label := range labels {
		score := m.likeness(label, t.context, f)
		if f.summary && (score < 0.8 || f.shape == korean.ShapeNumber && (!label.Has("count") || m.coverage(f.key.main.Keep(isSpecific), label) < 0.7) || len(t.RowHeaders) > 0 || f.shape != korean.ShapeNumber && (t.Gaps[0].Mode != form.ModeCell || label.Has("planned"))) {
			continue
		}
		score = max(score, m.bareLikeness(t, label, f), m.headedLikeness(t, label, f))
		if i > 0 && t.Name == "" && len(t.RowHeaders) == 0 {
			score *= 0.92
		}
		// In a matrix, both headers must be answered.
		if len(t.RowHeaders) > 0 && m.coverage(m.read(t.RowHeaders[0]).main, slices.Concat(f.key.main, f.around)) < 0.4 {
			score *= 0.5
		}
		if score == 1 && korean.Letters(f.key.text) != korean.Letters(cmp.Or(t.Name, t.Label)) {
			score = 0.98
		}
		if t.Name != "" && i < len(labels)-1 {
			score *= 0.85
		}
		if score > p.score {
			p.score, p.label = score, label
		}
	}
	// The form's title makes its own date look like any other: 사용 신청서, 사용일.
	if p.score == 0 || (f == m.signedOn && f.key.main.Has(datingActs...) || f.shape == korean.ShapeDate && f.key.main.Has("apply", "submit", "report")) && slices.ContainsFunc(p.label, isSpecific) && m.coverage(f.key.main.Keep(isSpecific), p.label) == 0 && t.After == "" {
		return pairing{target: t, fact: f}
	}
	// What a profile says of today does not answer what is planned.
	if p.label.Has("planned", "possible") && !f.key.all().Has("planned") && (f.key.main.Has("hire") || f.owner != nil && m.parties.isStanding(f.owner)) {
		p.score = min(p.score, relatedWording-0.01)
	}
	// Rows about the past take nothing that is said of the present job.
	if past := m.titleOver(t).Keep(isAboutPast); t.Row != nil && len(t.RowHeaders) == 0 && len(past) > 0 && f.totalOf == nil && !slices.ContainsFunc(slices.Concat(f.around, f.key.main), isAboutPast) && !t.label.main.Has("total") {
		p.score = min(p.score, relatedWording-0.01)
	}
	words := slices.Concat(p.label, t.context, m.read(t.FormTitle).main)
	if path := m.title(f.path).Without("org"); len(path) > 0 {
		// A group that the form does not mention counts against a fact: little
		// for a topic, much for a party.
		missing := 1 - m.coverage(path, words)
		p.score *= 1 - missing*map[bool]float64{true: 0.5, false: 0.06}[path.NamesParty() && (f.attribute != "" || !m.isCastIn(t.Form, f.parent))]
	}
	// What is asked of a party whom the data does not describe is not the filler's to answer.
	if t.attribute != "" && t.Owner != "" && len(t.Groups) > 0 && len(t.candidates) > 0 && f.owner != nil && m.parties.isStanding(f.owner) {
		p.score = min(p.score, relatedWording-0.01)
	}
	// The parties have had their say about their own attributes.
	if attribute, _ := attributeOf(p.label); f.owner != nil && attribute != "" && (len(f.owner.facts) > 3 || m.coverage(m.title(f.key.main), words) < 0.5 && t.Owner != "") {
		p.score = min(p.score, relatedWording-0.01)
	}
	return p
}

// isCastIn reports whether a form asks about the party that a group of the data describes.
func (m *mapper) isCastIn(part int, group string) bool {
	return slices.ContainsFunc(m.targets, func(t *target) bool {
		return t.Form == part && t.answered && t.party != nil && !m.parties.isStanding(t.party) && len(t.party.facts) > 0 && t.party.facts[0].parent == group
	})
}

func isAboutPast(word vocab.Word) bool {
	return word.Sense == "career" || word.Sense == "record" || word.Sense == "history"
}

// suits reports whether a fact is of the sort that the target's frame takes.
func suits(t *target, f *fact) bool {
	// The line after a heading is as often mere spacing: only running text is sure to belong there.
	if t.Kind == form.KindProse && t.table() == "p" && t.Sample == "" && t.Gaps[0].Mode == form.ModeExact && f.shape != korean.ShapeProse && len(f.items) == 0 {
		return false
	}
	if head := t.label.main.Head(); f.shape == korean.ShapeProse && strings.HasSuffix(f.text, "다.") && (head.Class.IsAttribute() || slices.Contains([]vocab.Sense{"name", "place", "kind", "level"}, head.Sense)) && t.Kind != form.KindProse {
		return false
	}
	switch t.Expects.Type {
	case form.TypeNumber:
		if t.Expects.UnitPrinted && isMoney(f.key.main) && f.sort() == sortMoney && !slices.Contains([]string{"천불", "달러"}, t.Expects.Unit) || t.Expects.Unit == "%" && len(f.text) > len("1000.0") {
			return false
		}
		if f.shape == korean.ShapeDate && (!t.label.main.Has("date", "year") || t.Expects.Unit == "일") {
			return false
		}
	case form.TypeText:
		// A sort that the label names must be that of the value.
		if want, have := t.sort(), f.sort(); (want == sortMoney || want == sortNumber) && (have == sortPeriod || have == sortDate || have == sortProse) ||
			t.label.main.Head().Sense == "rate" && have == sortMoney || t.label.main.Head().Sense == "name" && have == sortMoney {
			return false
		}
	case form.TypeDate:
		return f.shape == korean.ShapeDate
	case form.TypeTime:
		return f.shape == korean.ShapeTime || f.shape == korean.ShapeDate
	case form.TypePeriod:
		return f.shape == korean.ShapePeriod
	case form.TypeMoney:
		return f.shape == korean.ShapeNumber
	}
	if f.shape == korean.ShapeCode && t.sort() == sortText && !t.label.main.Has("model", "spec", "serial", "level") && t.label.main.Head().Class == vocab.Topic && f.key.main.Has("number") {
		return false
	}
	if f.shape == korean.ShapeYesNo && (f.text == "true" || f.text == "false") {
		return t.Expects.Type == form.TypeText && t.Kind != form.KindInline && t.Kind != form.KindProse && !t.Signed && t.Sample == ""
	}
	return !t.Signed || f.shape == korean.ShapeText && (f.attribute != "" || korean.LooksLikePerson(f.text) || korean.LooksLikeOrganisation(f.text) || f.key.main.NamesParty() || t.Name != "")
}

// summaries returns what a single blank can say about a list: how many items it
// has, their names, the sums of their figures, and the time that they span.
func (m *mapper) summaries() []*fact {
	var facts []*fact
	add := func(from *fact, key vocab.Phrase, expr formula.Expr) {
		if f := m.derived(from, key, expr); f != nil {
			f.path, f.around, f.summary = nil, nil, true
			facts = append(facts, f)
		}
	}
	for _, l := range m.lists {
		fields := l.fields()
		named := slices.IndexFunc(fields, func(f *fact) bool {
			return f.key.main.Head().Sense == "name" || f.attribute == "personname" || m.coverage(l.name, f.key.main) > 0.9
		})
		if named >= 0 && !m.used[fields[named].name] || named >= 0 && l.name.Has("certificate") {
			add(fields[named], l.name, formula.Call("list", exprs(l.column(fields[named]))...))
		}
		add(fields[0], append(slices.Clip(l.name), m.word("count")), formula.Call("count", exprs(l.column(fields[0]))...))
		for _, field := range fields {
			column := l.column(field)
			if len(field.ends) == 2 && l.name.Has("career") {
				var ends []*fact
				for _, f := range column {
					ends = append(ends, f.ends...)
				}
				add(field, slices.Concat(m.read("all").main, l.name), formula.Call("months", exprs(ends)...))
			}
		}
		if len(l.forms) > 0 {
			facts = append(facts, m.listTotals(l)...)
		}
	}
	return facts
}

// column returns the facts of one field, for the items that have it.
func (l *list) column(field *fact) []*fact {
	var column []*fact
	for _, it := range l.items {
		if f := it.field(field.key.text); f != nil {
			column = append(column, f)
		}
	}
	return column
}

// listTotals returns the sums that an invoice states apart from its rows.
func (m *mapper) listTotals(l *list) []*fact {
	var totals []*fact
	isTaxed := slices.ContainsFunc(l.fields(), func(f *fact) bool { return f.key.main.Has("tax", "total") }) ||
		slices.ContainsFunc(m.targets, func(t *target) bool { return t.label.main.String() == "tax" && slices.Contains(l.forms, t.Form) })
	for _, sense := range []string{"supplyvalue", "tax", "total"} {
		label := m.read(sense).main
		expr, ok := m.figure(l.items, label, 0)
		if sense == "total" && (!ok || !isTaxed) {
			expr, ok = m.figure(l.items, m.read("amount").main, 0)
		}
		if !ok {
			continue
		}
		if f := m.derived(l.items[0].facts[0], label, formula.Call("money", expr)); f != nil {
			f.name, f.path, f.around, f.totalOf = l.key, nil, l.name, l
			totals = append(totals, f)
			if sense == "total" && isMoney(l.name) {
				named := *f
				named.key = wording{text: f.key.text, main: l.name}
				totals = append(totals, &named)
			}
		}
	}
	return totals
}

// lengthIn names the transform that measures a period in each unit.
var lengthIn = map[string]string{"개월": "months", "일": "days", "박": "nights"}

// matchFollowers fills the gaps that repeat or sum up the one before: an amount
// in figures after the one in words, the months after a period.
func (m *mapper) matchFollowers() {
	for _, t := range m.targets {
		m.matchGroupTotal(t)
		before := t.previous
		if before != nil && before.Expects.Unit == "박" {
			before = before.previous
		}
		if before == nil || !before.answered || before.At != t.At || t.Label != before.Label || t.answered {
			continue
		}
		best := before.ranked()[0]
		keys, transform := best.expr.Encode()
		switch {
		case t.Gaps[0].Piece == form.PieceHour && len(keys) > 0 && before.Expects.Type == form.TypeDate:
			m.matchHours(t, keys[0], best)
		case t.Expects.Type == form.TypeMoney && (t.Gaps[0].Piece == form.PieceSpelled) != (before.Gaps[0].Piece == form.PieceSpelled):
			m.propose(t, best.expr, best.confidence, best.reason)
		case strings.HasPrefix(transform, "period(") && (t.Expects.Type == form.TypeDuration || lengthIn[t.Expects.Unit] != "") && len(keys) == 2:
			function := cmp.Or(lengthIn[t.Expects.Unit], "months")
			m.propose(t, formula.Call(function, formula.Key(keys[0]), formula.Key(keys[1])), min(best.confidence, likely), m.Language.Text("the length of the period", "기간의 길이"))
		}
	}
}

// matchHours gives the time of day after a date from the same group of the data.
func (m *mapper) matchHours(t *target, dateKey string, date candidate) {
	steps := form.SplitKey(dateKey)
	for _, f := range m.facts {
		isClock := f.shape == korean.ShapeTime && !f.key.main.Has("start", "end") || len(f.ends) == 2 && f.ends[0].shape == korean.ShapeTime
		if f.name == dateKey || isClock && f.parent == form.JoinKey(steps[:len(steps)-1]) {
			m.propose(t, f.expr, min(date.confidence, likely), date.reason)
		}
	}
}

// matchGroupTotal gives a 합계 the sum of the amounts under the same wider label.
func (m *mapper) matchGroupTotal(t *target) {
	if t.answered || t.Row != nil || len(t.Groups) == 0 || t.label.main.Without("amount").String() != "total" {
		return
	}
	var terms []formula.Expr
	for _, other := range m.targets {
		if other != t && other.answered && !other.isChoice() && other.block() == t.block() && slices.Contains(other.Groups, t.Groups[0]) {
			terms = append(terms, other.ranked()[0].expr)
		}
	}
	if len(terms) > 1 {
		m.propose(t, formula.Call("sum", terms...), likely, m.Language.Text("the sum of its group", "같은 묶음의 합계"))
	}
}
