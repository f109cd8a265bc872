package source

import "slices"

const maxHeaderDepth = 3

// headerDepth returns how many rows the header at the top of rows takes.
func (s *sheet) headerDepth(rows []row) int {
	depth := 1
	for depth < min(maxHeaderDepth, len(rows)-1) && s.headsColumns(rows[depth-1], rows[depth]) {
		depth++
	}
	return depth
}

// headsColumns reports whether upper names groups of the columns that lower names.
func (s *sheet) headsColumns(upper, lower row) bool {
	above, below := upper.cells(), lower.cells()
	if lower.number != upper.number+1 {
		return false
	}
	groups, tall := 0, 0 // cells over several labels, and cells over none
	var members []string
	for column, text := range above {
		if text == "" {
			continue
		}
		at := position{upper.number, column}
		labels := below[min(column, len(below)):min(s.spanEnd(at, above, len(below))+1, len(below))]
		switch beneath := filled(labels); {
		case len(beneath) == 0, beneath[0] == text && !s.delimited:
			tall++
		case len(beneath) > 1:
			groups++
			members = append(members, beneath...)
		case cellAt(above, column-1) != text && cellAt(above, column+1) != text:
			return false // a label over one cell: that cell is its value
		default: // a group's name, repeated over each of its columns
			groups++
			members = append(members, beneath...)
		}
	}
	if isLone(upper) { // a title, unless it is merged over only some of the columns
		first := firstFilled(above)
		merged := s.mergeFrom(position{upper.number, first}).last.column > first
		return merged && groups == 1 && len(members) < len(lower.filled()) && isLabel(above[first]) && first > firstFilled(below)
	}
	if groups == 0 {
		return false
	}
	if len(s.merges) > 0 && tall > 0 && s.hasTallCell(upper) {
		return true
	}
	return !slices.ContainsFunc(upper.filled(), isValue) && (meanScore(members) >= likeWord/2 || tall > 0 && !slices.ContainsFunc(members, isValue))
}

// hasTallCell reports whether the first cell of a row is merged with the one below.
func (s *sheet) hasTallCell(r row) bool {
	column := firstFilled(r.cells())
	return slices.ContainsFunc(s.merges, func(a area) bool {
		return a.first.column == column && a.first.row <= r.number && r.number < a.last.row
	})
}

// spanEnd returns the last column that a header cell stands over. Without merges
// to go by, that is up to the next cell that has text.
func (s *sheet) spanEnd(at position, cells []string, width int) int {
	if slices.ContainsFunc(s.merges, func(a area) bool { return a.first.row <= at.row && at.row <= a.last.row }) {
		return max(s.mergeFrom(at).last.column, at.column)
	}
	if next := firstFilled(cells[at.column+1:]); next >= 0 {
		return at.column + next
	}
	return max(width-1, at.column)
}

// A column is a key, and whether its cell continues that of the column before.
type column struct {
	key       string
	continues bool
	// unit is from a row of units under the header.
	unit string
}

// columns names each column by the header cells above it, from the top down.
func (s *sheet) columns(header []row) []column {
	width := 0
	for _, r := range header {
		width = max(width, len(r.cells()))
	}
	last := header[len(header)-1]
	labels := make([][]string, width)
	for _, r := range header {
		cells := r.cells()
		for first, text := range cells {
			end := first
			if text != "" && r != last {
				end = s.spanEnd(position{r.number, first}, cells, width)
			}
			for i := first; i <= min(end, width-1); i++ {
				labels[i] = append(labels[i], keyOf(text))
			}
		}
	}
	columns := make([]column, width)
	for i, path := range labels {
		for _, name := range slices.Compact(filled(path)) {
			columns[i].key = under(columns[i].key, name)
		}
	}
	for _, merge := range s.merges {
		if merge.first.row <= last.number && last.number <= merge.last.row && merge.first.column < width {
			for len(columns) <= merge.last.column {
				columns = append(columns, column{})
			}
			for i := merge.first.column + 1; i <= merge.last.column; i++ {
				columns[i].continues = true
			}
		}
	}
	return columns
}
