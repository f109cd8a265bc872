package source

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// Merge lays later over earlier as [form.Record.Merge] does, and also where the two
// have different words for one thing: a later 대표자 replaces an earlier 대표이사.
// Left side by side, either might be written.
func Merge(earlier, later form.Record) form.Record {
	return withoutSynonyms(earlier, later).Merge(later)
}

// Set is [Merge] for one fact, which may be a single value in a list.
func Set(record form.Record, fact form.Fact) form.Record {
	return withoutSynonyms(record, form.Record{fact}).Set(fact.Key, fact.Value)
}

func withoutSynonyms(earlier, later form.Record) form.Record {
	if len(earlier) == 0 || len(later) == 0 {
		return earlier
	}
	given, replaced := keysByMeaning(later), map[string]bool{}
	for meaning, keys := range keysByMeaning(earlier) {
		// A source with two such keys tells them apart, though the vocabulary does not.
		if len(keys) == 1 && len(given[meaning]) == 1 && keys[0] != given[meaning][0] {
			replaced[keys[0]] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(earlier), func(f form.Fact) bool { return replaced[f.Key] })
}

// singular are the senses of which a party has one, and whose words are true
// synonyms. 직급 and 직책 share a sense too, and are two things.
var singular = []vocab.Sense{
	"personname", "birthdate", "rrn", "orgname", "bizno", "corpno", "founded", "headcount", "capital",
	"phone", "mobile", "fax", "email", "homepage", "address", "zip",
}

func keysByMeaning(record form.Record) map[string][]string {
	keys := map[string][]string{}
	for _, fact := range record {
		if meaning := meaningOf(fact); meaning != "" {
			keys[meaning] = append(keys[meaning], fact.Key)
		}
	}
	return keys
}

// meaningOf is the same for facts that surely are about one thing, and "" where it cannot tell.
func meaningOf(fact form.Fact) string {
	if strings.ContainsAny(fact.Key, "0123456789") { // an item of a list, or 전화2
		return ""
	}
	phrase := vocab.Default().Parse(strings.ReplaceAll(fact.Key, ".", " "))
	if len(phrase) == 0 || phrase.HasClass(vocab.Unknown) {
		return ""
	}
	// 대표자, 대표자 성명 and 대표자 이름 are all that party's name.
	if n := len(phrase); n > 1 && phrase[n-2].Class.IsParty() && phrase[n-1:].Has("name", "personname") {
		phrase = phrase[:n-1]
	}
	if head := phrase.Head(); slices.Contains(singular, head.Sense) || head.Class.IsParty() && korean.ShapeOf(fact.Value) == korean.ShapeText {
		return phrase.String()
	}
	return ""
}
