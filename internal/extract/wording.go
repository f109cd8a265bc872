package extract

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// pattern compiles, on first use, a regular expression in which · stands for one
// blank character of any width.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.ReplaceAll(expression, "·", `[ \t\x{A0}\x{3000}]`))
	})
}

// The last seal mark is Hancom's private-use character for a circled 인.
const sealMark = `[(\[]·*(?:인|印|직인|날인|(?:법인)?인감|사인|(?:자필)?·*서·*명|[Ss]ignature)(?:·*(?:또는|혹은|및|/|or|,)·*(?:인|印|날인|서명|직인|seal))?·*(?:날인|생략)?·*[)\]]` +
	`|서명·*(?:또는|/)·*(?:인|날인)|[㊞\x{F012B}]`

const units = `백만원|천원|만원|억원|원정?|개월|세대|시간|학년|학기|요일|년|월|일|시|분|명|인|세|개|대|건|회|부|매|동|호|층|급|점|평|%|㎡|kg|cm`

var (
	seal     = pattern(sealMark)
	remark   = pattern(`\([^()]*\)|\[[^\[\]]*\]`)
	bullet   = pattern(`^·*(?:[-–*※•‣￮◦○●◎◇◆□■▪▶▷☞❍ㅇㆍ∙\x{B7}\x{E000}-\x{F8FF}\x{F0000}-\x{FFFFD}①-⑳]|\(?\d{1,2}[.)]|\(?[가나다라마바사아자차][.)]|[Ⅰ-Ⅹ]\.?)·*`)
	footnote = pattern(`([가-힣])\d\)$`)
	spread   = pattern(`^[가-힣](?:\s+[가-힣])+$`)
	sentence = pattern(`(?:[가-힣]다|[세시]요|[시십]오|니까|바람|것)[.?]?\)?$`)
	note     = pattern(`^\s*[※*☞#]`)
	// A stand-in holds the place of a value: ○○○, 000-0000, 홍길동.
	standIn = pattern(`[○◯〇△□◇]·?[○◯〇△□◇]|(?:^|[^A-Za-z])(?:OO+|oo+|[Xx×]{2,})(?:$|[^A-Za-z])|ㅇㅇ|(?:^|[^\d,.:])00+(?:$|[^\d])|-0000(?:$|\D)|홍·*길·*동|\{\{|_{2,}|(?i:yyyy)|^[(<\[]?(?:작성·?)?예·*(?:시|[):])|^(?i:ex)·*[).:]`)
	// A frame is what a form prints around a value that nobody has written.
	frame        = pattern(`^(?:[^\pL\pN]|금|일금|만|총|제|약|매주|매월|우|부터|까지|https?|www|` + units + `)*$`)
	openGap      = pattern(`[(\[]·{2,}|·{2,}[)\]]|(?:^|[^\d\s])·{2,}(?:` + units + `)(?:$|[^가-힣])|(?:^|\D)년·*월|(?:^|\D)월·+일|\.·{2,}\.`)
	instruction  = pattern(`(?:(?:작성|기재|기입|입력|서술|표기|명시|첨부|참조|선택|요약|생략)(?:·*(?:합니다|요망|함|란|가능))?|[세시]요|[시십]오|바랍니다|바람|할·*것|적습니다|이내|경우)[.)]*$`)
	aboutWriting = pattern(`작성|기재|기입|입력|서술|표기|명시|첨부|요약|적습|적어|적으`)
	// A stub is printed for the filler to continue or to circle: 010-, 1. 2., 남 / 여.
	stub = pattern(`^(?:\d+-|(?:\d\.\s*(?:\([^()]*\)\s*)?)+|귀·*[하중]|남·*[,/\x{B7}ㆍ]·*여|사·*진\s[\s\S]*)$`)
	// These label what a form tells its reader, and never what it asks.
	noticeLabel = pattern(`수집|이용목적|보유.*기간|이용기간|제공받는|제공.*(?:항목|목적)|처리기간|수수료|(?:구비|첨부|제출|증빙)서류|^(?:붙임|첨부|별첨|단위|참고|주|예|예시|기준|근거)$|유의|불이익|거부|효력|사진|주의|안내|문의처|^문의$|접수|제출처|작성(?:요령|방법)|배점|평가(?:항목|기준|요소|방법|내용)|확인사항|처리절차|처리기한|관계법[률령]|관련법령|^(?:보존|제공|법적)(?:항목|근거|기간)|조회대상|조회에관한|제공에관한`)
)

// A lexicon judges wording by a vocabulary.
type lexicon struct {
	words  *vocab.Vocabulary
	parsed map[string]vocab.Phrase
}

func newLexicon(words *vocab.Vocabulary) lexicon {
	return lexicon{words, map[string]vocab.Phrase{}}
}

