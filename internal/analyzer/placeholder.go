package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/vocab"
)

var (
	namedPlaceholder = pattern(`\{\{·*([^{}]+?)·*\}\}|\$\{([^{}]+)\}`)
	placeholder      = pattern(`(?:01\d|0\d{1,2}|[○OX×*]{2,3})·?-·?[0○OXx×*]{3,4}·?-·?[0○OXx×*]{4,8}(?:-[0○OXx×*]+)?` +
		`|[A-Z]{1,3}-?0{4,}(?:-0+)*|0+\.0+|20(?:\d\d|○○|OO|XX)-[0○OX]{1,5}\b|20(?:\d\d|○○)-○{1,5}|20(?:○○|OO|XX|xx)|[0○OXx×*]{2,6}(?:·?[-,]·?[0○OXx×*]{2,7})+|0(?:,000)+` +
		`|[○◯〇](?:·?[○◯〇])+|[OＯ](?:·?[OＯ])+|o{3,}|ㅇ{2,}|[△▲]{2,}|□{3,}|◇{2,}|[X×](?:·?[X×])+|x(?:·?x)+|\*{4,}|0{2,}|홍·*길·*동`)
	bracketedName = pattern(`[\[<〈]·*([가-힣][가-힣 ]{1,12})[\]>〉]`)
	// organisationNoun matches what a stand-in for a name is glued to.
	organisationNoun = pattern(`^(?:[가-힣]{0,4}(?:\(주\)|㈜)|주식회사|회사|기업|상사|전자|건설|산업|기관|은행|협동조합|협회|재단|센터|[가-힣]{1,3}실|` +
		`(?:초등|중|고등|대)학교|[부팀]$)`)
	exampleMark = pattern(`^·*[※*▶#]?·*[(<\[]?·*(?:(?:작성·*)?예·*(?:시·*\d?·*[)>\]:.]?|[)>\]:])|[Ee][Xx]·*[).:]|e\.g\.)`)
	instruction = pattern(`(?:작성|기재|기입|입력|기술|서술|표기|명시|적어|써|요약|선택|적습니다|적으(?:세요|십시오|시오))` +
		`(?:·*(?:하세요|하십시오|하시오|해·*주\S*|하여·*주\S*|주세요|주십시오|바랍니다|바람|요망|합니다|할·*것|함|란))?(?:[.)]|·)*$`)
	lengthLimit = pattern(`\d자·?(?:이내|내외)[.)]?$`)
	sampleValue = pattern(`123-?45|1234-?5678|111-?111|(?i:abc|example|sample|hong\w*)@|홍·*길·*동|^(?:\(주\)|㈜)?·?(?:가나다(?:$|·|상사)|샘플)`)
)

// findNamedPlaceholders adds {{이름}}.
func (l *line) findNamedPlaceholders() {
	if !strings.Contains(l.text, "{") {
		return
	}
	for _, match := range namedPlaceholder().FindAllStringIndex(l.text, -1) {
		if l.isFree(match[0], match[1]) {
			s := l.addWhole(form.KindPlaceholder, match[0], match[1], form.ModeExact)
			s.Sample = l.text[match[0]:match[1]]
			s.Name = strings.Trim(s.Sample, "${} ")
			l.claimUnit(s)
		}
	}
}

// loneStandIn matches the one character that stands for a count: (0개월), ○학기, ○ 명.
var loneStandIn = pattern(`(?:^|[(제]|·)([0○◯O])(?:` + units + `|·(?:명|원|건|개)$)`)

// findLoneStandIns adds those, where they are circles, or the line has other stand-ins or nothing else.
func (l *line) findLoneStandIns() {
	isExpected := len(l.sites) > 0 || len(l.text) <= len("○ 개월")
	if !strings.ContainsAny(l.text, "○◯") && (!isExpected || !strings.ContainsAny(l.text, "0O")) {
		return
	}
	matches := loneStandIn().FindAllStringSubmatchIndex(l.text, -1)
	for _, match := range matches {
		start, end := match[2], match[3]
		// A circle that opens a line is a bullet, unless more such follow.
		isCircle := l.text[start] >= 0x80 && (start > indentOf(l.text) || len(matches) > 1)
		isCount := unitAtStart().MatchString(strings.TrimLeftFunc(l.text[end:], isBlank))
		if (isExpected || isCircle) && isCount && l.isFree(start, end) && l.text != "0" {
			s := l.addWhole(form.KindPlaceholder, start, end, form.ModeExact)
			s.Sample = l.text[start:end]
			l.claimUnit(s)
		}
	}
}

