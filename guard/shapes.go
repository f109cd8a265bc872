package guard

// A fit says how much a numeral looks like a type, before any label is read.
type fit uint8

const (
	unfit     fit = iota
	possible      // only if a label says so
	plausible     // unless a label says otherwise
	evident       // whatever the topic is
)

// fits holds a numeral's fit to each type, by the type's cue.
type fits [cueBackHalf + 1]fit

func (n *numeral) fits(text string) (f fits) {
	if n.length-n.misread < fewestDigits || n.length > mostDigits {
		return f
	}
	if n.groups == 1 && n.around&dot != 0 && isDecimal(text, n.start, n.end) {
		return f
	}
	f[cuePhone] = n.phoneFit(text)
	f[cueRRN] = n.residentFit()
	f[cueCard] = n.cardFit()
	f[cueLicense] = n.licenseFit()
	f[cueAccount] = n.accountFit()
	if n.length == 11 && (n.groups == 1 || n.joints == hyphen) {
		f[cueHealth] = possible
	}
	if n.groups == 1 && n.length == 7 && '1' <= n.buffer[0] && n.buffer[0] <= '8' {
		f[cueBackHalf] = possible
	}
	if n.groups == 1 && n.length <= 9 && n.length >= 8 && !isLongDate(n.digits()) {
		f[cuePassport] = possible // some countries' have no letter
	}
	if n.crowded() {
		for i := range f {
			if f[i] == plausible {
				f[i] = possible
			}
		}
	}
	return f
}

func isDecimal(text string, start, end int) bool {
	left, i := before(text, start)
	right, j := after(text, end)
	return left == '.' && isDigit(charBefore(text, i)) || right == '.' && isDigit(charAt(text, j))
}

// best returns the type that fits best, the riskiest of equals.
func (f *fits) best() (cue, fit) {
	kind, best := noCue, unfit
	for c, fit := range f {
		if fit > best {
			kind, best = cue(c), fit
		}
	}
	return kind, best
}

func (n *numeral) residentFit() fit {
	d := n.digits()
	if n.length != 13 {
		// A mistyped number, or one with the century, still gives its owner away.
		if n.layout == 0x66 || n.layout == 0x68 || n.layout == 0x87 && isLongDate(d) {
			return possible
		}
		return unfit
	}
	usual := n.layout == 0x67
	split := n.layout == 0x616 || n.layout == 0x2227 || n.layout == 0x634 || n.layout == 0x643 || n.layout == 0x76
	// A birth in the 1800s, or one far in the future, is some other number.
	century := (int(d[6]-'0') + 1) / 2
	living := century%2 == 1 && d[6] != '9' || century != 0 && century%2 == 0 && d[0] < '4'
	switch {
	case !usual && !split && !n.bare():
		if n.mixed() {
			return unfit
		}
		return possible
	case !living:
		return possible
	case !isDate(d):
		if usual && n.joints == hyphen && !alternatingCheck(d, 2) {
			return plausible
		}
		return possible
	case residentCheck(d) && (usual || !n.hasPrefix("880") || !alternatingCheck(d, 3)):
		return evident
	case n.hasPrefix("110111") || d[0] < '3' && d[4] == '1' && d[6] < '3' && alternatingCheck(d, 2):
		return possible // a corporate number
	case usual && n.joints&anyDash != 0:
		return evident
	case n.bare() && (n.hasPrefix("880") && alternatingCheck(d, 3) || n.hasPrefix("16", "17", "18") && century%2 == 1 || isLongDate(d) && d[0] == '2'):
		return possible // a bar code, a time in milliseconds, or a dated serial
	}
	return plausible
}

func (n *numeral) cardFit() fit {
	if n.length < 14 {
		return unfit
	}
	d := n.digits()
	issued := '3' <= d[0] && d[0] <= '6' || d[0] == '9' || 2221 <= number(d[:4]) && number(d[:4]) <= 2720
	valid := issued && luhn(d)
	amex, diners := n.length == 15 && n.hasPrefix("34", "37"), n.length == 14 && n.hasPrefix("30", "36", "38")
	switch {
	case n.layout == 0x4444 && valid && (n.joints != space || !n.crowded() && !n.isSeries()), n.layout == 0x44443 && valid,
		n.layout == 0x465 && amex, n.layout == 0x464 && diners:
		return evident
	case n.layout == 0x4444 && (isLongDate(d) || n.isSeries()):
		return possible
	case n.layout == 0x4444 && (!n.mixed() || n.around == 0), n.layout == 0x465 && n.joints == hyphen, n.layout == 0x4443 && amex:
		return plausible
	case n.mixed():
		return unfit
	case n.bare() || n.layout == 0x88:
		if n.length == 16 && !isLongDate(d) && d[0] != '0' && (issued || !n.hasPrefix("16", "17", "18")) && number(d[11:]) != 0 ||
			valid && (amex || diners || n.hasPrefix("62")) {
			return plausible
		}
		return possible
	case n.firstGroup() == 4 && n.groups <= 5:
		return possible
	}
	return unfit
}

// isSeries reports whether four groups of four are years, round figures, or
// figures that rise or fall gently.
func (n *numeral) isSeries() bool {
	d := n.digits()
	years, round, rising, falling := true, true, true, true
	for i := 0; i < 16; i += 4 {
		years = years && isYear(d[i:])
		round = round && d[i+3] == '0'
		if i > 0 {
			last, this := number(d[i-4:i]), number(d[i:i+4])
			rising = rising && last < this && 2*this < 3*last
			falling = falling && this < last && 2*last < 3*this
		}
	}
	return years || (round || rising || falling) && n.joints != hyphen
}

