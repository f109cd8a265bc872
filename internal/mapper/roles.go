package mapper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// A role is someone or something that a form asks about, in the form's words:
// 신청인, 임대인, 부동산의 표시. Blanks under no such words share a nameless role.
type role struct {
	said  string
	words vocab.Phrase
	// aliases are its other readings: the 청소년 of 지원 대상자(청소년).
	aliases []vocab.Phrase
	form    int
	asks    []*ask
	// asked counts the asks by what they want, and askedIn those of each block.
	asked   map[wish]int
	askedIn map[block]map[wish]int

	party      *party
	confidence float64
}

// An ask is a target that wants an attribute of a party.
type ask struct {
	*target
	phrase    vocab.Phrase
	attribute vocab.Sense
	role      *role
	// office picks someone within the role's party: its ceo, contact or org.
	office vocab.Sense
	// qualifier is what the label says besides: the 본국 of 본국 주소.
	qualifier vocab.Phrase
}

// A wish is what an ask wants, wherever it stands.
type wish struct{ office, attribute vocab.Sense }

func (r *role) add(a *ask) {
	if r.asks == nil {
		r.asked, r.askedIn = map[wish]int{}, map[block]map[wish]int{}
	}
	if r.askedIn[a.block()] == nil {
		r.askedIn[a.block()] = map[wish]int{}
	}
	r.asks = append(r.asks, a)
	r.asked[wish{a.office, a.attribute}]++
	r.askedIn[a.block()][wish{a.office, a.attribute}]++
}

// siblings returns the attributes that an ask's block also wants of the same office, in no order.
func (a *ask) siblings() (attributes []vocab.Sense) {
	for w, times := range a.role.askedIn[a.block()] {
		if w.office == a.office && (w.attribute != a.attribute || times > 1) {
			attributes = append(attributes, w.attribute)
		}
	}
	return attributes
}

func (r *role) hasWish(test func(wish) bool) bool {
	for w := range r.asked {
		if test(w) {
			return true
		}
	}
	return false
}

// key returns the word that says what sort of party a role is.
func (r *role) key() vocab.Word { return partyWord(r.words) }

func partyWord(words vocab.Phrase) vocab.Word {
	parties := words.Keep(func(word vocab.Word) bool { return word.Class.IsParty() })
	if specific := parties.Without("org"); len(specific) > 0 {
		return specific.Head()
	}
	return parties.Head()
}

func (r *role) asksFor(attributes ...vocab.Sense) bool {
	return r.hasWish(func(w wish) bool { return w.office != "org" && slices.Contains(attributes, w.attribute) })
}

func (r *role) wantsOrganisation() bool {
	return r.asksFor("orgname", "bizno", "corpno") || r.hasWish(func(w wish) bool { return w.office == "ceo" || w.office == "org" })
}

// admitsOrganisation reports whether a role's labels allow for one: 성명(법인명).
func (r *role) admitsOrganisation() bool {
	return r.wantsOrganisation() || slices.ContainsFunc(r.asks, func(a *ask) bool { return a.label.remarks.HasClass(vocab.Corporate) })
}

func (r *role) wantsPerson() bool {
	return r.asksFor("personname", "rrn", "birthdate", "gender", "position", "department", "studentno")
}

// isFirm reports whether a role is plainly a business, and asks nothing of an employee.
func (r *role) isFirm() bool {
	asksOfFirm := r.hasWish(func(w wish) bool { return w.attribute == "bizno" }) || isContractParty(r.key()) && r.wantsOrganisation()
	return asksOfFirm && len(r.words) > 0 && r.key().Class != vocab.Filler && !r.asksFor("birthdate", "department", "position")
}

// asksWho reports whether a role asks for more than an account or an address.
func (r *role) asksWho() bool { return r.wantsPerson() || r.wantsOrganisation() || r.asksFor("name") }

// isBlock reports whether a role has more than a line to sign on.
func (r *role) isBlock() bool {
	return len(slices.DeleteFunc(slices.Clone(r.asks), func(a *ask) bool { return a.Signed })) > 1
}

// matters are things that have an address or a name of their own.
var matters = []vocab.Sense{
	"building", "land", "school", "hospital", "career", "education", "vehicle", "military", "realty", "jobsite",
	"laboratory", "property", "lodging", "pet",
}

// namesThing reports whether words name such a thing, or a state before or after a change.
func namesThing(words vocab.Phrase) bool {
	return words.Has(matters...) || words.Has("before", "after") && !words.Has("leave", "graduation")
}

func (r *role) isThing() bool { return !r.words.NamesParty() && namesThing(r.words) }

// A roleReader walks the targets, telling what each asks and of whom.
type roleReader struct {
	*mapper
	byName map[string]*role
	roles  []*role
	asks   []*ask
}

