package vocab

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/internal/korean"
)

// The costs of cutting a run of letters. Fewer and longer words win, and any
// known word is cheaper than its letters would be as unknown ones.
const (
	costWord         = 10
	costSuffix       = 11
	costPrefix       = 16
	costAcrossSpace  = 12 // more than a word, unless both ends fall on spaces
	costUnknownStart = 12
	costUnknownRune  = 12
	costLoneUnknown  = 9
)

// A run is the letters of a phrase, with the places where its words may end.
type run struct {
	letters []rune
	edge    []bool // edge[i]: a space or a change of script stands before letters[i]
	// text spells the letters, and letters[i] starts at offsets[i] in it.
	text    string
	offsets []int
}

func (r *run) spell(from, end int) string { return r.text[r.offsets[from]:r.offsets[end]] }

func newRun(text string) *run {
	most := utf8.RuneCountInString(text) + 1
	r := &run{letters: make([]rune, 0, most), edge: make([]bool, 0, most), offsets: make([]int, 1, most)}
	previous, previousScript := ' ', noLetter
	for _, c := range text {
		if c >= '！' && c <= '～' {
			c -= '！' - '!'
		}
		script := script(c)
		if script != noLetter {
			letter, camelCase := c, false
			if !korean.IsHangul(c) {
				letter, camelCase = unicode.ToLower(c), unicode.IsLower(previous) && unicode.IsUpper(c)
			}
			r.offsets = append(r.offsets, r.offsets[len(r.letters)]+utf8.RuneLen(letter))
			r.letters, r.edge = append(r.letters, letter), append(r.edge, script != previousScript || camelCase)
		}
		previous, previousScript = c, script
	}
	r.text, r.edge = string(r.letters), append(r.edge, true)
	// Labels are often spread out letter by letter: 사 업 명.
	spread := slices.Clone(r.edge)
	for i := 1; i < len(r.letters); i++ {
		if spread[i-1] && spread[i] && spread[i+1] && korean.IsHangul(r.letters[i-1]) && korean.IsHangul(r.letters[i]) {
			r.edge[i] = false
		}
	}
	return r
}

// The scripts.
const (
	noLetter = iota
	digit
	latin
	syllable // Hangul and Hanja
)

func script(r rune) int {
	switch {
	case korean.IsHangul(r):
		return syllable
	case r >= '0' && r <= '9':
		return digit
	case r == 'ㆍ' || !unicode.IsLetter(r):
		return noLetter
	case r < 0x250:
		return latin
	}
	return syllable
}

// A cut is the cheapest way to have read a run up to some position.
type cut struct {
	cost, from int
	senses     []Sense // nil for an unknown word
}

// Parse reads text as a phrase.
func (v *Vocabulary) Parse(text string) Phrase {
	r := newRun(text)
	cuts := make([]cut, len(r.letters)+1)
	for end := 1; end < len(cuts); end++ {
		cuts[end] = v.cheapestCut(r, cuts, end)
	}
	var room [16]Word // so that only what fuse returns is allocated
	words := Phrase(room[:0])
	for end := len(r.letters); end > 0; end = cuts[end].from {
		spelt := r.spell(cuts[end].from, end)
		if cuts[end].senses == nil {
			words = append(words, v.newWord(Sense(spelt), Unknown, spelt))
		}
		for _, sense := range slices.Backward(cuts[end].senses) {
			words = append(words, v.newWord(sense, v.classes[sense], spelt))
		}
	}
	slices.Reverse(words)
	return v.fuse(words)
}

func (v *Vocabulary) cheapestCut(r *run, cuts []cut, end int) cut {
	best := cut{cost: math.MaxInt / 2}
	offer := func(from, cost int, senses []Sense) {
		if cost += cuts[from].cost; cost < best.cost {
			best = cut{cost, from, senses}
		}
	}
	if senses, ok := v.suffixes[r.letters[end-1]]; ok && v.takesSuffix(r, cuts, end) {
		offer(end-1, costSuffix, senses)
	}
	spaces := 0
	for from := end - 1; from >= 0 && (spaces == 0 || end-from <= v.longestWord); from-- {
		whole := r.edge[from] && r.edge[end]
		// Latin words, numbers and single letters count only when they stand alone.
		divisible := script(r.letters[from]) == syllable && script(r.letters[end-1]) == syllable
		if end-from == 1 && r.edge[from] && !whole {
			if senses, ok := v.prefixes[r.letters[from]]; ok {
				offer(from, costPrefix, senses)
			}
		}
		if end-from <= v.longestWord && (whole || divisible && end-from > 1) {
			if senses, ok := v.lookUp(r, from, end); ok && (whole || spaces == 0) {
				offer(from, costWord, senses)
			} else if ok {
				offer(from, costAcrossSpace, senses)
			}
		}
		// A prefix needs a known word after it: the 집 of 집주소, but not that of 집행.
		if spaces == 0 && (whole || divisible) && (r.edge[from] || cuts[from].from < from-1 || cuts[from].senses == nil) {
			cost := costUnknownStart + costUnknownRune*(end-from)
			if end-from == 1 && !whole {
				cost += costLoneUnknown
			}
			offer(from, cost, nil)
		}
		if r.edge[from] {
			spaces++
		}
	}
	return best
}

// lookUp finds a word, or the singular of an English one.
func (v *Vocabulary) lookUp(r *run, from, end int) (senses []Sense, ok bool) {
	if v.outlines.has(r.letters[from], end-from) {
		senses, ok = v.words[r.spell(from, end)]
	}
	if !ok && r.letters[end-1] == 's' {
		senses, ok = v.words[r.spell(from, end-1)]
	}
	return senses, ok
}

// outlines tell at a glance that most stretches of letters are no word. Each has
// a bit for the lengths of the words whose first letter leads to it.
type outlines [4096]uint16

func (o *outlines) add(first rune, length int) { o[int(first)%len(o)] |= 1 << (length % 16) }

func (o *outlines) has(first rune, length int) bool {
	return o[int(first)%len(o)]&(1<<(length%16)) != 0
}

// takesSuffix reports whether the letter before end closes a word that has a
// stem: the 일 of 의결일, but not that of 파일.
func (v *Vocabulary) takesSuffix(r *run, cuts []cut, end int) bool {
	stem := cuts[end-1]
	if end < 2 || r.edge[end-1] && script(r.letters[end-2]) == syllable {
		return false
	}
	return stem.senses != nil || script(r.letters[end-2]) == digit || r.edge[end] && end-1-stem.from > 1
}

// fuse drops ignored words and joins neighbours that have one meaning together.
// It uses up words.
func (v *Vocabulary) fuse(words Phrase) Phrase {
	fused := words[:0]
	for _, word := range words {
		for len(fused) > 0 {
			last := fused.Head()
			sense, ok := v.fusions[[2]Sense{last.Sense, word.Sense}]
			if !ok && last.Sense == word.Sense {
				sense, ok = word.Sense, true
			}
			if !ok {
				break
			}
			if last.Text != word.Text {
				word.Text = last.Text + word.Text
			}
			fused, word = fused[:len(fused)-1], v.newWord(sense, v.classes[sense], word.Text)
		}
		if word.Class != Ignored {
			fused = append(fused, word)
		}
	}
	return slices.Clip(append(Phrase(nil), fused...))
}
