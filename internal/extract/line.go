package extract

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// A scan finds the values among the form's words in one place.
type scan struct {
	lexicon
	place  hwp.Place
	fields map[*hwp.Paragraph][]*hwp.Field
	// label is that of the place, from another cell.
	label string
	// labelInside is set where the place opens with its own label.
	labelInside bool
	// labelEnd is where that label ends in the text of the place.
	labelEnd int
	// nearBoxes is set where an empty box stands in or next to the place.
	nearBoxes bool
	finds     []*find
}

// A line is the text between two line or paragraph breaks.
type line struct {
	paragraph *hwp.Paragraph
	index     int // of the paragraph in its place
	offset    int // of text in the paragraph
	inPlace   int // the same, in the place
	text      string
}

const (
	fullDate     = `(?:19|20)·?\d\d·*(?:년(?:\(\w+\))?·*\d{1,2}·*월(?:\(\w+\))?·*\d{1,2}·*일(?:\(\w+\))?|[.-]·*\d{1,2}·*[.-]·*\d{1,2}(?:·?\.)?)`
	dateSkeleton = "      년     월     일"
)

var (
	dateLine     = pattern(`(?m)(?:^·*|·{3,}|\t)(` + fullDate + `)(?:·*$|·{3,}|\t)`)
	colon        = pattern(`[\pL)☎]\d?\)?·*[:：;]`)
	bracketLabel = pattern(`(?:^|·)[(\[]·*([^()\[\]:]{1,12})[)\]]`)
	gapAhead     = pattern(`^·{2,}(?:\.|(?:` + units + `)(?:$|[^가-힣\s]|·+[^가-힣\s]|·+[월일]|·*$))`)
	// A framed quantity is a number between printed words: 만 34세, 매월 25일, [46.2㎡].
	framedQuantity = pattern(`(?:^|[\s(])(?:만|총|매주|매월|1일|1주)·*([\d,.]+)·*(?:` + units + `)|\[·*([\d,.]+)·*(?:` + units + `)\]|^·*제·*(\d[\d-]*)·*호·*$`)
	wideSpace      = pattern(`\t|·{3,}`)
	valueEnd       = pattern(`※|[` + emptyBoxes + tickedBoxes + `]|\[·*[√✓]?·*\]|` + sealMark)
	word           = pattern(`(?:\([^()]*\)|[^\s\x{3000}])+`)
	definedTerm    = pattern(`·*\(·*이하·*["“‘']?([^"”’'\s)]+)[^()]*\)(?:[과와](?:\([과와]\))?)?`)
	spelledAmount  = pattern(`금·*([일이삼사오육칠팔구십백천만억조]{2,})·*원`)
	signedAmount   = pattern(`[₩￦\\]·*(\d[\d,]{3,})`)
)

func (s *scan) run() []*find {
	var lines []line
	inPlace := 0
	for i, paragraph := range s.place.Paragraphs() {
		s.findControls(i, paragraph)
		offset := 0
		for text := range strings.SplitSeq(paragraph.Text(), "\n") {
			if strings.TrimSpace(text) != "" {
				lines = append(lines, line{paragraph, i, offset, inPlace, text})
			}
			offset, inPlace = offset+len(text)+1, inPlace+len(text)+1
		}
	}
	for _, l := range lines {
		s.findTicks(l)
		if note().MatchString(l.text) {
			continue
		}
		openers := s.openers(l.text)
		s.findAfterLabels(l, openers)
		s.findDates(l)
		s.findSigners(l)
		s.findAmounts(l)
		if len(l.text) < 60 {
			s.findQuantities(l, 0, len(l.text), s.label)
		}
		s.findUnlabelled(l, openers, l == lines[0])
	}
	slices.SortStableFunc(s.finds, func(a, b *find) int { return cmp.Or(a.line-b.line, a.start-b.start) })
	return s.finds
}

