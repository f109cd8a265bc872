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
	// X is from the left edge of the paper, Y from the top of the paragraph.
	// Programs disagree on every other horizontal origin for a picture in a cell.
	X, Y int
}

// AddPicture anchors a picture at the end of the paragraph. A floating one takes
// no room there and moves no character, so the stored lines still hold.
func (p *Paragraph) AddPicture(picture *Picture) {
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
