package hwp

import (
	"slices"

	"github.com/seogi/seogi/hwp/internal/model"
)

// Wrap says how an object stands to the text.
type Wrap int

// The ways of wrapping.
const (
	WrapAround  = Wrap(model.Around)
	WrapApart   = Wrap(model.Apart) // text goes above and below it
	WrapBehind  = Wrap(model.Under)
	WrapInFront = Wrap(model.Over)
	WrapInLine  = WrapInFront + 1 // it is placed like a character
)

// An Object is a table, picture or drawing, and where it lies.
type Object struct {
	// Offset is where it is anchored in its paragraph's text.
	Offset int
	Wrap   Wrap
	// X and Y count from the paper's corner if OnPaper is set, and otherwise from
	// the left of the body's or cell's text area and the top of the paragraph.
	// An object in line has neither.
	X, Y, Width, Height int
	OnPaper             bool
	Margins             Edges[int]

	Table        *Table
	Figures      []Figure
	Caption      []*Paragraph
	CaptionAbove bool
}

// A Point is a position, or a size.
type Point struct{ X, Y int }

// A Figure is one shape of an [Object]. A rotated one is given by its upright bounds.
type Figure struct {
	// X and Y count from the object's top left corner, as do Points.
	X, Y, Width, Height int
	// Points are the corners of a line or polygon. Without any, the figure is a
	// rectangle, or an ellipse if Round is set.
	Points []Point
	Round  bool
	Line   Border
	Fill   Color
	Filled bool

	Text          []*Paragraph
	Padding       Edges[int]
	VerticalAlign VerticalAlign

	// Image is set for a picture, and reads its file, which may be of any format.
	// It returns nil if the document does not hold one.
	Image func() []byte
	// Crop is the share, from 0 to 1, that is cut from each side of the image.
	Crop Edges[float64]
	// Brightness and Contrast are from -100 to 100. A watermark has 70 and -50.
	Brightness, Contrast int
	Grey                 bool
}

// Objects returns the tables, pictures and drawings anchored in the paragraph.
// A picture that an edit has added is among them only after saving and reading.
func (p *Paragraph) Objects() []Object {
	var objects []Object
	offset := 0
	for _, item := range p.model.Items {
		if c := item.Control; c != nil && c.Drawn && c.Box == nil && c.Source != model.NoSource {
			objects = append(objects, p.doc.object(c, offset))
		}
		offset += len(item.Shown())
	}
	return objects
}

func (d *Document) object(c *model.Control, offset int) Object {
	drawing := d.codec.Drawing(c)
	o := Object{
		Offset: offset, Wrap: WrapInLine, Width: c.Frame.Width, Height: c.Frame.Height,
		Margins: Edges[int]{c.Frame.Left, c.Frame.Right, drawing.Top, drawing.Bottom},
		Table:   tableOf(c.Table), CaptionAbove: drawing.CaptionAbove,
	}
	if !c.Frame.Inline {
		o.Wrap = Wrap(drawing.Wrap)
		o.X, o.Y, o.OnPaper = c.Position(drawing, &d.model.Styles)
	}
	texts := make(map[int][]*Paragraph)
	for _, l := range c.Lists {
		if texts[l.Source] = paragraphsOf(l); l.Role == model.Caption {
			o.Caption = texts[l.Source]
		}
	}
	for _, m := range drawing.Figures {
		figure := newFigure(m)
		figure.Text = texts[m.Text]
		o.Figures = append(o.Figures, figure)
	}
	// The frame is surer than the matrices, which some programs do not keep up.
	if len(o.Figures) == 1 && o.Figures[0].Points == nil {
		only := &o.Figures[0]
		only.X, only.Y, only.Width, only.Height = 0, 0, o.Width, o.Height
	}
	return o
}

func newFigure(m model.Figure) Figure {
	f := Figure{
		Round: m.Round, Line: border(m.Look.Borders.Left), Fill: Color(m.Look.Fill), Filled: m.Look.Filled,
		Padding: Edges[int](m.Padding), VerticalAlign: VerticalAlign(m.Align), Image: m.Image,
		Brightness: m.Brightness, Contrast: m.Contrast, Grey: m.Grey,
	}
	var xs, ys []int
	for _, corner := range []model.Point{{}, {X: m.Size.X}, {Y: m.Size.Y}, m.Size} {
		corner = m.Matrix.Apply(corner)
		xs, ys = append(xs, corner.X), append(ys, corner.Y)
	}
	f.X, f.Y = slices.Min(xs), slices.Min(ys)
	f.Width, f.Height = slices.Max(xs)-f.X, slices.Max(ys)-f.Y
	for _, point := range m.Points {
		f.Points = append(f.Points, Point(m.Matrix.Apply(point)))
	}
	if m.Picture && f.Image == nil {
		f.Image = func() []byte { return nil }
	}
	if c, w, h := m.Crop, m.Whole.X, m.Whole.Y; 0 <= c.Left && c.Left < c.Right && c.Right <= w && 0 <= c.Top && c.Top < c.Bottom && c.Bottom <= h {
		share := func(part, whole int) float64 { return float64(part) / float64(whole) }
		f.Crop = Edges[float64]{share(c.Left, w), share(w-c.Right, w), share(c.Top, h), share(h-c.Bottom, h)}
	}
	return f
}
