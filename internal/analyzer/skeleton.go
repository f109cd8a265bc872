package analyzer

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
)

// The holes of a skeleton: blank space, stand-ins for digits, or digits that
// the form has already printed.
const (
	standIn    = `[0○◯〇OoXx×_□△*]`
	yearHole   = `((?:(?:19|20)(?:\d|` + standIn + `){0,2}|['‘’]?` + standIn + `{2,8}|['‘’]\d\d|[Yy]{2,4}|\(·+\)|\[·+\])?·*)`
	partHole   = `(·*(?:\d{1,2}|` + standIn + `{1,8}|[MmDd]{2}|\(·+\)|\[·+\])?·*)`
	shownYear  = `((?:19|20)(?:\d|` + standIn + `){2}|['‘’]?` + standIn + `{2,4}|[Yy]{4}|[Yy]{2})`
	shownPart  = `(·?(?:` + standIn + `{1,2}|[MmDd]{2}))`
	glossAfter = `(?:·?\([A-Za-z]+\))?`
	weekday    = `(?:·*\((·+|·*[○O]·*|[월화수목금토일]|요일)(?:요일)?\))?`
	dayOrNone  = `(?:` + partHole + `[일日]` + glossAfter + weekday + `)?`
)

// hourAlone marks the frame of an hour without minutes, which counts only in a
// line that has a date or a range, since 시 is also a city.
const hourAlone = "일~∼～부"

const tildes = "~∼～"

// bareClock marks the frame of a colon between spaces, which is a time only after a date or in a range.
const bareClock = tildes + "일."

// A frame is one way to print a skeleton. Its groups are holes for its pieces.
type frame struct {
	needs   string // one of these characters is in every match
	pattern func() *lazy.Pattern
	typ     form.Type
	pieces  []form.Piece
}

var (
	datePieces  = []form.Piece{form.PieceYear, form.PieceMonth, form.PieceDay, form.PieceWeekday}
	clockPieces = []form.Piece{form.PieceHour, form.PieceMinute}
	frames      = []frame{
		{"개", pattern(partHole + `년` + partHole + `개월`), form.TypeDuration, []form.Piece{form.PieceYears, form.PieceMonths}},
		{"년年", pattern(yearHole + `[년年]` + glossAfter + partHole + `[월月]` + glossAfter + dayOrNone), form.TypeDate, datePieces},
		{"월", pattern(partHole + `월` + partHole + `일` + weekday), form.TypeDate, datePieces[1:]},
		{".", pattern(yearHole + `\.` + partHole + `\.(?:` + partHole + `\.` + weekday + `)`), form.TypeDate, datePieces},
		{"_", pattern(`(_{2,6})/(_{2,6})/(_{2,6})`), form.TypeDate, datePieces},
		{".-/", pattern(shownYear + `[-./]` + shownPart + `(?:[-./]` + shownPart + `)?`), form.TypeDate, datePieces},
		{"Dd", pattern(`(MM|mm)·?[-./]·?(DD|dd)`), form.TypeDate, datePieces[1:]},
		{".", pattern(yearHole + `\.` + partHole + `\.`), form.TypeDate, datePieces},
		{tildes, pattern(`(` + standIn + `)\.` + shownPart + `\.`), form.TypeDate, datePieces[1:]},
		{tildes, pattern(`((?:20)?·{2,})\.(·{2,})`), form.TypeDate, datePieces},
		{"/", pattern(`(20·+)/(·+)/(·*)`), form.TypeDate, datePieces},
		{"시", pattern(partHole + `시` + partHole + `분`), form.TypeTime, clockPieces},
		{hourAlone, pattern(`(·{2,}|·*` + standIn + `{2})시`), form.TypeTime, []form.Piece{form.PieceHour}},
		{tildes, pattern(`(·*):(·*)[~∼～](·*):(·*)`), form.TypePeriod, slices.Concat(clockPieces, clockPieces)},
		{bareClock, pattern(`(·{2,}):(·{2,})`), form.TypeTime, clockPieces},
		{":", pattern(`([0○O]{2}|[Hh]{2}):([0○O]{2}|[Mm]{2})`), form.TypeTime, clockPieces},
	}
	phoneStandIn = pattern(`01\d-|-` + standIn + `{3,4}-` + standIn + `{4}`)
	countAfter   = pattern(`^·*(?:일|박|개월|시간)`)
	afterSerial  = pattern(`^·*(?:호|학기)`)
	afterHour    = pattern(`^(?:·*(?:$|[~∼～)(]|부터|까지)|경)`)
	periodJoint  = pattern(`^[.)]?·*(?:부터)?·*[~∼～〜\-–]?·*$`)
)

