package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// An ownership is whose blank a target is, and how sure that is. A confidence
// without a party says that it is someone whom the data does not describe.
type ownership struct {
	party      *party
	confidence float64
	said       string // the form's word for the party
}

func (o ownership) settled() bool { return o.confidence > 0 }

// titled returns the party that the data calls by these words.
func (m *mapper) titled(words vocab.Phrase) (best *party, score float64) {
	title := m.title(words)
	role := title.Keep(func(word vocab.Word) bool { return word.Class.IsParty() && word.Sense != "org" })
	isQualified := words.HasClass(vocab.Personal) || words.Has("receive", "inspect", "contract")
	for _, p := range m.parties.all {
		for _, known := range p.titles {
			if len(known) == 0 || len(title) == 0 || contradict(title, known) {
				continue
			}
			s := (m.coverage(title, known) + m.coverage(known, title)) / 2
			knownRole := known.Keep(func(word vocab.Word) bool { return word.Class.IsParty() && word.Sense != "org" })
			switch {
			case len(role) > 0 && len(knownRole) > 0 && m.words.Likeness(role.Head(), knownRole.Head()) == 0 && !(known.Has(role.Head().Sense) && p.org == nil):
				s *= 0.5
			case len(role) > 0 && len(knownRole) == 0:
				s *= 0.7
			case len(role) > 0 && role.Head().Sense == knownRole.Head().Sense && (len(known) == 1 && !isQualified || len(title) == 1 && (p.org == nil || p.org == m.parties.filler)):
				s = max(s, 0.7)
			}
			if isQualified && len(known) == 1 || p.item != nil && s < 1 {
				s *= 0.6
			} else if p.item != nil {
				s -= 0.05
			}
			if s > score {
				best, score = p, s
			} else if s == score && p != best && p.item != nil {
				best = nil // two children, say
			}
		}
	}
	return best, score
}

// resolve tells whom some words of the form name. It settles nothing if they
// name no party.
func (m *mapper) resolve(words vocab.Phrase, t *target) ownership {
	words = words.Keep(func(word vocab.Word) bool { return word.Class != vocab.Generic && word.Class != vocab.Facet })
	if len(words) == 0 {
		return ownership{}
	}
	filler, said := m.parties.filler, words.Head().Text
	last := words.Keep(func(word vocab.Word) bool { return word.Class.IsParty() }).Head()
	// 갑의 대표, 거래처 담당자: first the party, then its man.
	if n := len(words); last.Sense == "ceo" && words.Head().Sense == "ceo" {
		if outer := m.resolve(words[:n-1], t); outer.settled() && (outer.party == nil || outer.party.head != nil) {
			if outer.party != nil {
				outer.party = outer.party.head
			}
			return outer
		}
	}
	if p, score := m.titled(words); score >= 0.62 && (p != filler.org || p == nil || last.Sense == "workplace" || !m.isFillersOnly(words)) {
		return ownership{p, map[bool]float64{true: certain, false: likely}[score > 0.9], said}
	}
	switch {
	case last.Class == vocab.Unknown:
		return ownership{}
	case last.Sense == "org" && !filler.isOrg() && !words.Has("applicant"):
		return ownership{filler.org, map[bool]float64{true: sure, false: doubtful}[len(words) == 1], said}
	case last.Sense == "org" && !m.isFillersOnly(words):
		return ownership{filler, m.unless(words, t), said}
	case last.Class == vocab.Filler || words.Has("self"):
		return ownership{filler, certain, said}
	case last.Sense == "ceo" && !filler.isOrg() && len(words) == 1 && len(filler.org.facts) == 0:
		return ownership{filler, doubtful, said}
	case last.Sense == "boss" && !filler.isOrg():
		return ownership{filler.org, probable, said}
	case m.isSaidToBe(last):
		return ownership{filler, likely, said}
	case last.Class == vocab.Role:
		return ownership{filler, m.takesRole(last, t), said}
	}
	return ownership{nil, certain, said}
}

