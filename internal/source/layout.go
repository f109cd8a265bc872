package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// sampleSize is how many rows are looked at to tell a layout.
const sampleSize = 40

// A block is a run of a sheet's rows with one layout: a table, or key-value pairs.
type block struct {
	sheet       *sheet
	title       string // the lone cell just above it
	table       *table
	pairs       *pairs
	first, last int // rows
}

// String spells the block's rows as a spreadsheet does: 명단!3:20.
func (b block) String() string {
	return strings.TrimPrefix(fmt.Sprintf("%s!%d:%d", b.sheet.name, b.first, b.last), "!")
}

// blocks parts a sheet from top to bottom.
func (s *sheet) blocks() ([]block, error) {
	var blocks []block
	for rest := s.rows; len(rest) > 0; {
		if len(blocks) == maxBlocks {
			return nil, &Error{problem: sheetTooLarge}
		}
		b := block{sheet: s}
		start := s.skipTitles(rest)
		if start > 0 {
			b.title = rest[start-1].filled()[0]
		}
		rows := rest[start:]
		end := s.blockEnd(rows)
		b.first, b.last = rows[0].number, rows[end-1].number
		var err error
		switch body := rows[:end]; {
		case !s.keysRunDown(body):
			b.table, err = s.newTable(body)
		case recordsRunAcross(body):
			b.table = s.newSidewaysTable(body)
		default:
			if start > 0 && (bracketed().MatchString(b.title) || sectionMark().MatchString(b.title)) {
				body = rest[start-1 : start+end]
			}
			b.pairs = s.newPairs(body)
		}
		if err != nil {
			return nil, err
		}
		blocks, rest = append(blocks, b), rows[end:]
	}
	return blocks, nil
}

func sample(rows []row) []row { return rows[:min(len(rows), sampleSize)] }

func isLone(r row) bool { return len(r.filled()) == 1 }

// skipTitles counts the lone cells above the first row of a block.
func (s *sheet) skipTitles(rows []row) int {
	first := slices.IndexFunc(sample(rows), func(r row) bool { return !isLone(r) })
	if first < 0 { // a single column, whose header is its first label
		return max(slices.IndexFunc(rows[:min(len(rows)-1, 4)], func(r row) bool { return labelScore(r.filled()[0]) == likeAttribute }), 0)
	}
	if first > 0 && s.headsColumns(rows[first-1], rows[first]) {
		return first - 1
	}
	return first
}

// blockEnd returns the index of the row at which another table starts.
func (s *sheet) blockEnd(rows []row) int {
	depth := s.headerDepth(rows)
	widest := 0
	for i, r := range rows {
		cells := r.filled()
		if i >= depth && i+1 < len(rows) && !slices.Equal(cells, rows[0].filled()) {
			titled := i > depth && isLone(rows[i-1])
			apart := titled || rows[i-1].number < r.number-1
			if i < sampleSize && outgrows(cells, rows[0], widest) || apart && isHeader(cells) {
				if titled {
					return i - 1
				}
				return i
			}
		}
		widest = max(widest, len(cells))
	}
	return len(rows)
}

// isHeader is strict, since it cuts a table in two.
func isHeader(cells []string) bool {
	if len(cells) < 2 || slices.ContainsFunc(cells, isValue) {
		return false
	}
	return meanScore(cells) >= likeAttribute || len(cells) > 2 && meanScore(cells) > likeWord+0.05
}

// outgrows reports whether cells are a header below narrower remarks, such as
// the date and author of a list.
func outgrows(cells []string, top row, widest int) bool {
	if len(cells) <= widest || len(cells) < 3 || slices.ContainsFunc(cells, isValue) {
		return false
	}
	return isHeader(cells) || len(cells) >= 2*widest && meanScore(cells) > meanScore(top.filled()[1:])
}

// keysRunDown reports whether the labels stand in the first column and not in the first row.
func (s *sheet) keysRunDown(rows []row) bool {
	top := rows[0].filled()
	if _, ok := namedPairColumns(rows[0]); ok {
		return true
	}
	if len(top) < 2 || s.headerDepth(rows) > 1 {
		return false
	}
	if len(rows) == 1 {
		return len(top)%2 == 0 && labelScore(top[1]) < likeAttribute && !isValue(top[0])
	}
	left := leftEdge(rows)
	if firstFilled(rows[0].cells()) > left {
		return false // a header with an empty corner
	}
	across, down := meanScore(top[1:]), meanScore(columnOf(rows[1:], left))
	switch len(top) {
	case 2:
		return down >= likeNothing && down > across+0.15
	case 3: // group, key, value
		if second := meanScore(columnOf(rows[1:], left+1)); second >= likeWord && !korean.LooksLikePerson(top[0]) && second > labelScore(top[2])+0.5 {
			return true
		}
	case 4: // key, value, key, value
		if third := meanScore(columnOf(rows[1:], left+2)); min(down, third) >= likeWord && meanScore([]string{top[1], top[3]}) < likeWord {
			return true
		}
	}
	return down >= likeWord && down > across+0.5
}

// recordsRunAcross reports whether each column after the labels is a record.
func recordsRunAcross(rows []row) bool {
	if _, ok := namedPairColumns(rows[0]); ok || len(rows) < 2 || len(rows[0].filled()) < 3 {
		return false
	}
	left := leftEdge(rows)
	second, third := columnOf(rows, left+1), columnOf(rows, left+2)
	return meanScore(second) < likeWord && meanScore(third) < likeWord && 4*len(filled(third)) >= 3*len(filled(second))
}

func leftEdge(rows []row) int {
	edge := firstFilled(rows[0].cells())
	for _, r := range sample(rows) {
		edge = min(edge, firstFilled(r.cells()))
	}
	return edge
}

// columnOf returns a column of the first rows.
func columnOf(rows []row, column int) []string {
	var cells []string
	for _, r := range sample(rows) {
		cells = append(cells, cellAt(r.cells(), column))
	}
	return cells
}

var bracketed = lazy.Regexp(`^[\[<【〈《]\s*([^\]>】〉》]+?)\s*[\]>】〉》]$`)
