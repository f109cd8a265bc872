package mapper

import (
	"slices"
	"strings"
	"sync"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

// A wording is a label or a key, read for its meaning.
type wording struct {
	text string
	main vocab.Phrase
	// others are further readings: what stands in brackets, or after 또는.
	others []vocab.Phrase
	// remarks are all the words in brackets.
	remarks vocab.Phrase
	// parts are the members of a label that asks for several things: 부서/직위.
	parts []vocab.Phrase
	joint string
}

var (
	remark      = lazy.Regexp(`[(\[]([^()\[\]]*)[)\]]?`)
	translation = lazy.Regexp(`([가-힣)])\s+[A-Z][A-Za-z]*[a-z]{2}[A-Za-z .,/'-]*$`)
	footnote    = lazy.Regexp(`([가-힣])\d{1,2}\)|\s※.*`)
	conjunction = lazy.Regexp(`\s*(?:[/·ㆍ・,&→]|및)\s*`)
	slashedWord = lazy.Regexp(`\b([A-Za-z])\\?[/.]([A-Za-z])\b`)
	instruction = lazy.Regexp(`(?:[을를]|에\s*대[해하]\S*)\s*(?:\S+[게히로]\s*)?(?:기술|서술|작성|기재|적어|적으|써)\S*(?:\s*(?:주|바랍)\S+)?\s*$`)
)

// read parses a label or a key.
func (m *mapper) read(text string) wording {
	if text == "" {
		return wording{}
	}
	return m.phrases.Get(text, func() wording { return m.readAnew(text) })
}

func (m *mapper) readAnew(text string) wording {
	w := wording{text: text}
	plain := slashedWord().ReplaceAllString(footnote().ReplaceAllString(text, "$1"), "$1$2")
	if bare := translation().ReplaceAllString(plain, "$1"); bare != plain && !m.words.Parse(plain[len(bare):]).Has("email", "homepage") {
		plain = bare
	}
	body := remark().ReplaceAllString(plain, "")
	if korean.Letters(body) == "" {
		body, plain = plain, ""
	}
	readings := strings.Split(body, "또는")
	w.main = m.words.Parse(instruction().ReplaceAllString(readings[0], ""))
	for i, word := range w.main {
		if i > 0 && word.Text == "차" && isNumber(w.main[i-1]) {
			w.main[i] = vocab.Word{Sense: "round", Class: vocab.Topic, Text: word.Text} // 2차 is no car
		}
	}
	// Last in a key, 원 is the unit, and not that of 원 근무처.
	if n := len(w.main); n > 1 && w.main[n-1].Text == "원" && w.main[n-1].Class == vocab.Facet {
		w.main = w.main[:n-1]
	}
	// 업태명 is the 업태.
	if n := len(w.main); n > 1 && w.main[n-1].Sense == "name" && w.main[n-2].Class.IsAttribute() && w.main[n-2].Sense != "account" {
		w.main = w.main[:n-1]
	}
	for _, reading := range readings[1:] {
		w.others = append(w.others, m.words.Parse(reading))
	}
	for _, at := range remark().FindAllStringSubmatchIndex(plain, -1) {
		inside := m.words.Parse(plain[at[2]:at[3]])
		w.remarks = append(w.remarks, inside...)
		switch {
		case len(w.main) == 0:
		case len(inside) == 1 && inside[0].Class == vocab.Facet && inside[0].Text != "원" || at[0] == 0 && inside.NamesParty():
			w.main = slices.Concat(inside, w.main)
		case at[1] < len(plain) && len(inside) == 1:
			// 주민(법인)등록번호 is also 법인등록번호.
			w.others = append(w.others, m.words.Parse(plain[at[2]:at[3]]+remark().ReplaceAllString(plain[at[1]:], "")))
		case len(inside) > 0 && len(inside) < 3:
			w.others = append(w.others, inside)
		}
	}
	if parts := conjunction().Split(body, -1); len(parts) > 1 && len(parts) < 5 {
		for _, part := range parts {
			w.parts = append(w.parts, m.words.Parse(part))
		}
		switch w.joint = " / "; {
		case strings.Contains(body, "→"):
			w.joint = " → "
		case !strings.Contains(body, "/"):
			w.joint = " "
		}
	}
	return w
}

// all returns every word, remarks included.
func (w wording) all() vocab.Phrase { return slices.Concat(w.main, w.remarks) }

// readings returns the main phrase and then the others.
func (w wording) readings() []vocab.Phrase { return slices.Concat([]vocab.Phrase{w.main}, w.others) }

func (m *mapper) word(text string) vocab.Word { return m.read(text).main.Head() }

// weight is how much a word tells about what a phrase means.
func weight(word vocab.Word) float64 {
	switch word.Class {
	case vocab.Generic:
		return 0.5
	case vocab.Facet, vocab.Filler:
		return 0.35
	case vocab.Unknown:
		if len(word.Text) <= len("가") && !isNumber(word) {
			return 0.3
		}
	}
	return 1
}

func isNumber(word vocab.Word) bool {
	return word.Class == vocab.Unknown && word.Text != "" && word.Text[0] <= '9'
}

// closest returns how like the word the most similar one of the phrase is.
func (m *mapper) closest(word vocab.Word, phrase vocab.Phrase) float64 {
	return m.words.Closest(word, phrase)
}

// coverage returns the share of a's meaning that b has too.
func (m *mapper) coverage(a, b vocab.Phrase) float64 {
	var found, total float64
	for _, word := range a {
		found += weight(word) * m.closest(word, b)
		total += weight(word)
	}
	if total == 0 {
		return 0
	}
	return found / total
}

func isSpecific(word vocab.Word) bool { return weight(word) == 1 }

var opposites = [][2]vocab.Sense{
	{"start", "end"}, {"before", "after"}, {"inside", "outside"}, {"admission", "graduation"}, {"hire", "leave"},
	{"departure", "arrival"}, {"clockin", "clockout"}, {"plan", "record"}, {"cash", "inkind"}, {"question", "answer"},
	{"english", "hanja"}, {"english", "hangul"}, {"hanja", "hangul"}, {"monthly", "annual"}, {"subsidy", "selfpay"},
	{"male", "female"}, {"thisweek", "nextweek"}, {"thistime", "before"}, {"thistime", "next"},
	{"absentee", "attendee"}, {"absentee", "participate"},
}

var oppositesOf = sync.OnceValue(func() map[vocab.Sense][]vocab.Sense {
	of := map[vocab.Sense][]vocab.Sense{}
	for _, pair := range opposites {
		of[pair[0]], of[pair[1]] = append(of[pair[0]], pair[1]), append(of[pair[1]], pair[0])
	}
	return of
})

// exclusive are matters of which a phrase that names one rules the others out.
var exclusive = []vocab.Sense{"privacy", "sensitive", "uniqueid"}

// contradict reports whether two phrases name opposite things, or different numbers.
func contradict(a, b vocab.Phrase) bool {
	if len(b) == 0 {
		return false
	}
	for i := range a {
		for _, opposite := range oppositesOf()[a[i].Sense] {
			if b.Has(opposite) && !a.Has(opposite) && !b.Has(a[i].Sense) {
				return true
			}
		}
	}
	return differIn(a, b, isNumber) || differIn(a, b, isContractParty) || differIn(a, b, isExclusive)
}

func isExclusive(word vocab.Word) bool { return slices.Contains(exclusive, word.Sense) }

// differIn reports whether both phrases have words of some sort, and none in common.
func differIn(a, b vocab.Phrase, sort func(vocab.Word) bool) bool {
	if !slices.ContainsFunc(a, sort) || !slices.ContainsFunc(b, sort) {
		return false
	}
	return !slices.ContainsFunc(a, func(word vocab.Word) bool { return sort(word) && b.Has(word.Sense) })
}

// among reports whether a value is one of a set.
func among[T comparable](value T, set ...T) bool { return slices.Contains(set, value) }

func anyHas(phrases []vocab.Phrase, senses ...vocab.Sense) bool {
	return slices.ContainsFunc(phrases, func(phrase vocab.Phrase) bool { return phrase.Has(senses...) })
}

// readAll reads several headers as one phrase.
func (m *mapper) readAll(texts []string) vocab.Phrase { return m.read(strings.Join(texts, " ")).main }

// nearest reads the first of some headers, which is the nearest.
func (m *mapper) nearest(texts []string) vocab.Phrase { return m.readAll(texts[:min(len(texts), 1)]) }
