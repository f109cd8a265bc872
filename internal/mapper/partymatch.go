package mapper

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// matchParties fills the blanks that ask who someone is and how to reach them.
func (m *mapper) matchParties() {
	roles, asks := m.readRoles()
	m.cast(roles)
	m.roles = roles
	given := map[string]bool{}
	for i, a := range asks {
		t := a.target
		p := m.officer(a)
		if payee := m.payee(roles); p == m.parties.filler && payee != nil && slices.Contains(accountAttributes, a.attribute) {
			p = payee
		}
		confidence := a.role.confidence
		if named := m.namedByContext(a); named != nil && p == m.parties.filler {
			p, confidence = named, likely
		}
		found := m.answerAsk(a, p).atMost(confidence)
		t.ask = a
		t.attribute, t.party, t.isUnclaimed = a.attribute, p, len(a.role.words) == 0
		// What is plainly asked of a party is not for the wording to guess at.
		t.taken = t.Name == "" && len(a.qualifier) == 0 && (a.phrase.Head().Class.IsAttribute() && found.confidence >= form.LowConfidence ||
			p == nil && a.role.key().Sense != "" && a.role.said != t.Label)
		if !found.found() {
			continue
		}
		// A label that comes again in a block asks about someone else.
		keys, transform := found.expr.Encode()
		again := fmt.Sprint(t.block(), t.Groups, t.RowHeaders, t.Label, keys, transform)
		if m.isWeak(a, found) || m.isForAnother(a, asks[:i]) || given[again] && m.isAskedOnce(a) {
			found = found.atMost(doubtful)
		}
		given[again] = true
		reason := m.Language.Format("%s of the filler", "작성자의 %s", t.displayLabel())
		if a.role.said != "" {
			reason = m.Language.Format("%[2]s of %[1]s", "%s의 %s", a.role.said, t.displayLabel())
		}
		m.propose(t, found.expr, found.confidence, reason)
	}
}

// isAskedOnce reports whether an ask stands where a form would not want the same value twice.
func (m *mapper) isAskedOnce(a *ask) bool {
	switch t := a.target; {
	case t.Signed || t.Name != "":
		return false
	case t.table() != "p":
		return t.Kind != form.KindInline && t.Kind != form.KindPlaceholder
	default:
		return len(a.role.words) == 0 && t.Section == t.previous.Section && !m.isClosing(t) && !t.isInSentence()
	}
}

// namedByContext returns the place whose address was given for this form alone,
// if the labels over an ask speak of it: 새 주소 under 이사한 곳.
func (m *mapper) namedByContext(a *ask) *party {
	for _, p := range m.parties.all {
		if a.attribute == "address" && len(p.facts) == 1 && p.has("address") && len(a.Groups) > 0 && !m.parties.isStanding(p) &&
			m.coverage(p.titles[0], m.read(a.Groups[0]).all()) > 0.7 {
			return p
		}
	}
	return nil
}

var accountAttributes = []vocab.Sense{"bank", "account", "holder"}

// payee returns the party whose account was given for this form alone, if no
// role asks for it: the profile's own account is then not the one that is wanted.
func (m *mapper) payee(roles []*role) *party {
	for _, p := range m.parties.all {
		asksForIt := func(r *role) bool { return r.party == p && r.asksFor("account") }
		if p.has("account") && !m.parties.isStanding(p) && !slices.ContainsFunc(roles, asksForIt) {
			return p
		}
	}
	return nil
}

// officer returns the one within an ask's role whom it is about.
func (m *mapper) officer(a *ask) *party {
	p := a.role.party
	switch {
	case p == nil:
	case a.office == "" && p == m.parties.filler && !p.isOrg() && p.org.has("bizno") && p.org.head != p && a.role.isFirm():
		return p.org // a clerk fills in the employer's block
	case a.office == "" && p.org != nil && p.org.head == p && m.isAboutBusiness(a):
		return p.org
	case a.office == "" && p.isOrg() && p.head.has("address") && !m.isAboutBusiness(a) && a.role.asksFor("rrn", "birthdate"):
		return p.head
	case a.office == "org" && !p.isOrg() && !p.has("orgname") && (p != m.parties.filler || p.org != nil && len(p.org.facts) > 0):
		return p.org
	case a.office == "ceo" && (p.isOrg() || p.head != nil):
		return p.head
	case a.office == "ceo" && p == m.parties.filler && p.org != nil && p.org.head != nil:
		return p.org.head
	case a.office == "ceo" && p != m.parties.filler && p.org != nil && p.org.head != p:
		return p.org.head
	case a.office == "contact" && p == m.parties.filler:
		return m.parties.contact
	case a.office == "contact":
		at := slices.IndexFunc(m.parties.all, func(other *party) bool { return other.org == p && other != p.head })
		if at < 0 {
			return nil
		}
		return m.parties.all[at]
	}
	return p
}

