package ocr

import (
	"image"
	"slices"
)

const (
	// inked is the level from which a pixel of an ink map counts as ink.
	inked = 128
	// faintest is the least contrast that is stretched to full ink.
	faintest = 56
)

// liftInk returns how far each pixel stands out from its surroundings, from 0
// to 255. So dark text on yellow and white text on black come out alike, and
// bubbles, bands and shadows vanish. The radius is about a letter's height.
func liftInk(m *image.Gray, radius int) *image.Gray {
	ink := image.NewGray(m.Rect)
	width, height := m.Rect.Dx(), m.Rect.Dy()
	// A stroke is narrow, which tells it from the corner of a bubble.
	withoutLight, withoutDark := eraseStrokes(m, radius/3, 0), eraseStrokes(m, radius/3, 255)
	// The background is the median of a window. A sample of its rows is enough,
	// and makes the cost the same for any radius.
	const reach = 4
	var rows [2*reach + 1][]byte
	for y := range height {
		for i := range rows {
			rows[i] = row(m, min(max(y+(i-reach)*radius/reach, 0), height-1))
		}
		var window histogram
		for x := range min(radius, width) {
			window.add(rows[:], x, 1)
		}
		out, floor, ceiling := row(ink, y), row(withoutLight, y), row(withoutDark, y)
		for x, level := range row(m, y) {
			if x+radius < width {
				window.add(rows[:], x+radius, 1)
			}
			if x > radius {
				window.add(rows[:], x-radius-1, -1)
			}
			background := min(max(window.median(), floor[x]), ceiling[x])
			out[x] = max(level, background) - min(level, background)
		}
	}
	stretch(ink, radius)
	return ink
}

// eraseStrokes paints over the light strokes that are narrower than width (an
// opening), or with a flip of 255 over the dark ones (a closing).
func eraseStrokes(m *image.Gray, width int, flip byte) *image.Gray {
	out := image.NewGray(m.Rect)
	pix := out.Pix
	for i, level := range m.Pix {
		pix[i] = level ^ flip
	}
	// Each sweep doubles the reach of those before it.
	var shifts []int
	for reach := 1; reach < width; reach *= 2 {
		step := min(reach, width-reach)
		shifts = append(shifts, min(step, len(pix)), min(step*m.Stride, len(pix)))
	}
	for _, shift := range shifts {
		for i, level := range pix[shift:] {
			pix[i] = min(pix[i], level)
		}
	}
	for _, shift := range shifts {
		for i := len(pix) - 1; i >= shift; i-- {
			pix[i] = max(pix[i], pix[i-shift])
		}
	}
	for i := range pix {
		pix[i] ^= flip
	}
	return out
}

// A histogram keeps the median of the levels in a sliding window.
type histogram struct {
	counts       [256]int32
	total, below int32 // below counts the levels under middle
	middle       byte
}

func (h *histogram) add(rows [][]byte, x int, n int32) {
	middle, below := h.middle, h.below
	for _, r := range rows {
		level := r[x]
		h.counts[level] += n
		if level < middle {
			below += n
		}
	}
	h.total, h.below = h.total+n*int32(len(rows)), below
}

func (h *histogram) median() byte {
	for h.below > h.total/2 {
		h.middle--
		h.below -= h.counts[h.middle]
	}
	for h.below+h.counts[h.middle] <= h.total/2 {
		h.below += h.counts[h.middle]
		h.middle++
	}
	return h.middle
}

// stretch raises the strongest ink of each neighbourhood to 255, and drops the
// grain. Tesseract has one threshold for the page, which would lose grey text
// beside black.
func stretch(ink *image.Gray, tile int) {
	peaks := image.NewGray(image.Rect(0, 0, ink.Rect.Dx()/tile+3, ink.Rect.Dy()/tile+3))
	each := func(do func(levels []byte, at int)) {
		for y := range ink.Rect.Dy() {
			at := peaks.PixOffset(1, y/tile+1)
			for levels := range slices.Chunk(row(ink, y), tile) {
				do(levels, at)
				at++
			}
		}
	}
	each(func(levels []byte, at int) { peaks.Pix[at] = max(peaks.Pix[at], slices.Max(levels)) })
	each(func(levels []byte, at int) {
		peak := byte(faintest)
		for _, near := range [...]int{at - peaks.Stride, at, at + peaks.Stride} {
			peak = max(peak, slices.Max(peaks.Pix[near-1:near+2]))
		}
		grain := int(peak) / 8
		gain := 255 << 8 / (int(peak) - grain)
		for x, level := range levels {
			levels[x] = byte(max(int(level)-grain, 0) * gain >> 8)
		}
	})
}

// marks returns the boxes of the connected pieces of ink that could be letters.
func marks(ink *image.Gray) []image.Rectangle {
	var boxes []image.Rectangle
	var stack []int
	left := slices.Clone(ink.Pix)
	for start, level := range left {
		if level < inked {
			continue
		}
		var box image.Rectangle
		left[start] = 0
		for stack = append(stack, start); len(stack) > 0; {
			at := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			x, y := at%ink.Stride, at/ink.Stride
			box = box.Union(image.Rect(x, y, x+1, y+1))
			for ny := max(y-1, 0); ny <= min(y+1, ink.Rect.Dy()-1); ny++ {
				for nx := max(x-1, 0); nx <= min(x+1, ink.Rect.Dx()-1); nx++ {
					if next := ny*ink.Stride + nx; left[next] >= inked {
						left[next], stack = 0, append(stack, next)
					}
				}
			}
		}
		const smallest, longest = 6, 8
		if w, h := box.Dx(), box.Dy(); h >= smallest && w > 1 && w <= longest*h && h <= longest*w {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// letterHeight returns the height of a digit among the marks, or 0 without any.
// Hangul falls into pieces that are mostly smaller, hence not the median.
func letterHeight(marks []image.Rectangle) int {
	if len(marks) == 0 {
		return 0
	}
	heights := make([]int, len(marks))
	for i, box := range marks {
		heights[i] = box.Dy()
	}
	slices.Sort(heights)
	return heights[len(heights)*6/10]
}
