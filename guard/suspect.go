package guard

import "unicode/utf8"

// Suspect is the first tier: it reports whether text is worth a closer look. It
// makes one pass and allocates nothing. When it is false, [Scan] finds nothing.
// Scan starts with the same pass, so there is no need to call both.
func Suspect(text string) bool { return theLexicon().signs(text) != 0 }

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

func (l *lexicon) signs(text string) sign {
	var (
		signs  sign
		digits int  // since the last syllable that cannot be part of a number
		word   int  // ASCII characters since the last space
		street bool // the last syllable may end the name of a street
		latin  bool // the last character was a letter, and this one continues its word
	)
	for i, size := 0, 0; i < len(text); i += size {
		r := rune(text[i])
		if size = 1; r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(text[i:])
			r = fold(r)
		}
		switch {
		case isHangul(r):
			word, street = 0, endsStreet(r)
			if spelled(r) != 0 {
				digits++
			} else if !inSpokenDash(r) {
				digits = 0
			}
		case r <= ' ':
			word, latin = 0, false
			continue
		case isDigit(r):
			word++
			digits++
			if street {
				signs |= signStreet
			}
		default:
			word++
			if r == '@' {
				signs |= signAt
			}
		}
		if digits >= fewestDigits {
			signs |= signDigits
		}
		if word >= shortestKey {
			signs |= signLongWord
		}
		inWord := latin && 'a' <= r && r <= 'z'
		if latin = isLatin(r); !inWord && l.stops.starts(r) {
			switch c, _ := l.stops.match(text, i, after); c {
			case noCue:
			case cueNeutral:
				signs |= signTopic
			case cueAt:
				signs |= signAt
			default:
				signs |= signSecret
			}
		}
	}
	return signs
}

// inSpokenDash reports whether r is a syllable of 에, 다시 or 대시, which people
// say between the groups of a number.
func inSpokenDash(r rune) bool { return r == '에' || r == '다' || r == '대' || r == '시' }

func endsStreet(r rune) bool {
	return r == '로' || r == '길' || r == '동' || r == '리' || r == '산'
}
