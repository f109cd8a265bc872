package model

import "math"

// Wrap says how an object stands to the text.
type Wrap int

// The ways of wrapping, numbered as in HWP 5.
const (
	Around Wrap = iota
	Apart       // text goes above and below it
	Under
	Over
)

// A Drawing is what only a picture of the page needs to know of an object.
// Codecs read it on demand, so that filling a form does not pay for it.
type Drawing struct {
	Wrap         Wrap
	Origin       Origin // of Y
	Align        VerticalAlign
	Y            int
	Top, Bottom  int // outer margins
	CaptionAbove bool
	Figures      []Figure
}

// A Point is a position in a figure's own coordinates.
type Point struct{ X, Y int }

// A Figure is one shape of a drawing. A group has one for each member.
type Figure struct {
	// Size is the figure's own, which Matrix maps into the object's frame.
	Size    Point
	Matrix  Matrix
	Points  []Point // of a line or polygon
	Round   bool    // an ellipse
	Look    BorderFill
	Text    int // the Source of its list, or NoSource
	Padding Edges[int]
	Align   VerticalAlign

	Picture bool
	Image   func() []byte // gives nil for a picture that is linked or lost
	Crop    Edges[int]    // in a picture of size Whole
	Whole   Point
	// Brightness and Contrast are from -100 to 100.
	Brightness, Contrast int
	Grey                 bool
}

// A Matrix is the first two rows of an affine transformation.
type Matrix [6]float64

// Times returns the transformation that applies n and then m.
func (m Matrix) Times(n Matrix) Matrix {
	return Matrix{
		m[0]*n[0] + m[1]*n[3], m[0]*n[1] + m[1]*n[4], m[0]*n[2] + m[1]*n[5] + m[2],
		m[3]*n[0] + m[4]*n[3], m[3]*n[1] + m[4]*n[4], m[3]*n[2] + m[4]*n[5] + m[5],
	}
}

// Apply transforms a point. A result that is on no page becomes 0.
func (m Matrix) Apply(p Point) Point {
	length := func(v float64) int {
		if math.Abs(v) < math.MaxInt32 {
			return int(math.Round(v))
		}
		return 0
	}
	x, y := float64(p.X), float64(p.Y)
	return Point{length(m[0]*x + m[1]*y + m[2]), length(m[3]*x + m[4]*y + m[5])}
}

// Position returns where a floating object's frame lies: from the paper's
// corner if onPaper, or else from the left of its list's text area and the top
// of its paragraph.
func (c *Control) Position(d Drawing, styles *Styles) (x, y int, onPaper bool) {
	list := c.Host.List
	x, _ = c.left(styles)
	if list.Host != nil || d.Origin > FromPage {
		left, _ := list.left(styles)
		return x - left, d.Y + d.Top, false
	}
	page := list.Section.Page
	top, room := 0, page.Height
	if d.Origin == FromPage {
		top = page.Top + page.Header
		room -= top + page.Bottom + page.Footer
	}
	switch spare := room - c.Frame.Height; d.Align {
	case Middle:
		y = spare/2 + d.Y
	case Bottom:
		y = spare - d.Y - d.Bottom
	default:
		y = d.Y + d.Top
	}
	return x, top + y, true
}