func (m *mapper) readRoles() ([]*role, []*ask) {
	reader := &roleReader{mapper: m, byName: map[string]*role{}}
	rows := m.rowCounts()
	for _, t := range m.targets {
		hasOwnLabel := len(t.ColumnHeaders) > 0 && t.Label != t.ColumnHeaders[0] && m.nearest(t.ColumnHeaders).NamesParty()
		if !t.isOpen() || t.Row != nil && !hasOwnLabel && (t.Row.Total || len(t.RowHeaders) == 0 && (t.Row.Index > 0 || rows[t.Row.List] > 2)) {
			continue
		}
		if a := reader.read(t); a != nil {
			a.role.add(a)
			reader.asks = append(reader.asks, a)
		}
	}
	return slices.DeleteFunc(reader.roles, func(r *role) bool { return len(r.asks) == 0 }), reader.asks
}

// read returns what a target asks of a party, or nil if it asks nothing of one.
func (rr *roleReader) read(t *target) *ask {
	a := &ask{target: t}
	var words vocab.Phrase
	for i, phrase := range rr.readingsOf(t) {
		// What stands in brackets counts only where the data has nothing for the rest.
		if i > 0 && slices.ContainsFunc(rr.facts, func(f *fact) bool { return f.attribute == "" && rr.likeness(t.label.main, nil, f) >= closeWording }) {
			break
		}
		if a.attribute, words = rr.attributeAsked(t, phrase); a.attribute != "" {
			a.phrase = phrase
			break
		}
	}
	if hint := rr.hintedAttribute(t); hint == "gender" && a.attribute != "" {
		a.attribute = hint // 대표자: □남 □여
	} else if hint != "" {
		a.attribute, words = hint, nil
	}
	isCount := a.attribute == "name" && t.Expects.UnitPrinted && t.Expects.Type != form.TypeText
	if isCount || t.Kind == form.KindProse && !a.phrase.Head().Class.IsAttribute() {
		return nil
	}
	// Under a party's name, a row such as 가격 says that no name is wanted.
	isOwnColumn := a.attribute == "name" && a.phrase.Head().Class.IsParty() && a.phrase.Has("self", "org") && len(t.RowHeaders) > 0
	if a.attribute == "" || isOwnColumn && !rr.nearest(t.RowHeaders).NamesParty() {
		return nil
	}
	words = words.Keep(func(word vocab.Word) bool { return word.Class != vocab.Generic && !word.Class.IsAttribute() })
	head := words.Head().Sense
	leadsRow := words.String() == "manager" && rr.nearest(t.RowHeaders).Has("org")
	if leadsRow {
		head = "ceo"
	}
	if head == "ceo" || head == "contact" && len(words) == 1 || head == "org" && !words.Has("applicant") && !rr.namesKnownParty(words) {
		a.office, words = head, words[:len(words)-1]
	}
	if words.Has("org") && head == "chair" && strings.HasSuffix(t.Label, "의 장") {
		a.office, words = "ceo", words[:len(words)-1]
	}
	if office := rr.officeInRow(t); office != "" && among(a.office, "", "org") {
		a.office, words = office, nil
	}
	// In someone's block, 직장명 is where that person works.
	if words.String() == "workplace" && a.attribute == "name" && len(t.Groups) > 0 && rr.nearest(t.Groups).HasClass(vocab.Role, vocab.Other) {
		a.office, words = "org", nil
	}
	// Under a person's heading, 직장전화 is that person's number at work.
	if words.String() == "workplace" && a.attribute == "phone" && len(t.Groups) > 0 && rr.mapper.read(t.Groups[len(t.Groups)-1]).main.NamesParty() {
		words = nil
	}
	if term := t.label.main; (t.Name != "" || strings.Contains(t.After, "이하")) && len(term) == 1 && isContractParty(term[0]) {
		a.role = rr.named(t, t.Label, term, nil)
		a.role.aliases = append(a.role.aliases, words, rr.nearest(t.Groups)) // [발주사명](이하 "갑")
	} else if rr.isRole(words, (a.attribute == "name" || a.attribute == "personname") && a.office == "" && !words.Has(idleWords...)) {
		a.role = rr.named(t, t.Label, words, t.label.others)
	} else {
		a.qualifier, a.role = words, rr.blockRole(a)
	}
	return a
}

// officeInRow returns the office that a row names in a table with a column for each party.
func (m *mapper) officeInRow(t *target) vocab.Sense {
	for _, header := range t.RowHeaders {
		if head := m.read(header).main.Head().Sense; among(head, "ceo", "contact") && t.label.main.NamesParty() {
			return head
		}
	}
	return ""
}

