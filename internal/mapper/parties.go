package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A party is a person, an organisation or a place that the data describes.
type party struct {
	// titles are what the data calls it: 대표, 위임인, 거래처.
	titles []vocab.Phrase
	facts  []*fact
	// item is set for one that is only a record of a list.
	item *item
	// org is the organisation that a person belongs to, and head its representative.
	org, head *party
}

// parties are all that the data describes.
type parties struct {
	all []*party
	// filler is the one whose data this is.
	filler *party
	// workplace is the organisation that the data names without saying more.
	workplace *party
	// contact is the one who handles that organisation's paperwork.
	contact *party
}

// find returns the party's facts of one attribute.
func (p *party) find(attribute vocab.Sense) []*fact {
	var found []*fact
	if p != nil {
		for _, f := range p.facts {
			if f.attribute == attribute {
				found = append(found, f)
			}
		}
	}
	return found
}

func (p *party) has(attribute vocab.Sense) bool { return len(p.find(attribute)) > 0 }

func (p *party) isOrg() bool {
	return p != nil && !p.has("personname") && (p.has("orgname") || p.has("bizno") || p.head != nil)
}

// findParties resolves the data into people and organisations.
func (m *mapper) findParties() {
	ps := &parties{}
	m.parties = ps
	byTitle := map[string]*party{}
	at := func(title vocab.Phrase) *party {
		if byTitle[title.String()] == nil {
			byTitle[title.String()] = &party{titles: []vocab.Phrase{title}}
			ps.all = append(ps.all, byTitle[title.String()])
		}
		return byTitle[title.String()]
	}
	self, org := at(nil), at(m.read("org").main)
	ps.workplace = org
	for _, f := range m.facts {
		attribute, owner := m.classify(f)
		if attribute == "" || attribute == "position" && f.path.Has("military") {
			continue
		}
		title := m.title(slices.Concat(f.path, owner, f.key.remarks.Keep(isContractParty)))
		isAtWork := f.path.Has("working") || among(attribute, "position", "department", "phone")
		if len(title) == 0 && f.path.Has("job") || among(title.String(), "working", "working org") && isAtWork {
			title = m.read("org").main
		}
		if attribute == "personname" && title.Head().Sense == "org" && f.key.all().Has("english") {
			attribute = "orgname"
		}
		if len(title) == 0 && m.word(string(attribute)).Class == vocab.Corporate || title.String() == "org" && attribute == "personname" {
			title = m.read(map[bool]string{true: "ceo", false: "org"}[attribute == "personname"]).main
		}
		f.attribute, f.owner = attribute, at(title)
		f.owner.facts = append(f.owner.facts, f)
	}
	m.nameFirms()
	if shop := byTitle["shop"]; shop != nil && !org.has("orgname") {
		org.absorb(shop)
	}
	ps.joinGroups(byTitle)
	ps.joinOffices()
	m.findMembers(self, byTitle)
	m.chooseFiller(self, org, byTitle)
	m.dissolveHeadings()
	m.findProprietor()
	m.addItemParties()
	ps.joinByName()
	for _, p := range ps.all {
		if p.org == nil && p != org && ps.filler == org && p.has("personname") && (p.has("position") || p.has("department")) {
			p.org = org
		}
	}
	m.markStanding()
}

// nameFirms finds the name of a party that has a business number, whatever it is
// called: the 우리 조합.이름 that was taken for a person's, or the 시설명 beside 시설 고유번호.
func (m *mapper) nameFirms() {
	for _, p := range m.parties.all {
		if !p.has("bizno") || p.has("orgname") {
			continue
		}
		for _, f := range m.facts {
			isMistaken := f.owner == p && f.attribute == "personname" && !korean.LooksLikePerson(f.text) && strings.ContainsFunc(f.text, korean.IsHangul)
			isUnowned := f.attribute == "" && f.shape == korean.ShapeText && f.key.main.Head().Sense == "name" && len(p.titles[0]) > 0 &&
				readAlike(m.title(slices.Concat(f.path, f.key.main)), p.titles[0])
			if isUnowned {
				f.owner, p.facts = p, append(p.facts, f)
			}
			if isMistaken || isUnowned {
				f.attribute = "orgname"
				break
			}
		}
	}
}

func isContractParty(word vocab.Word) bool { return strings.HasPrefix(string(word.Sense), "party") }

// title reduces the words of an owner to those that tell one party from another.
func (m *mapper) title(owner vocab.Phrase) vocab.Phrase {
	title := slices.Clone(owner.Keep(func(word vocab.Word) bool {
		return word.Sense != "self" && word.Sense != "final" && word.Class != vocab.Facet && word.Class != vocab.Generic && !word.Class.IsAttribute()
	}))
	for i, word := range title {
		if word.Sense == "workplace" {
			title[i] = m.word("org")
		}
	}
	title = slices.CompactFunc(title, func(a, b vocab.Word) bool { return a.Sense == b.Sense })
	if title.String() == "contact staff" {
		return title[:1]
	}
	// The applying organisation is the data's own.
	if len(title) > 1 && title[0].Sense == "applicant" && title[1].Sense == "org" {
		title = title[1:]
	}
	if len(title) > 1 && title[0].Sense == "org" && title[1].Class.IsParty() {
		return title[1:]
	}
	return title
}

