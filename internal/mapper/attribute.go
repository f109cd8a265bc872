package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// An answer is a party's value for an attribute, and how directly the data gives it.
type answer struct {
	expr       formula.Expr
	confidence float64
}

func (a answer) found() bool { return a.confidence > 0 }

func (a answer) atMost(confidence float64) answer {
	a.confidence = min(a.confidence, confidence)
	return a
}

// then applies a function to a found answer.
func (a answer) then(function string, more ...formula.Expr) answer {
	return answer{formula.Call(function, slices.Concat([]formula.Expr{a.expr}, more)...), min(a.confidence, sure)}
}

func firstFound(answers ...answer) answer {
	for _, a := range answers {
		if a.found() {
			return a
		}
	}
	return answer{}
}

// A request is what a target wants to know of a party.
type request struct {
	*target
	phrase vocab.Phrase
	// siblings are the attributes that the same block asks for as well.
	siblings []vocab.Sense
}

// own returns the party's own fact that has the script and the place asked for.
func (m *mapper) own(p *party, attribute vocab.Sense, r request) answer {
	var best *fact
	bestRank := -1
	for _, f := range p.find(attribute) {
		key := f.key.all()
		if m.isOtherVariety(f, p, r) {
			continue
		}
		facets := slices.Concat(r.phrase, r.label.remarks).Keep(func(word vocab.Word) bool { return word.Class == vocab.Facet })
		rank := 2 * len(facets.Keep(func(word vocab.Word) bool { return key.Has(word.Sense) }))
		if !key.Has("office") || p.org != nil && p != m.parties.filler {
			rank++
		}
		if rank > bestRank {
			best, bestRank = f, rank
		}
	}
	if best == nil {
		return answer{}
	}
	if attribute == "personname" && strings.ContainsAny(best.text, "0123456789@") {
		return answer{best.expr, doubtful} // more than a name
	}
	return answer{m.shaped(best, r.phrase, r.target), certain}
}

// isOtherVariety reports whether a fact is in another script than the one asked
// for, or is about another place or time.
func (m *mapper) isOtherVariety(f *fact, p *party, r request) bool {
	key := f.key.all()
	hasScript := among(f.attribute, "personname", "orgname") || f.attribute == "address" && key.Has("english")
	switch {
	case hasScript && scriptOf(key, f) != scriptOf(r.phrase, nil):
		return true
	case key.Has("planned") != r.phrase.Has("planned") && !r.label.remarks.Has("planned"):
		return true
	case f.attribute == "address" && p == m.parties.filler && !p.isOrg() && key.Has("office") && !r.phrase.Has("office"):
		return true
	}
	return key.Has("home") && r.phrase.Has("office") || key.Has("office") && r.phrase.Has("home")
}

// scriptOf returns the script that a label asks for, or that a value is in.
func scriptOf(phrase vocab.Phrase, f *fact) vocab.Sense {
	for _, script := range []vocab.Sense{"english", "hanja"} {
		if phrase.Has(script) {
			return script
		}
	}
	if f != nil && strings.ContainsFunc(f.text, func(r rune) bool { return r >= 0x4E00 && r <= 0x9FFF }) {
		return "hanja"
	}
	return ""
}

// lookUp answers a request about a party, from its own facts, from those of its
// organisation or its head, or by deriving the value.
func (m *mapper) lookUp(p *party, attribute vocab.Sense, r request) answer {
	if p == nil {
		return answer{}
	}
	own := func(attribute vocab.Sense) answer { return m.own(p, attribute, r) }
	of := func(other *party, attribute vocab.Sense) answer { return m.own(other, attribute, r) }
	class := m.word(string(attribute)).Class
	switch {
	case attribute == "name" && p.isOrg() && r.Signed && p.head != nil && !r.phrase.Has(organisationRoles...) && !strings.Contains(r.After, "대표"):
		return of(p.head, "personname").atMost(likely)
	case attribute == "name":
		return firstFound(own("personname"), own("orgname"))
	case class == vocab.Personal && p.isOrg() && attribute != "affiliation":
		return firstFound(own(attribute), m.lookUp(p.head, attribute, r).atMost(sure))
	case class == vocab.Corporate && !p.isOrg() && !p.has(attribute) && p.org != nil:
		return m.lookUp(p.org, attribute, r).atMost(sure)
	}
	switch attribute {
	case "phone", "reach", "mobile":
		return m.lookUpPhone(p, attribute, r)
	case "birthdate":
		number := firstFound(own("rrn"), own("alienno"))
		if number.found() && strings.HasSuffix(r.Expects.Skeleton, "*") {
			return number
		}
		return firstFound(own(attribute), number.then("birth"))
	case "gender":
		return firstFound(own(attribute), firstFound(own("rrn"), own("alienno")).then("sex"))
	case "age":
		if born := m.lookUp(p, "birthdate", r); m.signedOn != nil {
			return firstFound(own(attribute), born.then("age", m.signedOn.expr))
		}
	case "surname", "givenname":
		return m.lookUpNamePart(p, attribute, r)
	case "personname":
		if surname := own("surname"); surname.found() && own(attribute).found() && len([]rune(p.find(attribute)[0].text)) != 3 {
			return answer{formula.Call("join", formula.Literal(" "), surname.expr, own(attribute).expr), likely}
		}
	case "affiliation":
		return m.lookUpAffiliation(p, r)
	case "department", "position", "staffno":
		if p == m.parties.filler {
			found := firstFound(own(attribute), of(p.org, attribute), of(m.parties.workplace, attribute))
			if attribute == "department" {
				return firstFound(found, firstFound(own("major"), of(p.org, "major")).atMost(probable))
			}
			return found
		}
	case "region":
		return firstFound(own(attribute), own("address").then("region").atMost(probable))
	case "industry":
		return firstFound(own(attribute), own("bizitem").atMost(probable), own("biztype").atMost(probable))
	case "biztype", "bizitem":
		return firstFound(own(attribute), own("industry").atMost(doubtful))
	case "orgsize":
		return firstFound(own(attribute), own("orgform").atMost(doubtful))
	case "holder":
		if p.has("account") {
			return firstFound(own(attribute), m.lookUp(p, "name", r).atMost(likely))
		}
	case "account":
		// A number alone does not say where to pay.
		wantsBank := r.phrase.Has("bank") || strings.HasSuffix(korean.Letters(r.Label), "계좌") && r.After == "" && r.Series == ""
		if bank := own("bank"); bank.found() && own(attribute).found() && !slices.Contains(r.siblings, "bank") && wantsBank {
			return answer{formula.Call("join", formula.Literal(" "), bank.expr, own(attribute).expr), likely}
		}
	case "email":
		if p.isOrg() && p.head.has("address") {
			return firstFound(own(attribute), of(p.head, attribute).atMost(likely))
		}
	case "address", "zip", "fax", "homepage":
		switch isMember := p != m.parties.filler && p.org != nil; {
		case p.isOrg() && r.phrase.Has("home") && p.head.has(attribute):
			return of(p.head, attribute)
		case isMember && attribute == "fax":
			return firstFound(own(attribute), of(p.org, attribute).atMost(likely))
		case isMember && p.org.head == p:
			return firstFound(own(attribute), of(p.org, attribute).atMost(doubtful))
		case attribute == "address" && r.phrase.Has("office") && !p.isOrg():
			return of(p.org, attribute)
		}
	}
	return own(attribute)
}

