package analyzer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

const openers, closers = "([“‘「『<［（", ")]”’」』>］）"

// headOfOffice matches the titles that lack the name of their place.
const headOfOffice = `구청장|군수|시장|도지사|교육감|(?:세무|경찰|소방)서장?|보건소장|(?:지방|가정)법원장?|(?:초등|중|고등)학교장|대학장`

var (
	namesTheGap      = pattern(`^(?:\(·*이하|귀·*[하중](?:$|[^의는가를께에])|貴·*[下中]|님|앞$)`)
	particleAfter    = pattern(`^(?:은|는|이|가|을|를|에게|에서|에|의|과|와|으로|로)(?:\([가-힣]\))?(?:·|$)|^\([이으]\)`)
	nounAfter        = pattern(`^(?:은행|(?:초등|중|고등|대)?학교|전문대학?|대학원?|학과|학부|과|전공|지점|주식회사|센터|` + headOfOffice + `)(?:졸업)?(?:$|[^가-힣])`)
	bracketLabel     = pattern(`(?:^|[^가-힣A-Za-z])[(\[]·*([^()\[\]]{1,30})[)\]]$`)
	halfBracketLabel = pattern(`(?:^|·)([가-힣A-Za-z.-]{1,8})\)$`)
	outlineLabel     = pattern(`^·*[ㅇ○◦•❍o-]·*\([가-힣 ]{2,24}\)$`)
	amountOpener     = pattern(`(?:[₩￦\\金]|(?:^|[^가-힣])(?:일·*)?금)$`)
	bareAmount       = pattern(`^·*일?금 원정?·*$`)
	listOfLabels     = pattern(`\([^()]*[/,][^()]*\)$`)
	countedInTime    = pattern(`^(?:시간|회|원)`)
	qualifier        = pattern(`^(?:/·?(?:` + units + `)|이상|이하|이내|미만|내외|정도|거치.*)·*$`)
	nounInBrackets   = pattern(`^([가-힣]{2,3})\)`)
	labelAtStart     = pattern(`^\(?([가-힣 ]{2,12})[:：]`)
	loneBullet       = pattern(`^·*(?:[-•◦○●ㅇㆍ∙\x{B7}❍▪]|\d{1,2}[.)]|[①-⑳])·*$`)
)

// findGaps adds the stretches of blank space and underscores that ask for a value.
func (sc *scanner) findGaps(l *line) {
	if l.isLoneBullet() {
		l.add(form.KindProse, 0, len(l.text), l.gap(endOf(l.text), len(l.text), form.ModeSpace))
		return
	}
	l.findHyphenFrames()
	for _, run := range blankRuns(l.text) {
		start, end := run[0], run[1]
		isTakenEdge := end == 0 && len(l.sites) > 0 && l.sites[0].start == 0
		isWordSpace := end-start == 1 && end < len(l.text) && len(l.text) > 150
		if isTakenEdge || isWordSpace || !l.isFree(start, end) {
			continue
		}
		if sp := l.spaceAt(start, end); sc.isGap(sp) {
			s := l.addWhole(form.KindInline, start, end, form.ModeSpace)
			s.Expects.Room = korean.Width(sp.run) / 2
			if sp.endsLine {
				s.Expects.Room, s.tentative = 0, sp.before != "" && !strings.Contains(sp.run, "_") && !strings.HasSuffix(sp.before, "분의")
			}
			l.claimUnit(s)
		}
	}
}

// isLoneBullet reports whether a line is a bullet that waits for its text.
func (l *line) isLoneBullet() bool {
	if strings.HasSuffix(l.text, " - ") && !hasLetters(l.text) && l.paragraph.Cell() == nil {
		return true
	}
	text := strings.TrimSpace(l.text)
	isLetter := len(text) == len("가.") && l.paragraph.Cell() == nil && ordinalOpener().MatchString(text) && text[0] > '9'
	return len(l.sites) == 0 && text != "-" && (isLetter || loneBullet().MatchString(text))
}

// blankRuns returns the runs of blank space and underscores, with an empty one
// at each end of text that has none.
func blankRuns(text string) [][2]int {
	runs := make([][2]int, 1, strings.Count(text, " ")+2)
	for at, r := range text {
		if korean.IsHangul(r) || !strings.ContainsRune(" \t\u00a0\u3000_＿", r) {
			continue
		}
		if last := &runs[len(runs)-1]; last[1] == at {
			last[1] += utf8.RuneLen(r)
		} else {
			runs = append(runs, [2]int{at, at + utf8.RuneLen(r)})
		}
	}
	if runs[len(runs)-1][1] < len(text) {
		runs = append(runs, [2]int{len(text), len(text)})
	}
	return runs
}

