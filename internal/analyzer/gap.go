package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

var (
	blankRun         = pattern(`(?:·|[_＿])+`)
	hyphenFrame      = pattern(`(?:\((·+)\)|(·+)[-－])(·+)(?:[-－](·*))?`)
	mobileFrame      = pattern(`(010)·*[-－](·{2,})[-－](·*)`)
	openers          = "([“‘「『<［（"
	closers          = ")]”’」』>］）"
	namesTheGap      = pattern(`^(?:\(·*이하|귀·*[하중](?:$|[^의는가를께에])|貴·*[下中]|님|앞$)`)
	particleAfter    = pattern(`^(?:은|는|이|가|을|를|에게|에서|에|의|과|와|으로|로)(?:\([가-힣]\))?(?:·|$)|^\([이으]\)`)
	nounAfter        = pattern(`^(?:은행|(?:초등|중|고등|대)학교|전문대학?|대학원?|학과|학부|과|전공|구청장|군수|시장|지점|주식회사|센터)(?:졸업)?(?:$|[^가-힣])`)
	bracketLabel     = pattern(`(?:^|[^가-힣A-Za-z])[(\[]·*([^()\[\]]{1,30})[)\]]$`)
	halfBracketLabel = pattern(`(?:^|·)([가-힣A-Za-z.-]{1,8})\)$`)
	outlineLabel     = pattern(`^·*[ㅇ○◦•❍o-]·*\([가-힣 ]{2,24}\)$`)
	amountOpener     = pattern(`(?:[₩￦\\金]|(?:^|[^가-힣])(?:일·*)?금)$`)
	loneBullet       = pattern(`^·*(?:[-•◦○●ㅇㆍ∙\x{B7}❍▪]|\d{1,2}[.)]|[①-⑳])·*$`)
)

// findGaps adds the stretches of blank space and underscores that ask for a value.
func (sc *scanner) findGaps(l *line) {
	if loneBullet.MatchString(l.text) && len(l.sites) == 0 && strings.TrimSpace(l.text) != "-" || strings.HasSuffix(l.text, " - ") && !hasLetters(l.text) && l.paragraph.Cell() == nil {
		end := len(strings.TrimRightFunc(l.text, isBlank))
		l.add(form.KindProse, 0, len(l.text), l.gap(end, len(l.text), form.ModeSpace))
		return
	}
	l.findHyphenFrames()
	runs := blankRun.FindAllStringIndex(l.text, -1)
	if len(runs) == 0 || runs[0][0] > 0 {
		runs = slices.Insert(runs, 0, []int{0, 0})
	}
	if end := len(l.text); runs[len(runs)-1][1] < end {
		runs = append(runs, []int{end, end})
	}
	for _, run := range runs {
		start, end := run[0], run[1]
		if start == end && len(l.sites) > 0 && (start == 0) == (l.sites[0].start == 0) && start == 0 || end-start == 1 && len(l.text) > 150 && end < len(l.text) || !l.isFree(start, end) {
			continue
		}
		if before, after := l.around(start, end); sc.isGap(l, before, l.text[start:end], after, start, end) {
			s := l.addWhole(form.KindInline, start, end, form.ModeSpace)
			s.Expects.Room = korean.Width(l.text[start:end]) / 2
			if end == len(l.text) {
				s.Expects.Room, s.tentative = 0, before != "" && !strings.Contains(l.text[start:], "_")
			}
			l.claimUnit(s)
		}
	}
}

