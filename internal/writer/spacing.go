package writer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

const (
	rules   = "_＿"
	fillers = " \u3000\t" + rules
	// A value follows one of openers, and precedes one of closers, with no space.
	openers = "([{<（［「『〈《【“‘'\"₩￦\\$" + joiners
	closers = ")]}>）］」』〉》】”’,.%" + joiners
	joiners = "-@"
)

// suffixes are the words that attach to the value before them.
var suffixes = strings.Fields("은 는 이 가 을 를 의 에 와 과 로 으로 에게 에서 부터 까지")

// A splice puts text in place of the bytes from start to end of a paragraph.
type splice struct {
	start, end int
	text       string
}

// A setting is how a value sits in its gap.
type setting struct {
	// lead and trail are the spaces that must part it from its neighbours.
	lead, trail string
	// right puts the spare space in front of the value.
	right bool
	// closed gives the spare space up.
	closed bool
}

// spread places a value in the gap from start to end of text. The value uses up
// as much of the gap as it is wide, so that what follows stays where it is. A
// ruled gap keeps its line to the end.
func spread(text string, start, end int, f fill, ruled bool) splice {
	set := settingOf(text[:start], text[end:], f, ruled)
	// A tab is left alone, since it holds what follows in place by itself.
	if tab := strings.LastIndexByte(text[start:end], '\t'); tab >= 0 && set.right {
		start, set.lead = start+tab+1, ""
	} else if tab >= 0 {
		end, set.trail = start+strings.IndexByte(text[start:end], '\t'), ""
	}
	gap, value := text[start:end], set.lead+f.Text+set.trail
	if set.closed || strings.Trim(gap, fillers) != "" || korean.Width(value) >= korean.Width(gap) {
		return splice{start, end, value}
	}
	// What is left of the gap does the work of the space on its side.
	if set.right {
		spare := korean.Width(gap) - korean.Width(f.Text+set.trail)
		return splice{start + prefixOfWidth(gap, spare), end, f.Text + set.trail}
	}
	return splice{start, start + prefixOfWidth(gap, korean.Width(set.lead+f.Text)), set.lead + f.Text}
}

func settingOf(before, after string, f fill, ruled bool) setting {
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after, "\n")
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	// "20  년" is completed, and "제  호" is one word.
	continues := f.Gap.Piece == form.PieceShortYear && unicode.IsDigit(previous) ||
		f.Blank.Expects.UnitPrinted && slices.Contains([]string{"제", "第"}, lastWord(before))
	hugs := after != "" && hugsNext(after, f)

	var set setting
	if before != "" && !continues && !unicode.IsSpace(previous) && !strings.ContainsRune(openers, previous) {
		set.lead = " "
	}
	if after != "" && !hugs && !unicode.IsSpace(next) && !strings.ContainsRune(closers, next) {
		set.trail = " "
	}
	// At the start of a line the gap is also the indent of what follows.
	set.right = hugs || before == "" && after != "" && !ruled
	set.closed = continues || !ruled && (after == "" || strings.ContainsRune(joiners, next) && before != "")
	return set
}

// hugsNext reports whether the words after a gap belong to its value: a unit,
// or a particle.
func hugsNext(after string, f fill) bool {
	switch f.Gap.Piece {
	case form.PieceYear, form.PieceShortYear, form.PieceMonth, form.PieceDay, form.PieceHour, form.PieceMinute,
		form.PieceYears, form.PieceMonths, form.PieceDays:
		return true
	}
	word, _, _ := strings.Cut(after, " ")
	_, undecided := korean.ChooseParticle(f.Text, after)
	return f.Blank.Expects.UnitPrinted || undecided > 0 || slices.Contains(suffixes, word) || strings.ContainsAny(after[:1], joiners)
}

func lastWord(text string) string { return text[strings.LastIndexAny(text, " (:")+1:] }

// prefixOfWidth returns the length in bytes of the shortest prefix of text that
// is at least width wide.
func prefixOfWidth(text string, width int) int {
	for i, r := range text {
		if width <= 0 {
			return i
		}
		width -= korean.Width(string(r))
	}
	return len(text)
}
