package hwp

import "github.com/seogi/seogi/hwp/internal/model"

// Color is a 24-bit colour. The zero Color is black.
type Color struct{ R, G, B uint8 }

// A CharShape is the look of a run of text. To write in another look, change a
// shape read from the document and pass it to [WithShape].
type CharShape struct {
	Size                    int // in hundredths of a point
	Color                   Color
	Bold, Italic, Underline bool
	Ratio                   int    // width of Hangul in percent, 50 to 200
	Spacing                 int    // letter spacing of Hangul in percent, -50 to 50
	Font                    string // for Hangul; edits cannot change it

	id int
}

func (d *Document) charShape(id int) CharShape {
	s := d.model.Styles.Char(id)
	return CharShape{
		Size: s.Size, Color: Color(s.Color), Bold: s.Bold, Italic: s.Italic, Underline: s.Underline,
		Ratio: s.Ratio, Spacing: s.Spacing, Font: s.Font, id: id,
	}
}

// A Run is the bytes Start to End of a paragraph's text, all in one shape.
type Run struct {
	Start, End int
	Shape      CharShape
}

// Align is the horizontal alignment of a paragraph.
type Align int

// The alignments.
const (
	Justify = Align(model.Justify)
	Left    = Align(model.Left)
	Right   = Align(model.Right)
	Center  = Align(model.Center)
	Spread  = Align(model.Spread) // over the whole width, the last line too
)

// ParaStyle is the layout of a paragraph.
type ParaStyle struct {
	Align         Align
	Left, Right   int // margins
	Indent        int // of the first line; if negative, of the other lines
	LineSpacing   int // in percent of the font size; approximate if the file gives a length
	Before, After int // the space above and below
}

// VerticalAlign says where a cell's text sits.
type VerticalAlign int

// The vertical alignments.
const (
	Top    = VerticalAlign(model.Top)
	Middle = VerticalAlign(model.Middle)
	Bottom = VerticalAlign(model.Bottom)
)

// Edges holds a value for each side of a rectangle.
type Edges[T any] struct{ Left, Right, Top, Bottom T }

// BorderStyle is the family of a border's line.
type BorderStyle int

// The border styles. Each of Hancom's many lines counts as the nearest of these.
const (
	NoBorder = BorderStyle(model.NoBorder)
	Solid    = BorderStyle(model.Solid)
	Dashed   = BorderStyle(model.Dashed)
	Dotted   = BorderStyle(model.Dotted)
	Double   = BorderStyle(model.Double)
)

// A Border is one edge of a cell. The zero Border is no line.
type Border struct {
	Style BorderStyle
	Width int
	Color Color
}

func border(b model.Border) Border {
	return Border{Style: BorderStyle(b.Style), Width: b.Width, Color: Color(b.Color)}
}
