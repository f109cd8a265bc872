package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A sort is a broad class of value, for matching where the words do not help.
type sort int

const (
	sortNone sort = iota
	sortText
	sortProse
	sortDate
	sortPeriod
	sortTime
	sortMoney
	sortNumber
	sortCode
	sortPerson
)

func (f *fact) sort() sort {
	switch f.shape {
	case korean.ShapeProse:
		return sortProse
	case korean.ShapeDate:
		return sortDate
	case korean.ShapePeriod:
		return sortPeriod
	case korean.ShapeTime:
		return sortTime
	case korean.ShapeCode:
		return sortCode
	case korean.ShapeNumber:
		const leastAmount = len("10000")
		if isMoney(f.key.main) || len(f.text) >= leastAmount && f.text[len(f.text)-1] == '0' {
			return sortMoney
		}
		return sortNumber
	case korean.ShapeText, korean.ShapeAddress:
		if f.namesPeople() {
			return sortPerson
		}
		return sortText
	}
	return sortNone
}

// namesPeople reports whether a fact is one personal name or a list of them.
func (f *fact) namesPeople() bool {
	if len(f.items) > 1 {
		return !slices.ContainsFunc(f.items, func(f *fact) bool { return !korean.LooksLikePerson(f.text) })
	}
	return korean.LooksLikePerson(f.text) && (f.attribute == "personname" || personNoun.MatchString(korean.Letters(f.key.text)))
}

func (t *target) sort() sort {
	label := t.label.main
	head := label.Head()
	switch {
	case t.isChoice() || t.Signed || head.Class.IsAttribute() && head.Sense != "orgname" || label.Has("remark", "other", "sign", "seal", "photo", "attach", "ordinal", "state"):
		return sortNone
	case t.Expects.Type == form.TypeText && t.Row == nil && t.attribute == "name" && !label.Has(strangers...) && !label.Has(organisationRoles...):
		return sortPerson
	case t.Expects.Type == form.TypePeriod || t.Expects.Type == form.TypeText && head.Sense == "period":
		return sortPeriod
	case t.Expects.Type == form.TypeTime:
		return sortTime
	case t.Expects.Type == form.TypeDate || t.Expects.Type == form.TypeText && (head.Sense == "date" || head.Sense == "yearmonth" || head.Sense == "timing"):
		return sortDate
	case t.Expects.Type == form.TypeMoney || t.Expects.Type == form.TypeText && (isMoney(label) || isMoney(t.context) && head.Class != vocab.Generic && t.Row != nil && len(t.RowHeaders) > 0):
		return sortMoney
	case t.Expects.Type != form.TypeText || head.Sense == "count" || head.Sense == "rate" || head.Sense == "quantity" || head.Sense == "time":
		return sortNumber
	case head.Sense == "number":
		return sortCode
	case t.Kind == form.KindProse || t.Expects.Room == 0 && t.Gaps[0].Mode == form.ModeCell:
		return sortProse
	case len(label) == 0:
		return sortNone
	}
	return sortText
}

// takes reports whether a blank of one sort can hold a value of another.
func (s sort) takes(value sort) bool {
	return s != sortNone && (s == value || s == sortProse && value == sortText || s == sortText && value == sortProse)
}

// align pairs facts with targets in order, where exactly one way to do so places
// every fact, or every target.
func align(facts []*fact, targets []*target) map[*target]*fact {
	fits := func(i, j int) bool {
		return targets[j].sort().takes(facts[i].sort()) && !contradict(targets[j].label.main, facts[i].key.main)
	}
	if way := onlyEmbedding(len(facts), len(targets), fits); way != nil {
		pairs := map[*target]*fact{}
		for i, j := range way {
			pairs[targets[j]] = facts[i]
		}
		return pairs
	}
	return nil
}

// onlyEmbedding returns the one increasing choice of n among m positions that
// fits. The earliest and the latest choice agree exactly when it is unique.
func onlyEmbedding(n, m int, fits func(i, j int) bool) []int {
	early, late := make([]int, n), make([]int, n)
	for i, j := 0, 0; i < n; i, j = i+1, j+1 {
		for j < m && !fits(i, j) {
			j++
		}
		if early[i] = j; j >= m {
			return nil
		}
	}
	for i, j := n-1, m-1; i >= 0; i, j = i-1, j-1 {
		for !fits(i, j) {
			j--
		}
		late[i] = j
	}
	if !slices.Equal(early, late) {
		return nil
	}
	return early
}

// alignBetween aligns what is left on both sides, a stretch at a time. People
// write their data in the order of the form, so a fact between two that are
// placed belongs between their places. Place gives a fact's target, or -1.
func alignBetween(facts []*fact, place func(*fact) int, targets []*target, isLeft func(*target) bool) map[*target]*fact {
	pairs := map[*target]*fact{}
	var stretch []*fact
	from := 0
	settle := func(to int) {
		if to = min(to, len(targets)); from < to && len(stretch) > 0 {
			open := slices.DeleteFunc(slices.Clone(targets[from:to]), func(t *target) bool { return !isLeft(t) })
			stretch = slices.DeleteFunc(stretch, func(f *fact) bool {
				return !slices.ContainsFunc(open, func(t *target) bool { return t.sort().takes(f.sort()) })
			})
			for t, f := range align(stretch, open) {
				pairs[t] = f
			}
		}
		stretch = nil
	}
	for _, f := range facts {
		if at := place(f); at >= 0 {
			settle(at)
			from = at + 1
		} else {
			stretch = append(stretch, f)
		}
	}
	settle(len(targets))
	return pairs
}