// lookUpAffiliation answers 소속 with the organisation, the department or both, by
// what else is asked and by the room.
func (m *mapper) lookUpAffiliation(p *party, r request) answer {
	organisation := firstFound(m.own(p, "orgname", r), m.own(p.org, "orgname", r))
	department := firstFound(m.own(p, "department", r), m.own(p.org, "department", r), m.own(p, "major", r))
	isInHouse := slices.Contains(r.siblings, "orgname") || slices.Contains(r.siblings, "staffno")
	switch {
	case slices.Contains(r.siblings, "department") || !department.found():
		return organisation.atMost(likely)
	case r.Row != nil || !organisation.found() || isInHouse || r.Expects.Room > 0 && r.Expects.Room < 9:
		return department.atMost(likely)
	}
	return answer{formula.Call("join", formula.Literal(" "), organisation.expr, department.expr), likely}
}

func (p *party) hasOfficePhone() bool {
	return slices.ContainsFunc(p.find("phone"), func(f *fact) bool { return f.key.main.Has("office") })
}

// lookUpPhone picks a number as a clerk would: the mobile for a person, unless
// that has a blank of its own, and the switchboard for an organisation.
func (m *mapper) lookUpPhone(p *party, attribute vocab.Sense, r request) answer {
	mobile, landline := m.own(p, "mobile", r), m.own(p, "phone", r)
	switch {
	case attribute == "mobile" && p.isOrg():
		return firstFound(mobile, m.own(p.head, "mobile", r).atMost(probable))
	case attribute == "mobile":
		return mobile
	case p.isOrg():
		if r.phrase = m.read("office").main; p == m.parties.filler.org && !landline.found() && m.parties.filler.hasOfficePhone() {
			return m.own(m.parties.filler, "phone", r).atMost(sure)
		}
		return firstFound(landline, mobile, m.own(p.head, "mobile", r).atMost(probable))
	case r.phrase.Has("office", "workplace"):
		if p.hasOfficePhone() {
			return landline
		}
		return m.own(p.org, "phone", r).atMost(sure)
	case r.phrase.Has("home"):
		return landline
	case slices.Contains(r.siblings, "mobile") && (attribute == "phone" || p != m.parties.filler || landline.found() && r.Kind != form.KindLabelInCell):
		if p != m.parties.filler {
			return firstFound(landline, m.own(p.org, "phone", r).atMost(probable))
		}
		return landline.atMost(sure)
	}
	if p.org != nil && p.org.head == p {
		landline = firstFound(landline, m.own(p.org, "phone", r).atMost(likely))
	}
	return firstFound(mobile, landline).atMost(sure)
}

// lookUpNamePart answers for 성 and 명.
func (m *mapper) lookUpNamePart(p *party, attribute vocab.Sense, r request) answer {
	if attribute == "givenname" && p.has("surname") {
		return firstFound(m.own(p, attribute, r), m.own(p, "personname", r))
	}
	name := m.own(p, "personname", r)
	if strings.ContainsFunc(r.Label, func(c rune) bool { return c >= 'a' && c <= 'z' }) || r.context.Has("english") {
		english := r
		english.phrase = m.read("english").main
		name = firstFound(m.own(p, "personname", english), name)
	}
	return firstFound(m.own(p, attribute, r), name.then(map[vocab.Sense]string{"surname": "surname", "givenname": "given"}[attribute]))
}