// isFillersOnly reports whether words name the filler and say nothing more.
func (m *mapper) isFillersOnly(words vocab.Phrase) bool {
	return words.Has("applicant") || !slices.ContainsFunc(words, func(word vocab.Word) bool {
		return word.Class != vocab.Filler && !slices.Contains([]vocab.Sense{"apply", "bid", "participate", "submit", "support", "report", "perform"}, word.Sense)
	}) && m.parties.filler.isOrg()
}

// unless rates the chance that a qualified organisation, 주관기관 or 위탁기관, is
// the filler's: good for the first that a form names, poor for the others.
func (m *mapper) unless(words vocab.Phrase, t *target) float64 {
	if words.HasClass(vocab.Other, vocab.Role) || words.Has("issue", "training", "cooperate", "inspect", "confirm") {
		return farOff
	}
	for other := t.previous; other != nil && other.Form == t.Form; other = other.previous {
		if other.party == m.parties.filler && other.Owner != t.Owner && other.table() == t.table() {
			return doubtful
		}
	}
	return likely
}

// isSaidToBe reports whether the data states the filler's role: 신분: 멘토.
func (m *mapper) isSaidToBe(role vocab.Word) bool {
	return slices.ContainsFunc(m.facts, func(f *fact) bool {
		return f.shape == korean.ShapeText && f.attribute == "" && f.key.main.Has("kind", "duty", "standing") && m.read(f.text).all().Has(role.Sense)
	})
}

// takesRole rates the chance that the filler is a party for whom the data has
// no one else. It is good where the form leaves the filler no other part.
func (m *mapper) takesRole(role vocab.Word, t *target) float64 {
	rivals, first := 0, vocab.Sense("")
	isOrg := m.parties.filler.isOrg()
	for _, other := range m.rolesIn(t.Form) {
		p, score := m.titled(vocab.Phrase{other})
		switch {
		case score >= 0.62 && p == m.parties.filler && other.Class == vocab.Role:
			return farOff
		case score >= 0.62 || other.Sense == role.Sense || other.Class == vocab.Other || other.Sense == "org":
		case other.Sense == "boss" && !isOrg || isOrg && slices.Contains(personalRoles, other.Sense):
		case other.Class == vocab.Filler && slices.Contains(subjectRoles, role.Sense):
		default:
			rivals++
		}
		if first == "" && other.Class == vocab.Role && score < 0.62 {
			first = other.Sense
		}
	}
	switch {
	case isOrg && slices.Contains(personalRoles, role.Sense):
		return farOff
	case rivals > 0 || t.Form != m.targets[0].Form && !slices.Contains(subjectRoles, role.Sense) && role.Sense != "supplier":
		return doubtful
	}
	return likely
}

var (
	// personalRoles are never an organisation's, and subjectRoles often the applicant's own.
	personalRoles = []vocab.Sense{"employee", "student", "patient", "foreigner", "staff", "attendee", "teacher", "mentor", "mentee", "agent", "heir"}
	subjectRoles  = []vocab.Sense{"employee", "student", "patient", "subject", "staff"}
)

// rolesIn lists the parties whose blocks a form has.
func (m *mapper) rolesIn(part int) vocab.Phrase {
	var roles vocab.Phrase
	for _, t := range m.targets {
		if t.Form != part || t.Owner == "" || t.isChoice() {
			continue
		}
		role := m.read(t.Owner).main.Keep(func(word vocab.Word) bool { return word.Class.IsParty() }).Head()
		if role.Sense != "" && !roles.Has(role.Sense) {
			roles = append(roles, role)
		}
	}
	return roles
}

