package korean

import (
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/internal/lazy"
)

// A Shape is what a value looks like, whatever its key says.
type Shape int

// The shapes.
const (
	ShapeText Shape = iota
	ShapeProse
	ShapeYesNo
	ShapeNumber
	ShapeDate
	ShapeTime
	ShapePeriod
	ShapeDuration
	ShapeMobile
	ShapePhone
	ShapeEmail
	ShapeURL
	ShapeRegistration // of a resident, a foreigner or a corporation
	ShapeBusinessNumber
	ShapeAddress
	ShapeCode
)

var (
	registrationPattern = lazy.Regexp(`^(\d\d)(\d\d)(\d\d)\s?-?\s?(\d)[\d*]{6}$`)
	regionPattern       = lazy.Regexp(`^(?:\(?\d{5}\)?\s*)?((?:서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|충청?[남북]|전라?[남북]|경상?[남북]|제주)` +
		`(?:특별자치|특별|광역)?[시도]?)\s+\S+[시군구읍면동로길]\s.*\d`)
	shapePatterns = []struct {
		shape   Shape
		pattern func() *lazy.Pattern
	}{
		{ShapeMobile, lazy.Regexp(`^(?:0|\+82[- ]?)1[016789][-. ]?\d{3,4}[-. ]?\d{4}$`)},
		{ShapePhone, lazy.Regexp(`^(?:\(?0\d{1,3}[-.) ]{0,2}\d{3,4}[-. ]?|1[5-8]\d\d-)\d{4}$`)},
		{ShapeBusinessNumber, lazy.Regexp(`^\d{3}-\d\d-\d{5}$`)},
		{ShapeRegistration, lazy.Regexp(`^\d{6}\s?-\s?\d[\d*]{6}$`)},
		{ShapeEmail, lazy.Regexp(`^[\w.+-]+@[\w.-]+\.\w+$`)},
		{ShapeURL, lazy.Regexp(`^(?:https?://|www\.)\S+$`)},
		{ShapeAddress, regionPattern},
		{ShapeAddress, lazy.Regexp(`^(?:\S+도 )?\S+[시군구] (?:\S+[시군구읍면] )*\S+[로길동리] ?\d+(?:-\d+)?(?:$|[ ,(번길])`)},
	}
	codePattern = lazy.Regexp(`^[A-Z\d-]*\d[A-Z\d-]{3,}$`)
)

// ShapeOf tells what text looks like.
func ShapeOf(text string) Shape {
	if _, ok := ParseYesNo(text); ok {
		return ShapeYesNo
	}
	if strings.ContainsAny(text, "0123456789@.") {
		if shape := numericShape(text); shape != ShapeText {
			return shape
		}
	}
	if n := utf8.RuneCountInString(text); n > 45 || n > 20 && strings.HasSuffix(text, "다.") || strings.Contains(text, "\n") {
		return ShapeProse
	}
	return ShapeText
}

func numericShape(text string) Shape {
	if date, ok := ParseDate(text); ok {
		if date.Year == 0 {
			return ShapeTime
		}
		return ShapeDate
	}
	if _, _, ok := SplitPeriod(text); ok {
		return ShapePeriod
	}
	for _, known := range shapePatterns {
		if known.pattern().MatchString(text) {
			return known.shape
		}
	}
	if _, ok := ParseMonths(text); ok {
		return ShapeDuration
	}
	if _, _, ok := ParseNumber(text); ok {
		return ShapeNumber
	}
	if codePattern().MatchString(text) {
		return ShapeCode
	}
	return ShapeText
}

// ParseYesNo reads a value that says nothing but yes or no.
func ParseYesNo(text string) (yes, ok bool) {
	switch strings.ToLower(strings.ReplaceAll(text, " ", "")) {
	case "true", "yes", "y", "o", "○", "✓", "ok", "예", "네", "동의", "동의함", "동의합니다", "있음", "해당", "해당함":
		return true, true
	case "false", "no", "n", "x", "아니오", "아니요", "미동의", "비동의", "부동의", "동의안함", "동의하지않음", "없음", "미해당", "해당없음":
		return false, true
	}
	return false, false
}

// ReadResidentNumber returns the birth date and sex that the number of a
// resident or of a registered foreigner holds.
func ReadResidentNumber(text string) (birth Date, female, ok bool) {
	match := registrationPattern().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return Date{}, false, false
	}
	code := atoi(match[4])
	century := [10]int{1800, 1900, 1900, 2000, 2000, 1900, 1900, 2000, 2000, 1800}[code]
	birth = Date{Year: century + atoi(match[1]), Month: atoi(match[2]), Day: atoi(match[3])}
	return birth, code%2 == 0, birth.Day > 0 && birth.exists()
}

// Region returns the province or metropolitan city that opens an address.
func Region(address string) (string, bool) {
	match := regionPattern().FindStringSubmatch(address)
	if match == nil {
		return "", false
	}
	return match[1], true
}

// Hyphenate puts the usual hyphens back into a phone, business or registration
// number that was kept as bare digits. Any other text is returned as it is.
func Hyphenate(digits string) string {
	if strings.Trim(digits, "0123456789") != "" {
		return digits
	}
	n, area := len(digits), 3
	switch shape := ShapeOf(digits); {
	case shape == ShapeMobile || shape == ShapePhone:
		if strings.HasPrefix(digits, "02") {
			area = 2
		}
		return digits[:area] + "-" + digits[area:n-4] + "-" + digits[n-4:]
	case n == 10:
		return digits[:3] + "-" + digits[3:5] + "-" + digits[5:]
	case n == 13:
		return digits[:6] + "-" + digits[6:]
	}
	return digits
}
