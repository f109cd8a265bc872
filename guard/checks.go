package guard

// The functions here take ASCII digits.

func number(d []byte) int {
	n := 0
	for _, c := range d {
		n = n*10 + int(c-'0')
	}
	return n
}

// isDate reports whether d starts with a day of the calendar as YYMMDD.
func isDate(d []byte) bool {
	if len(d) < 6 {
		return false
	}
	month, day := number(d[2:4]), number(d[4:6])
	if month == 2 && day == 29 {
		return number(d[:2])%4 == 0
	}
	return 1 <= month && month <= 12 && 1 <= day && day <= [...]int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month-1]
}

// isYear reports whether d starts with a year that a document might mention.
func isYear(d []byte) bool { return len(d) >= 4 && 1930 <= number(d[:4]) && number(d[:4]) < 2050 }

// isLongDate reports whether d starts with YYYYMMDD.
func isLongDate(d []byte) bool { return isYear(d) && isDate(d[2:]) }
