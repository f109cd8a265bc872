package guard

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A trie finds known values by their letters and digits alone, so that
// separators, case and width do not matter.
type trie struct {
	edges map[edge]int // the root is node 0
	ends  map[int]int  // node to entry
}

type edge struct {
	node int
	char rune
}

const (
	longestKey = 256 // characters; it keeps matching linear
	widestGap  = 4   // separators in a row within one value
)

// keyOf reduces a value to what the trie compares. A number that is spelled out
// becomes its digits.
func keyOf(value string) []rune {
	var key, digits []rune
	for _, r := range value {
		if r = fold(r); !significant(r) {
			continue
		}
		key = append(key, unicode.ToLower(r))
		if d := digitOf(r); d != 0 {
			digits = append(digits, rune(d))
		}
	}
	if len(digits) == len(key) && len(key) >= 6 {
		return digits
	}
	return key
}

// digitOf returns the ASCII digit that a folded character is or spells, or 0.
func digitOf(r rune) byte {
	if isDigit(r) {
		return byte(r)
	}
	return spelled(r)
}

func (t *trie) add(typ Type, value string, entry int) {
	key := keyOf(value)
	if len(key) < 2 || len(key) < 4 && isDigit(key[0]) {
		return
	}
	t.insert(key, entry)
	// macOS writes Hangul file names as separate jamo.
	t.insert(keyOf(norm.NFD.String(value)), entry)
	t.insert(keyOf(norm.NFC.String(value)), entry)
	for _, alias := range aliases(typ, value, string(key)) {
		t.insert(keyOf(alias), entry)
	}
}

// aliases returns other ways to write a value that differ in more than
// separators.
func aliases(typ Type, value, key string) []string {
	numeric := strings.Trim(key, "0123456789") == ""
	switch {
	case numeric && key[0] == '0' && len(key) >= 9 && len(key) <= 11:
		return []string{"82" + key[1:], "82" + key, key[1:]} // the last as a spreadsheet leaves it
	case numeric && typ == Phone && strings.HasPrefix(key, "82") && len(key) >= 10:
		return []string{"0" + strings.TrimPrefix(key[2:], "0")}
	case numeric && len(key) == 8 && isLongDate([]byte(key)):
		year, month, day := key[:4], strings.TrimPrefix(key[4:6], "0"), strings.TrimPrefix(key[6:], "0")
		return []string{key[2:], year + "년" + month + "월" + day + "일", year + "년" + key[4:6] + "월" + key[6:] + "일", year + month + day}
	case typ == Address:
		// The province has several names and the flat is often left out, so
		// each tail of the address and its street alone count too.
		var tails []string
		words := strings.Fields(strings.ReplaceAll(value, ",", " "))
		for i, word := range words {
			if i > 0 && isDigit(rune(word[0])) && strings.Trim(word, "0123456789-") == "" {
				for from := range i {
					tails = append(tails, strings.Join(words[from:], " "), strings.Join(words[from:i+1], " "))
				}
				break
			}
		}
		return tails
	}
	return nil
}

func (t *trie) insert(key []rune, entry int) {
	if t.edges == nil {
		t.edges, t.ends = map[edge]int{}, map[int]int{}
	}
	node := 0
	for _, r := range key[:min(len(key), longestKey)] {
		next, ok := t.edges[edge{node, r}]
		if !ok {
			next = len(t.edges) + 1
			t.edges[edge{node, r}] = next
		}
		node = next
	}
	if _, ok := t.ends[node]; !ok && node != 0 {
		t.ends[node] = entry
	}
}

// lookup returns the entry of which value is a spelling.
func (t *trie) lookup(value string) (entry int, ok bool) {
	node := 0
	for _, r := range keyOf(value) {
		if node, ok = t.edges[edge{node, r}]; !ok {
			return 0, false
		}
	}
	entry, ok = t.ends[node]
	return entry, ok
}

type match struct{ entry, start, end int }

// matches yields the longest known value that starts at each place in text.
func (t *trie) matches(text string) iter.Seq[match] {
	return func(yield func(match) bool) {
		if len(t.ends) == 0 {
			return
		}
		last := ' '
		for i, r := range text {
			if r = fold(r); significant(r) && !continues(last, r) {
				m := t.longest(text, i, isHangul(last), false)
				if m.end == 0 && digitOf(r) != 0 {
					m = t.longest(text, i, false, true)
				}
				if m.end > 0 && !yield(m) {
					return
				}
			}
			last = r
		}
	}
}

// continues reports whether two characters belong to one number or one Latin
// word. Hangul is left out, since particles attach to a name.
func continues(a, b rune) bool { return isDigit(a) && isDigit(b) || isLatin(a) && isLatin(b) }

// longest walks the trie from start. Within a word, two syllables are more
// likely chance than a name. With asDigits, spelled digits are read as digits.
func (t *trie) longest(text string, start int, midWord, asDigits bool) match {
	best := match{start: start}
	node, length, gap := 0, 0, 0
	for i := start; i < len(text) && gap <= widestGap; {
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		if r = fold(r); !significant(r) {
			gap++
			continue
		}
		char := unicode.ToLower(r)
		if d := spelled(r); asDigits && d != 0 {
			char = rune(d)
		}
		var ok bool
		if node, ok = t.edges[edge{node, char}]; !ok {
			break
		}
		length, gap = length+1, 0
		if entry, ok := t.ends[node]; ok && (length == longestKey || !continues(r, charAt(text, i))) && (length > 2 || !midWord) {
			best.entry, best.end = entry, i
		}
	}
	return best
}
