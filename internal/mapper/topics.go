package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// findTopic renames a list that holds what one of the usual lists does. Keys such
// as 학교 이력 or 했던 일 say less than the fields under them.
func (m *mapper) findTopic(l *list) {
	topic := l.topicByFields()
	if specific := l.name.Keep(isSpecific); topic == "" && len(specific) > 1 && specific.Head().Text == "이력" {
		l.name = l.name.Without("career") // 연수 이력 is no career
		l.isStanding = l.isStanding || len(l.name) == 1 && l.name.Has(listTopics...)
	}
	isOtherwiseNamed := l.name.Without("career", "activity").Has(listTopics...) || l.name.Has(ownSubjects...)
	switch {
	case topic == "" || l.name.Has(topic) && topic != "career" || isOtherwiseNamed && topic != "education":
	case topic == "staff":
		l.name = append(slices.Clip(l.name), m.word("staff"))
	case topic == "career" && l.name.Has("career"):
		l.isStanding = l.isStanding || l.name.Has("working", "workplace", "org")
	default:
		l.name, l.isStanding = m.read(string(topic)).main, true
	}
}

func (l *list) topicByFields() vocab.Sense {
	fields := l.fields()
	hasKey := func(senses ...vocab.Sense) bool {
		return slices.ContainsFunc(fields, func(f *fact) bool { return f.key.main.Has(senses...) })
	}
	hasValue := func(test func(string) bool) bool {
		return slices.ContainsFunc(fields, func(f *fact) bool { return test(f.text) })
	}
	isDated := slices.ContainsFunc(fields, func(f *fact) bool { return among(f.shape, korean.ShapeDate, korean.ShapePeriod) })
	hasPeople := slices.ContainsFunc(fields, func(f *fact) bool {
		return korean.LooksLikePerson(f.text) && (f.key.main.Has("personname") || f.key.main.Head().Sense == "name" && !f.key.main.HasClass(vocab.Topic))
	})
	switch {
	case hasPeople && hasKey("position", "duty") && !l.name.NamesParty() && !hasKey("relation") && l.name.Has("count", "perform", "participate"):
		return "staff"
	case hasPeople || !isDated:
		return ""
	case hasValue(isSchoolName) && (l.name.Has("school", "studies") || hasKey("admission", "graduation", "degree")):
		return "education"
	case hasKey("client") && !hasKey("quantity", "unitprice", "item") && l.name.Has("project", "winbid", "perform", "career", "contract"):
		return "record"
	case hasKey("position") && hasValue(korean.LooksLikeOrganisation):
		return "career"
	case len(fields) == 2 && hasValue(isFounding):
		return "history"
	}
	return ""
}

var (
	isSchoolName = matches(`(?:학교|대학원?)$`)
	isFounding   = matches(`(?:설립|창립|창업)$`)
)

// findTopic names a frame after the usual list that its headers give away, where its
// title does not. That is often just the form's.
func (f *frame) findTopic(words *vocab.Vocabulary) {
	has := func(senses ...vocab.Sense) bool {
		return slices.ContainsFunc(f.columns, func(column *target) bool { return column.label.main.Has(senses...) })
	}
	isEarned := slices.ContainsFunc(f.columns, func(column *target) bool { return strings.HasPrefix(korean.Letters(column.Label), "취득") })
	hasOwnTitle := f.columns[0].Section != f.columns[0].FormTitle || len(f.columns[0].Groups) > 0
	var topic string
	switch {
	case has("relation") && has("personname") && has("birthdate", "rrn", "age") && (!hasOwnTitle || f.title.Has("householdunit")):
		topic = "family"
	case has("personname"):
	case has("school") && has("major", "degree", "graduation"):
		topic = "education"
	case isEarned && has("certificate", "number", "level") && !has("amount", "price", "quantity", "degree"):
		topic = "certificate"
	}
	if topic != "" && (!hasOwnTitle || !f.title.Without("staff").Has(listTopics...)) && !f.title.Has(ownSubjects...) {
		f.title = words.Parse(topic)
	}
}
