package korean

import (
	"strings"
	"unicode"
)

// Width returns the room that text takes, in half-widths: 2 for Hangul and
// other full-width characters, 1 for the rest.
func Width(text string) int {
	width := 0
	for _, r := range text {
		width++
		if r >= 0x2190 || r >= 0x1100 && r < 0x1160 || r == '※' {
			width++
		}
	}
	return width
}

// Letters returns the letters and digits of text in lower case, which is what
// is left to compare once spacing and punctuation are set aside.
func Letters(text string) string {
	if AllHangul(text) { // as most words are
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case IsHangul(r):
			return r
		case IsLetter(r):
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// IsLetter reports whether [Letters] keeps r.
func IsLetter(r rune) bool {
	// The tables of package unicode take long to find Hangul, and class the middle dot ㆍ as a letter.
	return IsHangul(r) || r != 'ㆍ' && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// AllHangul reports whether text has nothing but Hangul syllables.
func AllHangul(text string) bool {
	for _, r := range text {
		if !IsHangul(r) {
			return false
		}
	}
	return true
}

// particlePairs holds each particle's form after a consonant, then after a vowel.
var particlePairs = [][2]string{{"은", "는"}, {"이", "가"}, {"을", "를"}, {"과", "와"}, {"으로", "로"}}

// ChooseParticle looks for an undecided particle such as 은(는) or (이)가 at the
// start of text. It returns the form that suits word, and the number of bytes
// of text that this replaces, which is 0 where there is nothing to decide.
func ChooseParticle(word, text string) (particle string, length int) {
	if !strings.ContainsAny(text, "(/") {
		return "", 0
	}
	letters := []rune(Letters(strings.TrimSuffix(word, "(주)")))
	if len(letters) == 0 || !IsHangul(letters[len(letters)-1]) {
		return "", 0
	}
	const finals, rieul = 28, 8
	final := (letters[len(letters)-1] - '가') % finals
	for _, pair := range particlePairs {
		a, b := pair[0], pair[1]
		for _, spelling := range []string{a + "(" + b + ")", b + "(" + a + ")", "(" + a + ")" + b, a + "/" + b, "(" + strings.TrimSuffix(a, b) + ")" + b} {
			if !strings.HasPrefix(text, spelling) {
				continue
			}
			if final == 0 || final == rieul && b == "로" {
				return b, len(spelling)
			}
			return a, len(spelling)
		}
	}
	return "", 0
}
