package analyzer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

const openers, closers = "([“‘「『<［（〔【", ")]”’」』>］）〕】"

// headOfOffice matches the titles that lack the name of their place.
const headOfOffice = `구청장|군수|시장|도지사|교육감|(?:세무|경찰|소방)서장?|보건소장|(?:지방|가정)법원장?|(?:초등|중|고등)학교장|대학장`

var (
	namesTheGap    = pattern(`^(?:\(·*이하|귀·*[하중](?:$|[^의는가를께에])|貴·*[下中]|님|앞$)`)
	particleAfter  = pattern(`^(?:은|는|이|가|을|를|에게|에서|에|의|과|와|으로|로)(?:\([가-힣]\))?(?:·|$)|^\([이으]\)`)
	nounAfter      = pattern(`^(?:은행|(?:초등|중|고등|대)?학교|전문대학?|대학원?|학과|학부|과|전공|지점|주식회사|센터|` + headOfOffice + `)(?:졸업)?(?:$|[^가-힣])`)
	outlineLabel   = pattern(`^·*[ㅇ○◦•❍o-]·*\([가-힣 ]{2,24}\)$`)
	amountOpener   = pattern(`(?:[₩￦\\金]|(?:^|[^가-힣])(?:일·*)?금)$`)
	bareAmount     = pattern(`^·*일?금 원정?·*$`)
	listOfLabels   = pattern(`\([^()]*[/,][^()]*\)$`)
	termAfterYear  = pattern(`학기|·{2}학년`)
	countedInTime  = pattern(`^(?:시간|회|원)`)
	qualifier      = pattern(`^(?:/·?(?:` + units + `)|이상|이하|이내|미만|내외|정도|거치.*|납입|졸업|입학|수료|이수|재학|근무|거주|참석|소요|예정)·*$`)
	nounInSentence = pattern(`^(?:(?:초등|중|고등|대)학교|대학원?|학과|학부|과|지점)[에의을를]·`)
	companyOpener  = pattern(`(?:^|[:：]|·)(?:\(주\)|㈜|주식회사)$`)
	andOthers      = pattern(`^외·{2,}(?:명|인|건|종|필지|개)`)
	legend         = pattern(`^\(([가-힣]{2,6})\)(?:[을를은는에]|으?로)·`)
	nounInBrackets = pattern(`^([가-힣]{2,3})\)`)
	labelAtStart   = pattern(`^\(?([가-힣 ]{2,12})[:：]`)
	loneBullet     = pattern(`^·*(?:[-•◦○●ㅇㆍ∙\x{B7}❍▪]|\d{1,2}[.)]|[①-⑳])·*$`)
)

