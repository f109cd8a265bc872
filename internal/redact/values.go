package redact

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/seogi/seogi/guard"
)

const (
	// A value with fewer characters is masked only where it was found: 1234 may
	// be a password in one cell and a sum in the next.
	shortestValue = 6
	// A number with fewer digits must recur as it was written, without new separators.
	shortestLooseNumber = 9
	widestGap           = 3 // separators in a row within a value
)

// values finds known values again by their letters and digits, whatever their
// separators, case and width.
type values struct {
	byKey   map[string]value
	lengths []int // of the keys, the longest first
}

type value struct {
	typ    guard.Type
	hidden []bool // for each character of the key
	tight  bool   // written without separators, and so only found without
}

// A char is a letter or digit of a text.
type char struct {
	start, end int // in bytes
	index      int // in code points
}

// reduce returns a text's letters and digits in one form, and where each stands.
func reduce(text string) (key []rune, chars []char) {
	index := 0
	for at, r := range text {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			chars = append(chars, char{at, at + utf8.RuneLen(r), index})
			if r >= utf8.RuneSelf {
				if folded := width.LookupRune(r).Folded(); folded != 0 {
					r = folded
				}
			}
			key = append(key, unicode.ToLower(r))
		}
		index++
	}
	return key, chars
}

func (v *values) add(text string, findings []guard.Finding) {
	for _, f := range findings {
		key, chars := reduce(text[f.Start:f.End])
		masked, hidden := []rune(f.Masked), make([]bool, len(key))
		for i, c := range chars {
			hidden[i] = masked[c.index] == '*'
		}
		if len(key) >= shortestValue && slices.Contains(hidden, true) {
			v.put(key, value{f.Type, hidden, len(key) < shortestLooseNumber && len(key) == len(masked)})
		}
	}
}

// addAsked adds a value that the user named. It is masked whole, however short.
func (v *values) addAsked(text string) {
	for _, spelling := range []string{norm.NFC.String(text), norm.NFD.String(text)} {
		if key, _ := reduce(spelling); len(key) > 0 {
			v.put(key, value{typ: guard.Other, hidden: slices.Repeat([]bool{true}, len(key))})
		}
	}
}

func (v *values) put(key []rune, val value) {
	if v.byKey == nil {
		v.byKey = make(map[string]value)
	}
	if _, ok := v.byKey[string(key)]; !ok {
		v.byKey[string(key)] = val
	}
	if !slices.Contains(v.lengths, len(key)) {
		v.lengths = append(v.lengths, len(key))
		slices.SortFunc(v.lengths, func(a, b int) int { return b - a })
	}
}

// find returns the known values in a text, in order and without overlaps.
func (v *values) find(text string) []guard.Finding {
	if len(v.lengths) == 0 {
		return nil
	}
	key, chars := reduce(text)
	// A value neither starts nor ends in the middle of a number.
	inNumber := func(i int) bool {
		return i > 0 && i < len(key) && chars[i-1].end == chars[i].start && unicode.IsDigit(key[i-1]) && unicode.IsDigit(key[i])
	}
	var found []guard.Finding
	for i := 0; i < len(key); i++ {
		for _, n := range v.lengths {
			if i+n > len(key) || inNumber(i) || inNumber(i+n) {
				continue
			}
			if val, ok := v.byKey[string(key[i:i+n])]; ok && val.fits(chars[i:i+n]) {
				found, i = append(found, val.finding(text, chars[i:i+n])), i+n-1
				break
			}
		}
	}
	return found
}

func (val value) fits(chars []char) bool {
	for i := 1; i < len(chars); i++ {
		if gap := chars[i].index - chars[i-1].index - 1; gap > widestGap || gap > 0 && val.tight {
			return false
		}
	}
	return true
}

func (val value) finding(text string, chars []char) guard.Finding {
	first, last := chars[0], chars[len(chars)-1]
	masked := []rune(text[first.start:last.end])
	for i, c := range chars {
		if val.hidden[i] {
			masked[c.index-first.index] = '*'
		}
	}
	return guard.Finding{
		Type: val.typ, Start: first.start, End: last.end,
		RuneStart: first.index, RuneEnd: last.index + 1, Masked: string(masked), Sure: true,
	}
}

// findInNotes looks in the notes that a picture file carries as plain text.
func (v *values) findInNotes(file []byte) []guard.Finding {
	const shortestNote = 8
	var found []guard.Finding
	isNoise := func(r rune) bool { return r == utf8.RuneError || r < ' ' && r != 0 }
	for note := range bytes.FieldsFuncSeq(file, isNoise) {
		if len(note) >= shortestNote && len(note) < 1<<16 {
			// Without its zero bytes, a number in UTF-16 reads as ASCII.
			found = append(found, v.find(strings.ReplaceAll(string(note), "\x00", ""))...)
		}
	}
	return found
}
