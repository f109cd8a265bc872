package sketch

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/seogi/seogi/hwp"
)

// A Verdict compares a filled form with the marks of its sketch.
type Verdict struct {
	// Right counts the marked places that read as they should.
	Right int
	// Missed describes those that stayed as they were, and Wrong every other fault.
	Missed, Wrong []string
}

// Judge reads a filled form against its sketch. Spacing, punctuation, leading
// zeros and the look of a tick do not count.
func Judge(sketch string, filled []byte) (Verdict, error) {
	var verdict Verdict
	marked, err := hwp.Parse(pack(parse(sketch)))
	if err != nil {
		return verdict, err
	}
	doc, err := hwp.Parse(filled)
	if err != nil {
		return verdict, err
	}
	if len(doc.Places()) != len(marked.Places()) {
		return Verdict{Wrong: []string{fmt.Sprintf("the form has %d places, and its sketch %d", len(doc.Places()), len(marked.Places()))}}, nil
	}
	for i, place := range marked.Places() {
		want, got := place.Text(), doc.Places()[i].Text()
		fault := fmt.Sprintf("%s: want %q, got %q", place.Address(), want, got)
		switch {
		case strings.Contains(want, "⟦?⟧"):
		case reading(want).MatchString(essence(got)):
			verdict.Right += min(strings.Count(want, "⟦"), 1)
		case essence(got) == essence(mark.ReplaceAllString(want, "$1")):
			verdict.Missed = append(verdict.Missed, fault)
		default:
			verdict.Wrong = append(verdict.Wrong, fault)
		}
	}
	return verdict, nil
}

// reading returns the pattern that the essence of a rightly filled place matches.
func reading(marked string) *regexp.Regexp {
	pattern, from := "^", 0
	for _, at := range mark.FindAllStringSubmatchIndex(marked, -1) {
		spellings := strings.Split(marked[at[4]:at[5]], "‖")
		for i := range spellings {
			spellings[i] = essence(spellings[i])
		}
		pattern += essence(marked[from:at[0]]) + "(?:" + strings.Join(spellings, "|") + ")"
		from = at[1]
	}
	return regexp.MustCompile(pattern + essence(marked[from:]) + "$")
}

var (
	tick        = regexp.MustCompile(`[☑√●]`)
	leadingZero = regexp.MustCompile(`\b0(\d)\b`)
	decoration  = regexp.MustCompile(`[^\pL\pN✓○]`)
)

func essence(text string) string {
	return decoration.ReplaceAllString(leadingZero.ReplaceAllString(tick.ReplaceAllString(text, "✓"), "$1"), "")
}