// findControls adds the filled click-here fields and the ticked check boxes.
func (s *scan) findControls(index int, paragraph *hwp.Paragraph) {
	for _, field := range s.fields[paragraph] {
		start, end := field.Range()
		if text := tidyValue(field.Text()); field.Filled() && text != tidyValue(field.Guide()) && text != field.Name() && !isFormText(text) {
			s.finds = append(s.finds,
				&find{place: s.place, line: index, start: start, end: end, text: withoutParticle(text), label: cmp.Or(field.Name(), s.label), field: field})
		}
	}
	for _, box := range paragraph.Boxes() {
		if start, end := box.Range(); box.Checked() {
			s.finds = append(s.finds, &find{place: s.place, line: index, start: start, end: end, text: box.Caption(), label: s.label, tick: true, box: box})
		}
	}
}

var nameAndParticle = pattern(`^([가-힣]{3})[을를은는과와]$`)

// withoutParticle drops the particle that a name in a sentence was typed with.
func withoutParticle(text string) string {
	if match := nameAndParticle().FindStringSubmatch(text); match != nil && korean.LooksLikePerson(match[1]) && !korean.LooksLikePerson(text) {
		return match[1]
	}
	return text
}

// isFree reports whether no find and no field has any of the bytes of a line.
func (s *scan) isFree(l line, start, end int) bool {
	start, end = start+l.offset, end+l.offset
	return !slices.ContainsFunc(s.finds, func(f *find) bool { return f.line == l.index && f.start < end && start < f.end }) &&
		!slices.ContainsFunc(s.fields[l.paragraph], func(field *hwp.Field) bool {
			from, to := field.Range()
			return from < end && start < to
		})
}

// add records the text from start to end as a value, unless it is the form's.
func (s *scan) add(l line, start, end int, label string) *find {
	const padding = " \t\u00a0\u3000_"
	start = end - len(strings.TrimLeft(l.text[start:end], padding))
	end = start + len(strings.TrimRight(l.text[start:end], padding+",/"))
	text := l.text[start:end]
	if !s.isFree(l, start, end) || isFormText(text) || gapAhead().MatchString(l.text[end:]) || inGuideInk(l.paragraph, l.offset+start, l.offset+end) {
		return nil
	}
	f := &find{place: s.place, line: l.index, start: l.offset + start, end: l.offset + end, text: tidyValue(text), label: label, blank: strings.Repeat(" ", 12)}
	s.finds = append(s.finds, f)
	return f
}

// An opener is a label that a value may follow in the same line.
type opener struct{ start, end int }

// openers finds the labels of a line: "성명 :" and "(전화)".
func (l lexicon) openers(text string) []opener {
	var found []opener
	for _, match := range bracketLabel().FindAllStringSubmatchIndex(text, -1) {
		rest := strings.TrimSpace(text[match[1]:])
		if l.isBracketLabel(text[match[2]:match[3]]) && !strings.HasPrefix(rest, ":") && !seal().MatchString(text[match[0]:match[1]]) {
			found = append(found, opener{match[0], match[1]})
		}
	}
	from := 0
	for _, match := range colon().FindAllStringIndex(text, -1) {
		if !strings.HasPrefix(text[match[1]:], "//") {
			found = append(found, opener{from + l.labelStart(text[from:match[1]], from > 0), match[1]})
			from = match[1]
		}
	}
	slices.SortFunc(found, func(a, b opener) int { return a.end - b.end })
	return found
}

func (l lexicon) isBracketLabel(text string) bool {
	return length(strings.TrimSpace(text)) > 1 && (l.asks(text) || l.knows(text) && l.Parse(text).Head().Class == vocab.Facet) || text == "집" || text == "우"
}

func (l lexicon) opensWithBracketLabel(text string) bool {
	openers := l.openers(text)
	return len(openers) > 0 && openers[0].start == 0
}

