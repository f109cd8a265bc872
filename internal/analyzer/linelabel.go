package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

var (
	labelBreak    = pattern(`[:：]|\t·*|·{3,}`)
	leadingRemark = pattern(`^[(\[<【]([^()\[\]]+)[)\]>】]·*(\S.*)$`)
	spelledAmount = pattern(`(?:(?:^|[^가-힣])(?:일·*)?금|一?金)·*$`)
	nounAlone     = pattern(`^\)?·*(?:(?:초등|중|고등|대)?학교|대학원?|학과|학부|전공|지점)·*\(?$`)
	nounApart     = pattern(`^·?(?:은행|지점|주식회사|대학교|학과|귀하|귀중)·{2,}`)
	schoolNoun    = pattern(`^(대학교|대학원?|학과|학부|과|전공)(?:$|[^가-힣:])`)
	plainAmount   = pattern(`(?:^|[^일\s])·*금$`)
	spelledAfter  = pattern(`^·*원·*[정整]|[₩￦\\]|^·*원·*\(·*금?·{2,}`)
	clauseEnd     = pattern(`^(?:\(이하[^)]*\))?(?:[은는을를에의와과]|으?로|부로|까지|부터)(?:\([가-힣]\))?(?: 하[고며])?,?(?: |$)|^생 \(`)
	nextQuestion  = pattern(`^[^()]*(?:\)[ ,/]*([가-힣][가-힣 ]{1,12}[:：]?)·*\(|[가-힣]·{2}([가-힣]{2}[가-힣 ]{0,10}[:：]))·*$`)
	eraName       = pattern(`(?:^|·)(?:서기|西紀)$`)
	definedTerm   = pattern(`^·*\(·*이하·*["“‘']?([^"”’'\s)]+?)["”’']?·*(?:이?라|으로|\))`)
)

// contextRunes is how much of a sentence is kept on each side of a gap.
const contextRunes = 60

// labelSites reads each site's label, and the groups over it, off its line.
func (l *line) labelSites() {
	var previous *site
	var groups, beside []string
	for _, s := range l.sites {
		before, after := l.around(s.start, s.end)
		s.Before, s.After = tidy(lastRunes(before, contextRunes)), tidy(firstRunes(after, contextRunes))
		if s.Signed && strings.HasPrefix(after, "  ") {
			s.After = "" // the next signer's title
		}
		if previous != nil && previous.Kind == form.KindCheck && s.Kind == form.KindCheck {
			before = textAfterOption(before, previous, l.repeatsOption(s))
		}
		if previous != nil && previous.Kind != form.KindCheck {
			before = s.textAfterGap(before, previous)
		} else if previous != nil && s.Kind != form.KindCheck {
			before = l.textAfterChoice(before, previous)
		}
		s.readAmountFrame(before, l.text[min(s.Gaps[0].End-l.offset, len(l.text)):], previous)
		if previous != nil && s.Expects.Unit == "" && s.isShareOf(previous, l) {
			s.expectUnit(previous.Expects.Unit)
		}
		labels := splitLabels(before)
		if s.Kind == form.KindCheck && previous != nil && previous.Kind != form.KindCheck && !hasColon(before) && l.hasTickBefore(s) {
			labels, previous = nil, l.sites[0] // the choice goes on after an option's own gap
		}
		switch labels = s.framedLabels(labels, after); {
		case len(labels) > 0:
			if previous != nil && previous.Label != "" {
				beside = slices.Insert(slices.Clone(beside), 0, previous.Label)
			}
			s.Label, s.opens = labels[0], true
			if len(labels) > 1 || definedTerm().MatchString(after) {
				groups = labels[1:]
			}
		case previous != nil && (previous.Expects.Type != form.TypeDate || s.Kind == form.KindDate):
			s.Label = previous.Label
		}
		s.Groups, s.Beside = groups, beside
		previous = s
	}
	l.nameByNouns()
	l.nameJoinedSites()
}

var share = pattern(`(?:[국도시군구방]비|부담금?|지원금|보조금|현금|현물|[ (][남여])$`)

