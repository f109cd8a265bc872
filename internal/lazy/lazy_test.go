package lazy

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTextWithoutTheLettersIsNotSearched(t *testing.T) {
	p := Regexp(`^(?:성\s*명|이름)[:：]\d+`)()
	for text, want := range map[string]bool{"주소: 12": false, "성명: 열둘": false, "이름 12": false, "1:명성": false, "성1:명": true} {
		if got := p.mayMatch(text); got != want {
			t.Errorf("mayMatch(%q) = %v", text, got)
		}
	}
}

func TestPatternsFindWhatRegexpFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var expression func(depth int) string
	expression = func(depth int) string {
		if depth == 0 {
			return pick("a", "k", "가", "가나", "[가-힣]", "[ab나]", "[^a]", `\d`, ".", "^", "$", `\b`, `\x{FFFD}`, "", `[^\x00-\x{10FFFF}]`)
		}
		left, right := expression(depth-1), expression(random.IntN(depth))
		return pick("(", "(?:", "(?i:") + left + pick("", "", "|") + right + ")" + pick("", "", "", "?", "*", "+", "{0,2}", "{2}")
	}
	for range 1000 {
		source := pick("", "^") + expression(1+random.IntN(3))
		ours, theirs := Regexp(source)(), regexp.MustCompile(source)
		for range 20 {
			var text strings.Builder
			for range random.IntN(5) {
				text.WriteString(pick("a", "A", "b", "K", "\u212A", "가", "나", "다", "1", " ", "\xff"))
			}
			if got, want := ours.FindStringIndex(text.String()), theirs.FindStringIndex(text.String()); !slices.Equal(got, want) {
				t.Fatalf("%s in %q: got %v, want %v", source, &text, got, want)
			}
		}
	}
}
