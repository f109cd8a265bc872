package hwp5

import "github.com/seogi/seogi/hwp/internal/model"

// Offsets and attribute bits of CHAR_SHAPE.
const (
	languages = 7 // the ratio and spacing are stored once for each, Hangul first

	charRatio          = 14
	charSpacing        = 21
	charSize           = 42
	charAttributes     = 46
	charColor          = 52
	charUnderlineColor = 56

	charItalic        = 1 << 0
	charBold          = 1 << 1
	charUnderlineMask = 3 << 2
	charUnderline     = 1 << 2
)

// readStyles reads DocInfo. An id is a record's position among those of its
// tag, from 1 for border fills and from 0 for the rest.
func readStyles(info *stream) model.Styles {
	styles := model.Styles{
		Chars: make(map[int]model.CharShape, info.count(tagCharShape)),
		Paras: make(map[int]model.ParaShape, info.count(tagParaShape)),
		Fills: make(map[int]model.BorderFill, info.count(tagBorderFill)),
	}
	var fonts []string // the Hangul ones come first
	for i := range info.records {
		switch body := info.body(i); info.tag(i) {
		case tagFaceName:
			fonts = append(fonts, body[:min(len(body), maxFaceName)].str(1))
		case tagBorderFill:
			styles.Fills[len(styles.Fills)+1] = readBorderFill(body)
		case tagCharShape:
			shape := readCharShape(body)
			if font := body.u16(0); font < len(fonts) {
				shape.Font = fonts[font]
			}
			styles.Chars[len(styles.Chars)] = shape
		case tagParaShape:
			styles.Paras[len(styles.Paras)] = readParaShape(body)
		}
	}
	return styles
}

// maxFaceName is how many bytes of a FACE_NAME may be taken for the name.
const maxFaceName = 256

func readCharShape(b payload) model.CharShape {
	attributes := b.u32(charAttributes)
	return model.CharShape{
		Size:      b.i32(charSize),
		Color:     b.color(charColor),
		Bold:      attributes&charBold != 0,
		Italic:    attributes&charItalic != 0,
		Underline: attributes&charUnderlineMask == charUnderline,
		Ratio:     b.u8(charRatio),
		Spacing:   int(int8(b.u8(charSpacing))),
	}
}

func readParaShape(b payload) model.ParaShape {
	attributes := b.u32(0)
	// Lengths in this record are stored doubled.
	shape := model.ParaShape{
		Align: min(model.Align(attributes>>2&7), model.Spread),
		Left:  b.i32(4) / 2, Right: b.i32(8) / 2, Indent: b.i32(12) / 2,
		Before: b.i32(16) / 2, After: b.i32(20) / 2,
		SpacingKind: model.SpacingKind(attributes & 3), Spacing: b.i32(24),
		PageBreak: attributes&(1<<19) != 0,
	}
	if len(b) >= 54 { // from version 5.0.2.5
		shape.Spacing = b.i32(50)
	}
	if shape.SpacingKind != model.Percent {
		shape.Spacing /= 2
	}
	return shape
}

func readBorderFill(b payload) model.BorderFill {
	const (
		diagonals    = 0x3F << 2
		solidFill    = 1
		gradientFill = 4
	)
	fill := model.BorderFill{
		Borders: model.Edges[model.Border]{
			Left: readBorder(b, 2), Right: readBorder(b, 8), Top: readBorder(b, 14), Bottom: readBorder(b, 20),
		},
		Diagonal: b.u16(0)&diagonals != 0 && b.u8(26) != 0,
	}
	kinds, at := b.u32(32), 36
	if kinds&solidFill != 0 {
		if transparent := b.u8(at+3) == 0xFF; !transparent {
			fill.Filled, fill.Fill = true, b.color(at)
		}
		at += 12
	}
	if kinds&gradientFill != 0 {
		colors := at + 21
		if count := b.u16(at + 17); count > 2 {
			colors += 4 * count // their positions come first
		}
		fill.Filled, fill.Fill = true, b.color(colors)
	}
	return fill
}

var borderMillimetres = [...]float64{0.1, 0.12, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.7, 1, 1.5, 2, 3, 4, 5}

func readBorder(b payload, at int) model.Border {
	border := model.Border{
		Style: model.Solid,
		Width: model.Millimetres(borderMillimetres[min(b.u8(at+1), len(borderMillimetres)-1)]),
		Color: b.color(at + 2),
	}
	switch b.u8(at) {
	case 0:
		return model.Border{}
	case 2, 4, 5, 6:
		border.Style = model.Dashed
	case 3, 7:
		border.Style = model.Dotted
	case 8, 9, 10, 11, 13:
		border.Style = model.Double
	}
	return border
}
