package mapper

import (
	"maps"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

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
			maps.Copy(pairs, align(stretch, open))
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
		isSingle := t.Row == nil || t.Row.Index == 0 && len(t.RowHeaders) == 0
		isSpokenFor := t.attribute != "" && t.sort() != sortPerson || t.Label == "귀하" || t.Label == "" && t.Kind == form.KindDate
		return t.isOpen() && isSingle && !isSpokenFor && !closed[t] && !t.isConditional()
	}
	// A total that was worked out from its rows has found its place too.
	facts := slices.DeleteFunc(m.occasionalFacts(), func(f *fact) bool {
		return !m.used[f.name] && f.sort() == sortMoney && written[korean.Letters(f.text)]
	})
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
			maps.Copy(pairs, align(left, open))
		}
	}
	var guesses []*target
	for _, t := range m.targets {
		if f := pairs[t]; f != nil && (!m.used[f.name] || len(f.ends) == 2 && place(f) < 0) {
			m.propose(t, m.shaped(f, t.label.main, t), byElimination,
				m.Language.Format("%s is the only value of its sort left here", "이 자리에 맞는 값이 %s뿐임", f.name))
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
		isStanding := f.path.Has(profileGroups...) || f.key.main.Has("hire", "sales") || yearOf(f.name) > 0 ||
			f.isStanding
		isSettled := f == m.signedOn || len(f.items) > 0 && m.used[f.items[0].name] || f.owner != nil && m.used[f.name]
		// An account or an address is never just what is left.
		isSettled = isSettled || !among(f.attribute, "", "personname", "orgname") && !m.used[f.name] && f.shape != korean.ShapeAddress
		if isStanding || isSettled || len(f.ends) > 0 || !m.used[f.name] && m.namesTheForm(f) {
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
	isOwn := len(f.path) > 0 && among(f.path[0].Sense, profileGroups...) && len(m.title(f.path).Without(profileGroups...)) == 0
	return !isOwn && (f.owner == nil || !m.parties.isStanding(f.owner))
}

// namesTheForm reports whether a value only says which form this is.
func (m *mapper) namesTheForm(f *fact) bool {
	value := korean.Letters(f.text)
	return f.key.main.Has("kind", "template") && len(value) > len("신청") && slices.ContainsFunc(m.analysis.Forms, func(part form.Part) bool {
		return m.coverage(m.read(f.text).main, m.read(part.Title).main) > 0.8
	})
}

// repeatGuesses gives a label that comes again in another form what elimination
// gave it the first time.
func (m *mapper) repeatGuesses(guesses []*target) {
	for _, first := range guesses {
		for _, t := range m.targets {
			if t.isOpen() && t.Form != first.Form && t.Row == nil && t.Kind != form.KindProse && t.Label != "" && t.Label == first.Label {
				best := first.ranked()[0]
				m.propose(t, best.expr, best.confidence, best.reason)
			}
		}
	}
}
