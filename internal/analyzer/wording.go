package analyzer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// pattern is a regular expression in which · stands for one blank character of any width.
func pattern(expression string) func() *lazy.Pattern {
	return lazy.Regexp(strings.ReplaceAll(expression, "·", `[ \t\x{A0}\x{3000}]`))
}

const (
	// sealMark matches the marks that ask for a seal or signature. The last
	// ones are Hancom's private-use characters for a circled 인.
	sealMark = `(?:[(\[]·*(?:인|印|직인|날인|인감|署名|법인인감|관인|(?:인감)?도장|사인|(?:자필|전자)?·*서·*명|[Ss]ign(?:ature)?|[Ss]eal)` +
		`(?:·*(?:또는|혹은|및|/|or|,)·*(?:인|印|署名|(?:기명)?날인|서명|직인|도장|[Ss]eal))?·*(?:날인|생략|/?·*[Ss]ignature)?·*[)\]]` +
		`|서명·*(?:또는|/)·*(?:인|날인)|[㊞\x{F012B}])`
	units = `년·*도|백·*만·*원|천·*만·*원|천·*원|만·*원|억·*원|원·*[정整]|학년도|차년도|학점|원|개월|개동|개소|개국|개사|개교|세대|시간|요일|학년|학기|주일|일간|회차|년차|주차|` +
		`개년|회기|개비|구좌|제곱미터|퍼센트|/4·?분기|USD|KRW|` +
		`년식|년생|분기|분위|월분|마리|인승|인분|필지|칸|형|박|통|반|번|명|인|세|개|대|건|회|부|매|동|호|층|급|점|평|장|권|차|기|일|년|월|주|분|초|종|식|편|곳|쪽|째|` +
		`%|％|㎡|m2|㎥|ha|㎏|kg|㎝|cm|km|㎞|cc|㏄|m[lL]|㎖|ℓ|℃|mm|㎜|m|kWh?|㎾|톤|[Ee][Aa]|천불|달러`
)

var (
	sealAtStart  = pattern(`^·*(?:` + sealMark + `|[인印](?:\(서명\))?·*$)`)
	sealAnywhere = pattern(sealMark + `(?:·*\([Ss]ignature\))?`)
	unitAtStart  = pattern(`^(` + units + `)(?:$|[^가-힣A-Za-z]|(?:[을를은는이가로에간씩임정의째]|으로|에게|부터|까지|이며|이내|이상|이하|미만|마다)(?:$|[^가-힣]))`)
	// countNoun matches the words that are units only with room before them, being labels too.
	countNoun   = pattern(`^(표|과목|상자|부스|가구|차시|세트|박스|병상|석|두|g|t|L|H|hr)(?:·*$|·*[),/]|·{2})`)
	unitNote    = pattern(`단·*위·*[:：]?·*([^)\]>]*)`)
	moneyUnit   = pattern(`(?:^|[^가-힣])((?:백·*만|천·*만|십·*만|천|만|억)?·*원)(?:$|[^가-힣])`)
	unitInLabel = pattern(`[(\[]·*(` + units + `)·*[)\]]`)
	// otherEnding matches the brackets that offer another end to a word, and only look like a unit.
	otherEnding = pattern(`(?:대·*학|학·*교)·*\(원\)|직·*위·*\(급\)|과·*\(부\)|위원\(장\)|권\(호\)`)
	bullet      = pattern(`^·*(?:[-–*※#•◦○●◎◇◆□■▪▶▷►☞❍◈▣➢➤ㅇㆍ∙\x{B7}\x{E000}-\x{F8FF}\x{F0000}-\x{FFFFD}]` +
		`|[①-⑳❶-❿㉠-㉭㉮-㉻]|\(?\d{1,2}[.)]|\(?[가나다라마바사아자차][.)]|[ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ]\.?)·*`)
	sentenceEnd = pattern(`(?:[가-힣]다|[세시십]요|[시십]오|니까|바람|것|[가-힣]함\.|[었았였있없]음)[.?]?·*\)?$`)
	gloss       = pattern(`\([^()]*\)|\[[^\[\]]*\]`)
	wideSpace   = pattern(`\t·*|·{3,}`)
)

func isBlank(r rune) bool { return unicode.IsSpace(r) }

