package hwpx

import (
	"slices"
	"strconv"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

var (
	wraps          = map[string]model.Wrap{"TOP_AND_BOTTOM": model.Apart, "BEHIND_TEXT": model.Under, "IN_FRONT_OF_TEXT": model.Over}
	verticalAligns = map[string]model.VerticalAlign{"CENTER": model.Middle, "BOTTOM": model.Bottom}
	lineStyles     = map[string]model.BorderStyle{"SOLID": model.Solid, "DOT": model.Dashed, "DASH": model.Dotted, "DOUBLE_SLIM": model.Double}
)

// Drawing implements [model.Codec].
func (f *File) Drawing(c *model.Control) model.Drawing {
	n := f.sections[slices.Index(f.Document.Sections, c.Host.List.Section)].tree.Node(c.Source)
	position, margins := n.Child("pos"), readEdges(n.Child("outMargin"))
	return model.Drawing{
		Wrap: wraps[n.Attr("textWrap")], Origin: origins[position.Attr("vertRelTo")], Align: verticalAligns[position.Attr("vertAlign")],
		Y: position.Int("vertOffset"), Top: margins.Top, Bottom: margins.Bottom,
		CaptionAbove: n.Child("caption").AttrIs("side", "TOP"),
		Figures:      f.figures(n, 0),
	}
}

// figures reads a shape, or the members of a group.
func (f *File) figures(n xmltree.Node, depth int) []model.Figure {
	if !n.Child("renderingInfo").Exists() || depth > model.MaxNesting {
		return nil
	}
	if !n.Is("container") {
		return []model.Figure{f.figure(n)}
	}
	var members []model.Figure
	for child := range n.Children() {
		members = append(members, f.figures(child, depth+1)...)
	}
	return members
}

func (f *File) figure(n xmltree.Node) model.Figure {
	size := n.Child("orgSz")
	figure := model.Figure{
		Size: model.Point{X: size.Int("width"), Y: size.Int("height")}, Matrix: model.Matrix{0: 1, 4: 1},
		Round: n.Is("ellipse"), Look: readBorderFill(n), Text: model.NoSource, Picture: n.Is("pic") || n.Is("ole"),
	}
	for step := range n.Child("renderingInfo").Children() {
		var m model.Matrix
		for i := range m {
			m[i], _ = strconv.ParseFloat(step.Attr("e"+strconv.Itoa(i+1)), 64) // 0 if it is no number
		}
		figure.Matrix = figure.Matrix.Times(m)
	}
	for child := range n.Children() {
		switch string(child.Name()) {
		case "lineShape":
			line := &figure.Look.Borders.Left
			line.Style, line.Width = lineStyles[child.Attr("style")], child.Int("width")
			if line.Style == model.NoBorder && !child.AttrIs("style", "NONE") {
				line.Style = model.Dashed
			}
			line.Color, _ = parseColor(child.Attr("color"))
		case "startPt", "endPt", "pt":
			figure.Points = append(figure.Points, model.Point{X: child.Int("x"), Y: child.Int("y")})
		case "drawText":
			if list := child.Child("subList"); list.Exists() {
				figure.Text, figure.Align = list.Index(), verticalAligns[list.Attr("vertAlign")]
			}
			figure.Padding = readEdges(child.Child("textMargin"))
		case "img":
			figure.Image = func() []byte { return f.image(child.Attr("binaryItemIDRef")) }
			figure.Brightness, figure.Contrast, figure.Grey = child.Int("bright"), child.Int("contrast"), child.AttrIs("effect", "GRAY_SCALE")
		case "imgClip":
			figure.Crop = readEdges(child)
		case "imgDim":
			figure.Whole = model.Point{X: child.Int("dimwidth"), Y: child.Int("dimheight")}
		}
	}
	return figure
}

// image returns the content of an item of the package.
func (f *File) image(id string) []byte {
	own := File{data: f.data, entries: f.entries} // with a budget of its own, since readers may run at once
	content, err := own.parse(contentName)
	if err != nil {
		return nil
	}
	for item := range content.tree.Root().All("item") {
		if !item.AttrIs("id", id) {
			continue
		}
		if data, err := own.read(item.Attr("href")); err == nil {
			return slices.Clone(data)
		}
	}
	return nil
}
