package extract

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
)

// An answer is one value of the filler's, and the blank that it answers.
type answer struct {
	*form.Blank
	finds []*find
	// pieces says which part of the value each find is.
	pieces []form.Piece
	// values has one item, or one for each ticked option.
	values []string
	// printed is the value as the document spells it.
	printed string
	// guessed is set where the analyzer saw no blank.
	guessed bool
}

func (a *answer) value() string { return strings.Join(a.values, ", ") }

// slot is what a plan calls the answer's blank.
func (a *answer) slot() string { return cmp.Or(a.Series, a.ID) }

// gatherAnswers pairs finds with the blanks that erasing them left, and joins
// those that are pieces of one value.
func gatherAnswers(finds []*find, blankForm *form.Analysis) []*answer {
	blanksAt := map[string][]*form.Blank{}
	for i := range blankForm.Blanks {
		blank := &blankForm.Blanks[i]
		blanksAt[blank.At] = append(blanksAt[blank.At], blank)
	}
	var answers []*answer
	part := 1
	bySlot := map[string]*answer{}
	for i, f := range finds {
		if f.echo {
			continue
		}
		blank := blankOf(f, blanksAt[f.place.Address()])
		guessed := blank == nil
		if guessed {
			if f.label == "" || length(f.text) < 2 {
				continue
			}
			blank = &form.Blank{ID: fmt.Sprint(i), At: f.place.Address(), Context: form.Context{Label: f.label, Form: part}}
			if last := len(answers) - 1; last >= 0 && answers[last].At == blank.At {
				blank.Owner = answers[last].Owner
			}
		}
		part = blank.Form
		if blank.OffLimits != "" {
			continue
		}
		slot := cmp.Or(blank.Series, blank.ID)
		if bySlot[slot] == nil {
			bySlot[slot] = &answer{Blank: blank, guessed: guessed}
			answers = append(answers, bySlot[slot])
		}
		a := bySlot[slot]
		a.pieces = append(a.pieces, pieceOf(blank))
		if a.finds = append(a.finds, f); blank.Kind == form.KindCheck {
			a.values = append(a.values, cmp.Or(blank.Option, yes))
		}
	}
	for _, a := range answers {
		if a.printed = a.value(); a.Kind != form.KindCheck {
			a.printed = joinPieces(a)
			a.values = []string{normalise(a.printed, a.Blank)}
		}
	}
	return answers
}

func pieceOf(blank *form.Blank) form.Piece {
	if len(blank.Gaps) != 1 {
		return form.PieceWhole
	}
	return blank.Gaps[0].Piece
}

func blankOf(f *find, blanks []*form.Blank) *form.Blank {
	if i := slices.IndexFunc(blanks, f.fills); i >= 0 {
		return blanks[i]
	}
	// A label in a cell has its gap at the cell's end, wherever the value stood.
	if i := slices.IndexFunc(blanks, func(b *form.Blank) bool { return b.Kind == form.KindLabelInCell && bare(b.Label) == bare(f.label) }); i >= 0 && !f.tick {
		return blanks[i]
	}
	return nil
}

// joinPieces puts a value together from its boxes or its lines.
func joinPieces(a *answer) string {
	var value strings.Builder
	dateUnits := map[form.Piece]string{form.PieceYear: "년", form.PieceMonth: "월", form.PieceDay: "일"}
	for i, f := range a.finds {
		if unit := dateUnits[a.pieces[i]]; unit != "" && len(a.finds) > 1 && number().FindString(f.text) == f.text {
			value.WriteString(" " + f.text + unit)
			continue
		}
		if i > 0 {
			value.WriteString(separator(a, a.finds[i-1], f))
		}
		value.WriteString(f.text)
	}
	if len(a.finds) == 1 {
		return value.String()
	}
	return boxedNumber().ReplaceAllString(strings.TrimSpace(value.String()), "$1-$2")
}

// A resident number needs its hyphen to be known for one.
var boxedNumber = pattern(`^(\d\d[01]\d[0-3]\d)([1-8]\d{6})$`)

func separator(a *answer, previous, next *find) string {
	from, isCell := previous.place.(*hwp.Cell)
	switch {
	case previous.place == next.place && previous.line != next.line && a.Kind == form.KindProse:
		return "\n"
	case !isCell || previous.place == next.place:
		return " "
	}
	between := from.Table().At(from.Row(), from.Col()+from.ColSpan())
	switch piece := a.Gaps[0].Piece; {
	case between != nil && mark().MatchString(strings.TrimSpace(between.Text())):
		return strings.NewReplacer("－", "-", "–", "-").Replace(strings.TrimSpace(between.Text()))
	case piece == form.PieceEdge:
		return " ~ "
	case piece == form.PieceLetter && between != nil && hwp.Place(between) != next.place && between.Width() > from.Width()/2 && next.text[0] > '9':
		return " "
	case piece == form.PieceLetter || piece == form.PieceDigit || piece == form.PieceSpare:
		return ""
	}
	return "-"
}

const yearDotMonth = `['‘’]?(\d\d)\.(0[1-9]|1[0-2])\.?`

var (
	wholeDate   = pattern(`^` + fullDate + `$`)
	number      = pattern(`\d+`)
	notMoney    = pattern(`[율률%]|비중|수량|인원|[원건횟일]·?수|연도|번호`)
	exactSum    = pattern(`^(?:일?금·*)?([\d,]+)·*원·*정(?:\s*\([^()\d]*\))?$`)
	aboutTime   = pattern(`기간|시기|일정|[연년]월`)
	shortMonth  = pattern(yearDotMonth)
	shortMonths = pattern(`^` + yearDotMonth + `(?:·*~·*` + yearDotMonth + `)?$`)
	periodWords = pattern(`^(.*\d.*?)·*부터·*(.*\d.*?)·*까지$`)
)

// normalise makes a value stand on its own: a date is spelt one way, and an
// amount in thousands, as the form says elsewhere, is given in won.
func normalise(value string, blank *form.Blank) string {
	value = exactSum().ReplaceAllString(value, "${1}원")
	value = periodWords().ReplaceAllString(value, "$1 ~ $2")
	if start, end, ok := strings.Cut(strings.ReplaceAll(value, "～", "~"), "~"); ok && wholeDate().MatchString(strings.TrimSpace(start)) {
		return isoDate(strings.TrimSpace(start)) + " ~ " + isoDate(strings.TrimSpace(end))
	}
	if aboutTime().MatchString(blank.Label) && shortMonths().MatchString(value) {
		return shortMonth().ReplaceAllString(value, "20$1-$2")
	}
	n, unit, isNumber := korean.ParseNumber(value)
	scale := korean.Won(blank.Expects.Unit)
	if isNumber && unit == "" && scale > 1 && !notMoney().MatchString(blank.Label+" "+strings.Join(blank.RowHeaders, " ")) {
		return korean.FormatNumber(n.Mul(n, big.NewRat(scale, 1)), 0, true) + "원"
	}
	return isoDate(value)
}

func isoDate(text string) string {
	if !wholeDate().MatchString(text) {
		return text
	}
	parts := number().FindAllString(strings.ReplaceAll(text, " ", ""), 3)
	return fmt.Sprintf("%s-%02s-%02s", parts[0], parts[1], parts[2])
}
