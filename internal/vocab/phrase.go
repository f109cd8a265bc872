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

// traits tell at a glance that two words are unlike, as most are. A word that
// Parse has not made has none, and is compared in full.
type traits struct {
	// sense has a bit for the word's sense, and kin also one for each sense near it.
	sense, kin uint64
	// pairs has a bit for each two letters in a row, and initial is the first letter.
	pairs   uint32
	initial rune
}

func (v *Vocabulary) newWord(sense Sense, class Class, text string) Word {
	bit := func(s Sense) uint64 { return 1 << (maphash.String(seed, string(s)) % 64) }
	t := traits{sense: bit(sense)}
	t.kin = t.sense
	for _, other := range v.near[sense] {
		t.kin |= bit(other)
	}
	var previous rune
	for i, r := range text {
		if i == 0 {
			t.initial = r
		} else {
			t.pairs |= 1 << ((3*previous + r) % 31) // a prime, so that syllables with one vowel spread out
		}
		previous = r
	}
	return Word{sense, class, text, t}
}

var seed = maphash.MakeSeed()

func (t *traits) areKnown(other *traits) bool { return t.sense != 0 && other.sense != 0 }

func (t *traits) mayMeanLike(other *traits) bool { return t.kin&other.sense != 0 || !t.areKnown(other) }

func (t *traits) mayLookLike(other *traits) bool {
	return t.pairs&other.pairs != 0 || t.initial == other.initial || !t.areKnown(other)
}

func (t *traits) mayResemble(other *traits) bool { return t.mayMeanLike(other) || t.mayLookLike(other) }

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

// Keep returns the words of p that pass the test. The result may share them with
// p, so it must not be changed in place.
func (p Phrase) Keep(test func(Word) bool) Phrase {
	var kept Phrase
	for i, word := range p {
		switch {
		case !test(word):
		case len(kept) == i:
			kept = p[: i+1 : i+1]
		case kept == nil:
			kept = p[i : i+1 : i+1]
		default:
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
		if word.traits.mayResemble(&phrase[i].traits) {
			best = max(best, v.likeness(&word, &phrase[i]))
		}
	}
	return best
}

// Unrelated reports whether no word of a is at all like one of b.
func (v *Vocabulary) Unrelated(a, b Phrase) bool {
	for i := range a {
		for j := range b {
			if a[i].traits.mayResemble(&b[j].traits) && v.likeness(&a[i], &b[j]) > 0 {
				return false
			}
		}
	}
	return true
}

// Likeness rates from 0 to 1 how far two words mean the same.
func (v *Vocabulary) Likeness(a, b Word) float64 { return v.likeness(&a, &b) }

func (v *Vocabulary) likeness(a, b *Word) float64 {
	switch {
	case a.Sense == b.Sense:
		return 1
	case a.traits.mayMeanLike(&b.traits) && slices.Contains(v.near[a.Sense], b.Sense):
		return 0.75
	case !a.traits.mayLookLike(&b.traits):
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
