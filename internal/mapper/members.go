package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/vocab"
)

// topGroup returns the outermost key that a fact stands under, if any.
func (f *fact) topGroup() string {
	top, _, _ := strings.Cut(f.parent, ".")
	return top
}

// holds reports whether the data describes another party under this one's key.
func (p *party) holds(other *party) bool {
	if p == nil || p == other || len(other.facts) == 0 {
		return false
	}
	inner := other.facts[0].parent + "."
	return slices.ContainsFunc(p.facts, func(f *fact) bool { return f.parent != "" && strings.HasPrefix(inner, f.parent+".") })
}

// joinGroups makes one party of a group and the organisation that it names. In 강사: {이름, 기관}
// that is the lecturer's affiliation, and in 스폰서: {회사, 소재지} the party's own name.
func (ps *parties) joinGroups(byTitle map[string]*party) {
	for _, p := range ps.all {
		if len(p.facts) != 1 || len(p.titles[0]) < 2 || p.titles[0].Head().Sense != "org" || !p.has("orgname") {
			continue
		}
		title := p.titles[0][:len(p.titles[0])-1]
		switch group := byTitle[title.String()]; {
		case group.holds(p) && !group.has("orgname"):
			p.titles = nil
			group.absorb(p)
		case group == nil && len(p.facts[0].key.main.Without("org", "orgname")) == 0:
			p.titles = append(p.titles, title)
		}
	}
}

// joinOffices gives an organisation the 본점 and 대표번호 of its own group, whose
// words would make them another's.
func (ps *parties) joinOffices() {
	for _, p := range ps.all {
		if len(p.facts) == 0 || p.isNamed() || p.facts[0].parent == "" || partyWord(p.titles[0]).Sense != "org" || p == ps.workplace {
			continue
		}
		hosts := slices.DeleteFunc(slices.Clone(ps.all), func(host *party) bool {
			return !host.isOrg() || len(host.facts) < 2 || host.facts[0].topGroup() != p.facts[0].topGroup()
		})
		if len(hosts) == 1 && !slices.ContainsFunc(p.facts, func(f *fact) bool { return hosts[0].has(f.attribute) }) {
			p.titles = nil
			hosts[0].absorb(p)
		}
	}
}

// findMembers gives the heads, contacts and staff their organisations.
func (m *mapper) findMembers(self *party, byTitle map[string]*party) {
	ps, own := m.parties, m.parties.workplace
	for _, p := range ps.all {
		if len(p.titles) == 0 {
			continue
		}
		title := p.titles[0]
		role := title.Head().Sense
		holder := slices.IndexFunc(ps.all, func(org *party) bool { return org != self && org.isOrg() && org.holds(p) })
		if !among(role, "ceo", "contact", "manager", "staff") && (role != "chair" || len(title) > 1 && holder < 0) {
			continue
		}
		switch p.org = byTitle[title[:len(title)-1].String()]; {
		case p.org != self && p.org.isOrg():
		case holder >= 0:
			p.org = ps.all[holder]
		default:
			p.org = own
		}
		leads := role == "manager" && p.org != own || role == "chair" || role == "ceo" && holder >= 0
		if role == "ceo" && (len(title) == 1 || p.org != own) || leads && p.org.head == nil {
			p.org.head = p
		}
		if role == "contact" && p.org == own && (len(title) == 1 || ps.contact == nil && !title[:len(title)-1].NamesParty()) {
			ps.contact = p
		}
		if title.String() == "manager" && ps.contact == nil && byTitle["contact"] == nil && title[0].Text == "manager" {
			ps.contact = p // which is what the English word means here
		}
		if p.org != own && len(p.facts) == 1 {
			m.takePersonalFacts(p)
		}
	}
	if drafter := byTitle["drafter"]; ps.contact == nil && drafter.has("personname") && (drafter.has("department") || drafter.has("position")) {
		ps.contact = drafter
	}
}

// takePersonalFacts gives the one person whom another organisation's group names
// what only a person has: 거래처: {상호, 담당자, 직위, 휴대폰}.
func (m *mapper) takePersonalFacts(p *party) {
	for _, f := range p.org.facts {
		if m.word(string(f.attribute)).Class == vocab.Personal || among(f.attribute, "mobile", "email") {
			p.facts = append(p.facts, f)
		}
	}
}
