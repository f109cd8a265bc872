package mapper

import (
	"slices"

	"github.com/seogi/seogi/internal/vocab"
)

// sideOfChange returns "before" or "after" for words that name one side of a change.
func sideOfChange(words vocab.Phrase) vocab.Sense {
	switch {
	case words.Has("after"):
		return "after"
	case words.Has("before", "current"):
		return "before"
	case words.Without("amount").String() == "change":
		return "after"
	}
	return ""
}

// changeLikeness rates a field for a column, where a table has one for each side of a
// change. Their other words seldom agree: 당초 and 변경, 기존 and 조정 후.
func changeLikeness(column *target, field *fact, f *frame) (score float64, ok bool) {
	isBare := func(t *target) bool {
		return len(t.label.main.Without("amount")) < 3 && !t.label.main.Head().Class.IsAttribute()
	}
	asked, given := sideOfChange(column.label.main), sideOfChange(field.key.main)
	if asked == "" || given == "" || !isBare(column) {
		return 0, false
	}
	sided := slices.DeleteFunc(slices.Clone(f.columns), func(t *target) bool { return sideOfChange(t.label.main) == "" })
	if len(sided) != 2 || sideOfChange(sided[0].label.main) == sideOfChange(sided[1].label.main) {
		return 0, false
	}
	return 0.8 * oneIf(asked == given && suits(column, field)), true
}

// rowsOfChange gives two like groups the rows for before and after, in the data's
// order unless their names say otherwise.
func (m *mapper) rowsOfChange(l *list, rows [][]*target) map[*target]*item {
	rowFor := func(side vocab.Sense) int {
		return slices.IndexFunc(rows, func(row []*target) bool { return sideOfChange(m.nearest(row[0].RowHeaders)) == side })
	}
	if !l.isKeyed || len(l.items) != 2 {
		return nil
	}
	before, after := rowFor("before"), rowFor("after")
	if before < 0 || after < 0 {
		return nil
	}
	first, second := l.items[0], l.items[1]
	if sideOfChange(m.read(lastStep(first.key)).main) == "after" || sideOfChange(m.read(lastStep(second.key)).main) == "before" {
		first, second = second, first
	}
	return map[*target]*item{rows[before][0]: first, rows[after][0]: second}
}