// A space is one such run, between the unclaimed text on both sides of it.
type space struct {
	*line
	before, run, after  string
	last, next          string // the characters that touch it
	start, width        int
	opensLine, endsLine bool
}

func (l *line) spaceAt(start, end int) space {
	sp := space{line: l, run: l.text[start:end], start: start, opensLine: start == 0, endsLine: end == len(l.text)}
	sp.before, sp.after = l.around(start, end)
	sp.last, sp.next = lastRunes(sp.before, 1), firstRunes(sp.after, 1)
	sp.width = korean.Width(strings.ReplaceAll(sp.run, "\t", "    "))
	return sp
}

// isOneOf reports whether text is a character of the set.
func isOneOf(text, set string) bool { return text != "" && strings.Contains(set, text) }

// isBetweenWords reports whether a space is an ordinary one. Most are, and this
// spares them the patterns.
func (sp space) isBetweenWords() bool {
	return sp.run == " " && sp.before != "" && sp.after != "" && !isOneOf(sp.last, openers+":：")
}

// isGap judges a space by what stands on both sides of it.
func (sc *scanner) isGap(sp space) bool {
	before, after, width := sp.before, sp.after, sp.width
	switch {
	case sp.isBetweenWords():
		return bareAmount().MatchString(sp.text) && strings.HasPrefix(after, "원")
	case sp.endsLine && sp.run == "" && len(sp.sites) > 0 && listOfLabels().MatchString(before):
		return false
	case strings.HasSuffix(korean.Letters(lastRunes(before, 6)), "단위"):
		return false
	case strings.HasPrefix(after, "(단위"):
		return hasColon(sp.last) && width > 7 && sc.asksForValue(cleanLabel(before))
	case strings.Count(sp.run, "_")+strings.Count(sp.run, "＿") > 1:
		return width < 70 || !sp.opensLine
	case sp.followsJoint(), sp.awaitsAccount():
		return true
	case sp.touchesSite():
		return false
	case isOneOf(sp.last, openers) && isOneOf(sp.next, closers):
		return width > 1 && (sp.last != "[" || !spokenOf().MatchString(after[len(sp.next):]))
	case sealAtStart().MatchString(after):
		isSpreadWord := endsInLoneSyllable(before) && strings.TrimSpace(after) == "인" && width < 8
		return !isSpreadWord && (width > 1 || sp.opensLine || hasColon(sp.last))
	case hasColon(sp.last):
		return sp.isGapAfterColon() || sc.partsTwoLabels(sp)
	case unitAtStart().MatchString(after):
		return sc.isGapBeforeUnit(sp)
	case amountOpener().MatchString(lastRunes(before, 12)) && !endsInSpreadWord(before):
		return width > 3 && (before != "금" || !startsWithLoneSyllable(after) || strings.HasPrefix(after, "정")) // 금    액
	case sp.opensLine && sp.next == "/" && strings.ContainsAny(after, "0123456789") && !strings.Contains(strings.Trim(after, "/ 만점"), " "):
		return true // the scale of a score: /4.5
	case isOneOf(sp.last, "〒☎") || strings.HasSuffix(before, "(우"):
		return width > 2 || sp.endsLine && sp.last != "우"
	case sp.endsLine && width > 3 && slices.Contains(lateMarks, before), strings.HasSuffix(before, "00분의"):
		return true
	case sp.last == "(" && width > 2 && nounInBrackets().MatchString(after):
		return true
	case sp.endsLine && outlineLabel().MatchString(before):
		return sc.head(before).Class != vocab.Unknown && !readsAsSample(before)
	case namesTheGap().MatchString(after):
		return sp.opensLine && sp.paragraph.Cell() == nil || width > 7 && !hasLetters(before) || width > 4 && sp.next == "("
	case particleAfter().MatchString(after) || nounAfter().MatchString(after):
		return sp.isGapInSentence()
	}
	return (width > 3 || sp.endsLine) && sc.isGapAfterLabel(sp)
}

// lateMarks stand before the name of someone who has died.
var lateMarks = []string{"망", "亡", "故"}

var bankEnding = pattern(`^\)?·*은행\)?·*(N[Oo]\.?)?·*$`)

