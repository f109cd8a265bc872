package guard

import "strings"

// A joint is what stands between two groups of digits. Joints combine as a set.
type joint uint8

const (
	hyphen     joint = 1 << iota // the only joint at which a number cannot end
	looseDash                    // a hyphen with spaces, a spoken one, or a bracket
	dot                          // or an underscore
	space                        // or a line break
	oddJoint                     // a slash, a comma, a tilde
	anyDash    = hyphen | looseDash
	mostDigits = 19 // the longest card number
)

// A numeral is a run of digits, however they are written, in groups.
type numeral struct {
	start, end int
	buffer     [mostDigits]byte
	length     int // may exceed the buffer, and then the numeral is nothing
	groups     int
	layout     uint64 // the groups' lengths, a hexadecimal digit each: 0x344 for a mobile number
	longest    int    // group
	joints     joint  // within
	around     joint  // to digits on either side
	spelled    int    // how many digits are syllables
	misread    int    // how many are the letters O, I or l
}

func (n *numeral) digits() []byte { return n.buffer[:n.length] }

func (n *numeral) hasPrefix(prefixes ...string) bool {
	for _, p := range prefixes {
		if p[0] == n.buffer[0] && len(p) <= n.length && string(n.buffer[:len(p)]) == p {
			return true
		}
	}
	return false
}

// firstGroup returns the length of the first group.
func (n *numeral) firstGroup() int {
	if n.groups > 16 {
		return 1
	}
	return int(n.layout >> (4 * (n.groups - 1)) & 0xF)
}

// bare reports whether the grouping says nothing: there is none, or every digit
// stands alone.
func (n *numeral) bare() bool { return n.groups == 1 || n.longest == 1 }

// mixed reports whether the joints differ, as they do where two numbers meet.
func (n *numeral) mixed() bool {
	j := n.joints
	if j&anyDash != 0 {
		j = j&^anyDash | hyphen
	}
	return j&(j-1) != 0
}

// crowded reports whether the numeral is a cut from a longer row of its like.
func (n *numeral) crowded() bool { return n.joints&n.around != 0 }

func (n *numeral) push(digit byte) {
	if n.length < mostDigits {
		n.buffer[n.length] = digit
	}
	n.length++
}

// readGroup adds the digits from i on, and reports whether there were any.
func (n *numeral) readGroup(text string, i int) bool {
	had := n.length
	for {
		for ; i < len(text) && isDigit(rune(text[i])); i++ {
			n.push(text[i])
			n.end = i + 1
		}
		r, next := after(text, i)
		switch {
		case r == '-' || r == ' ':
			return n.closeGroup(n.length - had)
		case isDigit(r):
			n.push(byte(r))
		case r == invisible && n.length > had:
			i = next
			continue
		case misreadDigit(r) != 0 && amongDigits(text, i):
			n.push(misreadDigit(r))
			n.misread++
		case spelled(r) != 0 && n.takesSyllable(text, i):
			n.push(spelled(r))
			n.spelled++
		default:
			return n.closeGroup(n.length - had)
		}
		i, n.end = next, next
	}
}

func (n *numeral) closeGroup(size int) bool {
	if size > 0 {
		n.groups++
		n.layout, n.longest = n.layout<<4|uint64(min(size, 0xF)), max(n.longest, size)
	}
	return size > 0
}

// misreadDigit returns the digit that OCR or a wary writer turns into r, or 0.
func misreadDigit(r rune) byte {
	switch r {
	case 'O', 'o':
		return '0'
	case 'I', 'l':
		return '1'
	}
	return 0
}

// amongDigits reports whether the letter at i is one of at most two that touch a
// digit. More are a word, or a mask as in 010-OOOO-1234.
func amongDigits(text string, i int) bool {
	isMisread := func(r rune) bool { return misreadDigit(r) != 0 }
	start, end := skipBack(text, i, 3, isMisread), skip(text, i, 3, isMisread)
	left, right := charBefore(text, start), charAt(text, end)
	return end-start <= 2 && !isLatin(left) && !isLatin(right) && (isDigit(left) || isDigit(right))
}

// takesSyllable reports whether the syllable at i spells a digit, rather than
// being part of a word or a particle: 회사02…, …5678이야.
func (n *numeral) takesSyllable(text string, i int) bool {
	if n.spelled > 0 && i == n.end {
		return true
	}
	end := skip(text, i, 3, func(r rune) bool { return spelled(r) != 0 })
	next := charAt(text, end)
	switch {
	case end-i == 3*len("공"):
		return true
	case n.length == 0:
		return !isHangul(charBefore(text, i)) && (!isHangul(next) || next == '에')
	case isDigit(next) || next == '-':
		return true
	case n.spelled > 0:
		return !isHangul(next) || n.longest == 1 || oneOf(next, "에로야입으")
	}
	return !isHangul(next) && !oneOf(charAt(text, i), "이일")
}

// endsInCopula reports whether the last syllable, 이, may be the start of 이야
// rather than a two.
func (n *numeral) endsInCopula(text string) bool {
	return n.spelled >= 2 && strings.HasSuffix(text[:n.end], "이") && oneOf(charAt(text, n.end), "야고에요라다니며랑지거었예네")
}

// withoutLast returns the numeral less its last syllable.
func (n *numeral) withoutLast() numeral {
	short := *n
	short.end -= len("이")
	short.length--
	short.spelled--
	if short.layout--; short.layout&0xF == 0 {
		short.layout >>= 4
		short.groups--
	}
	return short
}

// jointAt reads what may join two groups, and returns where it ends.
func jointAt(text string, i int) (joint, int) {
	if i+1 < len(text) && text[i] == '-' && isDigit(rune(text[i+1])) {
		return hyphen, i + 1
	}
	if r := hangulAt(text, i); r != 0 && !inSpokenDash(r) || i == len(text) {
		return 0, i
	}
	blank := func(r rune) bool { return isSpace(r) || r == '\n' || r == '\r' }
	mark := skip(text, i, 3, blank)
	r, next := after(text, mark)
	var j joint
	switch r {
	case '-':
		j, next = hyphen, skip(text, next, 1, func(r rune) bool { return r == '-' })
	case ')', '(':
		j, next = looseDash, skip(text, next, 1, func(r rune) bool { return r == '-' })
	case '에':
		j = looseDash
	case '다', '대':
		if charAt(text, next) != '시' {
			return 0, i
		}
		j, next = looseDash, next+len("시")
	case '.', '_':
		j = dot
	case '/', ',', '~', '=':
		j = oddJoint
	default:
		if mark == i {
			return 0, i
		}
		return space, mark
	}
	end := skip(text, next, 3, blank)
	if j == hyphen && (mark > i || end > next) {
		j = looseDash
	}
	return j, end
}