// matchLeftovers places the facts whose wording matched nothing: where only one
// blank of their sort is left, or by their order.
func (m *mapper) matchLeftovers() {
	placeOf, written := map[string]int{}, map[string]bool{}
	for i, t := range slices.Backward(m.targets) {
		if t.answered {
			best := t.ranked()[0]
			keys, _ := best.expr.Encode()
			written[korean.Letters(best.text)] = true
			for _, key := range keys {
				placeOf[key] = i
			}
		}
	}
	closed := m.afterClosingDates()
	isLeft := func(t *target) bool {
		return !closed[t] && t.isOpen() && (t.attribute == "" || t.sort() == sortPerson) && t.Label != "귀하" && (t.Label != "" || t.Kind != form.KindDate) && (t.Row == nil || t.Row.Index == 0 && len(t.RowHeaders) == 0) && !t.isConditional()
	}
	// A total that was worked out from its rows has found its place too.
	facts := slices.DeleteFunc(m.occasionalFacts(), func(f *fact) bool { return !m.used[f.name] && f.sort() == sortMoney && written[korean.Letters(f.text)] })
	place := func(f *fact) int {
		if at, ok := placeOf[f.name]; ok {
			return at
		}
		return -1
	}
	pairs := alignBetween(facts, place, m.targets, isLeft)
	for _, s := range []sort{sortPeriod, sortProse, sortMoney, sortDate} {
		left := slices.DeleteFunc(slices.Clone(facts), func(f *fact) bool { return f.sort() != s || place(f) >= 0 })
		open := slices.DeleteFunc(slices.Clone(m.targets), func(t *target) bool {
			return t.sort() != s || !isLeft(t) || t.previous != nil && t.previous.At == t.At && t.previous.Label == t.Label && t.previous.sort() == s
		})
		if len(left) == len(open) && len(left) < 4 {
			for t, f := range align(left, open) {
				pairs[t] = f
			}
		}
	}
	var guesses []*target
	for _, t := range m.targets {
		if f := pairs[t]; f != nil && (!m.used[f.name] || len(f.ends) == 2 && place(f) < 0) {
			m.propose(t, m.shaped(f, t.label.main, t), byElimination, m.Language.Format("%s is the only value of its sort left here", "이 자리에 맞는 값이 %s뿐임", f.name))
		}
		if pairs[t] != nil && t.answered {
			guesses = append(guesses, t)
		}
	}
	m.repeatGuesses(guesses)
}

// occasionalFacts returns, in the data's order, the facts that were gathered for
// this form and are not part of a standing profile. A period stands for its ends.
func (m *mapper) occasionalFacts() []*fact {
	var facts []*fact
	for _, f := range m.facts {
		if len(f.ends) > 0 || !m.used[f.name] && m.namesTheForm(f) || len(f.items) > 0 && m.used[f.items[0].name] || f == m.signedOn || f.owner != nil && (m.parties.isStanding(f.owner) || m.used[f.name]) || f.path.Has("self", "org", "workplace", "ceo", "contact") ||
			f.key.main.Has("hire", "sales") || yearOf(f.name) > 0 {
			continue
		}
		at := slices.IndexFunc(m.facts, func(period *fact) bool { return len(period.ends) == 2 && slices.Contains(period.ends, f) })
		switch {
		case at < 0 || m.used[m.facts[at].ends[0].name] != m.used[m.facts[at].ends[1].name]:
			facts = append(facts, f)
		case m.facts[at].ends[0] == f:
			facts = append(facts, m.facts[at])
		}
	}
	return facts
}

// afterClosingDates marks what follows each form's last date, which is the office's.
func (m *mapper) afterClosingDates() map[*target]bool {
	last := map[int]int{}
	for i, t := range m.targets {
		if t.isSigningDate() && t.answered {
			last[t.Form] = i
		}
	}
	closed := map[*target]bool{}
	for i, t := range m.targets {
		at, dated := last[t.Form]
		closed[t] = dated && i > at
	}
	return closed
}

// isOccasional reports whether a fact was gathered for this form, and is no part of a standing profile.
func (m *mapper) isOccasional(f *fact) bool {
	isOwn := len(f.path) > 0 && slices.Contains([]vocab.Sense{"self", "org", "workplace", "ceo", "contact"}, f.path[0].Sense) && m.title(f.path).Without("org", "ceo", "contact").String() == ""
	return !isOwn && (f.owner == nil || !m.parties.isStanding(f.owner))
}

// namesTheForm reports whether a value only says which form this is.
func (m *mapper) namesTheForm(f *fact) bool {
	value := korean.Letters(f.text)
	return f.key.main.Has("kind", "template") && len(value) > len("신청") && slices.ContainsFunc(m.analysis.Forms, func(part form.Part) bool {
		return m.coverage(m.read(f.text).main, m.read(part.Title).main) > 0.8
	})
}
