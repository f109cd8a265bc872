package shape

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
)

// spellDate spells text, if it is a date, for a blank that must hold so many.
// It follows the blank's sample, and is compact where room is short.
func spellDate(text string, blank *form.Blank, dates int) string {
	date, ok := korean.ParseDate(text)
	if !ok || date.Year == 0 || !strings.ContainsAny(text, "-/") && date.Day == 0 {
		return text
	}
	clock := korean.Date{Hour: date.Hour, Minute: date.Minute, HasTime: date.HasTime}.String()
	digits, label := fmt.Sprintf("%04d%02d%02d", date.Year, date.Month, date.Day), strings.ToUpper(korean.Letters(blank.Label))
	switch room := blank.Expects.Room; {
	case date.Day > 0 && (strings.Contains(label, "8자리") || strings.Contains(blank.Label, "YYYYMMDD")):
		return digits
	case date.Day > 0 && (strings.Contains(label, "6자리") || strings.Contains(blank.Label, "YYMMDD")):
		return digits[2:]
	case date.Day > 0 && blank.Sample == "/" && dates == 1:
		return fmt.Sprintf("%d/%d", date.Month, date.Day)
	case date.Day > 0 && strings.Contains(blank.Sample, "년") && strings.Contains(blank.Sample, "일"):
		return strings.TrimSpace(fmt.Sprintf("%d년 %d월 %d일 %s", date.Year, date.Month, date.Day, clock))
	case date.Day > 0 && room > 0 && room < 8*dates:
		return strings.TrimSpace(fmt.Sprintf("%d.%02d.%02d %s", date.Year, date.Month, date.Day, clock))
	}
	return date.String()
}

// pieceForUnit returns the part of a date that stands before a lone 년, 월 or 일.
func pieceForUnit(blank *form.Blank, date korean.Date) (string, error) {
	n := map[string]int{"년": date.Year, "월": date.Month, "일": date.Day}[blank.Expects.Unit]
	if n == 0 {
		return "", wrongType(blank)
	}
	return strconv.Itoa(n), nil
}

// dates renders a date, a time or a period into the gaps of a skeleton.
func (r *Rendering) dates(value formula.Value) error {
	blank := r.Writes[0].Blank
	ends := []string{value.Text}
	if start, end, ok := korean.SplitPeriod(value.Text); ok {
		ends = []string{start, end}
	}
	if (len(ends) == 2) != (blank.Expects.Type == form.TypePeriod) {
		return wrongType(blank)
	}
	dates, isDate := make([]korean.Date, len(ends)), make([]bool, len(ends))
	for i, end := range ends {
		dates[i], isDate[i] = formula.Value{Text: end}.Date()
	}
	written := false
	for i := range r.Writes {
		write := &r.Writes[i]
		end := min(write.Gap.Index, len(ends)-1)
		switch {
		case write.Gap.Piece == form.PieceEdge:
			write.Text = spellDate(ends[end], write.Blank, 1)
		case !isDate[end] && end == 0:
			return wrongType(blank)
		case !isDate[end]:
			if i > 0 && r.Writes[i-1].Gap.Index == 0 {
				r.openEnd(write, ends[end])
			}
		default:
			if err := r.piece(write, dates[end]); err != nil {
				return err
			}
		}
		written = written || write.Text != ""
	}
	if !written || len(ends) == 1 && blank.Expects.Type == form.TypeDate && dates[0].Year == 0 {
		return wrongType(blank)
	}
	return nil
}