// isAboutBusiness reports whether an ask for an address or a number is about the
// business of someone who has both a home and a shop.
func (m *mapper) isAboutBusiness(a *ask) bool {
	switch {
	case a.phrase.Has("office") || a.attribute == "address" && strings.Contains(a.Label, "소재지") && !strings.HasPrefix(a.Label, "주소"):
		return true
	case !among(a.attribute, "address", "zip", "phone", "fax") || a.phrase.Has("home"):
		return false
	}
	return a.role.wantsOrganisation() && !a.role.asksFor("rrn")
}

// answerAsk looks up what a label asks: its one attribute, its several parts,
// or whichever of its readings the party has.
func (m *mapper) answerAsk(a *ask, p *party) answer {
	r := request{target: a.target, phrase: a.phrase, siblings: a.siblings()}
	attribute := a.attribute
	if attribute == "name" && a.office != "" {
		attribute = map[bool]vocab.Sense{true: "orgname", false: "personname"}[a.office == "org"]
	}
	found := m.lookUp(p, attribute, r)
	isNamedApart := a.attribute == "name" && a.role.askedIn[a.block()][wish{attribute: "personname"}] > 0
	if a.office == "ceo" && p == m.parties.filler && m.parties.business() == nil && (!a.role.wantsPerson() || isNamedApart) {
		found = found.atMost(doubtful) // 대표자, where the data has a person and no company
	}
	if a.Name != "" || m.hintedAttribute(a.target) != "" {
		return found
	}
	if parts := m.partsOf(a); len(parts) > 1 {
		return m.joinParts(found, p, parts[1:], r)
	}
	for _, reading := range a.label.others {
		other, owner := attributeOf(reading)
		if other == "" || len(owner.Without("org")) > 0 || other == "name" {
			continue
		}
		r.phrase = reading
		alternative := m.lookUp(p, other, r).atMost(sure)
		switch {
		case !alternative.found():
		case found.found() && m.goesInBrackets(other, a):
			return answer{formula.Call("bracket", found.expr, alternative.expr), likely}
		// Of 성명(법인명), an organisation takes the reading that is meant for it.
		case !found.found() || p.isOrg() && reading.Head().Class == vocab.Corporate && a.phrase.Head().Class != vocab.Corporate && !a.Signed:
			found = alternative
		}
	}
	return found
}

// goesInBrackets reports whether a label asks for a second attribute after its own: 성명(직위).
func (m *mapper) goesInBrackets(attribute vocab.Sense, a *ask) bool {
	return among(attribute, "fax", "position", "department", "gender") && attribute != a.attribute && strings.Contains(a.Label, "(") &&
		m.word(string(a.attribute)).Class == m.word(string(attribute)).Class
}

// partsOf returns the attributes of a label such as 담당자/직위 or 계좌(은행/번호).
func (m *mapper) partsOf(a *ask) []vocab.Phrase {
	parts := a.label.parts
	if len(a.RowHeaders) > 0 && a.label.main.NamesParty() {
		parts = m.read(a.RowHeaders[0]).parts
	}
	if slices.ContainsFunc(parts, func(part vocab.Phrase) bool { attribute, _ := attributeOf(part); return attribute == "" }) {
		return nil
	}
	return parts
}

