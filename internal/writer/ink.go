package writer

import (
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// Sizes, in hundredths of a point.
const (
	usualSize    = 1000
	smallestSize = 700
)

var white = hwp.Color{R: 255, G: 255, B: 255}

// plainInk returns the look of a value that is written over text in look.
func plainInk(look hwp.CharShape, f fill, cell *hwp.Cell) hwp.CharShape {
	// These are part of the form's own wording, and stay like it.
	if f.Gap.Piece == form.PieceParticle || f.Gap.Piece == form.PieceTick && strings.TrimSpace(f.Gap.Text) != "" {
		return look
	}
	look.Color, look.Italic = hwp.Color{}, false
	if onDarkShading(cell) {
		look.Color = white
	}
	if look.Size < smallestSize {
		look.Size = sizeFor(cell)
	}
	// The digits of a date are read together with the printed 년, 월 and 일.
	if f.Blank.Kind == form.KindDate && f.Gap.Mode != form.ModeCell {
		return look
	}
	// Labels are spread or squeezed to fill their cells, and gaps inherit that.
	if look.Spacing > 0 || look.Spacing < -10 {
		look.Spacing = 0
	}
	if look.Ratio > 100 || look.Ratio < 90 {
		look.Ratio = 100
	}
	if f.Gap.Mode == form.ModeSpace || f.Gap.Mode == form.ModeBelow {
		look.Bold = false
		look.Underline = look.Underline && f.Gap.Text != "" && f.Gap.Mode == form.ModeSpace
	}
	return look
}

func onDarkShading(cell *hwp.Cell) bool {
	if cell == nil {
		return false
	}
	c, shaded := cell.Fill()
	luma := (299*int(c.R) + 587*int(c.G) + 114*int(c.B)) / 1000
	return shaded && luma < 110
}

// sizeFor replaces the tiny size that authors give an empty line to keep it low.
func sizeFor(cell *hwp.Cell) int {
	if cell == nil {
		return usualSize
	}
	inner := cell.Height() - cell.Padding().Top - cell.Padding().Bottom
	return min(max(inner/100*100, smallestSize), usualSize)
}

// ruledPart narrows a gap to the stretch of it that is drawn as a line, with
// underscores or with an underline.
func ruledPart(p *hwp.Paragraph, start, end int) (from, to int, ruled bool) {
	gap := p.Text()[start:end]
	if first := strings.IndexAny(gap, rules); first >= 0 {
		return start + first, start + len(strings.TrimRightFunc(gap, func(r rune) bool { return !strings.ContainsRune(rules, r) })), true
	}
	from, to = end, start
	for _, run := range p.Runs() {
		if run.Shape.Underline && run.Start < end && start < run.End {
			from, to = min(from, max(run.Start, start)), max(to, min(run.End, end))
		}
	}
	if from >= to {
		return start, end, false
	}
	return from, to, true
}
