package tools

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// tighten takes the padding out of Markdown tables, and returns what may be
// personal among the values that are written one character to a box. The guard
// knows a value only while its characters stand close together.
func tighten(markdown string) (string, form.Record) {
	var text strings.Builder
	var boxed form.Record
	for line := range strings.Lines(markdown) {
		row, isRow := strings.CutPrefix(line, "| ")
		if row, closed := strings.CutSuffix(row, " |\n"); isRow && closed {
			cells, values := closeUp(strings.Split(row, " | "))
			line, boxed = "|"+strings.Join(cells, "|")+"|\n", append(boxed, values...)
		}
		text.WriteString(line)
	}
	return text.String(), boxed
}

// closeUp moves the empty cells from among a value's boxes to after them, so
// that the other cells keep their columns.
func closeUp(cells []string) (_ []string, values form.Record) {
	for start, end := 0, 0; start < len(cells); start = max(end, start+1) {
		for end = start; end < len(cells) && utf8.RuneCountInString(cells[end]) <= 1; {
			end++
		}
		run := cells[start:end]
		if value := strings.Join(run, ""); mayBePersonal(value) {
			first := slices.IndexFunc(run, func(cell string) bool { return cell != "" })
			_ = slices.DeleteFunc(run[first:], func(cell string) bool { return cell == "" }) // which leaves "" behind
			values = append(values, form.Fact{Value: value})
		}
	}
	return cells, values
}

// mayBePersonal tells a name or a number from a row of ticks, grades or hours,
// which repeat a few characters.
func mayBePersonal(value string) bool {
	letters := slices.DeleteFunc([]rune(value), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	count := len(letters)
	slices.Sort(letters)
	distinct := len(slices.Compact(letters))
	return korean.LooksLikePerson(value) || count >= 6 && distinct >= 3
}
