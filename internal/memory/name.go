package memory

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A Name is a key, a label or a transform as it is stored. Any of them can hold
// a personal value, as the key 가족.홍길동.전화 does. Such a name is kept as a
// salted digest, which recognises the text but does not spell it.
type Name struct {
	Text   string `json:"text,omitempty"`
	Salt   string `json:"salt,omitempty"`
	Digest string `json:"digest,omitempty"`
}

func hidden(text string) Name {
	salt := rand.Text()
	return Name{Salt: salt, Digest: digest(salt, text)}
}

func digest(salt, text string) string {
	sum := sha256.Sum256([]byte(salt + text))
	return hex.EncodeToString(sum[:8])
}

// IsHidden reports whether n has no text to show.
func (n Name) IsHidden() bool { return n.Digest != "" }

func (n Name) is(text string) bool {
	if n.IsHidden() {
		return n.Digest == digest(n.Salt, text)
	}
	return n.Text == text
}

func anyIs(names []Name, text string) bool {
	return slices.ContainsFunc(names, func(n Name) bool { return n.is(text) })
}

// A censor decides which names may be stored as they are spelt. It errs towards
// hiding, which costs nothing but a less readable list.
type censor struct {
	words *vocab.Vocabulary
	// values are the letters of all that the user has supplied.
	values []string
}

func (c *censor) know(value string) {
	// Short numbers are in every list key, and identifier catches the long ones.
	if letters := korean.Letters(value); utf8.RuneCountInString(letters) > 1 && strings.ContainsFunc(letters, unicode.IsLetter) {
		c.values = append(c.values, letters)
	}
}

func newCensor(words *vocab.Vocabulary, data form.Record) *censor {
	c := &censor{words: words}
	for _, fact := range data {
		c.know(fact.Value)
	}
	return c
}

// name stores text, judging it by its original spelling.
func (c *censor) name(text, original string) Name {
	if text != "" && c.isPersonal(original) {
		return hidden(text)
	}
	return Name{Text: text}
}

func (c *censor) keys(keys []string) []Name {
	var names []Name
	for _, key := range keys {
		names = append(names, c.name(key, key))
	}
	return names
}

var literal = lazyRegexp(`'[^']*'`)

// hasWords reports whether a transform's literals are more than separators.
func hasWords(transform string) bool {
	return korean.Letters(strings.Join(literal().FindAllString(transform, -1), "")) != ""
}

func transformName(transform string) Name {
	if hasWords(transform) {
		return hidden(transform)
	}
	return Name{Text: transform}
}

// identifier matches an e-mail address, a number longer than a year, and the
// number of a house or a vehicle.
var identifier = lazyRegexp(`@|(?:\d[-./\\ ]*){5}|[로길동] ?\d|\d[가-힣] ?\d{4}`)

func (c *censor) isPersonal(text string) bool {
	letters := korean.Letters(text)
	if identifier().MatchString(text) || korean.LooksLikeOrganisation(text) && c.hasUnknownWord(text) ||
		slices.ContainsFunc(c.values, func(value string) bool { return strings.Contains(letters, value) }) {
		return true
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return slices.ContainsFunc(append(words, letters), c.mayNameSomeone)
}

// mayNameSomeone reports whether a word that the vocabulary cannot explain has a
// Korean name in it, a capital letter, or another script.
func (c *censor) mayNameSomeone(word string) bool {
	if !c.hasUnknownWord(word) {
		return false
	}
	if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsUpper(r) || r > unicode.MaxASCII && !korean.IsHangul(r) }) {
		return true
	}
	const usualLength = 3
	letters := []rune(word)
	if len(letters) == usualLength-1 {
		return korean.LooksLikePerson(word + string(letters[1])) // a given name of one letter
	}
	for i := range len(letters) - usualLength + 1 {
		part := string(letters[i : i+usualLength])
		if korean.LooksLikePerson(part) && c.hasUnknownWord(part) {
			return true
		}
	}
	return false
}

func (c *censor) hasUnknownWord(text string) bool {
	return slices.ContainsFunc(c.words.Parse(text), func(word vocab.Word) bool {
		return word.Class == vocab.Unknown && strings.ContainsFunc(word.Text, unicode.IsLetter)
	})
}

// lazyRegexp keeps the cost of compiling out of start-up.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