var fullStops = strings.NewReplacer("다.", "다!", "함.", "함!", "음.", "음!", "됨.", "됨!", "임.", "임!", "요.", "요!")

// findSkeletons adds the skeletons of dates, times, periods and durations.
func (l *line) findSkeletons() {
	isRunningText := len(l.text) > 600 && !strings.Contains(l.text, "  ")
	for _, f := range frames {
		if !hasAnyOf(l.text, f.needs) || isRunningText && f.typ != form.TypeDuration ||
			f.needs == "." && strings.Count(l.text, ".") < 2 || f.needs == ".-/" && phoneStandIn().MatchString(l.text) {
			continue
		}
		// The full stop of a sentence is no part of the date after it.
		text := fullStops.Replace(l.text)
		for _, match := range f.pattern().FindAllStringSubmatchIndex(text, -1) {
			l.addSkeleton(f, match)
		}
	}
	if strings.Contains(l.text, "요일") {
		l.findAroundWeekday()
	}
	l.joinSkeletons()
	l.findBareRange()
}

var (
	bareWeekday   = pattern(`^(·+|·*[○O]·*)요일`)
	hoursAfterDay = pattern(`요일\)?(·+)[~∼～](·*)$`)
)

// findAroundWeekday gives a date the weekday that follows it without brackets, and
// adds the hours of that day: __요일 ____ ~ ____.
func (l *line) findAroundWeekday() {
	for _, s := range l.sites {
		if s.Kind != form.KindDate || s.Gaps[len(s.Gaps)-1].Piece != form.PieceDay {
			continue
		}
		if at := bareWeekday().FindStringSubmatchIndex(l.text[s.end:]); at != nil {
			s.Gaps, s.end = append(s.Gaps, l.hole(s.end, s.end+at[3], form.PieceWeekday, false)), s.end+at[1]
			s.Expects.Skeleton = strings.TrimSpace(l.text[s.start:s.end])
		}
	}
	if at := hoursAfterDay().FindStringSubmatchIndex(l.text); at != nil && l.isFree(at[2], at[1]) {
		l.addEdges(at[2:])
	}
}

func (l *line) addSkeleton(f frame, match []int) {
	// The brackets of "( )일간" hold a count, and no weekday.
	if last := len(match) - 2; f.pieces[len(match)/2-2] == form.PieceWeekday && match[last] >= 0 && countAfter().MatchString(l.text[match[1]:]) {
		match[1], match[last] = len(strings.TrimRightFunc(l.text[:match[last]-1], isBlank)), -1
	}
	start, end := match[0], match[1]
	if f.needs == hourAlone && (!afterHour().MatchString(l.text[end:]) || l.isFree(0, start) && hasLetters(lastRunes(l.text[:start], 1))) {
		return
	}
	var gaps []form.Gap
	open, spaced := 0, false
	for i, piece := range f.pieces {
		if 2*i+2 >= len(match) || match[2*i+2] < 0 {
			continue
		}
		gap := l.hole(match[2*i+2], match[2*i+3], piece, i == 0)
		if f.typ == form.TypePeriod {
			gap.Index = 2 * i / len(f.pieces)
		}
		if !isPrinted(gap) && piece != form.PieceWeekday {
			open++
			spaced = spaced || gap.Text != "" && (i > 0 || gap.Mode == form.ModeExact || f.needs == hourAlone)
		}
		gaps = append(gaps, gap)
	}
	if f.typ == form.TypeTime && isPrinted(gaps[0]) && gaps[len(gaps)-1].Text == "00" {
		return // 09시 00분 is a time, and no stand-in
	}
	start = min(start, gaps[0].Start-l.offset)
	before, after := l.text[:start], l.text[end:]
	followsDate := f.pieces[0] == form.PieceHour && !l.isFree(max(endOf(before)-1, 0), endOf(before))
	followsWord := hasLetters(lastRunes(before, 1)) && !strings.HasSuffix(before, "요일")
	if f.needs == bareClock && !followsDate && (followsWord || !hasAnyOf(l.text, tildes) && !strings.HasSuffix(before, "요일")) {
		return // a label and its colon
	}
	if f.needs == tildes && f.typ == form.TypeDate && followsWord && !strings.HasSuffix(before, "일") {
		return // a word and its full stop
	}
	if f.needs == ".-/" && (isDecimal(l.text[start:end], after) || afterSerial().MatchString(after)) {
		return
	}
	alone := strings.TrimSpace(before+after) == "" && (spaced || start < match[3])
	if open == 0 || !spaced && !alone || !l.isFree(match[3], end) || !followsDate && isWordOrNumber(before, l.text[start:end], after) {
		return
	}
	if !l.isFree(start, match[3]) {
		start = match[3]
		gaps[0] = l.hole(start, start, gaps[0].Piece, false)
	}
	s := l.add(form.KindDate, start, end, gaps...)
	s.Expects.Type, s.Expects.Skeleton = f.typ, strings.TrimSpace(l.text[start:end])
}

