package vocab

import (
	"hash/maphash"
	"slices"
	"strings"
)

// A Word is one meaningful part of a phrase.
type Word struct {
	Sense Sense
	Class Class
	// Text is how it was spelt, in letters only.
	Text string

	traits traits
}

// traits tell at a glance that two words are unlike, as most are. They have a bit
// for each letter and for each sense near the word's own. A word that Parse has
// not made has none, and is compared in full.
type traits struct{ letters, senses uint64 }

func (v *Vocabulary) newWord(sense Sense, class Class, text string) Word {
	bit := func(s Sense) uint64 { return 1 << (maphash.String(seed, string(s)) % 64) }
	t := traits{senses: bit(sense)}
	for _, other := range v.near[sense] {
		t.senses |= bit(other)
	}
	for _, r := range text {
		t.letters |= 1 << (r % 61) // a prime, so that syllables with one vowel spread out
	}
	return Word{sense, class, text, t}
}

var seed = maphash.MakeSeed()

func (t traits) mayResemble(other traits) bool {
	return t.letters&other.letters|t.senses&other.senses != 0 || t.senses == 0 || other.senses == 0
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
	for i := range p {
		if slices.Contains(senses, p[i].Sense) {
			return true
		}
	}
	return false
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
	if len(p) == 1 {
		return string(p[0].Sense)
	}
	senses := make([]string, len(p))
	for i, word := range p {
		senses[i] = string(word.Sense)
	}
	return strings.Join(senses, " ")
}

// Closest returns the likeness of a word to the most similar one of a phrase.
func (v *Vocabulary) Closest(word Word, phrase Phrase) (best float64) {
	for i := range phrase {
		if word.traits.mayResemble(phrase[i].traits) {
			best = max(best, v.likeness(&word, &phrase[i]))
		}
	}
	return best
}

// Unrelated reports whether no word of a is at all like one of b.
func (v *Vocabulary) Unrelated(a, b Phrase) bool {
	for i := range a {
		for j := range b {
			if a[i].traits.mayResemble(b[j].traits) && v.likeness(&a[i], &b[j]) > 0 {
				return false
			}
		}
	}
	return true
}

// Likeness rates from 0 to 1 how far two words mean the same.
func (v *Vocabulary) Likeness(a, b Word) float64 { return v.likeness(&a, &b) }

func (v *Vocabulary) likeness(a, b *Word) float64 {
	hasTraits := a.traits.senses != 0 && b.traits.senses != 0
	switch {
	case a.Sense == b.Sense:
		return 1
	case (!hasTraits || a.traits.senses&b.traits.senses != 0) && slices.Contains(v.near[a.Sense], b.Sense):
		return 0.75
	case hasTraits && a.traits.letters&b.traits.letters == 0:
		return 0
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
	if a == "" || b == "" || a[0] < 0x80 || b[0] < 0x80 {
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
