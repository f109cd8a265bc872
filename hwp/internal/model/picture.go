package model

import "slices"

// UnitsPerPixel is the size that Hancom gives a pixel: 96 to the inch.
const UnitsPerPixel = 75

// An Image is the content of a PNG or JPEG file.
type Image struct {
	Data          []byte
	Extension     string // without the dot
	Width, Height int    // in pixels
}

// Layer says how a picture stands to the text.
type Layer int

// The layers.
const (
	InLine Layer = iota // placed like a character
	InFront
	Behind
)

// A Picture is an image placed in a paragraph.
type Picture struct {
	Image         *Image
	Layer         Layer
	Width, Height int
	X, Y          int  // from the column's left edge and the paragraph's top
	FromPaper     bool // X is from the paper's left edge instead
}

// Float anchors a picture whose X counts from the left of the paragraph's text.
func (d *Document) Float(p *Paragraph, picture Picture) {
	picture.X += d.Styles.Paras[p.Style].Left
	// Some programs take a cell for the column of what is anchored in it, and
	// Hancom is reported to take the page's. They agree on the paper.
	if left, known := p.List.left(&d.Styles); known && p.List.Cell != nil {
		picture.X, picture.FromPaper = picture.X+left, true
	}
	p.anchor(&picture)
}

// Room returns the size inside a cell or text box, and zeros for another list.
func (l *List) Room(styles *Styles) (width, height int) {
	const boxPadding = 283 // Hancom's default; the model does not read it
	if c := l.Cell; c != nil {
		tops := c.Table.rowTops(styles)
		height = tops[min(c.Row+c.RowSpan, c.Table.Rows)] - tops[min(c.Row, c.Table.Rows)]
		return c.Width - c.Padding.Left - c.Padding.Right, height - c.Padding.Top - c.Padding.Bottom
	}
	if box := l.Owner(); box != nil && l.Role == TextBox && len(box.Lists) == 1 {
		return box.Frame.Width - 2*boxPadding, box.Frame.Height - 2*boxPadding
	}
	return 0, 0
}

// Fit replaces the text of a list by a picture in its first paragraph.
func (l *List) Fit(picture Picture) {
	for _, p := range slices.Backward(slices.Clone(l.Paragraphs)) {
		p.discard()
	}
	l.Paragraphs[0].anchor(&picture)
}

// anchor puts a picture at the end of the paragraph. A floating one takes
// no room there and moves no character, so the stored lines still hold.
func (p *Paragraph) anchor(picture *Picture) {
	c := &Control{Host: p, Added: picture, Drawn: true, Picture: true, Source: NoSource}
	// A header that has no code in the text must stay last: they pair by order.
	slot := len(p.Items)
	for slot > 0 && p.Items[slot-1].uncoded() {
		slot--
	}
	p.Items = slices.Insert(p.Items, slot, Item{Kind: Object, Shape: p.EndShape, Control: c, Source: NoSource})
	p.Edited, p.List.Section.Changed = true, true
	if picture.Layer == InLine {
		p.dropLines()
	}
}

func (it *Item) uncoded() bool {
	return it.Control != nil && it.Control.Added == nil && it.Source == NoSource
}
