package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
)

// A workbook is the blocks of all the sheets of a file.
type workbook struct {
	name   string // of the file, less its extension
	blocks []block
}

func newWorkbook(name string, sheets ...*sheet) (*workbook, error) {
	w := &workbook{name: name}
	for _, s := range sheets {
		blocks, err := s.blocks()
		if err != nil {
			return nil, err
		}
		w.blocks = append(w.blocks, blocks...)
	}
	if len(w.blocks) == 0 {
		return nil, &Error{problem: empty}
	}
	return w, nil
}

var defaultSheetName = lazy.Regexp(`(?i)^(sheet|시트|워크시트)? ?\d*$`)

// record reads the whole workbook as the data of one form.
func (w *workbook) record() (form.Record, error) {
	w = w.withCoverLast()
	var c collector
	lists := make(map[string]bool)
	for i, b := range w.blocks {
		group := keyOf(b.sheet.name)
		if defaultSheetName().MatchString(b.sheet.name) {
			group = ""
		}
		first := b.sheet == w.blocks[0].sheet
		var err error
		switch {
		case b.pairs != nil && first:
			err = b.pairs.collect(&c, "")
		case b.pairs != nil:
			err = b.pairs.collect(&c, group)
		case b.table.len() == 1 && (i == 0 || (first || group == "") && b.title == "" && !c.hasAny(b.table.columns)):
			err = b.table.collect(&c, 0, "")
		default:
			name := w.listName(i, group)
			for n := 2; lists[name]; n++ {
				name = fmt.Sprintf("%s %d", w.listName(i, group), n)
			}
			lists[name] = true
			for row := 0; row < b.table.len() && err == nil; row++ {
				err = b.table.collect(&c, row, fmt.Sprintf("%s[%d]", name, row))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if len(c.record) == 0 {
		return nil, &Error{problem: noRows}
	}
	return c.record, nil
}

// withCoverLast moves pages of instructions behind the data, so that the first
// sheet is the one that holds it. They are a column under no label.
func (w *workbook) withCoverLast() *workbook {
	var data, covers []block
	for _, b := range w.blocks {
		if len(b.sheet.rows) <= sampleSize && !slices.ContainsFunc(b.sheet.rows, func(r row) bool { return !isLone(r) || isLabel(r.filled()[0]) }) {
			covers = append(covers, b)
		} else {
			data = append(data, b)
		}
	}
	return &workbook{w.name, append(data, covers...)}
}

// listName names a table after its sheet, or else its file. One that stands
// below something else goes by its own title.
func (w *workbook) listName(i int, sheetName string) string {
	b := w.blocks[i]
	if i > 0 && w.blocks[i-1].sheet == b.sheet {
		sheetName = cmp.Or(keyOf(strings.Trim(b.title, "[]<>【】■□▣◆◇●▶◎")), sheetName)
	}
	return cmp.Or(sheetName, form.JoinKey([]form.Step{{Name: cmp.Or(w.name, "목록")}}))
}

// series returns the first table. One of a single column, which may be a page of
// instructions, is taken only if there is no other.
func (w *workbook) series() (series, []string, error) {
	hasRows := func(b block) bool { return b.table != nil && b.table.len() > 0 }
	chosen := slices.IndexFunc(w.blocks, func(b block) bool { return hasRows(b) && len(filledKeys(b.table.columns)) > 1 })
	if chosen < 0 {
		chosen = slices.IndexFunc(w.blocks, hasRows)
	}
	if chosen < 0 {
		record, err := w.record()
		return single(record), nil, err
	}
	var unread []string
	for i, b := range w.blocks {
		if i != chosen {
			unread = append(unread, b.String())
		}
	}
	return w.blocks[chosen].table, unread, nil
}

func filledKeys(columns []column) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.key == "" })
}

// single is a batch of one record.
type single form.Record

func (single) len() int { return 1 }

func (s single) at(int) (int, form.Record, error) { return 1, form.Record(s), nil }