// isGap judges one run of blank space by what stands on both sides of it.
func (sc *scanner) isGap(l *line, before, run, after string, start, end int) bool {
	width := korean.Width(strings.ReplaceAll(run, "\t", "    "))
	opensLine, endsLine := start == 0, end == len(l.text)
	touchesSite := after == "" && !endsLine
	last, next := lastRunes(before, 1), firstRunes(after, 1)
	switch {
	case strings.HasSuffix(korean.Letters(lastRunes(before, 6)), "단위") || strings.HasPrefix(after, "(단위"):
		return false
	case strings.Count(run, "_")+strings.Count(run, "＿") > 1:
		return width < 70 || !opensLine
	case touchesSite || before == "" && l.followsTick(start) || before == "" && !opensLine && !unitAtStart.MatchString(after) && !nounAfter.MatchString(after):
		return false
	case last != "" && next != "" && strings.Contains(openers, last) && strings.Contains(closers, next):
		return width > 1
	case sealAtStart.MatchString(after):
		spread := endsInLoneSyllable(before) && strings.TrimSpace(after) == "인" && width < 8
		return !spread && (width > 1 && hasLetters(after+"x") || opensLine || strings.ContainsAny(last, ":："))
	case strings.ContainsAny(last, ":：") && last != "":
		return endsLine && hasLetters(before+strings.Repeat("x", strings.Count(before, "☎"))) && (!isNote(l.text) || hangulCount(before) < 7 && !strings.ContainsAny(before, "예주")) && !isSentence(strings.TrimRight(before, ":： ")) ||
			width > 1 && (strings.Contains(closers, next) || unitAtStart.MatchString(after) || nounAfter.MatchString(after)) ||
			width > 4 && !opensLabelledGap(after) && !isPrintedValue(after, width)
	case unitAtStart.MatchString(after):
		return sc.isGapBeforeUnit(before, after, width, opensLine)
	case amountOpener.MatchString(before) && !endsInSpreadWord(before):
		return width > 3
	case opensLine && (strings.HasPrefix(after, "/") && hasLetters(after) && !strings.Contains(after, " ")):
		return true // the scale of a score: /4.5
	case strings.HasSuffix(before, "〒") || strings.HasSuffix(before, "(우") || strings.HasSuffix(before, "☎"):
		return width > 2 || endsLine && last == "☎"
	case endsLine && outlineLabel.MatchString(before):
		head := sc.words.Parse(before).Head()
		return head.Class != vocab.Unknown && !readsAsSample(before)
	case namesTheGap.MatchString(after):
		return opensLine && l.paragraph.Cell() == nil || width > 7 && !hasLetters(before) || width > 4 && strings.HasPrefix(after, "(")
	case particleAfter.MatchString(after) || nounAfter.MatchString(after):
		if len(after) > 4 && startsWithLoneSyllable(after) && startsWithLoneSyllable(strings.TrimSpace(after[3:])) {
			return false // the first letter of a spread-out word
		}
		return width > 4 && !endsInLoneSyllable(before) && (!opensLine || len(after) > 3) || opensLine && width > 2 && nounAfter.MatchString(after)
	}
	if label := halfBracketLabel.FindStringSubmatch(before); label != nil && (width > 3 || endsLine) && unclosedBracket(before[:len(before)-1]) < 0 {
		phrase := sc.words.Parse(label[1])
		return phrase.Head().Class == vocab.Contact || phrase.Has("home", "office", "workplace") && len(phrase) == 1
	}
	if label := bracketLabel.FindStringSubmatch(before); label != nil && (width > 3 || endsLine) && sc.asksForValue(label[1]) {
		opener := strings.TrimSpace(before[:strings.LastIndexAny(before, "([")])
		return !hasLetters(opener) || strings.HasSuffix(opener, ":") || width > 7
	}
	if loneBullet.MatchString(before) && width > 7 {
		return !bullet.MatchString(l.text[:start]+"x") || !hasLetters(after) || loneBullet.MatchString(firstRunes(after, 1))
	}
	// A party's name opens the label after it: 본인    성명.
	if words := strings.Fields(tidy(after)); len(words) > 0 && sc.words.Parse(before).Head().Class.IsParty() && sc.words.Parse(words[0]).Head().Class.IsAttribute() && hangulCount(before) < 7 {
		return false
	}
	inBrackets := next != "" && strings.Contains(closers, next) && width > 3
	words := strings.Fields(tidy(before))
	return len(words) > 0 && (inBrackets || width > 7 && !(endsInLoneSyllable(before) && startsWithLoneSyllable(after)) &&
		(!endsLine || !l.fillsCell() && (l.paragraph.Cell() == nil || len(l.paragraph.Cell().Paragraphs()) > 3)) && next != ":" && sc.asksForValue(words[len(words)-1]) && !opensLabelledGap(after))
}

