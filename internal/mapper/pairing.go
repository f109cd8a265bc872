package mapper

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// pair scores a fact for a target by the best of its labels.
func (m *mapper) pair(t *target, labels []vocab.Phrase, f *fact) pairing {
	p := pairing{target: t, fact: f}
	isRemark := len(t.label.main) == 1 && t.label.main.Has("remark")
	if isRemark && (!f.key.main.Has("remark") || f.isStanding) || f.totalOf != nil && !slices.Contains(f.totalOf.forms, t.Form) {
		return p
	}
	for i, label := range labels {
		score := m.likeness(label, t.context, f)
		if f.isGroupTotal && (label.NamesParty() || !label.Has("total") && !label.Has(f.key.main.Without("amount").Head().Sense, "amount")) {
			continue
		}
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
	return datesDocument && (p.target.After == "" || len(p.target.Groups) > 0) &&
		slices.ContainsFunc(p.label, isSpecific) && m.coverage(f.key.main.Keep(isSpecific), p.label) == 0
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
	// What the data says of military service answers only questions about it.
	if f.path.Has("military") && !p.label.Has("military") && !t.context.Has("military") && score < 1 {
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
	// What is asked in a party's block, and found doubtful there, is not the profile's to answer.
	if isProfile && t.attribute != "" && t.Owner != "" && len(t.Groups) > 0 && len(t.candidates) > 0 {
		return min(score, unrelated)
	}
	// A name is not answered by whatever else has its owner's word: 대표 상품.
	isNameAsked := among(t.attribute, "personname", "orgname") || t.attribute == "name" && t.label.main.NamesParty()
	head := p.label.Head()
	isNoName := head.Class == vocab.Topic || head.Class == vocab.Generic && !among(head.Sense, "name", "place")
	if f.attribute == "orgname" && p.label.Has("project", "event", "item") && !p.label.NamesParty() && score < sameWording {
		return min(score, unrelated)
	}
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
