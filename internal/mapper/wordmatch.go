package mapper

import (
	"cmp"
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
	leastWording   = 0.35 // that is worth a question
)

// matchWording scores every fact against every open target. Close wording is
// enough by itself. Related wording counts only where the fact has no better
// place and the target no better fact.
func (m *mapper) matchWording() {
	facts := slices.Concat(m.facts, m.summaries(), m.groupTotals())
	rows := m.rowCounts()
	var pairings []pairing
	for _, t := range m.targets {
		isSum := t.Row != nil && t.Row.Total && !m.readAll(t.RowHeaders).Has("tax", "supplyvalue")
		isForList := t.Row != nil && len(t.RowHeaders) == 0 && (t.Row.Index > 0 || rows[t.Row.List] > 3)
		if t.taken || t.isChoice() || t.isSigningDate() && t.Name == "" || isSum || isForList {
			continue
		}
		labels := m.labelsOf(t)
		for _, f := range facts {
			if p := m.pair(t, labels, f); p.score >= leastWording && (!t.answered || p.score > sameWording && !m.used[f.name]) {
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
	t, f := p.target, p.fact
	first, isPlaced := placed[f]
	var sameLabel, crowds, isRestated bool
	if isPlaced {
		sameLabel = first.label.String() == p.label.String() && (p.score >= closeWording || t.Name != "" || first.target.Copy != t.Copy)
		inOneBlock := first.target.block() == t.block() && t.Name == "" && !t.isInSentence() && t.table() != "p"
		isSameLine := sameLabel && slices.Equal(first.target.Groups, t.Groups) && t.Kind == form.KindInline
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
	case f.isStanding && f.owner == nil && p.score < 0.88 && !sameLabel && m.coverage(p.label.Keep(isSpecific), f.key.main) < 1:
		return min(p.score, doubtful)
	case crowds:
		return doubtful * p.score
	case p.score == 1:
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

// hasPlaceOfItsOwn reports whether a fact is used already, or describes a party
// and so is in the data whether or not this form wants it.
func (m *mapper) hasPlaceOfItsOwn(f *fact) bool {
	return m.used[f.name] && len(f.ends) == 0 || f.isStanding || f.owner != nil && len(f.owner.facts) > 4
}

// pair scores a fact for a target by the best of its labels.
func (m *mapper) pair(t *target, labels []vocab.Phrase, f *fact) pairing {
	p := pairing{target: t, fact: f}
	isRemark := len(t.label.main) == 1 && t.label.main.Has("remark")
	if isRemark && (!f.key.main.Has("remark") || f.isStanding) || f.totalOf != nil && !slices.Contains(f.totalOf.forms, t.Form) {
		return p
	}
	for i, label := range labels {
		score := m.likeness(label, t.context, f)
		if f.summary && (score < 0.8 || !m.callsForSummary(t, label, f)) {
			continue
		}
		if score = max(score, m.bareLikeness(t, label, f), m.headedLikeness(t, label, f)); score == 0 {
			continue
		}
		if i > 0 && t.Name == "" && len(t.RowHeaders) == 0 && (score < 1 || len(label) <= len(labels[0])) {
			score *= 0.92
		}
		// In a matrix, both headers must be answered.
		if len(t.RowHeaders) > 0 && m.coverage(m.nearest(t.RowHeaders), slices.Concat(f.key.main, f.around)) < 0.4 {
			score *= 0.5
		}
		if score == 1 && korean.Letters(f.key.text) != korean.Letters(cmp.Or(t.Name, t.Label)) {
			score = 0.96 + 0.004*float64(min(len(label), 4)) // more words, more evidence
		}
		if score < 1 {
			score = min(score+0.015*sharedSpelling(label, slices.Concat(f.path, f.key.main)), 0.995)
		}
		if t.Name != "" && i < len(labels)-1 {
			score *= 0.85
		}
		if score > p.score {
			p.score, p.label = score, label
		}
	}
	if p.score < leastWording || !suits(t, f) || m.owesMatchToTitle(p) {
		return pairing{target: t, fact: f}
	}
	p.score = m.discounted(p)
	return p
}

// sharedSpelling is 1 where a label and a key use the very same word, which
// decides between synonyms: 사업명 and 과제명.
func sharedSpelling(label, key vocab.Phrase) float64 {
	for _, a := range label {
		for _, b := range key {
			if isSpecific(a) && isSpecific(b) && (strings.Contains(a.Text, b.Text) || strings.Contains(b.Text, a.Text)) {
				return 1
			}
		}
	}
	return 0
}

// owesMatchToTitle reports whether the document's own date resembles another
// only through the form's title: 사용 신청서, 신청일, 사용일.
func (m *mapper) owesMatchToTitle(p pairing) bool {
	f := p.fact
	datesDocument := f == m.signedOn && f.key.main.Has(datingActs...) || f.shape == korean.ShapeDate && f.key.main.Has("apply", "submit", "report")
	datesDocument = datesDocument || f == m.signedOn && len(f.key.main) == 1 && len(f.path) == 0 && !p.label.Has(datingActs...) && p.target.Row != nil
	return datesDocument && (p.target.After == "" || len(p.target.Groups) > 0) && slices.ContainsFunc(p.label, isSpecific) && m.coverage(f.key.main.Keep(isSpecific), p.label) == 0
}

// discounted returns a pairing's score, less what speaks against it besides the wording.
func (m *mapper) discounted(p pairing) float64 {
	const unrelated = relatedWording - 0.01
	t, f, score := p.target, p.fact, p.score
	isProfile := f.owner != nil && m.parties.isStanding(f.owner)
	// What a profile says of today does not answer what is planned.
	if p.label.Has("planned", "possible") && !f.key.all().Has("planned") && (isProfile || f.key.main.Has("hire")) {
		score = min(score, unrelated)
	}
	// Rows about the past take nothing that is said of the present job.
	isListRow := t.Row != nil && len(t.RowHeaders) == 0 && f.totalOf == nil && !t.label.main.Has("total")
	if isListRow && !f.around.Has(pastWords...) && !f.key.main.Has(pastWords...) && m.titleOver(t).Has(pastWords...) {
		score = min(score, unrelated)
	}
	// A group that the form does not mention counts against a fact: little for a
	// topic, much for a party.
	words := slices.Concat(p.label, t.context, m.read(t.FormTitle).main)
	if path := m.title(f.path).Without("org"); len(path) > 0 {
		cost := 0.06
		if path.NamesParty() && (f.attribute != "" || !m.isCastIn(t.Form, f.parent)) {
			cost = 0.5
		}
		score *= 1 - cost*(1-m.coverage(path, words))
	}
	if isProfile && t.context.Has("military", "award", "training") && !f.around.Has("military") {
		score = min(score, unrelated)
	}
	if t.Kind == form.KindProse && f.shape != korean.ShapeProse && len(f.items) == 0 {
		score -= 0.03 // of two that read alike, the longer answer is meant for a box
	}
	// What is asked in a party's block, and found doubtful there, is not the profile's to answer.
	if isProfile && t.attribute != "" && t.Owner != "" && len(t.Groups) > 0 && len(t.candidates) > 0 {
		return min(score, unrelated)
	}
	// A name is not answered by whatever else has its owner's word: 대표 상품.
	isNameAsked := among(t.attribute, "personname", "orgname") || t.attribute == "name" && t.label.main.NamesParty()
	head := p.label.Head()
	isNoName := head.Class == vocab.Topic || head.Class == vocab.Generic && !among(head.Sense, "name", "place")
	if f.attribute == "personname" && isNoName && score < 1 || t.attribute == "personname" && f.attribute == "orgname" {
		return min(score, unrelated)
	}
	if t.attribute == "personname" && f.attribute == "" && !f.namesPeople() && !f.key.main.NamesParty() {
		return min(score, unrelated)
	}
	if isNameAsked && !f.maySign() && len(f.items) == 0 || isNameAsked && f.key.main.Head().Class == vocab.Topic && score < sameWording {
		return min(score, unrelated)
	}
	if (hasFormula(t.Label) || len(t.RowHeaders) > 0 && hasFormula(t.RowHeaders[0])) && (score < sameWording || !f.expr.IsKey()) {
		return min(score, unrelated)
	}
	// The parties have had their say about their own attributes.
	if attribute, _ := attributeOf(p.label); f.owner != nil && attribute != "" {
		if len(f.owner.facts) > 3 || t.Owner != "" && m.coverage(m.title(f.key.main), words) < 0.5 {
			return min(score, unrelated)
		}
	}
	return score
}

// isCastIn reports whether a form asks about the party that a group of the data describes.
func (m *mapper) isCastIn(part int, group string) bool {
	return slices.ContainsFunc(m.targets, func(t *target) bool {
		p := t.party
		return t.Form == part && t.answered && p != nil && !m.parties.isStanding(p) && len(p.facts) > 0 && p.facts[0].parent == group
	})
}

var pastWords = []vocab.Sense{"career", "record", "history"}

// matchParts answers a label that asks for several things, 제조사 / 모델, where the
// data has each of them.
func (m *mapper) matchParts() {
	for _, t := range m.targets {
		if len(t.label.parts) < 2 || !t.isOpen() || t.Row != nil || t.Expects.Type != form.TypeText || t.Kind == form.KindProse {
			continue
		}
		values := []formula.Expr{formula.Literal(t.label.joint)}
		for _, part := range t.label.parts {
			matches := slices.DeleteFunc(slices.Clone(m.facts), func(f *fact) bool {
				return f.isStanding || f.shape == korean.ShapeProse || m.likeness(part, t.context, f) < sameWording
			})
			if len(matches) == 1 && !slices.ContainsFunc(values, matches[0].expr.Equal) {
				values = append(values, matches[0].expr)
			}
		}
		if t.taken = len(values) > len(t.label.parts); t.taken {
			m.propose(t, formula.Call("join", values...), sure, m.Language.Text("one value for each part of the label", "항목마다 값 하나씩"))
		}
	}
}
