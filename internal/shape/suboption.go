package shape

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
)

// countUnder returns how many of the options after the i-th are kinds of it, and so
// imply it: □ 변경 (□ 주소 □ 상호), or □ 본인 □ 법정대리인 : 부[ ] 모[ ].
func countUnder(options []*form.Blank, i int) int {
	option, next := options[i], options[i+1:]
	if len(next) < 2 || next[0].At != option.At || option.Option == "" {
		return 0
	}
	isSibling := func(b *form.Blank) bool { return markOf(b) == markOf(option) }
	switch opener(option) {
	case "(":
		return 1 + slices.IndexFunc(next, func(b *form.Blank) bool { return strings.Count(b.After, ")") > strings.Count(b.After, "(") })
	case ":":
		// Boxes that all open a question are its bullets.
		if !slices.ContainsFunc(options, func(b *form.Blank) bool { return isSibling(b) && opener(b) != ":" }) {
			return 0
		}
		if end := slices.IndexFunc(next, func(b *form.Blank) bool { return isSibling(b) || b.At != option.At }); end >= 0 {
			return end
		}
		return len(next)
	}
	return 0
}

// opener returns what stands between an option's words and the next mark.
func opener(option *form.Blank) string {
	return strings.TrimSpace(strings.TrimPrefix(option.After, option.Option))
}

func markOf(option *form.Blank) rune {
	mark, _ := utf8.DecodeRuneInString(option.Gaps[0].Text)
	return mark
}
