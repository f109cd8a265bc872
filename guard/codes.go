package guard

import (
	"bytes"
	"strings"
)

// code reads the word of Latin letters and digits at start: a passport number or
// a customs code. It returns the word's end, and false if the word is to be
// read as a number after all.
func (s *scanner) code(start int) (int, bool) {
	var buffer [48]byte
	word, end, digits := buffer[:0], start, 0
	for len(word) < len(buffer) {
		r, next := after(s.text, end)
		// People set the letter apart, and the digits in two groups.
		joins := (r == ' ' || r == '-') && (len(word) == 1 || len(word) == 5 && digits == 4 || len(word) == 4 && digits == 3) && isAlnum(charAt(s.text, next))
		if !isAlnum(r) && r != invisible && !joins {
			break
		}
		if end = next; isDigit(r) {
			digits++
		}
		if isAlnum(r) {
			word = append(word, byte(lower(r)))
		}
	}
	if digits >= fewestDigits && !isAlnum(charBefore(s.text, start)) {
		if t, sure := s.codeType(word, digits, start, end); t != "" {
			s.report(t, start, end, sure)
			return end, true
		}
	}
	if amongDigits(s.text, start) && misreadDigit(charAt(s.text, start)) != 0 {
		return start, false
	}
	return skip(s.text, start, len(s.text), isLatin), true
}

// codeType judges a word in lower case that has so many digits.
func (s *scanner) codeType(word []byte, digits, start, end int) (t Type, sure bool) {
	switch {
	case len(word) == 13 && digits == 12 && word[0] == 'p':
		if lead := s.labelBefore(start, reachBefore); lead.cue == cueUnrelated && lead.direct() && lead.named {
			return "", false
		}
		return CustomsCode, true
	case len(word) >= 28 && digits >= 20 && bytes.HasPrefix(word[10:], []byte("kor")):
		return Passport, true // the machine-readable line
	case len(word) < 8 || len(word) > 11 || len(word)-digits > 3:
		return "", false
	}

	lead := s.labelBefore(start, reachBefore)
	if lead.cue == cuePassport && lead.direct() {
		return Passport, true
	}
	if len(word) > 9 && word[0] == 'p' { // the passport's type, typed in front
		word = word[len(word)-9:]
	}
	modern := len(word) == 9 && digits == 7 && isLatin(rune(word[4]))
	usual := (modern || len(word) == 9 && digits == 8) && oneOf(rune(word[0]), "msrogdt")
	left, i := before(s.text, start)
	right, j := after(s.text, end)
	if oneOf(left, "-_/=") && isAlnum(charBefore(s.text, i)) && s.text[i] != '/' || oneOf(right, "-_") && isAlnum(charAt(s.text, j)) || s.inLink(start) {
		return "", false
	}
	trail := s.labelAfter(end)
	switch {
	case lead.denies() && lead.direct() && (lead.named || lead.gap <= 1):
	case lead.cue == cuePassport && (usual || lead.gap <= reachAfter), trail.cue == cuePassport && (usual || trail.direct()):
		return Passport, usual
	case !modern && isLongDate(word[len(word)-8:]):
	case !usual:
		// Other countries' numbers, in a list with the label at its head.
		if len(word) == 9 && !lead.denies() && isDigit(rune(word[2])) && isDigit(rune(word[8])) && strings.Contains(s.text[max(start-600, 0):start], "여권번호") {
			return Passport, false
		}
	case word[0] == 'm' && (modern || !trail.denies() || trail.gap > 1 || s.aboutTravel(start)):
		return Passport, modern
	case s.aboutTravel(start), !lead.denies() && !trail.denies() && lower(charAt(s.text, start)) != charAt(s.text, start) && word[0] != 'o':
		return Passport, false
	}
	return "", false
}

func (s *scanner) aboutTravel(i int) bool {
	return containsAny(s.text[max(i-120, 0):min(i+120, len(s.text))], "여권", "항공", "비행기", "출국", "입국", "비자", "발권", "여행", "탑승")
}