// openEnd puts a word such as 재직중 in place of the second half of a period's
// skeleton, which begins at the given gap. A half that spans lines stays empty.
func (r *Rendering) openEnd(first *Write, word string) {
	skeleton, last := first.Blank.Expects.Skeleton, r.Writes[len(r.Writes)-1].Gap
	end := last.End
	for _, mark := range []string{"일", "월", "."} {
		if strings.HasSuffix(skeleton, last.Text+mark) {
			end += len(mark)
		}
	}
	from := len(skeleton) - (end - first.Gap.Start)
	if first.Gap.Line != last.Line || from <= 0 || from >= len(skeleton) || !strings.ContainsAny(skeleton[:from], "~∼～") {
		return
	}
	if half := skeleton[from:]; strings.HasPrefix(half, first.Gap.Text) && (end > last.End || last.Text != "" && strings.HasSuffix(half, last.Text)) {
		first.Gap.End, first.Gap.Text, first.Gap.Mode = end, half, form.ModeExact
		first.Text = half[:min(len(half)-len(strings.TrimLeft(half, " ")), 1)] + word
	}
}

// piece sets the text of one gap, minding the digits already printed there.
func (r *Rendering) piece(write *Write, date korean.Date) error {
	gap := write.Gap
	n := map[form.Piece]int{
		form.PieceYear: date.Year, form.PieceShortYear: date.Year % 100, form.PieceMonth: date.Month, form.PieceDay: date.Day,
		form.PieceHour: date.Hour, form.PieceMinute: date.Minute,
	}[gap.Piece]
	isClock := gap.Piece == form.PieceHour || gap.Piece == form.PieceMinute
	if gap.Piece == form.PieceHour && date.HasTime {
		var ok bool
		if n, ok = hourAsPrinted(write, n); !ok {
			return &Error{Code: Contradicts}
		}
	}
	printed, _ := strconv.Atoi(strings.TrimSpace(gap.Text))
	switch {
	case gap.Piece == form.PieceWeekday && date.Day > 0:
		write.Text = date.Weekday()
	case isClock && !date.HasTime || !isClock && n == 0 && (gap.Piece != form.PieceShortYear || date.Year == 0):
	case printed == n && printed > 0:
	case printed > 0 && gap.Piece != form.PieceYear:
		return &Error{Code: Contradicts}
	case isClock && strings.Contains(write.Blank.Expects.Skeleton, ":"):
		write.Text, write.Gap.Mode = fmt.Sprintf("%02d", n), form.ModeExact
		if gap.Piece == form.PieceHour && gap.Index == 0 && gap.Start > 0 && strings.HasPrefix(gap.Text, " ") {
			write.Text = " " + write.Text // apart from the date before it
		}
	case gap.Piece == form.PieceMinute || gap.Piece == form.PieceShortYear || slices.Contains([]string{"00", "mm", "dd"}, strings.ToLower(gap.Text)):
		write.Text = fmt.Sprintf("%02d", n)
	default:
		write.Text = strconv.Itoa(n)
		r.Corrects = r.Corrects || printed > 1900 && printed != 2000
	}
	return nil
}

// hourAsPrinted counts an hour from noon after a printed 오후. It is not ok where the form prints the other half of the day.
func hourAsPrinted(write *Write, hour int) (n int, ok bool) {
	words := strings.Fields(write.Blank.Before)
	printed := strings.Join(words[max(len(words)-1, 0):], "") + write.Blank.Expects.Skeleton
	isMorning, isAfternoon := strings.Contains(printed, "오전"), strings.Contains(printed, "오후")
	switch {
	case isMorning == isAfternoon:
		return hour, true
	case isMorning:
		return hour, hour <= 12 || write.Gap.Index > 0
	case hour > 12:
		return hour - 12, true
	}
	return hour, hour == 12 || hour < 7 // a small hour is likely counted from noon already
}

// duration renders years and months.
func (r *Rendering) duration(value formula.Value) error {
	months, ok := korean.ParseMonths(value.Text)
	if years, err := strconv.Atoi(value.Text); err == nil && years >= 0 && years < 70 {
		months, ok = years*12, true
		if value.Unit == "개월" {
			months = years
		}
	}
	if !ok {
		return wrongType(r.Writes[0].Blank)
	}
	for i := range r.Writes {
		if write := &r.Writes[i]; write.Gap.Piece == form.PieceYears {
			write.Text = strconv.Itoa(months / 12)
		} else {
			write.Text = strconv.Itoa(months % 12)
		}
	}
	return nil
}
