package guard

import "unicode/utf8"

// Suspect is the first tier: it reports whether text is worth a closer look. It
// makes one pass and allocates nothing. When it is false, [Scan] finds nothing.
// Scan starts with the same pass, so there is no need to call both.
func Suspect(text string) bool { return theLexicon().survey(text).signs != 0 }

// A sign is a reason to run one family of rules.
type sign uint8

const (
	signDigits sign = 1 << iota
	signAt
	signSecret
	signLongWord
	signStreet
	signTopic // a stop word, which starts no rule by itself
)

const (
	fewestDigits = 7  // in any number that the rules report without a secret's label
	shortestKey  = 20 // characters in a key that is known by its prefix
)

// A class is what the first tier needs to know about a character. One look-up
// answers every question, since branches on Hangul cannot be predicted.
type class uint8

const (
	classDigit  class = 1 << iota // or a syllable that spells one; as a count, 1
	classBreaks                   // cannot be part of a number
	classInWord                   // neither Hangul nor a space
	classStreet                   // may end the name of a street
	classFirst                    // starts a stop word
	classSecond                   // is the second character of one
	classBlank                    // may stand within one
	classAnchor                   // an ASCII digit or an @
)

func (l *lexicon) classify() {
	for i := range l.classes {
		r, c := rune(i), class(0)
		if r >= utf8.RuneSelf {
			r += '가' - utf8.RuneSelf
		}
		switch {
		case digitOf(r) != 0:
			c = classDigit
		case isHangul(r) && !inSpokenDash(r):
			c = classBreaks
		case isSpace(r) || r == '_' || r == '-':
			c = classBlank
		}
		if r > ' ' && !isHangul(r) {
			c |= classInWord
		}
		if isDigit(r) || r == '@' {
			c |= classAnchor
		}
		if endsStreet(r) {
			c |= classStreet
		}
		l.classes[i] = c
	}
	for i, first := range l.stops.first {
		if first == 0 {
			continue
		}
		l.classes[i] |= classFirst
		for node := l.stops.nodes[first].child; node != 0; node = l.stops.nodes[node].sibling {
			l.classes[slot(l.stops.nodes[node].char)] |= classSecond
		}
	}
	copy(l.classes['A':'Z'+1], l.classes['a':])
}

// A survey is what the first tier saw.
type survey struct {
	signs    sign
	from, to int // the stretch that holds every long run of digits
}

func (l *lexicon) survey(text string) survey {
	var (
		signs    sign
		from, to int
		digits   int   // since the last syllable that cannot be part of a number
		word     int   // characters since the last space or syllable
		last     class // of the last character that was not blank
		lastAt   int
	)
	for i, size := 0, 0; i < len(text); i += size {
		var c class
		if b := text[i]; b < utf8.RuneSelf {
			c, size = l.classes[b], 1
		} else if r := hangulAt(text, i); r != 0 {
			c, size = l.classes[r-'가'+utf8.RuneSelf], len("가")
		} else {
			c, size = l.rareClass(text[i:])
		}
		if c&(classBreaks|classSecond) == classBreaks { // most syllables
			digits, word, last, lastAt = 0, 0, c, i
			if to == 0 {
				from = i
			}
			continue
		}
		if c == classBlank {
			word = 0
			continue
		}
		if digits += int(c & classDigit); c&classBreaks != 0 {
			digits = 0
		}
		if word++; c&classInWord == 0 {
			word = 0
		}
		if digits >= fewestDigits {
			signs, to = signs|signDigits, i
		}
		if word >= shortestKey {
			signs |= signLongWord
		}
		if c&classAnchor != 0 {
			if c&classDigit == 0 {
				signs |= signAt
			} else if last&classStreet != 0 {
				signs |= signStreet
			}
		}
		if last&classFirst != 0 && c&classSecond != 0 {
			signs |= l.wordSign(text, lastAt)
		}
		if c&classBlank == 0 {
			last, lastAt = c, i
		}
	}
	return survey{signs, from, to}
}

func (l *lexicon) rareClass(text string) (class, int) {
	r, size := after(text, 0)
	if r == invisible {
		return classBlank | classInWord, size
	}
	return l.classes[slot(r)], size
}

func (l *lexicon) wordSign(text string, i int) sign {
	switch c, _ := l.stops.match(text, i, after); c {
	case noCue:
		return 0
	case cueNeutral:
		return signTopic
	case cueAt:
		return signAt
	}
	return signSecret
}

// inSpokenDash reports whether r is a syllable of 에, 다시 or 대시, which people
// say between the groups of a number.
func inSpokenDash(r rune) bool { return r == '에' || r == '다' || r == '대' || r == '시' }

func endsStreet(r rune) bool {
	return r == '로' || r == '길' || r == '동' || r == '리' || r == '산'
}
