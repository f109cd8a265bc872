package korean

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/seogi/seogi/internal/lazy"
)

// A Date is a day or a month, a time of day, or both. Parts that were not given
// are zero.
type Date struct {
	Year, Month, Day int
	Hour, Minute     int
	HasTime          bool
}

var (
	datePattern = lazy.Regexp(`^((?:19|20)\d\d)\s*[-./년]\s*(\d{1,2})\s*(?:[-./월]\s*(?:(\d{1,2})\s*[.일]?)?)?` +
		`\s*(?:\([월화수목금토일](?:요일)?\))?[\sT]*(.*)$`)
	compactDatePattern = lazy.Regexp(`^((?:19|20)\d\d)(\d\d)(\d\d)()$`)
	timePattern        = lazy.Regexp(`^(오전|오후)?\s*(\d{1,2})\s*(?::(\d\d)(?::\d\d)?(?:\+09:?00)?|시\s*(?:(\d{1,2})\s*분)?)$`)
	durationPattern    = lazy.Regexp(`^(?:(\d+)\s*년)?\s*(?:(\d+)\s*개월)?$`)
	periodSeparator    = lazy.Regexp(`\s*(?:[~∼～]|부터|\s[-–]\s)\s*`)
)

// ParseDate reads 2026-03-05, 2026. 3. 5., 2026년 3월 and the like, with or
// without a time of day, and a time of day alone.
func ParseDate(text string) (Date, bool) {
	text = strings.TrimSpace(text)
	if match := datePattern().FindStringSubmatch(text); match != nil {
		return dateFrom(match)
	}
	return parseTime(text)
}

// ParseCompactDate reads 20260305. Eight digits may as well be an amount, so
// this is for values that are known to be dates.
func ParseCompactDate(text string) (Date, bool) {
	if match := compactDatePattern().FindStringSubmatch(text); match != nil {
		return dateFrom(match)
	}
	return Date{}, false
}

func dateFrom(match []string) (Date, bool) {
	var date Date
	if rest := match[4]; rest != "" {
		var ok bool
		if date, ok = parseTime(rest); !ok || match[3] == "" {
			return Date{}, false
		}
	}
	date.Year, date.Month, date.Day = atoi(match[1]), atoi(match[2]), atoi(match[3])
	return date, date.exists() && (date.Day > 0 || match[3] == "")
}

func parseTime(text string) (Date, bool) {
	match := timePattern().FindStringSubmatch(text)
	if match == nil {
		return Date{}, false
	}
	date := Date{Hour: atoi(match[2]), Minute: atoi(match[3] + match[4]), HasTime: true}
	if match[1] == "오후" && date.Hour < 12 {
		date.Hour += 12
	} else if match[1] == "오전" && date.Hour == 12 {
		date.Hour = 0
	}
	return date, date.Minute < 60 && date.Hour*60+date.Minute <= 24*60
}

// atoi reads digits that a pattern matched; an absent part is 0.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func (d Date) time() time.Time {
	return time.Date(d.Year, time.Month(d.Month), max(d.Day, 1), d.Hour%24, d.Minute, 0, 0, time.UTC)
}

func (d Date) exists() bool { return int(d.time().Month()) == d.Month }

// Before reports whether d is earlier than other.
func (d Date) Before(other Date) bool { return d.time().Before(other.time()) }

// String spells d as official documents do: "2026. 3. 5. 14:00".
func (d Date) String() string {
	var parts []string
	for _, n := range []int{d.Year, d.Month, d.Day} {
		if n > 0 {
			parts = append(parts, strconv.Itoa(n)+".")
		}
	}
	if d.HasTime {
		parts = append(parts, fmt.Sprintf("%02d:%02d", d.Hour, d.Minute))
	}
	return strings.Join(parts, " ")
}

// Weekday returns the day's one-letter name, 월 to 일.
func (d Date) Weekday() string {
	return string([]rune("일월화수목금토")[d.time().Weekday()])
}

// Age returns the full years (만 나이) of someone born on d, as of the day on.
func (d Date) Age(on Date) int {
	age := on.Year - d.Year
	if on.Month < d.Month || on.Month == d.Month && on.Day < d.Day {
		age--
	}
	return age
}

// MonthsThrough counts the whole months from d through end, both included, as
// a career is counted: March 1 through October 31 is eight months.
func (d Date) MonthsThrough(end Date) int {
	if d.Day == 0 || end.Day == 0 {
		return (end.Year-d.Year)*12 + end.Month - d.Month + 1
	}
	// A month that is a few days short counts: terms begin and end on working days.
	const slack = 3
	after := end.time().AddDate(0, 0, 1+slack)
	months := (after.Year()-d.Year)*12 + int(after.Month()) - d.Month
	if after.Day() < d.Day {
		months--
	}
	return months
}

// DaysThrough counts the days from d through end, both included.
func (d Date) DaysThrough(end Date) int {
	d.Hour, d.Minute, end.Hour, end.Minute = 0, 0, 0, 0
	return int(end.time().Sub(d.time()).Hours()/24) + 1
}

// SplitPeriod cuts "2026-04-01 ~ 2027-03-31" into its ends. The start must be a
// date or a time; the end may be a word such as 현재.
func SplitPeriod(text string) (start, end string, ok bool) {
	ends := periodSeparator().Split(strings.TrimSuffix(strings.TrimSpace(text), "까지"), 2)
	if len(ends) != 2 || ends[1] == "" {
		return "", "", false
	}
	_, ok = ParseDate(ends[0])
	return ends[0], strings.TrimSpace(ends[1]), ok
}

// ParseMonths reads a duration such as "6년 4개월" as a number of months.
func ParseMonths(text string) (int, bool) {
	match := durationPattern().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil || match[1]+match[2] == "" || len(match[1]) > 2 {
		return 0, false
	}
	return atoi(match[1])*12 + atoi(match[2]), true
}

// SpellMonths is the inverse of [ParseMonths].
func SpellMonths(months int) string {
	switch {
	case months < 12:
		return fmt.Sprintf("%d개월", months)
	case months%12 == 0:
		return fmt.Sprintf("%d년", months/12)
	}
	return fmt.Sprintf("%d년 %d개월", months/12, months%12)
}
