package model

// maxSide is the most rows or columns that HWP 5 can count.
const maxSide = 0xFFFF

// SplitMode says where a table may break across pages.
type SplitMode int

// The split modes, numbered as in HWP 5.
const (
	SplitNever SplitMode = iota
	SplitBetweenCells
	SplitInsideCells
)

// A Table is a grid of cells.
type Table struct {
	Face          Face
	Control       *Control
	Rows, Cols    int
	Cells         []*Cell // in file order
	Zones         []Zone
	Width, Height int
	Padding       Edges[int]
	Split         SplitMode
	Inline        bool // placed like a character
	Overlay       bool // behind or in front of the text, taking no room from it
	Irregular     bool // the cells do not tile the grid in order

	Grown   bool  // rows were added
	Resplit bool  // Split was changed
	Floated bool  // Inline was cleared
	Align   Align // where a floated table stands

	grid []*Cell
}

// A Zone lays a border fill over a block of cells. The ends are inclusive.
type Zone struct {
	StartRow, StartCol, EndRow, EndCol int
	BorderFill                         int
}

// VerticalAlign says where a cell's text sits.
type VerticalAlign int

// The vertical alignments, numbered as in HWP 5.
const (
	Top VerticalAlign = iota
	Middle
	Bottom
)

// A Cell is one cell of a table, merged or not.
type Cell struct {
	Face                       Face
	Table                      *Table
	List                       *List
	Row, Col, RowSpan, ColSpan int
	Width, Height              int
	Padding                    Edges[int] // its own or the table's, whichever applies
	BorderFill                 int
	Name                       string
	Protected                  bool
	Align                      VerticalAlign
	Source                     int
	Changed                    bool
}

// NewCell appends a cell without paragraphs to the table.
func (t *Table) NewCell(source int) *Cell {
	// Cells are many, so each takes one allocation with its list.
	both := new(struct {
		cell  Cell
		list  List
		first [1]*Paragraph
	})
	c, host := &both.cell, t.Control.Host
	both.cell = Cell{Table: t, List: &both.list, Source: source, Padding: t.Padding}
	both.list = List{Role: InCell, Paragraphs: both.first[:0], Section: host.List.Section, Host: host, Cell: c, Source: source}
	t.Cells = append(t.Cells, c)
	return c
}

// Finish checks a table that has been read against the limits and indexes its
// cells.
func (t *Table) Finish(budget *Budget) error {
	if !within(t.Rows, t.Cols) {
		return Errorf(Damaged, "a table claims %d rows and %d columns", t.Rows, t.Cols)
	}
	covered := 0
	for _, c := range t.Cells {
		if !within(c.Row, c.Col, c.RowSpan, c.ColSpan) {
			return Errorf(Damaged, "a cell claims row %d+%d and column %d+%d", c.Row, c.RowSpan, c.Col, c.ColSpan)
		}
		if len(c.List.Paragraphs) == 0 {
			return Errorf(Damaged, "a cell has no paragraph")
		}
		c.RowSpan, c.ColSpan = max(c.RowSpan, 1), max(c.ColSpan, 1)
		covered += min(c.RowSpan, t.Rows) * min(c.ColSpan, t.Cols)
	}
	if err := budget.SpendParts(max(t.Rows*t.Cols, t.Rows, covered) + len(t.Zones)*len(t.Cells)/64); err != nil {
		return err
	}
	t.index()
	return nil
}

func within(counts ...int) bool {
	for _, n := range counts {
		if n < 0 || n > maxSide {
			return false
		}
	}
	return true
}

// index fills the grid. Where cells overlap, the first keeps the position.
func (t *Table) index() {
	t.grid = make([]*Cell, t.Rows*t.Cols)
	free, previous := len(t.grid), -1
	for _, c := range t.Cells {
		position := c.Row*t.Cols + c.Col
		if position <= previous || c.Row+c.RowSpan > t.Rows || c.Col+c.ColSpan > t.Cols {
			t.Irregular = true
		}
		previous = position
		for row := c.Row; row < min(c.Row+c.RowSpan, t.Rows); row++ {
			for col := c.Col; col < min(c.Col+c.ColSpan, t.Cols); col++ {
				if t.grid[row*t.Cols+col] != nil {
					t.Irregular = true
					continue
				}
				t.grid[row*t.Cols+col] = c
				free--
			}
		}
	}
	t.Irregular = t.Irregular || free > 0
}

// At returns the cell that covers a position, or nil.
func (t *Table) At(row, col int) *Cell {
	if row < 0 || row >= t.Rows || col < 0 || col >= t.Cols {
		return nil
	}
	return t.grid[row*t.Cols+col]
}

// Look returns the cell's border fill with the table's zones applied. A zone
// draws its borders around its block and its background under the cell's own.
func (c *Cell) Look(styles *Styles) BorderFill {
	look := styles.Fills[c.BorderFill]
	ownFill := look.Filled
	for _, z := range c.Table.Zones {
		if c.Row < z.StartRow || c.Row > z.EndRow || c.Col < z.StartCol || c.Col > z.EndCol {
			continue
		}
		zone := styles.Fills[z.BorderFill]
		if zone.Filled && !ownFill {
			look.Filled, look.Fill = true, zone.Fill
		}
		look.Diagonal = look.Diagonal || zone.Diagonal
		overlay(&look.Borders.Left, zone.Borders.Left, c.Col == z.StartCol)
		overlay(&look.Borders.Right, zone.Borders.Right, c.Col+c.ColSpan > z.EndCol)
		overlay(&look.Borders.Top, zone.Borders.Top, c.Row == z.StartRow)
		overlay(&look.Borders.Bottom, zone.Borders.Bottom, c.Row+c.RowSpan > z.EndRow)
	}
	return look
}

func overlay(border *Border, zone Border, atEdge bool) {
	if atEdge && zone.Style != NoBorder {
		*border = zone
	}
}
