package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// attributeOf splits a phrase into the attribute that it names and the words
// that say whose it is. Facets belong to neither.
func attributeOf(phrase vocab.Phrase) (attribute vocab.Sense, owner vocab.Phrase) {
	owner = phrase.Keep(func(word vocab.Word) bool { return word.Class != vocab.Facet })
	if len(owner) == 0 {
		return "", nil
	}
	head, rest := owner.Head(), owner[:len(owner)-1]
	switch {
	case head.Class.IsAttribute():
		return head.Sense, rest
	case head.Sense == "name" && (len(rest) == 0 || rest.Head().Class.IsParty()):
		return "name", rest
	case head.Class.IsParty():
		return "name", owner
	}
	return "", owner
}

// classify returns the attribute that a fact gives, by its key and its shape.
func (m *mapper) classify(f *fact) (attribute vocab.Sense, owner vocab.Phrase) {
	attribute, owner = attributeOf(f.key.main)
	if attribute == "" || attribute == "name" && f.shape != korean.ShapeText {
		return attributeByValue(f, owner)
	}
	switch {
	case f.shape == korean.ShapeYesNo || len(f.items) > 0 || len(f.ends) > 0:
		return "", nil
	case attribute == "name" && m.read(f.text).main.Head().Class.IsParty() && len(m.read(f.text).main) == 1:
		return "", nil // 신고인: 모 names a role, not a person
	case attribute == "name" && departmentName().MatchString(f.text) && owner.Has("staff"):
		return "department", owner.Without("staff") // the English team
	case attribute == "name":
		return nameKind(f, slices.Concat(f.path, owner)), owner
	case f.shape == korean.ShapeMobile && (attribute == "phone" || attribute == "reach"):
		return "mobile", owner
	case attribute == "reach" && f.shape == korean.ShapeEmail:
		return "email", owner
	case attribute == "reach":
		return "phone", owner
	case attribute == "affiliation" && korean.LooksLikeOrganisation(f.text):
		return "orgname", owner
	case attribute == "affiliation":
		return "department", owner
	case attribute == "relation":
		// 아이와의 관계 is the filler's own attribute, not the child's.
		if !owner.Has("emergency", "guardian", "agent") {
			return "", nil
		}
	}
	return attribute, owner
}

// attributesByShape lists what a value of a telling shape can be, the usual one first.
var attributesByShape = map[korean.Shape][]vocab.Sense{
	korean.ShapeMobile:         {"mobile", "fax", "account"},
	korean.ShapePhone:          {"phone", "fax", "account"},
	korean.ShapeEmail:          {"email"},
	korean.ShapeBusinessNumber: {"bizno", "account"},
	korean.ShapeRegistration:   {"rrn", "alienno", "corpno", "account"},
	korean.ShapeAddress:        {"address", "domicile"},
}

var departmentName = lazy.Regexp(`^\S{2,}팀$`)

// foreignName matches a personal name in Latin letters or in Hanja.
var foreignName = lazy.Regexp(`^(?:[A-Za-z-]+,?(?: [A-Za-z-]+){1,2}|\p{Han}{2,4})$`)

// attributeByValue classifies a fact whose key does not end in an attribute:
// 메일 계정, 주민 No. Words are those of the key, less its facets.
func attributeByValue(f *fact, words vocab.Phrase) (attribute vocab.Sense, owner vocab.Phrase) {
	owner = words.Without("number", "name", "place", "total", "resident").Keep(func(word vocab.Word) bool {
		return !word.Class.IsAttribute() && !isNumber(word)
	})
	possible := attributesByShape[f.shape]
	named := slices.IndexFunc(possible, func(sense vocab.Sense) bool { return f.key.all().Has(sense) })
	switch key := f.key.main; {
	case len(f.items) > 0:
		return "", nil
	case named >= 0:
		return possible[named], owner
	case f.shape == korean.ShapePhone && !strings.ContainsAny(f.text, "-.) "):
		return "", nil // any number may start with a zero
	case f.shape == korean.ShapeRegistration:
		return registrationKind(f), owner
	case len(possible) > 0:
		return possible[0], owner
	case f.shape == korean.ShapeURL && !words.HasClass(vocab.Topic):
		return "homepage", owner.Keep(func(word vocab.Word) bool { return word.Class.IsParty() })
	case key.String() == "year" && len(f.text) == 1:
		return "grade", nil
	case f.shape != korean.ShapeText:
		return "", nil
	case key.String() == "working place" && korean.LooksLikeOrganisation(f.text):
		return "orgname", vocab.Phrase{{Sense: "workplace", Class: vocab.Other}}
	case key.Has("male") && key.Has("female"):
		return "gender", owner.Without("male", "female")
	case key.Head().Sense == "person" && korean.LooksLikePerson(f.text):
		return "personname", owner
	case key.Has("hanja", "english") && (len(words) == 0 || foreignName().MatchString(f.text) && !words.HasClass(vocab.Topic)):
		return "personname", owner.Keep(func(word vocab.Word) bool { return word.Class.IsParty() })
	case key.Head().Sense == "name" && korean.LooksLikePerson(f.text):
		return "personname", owner
	case key.Head().Sense == "name" && korean.LooksLikeOrganisation(f.text) && !words.HasClass(vocab.Topic):
		return "orgname", owner
	}
	return "", nil
}

// registrationKind tells whose number of thirteen digits a fact is.
func registrationKind(f *fact) vocab.Sense {
	_, _, isPersonal := korean.ReadResidentNumber(f.text)
	words := slices.Concat(f.path, f.key.all())
	_, tail, _ := strings.Cut(f.text, "-")
	switch {
	case !isPersonal || partyWord(words).Sense == "org" && !words.Has("resident"):
		return "corpno"
	case strings.ContainsAny(strings.TrimSpace(tail)[:1], "5678"):
		return "alienno"
	}
	return "rrn"
}

var organisationRoles = []vocab.Sense{
	"org", "workplace", "client", "supplier", "maker", "partner", "shop", "recipient", "factory", "branch", "payee",
}

// nameKind tells whether a name is that of a person or of an organisation.
func nameKind(f *fact, owner vocab.Phrase) vocab.Sense {
	role := owner.Head().Sense
	switch {
	case korean.LooksLikeOrganisation(f.text) || among(role, "org", "workplace"):
		return "orgname"
	case among(role, organisationRoles...) && !korean.LooksLikePerson(f.text):
		return "orgname"
	case among(role, "lodging", "hospital", "school", "laboratory"):
		return "orgname"
	case len(owner) == 0 || owner.NamesParty() || korean.LooksLikePerson(f.text):
		return "personname"
	}
	return ""
}
