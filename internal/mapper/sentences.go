package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// isDateInSentence reports whether only the sentence around a date says what it is.
func (t *target) isDateInSentence() bool {
	return t.Expects.Type == form.TypeDate && t.Row == nil && t.After != "" && !strings.Contains(t.After, ":") &&
		(t.Label == "" || endsInParticle().MatchString(t.Label) || strings.HasSuffix(t.Label, "와")) && len(t.Groups) == 0 && !t.isSigningDate()
}

// matchDatesInSentences gives such a date the one whose key the sentence says most of.
func (m *mapper) matchDatesInSentences() {
	for _, t := range m.targets {
		if !t.isOpen() || !t.isDateInSentence() {
			continue
		}
		sentence := m.read(t.Before + " " + t.After).main
		if next := slices.Index(m.targets, t) + 1; next < len(m.targets) && t.sameLine(m.targets[next]) {
			sentence = slices.Concat(sentence, m.read(m.targets[next].After).main)
		}
		var best *fact
		top, second := 0.0, 0.0
		for _, f := range m.facts {
			words := f.key.main.Keep(isSpecific)
			if f.shape != korean.ShapeDate || f.attribute != "" || m.coverage(words, sentence) < 0.85 {
				continue
			}
			if score := float64(len(words)); score > top {
				best, top, second = f, score, top
			} else {
				second = max(second, score)
			}
		}
		if top > second {
			m.propose(t, best.expr, likely, m.Language.Format("its sentence speaks of %s", "문장이 %s에 관한 내용임", best.name))
		}
	}
}

// matchSentences fills the gaps that only the words around them explain.
func (m *mapper) matchSentences() {
	for _, t := range m.targets {
		if t.answered || t.Row != nil || t.Signed || t.Expects.Type != form.TypeText || t.Kind != form.KindInline && t.Kind != form.KindPlaceholder {
			continue
		}
		if t.isQuoted() {
			m.matchQuotedTitle(t)
		} else if t.Sample != "" || t.Label == "귀하" {
			m.matchByEnding(t)
		}
	}
}

func (t *target) isQuoted() bool {
	return t.Before != "" && t.After != "" && strings.ContainsAny(string([]rune(t.After)[0]), "”’」』\"'") &&
		strings.ContainsAny(t.Before[strings.LastIndexFunc(t.Before, func(rune) bool { return true }):], "“‘「『\"'")
}

// matchQuotedTitle gives the gap in 「  」 사업 the name of the job that the data is about.
func (m *mapper) matchQuotedTitle(t *target) {
	noun := m.read(firstWords(strings.TrimLeft(t.After, "”’」』\"' "), 1)).main
	var best *fact
	top, second := 0.0, 0.0
	for _, f := range m.facts {
		subject := f.key.main.Without("name", "heading")
		if f.shape != korean.ShapeText || f.attribute != "" || len(f.items) > 0 || subject.HasClass(vocab.Generic) {
			continue
		}
		subject = slices.Concat(f.path, subject)
		score := m.closest(m.word("project"), subject)
		if len(noun) > 0 {
			score = max(score, 1.1*m.closest(noun[0], subject))
		}
		if len(subject) > 1 {
			score *= 0.95
		}
		if score > top {
			best, top, second = f, score, top
		} else {
			second = max(second, score)
		}
	}
	if top >= 0.7 && top > second {
		m.propose(t, best.expr, probable, m.Language.Format("%s names the job", "%s: 이번 건의 이름", best.name))
	}
}

// matchByEnding gives ○○지방법원 the one value that ends in those words.
func (m *mapper) matchByEnding(t *target) {
	noun := korean.Letters(firstWords(t.After, 1))
	var found []*fact
	for _, f := range m.facts {
		isFree := !m.used[f.name] && (f.owner == nil || !m.parties.isStanding(f.owner))
		isEmployer := t.Label == "귀하" && f.attribute == "orgname" && f.owner == m.parties.filler.org && (noun == "주식회사" || noun == "대표이사")
		if f.shape == korean.ShapeText && len(f.items) == 0 && (isFree && endsIn(korean.Letters(f.text), noun) || isEmployer) {
			found = append(found, f)
		}
	}
	if len(found) == 1 {
		m.propose(t, found[0].expr, probable, m.Language.Format("%s ends in the words after the gap", "%s의 끝말이 빈칸 뒤의 말과 같음", found[0].name))
	}
}

// endsIn reports whether a value ends in a noun, less the title or particle
// that may follow it there: 노동청장, 사기죄로.
func endsIn(value, noun string) bool {
	for _, suffix := range []string{"", "장", "로", "으로", "의", "에"} {
		stem, cut := strings.CutSuffix(noun, suffix)
		mayEndAName := len(stem) == len("은") && korean.LooksLikePerson(value) && !among(stem, "과", "죄", "상")
		if cut && stem != "" && len(value) > len(stem) && strings.HasSuffix(value, stem) && !mayEndAName {
			return true
		}
	}
	return false
}