// tidy puts text on one line, and closes up words that were spread out letter
// by letter: "성   명" becomes "성명".
func tidy(text string) string {
	if text = strings.TrimSpace(text); !strings.ContainsFunc(text, isBlank) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	previous := ""
	for word := range strings.FieldsSeq(text) {
		if previous != "" && (!endsInLoneSyllable(previous) || !startsWithLoneSyllable(word)) {
			out.WriteByte(' ')
		}
		out.WriteString(word)
		previous = word
	}
	return out.String()
}

func startsWithLoneSyllable(text string) bool {
	first, size := utf8.DecodeRuneInString(text)
	second, _ := utf8.DecodeRuneInString(text[size:])
	return korean.IsHangul(first) && !korean.IsHangul(second)
}

func endsInLoneSyllable(text string) bool {
	last, size := utf8.DecodeLastRuneInString(text)
	previous, _ := utf8.DecodeLastRuneInString(text[:len(text)-size])
	return korean.IsHangul(last) && !korean.IsHangul(previous)
}

// cleanLabel strips a label of its bullet, colon and stars.
func cleanLabel(text string) string {
	text = tidy(text)
	if rest := text[len(bullet().FindString(text)):]; rest != "" {
		text = rest
	}
	if strings.Count(text, ")") > strings.Count(text, "(") || strings.ContainsAny(text, "｣」") && !strings.ContainsAny(text, "｢「") {
		text = footnoteMark().ReplaceAllString(text, "$1")
	}
	return strings.Trim(text, " :：;*※")
}

var footnoteMark = pattern(`([가-힣)])\d{1,2}[)｣」]`)

func letterCount(text string) int { return utf8.RuneCountInString(korean.Letters(text)) }

// hangulCount measures a label without its translation or its remarks.
func hangulCount(text string) int {
	count := 0
	for _, r := range withoutGloss(text) {
		if korean.IsHangul(r) {
			count++
		}
	}
	return count
}

func hasLetters(text string) bool { return strings.ContainsFunc(text, korean.IsLetter) }

func isSentence(text string) bool {
	return sentenceEnd().MatchString(lastRunes(strings.TrimSpace(text), 8))
}

func isNote(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "※") || strings.HasPrefix(text, "*") || strings.HasPrefix(text, "☞") || strings.HasPrefix(text, "#")
}

// longestLabel is the most Hangul letters that a label or heading has.
const longestLabel = 26

// readsAsLabel reports whether text could be a label or a heading.
func readsAsLabel(text string) bool {
	return len(text) < 400 && hasLetters(text) && hangulCount(text) <= longestLabel && letterCount(text) < 110 &&
		!isSentence(withoutGloss(text))
}

func lastRunes(text string, n int) string {
	at := len(text)
	for ; n > 0 && at > 0; n-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return text[at:]
}

func firstRunes(text string, n int) string {
	for at := range text {
		if n == 0 {
			return text[:at]
		}
		n--
	}
	return text
}

// namedUnit returns the unit that a label or a note names in brackets.
func namedUnit(text string) string {
	text = otherEnding().ReplaceAllString(text, "")
	if note := unitNote().FindStringSubmatch(text); note != nil {
		if money := moneyUnit().FindStringSubmatch(note[1]); money != nil {
			return korean.Letters(money[1])
		}
	}
	if match := unitInLabel().FindStringSubmatch(text); match != nil && match[1] != "인" {
		return strings.ReplaceAll(match[1], " ", "")
	}
	for _, remark := range gloss().FindAllString(text, -1) {
		if money := moneyUnit().FindStringSubmatch(remark); money != nil && !strings.ContainsAny(remark, "0123456789") {
			return korean.Letters(money[1])
		}
	}
	return ""
}

// indentOf counts the bytes of blank space that open text.
func indentOf(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isBlank)) }

// endOf returns where text ends, less its trailing blank space.
func endOf(text string) int { return len(strings.TrimRightFunc(text, isBlank)) }

func hasColon(text string) bool { return hasAnyOf(text, ":：") }

// hasAnyOf is [strings.ContainsAny], which is far slower for a few runes beyond ASCII.
func hasAnyOf(text, runes string) bool {
	return strings.ContainsFunc(runes, func(r rune) bool { return strings.ContainsRune(text, r) })
}

// withoutGloss drops what stands in brackets.
func withoutGloss(text string) string {
	if !strings.ContainsAny(text, "([") {
		return text
	}
	return gloss().ReplaceAllString(text, "")
}

func hasShape(text string, shapes ...korean.Shape) bool {
	return slices.Contains(shapes, korean.ShapeOf(text))
}

var ordinalOpener = pattern(`^(?:[가나다라마바사]|\d+)\.`)