// isShareOf reports whether a site is part of the figure before it, and so in its unit: 총 __천원 (국비 __, 자부담 0,000).
func (s *site) isShareOf(whole *site, l *line) bool {
	if korean.Won(whole.Expects.Unit) > 0 && strings.HasSuffix(s.Sample, "0,000") {
		return true
	}
	return whole.Expects.Unit != "" && s.Kind == form.KindInline && unclosedBracket(l.text[:s.start]) >= 0 && share().MatchString(s.Before)
}

// textAfterGap returns the words between an earlier gap and s, less those that belong to that gap,
// as the 대학 of __대학 __학과 does. Where the frame alone says what s is for, it returns those words.
func (s *site) textAfterGap(text string, previous *site) string {
	switch {
	case s.Kind != form.KindCheck && !strings.HasPrefix(s.After, "지점") && bankEnding().MatchString(text):
		return "계좌번호"
	case s.Kind != form.KindCheck && strings.Trim(text, " (/,") == "☎":
		return previous.Label + "\t연락처"
	case s.Kind == form.KindSplit && len(s.Gaps) == 2 && s.Before == "(" && strings.HasSuffix(previous.Label, "성명"):
		return "주민등록번호"
	case s.Before == "(" && strings.HasPrefix(s.After, "은행)"):
		return "은행"
	case nounAlone().MatchString(text):
		return ""
	case s.Expects.Type == form.TypeMoney && strings.TrimSpace(text) == "=":
		return "합계"
	case s.Expects.Unit != "" && previous.Expects.Type == form.TypeMoney && strings.TrimSpace(text) == "×":
		return s.Expects.Unit
	case s.Expects.Unit != "" && s.Before == "중":
		return firstRunes(gluedWord().FindString(s.After), 2) // __명 중 __명 출석
	}
	// The words before a comma close the clause of the earlier gap.
	if at := strings.LastIndex(text, ", "); at >= 0 && !hasColon(text) && unclosedBracket(text[:at]) < 0 && hangulCount(text[at:]) > 1 {
		text = text[at:]
	}
	if noun := previous.Gaps[len(previous.Gaps)-1]; noun.Piece == form.PieceNoun && strings.HasPrefix(text, noun.Text+" ") {
		text = text[len(noun.Text):]
	}
	if _, next, found := strings.Cut(text, "→"); found && hasLetters(next) {
		return next
	}
	text = strings.TrimPrefix(text[len(nounApart().FindString(text)):], "×")
	return text[len(clauseEnd().FindString(text)):]
}

// textAfterChoice drops the last of several options from the text before a gap, where a bracket stands
// apart from it and so goes with whichever is ticked: □ 연봉 □ 월급 □ 시급   (    )원.
func (l *line) textAfterChoice(text string, last *site) string {
	_, aside, isApart := strings.Cut(text, "  (")
	at := slices.Index(l.sites, last)
	isOption := func(s *site) bool { return s.Kind == form.KindCheck }
	firstGap := slices.IndexFunc(l.sites, func(s *site) bool { return !isOption(s) })
	if !isApart || at < 2 || firstGap < at || slices.ContainsFunc(l.sites[at+1:], isOption) || last.Option == "기타" {
		return text
	}
	return last.Label + "\t" + aside
}

// nameByNouns labels the gaps of __대학교 __학과 by the noun after each, under the label that they share.
func (l *line) nameByNouns() {
	var named []*site
	for _, s := range l.sites {
		if s.Kind == form.KindInline && s.Expects.Unit == "" && schoolNoun().MatchString(s.After) {
			named = append(named, s)
		}
	}
	if len(named) < 2 {
		return
	}
	for _, s := range named {
		noun := schoolNoun().FindStringSubmatch(s.After)[1]
		if noun == "과" {
			noun = "학과"
		}
		s.Label, s.Groups = noun, slices.Concat(nonEmpty(s.Label), s.Groups)
	}
}

