package guard

// A label is the nearest word that says what a number is.
type label struct {
	cue   cue
	gap   int  // letters between the word and the number
	named bool // the word ends in 번호 or the like
}

const (
	reachBefore = 24
	reachNamed  = 6 // within which 번호 ties a label to its number
	reachAfter  = 12
	lineGap     = 3 // what a line break or a full stop counts for
	listGap     = 7 // the gap of a label that an earlier number had
	mostSteps   = 64
)

// direct reports whether no more than a particle or a short word lies between.
func (l label) direct() bool { return l.cue != noCue && (l.gap <= 3 || l.named && l.gap <= reachNamed) }

// kind returns the cue of the type that the label speaks for, if any.
func (l label) kind() cue {
	switch {
	case l.cue <= cueBackHalf:
		return l.cue
	case l.cue <= cuePayment:
		return cueAccount
	}
	return noCue
}

// denies reports whether the label names something that is not personal.
func (l label) denies() bool {
	return cueCompany <= l.cue && l.cue <= cueNumber
}

// labelBefore reads backwards from a number, over so many letters. If all it finds is an unknown kind
// of number, such as 정리번호, the cue is cueNumber.
func (s *scanner) labelBefore(start, reach int) label {
	var (
		gap, namedAt = 0, -1
		fallback     label
	)
	for i, steps := start, 0; i > 0 && gap <= reach && steps < mostSteps; steps++ {
		if i <= s.lastEnd {
			if gap <= 4 && fallback.cue == noCue {
				return label{cue: s.lastLabel.cue, gap: listGap}
			}
			break
		}
		if s.text[i-1] == ' ' {
			i--
			continue
		}
		r, prev := before(s.text, i)
		if s.backward.starts(r) {
			c, word := s.backward.match(s.text, i, before)
			switch {
			case c == noCue, c == cueBankWord && (gap > 0 || isHangul(charBefore(s.text, word))), c == cueBackHalf && gap > 2:
			case c == cueNumber:
				if fallback.cue == noCue && (gap <= 3 || gap <= reachNamed && charAt(s.text, i) == ':') && s.namesItsKind(word) {
					fallback = label{cue: cueNumber, gap: gap}
				}
				i, namedAt = word, gap
				continue
			case c >= cueNeutral && fallback.cue != noCue:
				return fallback
			case c >= cueNeutral:
				i, gap = word, gap+3
				continue
			case fallback.cue != noCue && gap > namedAt+1:
				return fallback
			case c == cueSerial:
				return label{cue: cueUnrelated, gap: gap, named: gap == 0 || gap == namedAt}
			case c == cueCompany && containsAny(s.text[max(word-len("주민등록번호 또는 "), 0):word], "주민", "생년월일"):
				return label{} // a field for either, so the shape decides
			case c == cuePayment && fallback.cue == noCue && s.bankBefore(word):
				return label{cue: cueAccount, gap: gap}
			default:
				return label{cue: c, gap: gap, named: gap == namedAt || charBefore(s.text, i) == '호'}
			}
		}
		i, gap = prev, gap+width(r)
	}
	return fallback
}

// bankBefore reports whether a bank's name ends just before i.
func (s *scanner) bankBefore(i int) bool {
	c, _ := s.backward.match(s.text, skipBack(s.text, i, 1, isSpace), before)
	return c == cueBank
}

// namesItsKind reports whether the 번호 or 코드 at i has a noun of its own: 정리번호
// or any code, but not 내 번호 or 등록번호.
func (s *scanner) namesItsKind(i int) bool {
	noun := s.text[skipBack(s.text, i, 2, isHangul):i]
	return len(noun) == len("정리") && noun != "등록" && noun != "식별" || startsWithAny(s.text[i:], "코드", "code", "Code", "ID")
}

// width is how far a character sets a label apart from its number.
func width(r rune) int {
	switch {
	case isHangul(r) || isAlnum(r):
		return 1
	case r == '\n':
		return lineGap
	}
	return 0
}

// labelAfter reads on from a number, to the end of its line. A word that has a
// number of its own after it is that number's label.
func (s *scanner) labelAfter(end int) label {
	for i, gap, steps := end, 0, 0; i < len(s.text) && gap <= reachAfter && steps < mostSteps; steps++ {
		r, next := after(s.text, i)
		if r == '\n' && gap > 0 {
			break
		}
		if s.forward.starts(r) {
			c, word := s.forward.match(s.text, i, after)
			if c == cueBankWord && (gap > 0 || isHangul(charAt(s.text, word)) && !startsWithAny(s.text[word:], "은행", "뱅크", "이야", "으로", "로", "입니다")) {
				c = noCue
			}
			// 보내 and 넣어 speak of an account only if the number is where to.
			if c == cuePayment && startsWithAny(s.text[i:], "보내", "넣어") && !containsAny(s.text[end:i], "로", "에", "여기", "원") {
				c = noCue
			}
			if c != noCue && c < cueNumber {
				value := skip(s.text, word, 8, func(r rune) bool { return oneOf(r, " :번호는은행") })
				if digits := skip(s.text, value, 8, func(r rune) bool { return isDigit(r) || r == '-' }); digits-value >= 8 {
					break
				}
				return label{cue: c, gap: gap}
			}
		}
		i, gap = next, gap+width(r)
	}
	return label{}
}