// findGaps adds the stretches of blank space and underscores that ask for a value.
func (sc *scanner) findGaps(l *line) {
	if l.isLoneBullet() {
		l.add(form.KindProse, 0, len(l.text), l.gap(endOf(l.text), len(l.text), form.ModeSpace))
		return
	}
	l.findHyphenFrames()
	l.findMailFrames()
	l.findLeaders()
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

var leader = pattern(`[가-힣)]·*[:：](·*(?:…{3,}|[.\x{B7}─―-]{8,})·*)(?:$|\(|[가-힣 ]{2,12}[:：])`)

// findLeaders adds the lines to write on that are typed in dots or dashes.
func (l *line) findLeaders() {
	if !hasColon(l.text) {
		return
	}
	for from := 0; ; {
		at := leader().FindStringSubmatchIndex(l.text[from:])
		if at == nil {
			return
		}
		if start, end := from+at[2], from+at[3]; l.isFree(start, end) {
			l.claimUnit(l.addWhole(form.KindInline, start, end, form.ModeSpace))
		}
		from += at[3]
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
		return sc.isGapAfterColon(sp) || sc.partsTwoLabels(sp)
	case andOthers().MatchString(after), maskedRest().MatchString(after), hasColon(before) && companyOpener().MatchString(before) && width > 3:
		return width > 1
	case width > 2 && countNoun().MatchString(after) && !endsInLoneSyllable(before) && (!sp.opensLine || sp.paragraph.Cell() != nil):
		return sp.opensLine || isOneOf(sp.last, openers) || width > 4 && !hasLetters(after[len(sp.next):]) || len(sp.sites) > 0
	case unitAtStart().MatchString(after):
		return sc.isGapBeforeUnit(sp)
	case amountOpener().MatchString(lastRunes(before, 12)) && !endsInSpreadWord(before):
		isLastSign := sp.endsLine && isOneOf(sp.last, "₩￦") && hasColon(before)
		return isLastSign || width > 3 && (before != "금" || !startsWithLoneSyllable(after) || strings.HasPrefix(after, "정")) // 금    액
	case sp.opensLine && sp.next == "/" && strings.ContainsAny(after, "0123456789") && !strings.Contains(strings.Trim(after, "/ 만점"), " "):
		return true // the scale of a score: /4.5
	case isOneOf(sp.last, "〒☎") || strings.HasSuffix(before, "(우"):
		return width > 2 || (sp.endsLine || sp.next == ")" && width > 0) && sp.last != "우"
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
	case !sp.opensLine && (legend().MatchString(after) || nounInSentence().MatchString(after)):
		return sp.isGapInSentence()
	}
	return sc.isGapAfterLabel(sp)
}

// lateMarks stand before the name of someone who has died.
var lateMarks = []string{"망", "亡", "故"}

var bankEnding = pattern(`^\)?·*은행\)?·*(N[Oo]\.?)?·*$`)

// awaitsAccount reports whether a space is for the number after the name of a bank: __은행 No. ____.
func (sp space) awaitsAccount() bool {
	if len(sp.sites) == 0 || !strings.Contains(sp.before, "은행") || !sp.endsLine && sp.next != "(" {
		return false
	}
	if strings.HasPrefix(sp.before, "은행)") && len(sp.sites) > 1 {
		return false // the number came first: ____ (____은행)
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

func (sc *scanner) isGapAfterColon(sp space) bool {
	if sp.endsLine {
		isLabel := hasLetters(sp.before) || strings.Contains(sp.before, "☎")
		isRemark := isNote(sp.text) && (hangulCount(sp.before) > 6 || strings.ContainsAny(sp.before, "예주"))
		if isLabel && !isRemark && !isSentence(strings.TrimRight(sp.before, ":： ")) {
			return true
		}
	}
	isFramed := sp.next == "" || isOneOf(sp.next, closers) || unitAtStart().MatchString(sp.after) || nounAfter().MatchString(sp.after)
	isFramed = isFramed || countNoun().MatchString(sp.after) || strings.Trim(sp.after, joints+" ") == ""
	return (sp.width > 1 || sp.next == ")") && isFramed || sp.width > 4 && !sc.precedesLabelledGap(sp) && !isPrintedValue(sp.after, sp.width)
}

// partsTwoLabels reports whether a narrow space is all that is left for a value: 은행명:  계좌번호:.
func (sc *scanner) partsTwoLabels(sp space) bool {
	next := labelAtStart().FindStringSubmatch(sp.after)
	if sp.width < 2 || next == nil && !asideWithRoom().MatchString(sp.after) {
		return false
	}
	own := sc.head(lastRunes(sp.before, 12))
	if next == nil {
		return own.Class.IsParty()
	}
	other := sc.head(next[1])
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
	isSpread := endsInLoneSyllable(sp.before) && !isOneOf(firstRunes(lastRunes(sp.before, 2), 1), closers+`"'`)
	return sp.width > 4 && !isSpread && (!sp.opensLine || len(sp.after) > 3)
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
	case tail == "" && hangulCount(unit) == 1 && sp.precedesTick(sp.start+len(sp.run)+len(unit)) && (sp.width < 5 || sp.before == ","):
		return false // an option: 초[ ]
	case isOneOf(unit, "주월") && len(tail)-len(rest) > sp.width && sp.width < 4 && countedInTime().MatchString(rest):
		return false // the 주 of 주 __시간
	case sp.opensLine:
		isYear := strings.HasSuffix(unit, "년도") && sp.width > 2 && (sp.paragraph.Cell() == nil || termAfterYear().MatchString(rest))
		opensWithUnit := unitAtStart().MatchString(rest) || unitAtStart().MatchString(strings.TrimLeft(rest, ",/ "))
		isQualified := sp.width > 0 && sp.paragraph.Cell() != nil && qualifier().MatchString(rest)
		return isYear || isQualified || !hasLetters(withoutGloss(rest)) || sp.width > 1 && opensWithUnit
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

// isPrintedValue reports whether text, some way after a colon, is the value
// itself and not the next label.
func isPrintedValue(text string, distance int) bool {
	return distance < 9 && hasLetters(firstRunes(text, 1)) && !hasColon(text)
}
