package hwp5

import "github.com/seogi/seogi/hwp/internal/model"

// Offsets and attribute bits of an object's CTRL_HEADER.
const (
	objectAttributes = 4
	objectY          = 8
	objectX          = 12
	objectWidth      = 16
	objectHeight     = 20
	objectMargins    = 28
	objectID         = 36

	objectInline      = 1 << 0
	objectOriginShift = 8
	objectAlignShift  = 10
	objectWrapShift   = 21
	wrapTopBottom     = 1 // larger values lie behind or in front of the text
)

// Offsets and attribute bits of TABLE.
const (
	tableRows      = 4
	tableCols      = 6
	tablePadding   = 10
	tableRowSizes  = 18 // then a border fill, the zone count and the zones
	tableSplitMask = 3
	zoneSize       = 10
)

// Offsets and attribute bits of a cell's LIST_HEADER.
const (
	cellCol        = 8
	cellRow        = 10
	cellColSpan    = 12
	cellRowSpan    = 14
	cellWidth      = 16
	cellHeight     = 20
	cellPadding    = 24
	cellBorderFill = 32
	cellMinSize    = 34
	cellNamed      = 38 // 0xFF if a parameter set with the name follows
	cellName       = 49

	cellOwnPadding = 1 << 16
	cellProtected  = 1 << 17
)

func (r *reader) table(c *model.Control) error {
	record := r.child(c.Source, tagTable)
	body, header := r.body(record), r.body(c.Source)
	if len(body) < tableRowSizes+2*body.u16(tableRows) {
		return r.damaged(c.Source, "a table's record is missing or too short")
	}
	t := &model.Table{
		Control: c, Rows: body.u16(tableRows), Cols: body.u16(tableCols),
		Width: header.i32(objectWidth), Height: header.i32(objectHeight),
		Padding: body.edges(tablePadding),
		Split:   model.SplitMode(body.u32(0) & tableSplitMask),
		Inline:  header.u32(objectAttributes)&objectInline != 0,
		Overlay: header.u32(objectAttributes)>>objectWrapShift&7 > wrapTopBottom,
	}
	t.Zones = readZones(body[tableRowSizes+2*t.Rows:])
	c.Table, c.Drawn, c.Frame = t, true, readFrame(header)
	if err := r.innerLists(c, model.Caption, record); err != nil {
		return err
	}
	for i := r.after(record); i < r.after(c.Source); {
		if r.tag(i) != tagListHeader {
			i, t.Irregular = r.after(i), true
			continue
		}
		if len(r.body(i)) < cellMinSize {
			return r.damaged(i, "a cell's header is too short")
		}
		cell := t.NewCell(i)
		readCell(cell, r.body(i))
		var err error
		if i, err = r.list(cell.List); err != nil {
			return err
		}
	}
	return t.Finish(r.budget)
}

// readZones reads what follows a table's row sizes. Rows come before columns,
// although the format document has them the other way round.
func readZones(b payload) []model.Zone {
	var zones []model.Zone
	for at := 4; len(zones) < b.u16(2) && at+zoneSize <= len(b); at += zoneSize {
		zones = append(zones, model.Zone{
			StartRow: b.u16(at), StartCol: b.u16(at + 2), EndRow: b.u16(at + 4), EndCol: b.u16(at + 6),
			BorderFill: b.u16(at + 8),
		})
	}
	return zones
}

func readCell(c *model.Cell, b payload) {
	attributes := b.u32(listAttributes)
	c.Col, c.Row, c.ColSpan, c.RowSpan = b.u16(cellCol), b.u16(cellRow), b.u16(cellColSpan), b.u16(cellRowSpan)
	c.Width, c.Height, c.BorderFill = b.i32(cellWidth), b.i32(cellHeight), b.u16(cellBorderFill)
	c.Align = min(model.VerticalAlign(attributes>>5&3), model.Bottom)
	c.Protected = attributes&cellProtected != 0
	if attributes&cellOwnPadding != 0 {
		c.Padding = b.edges(cellPadding)
	}
	if b.u8(cellNamed) == 0xFF {
		c.Name = b.str(cellName)
	}
}
