package mapper

import (
	"slices"

	"github.com/seogi/seogi/internal/vocab"
)

// dissolveHeadings hands on the facts of a party that is none. In 연락 정보:
// {휴대폰, 메일} the words only file what belongs to whoever encloses them.
func (m *mapper) dissolveHeadings() {
	ps := m.parties
	for _, p := range ps.all {
		if p == ps.filler || p == ps.workplace || len(p.facts) == 0 || p.isNamed() {
			continue
		}
		host, heading := m.enclosing(p)
		if host == nil || !m.isHeadingOnly(p, host, heading) {
			continue
		}
		for _, f := range p.facts {
			if f.owner = host; m.word(string(f.attribute)).Class == vocab.Corporate && host.org != nil {
				f.owner = host.org
			}
			f.owner.facts = append(f.owner.facts, f)
		}
		if p.facts = nil; ps.contact == p {
			ps.contact = nil
		}
	}
}

func (p *party) isNamed() bool { return p.has("personname") || p.has("orgname") }

// enclosing returns the party that a nameless one may be part of, and the words
// of its title that are left over.
func (m *mapper) enclosing(p *party) (host *party, heading vocab.Phrase) {
	title, filler := p.titles[0], m.parties.filler
	if !title.NamesParty() {
		return filler, title
	}
	if len(title) == 1 && title[0].Text == "contact" && !filler.has("mobile") && !filler.has("email") {
		return filler, nil // the English contact is also the way to reach someone
	}
	heading = title.Keep(func(word vocab.Word) bool { return !word.Class.IsParty() })
	who := title.Keep(func(word vocab.Word) bool { return word.Class.IsParty() }).String()
	for _, other := range m.parties.all {
		for _, known := range other.titles {
			isPrefix := len(known) > 0 && len(known) < len(title) && title[:len(known)].String() == known.String()
			switch {
			case other == p || !other.isNamed():
			case isPrefix && !title[len(known):].NamesParty():
				return other, title[len(known):]
			case known.String() == who:
				host = other
			}
		}
	}
	return host, heading
}

// profileTopics may head facts that are still their owner's usual ones: 주거래 계좌.
var profileTopics = []vocab.Sense{"trade", "register", "use", "payment", "wage", "entry", "proof", "document", "korea"}

// isHeadingOnly reports whether a nameless party's facts fill gaps in its host's,
// and nothing in its heading makes it another place or account.
func (m *mapper) isHeadingOnly(p, host *party, heading vocab.Phrase) bool {
	isKnown := func(f *fact) bool {
		return slices.ContainsFunc(host.find(f.attribute), func(own *fact) bool { return own.key.all().Has("office") == f.key.all().Has("office") })
	}
	switch {
	case p.has("studentno") && !host.has("studentno"):
		return true // 학적
	case namesThing(heading) || slices.ContainsFunc(p.facts, isKnown):
		return false
	case !slices.ContainsFunc(p.facts, func(f *fact) bool { return m.word(string(f.attribute)).Class != vocab.Corporate }) && !p.has("bizno"):
		return true
	case heading.Without(profileTopics...).HasClass(vocab.Topic):
		return len(p.facts) > 2 && !p.has("address") && !p.has("account")
	case len(p.facts) == 1 && p.has("phone"):
		return !host.has("mobile") || p.facts[0].key.all().Has("home", "office")
	}
	return true
}

// findProprietor joins a person with the shop that they run, where the data
// names no head for it.
func (m *mapper) findProprietor() {
	filler := m.parties.filler
	business := filler.org
	if filler.isOrg() || business == nil || business.head != nil || len(business.facts) == 0 {
		return
	}
	isEmployer := slices.ContainsFunc(business.facts, func(f *fact) bool {
		return f.key.main.Has("workplace") || f.path.Has("workplace", "working", "job") || among(f.attribute, "position", "department", "staffno")
	})
	isShop := anyHas(business.titles, "shop")
	if isShop || business.has("bizno") && !isEmployer && !filler.has("position") && !filler.has("department") {
		business.head = filler
	}
}

// business returns the organisation that the filler is, or runs.
func (ps *parties) business() *party {
	switch filler := ps.filler; {
	case filler.isOrg():
		return filler
	case filler.org != nil && filler.org.head == filler:
		return filler.org
	}
	return nil
}

// markStanding marks the facts that a profile holds whatever the form: those of
// its parties, and those that stand among them.
func (m *mapper) markStanding() {
	const reach = 2
	isOwned := func(f *fact) bool { return f.owner != nil && m.parties.isStanding(f.owner) }
	// A profile usually comes first: it runs for as long as most facts are its parties'.
	profileEnd, owned := 0, 0
	for i, f := range m.facts {
		if isOwned(f) {
			if owned++; 3*owned > 2*(i+1) && i-profileEnd <= 2*reach && !f.key.main.Has("agent") && !f.path.Has("agent") {
				profileEnd = i
			}
		}
	}
	for i, f := range m.facts {
		before, after := m.facts[max(i-reach, 0):i], m.facts[i+1:min(i+1+reach, len(m.facts))]
		isSibling := func(other *fact) bool { return other.parent == f.parent && isOwned(other) }
		isAmong := slices.ContainsFunc(before, isSibling) && (f.parent != "" || slices.ContainsFunc(after, isSibling))
		f.isStanding = isOwned(f) || (isAmong || i < profileEnd && f.parent == "") && f.owner == nil && f.expr.IsKey()
	}
}