// Parse keeps its answers, since each cell is asked about many times.
func (l lexicon) Parse(text string) vocab.Phrase {
	phrase, ok := l.parsed[text]
	if !ok {
		phrase = l.words.Parse(text)
		l.parsed[text] = phrase
	}
	return phrase
}

// namesAttribute reports whether text is a label such as 주소, which no value is.
func (l lexicon) namesAttribute(text string) bool {
	return l.knows(text) && l.Parse(bare(text)).Head().Class.IsAttribute()
}

var bilingual = pattern(`^([가-힣][가-힣\s]*?)\s+[A-Z][a-z]+(?:\s+[A-Za-z.]+)+$`)

// isBilingualLabel reports whether text is a label followed by its English.
func (l lexicon) isBilingualLabel(text string) bool {
	match := bilingual().FindStringSubmatch(text)
	if match == nil {
		return false
	}
	head := l.Parse(match[1]).Head().Class
	return head.IsAttribute() || head == vocab.Generic
}

// knows reports whether text is made of known words alone.
func (l lexicon) knows(text string) bool {
	text = bare(text)
	phrase := l.Parse(text)
	return len(phrase) > 0 && !phrase.HasClass(vocab.Unknown) && !strings.ContainsAny(text, "0123456789")
}

// asks reports whether text is a known label that could not be a value itself,
// as 대표 or 교육 could.
func (l lexicon) asks(text string) bool {
	head := l.Parse(bare(text)).Head()
	return l.knows(text) && (head.Class.IsAttribute() || head.Class == vocab.Generic || head.Sense == "total")
}

// bare returns a label without its bullet and remarks, on one line.
func bare(text string) string {
	text = tidyLabel(text)
	if rest := tidyLabel(remark().ReplaceAllString(text, "")); korean.Letters(rest) != "" {
		return rest
	}
	return strings.Trim(text, "()[] ")
}

// tidyLabel strips a label of its bullet and colon, and closes up words that
// are spread out: "1. 성   명 :" becomes "성명".
func tidyLabel(text string) string {
	words := strings.Fields(text[len(bullet().FindString(text)):])
	var label strings.Builder
	for i, word := range words {
		if i > 0 && (length(words[i-1]) > 1 || length(bareWord(word)) > 1) {
			label.WriteByte(' ')
		}
		label.WriteString(word)
	}
	return footnote().ReplaceAllString(strings.Trim(label.String(), " :：;*※"), "$1")
}

func bareWord(word string) string {
	word, _, _ = strings.Cut(word, "(")
	return strings.TrimRight(word, ":：)")
}

// tidyValue drops the spaces that only lay a value out.
func tidyValue(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

func length(text string) int { return utf8.RuneCountInString(text) }

// isSpecific reports whether text has a shape that a form's own words seldom
// have: a name, a number, a date, an address.
func (l lexicon) isSpecific(text string) bool {
	switch korean.ShapeOf(text) {
	case korean.ShapeText:
		return (korean.LooksLikePerson(text) || korean.LooksLikeOrganisation(text)) && !l.knows(text)
	case korean.ShapeProse, korean.ShapeYesNo:
		return false
	default:
		return true
	}
}

// isFormText reports whether text says of itself that it is no value.
func isFormText(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	first = strings.TrimSpace(first)
	return frame().MatchString(text) && korean.ShapeOf(first) != korean.ShapeYesNo ||
		note().MatchString(text) || standIn().MatchString(first) || openGap().MatchString(text) ||
		isInstruction(first) || stub().MatchString(strings.TrimSpace(text)) || remark().FindString(first) == first
}

// isInstruction tells guidance from a filler's own sentences, which may end as politely.
func isInstruction(line string) bool {
	return instruction().MatchString(line) && (length(line) < 40 || aboutWriting().MatchString(line))
}

func isNotice(label string) bool { return noticeLabel().MatchString(korean.Letters(bare(label))) }

// inGuideInk reports whether the letters from start to end are all set apart
// by colour, paleness or italics. A link is blue without being a guide.
func inGuideInk(paragraph *hwp.Paragraph, start, end int) bool {
	text := paragraph.Text()
	if shape := korean.ShapeOf(strings.TrimSpace(text[start:end])); (shape == korean.ShapeEmail || shape == korean.ShapeURL) &&
		paragraph.ShapeAt(start).Underline {
		return false
	}
	return !slices.ContainsFunc(paragraph.Runs(), func(run hwp.Run) bool {
		from, to := max(run.Start, start), min(run.End, end)
		colour := run.Shape.Color
		brightest, darkest := max(colour.R, colour.G, colour.B), min(colour.R, colour.G, colour.B)
		guide := run.Shape.Italic || brightest-darkest > 90 && brightest > 150 || darkest > 100 && darkest < 235
		return from < to && !guide && korean.Letters(text[from:to]) != ""
	})
}
