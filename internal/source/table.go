package source

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// A table is records under a header.
type table struct {
	sheet   *sheet
	columns []column
	rows    []row
	// A sideways table has its records in columns. Its rows are numbered by
	// column from 1, and sideways has the sheet's row for each of its columns.
	sideways []int
}

var (
	totalLabel   = lazy.Regexp(`^(합계|총계|소계|총합계?|계|total|subtotal|grandtotal|이하여백|이하빈칸)$`)
	serialLabel  = lazy.Regexp(`^(연번|순번|번호|순|순서|no)$`)
	serialNumber = lazy.Regexp(`^[1-9]\d{0,4}$`)
	footnote     = lazy.Regexp(`^(※|\* |# |주\d?\)|(출처|자료|참고|단위)\s*:)`)
)

func (s *sheet) newTable(rows []row) (*table, error) {
	depth := s.headerDepth(rows)
	top := rows[0].filled()
	if meanScore(top) < likeNothing && !slices.ContainsFunc(top, isLabel) || slices.ContainsFunc(top, isPersonalValue) {
		return nil, s.errorAt(position{rows[0].number, firstFilled(rows[0].cells())}, noHeader)
	}
	t := &table{sheet: s, columns: s.columns(rows[:depth]), rows: make([]row, 0, len(rows)-depth)}
	body := rows[depth:]
	if len(body) > 1 {
		if units, ok := unitsOf(body[0].cells()); ok {
			for i := range min(len(units), len(t.columns)) {
				t.columns[i].unit = units[i]
			}
			body = body[1:]
		}
	}
	for _, r := range body {
		repeatsHeader := slices.ContainsFunc(rows[:depth], func(h row) bool { return h.packed == r.packed })
		if !repeatsHeader && !isRemark(r.filled()) && !t.isSpare(r) {
			t.rows = append(t.rows, r)
		}
	}
	return t, nil
}

// isSpare reports whether a row has only the number that it was given in advance.
func (t *table) isSpare(r row) bool {
	if len(t.columns) < 2 || !isLone(r) {
		return false
	}
	cells := r.cells()
	i := firstFilled(cells)
	return i < len(t.columns) && serialLabel().MatchString(korean.Letters(t.columns[i].key)) && serialNumber().MatchString(cells[i])
}

// isPersonalValue reports whether text is what no header has, unlike a year or a date.
func isPersonalValue(text string) bool {
	return slices.Contains([]korean.Shape{
		korean.ShapeMobile, korean.ShapePhone, korean.ShapeEmail, korean.ShapeRegistration, korean.ShapeBusinessNumber, korean.ShapeAddress,
	}, korean.ShapeOf(text))
}

// isRemark reports whether a row is a total, a footnote or a rule, and so no record.
func isRemark(cells []string) bool {
	if len(cells) == 1 && footnote().MatchString(cells[0]) || isDash(strings.Join(cells, "")) {
		return true
	}
	// A subtotal may follow the name of its group.
	i := slices.IndexFunc(cells[:min(len(cells), 2)], func(text string) bool { return totalLabel().MatchString(korean.Letters(text)) })
	return i >= 0 && (i == 0 || len(cells) > 2) && !slices.ContainsFunc(cells[i+1:], func(text string) bool {
		return !strings.ContainsAny(text, "0123456789-#")
	})
}

func (s *sheet) newSidewaysTable(rows []row) *table {
	t := &table{sheet: s}
	left := leftEdge(rows)
	var records [][]string
	for i, r := range rows {
		cells := r.cells()
		t.columns = append(t.columns, column{key: keyOf(cellAt(cells, left))})
		t.sideways = append(t.sideways, r.number)
		for column := left + 1; column < len(cells); column++ {
			for len(records) <= column {
				records = append(records, nil)
			}
			if cells[column] != "" {
				records[column] = withCell(records[column], i, cells[column])
			}
		}
	}
	var turned sheet
	for column, cells := range records {
		turned.add(column+1, cells)
	}
	t.rows = turned.rows
	return t
}

func (t *table) len() int { return len(t.rows) }

func (t *table) at(i int) (int, form.Record, error) {
	var c collector
	if err := t.collect(&c, i, ""); err != nil {
		return t.rows[i].number, nil, err
	}
	return t.rows[i].number, c.record, nil
}

// collect adds the facts of a row to c, as members of a group.
func (t *table) collect(c *collector, index int, group string) error {
	r := t.rows[index]
	cells := r.cells()
	if t.sheet.delimited && t.sideways == nil && len(cells) > len(t.columns) && firstFilled(cells[len(t.columns):]) >= 0 {
		return t.sheet.errorAt(position{r.number, len(t.columns)}, tooManyCells)
	}
	for i := 0; i < len(cells); i++ {
		at, value := t.position(r, i), cells[i]
		// A value without a label is listed as unused, under its column's letter.
		key := columnName(at.column) + "열"
		if i < len(t.columns) && t.columns[i].key != "" {
			key = t.columns[i].key
		}
		if i < len(t.columns) && t.columns[i].unit != "" && endsInDigit().MatchString(value) {
			value += t.columns[i].unit
		}
		for ; i+1 < min(len(cells), len(t.columns)) && t.columns[i+1].continues; i++ {
			value = strings.TrimSpace(value + " " + cells[i+1])
			if _, faulty := t.sheet.faults[t.position(r, i+1)]; faulty {
				at = t.position(r, i+1)
			}
		}
		if err := c.add(t.sheet, at, under(group, key), value); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) position(r row, column int) position {
	if t.sideways != nil {
		return position{t.sideways[column], r.number - 1}
	}
	return position{r.number, column}
}