// awaitsAccount reports whether a space is for the number after the name of a bank: __은행 No. ____.
func (sp space) awaitsAccount() bool {
	if len(sp.sites) == 0 || !strings.Contains(sp.before, "은행") || !sp.endsLine && sp.next != "(" {
		return false
	}
	bank := bankEnding().FindStringSubmatch(sp.before)
	return bank != nil && (bank[1] != "" || sp.endsLine && strings.Contains(sp.text, "계좌"))
}

// touchesSite reports whether a space only parts a site from its neighbour.
func (sp space) touchesSite() bool {
	if sp.after == "" && !sp.endsLine {
		return true
	}
	if sp.before != "" {
		return false
	}
	return sp.followsTick(sp.start) || !sp.opensLine && !unitAtStart().MatchString(sp.after) && !nounAfter().MatchString(sp.after)
}

func (sp space) isGapAfterColon() bool {
	if sp.endsLine {
		isLabel := hasLetters(sp.before) || strings.Contains(sp.before, "☎")
		isRemark := isNote(sp.text) && (hangulCount(sp.before) > 6 || strings.ContainsAny(sp.before, "예주"))
		if isLabel && !isRemark && !isSentence(strings.TrimRight(sp.before, ":： ")) {
			return true
		}
	}
	isFramed := sp.next == "" || isOneOf(sp.next, closers) || unitAtStart().MatchString(sp.after) || nounAfter().MatchString(sp.after)
	return (sp.width > 1 || sp.next == ")") && isFramed || sp.width > 4 && !opensLabelledGap(sp.after) && !isPrintedValue(sp.after, sp.width)
}

// partsTwoLabels reports whether a narrow space is all that is left for a value: 은행명:  계좌번호:.
func (sc *scanner) partsTwoLabels(sp space) bool {
	next := labelAtStart().FindStringSubmatch(sp.after)
	if next == nil || sp.width < 2 {
		return false
	}
	own, other := sc.head(lastRunes(sp.before, 12)), sc.head(next[1])
	areNumbers := slices.Contains([]vocab.Sense{"reach", "phone"}, own.Sense) && other.Class == vocab.Contact
	isAside := sp.next == "(" && (own.Sense == "name" || own.Class.IsAttribute() || own.Class.IsParty()) // 법인명 :  (대표 :  )
	return (isAside || own.Class.IsAttribute() && other.Class.IsAttribute()) && own.Sense != other.Sense && !areNumbers
}

// isGapInSentence judges a space before a particle, or before a noun that ends a name.
func (sp space) isGapInSentence() bool {
	if len(sp.after) > 4 && startsWithLoneSyllable(sp.after) && startsWithLoneSyllable(strings.TrimSpace(sp.after[3:])) &&
		(sp.opensLine || !particleAfter().MatchString(sp.after) || !isSentence(sp.text)) {
		return false // the first letter of a spread-out word
	}
	if sp.opensLine && sp.width > 2 && nounAfter().MatchString(sp.after) {
		return !labelAtStart().MatchString(firstRunes(sp.after, 6))
	}
	return sp.width > 4 && !endsInLoneSyllable(sp.before) && (!sp.opensLine || len(sp.after) > 3)
}

// isGapAfterLabel judges a space that only the words before it can make a gap.
func (sc *scanner) isGapAfterLabel(sp space) bool {
	before, after := sp.before, sp.after
	if sp.last == ")" || sp.last == "]" {
		if label := halfBracketLabel().FindStringSubmatch(before); label != nil && unclosedBracket(before[:len(before)-1]) < 0 {
			phrase := sc.parse(label[1])
			return phrase.Head().Class == vocab.Contact || phrase.Has("home", "office", "workplace") && len(phrase) == 1
		}
		if label := bracketLabel().FindStringSubmatch(before); label != nil && sc.asksForValue(label[1]) {
			opener := strings.TrimSpace(before[:strings.LastIndexAny(before, "([")])
			return !hasLetters(opener) || strings.HasSuffix(opener, ":") || sp.width > 7
		}
	}
	if sp.width > 7 && loneBullet().MatchString(before) {
		return !bullet().MatchString(sp.text[:sp.start]+"x") || !hasLetters(after) || loneBullet().MatchString(sp.next)
	}
	words, rest := strings.Fields(tidy(before)), strings.Fields(tidy(after))
	switch {
	case len(words) == 0:
		return false
	case sp.endsLine && len(words) == 1 && sp.followsBareLabel() && !strings.ContainsAny(before, "()") && !nounAfter().MatchString(words[0]):
		return sc.asksForValue(words[0])
	case len(rest) > 0 && hangulCount(before) < 7 && sc.head(before).Class.IsParty() && sc.head(rest[0]).Class.IsAttribute():
		return false // a party's name opens the label after it: 본인    성명
	case isOneOf(sp.next, closers):
		return true
	case sp.width <= 7 || sp.next == ":" || endsInLoneSyllable(before) && startsWithLoneSyllable(after):
		return false
	}
	cell := sp.paragraph.Cell()
	isPadding := sp.endsLine && cell != nil && (sp.fillsCell() || len(cell.Paragraphs()) <= 3)
	return !isPadding && sc.asksForValue(words[len(words)-1]) && !opensLabelledGap(after)
}

