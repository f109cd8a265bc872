package mapper

import (
	"slices"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

func isKin(word vocab.Word) bool {
	return among(word.Sense, "guardian", "child", "spouse", "father", "mother", "family", "agent", "guarantor", "witness", "recommender")
}

// guardsChild returns the child that the data names for this occasion, if the form
// has a guardian sign: its 본인 is then the child.
func (m *mapper) guardsChild(part int) *party {
	if !slices.ContainsFunc(m.targets, func(t *target) bool {
		return t.Form == part && t.Signed && m.read(t.Owner+" "+t.Label).main.Has("guardian")
	}) {
		return nil
	}
	for _, p := range m.parties.all {
		if p.item == nil && p != m.parties.filler && p.has("personname") && anyHas(p.titles, "child") && !anyHas(p.titles, "agent") {
			return p
		}
	}
	return nil
}

// castParent gives 부 and 모, or 남편 and 부인, to the filler and their spouse by the
// filler's sex, where the data has a spouse and no parent of that name.
func (m *mapper) castParent(r *role) {
	sex := sexOfRole(r.words)
	if sex == "" || r.party != nil && r.key().Sense != "spouse" && r.key().Sense != "" {
		return
	}
	spouse, _ := m.titled(m.read("spouse").main)
	gender := m.lookUp(m.parties.filler, "gender", request{target: r.asks[0].target})
	if !gender.found() || spouse == nil || m.parties.filler.isOrg() {
		return
	}
	own, err := m.values.Eval(gender.expr)
	if err != nil {
		return
	}
	if r.party, r.confidence = spouse, probable; m.read(own.Text).main.Has(sex) {
		r.party = m.parties.filler
	}
}

func sexOfRole(words vocab.Phrase) vocab.Sense {
	switch text := korean.Letters(words.Head().Text); {
	case len(words) > 2:
		return ""
	case words.Has("father") || text == "남편":
		return "male"
	case words.Has("mother") || among(text, "아내", "부인", "처"):
		return "female"
	}
	return ""
}
