package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// The words that mark the two ends of a period, and what some of them make it a period of.
var (
	startWords   = []vocab.Sense{"start", "hire", "admission", "enlist", "clockin", "departure", "sender"}
	endWords     = []vocab.Sense{"end", "leave", "graduation", "discharge", "clockout", "arrival", "recipient", "final"}
	periodTopics = map[vocab.Sense]string{"hire": "working", "admission": "school", "enlist": "military", "clockin": "working", "departure": "trip"}
)

// openEnd matches what stands for the end of a period that goes on.
var openEnd = lazy.Regexp(`^(?:현재|(?:재직|재학|진행|근무|수행)\s?중?|(?i:present|now|current))$`)

// stem returns what a key says besides being one end of a period.
func stem(f *fact) vocab.Phrase {
	return f.key.main.Without(startWords...).Without(endWords...).Without("date", "time", "yearmonth", "period")
}

// periods pairs each start with its end: the one with the same other words, or
// else the later date that follows it straight away. In a record, no word need say so.
func (m *mapper) periods(facts []*fact, inRecord bool) []*fact {
	var periods []*fact
	for i, start := range facts {
		if !among(start.shape, korean.ShapeDate, korean.ShapeTime) || start.key.main.Has(endWords...) || start.key.main.Head().Class.IsAttribute() {
			continue
		}
		at := slices.IndexFunc(facts, func(end *fact) bool {
			areEnds := end.parent == start.parent && start.key.main.Has(startWords...) && end.key.main.Has(endWords...)
			return areEnds && stem(start).String() == stem(end).String() && (end.shape == start.shape || openEnd().MatchString(end.text))
		})
		if at < 0 && i+1 < len(facts) && follows(start, facts[i+1], inRecord) {
			at = i + 1
		}
		if at < 0 {
			continue
		}
		if period := m.derived(start, m.periodName(start), formula.Call("period", start.expr, facts[at].expr)); period != nil {
			period.ends = []*fact{start, facts[at]}
			periods = append(periods, period)
		}
	}
	return periods
}

func follows(start, end *fact, inRecord bool) bool {
	from, _ := korean.ParseDate(start.text)
	to, _ := korean.ParseDate(end.text)
	marked := inRecord || start.key.main.Has(startWords...) && !start.key.main.Has("hire") || end.key.main.Has(endWords...)
	isDocumentDate := start.key.main.Has("issue") || start.key.main.Has(datingActs...) || end.key.main.Has(datingActs...)
	return marked && !isDocumentDate && end.parent == start.parent && end.shape == start.shape && !end.key.main.Has(startWords...) && from.Before(to)
}

func (m *mapper) periodName(start *fact) vocab.Phrase {
	name := stem(start)
	for _, word := range start.key.main {
		if topic := periodTopics[word.Sense]; len(name) == 0 && topic != "" {
			name = m.read(topic).main
		}
	}
	// In 계약기간: {시작, 종료} it is the group that names the period.
	if steps := form.SplitKey(start.parent); len(name) == 0 && len(steps) > 0 && !steps[len(steps)-1].IsIndex() {
		name = m.read(steps[len(steps)-1].Name).main.Without("period", "time")
	}
	if start.shape == korean.ShapeTime {
		return append(slices.Clip(name), m.word("time"))
	}
	return append(slices.Clip(name), m.word("period"))
}

// findMoments joins each date with the time of day that has the same other words,
// or has none and follows it.
func (m *mapper) findMoments(facts []*fact) {
	for i, day := range facts {
		for j, clock := range facts {
			if day.shape != korean.ShapeDate || clock.shape != korean.ShapeTime || day.parent != clock.parent {
				continue
			}
			about := clock.key.main.Without("time", "start")
			if day.key.main.Without("date", "timing").String() != about.String() && (len(about) > 0 || j != i+1) {
				continue
			}
			moment := m.derived(day, day.key.main, formula.Call("join", formula.Literal(" "), day.expr, clock.expr))
			if moment != nil && moment.shape == korean.ShapeDate {
				day.moment = moment
			}
		}
	}
}