// attributeAsked splits a reading of a label into its attribute and its owner's words.
func (rr *roleReader) attributeAsked(t *target, phrase vocab.Phrase) (vocab.Sense, vocab.Phrase) {
	attribute, words := attributeOf(phrase)
	after := rr.mapper.read(firstWords(t.After, 1)).main
	switch head := phrase.Head(); {
	case attribute == "relation":
		return attribute, nil // in 환자와의 관계 the patient is only the object
	case len(phrase) == 1 && phrase.Has("org", "factory", "branch", "laboratory") && rr.nearest(t.Groups).Head().Sense == "address":
		return "address", phrase // 소재지: 본사, 공장
	case len(phrase) == 1 && among(head.Text, "사업장", "본점", "본사") && !t.Signed && t.followsOrganisationName():
		return "address", phrase
	case attribute == "name" && len(words) == 0 && head.Text == "명칭":
		return "orgname", nil
	case attribute == "name" && len(words) == 0 && phrase.Has("office"):
		return "orgname", nil
	case attribute == "name" && len(words) == 0 && t.previous != nil && t.previous.label.main.Has("surname"):
		return "givenname", nil
	case attribute == "name" && len(words) == 0:
		return "personname", nil
	case attribute == "name" && (words.Head().Sense == "org" || len(after) == 1 && after.Has("org")):
		return "orgname", words
	case attribute != "" || len(phrase) == 0 || phrase.Has("seal"):
	case personNoun().MatchString(strings.TrimSuffix(t.Label, "명")) && len(phrase) < 4 && (t.Signed || head.Class == vocab.Unknown || head.Sense == "name"),
		t.Signed && t.Row == nil && head.Class == vocab.Unknown:
		return "name", phrase
	}
	return attribute, words
}

// The endings of words for people.
var (
	personNoun   = lazy.Regexp(`[가-힣]{2}(?:자|인|사람)$`)
	documentNoun = lazy.Regexp(`(?:보고|신청|계획|확인|신고|제안|동의|서약)서$`)
	officeNoun   = lazy.Regexp(`[가-힣][장원사관]$`)
)

func (rr *roleReader) namesKnownParty(words vocab.Phrase) bool {
	p, _ := rr.titled(words)
	return p != nil && len(words.Without("org")) > 0
}

// isRole reports whether words say who someone is. Unknown words do before a name.
func (rr *roleReader) isRole(words vocab.Phrase, beforeName bool) bool {
	return len(words) > 0 && (words.NamesParty() || beforeName || words.Has("laboratory") || rr.namesKnownParty(words))
}

// named returns the form's role of these words, making it if it is new.
func (rr *roleReader) named(t *target, said string, words vocab.Phrase, aliases []vocab.Phrase) *role {
	if term := words.Keep(isContractParty); len(term) == 1 && len(words) == 1 {
		words = vocab.Phrase{{Sense: term[0].Sense, Class: term[0].Class}} // 갑 and 甲 are one
	}
	id := fmt.Sprint(t.Form, words, slices.DeleteFunc(slices.Clone(aliases), func(alias vocab.Phrase) bool { return !alias.NamesParty() }))
	if rr.byName[id] == nil {
		rr.byName[id] = &role{said: said, words: words, aliases: aliases, form: t.Form}
		rr.roles = append(rr.roles, rr.byName[id])
	}
	return rr.byName[id]
}

// readingsOf lists the phrases that may say what a target asks for, best first.
func (m *mapper) readingsOf(t *target) []vocab.Phrase {
	if name := m.read(t.Name).main; len(name) > 0 && t.Kind != form.KindProse {
		attribute, owner := attributeOf(name)
		if attribute != "" && len(owner) == 0 && t.label.main.Head().Class.IsParty() && strings.HasSuffix(t.Before, ":") {
			return []vocab.Phrase{slices.Concat(t.label.main, name)} // 조사자 : [이름]
		}
		if attribute != "" || t.isInSentence() {
			return []vocab.Phrase{name}
		}
	}
	if words := strings.Fields(t.Label); t.After != "" && !t.Signed && !strings.HasSuffix(t.Before, ":") && len(words) > 0 {
		// 본인은 ○○○의: the words before the gap are the sentence's, and no label.
		if endsInParticle().MatchString(t.Label) {
			return nil
		} else if len(words) > 2 {
			return []vocab.Phrase{m.read(words[len(words)-1]).main}
		}
	}
	// Under a header such as 내용 or 임대인, the row says what is asked.
	if attribute, _ := attributeOf(t.label.main); len(t.RowHeaders) > 0 && (attribute == "" || attribute == "name") {
		if row := m.read(t.RowHeaders[0]); row.main.Head().Class.IsAttribute() && attribute == "name" || t.label.main.Head().Sense == "content" {
			return slices.Concat(row.parts[:min(len(row.parts), 1)], row.readings())
		}
	}
	if len(t.label.parts) > 0 {
		return slices.Concat(t.label.parts[:1], t.label.readings())
	}
	return t.label.readings()
}

var endsInParticle = lazy.Regexp(`.[은는을를]$|에서$|에게$`)

// isInSentence reports whether a target's label is merely the words that run up to it.
func (t *target) isInSentence() bool {
	return t.Label != "" && len(t.Before) > len(t.Label)+12 && !strings.HasSuffix(t.Before, ":") && !t.Signed && t.After != "" && len(t.Groups) == 0
}

// isClosing reports whether a target is one of the lines between a form's date
// and its signature, which no heading governs.
func (m *mapper) isClosing(t *target) bool {
	for other, steps := t.previous, 0; other != nil && steps < 5 && other.Form == t.Form; other, steps = other.previous, steps+1 {
		if other.isSigningDate() || other.Signed && other.At != t.At && other.table() != t.table() {
			return other.isSigningDate()
		}
	}
	return false
}
