package vocab

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/korean"
)

func builtInLines(t testing.TB) []line {
	t.Helper()
	names, err := fs.Glob(builtIn, "words/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d built-in files: %v", len(names), err)
	}
	var lines []line
	for _, name := range names {
		text, err := builtIn.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		if lines, err = appendLines(lines, name, string(text)); err != nil {
			t.Fatal(err)
		}
	}
	return lines
}

// defined returns the words, affixes and fusions to which l gives a meaning.
func defined(l line) []string {
	switch l.section {
	case sectionNear, sectionDerived:
		return nil
	case sectionCompound:
		return l.words
	}
	return slices.Concat([]string{l.head}, l.words)
}

func TestNoWordHasTwoMeanings(t *testing.T) {
	first := map[string]line{}
	for _, l := range builtInLines(t) {
		for _, word := range defined(l) {
			if !strings.ContainsAny(word, "+-") {
				word = korean.Letters(word)
			}
			earlier, seen := first[word]
			if !seen {
				first[word] = l
				continue
			}
			if earlier.head == l.head {
				continue
			}
			t.Errorf("%s is both %s and %s", word, describe(earlier), describe(l))
		}
	}
}

func describe(l line) string { return fmt.Sprintf("%q (%s:%d)", l.head, l.file, l.number) }

func TestSenseKeepsItsSection(t *testing.T) {
	for _, l := range builtInLines(t) {
		if class := classSections[l.section]; class != Unknown && Default().classes[Sense(l.head)] != class {
			t.Errorf("%s stands under [%s], but was declared in another section", describe(l), l.section)
		}
	}
}
