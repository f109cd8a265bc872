package hwp5

import (
	"slices"

	"github.com/seogi/seogi/hwp/internal/model"
)

// table writes what follows a table's CTRL_HEADER, which it may still change.
func (w *writer) table(t *model.Table, header payload) {
	if t.Grown {
		header.put32(objectHeight, t.Height)
	}
	if t.Floated {
		float(header, t.Align)
	}
	c := t.Control
	record := w.child(c.Source, tagTable)
	w.span(c.Source+1, record, c.Lists)
	if t.Grown || t.Resplit {
		w.record(tagTable, w.records[record].level, tableRecord(t, w.body(record)))
	} else {
		w.copy(record, record+1)
	}
	// Records that are no cell's are kept in place. A table that has any cannot
	// grow, so its cells are still in the order of their sources.
	at := record + 1
	for _, cell := range t.Cells {
		w.copy(at, cell.Source)
		w.cell(cell)
		at = max(at, w.listEnd(cell.Source))
	}
	w.copy(at, w.after(c.Source))
}

// float anchors an object to its paragraph, with the text above and below it.
func float(header payload, align model.Align) {
	const (
		placement        = 1<<14 - 1 // inline, origins, alignments, kept in the page area
		verticalOrigin   = 2 << 3    // the paragraph
		horizontalOrigin = 3 << 8    // the paragraph
		centered         = 1 << 10
		flushRight       = 2 << 10
		inPageArea       = 1 << 13
	)
	bits := uint32(verticalOrigin | horizontalOrigin | inPageArea | wrapTopBottom<<objectWrapShift)
	if align == model.Center {
		bits |= centered
	}
	if align == model.Right {
		bits |= flushRight
	}
	header.putBits(objectAttributes, placement|7<<objectWrapShift, bits)
	header.put32(objectX, 0)
	header.put32(objectY, 0)
}

// tableRecord returns the payload of TABLE brought up to date.
func tableRecord(t *model.Table, old payload) payload {
	b := slices.Clone(old)
	b.putBits(0, tableSplitMask, uint32(t.Split))
	if !t.Grown {
		return b
	}
	sizes := make(payload, 2*t.Rows) // how many cells start in each row
	for _, c := range t.Cells {
		sizes.put16(2*c.Row, sizes.u16(2*c.Row)+1)
	}
	b = slices.Replace(b, tableRowSizes, tableRowSizes+2*old.u16(tableRows), sizes...)
	b.put16(tableRows, t.Rows)
	for i, z := range t.Zones {
		at := tableRowSizes + len(sizes) + 4 + i*zoneSize
		b.put16(at, z.StartRow)
		b.put16(at+4, z.EndRow)
	}
	return b
}

func (w *writer) cell(c *model.Cell) {
	const unnamedSize = 47
	var header payload
	if old := w.body(c.Source); c.Name == "" && c.Changed && old.u8(cellNamed) == 0xFF {
		unnamed := make([]byte, unnamedSize)
		copy(unnamed, old[:cellNamed])
		w.record(tagListHeader, w.records[c.Source].level, unnamed)
		header = w.out[len(w.out)-unnamedSize:]
	} else {
		header = w.patch(c.Source)
	}
	if c.Changed {
		header.put16(cellRow, c.Row)
		header.put16(cellRowSpan, c.RowSpan)
		header.put32(cellHeight, c.Height)
	}
	w.list(c.List, header)
}