func (n *numeral) licenseFit() fit {
	switch {
	case n.layout == 0x2262:
		if region := number(n.buffer[:2]); 11 <= region && region <= 28 && region != 27 && !n.crowded() {
			return evident
		}
		return plausible
	case (n.length == 12 || n.length == 10) && !n.mixed():
		return possible
	}
	return unfit
}

func (n *numeral) phoneFit(text string) fit {
	d, plus := n.digits(), charBefore(text, n.start) == '+'
	abroad := d[0] == '8' && d[1] == '2' && (plus || n.firstGroup() == 2 || n.hasPrefix("8210") && n.length == 12)
	switch {
	case abroad && d[2] == '0':
		d = d[3:]
	case abroad:
		d = d[2:]
	case plus && d[0] != '0':
		if n.length >= 10 && n.length <= 15 && n.joints&(dot|oddJoint) == 0 {
			return plausible
		}
		return unfit
	case d[0] == '0':
		d = d[1:]
	case (n.layout == 0x34 || n.layout == 0x44 && !isYear(d)) && n.joints == hyphen && d[0] != '1',
		n.groups == 1 && n.length == 10 && n.hasPrefix("10"): // a spreadsheet drops the zero
		return possible
	default:
		return unfit
	}

	code := areaCodeLength(d)
	rest := len(d) - code
	if code == 0 || rest != 7 && rest != 8 {
		return unfit
	}
	mobile := d[0] == '1'
	switch tail := n.layout & 0xFF; {
	case n.groups <= 5 && (tail == 0x44 && rest == 8 || tail == 0x34 && rest == 7 || d[0] == '5' && code == 3 && tail == 0x44):
		return evident
	case n.bare() || n.groups <= 3 && (int(tail&0xF) == rest || n.groups == 2 && tail&0xF == 4) || abroad && n.groups == 2:
		if mobile && d[1] == '0' && rest == 8 && !n.crowded() || abroad && plus {
			return evident
		}
		return plausible
	case mobile && d[1] == '0' && rest == 8 && !n.mixed():
		return plausible
	}
	return unfit
}

// areaCodeLength measures the area or network code that starts d, a number
// without its leading zero. It is 0 if there is none, and for toll-free 080.
func areaCodeLength(d []byte) int {
	switch code := number(d[:2]); {
	case d[0] == '2':
		return 1
	case code == 50:
		return 3
	case code == 10, code == 11, 16 <= code && code <= 19, code == 70,
		31 <= code && code <= 33, 41 <= code && code <= 44, 51 <= code && code <= 55, 61 <= code && code <= 64:
		return 2
	}
	return 0
}

func (n *numeral) accountFit() fit {
	d := n.digits()
	if n.length < 10 || n.length > 16 || n.layout == 0x4444 || n.layout == 0x67 && isDate(d) || n.isFigure() {
		return unfit
	}
	prefixed, known, dashed := n.hasBankPrefix(), n.hasBankLayout(), n.joints != 0 && n.joints&^anyDash == 0
	switch {
	case n.mixed() && !known, n.joints&^anyDash != 0 && n.longest >= 10:
		return unfit
	case prefixed && known && dashed:
		return evident
	case prefixed && (known || n.bare()):
		return plausible
	case !dashed || n.length > 14 || n.length == 10 || n.hasYear() || n.hasPrefix("978", "979", "080"):
		return possible
	case known && n.layout != 0x444, n.groups >= 3 && n.longest >= 5 && n.firstGroup() >= 3:
		return plausible
	}
	return possible
}

// isFigure reports whether the numeral is a date with a time, a round amount or one
// in thousands, a decimal or a network address.
func (n *numeral) isFigure() bool {
	if n.groups == 1 && number(n.buffer[n.length-6:n.length]) == 0 {
		return true
	}
	if n.groups >= 3 && n.groups <= 16 && isLongDate(n.digits()) && n.layout>>(4*(n.groups-3)) == 0x422 {
		return true
	}
	return n.joints&(dot|oddJoint) != 0 && (n.longest <= 3 || n.groups == 2)
}

// hasYear reports whether the first or second group is a year or a date, as in
// the number of a case, a patent or an order.
func (n *numeral) hasYear() bool {
	d, first := n.digits(), n.firstGroup()
	second := n.groups >= 2 && n.groups <= 16 && n.layout>>(4*(n.groups-2))&0xF == 4
	return (first == 4 || first >= 6) && isYear(d) && d[0] == '2' || first <= 5 && second && n.groups == 3 && isYear(d[first:])
}

func (n *numeral) hasBankLayout() bool {
	switch n.layout {
	case 0x626, 0x3243, 0x336, 0x326, 0x436, 0x365, 0x363, 0x3442, 0x3623, 0x427, 0x444, 0x163, 0x3532,
		0x4441, 0x3261, 0x3443, 0x426, 0x3263, 0x3362, 0x32162:
		return true
	}
	return false
}

// hasBankPrefix reports whether the numeral starts as the accounts of the big
// banks do, and is not just a round figure.
func (n *numeral) hasBankPrefix() bool {
	switch number(n.buffer[:3]) {
	case 110, 140:
		return n.length == 12 && number(n.buffer[7:12]) != 0
	case 100:
		return (n.length == 12 || n.length == 13 && oneOf(rune(n.buffer[3]), "256")) && number(n.buffer[n.length-5:n.length]) != 0
	case 301, 302, 312, 351, 352, 355, 356:
		return n.length == 13 && number(n.buffer[8:13]) != 0
	}
	return n.length == 13 && n.hasPrefix("3333", "7979", "9002", "9003")
}
