package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/vocab"
)

var (
	bracketLabel     = pattern(`(?:^|[^가-힣A-Za-z])[(\[]·*([^()\[\]]{1,30})[)\]]$`)
	halfBracketLabel = pattern(`(?:^|·)([가-힣A-Za-z.-]{1,8})\)$`)
	nextBracketLabel = pattern(`^\(?([가-힣]{2,8})\)(?:·|$)`)
	shareBySex       = pattern(`[(,]·*[남여]$`)
	// asideWithRoom matches a bracket that asks for a value of its own: (사번 ____).
	asideWithRoom = pattern(`^\(·*[가-힣]{2,8}(?:·*[:：]|·{3})`)
)

// isGapAfterLabel judges a space that only the words before it can make a gap.
func (sc *scanner) isGapAfterLabel(sp space) bool {
	before, after := sp.before, sp.after
	if last := sp.lastSite(); last != nil && last.Expects.Unit != "" {
		if sp.width > 1 && isOneOf(sp.next, ",)") && shareBySex().MatchString(before) {
			return true
		}
		if sp.endsLine && strings.HasPrefix(before, "(") && withoutGloss(before) == "" {
			return false // a remark on the figure: __백만원(’25년)
		}
	}
	if sp.width < 4 && !sp.endsLine && !sc.opensWithBracketLabel(after) {
		return false
	}
	if sp.last == ")" || sp.last == "]" {
		if label := halfBracketLabel().FindStringSubmatch(before); label != nil && unclosedBracket(before[:len(before)-1]) < 0 {
			phrase := sc.parse(label[1])
			isAttribute := phrase.Head().Class.IsAttribute() && hangulCount(label[1]) > 1
			return isAttribute || phrase.Head().Class == vocab.Contact || phrase.Has("home", "office", "workplace") && len(phrase) == 1
		}
		label := bracketLabel().FindStringSubmatch(before)
		if label != nil && (sc.asksForValue(label[1]) || sp.followsBracketLabel() && sc.namesValue(label[1])) {
			opener := strings.TrimSpace(before[:strings.LastIndexAny(before, "([")])
			return !hasLetters(opener) || strings.HasSuffix(opener, ":") || sp.width > 7
		}
	}
	if sp.width > 7 && loneBullet().MatchString(before) {
		return !bullet().MatchString(sp.text[:sp.start]+"x") || !hasLetters(after) || loneBullet().MatchString(sp.next)
	}
	words, rest := strings.Fields(tidy(strings.TrimSuffix(before, ";"))), strings.Fields(tidy(after))
	switch {
	case len(words) == 0 || sp.width < 4 && !sp.endsLine || namesTheGap().MatchString(words[len(words)-1]):
		return false
	case sp.endsLine && len(words) == 1 && sc.endsRowOfLabels(sp, words[0]),
		sp.endsLine && len(words) == 2 && words[0] == "×" && sp.lastSite() != nil:
		return true
	case len(rest) > 0 && hangulCount(before) < 7 && sc.head(before).Class.IsParty() && sc.head(rest[0]).Class.IsAttribute():
		return sp.width > 7 && asideWithRoom().MatchString(after) // or else a party's name opens the label after it: 본인    성명
	case isOneOf(sp.next, closers), isOneOf(sp.next, ",×") && hangulCount(words[len(words)-1]) > 1 && !isSentence(before):
		return true // a mark stands so far from its word only to leave room
	case sp.width <= 7 || sp.next == ":" || endsInLoneSyllable(before) && startsWithLoneSyllable(after):
		return false
	}
	cell := sp.paragraph.Cell()
	isPadding := sp.endsLine && cell != nil && (sp.fillsCell() || len(cell.Paragraphs()) <= 3)
	return !isPadding && sc.asksForValue(words[len(words)-1]) && !sc.precedesLabelledGap(sp)
}

// precedesLabelledGap reports whether a space only leads to a label in brackets, which
// makes the words before it a group: 연락처 : (집) ____ (휴대폰) ____.
func (sc *scanner) precedesLabelledGap(sp space) bool {
	remarks := gloss().FindAllStringIndex(sp.after, 2)
	if remarks == nil || remarks[0][0] > 0 {
		return false
	}
	inner, rest := sp.after[1:remarks[0][1]-1], sp.after[remarks[0][1]:]
	switch {
	case hangulCount(inner) > 4 || strings.Contains(inner, ":") || strings.Contains(inner, "  ") || wordChoice().MatchString(sp.after):
		return false
	case len(remarks) > 1 || sp.width < 10:
		return true
	}
	// So much room is for a value, unless the bracket may take that itself.
	return sc.namesValue(inner) && !strings.HasPrefix(rest, "    ")
}

