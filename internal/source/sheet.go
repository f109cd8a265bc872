package source

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A sheet is the text of a worksheet or a CSV file, before its layout is known.
type sheet struct {
	name   string // empty for CSV
	rows   []row  // those that hold anything, from the top
	merges []area
	faults map[position]problem // cells whose value is unusable
	// delimited is set where a stray separator can shift the cells of a row.
	delimited bool
}

// A position has a row counted from 1, as it is shown, and a column from 0.
type position struct{ row, column int }

func (p position) String() string { return columnName(p.column) + strconv.Itoa(p.row) }

func columnName(column int) string {
	name := string(rune('A' + column%26))
	if column >= 26 {
		return columnName(column/26-1) + name
	}
	return name
}

// An area is a range of merged cells.
type area struct{ first, last position }

// A row keeps its cells in one string, so that a sheet in memory is hardly
// larger than its text.
type row struct {
	number int
	packed string
}

const cellSeparator = "\xff" // never part of UTF-8

func (r row) cells() []string { return strings.Split(r.packed, cellSeparator) }

// filled returns the cells that are not empty.
func (r row) filled() []string { return filled(r.cells()) }

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(text string) bool { return text == "" })
}

// cellAt returns "" for a column that the row does not reach.
func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

func firstFilled(cells []string) int {
	return slices.IndexFunc(cells, func(text string) bool { return text != "" })
}

// add appends a row, unless it is empty.
func (s *sheet) add(number int, cells []string) {
	if firstFilled(cells) >= 0 {
		s.rows = append(s.rows, row{number, strings.Join(cells, cellSeparator)})
	}
}

func (s *sheet) markFault(at position, p problem) {
	if s.faults == nil {
		s.faults = make(map[position]problem)
	}
	s.faults[at] = p
}

func (s *sheet) errorAt(at position, p problem) *Error {
	return &Error{Line: at.row, place: place{sheet: s.name, cell: at.String()}, problem: p}
}

// mergeFrom returns the merged range that starts at a cell, or the cell alone.
func (s *sheet) mergeFrom(at position) area {
	if i := slices.IndexFunc(s.merges, func(a area) bool { return a.first == at }); i >= 0 {
		return s.merges[i]
	}
	return area{at, at}
}

// fillDown repeats the text of each merged cell in the rows that it spans. It
// returns the bytes that it wrote, and stops once they are over the limit.
func (s *sheet) fillDown(limit int) (size int) {
	for _, merge := range s.merges {
		top, found := slices.BinarySearchFunc(s.rows, merge.first.row, func(r row, number int) int { return cmp.Compare(r.number, number) })
		if !found {
			continue
		}
		column := merge.first.column
		text := cellAt(s.rows[top].cells(), column)
		for i := top + 1; i < len(s.rows) && s.rows[i].number <= merge.last.row; i++ {
			cells := withCell(s.rows[i].cells(), column, text)
			s.rows[i].packed = strings.Join(cells, cellSeparator)
			if fault, ok := s.faults[merge.first]; ok {
				s.markFault(position{s.rows[i].number, column}, fault)
			}
			if size += len(s.rows[i].packed); size > limit {
				return size
			}
		}
	}
	return size
}

// withCell sets a cell, lengthening the row as needed.
func withCell(cells []string, column int, text string) []string {
	if missing := column + 1 - len(cells); missing > 0 {
		cells = append(cells, make([]string, missing)...)
	}
	cells[column] = text
	return cells
}