// followsBareLabel reports whether the line has asked for a value by a word and a space alone: 직위 ____ 성명.
func (sp space) followsBareLabel() bool {
	if len(sp.sites) == 0 {
		return false
	}
	last := sp.sites[len(sp.sites)-1]
	return last.Kind == form.KindInline && last.start > 0 && last.end <= sp.start && last.Expects.Unit == "" && !last.Signed && !hasColon(sp.text)
}

// isGapBeforeUnit tells "   원" from the second half of a spread-out "지   원".
func (sc *scanner) isGapBeforeUnit(sp space) bool {
	unit := unitAtStart().FindStringSubmatch(sp.after)[1]
	tail := sp.after[len(unit):]
	rest := strings.TrimSpace(tail)
	isSpreadOn := startsWithLoneSyllable(sp.after) && startsWithLoneSyllable(rest) && len(tail)-len(rest) >= sp.width-2
	switch {
	case strings.HasPrefix(sp.after, "기간"), isSpreadOn && !unitAtStart().MatchString(rest) && !strings.HasPrefix(rest, "정"):
		return false
	case isSpreadOn && firstRunes(rest, 1) == "장" && sc.head(unit+"장").Class.IsParty():
		return false // 회 장
	case tail == "" && hangulCount(unit) == 1 && sp.precedesTick(sp.start+len(sp.run)+len(unit)) && sp.width < 5:
		return false // an option: 초[ ]
	case isOneOf(unit, "주월") && len(tail)-len(rest) > sp.width && sp.width < 4 && countedInTime().MatchString(rest):
		return false // the 주 of 주 __시간
	case sp.opensLine:
		isYear := strings.HasSuffix(unit, "년도") && sp.width > 2 && sp.width < 12 && strings.Contains(rest, "학기")
		isQualified := sp.width > 0 && sp.paragraph.Cell() != nil && qualifier().MatchString(rest)
		return isYear || isQualified || !hasLetters(withoutGloss(rest)) || sp.width > 1 && unitAtStart().MatchString(strings.TrimLeft(rest, ",/ "))
	case endsInLoneSyllable(sp.before) && startsWithLoneSyllable(sp.after):
		isInSentence := isOneOf(sp.last, "후중") && hangulCount(sp.text[:sp.start]) > 2 || isOneOf(firstRunes(lastRunes(sp.before, 2), 1), "0123456789")
		standsAlone := isInSentence || sp.last == "총" || isOneOf(sp.last, "제만금약월연주각매수남여계외") && !isOneOf(unit, "식종편초")
		return sp.width > 1 && standsAlone && !endsInSpreadWord(sp.before) && !sc.asksForValue(sp.last+unit)
	case isOneOf(sp.last, "제총") && endsInLoneSyllable(sp.before):
		return sp.width > 1
	}
	following, _ := utf8.DecodeRuneInString(tail)
	return sp.width > 2 || sp.width > 1 && !korean.IsHangul(following) || sp.before == "" || isOneOf(sp.last, openers)
}

// endsInSpreadWord reports whether text ends in letters set wide apart: 자 본 금.
func endsInSpreadWord(text string) bool {
	rest := strings.TrimRightFunc(text[:len(text)-len(lastRunes(text, 1))], isBlank)
	return endsInLoneSyllable(text) && endsInLoneSyllable(rest) && !isOneOf(lastRunes(rest, 1), "일총")
}

// opensLabelledGap reports whether text starts with a label in brackets, which
// makes the words before it a group: 연락처 : (집) … (휴대폰).
func opensLabelledGap(text string) bool {
	remark := gloss().FindStringIndex(text)
	return remark != nil && remark[0] == 0 && hangulCount(text[1:remark[1]-1]) < 5 && !strings.Contains(text[:remark[1]], ":") &&
		!strings.Contains(text[:remark[1]], "  ")
}

// isPrintedValue reports whether text, some way after a colon, is the value
// itself and not the next label.
func isPrintedValue(text string, distance int) bool {
	return distance < 9 && hasLetters(firstRunes(text, 1)) && !hasColon(text)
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
