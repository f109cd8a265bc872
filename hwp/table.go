package hwp

import (
	"cmp"
	"slices"

	"github.com/seogi/seogi/hwp/internal/model"
)

// A Table is a grid of cells. Rows and columns count from 0.
type Table struct {
	doc   *Document
	model *model.Table
	index int
}

// Index returns the table's position in [Document.Tables].
func (t *Table) Index() int { return t.index }

// Rows returns the number of rows in the grid.
func (t *Table) Rows() int { return t.model.Rows }

// Cols returns the number of columns in the grid.
func (t *Table) Cols() int { return t.model.Cols }

// Cells returns each cell once, by row and then by column.
func (t *Table) Cells() []*Cell {
	cells := make([]*Cell, len(t.model.Cells))
	for i, m := range t.model.Cells {
		cells[i] = cellOf(m)
	}
	if t.model.Irregular {
		slices.SortStableFunc(cells, func(a, b *Cell) int {
			return cmp.Or(cmp.Compare(a.Row(), b.Row()), cmp.Compare(a.Col(), b.Col()))
		})
	}
	return cells
}

// At returns the cell that covers a position, or nil if none does.
func (t *Table) At(row, col int) *Cell { return cellOf(t.model.At(row, col)) }

// Host returns the paragraph that anchors the table.
func (t *Table) Host() *Paragraph { return paragraphOf(t.model.Control.Host) }

// Caption returns the paragraphs of the table's caption, if it has one.
func (t *Table) Caption() []*Paragraph {
	var caption []*Paragraph
	for _, l := range t.model.Control.Lists {
		caption = append(caption, paragraphsOf(l)...)
	}
	return caption
}

// Page estimates the page on which the table starts, counted from 1.
func (t *Table) Page() int {
	if len(t.model.Cells) == 0 {
		return t.Host().Page()
	}
	return t.doc.pages().Of(t.model.Cells[0].List.Paragraphs[0])
}

// Width returns the table's width.
func (t *Table) Width() int { return t.model.Width }

// Splits reports whether the table may continue on the next page.
func (t *Table) Splits() bool { return t.model.Split != model.SplitNever && !t.model.Inline }

// A Cell is one cell of a table. A merged cell covers several positions and is
// known by its top left one.
type Cell struct {
	table *Table
	model *model.Cell
}

// Table returns the table that the cell is in.
func (c *Cell) Table() *Table { return c.table }

// Address returns the cell's address, such as "t2:B3".
func (c *Cell) Address() string { return cellAddress(c.table.index, c.model.Row, c.model.Col) }

// Text returns the text of the cell's paragraphs with "\n" between them. The
// text of a nested table is not part of it.
func (c *Cell) Text() string { return c.model.List.Text() }

// Paragraphs returns the cell's paragraphs. There is at least one.
func (c *Cell) Paragraphs() []*Paragraph { return paragraphsOf(c.model.List) }

// Row returns the cell's first row.
func (c *Cell) Row() int { return c.model.Row }

// Col returns the cell's first column.
func (c *Cell) Col() int { return c.model.Col }

// RowSpan returns the number of rows that the cell covers.
func (c *Cell) RowSpan() int { return c.model.RowSpan }

// ColSpan returns the number of columns that the cell covers.
func (c *Cell) ColSpan() int { return c.model.ColSpan }

// Width returns the cell's width with its padding.
func (c *Cell) Width() int { return c.model.Width }

// Height returns the cell's stored height. That is a minimum: its content or a
// neighbour may make it taller.
func (c *Cell) Height() int { return c.model.Height }

// Padding returns the cell's own padding if it has any, or else the table's.
func (c *Cell) Padding() Edges[int] { return Edges[int](c.model.Padding) }

func (c *Cell) look() model.BorderFill { return c.model.Look(&c.table.doc.model.Styles) }

// Borders returns the lines that the cell draws around itself. A neighbour may
// draw one where it does not.
func (c *Cell) Borders() Edges[Border] {
	b := c.look().Borders
	return Edges[Border]{Left: border(b.Left), Right: border(b.Right), Top: border(b.Top), Bottom: border(b.Bottom)}
}

// Fill returns the colour behind the cell, which may be white, and whether it
// has one. A gradient gives its first colour.
func (c *Cell) Fill() (Color, bool) {
	look := c.look()
	return Color(look.Fill), look.Filled
}

// Diagonal reports whether a diagonal line crosses the cell.
func (c *Cell) Diagonal() bool { return c.look().Diagonal }

// Name returns the cell's field name (셀 필드), or "".
func (c *Cell) Name() string { return c.model.Name }

// Protected reports whether the author has locked the cell against typing.
// Edits leave it to the caller to respect that.
func (c *Cell) Protected() bool { return c.model.Protected }

// Squeezed reports whether the cell squeezes text into one line instead of
// wrapping it.
func (c *Cell) Squeezed() bool { return c.model.List.Squeezed }

// VerticalAlign returns where the cell's text sits.
func (c *Cell) VerticalAlign() VerticalAlign { return VerticalAlign(c.model.Align) }
