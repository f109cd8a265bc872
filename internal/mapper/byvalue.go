package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// A giveaway is a sort of value that can be told by its look, whatever its key.
type giveaway struct {
	isAsked func(column *target) bool
	isValue func(text string) bool
}

func asksFor(senses ...vocab.Sense) func(*target) bool {
	return func(column *target) bool {
		return among(column.label.main.Without("name").Head().Sense, senses...) || len(column.label.parts) > 0 && column.label.parts[0].Has(senses...)
	}
}

func matches(expression string) func(string) bool {
	pattern := lazy.Regexp(expression)
	return func(text string) bool { return pattern().MatchString(text) }
}

var giveaways = []giveaway{
	{asksFor("school"), isSchoolName},
	{asksForOrganisation, korean.LooksLikeOrganisation},
	{asksFor("bank"), matches(`(?:은행|[농신수]협|금고|뱅크)$`)},
	{asksForPersonalName, korean.LooksLikePerson},
	{asksFor("position"), matches(`^(?:사원|주임|대리|[과차부팀실소]장|[상전]무|이사|(?:[선책]임|수석)?연구원|.{0,4}팀장|교수|인턴|매니저)$`)},
	{asksFor("relation"), matches(`^(?:본인|배우자|[부모자처]|자녀|아들|딸|[부모]친|아버지|어머니|형|누나|언니|오빠|[남여]?동생|조[부모])$`)},
	{asksFor("level"), matches(`^(?:[상중하]|[초중고특]급)$`)},
	{asksFor("language"), matches(`^(?:영|일본?|중국|독일|프랑스|스페인|베트남|러시아|한국)어$`)},
	{asksFor("certificate"), matches(`(?:기사|기능사|기술사|기능장|[가-힣]사 ?\d급|[가-힣] ?[1-3]급|면허)$`)},
	{asksFor("kind", "state"), matches(`^(?:졸업|졸업 ?예정|재학|재학 ?중|휴학|수료|중퇴)$`)},
	{asksFor("method"), matches(`^(?:계좌이체|(?:법인|신용|체크)?카드|현금)$`)},
}

func asksForPersonalName(column *target) bool {
	head := column.label.main.Head()
	return head.Class == vocab.Role && !among(head.Sense, organisationRoles...) && len(column.label.main) == 1
}

func asksForOrganisation(column *target) bool {
	label := column.label.main
	return asksFor(organisationRoles...)(column) || asksFor("hospital")(column) || label.Has("orgname") || label.Head().Text == "처"
}

// isOutOfPlace reports whether a field is plainly about a person, and the column
// plainly about something else: a name under 사업명.
func isOutOfPlace(field *fact, column *target) bool {
	label := column.label.main
	asked, _ := attributeOf(label)
	switch {
	case len(column.label.parts) > 0 || !label.HasClass(vocab.Topic) && !asksForOrganisation(column) || label.HasClass(vocab.Unknown):
		return false
	case field.attribute == "personname":
		return asked == "" && among(label.Head().Sense, "name", "content", "date") || label.Has("client")
	}
	return among(field.attribute, "department", "position") && asked != field.attribute && label.Has("project", "client")
}

// byValues amends the likeness of a field to a column by what its values look like.
func (m *mapper) byValues(score float64, column *target, field *fact, l *list) float64 {
	if score > 0 && korean.Letters(field.key.text) != "" && strings.Contains(korean.Letters(column.Label), korean.Letters(field.key.text)) {
		score += 0.01 // of two synonyms, the very word
	}
	if field.shape != korean.ShapeNumber && score < closeWording && countedHeader().MatchString(strings.Join(column.ColumnHeaders, " ")) {
		return 0
	}
	if score < 0.9 && isOutOfPlace(field, column) {
		return 0
	}
	isOnly := among(field.shape, korean.ShapeTime, korean.ShapeDate) &&
		!slices.ContainsFunc(l.fields(), func(other *fact) bool { return other != field && other.shape == field.shape })
	switch head := column.label.main.Head().Sense; {
	case len(field.ends) == 2 && score < closeWording && column.sort() == sortText:
		return 0
	case isOnly && !column.isChoice() && field.shape == korean.ShapeTime && head == "time":
		return max(score, 0.66)
	case isOnly && !column.isChoice() && field.shape == korean.ShapeDate && head == "date" && field.attribute == "" && !l.isStanding:
		return max(score, 0.5)
	}
	if field.shape != korean.ShapeText || column.isChoice() || column.Row == nil || score >= 1 {
		return score
	}
	for i := range giveaways {
		g := &giveaways[i]
		looksSo := func(field *fact) bool { return m.looksLike(g, field, l) }
		switch {
		case !g.isAsked(column):
		case looksSo(field):
			return max(score, 0.66)
		case score < sameWording+0.04 && slices.ContainsFunc(l.fields(), looksSo) && !column.label.main.Has("kind", "state"):
			return score * 0.6
		}
	}
	return score
}

// looksLike reports whether at least half of a field's values are of a giveaway's sort.
func (m *mapper) looksLike(g *giveaway, field *fact, l *list) bool {
	return m.looks.Get(look{g, field, l}, func() bool {
		column := l.column(field)
		return 2*len(slices.DeleteFunc(slices.Clone(column), func(f *fact) bool { return !g.isValue(f.text) })) >= len(column)
	})
}

type look struct {
	giveaway *giveaway
	field    *fact
	list     *list
}
