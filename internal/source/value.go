package source

import (
	"math/big"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/vocab"
)

var (
	wideNumber = lazy.Regexp(`^[\d,.-]*[０-９][\d０-９,.，．－-]*$`)
	yearLast   = lazy.Regexp(`^(\d\d?)[/.-](\d\d?)[/.-]((?:19|20)\d\d)$`)
	namedMonth = lazy.Regexp(`^(?:\d\d?[ -][A-Za-z]{3,9}[ -]|[A-Za-z]{3,9} \d\d?, )(?:19|20)\d\d$`)
)

// respell gives the digits and dates of other keyboards and countries the
// spelling that the rest of seogi reads, or says why a date cannot be told.
func respell(value string) (string, *problem) {
	if wideNumber().MatchString(value) {
		value = width.Narrow.String(value)
	}
	var layouts []string
	if match := yearLast().FindStringSubmatch(value); match != nil {
		separator := value[len(match[1]):][:1]
		layouts = []string{"2" + separator + "1" + separator + "2006", "1" + separator + "2" + separator + "2006"}
	} else if namedMonth().MatchString(value) {
		layouts = []string{"2 Jan 2006", "2 January 2006", "2-Jan-2006", "Jan 2, 2006", "January 2, 2006"}
	}
	reading := ""
	for _, layout := range layouts {
		date, err := time.Parse(layout, value)
		if err != nil {
			continue
		}
		if reading != "" && reading != date.Format(time.DateOnly) {
			return "", &dayOrMonth
		}
		reading = date.Format(time.DateOnly)
	}
	if reading != "" {
		return reading, nil
	}
	return value, nil
}

var (
	plainNumber    = lazy.Regexp(`^([1-9]\d*)(?:\.0)?$`)
	exponentNumber = lazy.Regexp(`^\d\.\d+E\+0\d$`)
	mobileLessZero = lazy.Regexp(`^1(0\d{8}|[16789]\d{7,8})$`)
	phoneLessZero  = lazy.Regexp(`^(2|[3-6][1-5]|70)[2-9]\d{6,7}$`)
)

// restore undoes what a spreadsheet does to a value that it takes for a number:
// it drops the zero of a phone number or postcode, and turns a date into a count
// of days. The label says which it was.
func restore(label, value string) (string, *problem) {
	if exponentNumber().MatchString(value) {
		n, _ := new(big.Rat).SetString(value)
		value = korean.FormatNumber(n, precision, false)
	}
	match := plainNumber().FindStringSubmatch(value)
	if match == nil {
		return respell(value)
	}
	digits := match[1]
	switch sense := vocab.Default().Parse(label).Head().Sense; sense {
	case "phone", "mobile", "fax", "reach":
		if mobileLessZero().MatchString(digits) || phoneLessZero().MatchString(digits) {
			return "0" + digits, nil
		}
	case "zip":
		if len(digits) == 4 {
			return "0" + digits, nil
		}
	case "date", "birthdate", "founded":
		if len(digits) == 5 {
			return dateOfSerial(digits, sense == "birthdate")
		}
	case "count", "quantity", "headcount", "age", "year":
	default:
		return value, nil // the 0 of a grade of 4.0 is meant
	}
	return digits, nil
}

// dateOfSerial reads five digits as Excel's count of days. As a date of birth,
// 30512 may also be 030512 less its zero.
func dateOfSerial(digits string, ofBirth bool) (string, *problem) {
	const year2100 = 73051
	days, _ := strconv.Atoi(digits)
	_, err := time.Parse("060102", "0"+digits)
	if days >= year2100 || ofBirth && err == nil {
		return "", &numberForDate
	}
	return numberFormat{date: true, day: true}.showMoment(float64(days), false), nil
}

var unitCell = lazy.Regexp(`^[(\[]?(?:단위 ?:? ?)?((?:천|만|백만|억)?원|명|개|건|회|세|년|개월|일|시간|%|㎡|kg|cm)[)\]]?$`)

// unitsOf returns the unit of each column, if cells are a row of units under a header.
func unitsOf(cells []string) ([]string, bool) {
	units := make([]string, len(cells))
	for i, text := range cells {
		if match := unitCell().FindStringSubmatch(text); match != nil {
			units[i] = match[1]
		} else if !isDash(text) {
			return nil, false
		}
	}
	// A first column that says 일 or 명 holds a weekday or a name.
	return units, units[0] == ""
}

func isDash(text string) bool { return strings.Trim(text, "-–—") == "" }
