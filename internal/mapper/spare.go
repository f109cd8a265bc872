package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// fitness rates a spare party for a role by how much of it the role asks for,
// and by any likeness of their names.
func (m *mapper) fitness(r *role, p *party) float64 {
	if !r.isOfTheSortOf(p) || among(r.key().Sense, strangers...) && r.key().Sense != "payee" {
		return 0
	}
	used := 0
	for _, f := range p.facts {
		if r.takes(f, p) {
			used++
		}
	}
	if p.head != nil && r.hasWish(func(w wish) bool { return w.office == "ceo" }) {
		used++
	}
	key, likeness := r.key(), 0.0
	isSpecific := key.Class != vocab.Unknown && key.Sense != "subject" && !isContractParty(key)
	for _, title := range p.titles {
		given := partyWord(title.Without("org"))
		isOutweighed := used > 2 && p.has("personname") && !isKin(given) && !isKin(key)
		if isSpecific && given.Sense != "" && m.words.Likeness(given, key) == 0 && !isOutweighed {
			return 0 // both have a name, and it is not the same
		}
		likeness = max(likeness, m.coverage(title, r.words), m.coverage(r.words, title))
	}
	share := min(float64(used)/float64(len(p.facts)), 1)
	if len(r.words) == 0 && used > 1 {
		share = max(share, float64(used)/float64(len(r.asks)))
	}
	if share < 0.6 && (used < 3 || used < len(r.asks)) || used < 2 && likeness < 0.3 && !r.isThing() {
		return 0
	}
	return share + float64(used)/20 + 3*likeness
}

// isOfTheSortOf reports whether a role and a party are both a person, an organisation or a thing.
func (r *role) isOfTheSortOf(p *party) bool {
	isNameless := !p.has("personname") && !p.has("orgname")
	isPlace, isAccount := isNameless && p.has("address"), isNameless && p.has("account")
	switch {
	case len(r.words) > 0 && r.isThing() != isPlace && !isAccount:
		return false
	case r.wantsPerson() == r.wantsOrganisation():
		return true
	case r.wantsPerson():
		return !p.isOrg()
	}
	return !p.has("personname") || p.has("orgname")
}

// takes reports whether a role asks for a fact of a party.
func (r *role) takes(f *fact, p *party) bool {
	if r.asksFor(f.attribute) || among(f.attribute, "personname", "orgname") && r.asksFor("name") {
		return true
	}
	return slices.ContainsFunc(r.asks, func(a *ask) bool {
		return p.isOrg() && a.office == "org" && a.attribute == f.attribute || among(f.attribute, standsFor[a.attribute]...)
	})
}

// castSpare gives each party that the form does not name the one open role that fits it.
func (m *mapper) castSpare(roles []*role, spare []*party) {
	filler := m.parties.filler
	fillerIsCast := slices.ContainsFunc(roles, func(r *role) bool { return r.party == filler && r.isBlock() })
	for _, p := range spare {
		var best *role
		top, second := 0.0, 0.0
		for _, r := range roles {
			// The nameless blanks are the filler's, unless they want a person and it is none.
			isOthers := p.has("personname") && r.asksFor("personname") && (fillerIsCast || filler.isOrg() && (!r.wantsOrganisation() || r.asksFor("staffno")))
			isOthers = isOthers || p.has("personname") && r.asksFor("personname") && m.isSubjectOf(r, p)
			isOthers = isOthers || p.has("personname") && r.asksFor("grade") && p.has("grade") && !filler.has("grade")
			isForBusiness := filler.isOrg() && r.asksFor("bizno") && p.has("bizno")
			open := r.confidence == 0 && (len(r.words) > 0 || isOthers && !isForBusiness)
			if score := m.fitness(r, p); open && score > top {
				best, top, second = r, score, top
			} else if open {
				second = max(second, score)
			}
		}
		if best != nil {
			best.party, best.confidence = p, probable
			if top-second < 0.04 {
				best.confidence = doubtful
			}
		}
	}
}

// castLastSpare offers the one party that is left to the one open role of its sort, once the filler has a role.
func (m *mapper) castLastSpare(roles []*role, spare []*party) {
	isCast := func(p *party) bool {
		return slices.ContainsFunc(roles, func(r *role) bool { return r.party == p && r.confidence >= probable })
	}
	left := slices.DeleteFunc(slices.Clone(spare), func(p *party) bool { return isCast(p) || !p.isNamed() || p.org != nil && p.org.head == p })
	if len(left) != 1 || !isCast(m.parties.filler) && !hasSigner(roles, m.parties.filler) {
		return
	}
	open := slices.DeleteFunc(slices.Clone(roles), func(r *role) bool {
		isStranger := among(r.key().Sense, strangers...) && r.key().Sense != "recipient"
		return r.confidence > 0 || len(r.words) == 0 || isStranger || !r.asksWho() || !r.isOfTheSortOf(left[0])
	})
	if blocks := slices.DeleteFunc(slices.Clone(open), func(r *role) bool { return !r.isBlock() }); len(blocks) > 0 {
		open = blocks
	}
	if len(open) == 1 {
		open[0].party, open[0].confidence = left[0], doubtful
	}
}

// isSubjectOf reports whether a form's title speaks of a party, as 퇴직금 산정서 does of the 퇴직자.
func (m *mapper) isSubjectOf(r *role, p *party) bool {
	title := korean.Letters(r.asks[0].FormTitle)
	for _, word := range slices.Concat(p.titles...) {
		if stem := []rune(word.Text); len(stem) > 1 && !isKin(word) && strings.Contains(title, string(stem[:2])) {
			return true
		}
	}
	return false
}
