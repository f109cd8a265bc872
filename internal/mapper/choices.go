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

// A tick is a fact that might answer a choice.
type tick struct {
	pairing
	option int
	// alone is set where a yes speaks of the one option and not of the question.
	alone bool
	// partial is set where the option says more or less than the value.
	partial bool
}

// matchChoices ticks options. Each fact goes to the choice that it answers best,
// and to any other that asks the same.
func (m *mapper) matchChoices() {
	var choices []*target
	for _, t := range m.targets {
		if t.isChoice() && !t.answered && (t.Row == nil || len(t.RowHeaders) > 0 || t.Row.Index == 0) && !m.matchConsent(t) {
			choices = append(choices, t)
		}
	}
	ticks := map[*target][]tick{}
	for _, f := range m.answers() {
		var found []tick
		for _, t := range choices {
			if tick := m.tickFor(t, f); tick.score >= farOff {
				found = append(found, tick)
			}
		}
		// Where the value is a box's own name, 아동수당 is no answer to 장애아동수당.
		if slices.ContainsFunc(found, func(t tick) bool { return t.alone }) {
			found = slices.DeleteFunc(found, func(t tick) bool { return t.partial })
		}
		slices.SortStableFunc(found, func(a, b tick) int { return cmp.Compare(b.score, a.score) })
		for i, tick := range found {
			if i > 0 && tick.score < found[0].score-0.02 {
				break
			}
			// The same option under different questions: the data must say which.
			if len(found) > 1 && found[1].score > found[0].score-0.02 && found[0].target.Label != found[1].target.Label && tick.score < sure {
				tick.score = doubtful
			}
			ticks[tick.target] = append(ticks[tick.target], tick)
		}
	}
	for _, t := range choices {
		m.proposeTicks(t, ticks[t])
	}
}

// answers lists the facts that could choose an option, the items of plain lists one by one.
func (m *mapper) answers() []*fact {
	var facts []*fact
	for _, f := range m.facts {
		if len(f.items) > 0 {
			facts = append(facts, f.items...)
		} else if len(f.text) < 120 && len(f.ends) == 0 && !f.isConsent() && f.attribute != "gender" && f.attribute != "personname" {
			facts = append(facts, f)
		}
	}
	for _, l := range m.lists {
		// To have items is to say yes: 수당 있음.
		if f := m.derived(l.items[0].facts[0], l.name, formula.Call("first", formula.Literal("있음"), l.items[0].facts[0].expr)); f != nil {
			f.path, f.around = nil, nil
			facts = append(facts, f)
		}
	}
	return facts
}

// question returns the words that ask a choice.
func (m *mapper) question(t *target) []vocab.Phrase {
	asked := m.labelsOf(t)
	if t.Label == "" || t.Row != nil && len(t.RowHeaders) == 0 {
		asked = append(asked, m.read(t.Before).main, m.read(t.Section).main)
	}
	return asked
}

func (m *mapper) tickFor(t *target, f *fact) tick {
	found := tick{pairing: pairing{target: t, fact: f}}
	options := t.Expects.Options
	option, fit := shape.Choose(options, f.text)
	if len(options) == 1 && f.shape == korean.ShapeText && f.attribute == "" && len(f.text) > len("신청") && t.isNamed(f.text) {
		found.score, found.alone = likely, true // 아동수당 [ ] 신청
		return found
	}
	if fit == 0 && len(shape.SplitAnswers(f.text)) > 1 {
		option, fit = shape.Choose(options, shape.SplitAnswers(f.text)[0])
	}
	if fit == 0 && f.shape != korean.ShapeYesNo {
		return found
	}
	key := f.key.main.Without("state")
	asked := 0.0
	for _, label := range m.question(t) {
		label = label.Without("state")
		loose := *f
		loose.key, loose.shape = wording{main: key}, korean.ShapeText
		asked = max(asked, m.likeness(label, t.context, &loose), 0.8*m.coverage(key.Keep(isSpecific), label))
	}
	found.option = option
	if f.shape == korean.ShapeYesNo {
		if f.expr.IsKey() {
			asked = max(asked, 0.8*t.repeats(f.key.text))
		}
		if group := f.inGroup[:max(len(f.inGroup)-len(f.key.main), 0)]; len(key) == 1 && m.coverage(group, t.label.main) == 1 {
			asked += 0.1 // the 사용 of 전기, and not that of 가스
		}
		if fit > 0 && asked >= 0.4 {
			found.score = min(0.55+asked/2, certain+0.05)
		}
		isAboutList := asked >= 0.82 || t.label.main.Head().Sense == key.Head().Sense &&
			!t.label.main.HasClass(vocab.Unknown) && len(t.label.main.Without("other")) == 1
		if !f.expr.IsKey() && !isAboutList || isNegated(f, t) {
			found.score = 0
		}
		if yes, _ := korean.ParseYesNo(f.text); f.expr.IsKey() && (fit == 0 || found.score == 0) {
			return m.tickForStatement(found, key, yes, asked)
		}
		return found
	}
	found.partial = fit < shape.FitExact
	asked = max(asked, 0.8*m.coverage(key.Keep(isSpecific), slices.Concat(t.context, m.read(options[option]).main)))
	isOwn := f.attribute == "" || f.owner == m.parties.filler || f.owner == m.parties.filler.org || f.owner == m.parties.workplace
	distinctive := len([]rune(korean.Letters(f.text))) > 1 && f.shape != korean.ShapeNumber
	opensOption := fit > shape.FitPartial+0.045 && strings.HasPrefix(korean.Letters(options[option]), korean.Letters(f.text))
	switch {
	case !isOwn && asked < relatedWording, f.isStanding && f.shape == korean.ShapeAddress:
	case fit >= shape.FitExact && asked >= closeWording:
		found.score = certain
	case fit >= shape.FitPartial && asked >= relatedWording:
		found.score = likely + asked/10 + (fit-shape.FitPartial)/10
	case fit >= shape.FitExact && (distinctive || asked > 0.2):
		found.score = likely - 0.03 + asked/10
		if !among(f.attribute, "", "orgsize", "orgform", "marital", "biztype", "industry") {
			found.score = doubtful
		}
	case opensOption && distinctive && f.attribute == "" || fit > 0 && asked >= relatedWording:
		found.score = probable - 0.02 + asked/10
	case fit >= shape.FitPartial && f.attribute == "":
		found.score = doubtful
	}
	return found
}