func (l *line) hasTickBefore(s *site) bool {
	return slices.ContainsFunc(l.sites, func(other *site) bool { return other.Kind == form.KindCheck && other.start < s.start })
}

func (l *line) repeatsOption(s *site) bool {
	return s.Option != "" && slices.ContainsFunc(l.sites, func(other *site) bool { return other.Option == s.Option && other.start < s.start })
}

// readAmountFrame tells an amount in words, 일금 __원, from one in figures, ₩__.
func (s *site) readAmountFrame(before, rest string, previous *site) {
	before = strings.TrimSpace(before)
	// Courts and offices write 금 __원 in figures, unless those have a gap of their own.
	isInFigures := plainAmount().MatchString(before) && !spelledAfter().MatchString(rest) && (previous == nil || previous.Expects.Type != form.TypeMoney)
	if s.Expects.Type == form.TypeMoney && !isInFigures && spelledAmount().MatchString(before) && !endsInSpreadWord(before) {
		s.Gaps[0].Piece = form.PieceSpelled
		// Of 금 __원(금 __원), the figures come first.
		if previous != nil && previous.Gaps[0].Piece == form.PieceSpelled && strings.HasPrefix(before, "(") {
			previous.Gaps[0].Piece = form.PieceWhole
		}
	}
	if isOneOf(lastRunes(before, 1), "₩￦") {
		s.Expects.Type = form.TypeMoney
	} else if strings.HasSuffix(before, "100분의") && s.Kind != form.KindCheck {
		s.expectUnit("%")
		s.Expects.UnitPrinted = true
	}
}

// framedLabels amends the labels before a site by what its frame says: 〒, 귀하, 제 __호.
func (s *site) framedLabels(labels []string, after string) []string {
	isBare := s.Sample != "" || s.Before == "(" || s.Before == "" && s.Kind == form.KindInline
	isAddressee := namesTheGap().MatchString(s.After) && s.Kind != form.KindCheck ||
		isBare && len(s.After) < 50 && namesTheGap().MatchString(lastRunes(s.After, 2))
	switch term := definedTerm().FindStringSubmatch(after); {
	case term != nil:
		// The word before the gap is the party's other name: 매도인 ○○○(이하 "갑").
		words := strings.Fields(s.Before)
		if len(words) > 0 && strings.Contains(words[len(words)-1], ")") {
			words = nil // the end of the party before
		}
		labels = append([]string{term[1]}, words[max(len(words)-1, 0):]...)
	case isAddressee:
		labels = []string{"귀하"}
	case s.Expects.Type == form.TypeDate && s.Before == "(" && (strings.HasPrefix(s.After, "현재)") || strings.HasPrefix(s.After, "기준)")):
		labels = []string{"기준일"}
	case s.Kind == form.KindInline && s.Before == "(" && s.Expects.Unit == "" && nounInBrackets().MatchString(s.After) && !nounAfter().MatchString(s.After):
		labels = nounInBrackets().FindStringSubmatch(s.After)[1:]
	case s.Kind == form.KindInline && legend().MatchString(after):
		labels = append(legend().FindStringSubmatch(after)[1:], labels...)
	case strings.HasSuffix(s.Before, "〒") || strings.HasSuffix(s.Before, "(우"):
		labels = []string{"우편번호"}
	}
	if s.Expects.Unit == "호" && strings.HasSuffix(s.Before, "제") {
		number := "번호"
		if len(labels) > 0 && strings.HasSuffix(labels[0], "번호 제") {
			number = strings.TrimSuffix(labels[0], " 제")
		}
		labels = append([]string{number}, labels[min(len(labels), 1):]...)
	} else if len(labels) > 1 && (isFrameWord(withoutGloss(labels[0])) || companyOpener().MatchString(labels[0])) {
		labels = labels[1:]
	}
	if s.Kind == form.KindDate && len(labels) > 0 {
		if labels[0] = eraName().ReplaceAllString(labels[0], ""); labels[0] == "" {
			labels = labels[1:]
		}
	}
	return labels
}

