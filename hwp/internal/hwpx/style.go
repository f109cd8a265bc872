package hwpx

import (
	"strconv"
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// readStyles reads the refList of header.xml.
func readStyles(lists xmltree.Node, styles *model.Styles) {
	fonts := map[int]string{}
	for face := range lists.Child("fontfaces").Children() {
		if face.AttrIs("lang", "HANGUL") {
			for font := range face.Children() {
				fonts[font.Int("id")] = font.Attr("face")
			}
		}
	}
	for n := range lists.Child("charProperties").Children() {
		shape := readCharShape(n)
		shape.Font = fonts[n.Child("fontRef").Int("hangul")]
		styles.Chars[n.Int("id")] = shape
	}
	for n := range lists.Child("paraProperties").Children() {
		styles.Paras[n.Int("id")] = readParaShape(n)
	}
	for n := range lists.Child("borderFills").Children() {
		styles.Fills[n.Int("id")] = readBorderFill(n)
	}
}

func readCharShape(n xmltree.Node) model.CharShape {
	shape := model.CharShape{Size: n.Int("height"), Ratio: 100}
	shape.Color, _ = parseColor(n.Attr("textColor"))
	for child := range n.Children() {
		switch string(child.Name()) {
		case "ratio":
			shape.Ratio = child.Int("hangul")
		case "spacing":
			shape.Spacing = child.Int("hangul")
		case "bold":
			shape.Bold = true
		case "italic":
			shape.Italic = true
		case "underline":
			shape.Underline = child.AttrIs("type", "BOTTOM")
		}
	}
	return shape
}

// parseColor reads #RRGGBB or #AARRGGBB. It reports false for "none" and for a
// colour that is wholly transparent.
func parseColor(text string) (model.Color, bool) {
	hex, ok := strings.CutPrefix(text, "#")
	if !ok {
		return model.Color{}, false
	}
	value, err := strconv.ParseUint(hex, 16, 32)
	if err != nil || value>>24 == 0xFF {
		return model.Color{}, false
	}
	return model.Color{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value)}, true
}

func readParaShape(n xmltree.Node) model.ParaShape {
	// Only the first branch of a switch has true lengths. Elsewhere they are
	// doubled, as in HWP 5.
	margin, spacing, scale := n.Find("margin"), n.Find("lineSpacing"), 2
	if margin.Parent().Is("case") {
		scale = 1
	}
	length := func(name string) int { return margin.Child(name).Int("value") / scale }
	shape := model.ParaShape{
		Left: length("left"), Right: length("right"), Indent: length("intent"),
		Before: length("prev"), After: length("next"),
		Spacing:   spacing.Int("value"),
		PageBreak: n.Child("breakSetting").Bool("pageBreakBefore"),
	}
	switch n.Child("align").Attr("horizontal") {
	case "LEFT":
		shape.Align = model.Left
	case "RIGHT":
		shape.Align = model.Right
	case "CENTER":
		shape.Align = model.Center
	case "DISTRIBUTE", "DISTRIBUTE_SPACE":
		shape.Align = model.Spread
	}
	switch spacing.Attr("type") {
	case "FIXED":
		shape.SpacingKind = model.Fixed
	case "BETWEEN_LINES":
		shape.SpacingKind = model.Gap
	case "AT_LEAST":
		shape.SpacingKind = model.AtLeast
	}
	if shape.SpacingKind != model.Percent {
		shape.Spacing /= scale
	}
	return shape
}

func readBorderFill(n xmltree.Node) model.BorderFill {
	drawn := func(name string) bool {
		line := n.Child(name)
		return line.Exists() && !line.AttrIs("type", "NONE")
	}
	fill := model.BorderFill{
		Borders: model.Edges[model.Border]{
			Left: readBorder(n.Child("leftBorder")), Right: readBorder(n.Child("rightBorder")),
			Top: readBorder(n.Child("topBorder")), Bottom: readBorder(n.Child("bottomBorder")),
		},
		Diagonal: (drawn("slash") || drawn("backSlash")) && drawn("diagonal"),
	}
	brush := n.Child("fillBrush")
	color := brush.Child("winBrush").Attr("faceColor")
	if first := brush.Child("gradation").Child("color"); first.Exists() {
		color = first.Attr("value")
	}
	fill.Fill, fill.Filled = parseColor(color)
	return fill
}

func readBorder(n xmltree.Node) model.Border {
	border := model.Border{Style: model.Solid}
	switch n.Attr("type") {
	case "", "NONE":
		return model.Border{}
	// Hancom swaps two names: DOT is what HWP 5 calls a dashed line, and DASH
	// its dotted one.
	case "DOT", "DASH_DOT", "DASH_DOT_DOT", "LONG_DASH":
		border.Style = model.Dashed
	case "DASH", "CIRCLE":
		border.Style = model.Dotted
	case "DOUBLE_SLIM", "SLIM_THICK", "THICK_SLIM", "SLIM_THICK_SLIM", "DOUBLEWAVE":
		border.Style = model.Double
	}
	if mm, err := strconv.ParseFloat(strings.TrimRight(n.Attr("width"), " m"), 64); err == nil && mm > 0 && mm < 100 {
		border.Width = model.Millimetres(mm)
	}
	border.Color, _ = parseColor(n.Attr("color"))
	return border
}
