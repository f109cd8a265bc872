package vocab

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/locale"
)

// An Error is a line of a vocabulary file that cannot be used.
type Error struct {
	File            string
	Line            int
	english, korean string
}

func (e *Error) Error() string { return e.Message(locale.English) }

// Message names the place, the cause and what to do.
func (e *Error) Message(lang locale.Language) string {
	return lang.Format("%s, line %d: %s", "%s %d번째 줄: %s", e.File, e.Line, lang.Text(e.english, e.korean))
}

const (
	sectionCompound = "compound"
	sectionNear     = "near"
	sectionDerived  = "derived"
	formatVersion   = "1"
)

var classSections = map[string]Class{
	"topic": Topic, "generic": Generic, "personal": Personal, "corporate": Corporate, "contact": Contact,
	"facet": Facet, "filler": Filler, "role": Role, "other": Other, "ignored": Ignored,
}

// A line is "head: words" in a section.
type line struct {
	file          string
	number        int
	section, head string
	words         []string
}

func (l line) fail(english, korean string) error { return &Error{l.file, l.number, english, korean} }

func appendLines(lines []line, file, text string) ([]line, error) {
	at := line{file: file, section: "topic"}
	for raw := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		at.number++
		raw, _, _ = strings.Cut(raw, "#")
		raw = strings.TrimSpace(raw)
		head, words, isEntry := strings.Cut(raw, ":")
		at.head, at.words = strings.TrimSpace(head), splitWords(words)
		switch {
		case raw == "":
		case !utf8.ValidString(raw):
			return nil, at.fail("the file is not UTF-8; save it as UTF-8", "UTF-8 파일이 아닙니다. UTF-8로 저장해 주세요")
		case raw[0] == '[':
			at.section = strings.Trim(raw, "[] ")
			if classSections[at.section] == Unknown && !slices.Contains([]string{sectionCompound, sectionNear, sectionDerived}, at.section) {
				return nil, at.fail("there is no such section; see docs/vocabulary.md", "없는 구역 이름입니다. docs/vocabulary.md를 참고하세요")
			}
		case !isEntry || korean.Letters(at.head) == "":
			return nil, at.fail(`write the line as "word: synonym synonym"`, `"낱말: 같은말 같은말" 꼴로 적어 주세요`)
		case at.head != "version":
			lines = append(lines, at)
		case !slices.Equal(at.words, []string{formatVersion}):
			return nil, at.fail("the file is for a newer seogi; upgrade", "더 새로운 seogi용 파일입니다. seogi를 업데이트해 주세요")
		}
	}
	return lines, nil
}

// splitWords cuts at commas and spaces, without decoding what is plainly neither.
func splitWords(text string) []string {
	words := make([]string, 0, strings.Count(text, " ")+1)
	for word := range strings.SplitSeq(text, " ") {
		if !isSpelt(word) {
			words = append(words, strings.Fields(strings.ReplaceAll(word, ",", " "))...)
		} else if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// isSpelt reports whether a word is only Hangul and small Latin letters, as most are.
func isSpelt(word string) bool {
	for _, r := range word {
		if !korean.IsHangul(r) && (r < 'a' || r > 'z') {
			return false
		}
	}
	return true
}

// learn takes in lines in passes, so that a line may use a sense that a later
// one declares.
func (v *Vocabulary) learn(lines []line) error {
	for _, l := range lines {
		if class := classSections[l.section]; class != Unknown {
			v.declare(l, class)
		}
	}
	for _, l := range lines {
		if err := v.relate(l); err != nil {
			return err
		}
	}
	for _, l := range lines {
		if l.section == sectionDerived {
			if err := v.derive(l); err != nil {
				return err
			}
		}
	}
	return nil
}

// declare adds a line's words. A head that is already a word lends its meaning.
func (v *Vocabulary) declare(l line, class Class) {
	sense := Sense(korean.Letters(l.head))
	senses, known := v.words[string(sense)]
	if v.classes[sense] != Unknown {
		senses = []Sense{sense}
	} else if !known {
		senses = []Sense{sense}
		v.classes[sense] = class
		v.addWord(l.head, senses)
	}
	for _, word := range l.words {
		if !strings.Contains(word, "+") {
			v.addWord(word, senses)
		}
	}
}

func (v *Vocabulary) addWord(word string, senses []Sense) {
	if suffix, ok := strings.CutPrefix(word, "-"); ok {
		r, _ := utf8.DecodeRuneInString(suffix)
		v.suffixes[r] = senses
		return
	}
	if prefix, ok := strings.CutSuffix(word, "-"); ok {
		r, _ := utf8.DecodeRuneInString(prefix)
		v.prefixes[r] = senses
		return
	}
	word = korean.Letters(word)
	v.words[word] = senses
	first, _ := utf8.DecodeRuneInString(word)
	length := utf8.RuneCountInString(word)
	v.outlines.add(first, length)
	v.longestWord = max(v.longestWord, length)
}

func (v *Vocabulary) relate(l line) error {
	switch l.section {
	case sectionDerived:
	case sectionCompound:
		senses, err := v.senses(l, strings.Fields(l.head))
		for _, word := range l.words {
			v.addWord(word, senses)
		}
		return err
	case sectionNear:
		senses, err := v.senses(l, append([]string{l.head}, l.words...))
		for _, other := range senses {
			// Copies of a vocabulary share these lists.
			v.near[senses[0]] = append(slices.Clip(v.near[senses[0]]), other)
			v.near[other] = append(slices.Clip(v.near[other]), senses[0])
		}
		return err
	default:
		for _, word := range l.words {
			if first, second, ok := strings.Cut(word, "+"); ok {
				senses, err := v.senses(l, []string{first, second, l.head})
				if err != nil {
					return err
				}
				v.fusions[[2]Sense{senses[0], senses[1]}] = senses[len(senses)-1]
			}
		}
	}
	return nil
}

// derive reads "figure: function input input".
func (v *Vocabulary) derive(l line) error {
	figure, err := v.senses(l, []string{l.head})
	if err != nil {
		return err
	}
	if len(l.words) < 2 {
		return l.fail(`write the line as "figure: function input input"`, `"항목: 함수 입력 입력" 꼴로 적어 주세요`)
	}
	derivation := Derivation{Function: l.words[0]}
	for _, input := range l.words[1:] {
		derivation.Inputs = append(derivation.Inputs, v.Parse(input))
	}
	v.derivations[figure[0]] = append(slices.Clip(v.derivations[figure[0]]), derivation)
	return nil
}

func (v *Vocabulary) senses(l line, words []string) ([]Sense, error) {
	var senses []Sense
	for _, word := range words {
		if v.classes[Sense(word)] != Unknown {
			senses = append(senses, Sense(word))
			continue
		}
		known, ok := v.words[korean.Letters(word)]
		if !ok {
			return nil, l.fail(word+" is not a known word; give it a line of its own first", "모르는 낱말입니다("+word+"). 먼저 따로 한 줄에 적어 주세요")
		}
		senses = append(senses, known...)
	}
	return senses, nil
}
