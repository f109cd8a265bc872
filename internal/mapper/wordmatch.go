package mapper

import (
	"cmp"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/parallel"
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
	sameWords      = 0.975 // the same senses, one of them in the very same word
	sameWording    = 0.93
	closeWording   = 0.74
	relatedWording = 0.45
	leastWording   = 0.35 // that is worth a question
)

// matchWording scores every fact against every open target. Close wording is
// enough by itself. Related wording counts only where the fact has no better
// place and the target no better fact.
func (m *mapper) matchWording() {
	facts := slices.Concat(m.facts, m.summaries(), m.groupTotals())
	rows := m.rowCounts()
	pairings := slices.Concat(parallel.Map(m.targets, func(t *target) (pairings []pairing) {
		isSum := t.Row != nil && t.Row.Total && !m.readAll(t.RowHeaders).Has("tax", "supplyvalue")
		isForList := t.Row != nil && len(t.RowHeaders) == 0 && (t.Row.Index > 0 || rows[t.Row.List] > 3)
		if t.taken || t.isChoice() || t.isSigningDate() && t.Name == "" || isSum || isForList {
			return nil
		}
		labels := m.labelsOf(t)
		for _, f := range facts {
			if p := m.pair(t, labels, f); p.score >= leastWording && (!t.answered || p.score > sameWording && !m.used[f.name]) {
				pairings = append(pairings, p)
			}
		}
		if t.Kind == form.KindProse {
			preferProse(pairings)
		}
		return pairings
	})...)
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

// preferProse marks down the short answers to a box for which running text reads nearly as well.
func preferProse(pairings []pairing) {
	isProse := func(p pairing) bool { return p.fact.shape == korean.ShapeProse && p.score >= closeWording }
	if at := slices.IndexFunc(pairings, isProse); at >= 0 {
		for i, p := range pairings {
			if p.score < 1 && p.fact.shape != korean.ShapeProse {
				pairings[i].score = min(p.score, pairings[at].score-0.05)
			}
		}
	}
}

func (m *mapper) confidenceOf(p pairing, placed map[*fact]pairing) float64 {
	t, f := p.target, p.fact
	first, isPlaced := placed[f]
	var sameLabel, crowds, isRestated bool
	if isPlaced {
		sameLabel = first.label.String() == p.label.String() && (p.score >= closeWording || t.Name != "" || first.target.Copy != t.Copy)
		inOneBlock := first.target.block() == t.block() && t.Name == "" && !t.isInSentence() && t.table() != "p"
		isSameLine := sameLabel && slices.Equal(first.target.Groups, t.Groups) && t.Kind == form.KindInline && first.target.Expects.Type == t.Expects.Type
		crowds = inOneBlock && !isSameLine && p.score < first.score+0.01
		isRestated = first.target.Form != t.Form && len(p.label) > 1 && m.coverage(p.label, f.key.main) == 1
	}
	elsewhere := !sameLabel && (isPlaced || m.hasPlaceOfItsOwn(f)) ||
		len(f.items) > 0 && m.used[f.items[0].name] || f.parent == "" && f.key.main.String() == "hire date"
	switch {
	case p.score < closeWording && t.Row == nil && t.sort() == sortText && f.sort() == sortNumber,
		p.score < sameWording && elsewhere && t.Kind == form.KindProse:
		return min(p.score, doubtful)
	case isPlaced && t.Kind == form.KindProse && first.target.Label == t.Label:
		return 0
	case t.Printed && p.score < sameWording:
		return doubtful
	case f.isStanding && f.owner == nil && p.score < 0.88 && !sameLabel && !m.oneHoldsTheOther(p.label, f.key.main):
		return min(p.score, doubtful)
	case crowds:
		return doubtful * p.score
	case p.score >= sameWords:
		return certain
	case p.score >= sameWording:
		return sure
	case p.score >= closeWording && (!elsewhere || p.score >= 0.82 || isRestated):
		return likely
	case p.score >= relatedWording && !elsewhere:
		return probable - 0.04 + (p.score-relatedWording)/5
	}
	return min(p.score, doubtful)
}

// oneHoldsTheOther reports whether a label only shortens a key, or only adds to it.
func (m *mapper) oneHoldsTheOther(label, key vocab.Phrase) bool {
	return m.coverage(label.Keep(isSpecific), key) == 1 && !key.Has("main") || m.coverage(key, label) == 1
}

// hasPlaceOfItsOwn reports whether a fact is used already, or describes a party
// and so is in the data whether or not this form wants it.
func (m *mapper) hasPlaceOfItsOwn(f *fact) bool {
	return m.used[f.name] && len(f.ends) == 0 || f.isStanding || f.owner != nil && len(f.owner.facts) > 4
}