// chooseFiller decides whose data this is: the person at its top, or else the organisation.
func (m *mapper) chooseFiller(self, org *party, byTitle map[string]*party) {
	ps := m.parties
	for _, title := range []string{"applicant", "signer"} {
		if p := byTitle[title]; p != nil && len(p.facts) > 1 && !self.has("personname") && !org.has("orgname") {
			self.absorb(p)
		}
	}
	// A profile may stand under any key at all, even a role's, if it opens the data.
	first := slices.IndexFunc(m.facts, func(f *fact) bool { return among(f.attribute, "personname", "orgname") })
	for _, p := range ps.all {
		isUnderAnyKey := len(p.titles) > 0 && len(p.titles[0]) > 0 && !p.titles[0].NamesParty()
		opensData := first >= 0 && m.facts[first].owner == p && p.org == nil && len(p.facts) > 4 && (p.has("birthdate") || p.has("rrn"))
		isProfile := isUnderAnyKey && len(p.facts) > 3 && org.head == nil && !org.has("bizno") || opensData && p != self
		if isProfile && p.has("personname") && !self.has("personname") {
			self.absorb(p)
		}
	}
	for _, p := range ps.all {
		if len(p.titles) > 0 && !p.titles[0].NamesParty() && p.isOrg() && p != self && org.has("bizno") != p.has("bizno") && !org.has("orgname") {
			org.absorb(p)
		}
	}
	if first >= 0 && !self.isNamed() && !org.isNamed() && org.head == nil {
		m.promote(m.facts[first].owner, self, org)
	}
	// In a company's data a stray name does not make the filler a person.
	isPerson := self.has("personname") && (org.head == nil || slices.ContainsFunc(self.facts, func(f *fact) bool {
		return among(f.attribute, "rrn", "birthdate", "mobile") || f.attribute == "personname" && korean.LooksLikePerson(f.text)
	}))
	if isPerson || !org.isOrg() && !self.isOrg() {
		// A person's own shop matters more to a form than their employer.
		ps.filler, self.org = self, org
		if at := slices.IndexFunc(ps.all, func(p *party) bool { return p.isOrg() && anyHas(p.titles, "shop") }); at >= 0 {
			self.org = ps.all[at]
		}
		return
	}
	// What stands at the top of a company's data is the company's, or its head's.
	for _, f := range self.facts {
		if f.owner = org; f.attribute == "personname" && !korean.LooksLikePerson(f.text) {
			f.attribute = "orgname" // 영문명
		}
		if org.head != nil && m.word(string(f.attribute)).Class == vocab.Personal {
			f.owner = org.head
		}
		f.owner.facts = append(f.owner.facts, f)
	}
	self.facts, ps.filler = nil, org
}

// promote makes the party that opens the data its filler, where no key says whose data it is.
func (m *mapper) promote(p, self, org *party) {
	switch {
	case len(p.facts) < 3 || anyHas(p.titles, "client", "recipient", "counterpart", "child", "contact"):
	case p.isOrg():
		org.head = p.head
		for _, member := range m.parties.all {
			if member.org == p {
				member.org = org
			}
		}
		org.absorb(p)
	default:
		self.absorb(p)
	}
}

// addItemParties adds the people that lists hold, so that their names can be joined.
func (m *mapper) addItemParties() {
	for _, l := range m.lists {
		for _, it := range l.items {
			p := &party{item: it}
			for _, f := range it.facts {
				attribute, owner := m.classify(f)
				if f.attribute = attribute; attribute != "" && len(owner) == 0 {
					f.owner, p.facts = p, append(p.facts, f)
				}
				// A row that says 관계: 배우자 is the spouse.
				if f.shape != korean.ShapeText || !f.key.main.Has("relation", "duty", "kind") {
					continue
				}
				if role := m.read(f.text).main; len(role) == 1 && role.NamesParty() {
					p.titles = append(p.titles, role)
				}
			}
			if p.has("personname") {
				m.parties.all = append(m.parties.all, p)
			}
		}
	}
}

// joinByName makes one party of those that bear the same personal name.
func (ps *parties) joinByName() {
	first := map[string]*party{}
	ps.all = slices.DeleteFunc(ps.all, func(p *party) bool {
		names := p.find("personname")
		if len(names) == 0 {
			return len(p.facts) == 0 && p != ps.filler
		}
		known := first[names[0].text]
		if known == nil {
			first[names[0].text] = p
			return false
		}
		known.absorb(p)
		if ps.contact == p {
			ps.contact = known
		}
		if p.org != nil && p.org.head == p {
			p.org.head = known
		}
		return true
	})
}

func (p *party) absorb(other *party) {
	for _, f := range other.facts {
		f.owner = p
	}
	p.facts, p.titles = append(p.facts, other.facts...), append(p.titles, other.titles...)
	other.facts, other.titles = nil, nil
	if p.org == nil {
		p.org = other.org
	}
}
