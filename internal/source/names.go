package source

import (
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

var (
	// namingClause is "대표는 김가나이고" or "회사는 주식회사 가나다입니다", at the start of what is left.
	namingClause = lazy.Regexp(`^((?:[가-힣]+ ){0,2}?[가-힣]+)[은는] ` +
		`((?:주식회사 |\(주\) ?|㈜ ?)[\pL\d]+?|[\pL\d]+(?: 주식회사|\(주\)|㈜)|[가-힣]{3,4}?)(?:입니다|이고|이며|이다|이에요)(?:[,.]? |[.!]?$)`)
	// Words such as 출장중 and 정규직 have the form of a name too.
	nounEnding = lazy.Regexp(`[중직님분팀부과실장들]$`)
)

// cutNames takes the clauses that name a person or a company off the start of a
// sentence, and returns the last party that they named. A name has little shape,
// so its label must say what it is.
func cutNames(text string, line int) (found []*node, party, rest string) {
	for {
		match := namingClause().FindStringSubmatch(text)
		if match == nil {
			return found, party, text
		}
		label, name := strings.Join(labelWords(match[1]), " "), match[2]
		if !isNameFor(label, name) {
			return found, party, text
		}
		if party = partyIn(label); !korean.LooksLikePerson(name) {
			party = "" // a company's details need no prefix
		}
		found, text = append(found, &node{line: line, name: label, text: name}), text[len(match[0]):]
	}
}

func isNameFor(label, name string) bool {
	phrase := vocab.Default().Parse(label)
	if len(phrase) == 0 || phrase.HasClass(vocab.Unknown) {
		return false
	}
	if phrase[len(phrase)-1:].Has("org", "orgname") {
		return korean.LooksLikeOrganisation(name)
	}
	asksPerson := phrase.Head().Class.IsParty() || phrase[len(phrase)-1:].Has("name", "personname")
	return asksPerson && korean.LooksLikePerson(name) && !nounEnding().MatchString(name) && !isLabel(name)
}
