package hwpx

import (
	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

func (w *writer) table(t *model.Table, n xmltree.Node) {
	var set []xmltree.Attr
	if t.Control.Copied {
		set = w.ids.object(n)
	}
	if t.Grown {
		set = append(set, xmltree.IntAttr("rowCnt", t.Rows))
	}
	if t.Resplit {
		set = append(set, attr("pageBreak", splitModes[t.Split]))
	}
	if t.Floated {
		set = append(set, attr("textWrap", "TOP_AND_BOTTOM"))
	}
	cells, caption, zones := t.Cells, n.Child("caption"), n.Child("cellzoneList")
	w.Element(n, func(child xmltree.Node) {
		switch {
		case child.Is("tr") && t.Grown:
			w.newRows(child, cells)
			cells = nil
		case child.Is("tr"):
			cells = w.row(child, cells)
		case child == caption:
			w.inside(t.Control, child)
		case child == zones && t.Grown:
			w.zones(child, t.Zones)
		case child.Is("sz") && t.Grown:
			w.Element(child, w.Copy, xmltree.IntAttr("height", t.Height))
		case child.Is("pos") && t.Floated:
			w.Element(child, w.Copy, floating(t.Align)...)
		default:
			w.Copy(child)
		}
	}, set...)
}

// floating anchors an object to its paragraph.
func floating(align model.Align) []xmltree.Attr {
	return []xmltree.Attr{
		attr("treatAsChar", "0"), attr("affectLSpacing", "0"), attr("flowWithText", "1"),
		attr("vertRelTo", "PARA"), attr("vertAlign", "TOP"), attr("vertOffset", "0"),
		attr("horzRelTo", "PARA"), attr("horzOffset", "0"),
		attr("horzAlign", choose(align == model.Center, "CENTER", choose(align == model.Right, "RIGHT", "LEFT"))),
	}
}

func (w *writer) zones(list xmltree.Node, zones []model.Zone) {
	w.Element(list, func(n xmltree.Node) {
		w.Element(n, w.Copy, xmltree.IntAttr("startRowAddr", zones[0].StartRow), xmltree.IntAttr("endRowAddr", zones[0].EndRow))
		zones = zones[1:]
	})
}

// row writes a tr with the leading cells, and returns the others.
func (w *writer) row(tr xmltree.Node, cells []*model.Cell) []*model.Cell {
	w.Element(tr, func(n xmltree.Node) {
		if !n.Is("tc") {
			w.Copy(n)
			return
		}
		w.cell(cells[0])
		cells = cells[1:]
	})
	return cells
}

// newRows writes all the cells of a table that has grown, in rows like tr.
func (w *writer) newRows(tr xmltree.Node, cells []*model.Cell) {
	if len(cells) == 0 {
		return
	}
	for row := range cells[0].Table.Rows {
		w.Start(tr)
		for ; len(cells) > 0 && cells[0].Row == row; cells = cells[1:] {
			w.cell(cells[0])
		}
		w.End(tr)
	}
}

func (w *writer) cell(c *model.Cell) {
	n := w.tree.Node(c.Source)
	var set []xmltree.Attr
	if c.Changed && c.Name != n.Attr("name") {
		set = append(set, attr("name", c.Name))
	}
	w.Element(n, func(child xmltree.Node) {
		switch {
		case child.Index() == c.List.Source:
			w.list(c.List, child)
		case c.Changed && child.Is("cellAddr"):
			w.Element(child, w.Copy, xmltree.IntAttr("rowAddr", c.Row))
		case c.Changed && child.Is("cellSpan"):
			w.Element(child, w.Copy, xmltree.IntAttr("rowSpan", c.RowSpan))
		case c.Changed && child.Is("cellSz"):
			w.Element(child, w.Copy, xmltree.IntAttr("height", c.Height))
		default:
			w.Copy(child)
		}
	}, set...)
}