// textAfterOption returns what stands between an option and the next mark, if
// that is a new question: it stands apart, ends in a colon or opens a bracket, or the options begin again.
func textAfterOption(text string, previous *site, again bool) string {
	if next := nextQuestion().FindStringSubmatch(text); next != nil && previous.start == previous.Gaps[0].Start && !wideSpace().MatchString(text) {
		return next[1] + next[2]
	}
	parts := wideSpace().Split(strings.TrimSpace(text), -1)
	last := parts[len(parts)-1]
	namedBefore := previous.start < previous.Gaps[0].Start
	if len(parts) > 1 && !namedBefore && len(last) < 25 && korean.AllHangul(strings.ReplaceAll(last, " ", "")) && !startsWithLoneSyllable(last) {
		return last // a word that no mark accounts for
	}
	if (len(parts) > 1 || namedBefore) && (hasColon(last) || again || strings.HasSuffix(last, "(") && strings.HasSuffix(parts[0], ")")) {
		return last
	}
	return ""
}

// splitLabels cuts the text before a gap into its label and the wider labels
// before that, nearest first.
func splitLabels(text string) []string {
	text = sealAnywhere().ReplaceAllString(lastRunes(text, 3*contextRunes), "\t")
	text = strings.TrimRightFunc(text, func(r rune) bool { return isBlank(r) || strings.ContainsRune(openers+":：;₩￦\\", r) })
	if opener := spelledAmount().FindStringIndex(text); opener != nil && !endsInSpreadWord(text) {
		text = text[:opener[0]]
	}
	if stop := strings.LastIndex(text, "다. ") + len("다."); stop > len("다.") && isSentence(text[:stop]) && hasLetters(withoutGloss(text[stop:])) {
		text = text[stop:] // the sentence before is no part of the label
	}
	var labels []string
	if open := unclosedBracket(text); open >= 0 {
		text = text[:open] + "\t" + text[open+1:]
	}
	for _, part := range slices.Backward(splitAtBreaks(text)) {
		part = cleanLabel(strings.TrimLeft(strings.TrimSpace(part), ")],/~. "))
		if !strings.Contains(part, "(") {
			part = strings.TrimSuffix(part, ")")
		}
		if remark := leadingRemark().FindStringSubmatch(part); remark != nil && hasLetters(remark[2]) {
			labels = append(labels, cleanLabel(remark[2]), cleanLabel(remark[1]))
		} else if hasLetters(part) && !loneBullet().MatchString(part) {
			labels = append(labels, part)
		}
	}
	if len(labels) > 0 && !readsAsLabel(labels[0]) {
		if isSentence(labels[0]) {
			return nil
		}
		words := strings.Fields(labels[0])
		labels[0] = strings.Join(words[max(0, len(words)-3):], " ")
	}
	return slices.DeleteFunc(labels, func(label string) bool { return !readsAsLabel(label) })
}

// splitAtBreaks cuts at colons and wide spaces, but not inside a spread-out
// word or inside brackets.
func splitAtBreaks(text string) []string {
	var parts []string
	from := 0
	for _, at := range labelBreak().FindAllStringIndex(text, -1) {
		left, right := text[:at[0]], text[at[1]:]
		spread := strings.TrimSpace(text[at[0]:at[1]]) == "" && endsInLoneSyllable(left) && startsWithLoneSyllable(right) &&
			!changesSpacing(left, at[1]-at[0], right)
		if !spread && unclosedBracket(left) < 0 {
			parts, from = append(parts, text[from:at[0]]), at[1]
		}
	}
	return append(parts, text[from:])
}

// changesSpacing reports whether a space is much wider than that between the
// letters before it, as in "작 성 자      성 명".
func changesSpacing(left string, width int, right string) bool {
	rest := left[:len(left)-len(lastRunes(left, 1))]
	trimmed := strings.TrimRightFunc(rest, isBlank)
	return endsInLoneSyllable(trimmed) && width > len(rest)-len(trimmed)+2 && letterCount(right) > 1
}
