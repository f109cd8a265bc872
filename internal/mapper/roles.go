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
	return slices.ContainsFunc(r.asks, func(a *ask) bool { return a.office != "org" && slices.Contains(attributes, a.attribute) })
}

func (r *role) wantsOrganisation() bool {
	return r.asksFor("orgname", "bizno", "corpno") || slices.ContainsFunc(r.asks, func(a *ask) bool { return a.office == "ceo" || a.office == "org" })
}

// admitsOrganisation reports whether a role's labels allow for one: 성명(법인명).
func (r *role) admitsOrganisation() bool {
	return r.wantsOrganisation() || slices.ContainsFunc(r.asks, func(a *ask) bool { return a.label.remarks.HasClass(vocab.Corporate) })
}

func (r *role) wantsPerson() bool {
	return r.asksFor("personname", "rrn", "birthdate", "gender", "position", "department", "studentno")
}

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
			a.role.asks, reader.asks = append(a.role.asks, a), append(reader.asks, a)
		}
	}
	return reader.roles, reader.asks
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
	if hint := rr.hintedAttribute(t); hint != "" {
		a.attribute, words = hint, nil
	}
	if t.Kind == form.KindProse && !a.phrase.Head().Class.IsAttribute() {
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
	if office := rr.officeInRow(t); office != "" && a.office == "" {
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

// blockRole tells whose block an ask is in, from the nearest words that say so.
func (rr *roleReader) blockRole(a *ask) *role {
	t := a.target
	carried := rr.carriedRole(a)
	for _, text := range slices.Concat(t.RowHeaders, t.ColumnHeaders, t.Groups) {
		if t.Label == "" && t.Owner != "" && text != t.Owner {
			continue // the 과장 between 책임자 and a stand-in
		}
		w := rr.mapper.read(text)
		words := roleWords(w.main)
		if rr.officeInRow(t) != "" && slices.Contains(t.RowHeaders, text) {
			continue
		}
		if text == t.Label && slices.Equal(a.phrase, t.label.main) && rr.officeInRow(t) == "" || w.main.Head().Class.IsAttribute() && !words.NamesParty() || len(words) > 5 {
			continue
		}
		if len(words) == 0 && slices.Contains(t.RowHeaders, text) && len(w.main) == 0 {
			words = vocab.Phrase{{Sense: vocab.Sense(text), Text: text}}
		}
		isThing := len(words) < 4 && namesThing(words)
		soundsLikePerson := personNoun().MatchString(text) || words.Head().Class == vocab.Unknown && officeNoun().MatchString(text)
		if isThing || rr.isRole(words, soundsLikePerson || slices.Contains(t.RowHeaders, text) || rr.namesItsOwnParty(t, text, words)) {
			if words.String() == "org" && carried != nil {
				break
			}
			return rr.named(t, text, words, w.others)
		}
	}
	if carried != nil {
		return carried
	}
	words := roleWords(rr.mapper.read(t.Section).main)
	words = words[:min(len(words), 5)]
	for len(words) > 0 && !words.Head().Class.IsParty() && !slices.Contains(matters, words.Head().Sense) && !rr.namesKnownParty(words) {
		words = words[:len(words)-1]
	}
	// A title names the form's subject, and only seldom whose blanks these are.
	namesSomeone := words.Has("manager", "staff") || words.Without("org").NamesParty() && rr.namesKnownParty(words)
	isTitle := (t.Section == t.FormTitle || documentNoun().MatchString(t.Section)) && !namesSomeone
	isAside := !words.NamesParty() && (len(rr.mapper.read(t.Section).main) > 3 || a.attribute != "address" && a.attribute != "position")
	if t.Signed && t.Row == nil || rr.isClosing(t) || a.office == "ceo" && t.Kind == form.KindPlaceholder {
		return rr.named(t, "", rr.mapper.read("signer").main, nil)
	}
	if len(words) == 0 || isTitle || isAside || t.followsList() {
		return rr.named(t, "", nil, nil)
	}
	return rr.named(t, t.Section, words, nil)
}

// namesItsOwnParty reports whether a group that no known word explains has a blank
// for a name, which the form also asks for elsewhere: it is then someone's block.
func (rr *roleReader) namesItsOwnParty(t *target, group string, words vocab.Phrase) bool {
	if words.Head().Class != vocab.Unknown || len(words) > 2 {
		return false
	}
	var inside, outside bool
	for _, other := range rr.targets {
		if other.Form == t.Form && other.Row == nil && among(other.label.main.Head().Sense, "personname", "orgname") {
			isInside := slices.Contains(other.Groups, group)
			inside, outside = inside || isInside, outside || !isInside
		}
	}
	return inside && outside
}

// followsOrganisationName reports whether a target's block has asked for such a name already.
func (t *target) followsOrganisationName() bool {
	for other := t.previous; other != nil && other.block() == t.block(); other = other.previous {
		if other.label.main.Has("orgname") {
			return true
		}
	}
	return false
}

// followsList reports whether a target comes after the rows that its heading is about.
func (t *target) followsList() bool {
	for other := t.previous; other != nil && other.Section == t.Section && t.Row == nil; other = other.previous {
		if other.inList && other.Row != nil && other.table() != t.table() {
			return true
		}
	}
	return false
}

// roleWords keeps what says who someone is, and drops what follows a party's name:
// the 사용 인감 of 대리인 · 사용 인감.
func roleWords(phrase vocab.Phrase) vocab.Phrase {
	if len(phrase) > 1 && phrase[0].Class.IsParty() && phrase[0].Sense != "org" && !phrase[1:].NamesParty() && !namesThing(phrase) {
		phrase = phrase[:1]
	}
	return phrase.Keep(func(word vocab.Word) bool {
		return word.Class != vocab.Generic && word.Class != vocab.Facet && !word.Class.IsAttribute() && !isNumber(word)
	})
}

// carriedRole hands on the role that an earlier label of the block named: the
// 휴대전화 after 담당자 is the contact's.
func (rr *roleReader) carriedRole(a *ask) *role {
	if a.Row != nil {
		return nil
	}
	before := a.previous
	// 학교명 | 전화번호, 본국 주소 | 전화번호: the number is that place's.
	if before != nil && len(a.Beside) > 0 && a.Beside[0] == before.Label && slices.Contains([]vocab.Sense{"phone", "reach", "address"}, a.attribute) {
		if words := roleWords(before.label.main); words.Has(matters...) || before.label.main.Has("address") && words.HasClass(vocab.Unknown) {
			return rr.named(a.target, before.Label, append(words, rr.word("jobsite")), nil)
		}
	}
	isCorporate := rr.word(string(a.attribute)).Class == vocab.Corporate
	for i, other := range slices.Backward(rr.asks) {
		inRow := slices.Contains(a.Beside, other.Label)
		inLines := other.At == a.At || other.table() == "p" && rr.areNear(i, a.target)
		isName := other.attribute == "name" || other.attribute == "personname" || other.attribute == "orgname"
		opens := other.role.said == other.Label && other.Label != "" || other.office == "contact"
		isAfterOrg := other.attribute == "orgname" && len(a.Beside) > 0 && a.Beside[0] == other.Label && other.role.said != other.Label
		hasOwnLines := other.role.words.Has("manager", "agent", "guardian", "contact") && !isCorporate
		switch {
		case other.block() != a.block() || !inRow && !slices.Equal(other.Groups, a.Groups) && !inLines:
			return nil
		case opens && inLines && isContractParty(other.role.key()) && other.attribute != a.attribute:
			return other.role
		case other.Signed && a.Signed && a.office != "ceo":
			return nil
		case other.attribute == a.attribute && other.office == a.office && a.attribute != "phone":
			return nil
		case isAfterOrg && a.office == "" && a.attribute == "phone":
			a.office = "org"
			return other.role
		case opens && other.office == "contact" && !isCorporate && a.office == "":
			a.office = "contact"
			return other.role
		case opens && other.office != "ceo" && (inLines || isName && (inRow || hasOwnLines)):
			return other.role
		case opens || !inRow && !inLines && (rr.word(string(other.attribute)).Class == vocab.Corporate || other.office != "" && other.office != "contact"):
			return nil
		}
	}
	return nil
}

// areNear reports whether hardly any blank but asks stands between the i-th ask and t.
func (rr *roleReader) areNear(i int, t *target) bool {
	const mostBetween = 1
	between := 0
	for before := t.previous; before != nil && before != rr.asks[i].target; before = before.previous {
		between++
	}
	return between-(len(rr.asks)-1-i) <= mostBetween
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

var endsInParticle = lazy.Regexp(`[은는을를]$|에서$|에게$`)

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
