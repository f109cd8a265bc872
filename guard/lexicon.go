package guard

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// A lexicon holds the words of words.go, ready to be matched.
type lexicon struct {
	forward, backward wordTree
	stops             wordTree // what the first tier looks for
	classes           [slots]class
	places            map[string]bool // true for a province
}

var theLexicon = sync.OnceValue(func() *lexicon {
	l := &lexicon{places: map[string]bool{}}
	for word := range strings.FieldsSeq(stopWords) {
		l.stops.add([]rune(word), cueNeutral)
	}
	for c, words := range cueWords {
		for word := range strings.FieldsSeq(words) {
			chars := []rune(word)
			l.forward.add(chars, cue(c))
			if cue(c) >= cueNeutral {
				l.stops.add(chars, cue(c))
			}
			slices.Reverse(chars)
			l.backward.add(chars, cue(c))
		}
	}
	for name := range strings.FieldsSeq(districts) {
		l.places[name] = false
	}
	for name := range strings.FieldsSeq(provinces) {
		l.places[name] = true
	}
	l.classify()
	return l
})

// A wordTree is a trie whose first step is a table, because at nearly every
// place in a text that step is the only one.
type wordTree struct {
	first [slots]uint16
	nodes []wordNode
}

type wordNode struct {
	char           rune
	child, sibling uint16
	cue            cue
}

// slots has room for ASCII, the Hangul syllables, and one for all the rest.
const slots = utf8.RuneSelf + '힣' - '가' + 2

func slot(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return lower(r)
	case isHangul(r):
		return r - '가' + utf8.RuneSelf
	}
	return slots - 1
}

func (t *wordTree) add(word []rune, c cue) {
	if t.nodes == nil {
		t.nodes = make([]wordNode, 1, 2048) // node 0 is "none"
	}
	var node uint16
	for _, r := range word {
		head := &t.first[slot(r)]
		if node != 0 {
			head = &t.nodes[node].child
		}
		if node = t.among(*head, r); node == 0 {
			fresh := wordNode{char: r, sibling: *head}
			node = uint16(len(t.nodes))
			*head = node
			t.nodes = append(t.nodes, fresh)
		}
	}
	t.nodes[node].cue = c
}

// among returns the sibling of node, or node itself, that stands for r.
func (t *wordTree) among(node uint16, r rune) uint16 {
	for node != 0 && t.nodes[node].char != r {
		node = t.nodes[node].sibling
	}
	return node
}

func (t *wordTree) starts(r rune) bool { return t.first[slot(r)] != 0 }

// match returns the cue of the longest word at i and the word's far end. With
// step set to before, it reads backwards.
func (t *wordTree) match(text string, i int, step func(string, int) (rune, int)) (found cue, end int) {
	r, at := step(text, i)
	node := t.among(t.first[slot(r)], lower(r))
	for spaced := false; node != 0; {
		if c := t.nodes[node].cue; c != noCue && isWord(text, min(i, at), max(i, at), spaced) {
			found, end = c, at
		}
		if t.nodes[node].child == 0 {
			break
		}
		r, at = step(text, at)
		for n := 0; !isHangul(r) && n < 4 && (isSpace(r) || r == '_' || r == '-'); n++ {
			r, at = step(text, at)
			spaced = true
		}
		node = t.among(t.nodes[node].child, lower(r))
	}
	return found, end
}

// isWord reports whether text[start:end] is more than a chance part of other
// words. Korean compounds have no spaces, so Hangul can start anywhere, unless
// the match has a space in it: 준비 번호 holds no 비번.
func isWord(text string, start, end int, spaced bool) bool {
	if !spaced && hangulAt(text, start) != 0 {
		return true
	}
	outer, first := charBefore(text, start), charAt(text, start)
	if sameLatinWord(outer, first) || spaced && isHangul(outer) && isHangul(first) {
		return false
	}
	if open := skipBack(text, start, 16, func(r rune) bool { return 'A' <= r && r <= 'Z' || r == '_' }); open > 0 &&
		text[open-1] == '[' && isToken(text[open-1:]) {
		return false // [CARD_1] is no label
	}
	return !sameLatinWord(charBefore(text, end), charAt(text, end))
}

// sameLatinWord takes accountNo for two words.
func sameLatinWord(a, b rune) bool {
	return isLatin(a) && isLatin(b) && (lower(a) != a || lower(b) == b)
}
