package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// CloneRow adds n copies of a row directly below it. A cell that spans several
// rows is not copied: it grows to cover the new rows too.
func (t *Table) CloneRow(row, n int) error {
	switch {
	case row < 0 || row >= t.Rows:
		return fmt.Errorf("the table has %d rows", t.Rows)
	case t.Irregular:
		return errors.New("the table's cells do not form a grid")
	case n < 1 || n > maxSide-t.Rows:
		return fmt.Errorf("the table can take from 1 to %d more rows", maxSide-t.Rows)
	}
	var originals []*Cell
	height, below := 0, 0
	for i, c := range t.Cells {
		if c.Row <= row {
			below = i + 1
		}
		if c.Row == row && c.RowSpan == 1 {
			originals, height = append(originals, c), max(height, n*c.Height)
		}
	}
	if len(originals) == 0 {
		return errors.New("every cell in the row is merged with another row")
	}
	for _, c := range t.Cells {
		if c.Row > row {
			c.Row, c.Changed = c.Row+n, true
		} else if c.RowSpan > 1 && c.Row+c.RowSpan > row {
			c.RowSpan, c.Height, c.Changed = c.RowSpan+n, c.Height+height, true
		}
	}
	for i := range t.Zones {
		z := &t.Zones[i]
		if z.StartRow > row {
			z.StartRow += n
		}
		if z.EndRow >= row {
			z.EndRow += n
		}
	}
	copies := make([]*Cell, n*len(originals))
	for i := range copies {
		copies[i] = copyCell(originals[i%len(originals)], t)
		copies[i].Row += 1 + i/len(originals)
	}
	t.Cells = slices.Insert(t.Cells, below, copies...)
	t.Rows, t.Height, t.Grown = t.Rows+n, t.Height+height, true
	t.index()
	t.Control.Host.dropLinesOutward()
	return nil
}

// AllowSplit lets the table continue on the next page. A table placed like a
// character never does, so it is made to float where it would stand in the
// same place: alone in a paragraph of the body.
func (d *Document) AllowSplit(t *Table) {
	host := t.Control.Host
	if t.Split == SplitNever {
		t.Split, t.Resplit, host.List.Section.Changed = SplitBetweenCells, true, true
	}
	if !t.Inline || host.List.Host != nil || strings.TrimSpace(host.Text()) != "" {
		return
	}
	for c := range host.Controls() {
		if c != t.Control && c.Drawn {
			return
		}
	}
	t.Inline, t.Overlay, t.Floated = false, false, true
	if t.Align = d.Styles.Paras[host.Style].Align; t.Align != Center && t.Align != Right {
		t.Align = Left
	}
	t.Control.Frame = Frame{Origin: FromParagraph, Align: t.Align, Width: t.Width, Height: t.Height, Left: t.Control.Frame.Left, Right: t.Control.Frame.Right}
	host.dropLines()
}
