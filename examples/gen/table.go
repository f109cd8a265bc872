package main

const rowHeight = 2150

type table struct {
	ID            int
	Columns       int
	Width, Height int
	Rows          []row
}

// A row lists the cells that start in it, without those that reach in from above.
type row []cell

type cell struct {
	Paragraphs       []paragraph
	Fill             fillID
	Col, Row         int
	ColSpan, RowSpan int
	Width, Height    int
}

func box(paragraphs ...paragraph) cell {
	return cell{Paragraphs: paragraphs, Fill: ruled, ColSpan: 1, RowSpan: 1, Height: rowHeight}
}

func (c cell) across(columns int) cell {
	c.ColSpan = columns
	return c
}

func (c cell) down(rows int) cell {
	c.RowSpan = rows
	return c
}

func (c cell) tall(height int) cell {
	c.Height = height
	return c
}

// newTable works out the address and size of each cell.
func newTable(widths []int, rows ...row) *table {
	heights := make([]int, len(rows))
	for y, cells := range rows {
		for _, c := range cells {
			heights[y] = max(heights[y], c.Height)
		}
	}
	firstFreeRow := make([]int, len(widths))
	for y, cells := range rows {
		x := 0
		for i := range cells {
			for firstFreeRow[x] > y {
				x++
			}
			c := &cells[i]
			c.Col, c.Row = x, y
			c.Width, c.Height = sum(widths[x:x+c.ColSpan]), sum(heights[y:y+c.RowSpan])
			for range c.ColSpan {
				firstFreeRow[x] = y + c.RowSpan
				x++
			}
		}
	}
	return &table{Columns: len(widths), Width: sum(widths), Height: sum(heights), Rows: rows}
}

func sum(lengths []int) int {
	total := 0
	for _, length := range lengths {
		total += length
	}
	return total
}