// labelStart returns where the label begins that ends text. Where a value comes
// first, the label is no more than the known words.
func (l lexicon) labelStart(text string, afterValue bool) int {
	if open := strings.LastIndexByte(text, '('); open > strings.LastIndexByte(text, ')') {
		return open
	}
	words := word().FindAllStringIndex(strings.TrimRight(text, ":：; "), -1)
	if len(words) == 0 {
		return 0
	}
	i := len(words) - 1
	for ; i > 0; i-- {
		this, previous := text[words[i][0]:words[i][1]], text[words[i-1][0]:words[i-1][1]]
		isSpread := length(bareWord(this)) == 1 && length(previous) == 1 && korean.IsHangul([]rune(previous)[0])
		if !isSpread && (wideSpace().MatchString(text[words[i-1][1]:words[i][0]]) || afterValue && (i == 1 || !l.knows(previous))) {
			break
		}
	}
	return words[i][0]
}

// findAfterLabels adds the values that follow their labels.
func (s *scan) findAfterLabels(l line, openers []opener) {
	for i, o := range openers {
		end := len(l.text)
		if i+1 < len(openers) {
			end = max(openers[i+1].start, o.end)
		}
		if hasMarks(l.text[o.end:end]) && !strings.ContainsAny(l.text[o.end:end], "0123456789") {
			continue
		}
		if s.findQuantities(l, o.end, end, bare(l.text[o.start:o.end])) {
			continue
		}
		end = o.end + valueLength(l.text[o.end:end])
		label, value := bare(strings.TrimLeft(l.text[o.start:o.end], " (")), tidyValue(l.text[o.end:end])
		specific := s.isSpecific(value)
		if length(label) > 16 || sentence().MatchString(value) || s.asks(value) || !specific && s.Parse(label).Head().Class == vocab.Unknown {
			continue
		}
		s.add(l, o.end, end, label)
	}
}

// findQuantities adds the framed quantities from start to end, and reports
// whether they open that stretch, which leaves no other value in it.
func (s *scan) findQuantities(l line, start, end int, label string) (opens bool) {
	for _, match := range framedQuantity().FindAllStringSubmatchIndex(l.text[start:end], -1) {
		from, to := max(match[2], match[4], match[6]), max(match[3], match[5], match[7])
		s.add(l, start+from, start+to, label)
		opens = opens || strings.TrimSpace(l.text[start:start+match[0]]) == "" || match[4] >= 0
	}
	return opens
}