// isDecimal tells the stand-in for a number, 00.0 or 00.00㎡, from that for a year and month.
func isDecimal(text, after string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	after = strings.TrimSpace(after)
	isMeasure := len(fraction) == 1 || strings.HasPrefix(after, "/") || unitAtStart().MatchString(after)
	return len(whole) < 4 && fraction != "" && strings.Trim(whole+fraction, "0") == "" && isMeasure
}

// hole makes the gap for one piece. The first hole takes in the space before it.
func (l *line) hole(start, end int, piece form.Piece, first bool) form.Gap {
	text := l.text[start:end]
	shown := strings.TrimSpace(text)
	if strings.Trim(shown, "_") == "" {
		if first {
			start = len(strings.TrimRightFunc(l.text[:start], isBlank))
		}
		gap := l.gap(start, end, form.ModeSpace)
		gap.Piece = piece
		return gap
	}
	start += strings.Index(text, shown)
	century := piece == form.PieceYear && len(shown) < 4 && (shown[0] == '1' || shown[0] == '2')
	if !century {
		end = start + len(shown)
	}
	inBrackets := shown[0] == '(' || shown[0] == '['
	if inBrackets {
		start, end = start+1, end-1
	}
	gap := l.gap(start, end, form.ModeExact)
	gap.Piece = piece
	digits := strings.TrimLeft(shown, "'‘’")
	if piece == form.PieceYear && !century && !inBrackets && len([]rune(digits)) == 2 && strings.ContainsAny(shown, "0'‘’Yy") {
		gap = l.gap(end-len(digits), end, form.ModeExact)
		gap.Piece = form.PieceShortYear
	}
	return gap
}

// isPrinted reports whether the form has already filled a hole in.
func isPrinted(gap form.Gap) bool {
	digits := strings.TrimSpace(gap.Text)
	if strings.Trim(digits, "0123456789") != "" || strings.Trim(digits, "0") == "" {
		return false
	}
	return gap.Piece != form.PieceYear || len(digits) == 4 && digits != "2000"
}

// isWordOrNumber tells a skeleton from look-alikes: the label 생 년 월 일, the
// tail of a printed number, a row of dots.
func isWordOrNumber(before, skeleton, after string) bool {
	body := strings.TrimLeftFunc(skeleton, isBlank)
	lead := len(skeleton) - len(body)
	last, next := lastRunes(before, 1), firstRunes(after, 1)
	goesOn := isOneOf(next, "0123456789,@") && !isOneOf(lastRunes(body, 1), "일분") || next == "." && strings.HasSuffix(body, ".")
	if goesOn || lead == 0 && isOneOf(last, "0123456789.,") {
		return true
	}
	if !startsWithLoneSyllable(body) && !strings.HasPrefix(body, ".") {
		return false
	}
	if lead == 0 {
		return hasLetters(last)
	}
	inner := body[len(firstRunes(body, 1)):]
	spacing := len(inner) - len(strings.TrimLeftFunc(inner, isBlank))
	return hasLetters(last) && (endsInLoneSyllable(before) && lead <= spacing+1 && !isOneOf(last, "자을를은는에") || lead == 1 && spacing <= 1)
}

var lengthOfTime = pattern(`(?:기간|경력|[연년]수)$`)

// readAsDuration takes a lone __년 __월 as a length of time, where its label asks for one.
func readAsDuration(b *form.Blank) {
	isLone := b.Expects.Type == form.TypeDate && len(b.Gaps) == 2 && len(b.RowHeaders) == 0 && b.Before+b.After == "" && b.Series == ""
	if isLone && strings.HasSuffix(b.Expects.Skeleton, "월") && !strings.Contains(b.Gaps[0].Text, "2") && lengthOfTime().MatchString(b.Label) {
		b.Expects.Type, b.Gaps[0].Piece, b.Gaps[1].Piece = form.TypeDuration, form.PieceYears, form.PieceMonths
	}
}

var dayLabel = pattern(`(?:일자|날짜|[^년연]월일|^월일|[^월]일)$`)

// readAsDay takes 00.00 as a month and a day, where its label asks for a day.
func readAsDay(b *form.Blank) {
	if b.Expects.Type == form.TypeDate && len(b.Gaps) == 2 && b.Gaps[0].Text == "00" && b.Gaps[0].Piece == form.PieceShortYear &&
		!strings.Contains(b.Expects.Skeleton, "년") && dayLabel().MatchString(b.Label) {
		b.Gaps[0].Piece, b.Gaps[1].Piece = form.PieceMonth, form.PieceDay
	}
}
