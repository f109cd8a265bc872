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
	return strings.Map(func(r rune) rune {
		if IsHangul(r) { // which the tables of package unicode take long to find
			return r
		}
		// The middle dot ㆍ is classed as a letter.
		if r == 'ㆍ' || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}

// particlePairs holds each particle's form after a consonant, then after a vowel.
var particlePairs = [][2]string{{"은", "는"}, {"이", "가"}, {"을", "를"}, {"과", "와"}, {"으로", "로"}}

// ChooseParticle looks for an undecided particle such as 은(는) or (이)가 at the
// start of text. It returns the form that suits word, and the number of bytes
// of text that this replaces, which is 0 where there is nothing to decide.
func ChooseParticle(word, text string) (particle string, length int) {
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
