package mapper

import (
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// selectedRows finds, for each item, the first free row whose headers are its
// values: the row 특급기술자 for the item whose 등급 is 특급. Rows are known by
// their first targets.
func (m *mapper) selectedRows(l *list, rows [][]*target) map[*target]*item {
	selected := map[*target]*item{}
	isInOrder := m.approach(rows[0][0]) == form.ApproachRows && len(rows[0][0].RowHeaders) > 0
	if isInOrder || !slices.ContainsFunc(rows, func(row []*target) bool { return len(captions(row)) > 0 }) {
		return selected
	}
	for _, it := range l.items {
		hits := make([]int, len(rows))
		for i, row := range rows {
			for _, header := range captions(row) {
				if row[0].Row != nil && !row[0].Row.Total && slices.ContainsFunc(it.facts, func(f *fact) bool { return m.selects(header, f) }) {
					hits[i]++
				}
			}
		}
		most := slices.Max(hits)
		for i, row := range rows {
			if most > 0 && hits[i] == most && selected[row[0]] == nil {
				selected[row[0]] = it
				break
			}
		}
	}
	if changed := m.rowsOfChange(l, rows); len(selected) < len(changed) {
		return changed
	}
	return selected
}

// captions returns a row's headers, and the sort of school that it has printed after a gap.
func captions(row []*target) []string {
	captions := slices.Clip(row[0].RowHeaders)
	for _, t := range row {
		if t.Row != nil && strings.Contains(t.After, "학") && len(t.After) < len("전문대학교 졸업") && t.label.main.Has("school") {
			captions = append(captions, firstWords(t.After, 1))
		}
	}
	return captions
}

// selects reports whether a row's header is a fact's value, holds it or is held by it.
func (m *mapper) selects(header string, f *fact) bool {
	return m.selections.Get(selection{header, f}, func() bool { return m.selectsAnew(header, f) })
}

type selection struct {
	header string
	fact   *fact
}

func (m *mapper) selectsAnew(header string, f *fact) bool {
	h, v := korean.Letters(header), korean.Letters(f.text)
	if h == v && strings.ContainsFunc(h, korean.IsHangul) {
		return true
	}
	if f.isCaption {
		asked, given := m.captionWords(header), m.captionWords(f.text)
		return !contradict(asked, given) && max(m.coverage(asked, given), m.coverage(given, asked)) > 0.9
	}
	if date, ok := korean.ParseDate(f.text); ok {
		if date.Day == 0 {
			return h == strconv.Itoa(date.Month)+"월"
		}
		return f.key.main.String() == "date" && strings.TrimSuffix(h, "요일") == date.Weekday()
	}
	if f.shape == korean.ShapeNumber {
		counter, ok := strings.CutPrefix(h, v)
		switch {
		case !ok || f.key.main.Head().Sense == "amount":
			return false
		case counter == "":
			return v != f.text
		}
		return strings.Contains(f.key.text, string([]rune(counter)[:1])) || f.key.main.Has("year", "yearmonth", "monthly", "round", "stage", "semester")
	}
	if f.shape != korean.ShapeText && f.shape != korean.ShapeDuration || len(h) > 90 {
		return false
	}
	const syllable = len("가")
	if h == v || min(len(h), len(v)) > syllable && (strings.HasPrefix(h, v) || strings.HasSuffix(v, h)) ||
		len(h) > 2*syllable && strings.HasPrefix(v, h) || len(v) > 2*syllable && strings.Contains(h, v) {
		return true
	}
	if len(v) > 8*syllable {
		return false
	}
	asked, given := m.read(header).main, m.read(f.text).main
	return len(asked) > 0 && asked.String() == given.String()
}

// captionWords reads the name of a row or a group. What is there now comes before a change.
func (m *mapper) captionWords(text string) vocab.Phrase {
	words := slices.Clone(m.read(text).main)
	for i, word := range words {
		if word.Sense == "current" {
			words[i] = m.word("before")
		}
	}
	return words
}