// valueLength returns how much of text is the value that opens it.
func valueLength(text string) int {
	if stop := valueEnd().FindStringIndex(text); stop != nil {
		text = text[:stop[0]]
	}
	for _, space := range wideSpace().FindAllStringIndex(text, -1) {
		before, after := strings.TrimSpace(text[:space[0]]), text[space[1]:]
		// The pieces of a date or a period stand wide apart.
		continues := after != "" && (strings.ContainsAny(after[:1], "0123456789~") || strings.HasPrefix(after, "～")) &&
			strings.ContainsAny(before, "0123456789")
		if before != "" && !continues {
			text = text[:space[0]]
			break
		}
	}
	var open []int
	for at, r := range text {
		switch {
		case r == '(' || r == '[':
			open = append(open, at)
		case (r == ')' || r == ']') && len(open) == 0:
			return at
		case r == ')' || r == ']':
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		return open[0]
	}
	return len(text)
}

// findDates adds the dates that stand by themselves, as over a signature.
func (s *scan) findDates(l line) {
	for _, match := range dateLine().FindAllStringSubmatchIndex(l.text, -1) {
		if f := s.add(l, match[2], match[3], cmp.Or(s.label, signingDate)); f != nil {
			f.blank = dateSkeleton
		}
	}
}

// findSigners adds the names before a seal mark, and those that a contract
// defines: 김하늘(이하 "근로자"라 한다).
func (s *scan) findSigners(l line) {
	from := 0
	for _, match := range definedTerm().FindAllStringSubmatchIndex(l.text, -1) {
		if name := strings.TrimSpace(l.text[from:match[0]]); len(strings.Fields(name)) < 3 && s.isSpecific(name) {
			s.add(l, from, match[0], l.text[match[2]:match[3]])
		}
		from = match[1]
	}
	from = 0
	for _, match := range seal().FindAllStringIndex(l.text, -1) {
		words := word().FindAllStringIndex(l.text[from:match[0]], -1)
		if n := len(words); n > 0 {
			start, end := from+words[n-1][0], from+words[n-1][1]
			if n > 2 && spread().MatchString(l.text[from+words[n-3][0]:end]) && (n > 3 || s.label != "") {
				start = from + words[n-3][0]
			}
			if name := strings.Join(strings.Fields(l.text[start:end]), ""); s.isSpecific(name) {
				s.add(l, start, end, cmp.Or(tidyLabel(l.text[from:start]), s.label, "성명"))
			}
		}
		from = match[1]
	}
}

// findAmounts adds the sums of a labelled cell: 일금 오만 원정 (₩ 50,000).
func (s *scan) findAmounts(l line) {
	for _, match := range signedAmount().FindAllStringSubmatchIndex(l.text, -1) {
		if s.label == "" || s.add(l, match[2], match[3], s.label) == nil {
			continue
		}
		if words := spelledAmount().FindStringSubmatchIndex(l.text); words != nil {
			if f := s.add(l, words[2], words[3], s.label); f != nil {
				f.echo = true
			}
		}
	}
}

// findUnlabelled adds the value of the cell's own label: what stands in a line
// before any other label does.
func (s *scan) findUnlabelled(l line, openers []opener, isFirst bool) {
	start, end := 0, len(l.text)
	if len(openers) > 0 {
		end = openers[0].start
	}
	if text := s.place.Text(); isFirst && s.label == "" && l.paragraph.Cell() != nil && !hasMarks(l.text) {
		if n := s.labelLength(text); n > 0 {
			s.label, s.labelEnd, s.labelInside = tidyLabel(text[:n]), n, !strings.Contains(text[:n], "\n") && strings.HasPrefix(text[n:], "\n")
		}
	}
	start = max(s.labelEnd-l.inPlace, 0)
	if s.label == "" || start >= end || hasMarks(l.text) {
		return
	}
	end = start + valueLength(l.text[start:end])
	if open := strings.IndexByte(l.text[start:end], '('); open > 0 && !s.isFree(l, start+open, end) {
		end = start + open // the brackets ask for something else
	}
	if value := tidyValue(l.text[start:end]); s.labelInside && !s.namesAttribute(value) && !note().MatchString(value) || s.isSpecific(value) {
		s.add(l, start, end, s.label)
	}
}

// labelLength returns the length of the label that opens text, or 0 if there
// is none or no value follows it.
func (l lexicon) labelLength(text string) int {
	words := word().FindAllStringIndex(text, 9)
	for _, last := range slices.Backward(words) {
		label, rest := text[:last[1]], strings.TrimSpace(text[last[1]:])
		value, _, _ := strings.Cut(rest, "\n")
		value = tidyValue(value[:valueLength(value)])
		isNamePart := korean.Letters(label) == "성" || korean.Letters(label) == "명"
		switch {
		case !l.knows(label) && !isNamePart || l.isSpecific(text[last[0]:last[1]]):
		case value == "" || l.asks(text) || l.asks(value):
			return 0
		case l.isSpecific(value) && !yearLabel().MatchString(value), isNamePart && value == strings.ToUpper(value) && length(value) > 1:
			return last[1]
		case l.asks(label) && length(bare(label)) > 1 && strings.HasSuffix(korean.Letters(bare(label)), l.Parse(bare(label)).Head().Text):
			if spread().MatchString(text) || isTranslation(value) || bullet().MatchString(value) ||
				sentence().MatchString(value) || l.Parse(value).Head().Sense == "" {
				return 0
			}
			return last[1]
		}
	}
	return 0
}

// isTranslation reports whether text is English words, as under a Korean label.
func isTranslation(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLower) &&
		!strings.ContainsFunc(text, func(r rune) bool { return korean.IsHangul(r) || unicode.IsDigit(r) || r == '@' })
}
