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
	// Align is Left, Center or Right. X leads from there in the column, inwards
	// if that is Right, and Y from the paragraph's top.
	Align Align
	X, Y  int
}

// Float anchors a picture whose X and Y count from the corner of the paragraph's text.
func (d *Document) Float(p *Paragraph, picture Picture, pages *Pages) {
	style := d.Styles.Paras[p.Style]
	picture.X, picture.Y = picture.X+style.Left, picture.Y+style.Before
	if left, known := p.List.left(&d.Styles); known && p.List.Cell != nil {
		picture.leaveCell(p.List, left)
	}
	d.holder(p, &picture, pages).anchor(&picture)
}

// holder returns the paragraph to anchor a picture in that is to float over p,
// and makes its Y count from there. One a little above is better than p itself:
// Hancom is reported to keep a picture below its anchor's top, and rhwp breaks
// lines wrongly in a paragraph that has a picture and no stored lines.
func (d *Document) holder(p *Paragraph, picture *Picture, pages *Pages) *Paragraph {
	const reach = 4
	holder, y := p, picture.Y
	before := p.List.Paragraphs[:slices.Index(p.List.Paragraphs, p)]
	for _, q := range slices.Backward(before[max(len(before)-reach, 0):]) {
		if picture.Y >= 0 && holder.isLaidOut() || pages.Of(q) != pages.Of(p) || q.holdsAnObject() {
			break
		}
		height, _ := q.textHeight(&d.Styles)
		if y += height; q.isLaidOut() {
			holder, picture.Y = q, y
		}
	}
	return holder
}

func (p *Paragraph) isLaidOut() bool { return len(p.Lines) > 0 && !p.Stale || p.Text() == "" }

// holdsAnObject reports whether the paragraph has something that may take room.
func (p *Paragraph) holdsAnObject() bool {
	return slices.ContainsFunc(p.Items, func(it Item) bool {
		c := it.Control
		return c != nil && (c.Drawn || c.Table != nil) && (c.Added == nil || c.Added.Layer == InLine)
	})
}

// leaveCell makes X count from the page's column, given where a cell's text starts
// on the paper. Hancom is reported to count so, and other programs to count from
// the cell. So it takes the edge, or the middle, at which the two differ least.
func (p *Picture) leaveCell(l *List, left int) {
	page, cell := l.Section.Page, l.Cell
	column := page.Width - page.Left - page.Right
	before := left - page.Left
	beside := column - (cell.Width - cell.Padding.Left - cell.Padding.Right)
	difference := func(a Align) int { return max(before-a.shift(beside), a.shift(beside)-before) }
	p.Align = slices.MinFunc([]Align{Left, Center, Right}, func(a, b Align) int { return difference(a) - difference(b) })
	if p.X += before - p.Align.shift(column-p.Width); p.Align == Right {
		p.X = -p.X
	}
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
