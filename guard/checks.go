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

// residentCheck verifies the last of a resident's or foreigner's 13 digits.
// Numbers given since October 2020 have no check digit.
func residentCheck(d []byte) bool {
	sum := 0
	for i, c := range d[:12] {
		sum += int(c-'0') * (2 + i%8)
	}
	base := 11
	if isForeign(d[6]) {
		base = 13
	}
	return (base-sum%11)%10 == int(d[12]-'0')
}

// isForeign reads the digit after the birth date.
func isForeign(digit byte) bool { return '5' <= digit && digit <= '8' }

// alternatingCheck verifies a check digit over the weights 1, w, 1, w…: w is 2
// for a corporate number and 3 for a bar code.
func alternatingCheck(d []byte, w int) bool {
	sum := 0
	for i, c := range d {
		sum += int(c-'0') * (1 + i%2*(w-1))
	}
	return sum%10 == 0
}

func luhn(d []byte) bool {
	sum := 0
	for i, c := range d {
		n := int(c - '0')
		if (len(d)-i)%2 == 0 {
			n = n*2%10 + n/5
		}
		sum += n
	}
	return sum%10 == 0
}
