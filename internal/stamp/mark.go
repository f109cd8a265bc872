package stamp

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// pattern is an expression in which · stands for any white space.
func pattern(expression string) func() *lazy.Pattern {
	return lazy.Regexp(strings.ReplaceAll(expression, "·", `[\s\x{A0}\x{3000}]`))
}

const markWord = `(?:(?:법인|사용|대표자?)?·*(?:인·*감|직·*인)|인|印|날·*인|도장|사인|(?:자필|전자)?·*서·*명|(?i:signature|seal))`

// leadingMark matches a mark at the start of a text. U+F012B is Hancom's own ㊞.
var leadingMark = pattern(`^·*(?:([(\[（]·*` + markWord + `(?:·*(?:또는|혹은|및|/|or|,)?·*` + markWord + `)*·*[)\]）]` +
	`|서명·*(?:또는|/)·*날?인|[㊞\x{F012B}])|([인印]|직·*인|날·*인)·*$)`)

// A mark is the bytes start to end of a paragraph, which ask for a seal.
type mark struct {
	*hwp.Paragraph
	start, end int
}

func markAt(p *hwp.Paragraph, offset int) (mark, bool) {
	found := leadingMark().FindStringSubmatchIndex(p.Text()[offset:])
	if found == nil {
		return mark{}, false
	}
	return mark{p, offset + max(found[2], found[4]), offset + max(found[3], found[5])}, true
}

// isHandwritten reports whether the mark takes nothing but a signature by hand.
func (m mark) isHandwritten() bool { return korean.Letters(m.Text()[m.start:m.end]) == "자필서명" }

// A signature is a mark and the name ahead of it.
type signature struct {
	mark
	name string
	keys []string
	// blank is where the fill wrote the name, or nil if the form has it printed.
	blank *form.Blank
}

func (j *Job) signatures() []signature {
	var found []signature
	slots := j.Analysis.Slots()
	for _, outcome := range j.Report.Outcomes {
		blanks := slots[outcome.Blank]
		if outcome.Status != form.StatusSuccess || len(blanks) == 0 || !j.isName(blanks[0], outcome) {
			continue
		}
		for _, address := range outcome.Places {
			place, err := j.Document.Place(address)
			if err != nil {
				continue // an edit since the fill has removed it
			}
			for _, m := range marksAfter(place, outcome.Value) {
				found = append(found, signature{m, outcome.Value, outcome.Keys, blanks[0]})
			}
		}
	}
	return append(found, j.printedSignatures(found)...)
}

// printedSignatures finds the names that the form already had ahead of a mark,
// as an issuer's own certificate does: the signer's, or else those of the data.
func (j *Job) printedSignatures(written []signature) []signature {
	var names []signature
	for _, fact := range j.Data {
		if fact.Key == j.Signer || j.Signer == "" && j.readKey(fact.Key).namesFiller() {
			names = append(names, signature{name: fact.Value, keys: []string{fact.Key}})
		}
	}
	if len(names) == 0 && j.Signer != "" {
		names = []signature{{name: j.Signer}}
	}
	var found []signature
	filled := j.filledForms()
	for _, place := range j.Document.Places() {
		for _, s := range names {
			for _, s.mark = range marksAfter(place, s.name) {
				number, known := j.formOf(s.Paragraph)
				if (!known || filled[number]) && !slices.ContainsFunc(written, func(w signature) bool { return w.mark == s.mark }) {
					found = append(found, s)
				}
			}
		}
	}
	return found
}

func (j *Job) isName(blank *form.Blank, outcome form.Outcome) bool {
	return blank.OffLimits == "" && blank.Expects.Type == form.TypeText && korean.Letters(outcome.Value) != "" &&
		(blank.Signed || slices.ContainsFunc(outcome.Keys, func(key string) bool { return j.readKey(key).isName }))
}

// marksAfter finds the marks that follow a name in a place: in its line or, if
// it ends that, alone in the next paragraph or at the start of the next cell.
func marksAfter(place hwp.Place, name string) []mark {
	var marks []mark
	paragraphs := place.Paragraphs()
	for i, p := range paragraphs {
		for _, end := range endsOf(name, p.Text()) {
			m, ok := markAt(p, end)
			if !ok && isBlank(p.Text()[end:]) {
				m, ok = markOpening(paragraphs[i+1:], p.Cell())
			}
			if ok {
				marks = append(marks, m)
			}
		}
	}
	return marks
}

// office matches the title that follows an organisation's name: 가나협회장.
var office = pattern(`^(?:·?(?:회·*장|원·*장|이사장|총·*장|교·*장|사·*장|대·*표(?:·*이·*사|자)?)|·*장)`)

// endsOf returns the offset after each occurrence of a name that is not part of
// a longer word. The name may be spread: 홍 길 동.
func endsOf(name, text string) []int {
	name = strings.Join(strings.Fields(name), "")
	first, _ := utf8.DecodeRuneInString(name)
	var ends []int
	for start, r := range text {
		if r != first {
			continue
		}
		rest, found := cutSpread(text[start:], name)
		if before, _ := utf8.DecodeLastRuneInString(text[:start]); !found || unicode.IsLetter(before) {
			continue
		}
		if !korean.LooksLikePerson(name) {
			rest = rest[len(office().FindString(rest)):]
		}
		if after, _ := utf8.DecodeRuneInString(rest); !unicode.IsLetter(after) {
			ends = append(ends, len(text)-len(rest))
		}
	}
	return ends
}

// cutSpread is [strings.CutPrefix] that allows spaces between the characters.
func cutSpread(text, prefix string) (rest string, found bool) {
	for _, r := range prefix {
		if text, found = strings.CutPrefix(strings.TrimLeftFunc(text, unicode.IsSpace), string(r)); !found {
			break
		}
	}
	return text, found
}

// markOpening returns the mark that opens the next text: among the paragraphs,
// or else in the cells to the right of cell, which may be nil.
func markOpening(paragraphs []*hwp.Paragraph, cell *hwp.Cell) (mark, bool) {
	for {
		if i := slices.IndexFunc(paragraphs, func(p *hwp.Paragraph) bool { return !isBlank(p.Text()) }); i >= 0 {
			return markAt(paragraphs[i], 0)
		}
		if cell != nil {
			cell = rightOf(cell)
		}
		if cell == nil {
			return mark{}, false
		}
		paragraphs = cell.Paragraphs()
	}
}

func rightOf(cell *hwp.Cell) *hwp.Cell {
	return cell.Table().At(cell.Row(), cell.Col()+cell.ColSpan())
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
