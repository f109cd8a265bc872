package lazy

import (
	"math"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// letters is a set of runes that may hold more than were added: each of ASCII has
// a bit of its own, and all others share the rest.
type letters [8]uint64

func (l *letters) add(r rune) {
	const shared = 8*64 - utf8.RuneSelf
	bit := uint32(r)
	if bit >= utf8.RuneSelf {
		bit = utf8.RuneSelf + bit%(shared-1) // a prime, so that syllables with one vowel spread out
	}
	l[bit/64] |= 1 << (bit % 64)
}

func (l *letters) addAllBeyondASCII() {
	for i := utf8.RuneSelf / 64; i < len(l); i++ {
		l[i] = math.MaxUint64
	}
}

func (l *letters) meets(other *letters) bool {
	var common uint64
	for i := range l {
		common |= l[i] & other[i]
	}
	return common != 0
}

func (l *letters) hasAll(other *letters) bool {
	for i := range l {
		if l[i]&other[i] != other[i] {
			return false
		}
	}
	return true
}

// A need is what a text must hold for an expression to match in it: all of some
// letters and further needs, or any one of them. Any text meets the zero need.
type need struct {
	any     bool
	letters letters
	parts   []need
}

func (n *need) isNone() bool { return !n.any && n.letters == letters{} && len(n.parts) == 0 }

func (n *need) isMetBy(present *letters) bool {
	if n.any && present.meets(&n.letters) || !n.any && !present.hasAll(&n.letters) {
		return n.any
	}
	for i := range n.parts {
		if n.parts[i].isMetBy(present) == n.any {
			return n.any
		}
	}
	return !n.any
}

// needOf errs on the side of needing nothing.
func needOf(re *syntax.Regexp) (n need) {
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			if re.Flags&syntax.FoldCase == 0 || unicode.SimpleFold(r) == r {
				n.letters.add(r)
			} else {
				n.parts = append(n.parts, anyCaseOf(r))
			}
		}
	case syntax.OpCharClass:
		return anyInRanges(re.Rune)
	case syntax.OpCapture, syntax.OpPlus:
		return needOf(re.Sub[0])
	case syntax.OpRepeat:
		if re.Min > 0 {
			return needOf(re.Sub[0])
		}
	case syntax.OpConcat, syntax.OpAlternate:
		n.any = re.Op == syntax.OpAlternate
		for _, sub := range re.Sub {
			part := needOf(sub)
			if n.any && part.isNone() {
				return need{}
			}
			n.include(part)
		}
	}
	return n
}

func (n *need) include(part need) {
	if part.any != n.any {
		n.parts = append(n.parts, part)
		return
	}
	for i, bits := range part.letters {
		n.letters[i] |= bits
	}
	n.parts = append(n.parts, part.parts...)
}

func anyCaseOf(r rune) need {
	n := need{any: true}
	n.letters.add(r)
	for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
		n.letters.add(other)
	}
	return n
}

func anyInRanges(bounds []rune) need {
	const tooWide = 200 // to tell its runes from others beyond ASCII
	n := need{any: true}
	for span := range slices.Chunk(bounds, 2) {
		if span[1]-span[0] > tooWide {
			n.letters.addAllBeyondASCII()
			span = []rune{span[0], utf8.RuneSelf}
		}
		for r := span[0]; r <= span[1]; r++ {
			n.letters.add(r)
		}
	}
	return n
}