// isGapBeforeUnit tells "   원" from the second half of a spread-out "지   원".
func (sc *scanner) isGapBeforeUnit(before, after string, width int, opensLine bool) bool {
	if strings.HasPrefix(after, "기간") {
		return false
	}
	unit := unitAtStart.FindStringSubmatch(after)[1]
	rest := strings.TrimSpace(after[len(unit):])
	if startsWithLoneSyllable(after) && startsWithLoneSyllable(rest) && !unitAtStart.MatchString(rest) && len(after)-len(unit)-len(rest) >= width-2 && !strings.HasPrefix(rest, "정") {
		return false
	}
	if opensLine {
		return !hasLetters(gloss.ReplaceAllString(rest, "")) || width > 1 && unitAtStart.MatchString(strings.TrimLeft(rest, ",/ "))
	}
	if endsInLoneSyllable(before) && startsWithLoneSyllable(after) {
		return width > 1 && strings.Contains("제만총금약월연주각매수", lastRunes(before, 1)) && !endsInSpreadWord(before) &&
			!sc.asksForValue(lastRunes(before, 1)+unit)
	}
	return width > 1 && (width > 2 || !korean.IsHangul([]rune(after[len(unit):] + " ")[0])) || before == "" || strings.Contains(openers, lastRunes(before, 1))
}

// endsInSpreadWord reports whether text ends in letters set wide apart: 자 본 금.
func endsInSpreadWord(text string) bool {
	rest := strings.TrimRightFunc(text[:len(text)-len(lastRunes(text, 1))], isBlank)
	return endsInLoneSyllable(text) && endsInLoneSyllable(rest) && !strings.HasSuffix(rest, "일")
}

// opensLabelledGap reports whether text starts with a label in brackets, which
// makes the words before it a group: 연락처 : (집) … (휴대폰).
func opensLabelledGap(text string) bool {
	remark := gloss.FindStringIndex(text)
	return remark != nil && remark[0] == 0 && hangulCount(text[1:remark[1]-1]) < 5 && !strings.Contains(text[:remark[1]], ":") &&
		!strings.Contains(text[:remark[1]], "  ")
}

// isPrintedValue reports whether text, some way after a colon, is the value
// itself and not the next label.
func isPrintedValue(text string, distance int) bool {
	return distance < 9 && hasLetters(firstRunes(text, 1)) && !strings.ContainsAny(text, ":：")
}

// asksForValue reports whether text names an attribute or a party.
func (sc *scanner) asksForValue(text string) bool {
	head := sc.words.Parse(text).Head()
	if readsAsSample(text) || strings.HasSuffix(text, "기재") || strings.HasSuffix(text, "용") || strings.HasSuffix(text, "의") {
		return false
	}
	return head.Class.IsAttribute() || head.Sense == "year" || head.Sense == "date" && len(head.Text) > 3 || head.Class.IsParty() || head.Class == vocab.Facet && len(head.Text) > 3 || head.Sense == "name" && head.Text != "명" || head.Sense == "home"
}

// findHyphenFrames adds the frames of numbers: "(    )    -    ", "    -    ".
func (l *line) findHyphenFrames() {
	if !strings.ContainsAny(l.text, "-－") {
		return
	}
	for _, match := range mobileFrame.FindAllStringSubmatchIndex(l.text, -1) {
		if l.isFree(match[0], match[1]) && !isPartOfWord(l.text, match[2], match[3]) {
			l.addGroups(match)
		}
	}
	for _, match := range hyphenFrame.FindAllStringSubmatchIndex(l.text, -1) {
		before, after := l.text[:match[0]], l.text[match[1]:]
		frame := l.text[match[0]:match[1]]
		closed := after == "" || strings.HasPrefix(after, ")")
		if !l.isFree(match[0], match[1]) || !strings.ContainsAny(frame, "-－") || !closed && !strings.HasSuffix(frame, "    ") ||
			!strings.Contains(frame, "  ") || before == "" && !closed {
			continue
		}
		l.addGroups(match)
	}
}

// addGroups adds a frame whose submatches take the groups of a number.
func (l *line) addGroups(match []int) {
	s := l.add(form.KindSplit, match[0], match[1])
	s.Expects.Skeleton = l.text[match[0]:match[1]]
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			gap := l.gap(match[i], match[i+1], form.ModeExact)
			gap.Piece, gap.Index = form.PieceGroup, len(s.Gaps)
			s.Gaps = append(s.Gaps, gap)
		}
	}
}

// expectUnit sets the unit and the type that follows from it.
func (s *site) expectUnit(unit string) {
	unit = strings.TrimRight(strings.ReplaceAll(unit, " ", ""), "정整")
	s.Expects.Unit = unit
	if korean.Won(unit) > 0 {
		s.Expects.Type = form.TypeMoney
	} else if !slices.Contains([]string{"호", "요일", "급", "동", "학기", "층"}, unit) {
		s.Expects.Type = form.TypeNumber
	}
}
