package hwpx

import (
	"cmp"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// object adds a control to the paragraph.
func (r *reader) object(p *model.Paragraph, n xmltree.Node) error {
	c := &model.Control{Host: p, Source: n.Index()}
	p.Items = append(p.Items, model.Item{Kind: model.Object, Shape: p.EndShape, Control: c, Source: n.Index()})
	c.Drawn = n.Child("pos").Exists() || n.Is("switch")
	if c.Drawn {
		c.Frame = readFrame(n)
	}
	switch string(n.Name()) {
	case "tbl":
		return r.table(c, n)
	case "secPr":
		c.Kind, c.Unique = model.Layout, true
		if page := n.Child("pagePr"); page.Exists() && p.List.Host == nil {
			p.List.Section.Page = readPage(page)
			p.List.Section.Gutter = page.Child("margin").Int("gutter") != 0
		}
	case "colPr":
		c.Kind, c.Columns = model.Layout, max(n.Int("colCount"), 1)
	case "bookmark":
		c.Unique = true
	case "fieldBegin":
		r.beginField(c, n)
	case "fieldEnd":
		c.Kind = model.FieldEnd
		id := n.Attr("beginIDRef")
		if c.Field = r.fields[id]; c.Field != nil {
			c.Field.End = c
			delete(r.fields, id)
		}
	case "checkBtn", "radioBtn":
		c.Box = &model.CheckBox{
			Name: n.Attr("name"), Caption: n.Attr("caption"),
			Group: cmp.Or(n.Attr("radioGroupName"), n.Attr("groupName")),
			Radio: n.Is("radioBtn"), Checked: n.AttrIs("value", "CHECKED"),
		}
	}
	return r.innerLists(c, n)
}

// innerLists reads the lists at any depth in an element of a control.
func (r *reader) innerLists(c *model.Control, n xmltree.Node) error {
	c.Picture = c.Picture || n.Is("pic")
	if n.Child("p").Exists() {
		l := c.Host.NewList(roleOf(n.Parent()), n.Index())
		c.Lists = append(c.Lists, l)
		return r.list(l, n, n.AttrIs("lineWrap", "SQUEEZE"))
	}
	for child := range n.Children() {
		if err := r.innerLists(c, child); err != nil {
			return err
		}
	}
	return nil
}

func roleOf(owner xmltree.Node) model.Role {
	switch string(owner.Name()) {
	case "drawText":
		return model.TextBox
	case "caption":
		return model.Caption
	case "header":
		return model.Header
	case "footer":
		return model.Footer
	case "footNote", "endNote":
		return model.Note
	}
	return model.Other
}

var (
	origins = map[string]model.Origin{"PAGE": model.FromPage, "COLUMN": model.FromColumn, "PARA": model.FromParagraph}
	aligns  = map[string]model.Align{"LEFT": model.Left, "CENTER": model.Center, "RIGHT": model.Right}
)

func readFrame(n xmltree.Node) model.Frame {
	position, size, margins := n.Child("pos"), n.Child("sz"), n.Child("outMargin")
	return model.Frame{
		Inline: position.Bool("treatAsChar"),
		Origin: origins[position.Attr("horzRelTo")], Align: aligns[position.Attr("horzAlign")],
		X: position.Int("horzOffset"), Width: size.Int("width"), Height: size.Int("height"),
		Left: margins.Int("left"), Right: margins.Int("right"),
	}
}

func readPage(n xmltree.Node) model.Page {
	margin := n.Child("margin")
	page := model.Page{
		Width: n.Int("width"), Height: n.Int("height"),
		Left: margin.Int("left"), Right: margin.Int("right"), Top: margin.Int("top"), Bottom: margin.Int("bottom"),
		Header: margin.Int("header"), Footer: margin.Int("footer"),
	}
	if n.AttrIs("landscape", "NARROWLY") { // WIDELY is portrait
		page.Width, page.Height = page.Height, page.Width
	}
	return page
}

func (r *reader) beginField(c *model.Control, n xmltree.Node) {
	f := &model.Field{Begin: c}
	c.Kind, c.Field = model.FieldBegin, f
	r.fields[n.Attr("id")] = f
	switch n.Attr("type") {
	case "CLICK_HERE":
		f.ClickHere, f.Name, f.Filled = true, n.Attr("name"), n.Bool("dirty")
		for parameter := range n.Child("parameters").Children() {
			switch parameter.Attr("name") {
			case "Direction":
				f.Guide = parameter.Text()
			case "Command":
				f.Guide = cmp.Or(f.Guide, model.Guide(parameter.Text()))
			}
		}
	case "BOOKMARK", "MEMO":
		c.Unique = true
	}
}
