package hwpx

import (
	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// splitModes spells each model.SplitMode.
var splitModes = [...]string{model.SplitNever: "NONE", model.SplitBetweenCells: "TABLE", model.SplitInsideCells: "CELL"}

func (r *reader) table(c *model.Control, n xmltree.Node) error {
	size := n.Child("sz")
	t := &model.Table{
		Control: c, Rows: n.Int("rowCnt"), Cols: n.Int("colCnt"),
		Width: size.Int("width"), Height: size.Int("height"),
		Padding: readEdges(n.Child("inMargin")),
		Inline:  n.Child("pos").Bool("treatAsChar"),
		Overlay: n.AttrIs("textWrap", "BEHIND_TEXT") || n.AttrIs("textWrap", "IN_FRONT_OF_TEXT"),
	}
	c.Table = t
	for mode, name := range splitModes {
		if n.AttrIs("pageBreak", name) {
			t.Split = model.SplitMode(mode)
		}
	}
	for zone := range n.Child("cellzoneList").Children() {
		t.Zones = append(t.Zones, model.Zone{
			StartRow: zone.Int("startRowAddr"), StartCol: zone.Int("startColAddr"),
			EndRow: zone.Int("endRowAddr"), EndCol: zone.Int("endColAddr"),
			BorderFill: zone.Int("borderFillIDRef"),
		})
	}
	if err := r.innerLists(c, n.Child("caption")); err != nil {
		return err
	}
	for row := range n.Children() {
		if !row.Is("tr") {
			continue
		}
		for cell := range row.Children() {
			if !cell.Is("tc") {
				continue
			}
			if err := r.cell(t.NewCell(cell.Index()), cell); err != nil {
				return err
			}
		}
	}
	return t.Finish(r.budget)
}

func readEdges(n xmltree.Node) model.Edges[int] {
	a := n.Attrs()
	return model.Edges[int]{Left: a.Int("left"), Right: a.Int("right"), Top: a.Int("top"), Bottom: a.Int("bottom")}
}

func (r *reader) cell(c *model.Cell, n xmltree.Node) error {
	a := n.Attrs()
	c.Name = a.Text("name")
	hasMargin := a.Bool("hasMargin")
	c.Protected, c.BorderFill = a.Bool("protect"), a.Int("borderFillIDRef")
	for child := range n.Children() {
		switch a = child.Attrs(); string(child.Name()) {
		case "cellAddr":
			c.Col, c.Row = a.Int("colAddr"), a.Int("rowAddr")
		case "cellSpan":
			c.ColSpan, c.RowSpan = a.Int("colSpan"), a.Int("rowSpan")
		case "cellSz":
			c.Width, c.Height = a.Int("width"), a.Int("height")
		case "cellMargin":
			if hasMargin {
				c.Padding = readEdges(child)
			}
		}
	}
	content := n.Child("subList")
	a = content.Attrs()
	squeezed := a.Is("lineWrap", "SQUEEZE")
	switch string(a.Raw("vertAlign")) {
	case "CENTER":
		c.Align = model.Middle
	case "BOTTOM":
		c.Align = model.Bottom
	}
	return r.list(c.List, content, squeezed)
}
