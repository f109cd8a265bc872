package vocab

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Word is one meaningful part of a phrase.
type Word struct {
	Sense Sense
	Class Class
	// Text is how it was spelt, in letters only.
	Text string
}

// A Phrase is the meaningful words of a label or key, in order.
type Phrase []Word

// Head returns the last word, which in Korean is what the phrase names.
func (p Phrase) Head() Word {
	if len(p) == 0 {
		return Word{}
	}
	return p[len(p)-1]
}

// Has reports whether any of the senses is in p.
func (p Phrase) Has(senses ...Sense) bool {
	return slices.ContainsFunc(p, func(w Word) bool { return slices.Contains(senses, w.Sense) })
}

// HasClass reports whether a word of any of the classes is in p.
func (p Phrase) HasClass(classes ...Class) bool {
	return slices.ContainsFunc(p, func(w Word) bool { return slices.Contains(classes, w.Class) })
}

// NamesParty reports whether a word of p says who someone is.
func (p Phrase) NamesParty() bool { return p.HasClass(Filler, Role, Other) }

// Without returns p less the words of the given senses.
func (p Phrase) Without(senses ...Sense) Phrase {
	return p.Keep(func(w Word) bool { return !slices.Contains(senses, w.Sense) })
}

// Keep returns the words of p that pass the test.
func (p Phrase) Keep(test func(Word) bool) Phrase {
	var kept Phrase
	for _, word := range p {
		if test(word) {
			kept = append(kept, word)
		}
	}
	return kept
}

// String lists the senses.
func (p Phrase) String() string {
	senses := make([]string, len(p))
	for i, word := range p {
		senses[i] = string(word.Sense)
	}
	return strings.Join(senses, " ")
}

// Likeness rates from 0 to 1 how far two words mean the same.
func (v *Vocabulary) Likeness(a, b Word) float64 {
	switch {
	case a.Sense == b.Sense:
		return 1
	case slices.Contains(v.near[a.Sense], b.Sense):
		return 0.75
	case a.Class != Unknown && b.Class != Unknown && (a.Class != Topic || b.Class != Topic):
		return 0
	case a.Class != Unknown && b.Class != Unknown:
		return spellingLikeness(a.Text, b.Text) * 0.6
	}
	return spellingLikeness(a.Text, b.Text)
}

// spellingLikeness compares words by the longest run of letters that they
// share. One shared syllable counts a little, since each carries a meaning in
// Sino-Korean words: 착공 and 착수.
func spellingLikeness(a, b string) float64 {
	if a == "" || b == "" || a[0] < 0x80 || b[0] < 0x80 || lastBytes(a)&lastBytes(b) == 0 {
		return 0
	}
	var bufA, bufB [16]rune
	x, y := append(bufA[:0], []rune(a)...), append(bufB[:0], []rune(b)...)
	if len(x) > len(y) {
		x, y = y, x
	}
	longest := 0
	for i := range x {
		for j := range y {
			n := 0
			for i+n < len(x) && j+n < len(y) && x[i+n] == y[j+n] {
				n++
			}
			longest = max(longest, n)
		}
	}
	switch {
	case longest >= 2:
		return 0.5 + 0.45*float64(2*longest)/float64(len(x)+len(y))
	case longest == 1 && len(y) <= 3 && x[0] == y[0]:
		return 0.35
	}
	return 0
}

// lastBytes has a bit for the last byte of each letter, so words whose bits do
// not meet have no letter in common.
func lastBytes(word string) (bits uint64) {
	for i := range len(word) {
		if i+1 == len(word) || utf8.RuneStart(word[i+1]) {
			bits |= 1 << (word[i] % 64)
		}
	}
	return bits
}
