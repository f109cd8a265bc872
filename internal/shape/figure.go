package shape

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

var (
	dayOption = lazy.Regexp(`^(?:20\d\d\s*[.년]\s*)?0?(\d{1,2})\s*[./월]\s*0?(\d{1,2})\s*[.일]?\s*(?:\([월화수목금토일]\))?$`)
	// bound matches one end of a range: 10명 미만, the 20 of 20~29세.
	bound = lazy.Regexp(`(\d[\d,.]*)\s*((?:천만|백만|[천만억])?\s*[원명인세년개회]?월?)\s*(이상|초과|이하|이내|미만)?\s*([~∼～]?)\s*`)
)

// fitOfFigure returns how well a date or a number fits an option that spells
// it another way, or that is a range around it.
func fitOfFigure(option, value string) float64 {
	if date, ok := korean.ParseDate(value); ok {
		day := dayOption().FindStringSubmatch(option)
		isOtherYear := strings.HasPrefix(option, "20") && !strings.HasPrefix(option, fmt.Sprint(date.Year))
		if day != nil && !isOtherYear && day[1] == fmt.Sprint(date.Month) && day[2] == fmt.Sprint(date.Day) {
			return FitExact
		}
		return 0
	}
	n, unit, ok := korean.ParseNumber(value)
	if !ok {
		return 0
	}
	if own, ownUnit, ok := korean.ParseNumber(option); ok && own.Cmp(n) == 0 && (unit == "" || unit == ownUnit) {
		if ownUnit == "원" {
			return FitExact
		}
		return FitPartial
	}
	if isInRange(option, n, unit) {
		return FitNumber
	}
	return 0
}

// isInRange reports whether an option is nothing but a range, and holds n.
func isInRange(option string, n *big.Rat, unit string) bool {
	ends := bound().FindAllStringSubmatch(option, 2)
	if len(ends) == 0 || bound().ReplaceAllString(option, "") != "" || len(ends) == 1 && ends[0][3] == "" {
		return false
	}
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