// blockOwner tells whose block a target is in, from the nearest words that say so.
func (m *mapper) blockOwner(t *target) ownership {
	var headers []string
	if len(t.ColumnHeaders) > 0 {
		headers = slices.Concat(t.RowHeaders, t.ColumnHeaders)
	}
	for _, text := range slices.Concat(headers, t.Groups) {
		if text == t.Label {
			continue
		}
		w := m.read(text)
		if o := m.resolveWording(w, t); o.settled() {
			if near := m.neighbourOwner(t); near.settled() && o.party == m.parties.filler && o.party.isOrg() {
				return near
			}
			return o
		}
		if slices.Contains(t.RowHeaders, text) || m.isOtherMatter(w.main) {
			return ownership{nil, probable, text}
		}
	}
	if o := m.neighbourOwner(t); o.settled() {
		return o
	}
	if t.Signed && t.Row == nil || t.Section == t.FormTitle && m.parties.filler.has("personname") {
		return ownership{m.parties.filler, sure, ""}
	}
	section := m.read(t.Section).main
	section = section[:min(len(section), 5)]
	for len(section) > 0 && !section.Head().Class.IsParty() {
		section = section[:len(section)-1]
	}
	if len(section) > 0 && !m.isClosing(t) {
		o := m.resolve(section, t)
		if o.settled() && (t.Section != t.FormTitle || o.party != nil || section.Has("manager", "staff")) {
			return o
		}
	}
	return ownership{m.parties.filler, certain, ""}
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

// resolveWording tries a label's main reading, then those in its brackets.
func (m *mapper) resolveWording(w wording, t *target) ownership {
	if len(w.main) > 6 || w.main.Has("consent") && len(w.main) > 3 || w.main.Head().Class.IsAttribute() && !w.main.NamesParty() {
		return ownership{}
	}
	o := m.resolve(w.main, t)
	for _, other := range w.others {
		if o.party != nil && o.confidence >= sure {
			break
		}
		if alternative := m.resolve(other, t); alternative.party != nil && alternative.confidence > probable && (o.party == nil || alternative.confidence > o.confidence) && (!o.settled() || !strings.HasPrefix(w.text, "(")) {
			o = alternative
		}
	}
	return o
}

// isOtherMatter reports whether a group is about a thing that has an address or
// a name of its own, such as a building or a school.
func (m *mapper) isOtherMatter(group vocab.Phrase) bool {
	return len(group) < 4 && group.Has("building", "land", "school", "hospital", "career", "education", "vehicle", "before", "after")
}

// neighbourOwner hands on the party that an earlier blank of the block named: the
// 휴대전화 after 담당자 is the contact's.
func (m *mapper) neighbourOwner(t *target) ownership {
	for other := t.previous; other != nil && other.block() == t.block() && slices.Equal(other.Groups, t.Groups) && t.Row == nil; other = other.previous {
		attribute, owner := attributeOf(m.firstPart(other.label))
		if other.attribute == "orgname" {
			attribute = other.attribute
		}
		inRow := slices.Contains(t.Beside, other.Label)
		switch {
		case other.isSigningDate() || other.Signed && !inRow:
			return ownership{}
		case len(owner) == 0 && m.word(string(attribute)).Class != vocab.Corporate || attribute == "" && !inRow:
			if attribute == "" && !other.isChoice() {
				return ownership{}
			}
		case attribute == "" && other.label.main.Head().Sense == "name" && m.isOtherMatter(other.label.main):
			return ownership{nil, probable, other.Label}
		case attribute == "":
		case attribute == "name" || attribute == "personname":
			if owner.Has("ceo") || owner.Head().Class == vocab.Filler {
				return ownership{}
			}
			if o := m.resolve(owner, other); o.settled() && (inRow || owner.Has("contact", "manager", "agent", "guardian")) {
				o.confidence = min(o.confidence, likely)
				return o
			}
			return ownership{}
		case attribute == "orgname" && other.party != nil && inRow:
			return ownership{m.organisationOf(other.party), likely, other.Label}
		case attribute == "address" && inRow && owner.HasClass(vocab.Unknown, vocab.Topic):
			return ownership{nil, probable, other.Label}
		default:
			return ownership{}
		}
	}
	return ownership{}
}

func (m *mapper) organisationOf(p *party) *party {
	if p.has("orgname") {
		return p
	}
	return p.org
}

func (m *mapper) firstPart(w wording) vocab.Phrase {
	if len(w.parts) > 0 {
		return w.parts[0]
	}
	return w.main
}
