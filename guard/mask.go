package guard

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mask returns text with each finding replaced by its masked form. The findings
// must be of this text and in order, as [Scan] returns them.
func Mask(text string, findings []Finding) string {
	if len(findings) == 0 {
		return text
	}
	var b strings.Builder
	b.Grow(len(text))
	done := 0
	for _, f := range findings {
		b.WriteString(text[done:f.Start])
		b.WriteString(f.Masked)
		done = f.End
	}
	b.WriteString(text[done:])
	return b.String()
}

// masked hides a value. Separators stay, so that a reader sees what stood
// there, except in a secret, of which they are a part.
func masked(t Type, value string) string {
	if t == Password || t == APIKey {
		return strings.Repeat("*", utf8.RuneCountInString(value))
	}
	hidden, domain := value, ""
	if t == Email {
		if at := max(strings.LastIndexByte(value, '@'), strings.Index(value, "＠")); at > 0 {
			hidden, domain = value[:at], value[at:]
		}
	}
	n := 0
	for _, r := range hidden {
		if isAlnum(r) || r >= utf8.RuneSelf && significant(r) {
			n++
		}
	}
	traits := t.traits()
	head, tail := min(traits.head, n/2), min(traits.tail, n/3)

	out, seen := make([]byte, 0, 64), 0
	for _, r := range hidden {
		if isAlnum(r) || r >= utf8.RuneSelf && significant(r) {
			if seen++; seen > head && seen <= n-tail {
				out = append(out, '*')
				continue
			}
		}
		out = utf8.AppendRune(out, r)
	}
	return string(append(out, domain...))
}

// significant tells the characters of a value from its separators.
func significant(r rune) bool {
	if r = fold(r); r < utf8.RuneSelf {
		return isAlnum(r)
	}
	return isHangul(r) || unicode.IsLetter(r) || unicode.IsNumber(r)
}

// settle orders findings, joins those that overlap under the riskier type, and
// completes them. They come with only a type, byte offsets and sureness.
func settle(text string, found []Finding) []Finding {
	slices.SortFunc(found, func(a, b Finding) int {
		if a.Start != b.Start {
			return a.Start - b.Start
		}
		return cmp.Or(b.End-a.End, cmp.Compare(a.Type, b.Type))
	})
	joined := found[:0]
	for _, f := range found {
		if len(joined) == 0 || f.Start >= joined[len(joined)-1].End {
			joined = append(joined, f)
			continue
		}
		last := &joined[len(joined)-1]
		last.End, last.Sure = max(last.End, f.End), last.Sure || f.Sure
		if f.Type.Risk() > last.Type.Risk() {
			last.Type = f.Type
		}
	}
	done, runes := 0, 0
	for i := range joined {
		f := &joined[i]
		value := text[f.Start:f.End]
		f.RuneStart = runes + utf8.RuneCountInString(text[done:f.Start])
		f.RuneEnd = f.RuneStart + utf8.RuneCountInString(value)
		f.Masked = masked(f.Type, value)
		done, runes = f.End, f.RuneEnd
	}
	return joined
}