// findPlaceholders adds stand-ins such as ○○○, 000-0000 and 홍길동.
func (l *line) findPlaceholders() {
	if !strings.ContainsAny(l.text, "0○◯〇OＯoㅇ△▲□◇X×x*홍") {
		return
	}
	for _, match := range placeholder().FindAllStringIndex(l.text, -1) {
		start, end := match[0], match[1]
		isRemarkOnYear := l.text[start] == '2' && strings.HasSuffix(l.text[:start], "(") // 1차년도(20XX년)
		isMask := l.text[start] == '*' && strings.HasSuffix(strings.TrimRight(l.text[:start], " "), "  -")
		if !l.isFree(start, end) || isPartOfWord(l.text, start, end) || isRemarkOnYear || isMask {
			continue
		}
		s := l.addWhole(form.KindPlaceholder, start, end, form.ModeExact)
		s.Sample = l.text[start:end]
		if noun := organisationNoun().FindString(l.text[end:]); noun != "" && l.isFree(end, end+len(noun)) {
			gap := l.gap(end, end+len(noun), form.ModeExact)
			gap.Piece = form.PieceNoun
			s.Gaps = append(s.Gaps, gap)
		} else if name := nameAfterStandIn().FindStringSubmatch(l.text[end:]); name != nil {
			s.Name, s.end, s.Gaps[0] = name[1], end+len(name[0]), l.gap(start, end+len(name[0]), form.ModeExact)
		} else if l.claimUnit(s); s.Sample[0] != '0' && isOneOf(s.Expects.Unit, "장회반") {
			s.Expects.Type = form.TypeText // ○○장 may be a count of sheets, or the head of an office
		}
	}
}

// nameAfterStandIn matches the (기관명) that says what ○○○○ stands for.
var nameAfterStandIn = pattern(`^\(([가-힣]{2,8}명)\)`)

// namedInText matches the name of a value that stands for it in running text:
// (교육과정명) 과정, 「작품명」, (접수 기관의 장) 귀하.
var namedInText = pattern(`(?:^|·)(?:(\([가-힣 ]{1,10}명\))(?:·[가-힣]|[은는이가을를에의])|[「“]([가-힣 ]{1,10}명)[」”]` +
	`|(\([가-힣 ]{2,12}\))·*귀·*[하중]|(\((?:성명|이름)\))·{1,2}` + sealMark + `)`)

func (l *line) findNamesInText() {
	if !strings.ContainsAny(l.text, "명귀름") || hasColon(l.text) {
		return
	}
	for _, match := range namedInText().FindAllStringSubmatchIndex(l.text, -1) {
		group := 2 + slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 })
		start, end := match[group], match[group+1]
		isSigner := group == len(match)-2
		name := strings.Trim(l.text[start:end], "() ")
		isName := (letterCount(name) > 2 || isSigner) && !strings.HasSuffix(name, "서명") && !strings.HasSuffix(name, "설명")
		if isName && l.isFree(start, end) {
			s := l.addWhole(form.KindPlaceholder, start, end, form.ModeExact)
			if s.Sample = l.text[start:end]; isSigner {
				l.claimUnit(s)
			} else if strings.HasSuffix(name, "명") {
				s.Name = name
			}
		}
	}
}

// findBracketedNames adds [회사명] and <이름>, where they are not headings.
func (sc *scanner) findBracketedNames(l *line) {
	l.findNamesInText()
	if !strings.ContainsAny(l.text, "[<〈") {
		return
	}
	for _, match := range bracketedName().FindAllStringSubmatchIndex(l.text, -1) {
		name := tidy(l.text[match[2]:match[3]])
		head := sc.head(name)
		after := strings.TrimSpace(l.text[match[1]:])
		opensRemark := strings.TrimSpace(l.text[:match[0]]) == "" && after != "" && after != l.text[match[1]:] && !strings.Contains(after, "<")
		isValue := head.Class.IsAttribute() || head.Sense == "name" || head.Class == vocab.Generic && goesOnFromValue(l.text, match, head)
		if asked := askedBy(name); asked != "" && l.text[match[0]] == '[' && instruction().MatchString(name) && !isSentence(l.text) {
			name, isValue = strings.TrimSpace(asked), true
		}
		if isValue && !opensRemark && l.isFree(match[0], match[1]) {
			s := l.addWhole(form.KindPlaceholder, match[0], match[1], form.ModeExact)
			s.Name, s.Sample = name, l.text[match[0]:match[1]]
			l.claimUnit(s)
		}
	}
}