// isNamed reports whether text is a choice's label or a header of its row.
func (t *target) isNamed(text string) bool {
	name := korean.Letters(text)
	return name == korean.Letters(t.Label) || slices.ContainsFunc(t.RowHeaders, func(header string) bool { return name == korean.Letters(header) })
}

// repeats returns the share of a key's pairs of syllables that a choice's own words
// have, or 0 if that is not most of them. It needs no vocabulary.
func (t *target) repeats(key string) float64 {
	question := t.Label + strings.Join(t.RowHeaders, "")
	if t.Label == "" || len(t.members) == 1 {
		question += t.Before + t.Option
	}
	question = korean.Letters(question)
	pairs, found := 0, 0
	for word := range strings.FieldsSeq(strings.NewReplacer("_", " ", "여부", "", "동의", "", "유무", "").Replace(key)) {
		letters := []rune(korean.Letters(word))
		for i := 1; i < len(letters); i++ {
			if pairs++; strings.Contains(question, string(letters[i-1:i+1])) {
				found++
			}
		}
	}
	if pairs < 2 || 3*found < 2*pairs {
		return 0
	}
	return float64(found) / float64(pairs)
}

// isNegated reports whether a key denies what its words name, and the question
// does not: a yes to 무주택 is no yes to 주택.
func isNegated(f *fact, t *target) bool {
	key := korean.Letters(f.key.text)
	denies := len(f.key.main) > 1 && among(f.key.main[0].Text, "무", "미", "비", "불")
	return denies && !strings.Contains(korean.Letters(t.Label+t.Before+strings.Join(t.Expects.Options, "")), key[:2*len("가")])
}

// tickForStatement matches a yes whose key is the option itself: 여성기업: true.
func (m *mapper) tickForStatement(found tick, key vocab.Phrase, yes bool, asked float64) tick {
	t := found.target
	if !yes {
		return found
	}
	if len(t.members) == 1 && asked >= 0.6 {
		found.score, found.option, found.alone = probable+asked/10, 0, true
	}
	for i, option := range t.Expects.Options {
		words := m.read(option).main
		score := (m.coverage(key, words) + m.coverage(words, key)) / 2
		if score >= 0.7 && probable+score/5 > found.score && !strings.Contains(option, "않") {
			found.score, found.option, found.alone = probable+score/5, i, true
		}
	}
	return found
}

// tickAlone proposes to tick one option by a yes, in an entry of its own after t's.
func (m *mapper) tickAlone(t *target, option *form.Blank, yes formula.Expr, confidence float64, reason string) {
	one := &target{Blank: option, members: []*form.Blank{option}, slot: option.ID, taken: true}
	m.targets = slices.Insert(m.targets, slices.Index(m.targets, t)+1, one)
	m.propose(one, yes, confidence, reason)
}

// proposeTicks joins the facts that answer one choice. Where they disagree on a
// choice that takes one answer, the best stands alone.
func (m *mapper) proposeTicks(t *target, ticks []tick) {
	slices.SortStableFunc(ticks, func(a, b tick) int { return cmp.Compare(b.score, a.score) })
	var values []formula.Expr
	var options []int
	confidence := certain
	for _, tick := range ticks {
		reason := m.Language.Format("%s chooses an option", "%s 값으로 선택", tick.fact.name)
		switch {
		case slices.Contains(options, tick.option):
		case tick.score < form.LowConfidence || len(options) > 0 && len(t.members) == 2 && tick.fact.key.text != ticks[0].fact.key.text && !tick.alone:
			if !tick.alone {
				m.propose(t, tick.fact.expr, min(tick.score, doubtful), reason)
			}
		case tick.alone && tick.fact.shape != korean.ShapeYesNo:
			m.propose(t, formula.Call("first", formula.Literal("예"), tick.fact.expr), tick.score, reason)
		case tick.alone:
			m.tickAlone(t, t.members[tick.option], tick.fact.expr, min(tick.score, certain), reason)
			options = append(options, tick.option)
		default:
			values, options, confidence = append(values, tick.fact.expr), append(options, tick.option), min(confidence, tick.score)
		}
	}
	reason := m.Language.Text("the value names an option", "값과 같은 선택지")
	if len(values) == 1 {
		m.propose(t, values[0], confidence, reason)
	} else if len(values) > 1 {
		m.propose(t, formula.Call("list", values...), confidence, reason)
	}
}
