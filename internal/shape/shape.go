// Package shape fits a value to a blank: into a date skeleton, over digit
// boxes, in thousands of won, as a tick.
//
// The mapper renders each candidate to see whether it suits, and the writer
// renders the same entry again to write it, so the two cannot disagree.
package shape

import (
	"errors"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/locale"
)

// A Write is the text for one gap.
type Write struct {
	Blank *form.Blank
	Gap   form.Gap
	Text  string
}

// A Rendering is an entry's value, cut to fit.
type Rendering struct {
	// Text is the value as a person would say it.
	Text   string
	Writes []Write
	// Corrects is set where a year that the form has printed is replaced.
	Corrects bool
}

// The codes of an [Error].
const (
	UnknownBlank = "unknown-blank"
	MissingKey   = "missing-key"
	BadTransform = "bad-transform"
	WrongType    = "wrong-type"
	TooLong      = "too-long"
	NoOption     = "no-option"
	Contradicts  = "contradicts-form"
)

// An Error says why an entry cannot be written. It never holds a value.
type Error struct {
	Code   string
	detail string
}

func (e *Error) Error() string { return e.Message(locale.English) }

// Message names the cause and what to do.
func (e *Error) Message(lang locale.Language) string {
	switch e.Code {
	case UnknownBlank:
		return lang.Format("the form has no blank %s; seogi inspect lists its blanks", "양식에 없는 빈칸입니다(%s). seogi inspect로 빈칸 목록을 확인하세요", e.detail)
	case MissingKey:
		return lang.Format("the data has no value for %s", "데이터에 %s 값이 없습니다", e.detail)
	case BadTransform:
		return lang.Format("the transform cannot be read (%s); see docs/plans.md", "변환식을 읽을 수 없습니다(%s). docs/plans.md를 참고하세요", e.detail)
	case TooLong:
		return lang.Text("the value has more characters than there are boxes", "값의 글자 수가 칸 수보다 많습니다")
	case NoOption:
		return lang.Text("the value is none of the options; spell it as the form does", "값과 맞는 선택지가 없습니다. 양식에 적힌 대로 써 주세요")
	case Contradicts:
		return lang.Text("the value differs from what the form has already printed", "값이 양식에 이미 인쇄된 내용과 다릅니다")
	}
	return lang.Format("the value is not of the sort that the blank takes (%s)", "빈칸에 맞는 종류의 값이 아닙니다(%s)", e.detail)
}

// A Shaper renders entries for one form and one record.
type Shaper struct {
	slots map[string][]*form.Blank
	data  formula.Data
}

// New returns a shaper.
func New(analysis *form.Analysis, data form.Record) *Shaper {
	return &Shaper{slots: analysis.Slots(), data: formula.NewData(data)}
}

// Render works out an entry's value and cuts it to its blanks. Any error is an [*Error].
func (s *Shaper) Render(entry form.Entry) (Rendering, error) {
	blanks := s.slots[entry.Blank]
	if len(blanks) == 0 {
		return Rendering{}, &Error{UnknownBlank, entry.Blank}
	}
	value, err := s.value(entry)
	if err != nil {
		return Rendering{}, err
	}
	if blanks[0].Kind == form.KindCheck {
		return tick(blanks, value)
	}
	// A literal for one box of a series is that box's own text.
	if blank := blanks[0]; entry.Value != nil && len(blanks) == 1 && (blank.Series != "" || value.Text == "" && len(blank.Gaps) == 1) {
		return Rendering{Text: value.Text, Writes: []Write{{blank, blank.Gaps[0], value.Text}}}, nil
	}
	return fill(blanks, value)
}

func (s *Shaper) value(entry form.Entry) (formula.Value, error) {
	if entry.Value != nil {
		return formula.Value{Text: *entry.Value}, nil
	}
	expr, err := formula.Decode(entry.Keys, entry.Transform)
	if err != nil {
		return formula.Value{}, &Error{BadTransform, err.Error()}
	}
	value, err := s.data.Eval(expr)
	if missing, ok := errors.AsType[*formula.MissingKeyError](err); ok {
		return value, &Error{MissingKey, missing.Key}
	} else if err != nil {
		return value, &Error{WrongType, entry.Transform}
	}
	return value, nil
}

// fill renders a value into blanks that are not options.
func fill(blanks []*form.Blank, value formula.Value) (Rendering, error) {
	var writes []Write
	for _, blank := range blanks {
		for _, gap := range blank.Gaps {
			writes = append(writes, Write{Blank: blank, Gap: gap})
		}
	}
	rendering := Rendering{Text: value.Text, Writes: writes}
	var err error
	switch writes[0].Gap.Piece {
	case form.PieceWhole, form.PieceSpelled:
		err = rendering.whole(value)
	case form.PieceLetter:
		err = rendering.letters(value)
	case form.PieceGroup:
		err = rendering.groups(value)
	case form.PieceDigit, form.PieceSpare:
		err = rendering.digits(value)
	case form.PieceYears, form.PieceMonths, form.PieceDays:
		err = rendering.duration(value)
	default:
		err = rendering.dates(value)
	}
	if err != nil {
		return Rendering{}, err
	}
	rendering.Writes = slices.DeleteFunc(writes, func(write Write) bool { return write.Text == "" })
	return rendering, nil
}

func wrongType(blank *form.Blank) error { return &Error{WrongType, string(blank.Expects.Type)} }