func (m *mapper) joinParts(first answer, p *party, rest []vocab.Phrase, r request) answer {
	answers := []answer{first}
	for _, r.phrase = range rest {
		attribute, owner := attributeOf(r.phrase)
		if owner.Has("ceo") && p.isOrg() {
			answers = append(answers, m.lookUp(p.head, attribute, r))
		} else {
			answers = append(answers, m.lookUp(p, attribute, r))
		}
	}
	joined := answer{confidence: sure}
	var values []formula.Expr
	for _, a := range answers {
		if a.found() && !slices.ContainsFunc(values, a.expr.Equal) {
			values, joined = append(values, a.expr), joined.atMost(a.confidence)
		}
	}
	switch len(values) {
	case 0:
		return answer{}
	case 1:
		return answer{values[0], min(joined.confidence, likely)}
	}
	return answer{formula.Call("join", slices.Insert(values, 0, formula.Literal(cmp.Or(r.label.joint, " / ")))...), joined.confidence}
}

// isWeak reports whether something about an ask casts doubt on its answer.
func (m *mapper) isWeak(a *ask, found answer) bool {
	t, before := a.target, a.previous
	switch {
	case t.Signed && a.role.party.item != nil:
		return true // a relative in the profile has not offered to sign
	case t.Signed || t.Name != "":
		return t.Signed && len(t.Groups) > 0 && strings.Contains(t.Groups[0], "다른 경우")
	case len(t.Before) > len(t.Label)+60 && len(t.Groups) < 2 && !t.label.main.NamesParty():
		return true // the tail of a long clause
	case t.isConditional() && (len(a.role.words) == 0 || a.role.party == m.parties.filler && a.role.confidence < sure):
		return true
	case before != nil && before.At == t.At && before.answered && before.candidates[0].expr.Equal(found.expr):
		return true
	case a.attribute == "name" && a.role.confidence < sure && m.mayBeOthers(a):
		return true
	case a.attribute == "orgname" && a.role.party == m.parties.filler && m.parties.business() == nil && korean.Letters(t.Label) == "단체명":
		return true // a person's employer is not their club
	case a.label.all().Has("planned") && among(a.attribute, "name", "orgname") &&
		!m.mentions("planned"), condition().MatchString(a.label.text) && len(a.label.text) > 60:
		return true
	case strings.Contains(t.Label, "다른 경우"):
		return true
	case a.label.main.Has("homecountry") && a.role.party == m.parties.filler:
		return true
	case a.office == "org" && a.phrase.Has("relation"):
		return true // 관계회사
	case len(a.qualifier) == 0 || slices.Contains(accountAttributes, a.attribute):
		return false
	}
	return m.isQualifiedAway(a)
}

// mayBeOthers reports whether a name that the filler was only guessed to have may be someone else's.
func (m *mapper) mayBeOthers(a *ask) bool {
	if a.role.party == m.parties.filler && (a.Row != nil || len(a.phrase.Without("name")) > 1) && a.role.key().Sense != "supplier" {
		return a.Row != nil || a.role.key().Sense != "org" || !a.role.words.Has("host", "perform", "apply", "bid")
	}
	return a.role.words.Has("attendee", "staff") && slices.ContainsFunc(m.facts, func(f *fact) bool { return len(f.items) > 1 && f.namesPeople() })
}

// isQualifiedAway reports whether a label's further words make it another value
// than the party's own. 등록주소지 is the address, unless the form asks for that as well.
func (m *mapper) isQualifiedAway(a *ask) bool {
	isTelling := a.qualifier.HasClass(vocab.Unknown, vocab.Topic) && !a.qualifier.Has(idleWords...)
	if namesThing(a.qualifier) || a.qualifier.Has("homecountry", "overseas") || isTelling && !among(a.attribute, "address", "phone", "reach", "email") {
		return true
	}
	return slices.ContainsFunc(a.role.asks, func(other *ask) bool {
		return other != a && other.attribute == a.attribute && !strings.EqualFold(other.Label, a.Label)
	}) || slices.ContainsFunc(m.facts, func(f *fact) bool {
		return f.attribute == a.attribute && m.coverage(a.qualifier, f.key.main) > 0.4 && f.owner != a.role.party
	})
}

// idleWords qualify an attribute without changing whose it is.
var idleWords = []vocab.Sense{
	"register", "payment", "trade", "working", "apply", "project", "notify", "total", "all", "write", "bid",
	"participate", "final",
}

func (m *mapper) rowCounts() map[string]int {
	rows := map[string]int{}
	for _, t := range m.targets {
		if t.Row != nil {
			rows[t.Row.List] = max(rows[t.Row.List], t.Row.Index+1)
		}
	}
	return rows
}