func (sc *scanner) opensWithBracketLabel(text string) bool {
	label := nextBracketLabel().FindStringSubmatch(text)
	return label != nil && sc.namesValue(label[1])
}

// lastSite returns the site that ends nearest before a space.
func (sp space) lastSite() *site {
	for _, s := range slices.Backward(sp.sites) {
		if s.end <= sp.start {
			return s
		}
	}
	return nil
}

// followsBracketLabel reports whether the line has asked for a value by a word in brackets: (은행) ____.
func (sp space) followsBracketLabel() bool {
	last := sp.lastSite()
	return last != nil && last.Kind == form.KindInline && strings.HasSuffix(sp.text[:last.start], ")")
}

// endsRowOfLabels reports whether the last word of a line asks for a value, as the words before it have.
func (sc *scanner) endsRowOfLabels(sp space, word string) bool {
	last := sp.lastSite()
	if last == nil || strings.ContainsAny(word, "()") || nounAfter().MatchString(word) {
		return false
	}
	lead := sp.text[:last.start]
	switch {
	case last.Kind == form.KindDate:
		return sp.width > 3 && sc.head(word).Class == vocab.Filler && sc.asksForValue(word)
	case last.Signed:
		return sc.head(word).Class.IsAttribute() && sc.asksForValue(word)
	case last.Kind != form.KindInline && last.Kind != form.KindSplit || lead == "" || last.Expects.Unit != "":
		return false
	}
	// After a colon's own gap, a word may as well be the value's ending: 담당 : ____ 과장.
	return !hasColon(lastRunes(lead, 1)) && sc.asksForValue(word) && (!hasColon(lead) || sc.head(word).Class.IsAttribute())
}

// namesValue reports whether text names an attribute, a party or a sort of value.
func (sc *scanner) namesValue(text string) bool {
	return sc.asksForValue(text) || sc.head(text).Class == vocab.Generic && hangulCount(text) > 1 && hangulCount(text) < 5 && !readsAsSample(text)
}

// findLabelsOfSigner adds the room after the labels that have a line each, and
// no colon, over or under the line where someone signs: 상호 / 대표자 ____ (인).
func (sc *scanner) findLabelsOfSigner(lines []*line) {
	for at, l := range lines {
		isSigned := func(s *site) bool { return s.Signed && s.Label != "" && s.Kind == form.KindInline }
		if !slices.ContainsFunc(l.sites, isSigned) || hasColon(l.text) {
			continue
		}
		for _, step := range []int{-1, 1} {
			for i := at + step; i >= 0 && i < len(lines) && sc.isLoneLabel(lines[i]); i += step {
				lines[i].addWhole(form.KindInline, endOf(lines[i].text), len(lines[i].text), form.ModeSpace)
				lines[i].labelSites()
			}
		}
	}
}

// isLoneLabel reports whether a line names one attribute, and at most the party that has it.
func (sc *scanner) isLoneLabel(l *line) bool {
	if len(l.sites) > 0 || len(l.text) > 120 || hasColon(l.text) || isNote(l.text) || strings.ContainsAny(l.text, "([0123456789") {
		return false
	}
	labels := splitLabels(l.text)
	if len(labels) == 0 || len(labels) > 2 || len(labels) == 2 && !sc.head(labels[1]).Class.IsParty() {
		return false
	}
	isKnown := !slices.ContainsFunc(sc.parse(labels[0]), func(word vocab.Word) bool { return word.Class == vocab.Unknown })
	return sc.head(labels[0]).Class.IsAttribute() && sc.asksForValue(labels[0]) && (isKnown || strings.HasSuffix(labels[0], "관계"))
}

// asksForValue reports whether text names an attribute or a party.
func (sc *scanner) asksForValue(text string) bool {
	head := sc.head(text)
	if readsAsSample(text) || strings.HasSuffix(text, "기재") || strings.HasSuffix(text, "용") || strings.HasSuffix(text, "의") {
		return false
	}
	switch {
	case head.Sense == "year" || head.Sense == "home":
		return true
	case head.Sense == "date" || head.Sense == "name" || head.Class == vocab.Facet:
		return len(head.Text) > len("명")
	}
	return head.Class.IsAttribute() || head.Class.IsParty()
}
