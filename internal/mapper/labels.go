package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// unitNames are the units that say by themselves what they count: 3반 14번.
var unitNames = map[string]string{
	"반": "반", "번": "번호", "학기": "학기", "층": "층", "기": "기수", "학년도": "학년도", "년도": "연도", "분기": "분기", "회차": "회차",
}

// labelsOf lists the phrases by which a target may be matched.
func (m *mapper) labelsOf(t *target) []vocab.Phrase {
	labels := slices.Concat([]vocab.Phrase{t.label.main}, t.label.parts, slices.DeleteFunc(slices.Clone(t.label.others), func(other vocab.Phrase) bool {
		return !slices.ContainsFunc(other, isSpecific)
	}))
	if len(t.label.remarks) > 0 {
		labels = append(labels, slices.Concat(t.label.remarks, t.label.main), slices.Concat(t.label.main, t.label.remarks))
	}
	// The 일시 under 차기 회의 is the next meeting's.
	if group := m.nearest(t.Groups); len(t.label.main) == 1 && t.label.main[0].Class == vocab.Generic && group.Head().Class == vocab.Topic && len(group) < 4 {
		labels = append(labels, slices.Concat(group, t.label.main))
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
		verb := m.read(firstWords(t.After, 3)).main.Keep(func(word vocab.Word) bool { return word.Class == vocab.Topic })
		about := slices.Concat(m.nearest(t.Groups), verb)
		labels = append(labels, append(about, m.word("date")))
	}
	labels = append(labels, m.impliedLabels(t)...)
	if t.Expects.UnitPrinted && t.Expects.Type == form.TypeNumber {
		labels = append(labels, slices.Concat(t.label.main, m.read(t.Expects.Unit+" 수").main))
		if !t.label.main.Has("male", "female") {
			labels = append(labels, m.read(t.Expects.Unit+"수").main)
		}
	}
	if name := unitNames[t.Expects.Unit]; name != "" && t.Expects.UnitPrinted {
		labels = append(labels, m.read(name).main)
	}
	if after := strings.Fields(t.After); len(after) > 0 && (t.Kind == form.KindPlaceholder || t.Kind == form.KindInline) && t.Label != "귀하" {
		if noun := m.read(after[0]).main; len(noun) > 0 && len(noun) < 3 && (t.isInSentence() || t.Label == "" || t.Expects.UnitPrinted) {
			labels = append(labels, noun)
		}
	}
	return slices.DeleteFunc(labels, func(label vocab.Phrase) bool { return len(label) == 0 })
}

// impliedLabels returns what a target's frame asks for, beyond its label.
func (m *mapper) impliedLabels(t *target) []vocab.Phrase {
	subject := t.label.main.Without("period", "annual", "monthly")
	with := func(words string) []vocab.Phrase { return []vocab.Phrase{slices.Concat(subject, m.read(words).main)} }
	switch {
	case t.Expects.Type == form.TypeText && beforeCause().MatchString(t.After):
		return []vocab.Phrase{slices.Concat(m.read(t.FormTitle).main, m.read("reason").main), m.read("reason").main}
	case t.Expects.Type == form.TypeText && beforeAim().MatchString(t.After):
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

// What the words after a gap in a sentence say about it.
var (
	beforeCause = lazy.Regexp(`^\S{0,5}로 (?:인하여|인해|인한)|^(?:의 )?(?:사유|사정|이유)(?:으)?로|^때문`)
	beforeAim   = lazy.Regexp(`^\S{0,5} 위(?:하여|해|한)|^(?:의 )?(?:목적|용도)(?:으)?로`)
)
