package stamp

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
)

// pattern compiles an expression in which · stands for any white space.
func pattern(expression string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(expression, "·", `[\s\x{A0}\x{3000}]`))
}

const markWord = `(?:(?:법인|사용|대표자?)?·*(?:인·*감|직·*인)|인|印|날·*인|도장|사인|(?:자필|전자)?·*서·*명|(?i:signature|seal))`

// leadingMark matches a mark at the start of a text. U+F012B is Hancom's own ㊞.
var leadingMark = pattern(`^·*(?:([(\[（]·*` + markWord + `(?:·*(?:또는|혹은|및|/|or|,)?·*` + markWord + `)*·*[)\]）]` +
	`|서명·*(?:또는|/)·*날?인|[㊞\x{F012B}])|([인印])·*$)`)

// A mark is the bytes start to end of a paragraph, which ask for a seal.
type mark struct {
	*hwp.Paragraph
	start, end int
}

func markAt(p *hwp.Paragraph, offset int) (mark, bool) {
	found := leadingMark.FindStringSubmatchIndex(p.Text()[offset:])
	if found == nil {
		return mark{}, false
	}
	return mark{p, offset + max(found[2], found[4]), offset + max(found[3], found[5])}, true
}

// isHandwritten reports whether the mark takes nothing but a signature by hand.
func (m mark) isHandwritten() bool { return korean.Letters(m.Text()[m.start:m.end]) == "자필서명" }

// A signature is a mark and the name that the fill wrote ahead of it.
type signature struct {
	mark
	name  string
	keys  []string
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

// endsOf returns the offset after each occurrence of a name that is not part of
// a longer word.
func endsOf(name, text string) []int {
	var ends []int
	for at := 0; ; {
		i := strings.Index(text[at:], name)
		if i < 0 {
			return ends
		}
		before, _ := utf8.DecodeLastRuneInString(text[:at+i])
		at += i + len(name)
		if after, _ := utf8.DecodeRuneInString(text[at:]); !unicode.IsLetter(before) && !unicode.IsLetter(after) {
			ends = append(ends, at)
		}
	}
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
