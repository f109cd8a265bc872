package shape

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

var (
	dayOption = lazy.Regexp(`^(?:(20\d\d)\s*[.년]\s*)?0?(\d{1,2})\s*[./월]\s*0?(\d{1,2})\s*[.일]?\s*(?:\([월화수목금토일]\))?$`)
	// bound matches one end of a range: 10명 미만, the 20 of 20~29세.
	bound = lazy.Regexp(`(\d[\d,.]*)\s*((?:천만|백만|[천만억])?\s*[원명인세년개회]?월?)\s*(이상|초과|이하|이내|미만)?\s*[~∼～]?\s*`)
)

// fitOfFigure returns how well a date or a number fits an option that spells it
// another way, or that is a range. It is not ok where only the words can tell.
func fitOfFigure(option, value string) (fit float64, ok bool) {
	if value[0] > '9' || option[0] > '9' {
		return 0, false
	}
	if date, ok := korean.ParseDate(value); ok {
		day := dayOption().FindStringSubmatch(option)
		isOtherYear := day != nil && day[1] != "" && day[1] != strconv.Itoa(date.Year)
		return FitExact, day != nil && !isOtherYear && day[2] == strconv.Itoa(date.Month) && day[3] == strconv.Itoa(date.Day)
	}
	n, unit, ok := korean.ParseNumber(value)
	if !ok {
		return 0, false
	}
	ends := bound().FindAllStringSubmatch(option, 2)
	if isRange := len(ends) == 2 || len(ends) == 1 && ends[0][3] != ""; isRange && bound().ReplaceAllString(option, "") == "" {
		if isBetween(ends, n, unit) {
			return FitNumber, true
		}
		return 0, true
	}
	own, ownUnit, ok := korean.ParseNumber(option)
	if fit = FitPartial; ownUnit == "원" {
		fit = FitExact
	}
	return fit, ok && own.Cmp(n) == 0 && (unit == "" || unit == ownUnit)
}

// isBetween reports whether n keeps to the ends of a range, as bound matched them.
func isBetween(ends [][]string, n *big.Rat, unit string) bool {
	for i, end := range ends {
		printed := end[2]
		if printed == "" {
			printed = ends[len(ends)-1][2]
		}
		limit, limitUnit, ok := korean.ParseNumber(end[1] + strings.TrimSpace(printed))
		if !ok || unit != "" && unit != limitUnit {
			return false
		}
		side := n.Cmp(limit)
		isLower := end[3] == "이상" || end[3] == "초과" || end[3] == "" && i == 0
		if isLower && side < 0 || !isLower && side > 0 || side == 0 && (end[3] == "초과" || end[3] == "미만") {
			return false
		}
	}
	return true
}