// goesOnFromValue reports whether a word in brackets stands where its value would:
// [금액]원, 장소 : [수업 장소], or a date on a line of its own.
func goesOnFromValue(text string, match []int, head vocab.Word) bool {
	before, after := strings.TrimSpace(text[:match[0]]), text[match[1]:]
	if text[match[0]] != '[' {
		return false
	}
	isGlued := particleAfter().MatchString(after) || unitAtStart().MatchString(after) || strings.HasPrefix(after, "부터") || strings.HasPrefix(after, "까지")
	return isGlued || strings.HasSuffix(before, ":") || head.Sense == "date" && before+strings.TrimSpace(after) == ""
}

var (
	afterColon = pattern(`[가-힣)]·*[:：]·*`)
	valueEnd   = pattern(`·{3,}|\t|[:：※]|` + sealMark)
)

// findExamplesAfterColons adds the examples that stand where a value should:
// 공사명 : ○○아파트 신축공사.
func (l *line) findExamplesAfterColons() {
	if !hasColon(l.text) || len(l.text) > 300 || isNote(l.text) {
		return
	}
	for _, colon := range afterColon().FindAllStringIndex(l.text, -1) {
		start, end := colon[1], len(l.text)
		if stop := valueEnd().FindStringIndex(l.text[start:]); stop != nil {
			if end = start + stop[0]; strings.ContainsAny(l.text[end:end+1], ":") {
				continue
			}
		}
		text := strings.TrimRightFunc(l.text[start:end], isBlank)
		if unclosedBracket(l.text[:start]) >= 0 || text == "" || !l.isFree(start, end) || boxMark().MatchString(text) {
			continue
		}
		ink, labelInk := l.paragraph.ShapeAt(l.offset+start), l.paragraph.ShapeAt(l.offset+colon[0])
		isSetApart := ink.Italic && !ink.Bold && !ink.Underline && !isGuideInk(labelInk)
		if isMadeOfStandIns(text) || readsAsSample(text) || isSetApart && hasLetters(text) && l.sites == nil && !isSentence(text) {
			l.addWhole(form.KindPlaceholder, start, start+len(text), form.ModeExact).Sample = text
		}
	}
}

// isPartOfWord reports whether a match lies inside a number or a Latin word:
// the zeros of 10,000 and 09:00, the OO of BOOK.
func isPartOfWord(text string, start, end int) bool {
	if text[start] >= 0x80 {
		return false
	}
	isASCIIWord := func(s string) bool { return len(s) == 1 && hasLetters(s) }
	before, next := text[:start], firstRunes(text[end:], 1)
	return isASCIIWord(lastRunes(before, 1)) || isASCIIWord(next) ||
		text[start] == '0' && (strings.ContainsAny(lastRunes(before, 1), ",.:-") && isASCIIWord(lastRunes(lastRunes(before, 2)[:1], 1)) ||
			next == ":" || next == "분" && strings.Contains(lastRunes(before, 3), "시"))
}

// isMadeOfStandIns reports whether text is a short example around them: ○○아파트 신축공사.
func isMadeOfStandIns(text string) bool {
	standIns := slices.DeleteFunc(placeholder().FindAllStringIndex(text, -1), func(at []int) bool {
		return isPartOfWord(text, at[0], at[1]) || unitAtStart().MatchString(strings.TrimSpace(text[at[1]:]))
	})
	if len(standIns) == 0 || hangulCount(text) >= 25 || isSentence(text) || strings.Contains(text, "대표") {
		return false
	}
	// A long figure beside another stand-in is a value of its own: ○○은행 000-000-000000.
	isFigure := func(at []int) bool {
		return strings.ContainsAny(text[at[0]:at[1]], ",-") && text[at[0]] == '0' && at[1]-at[0] > 5
	}
	if len(standIns) > 1 && slices.ContainsFunc(standIns, isFigure) {
		return false
	}
	return hangulCount(placeholder().ReplaceAllString(text, "")) > 0
}
