package stamp

import (
	"image"
	"image/color"
	"slices"
)

// liftInk returns what is printed on an opaque scan, without paper or margins.
// Each pixel gets the least opacity that would look the same on white, so text
// shows through the seal as it does through real ink.
func liftInk(scan *image.RGBA) image.Image {
	const grain = 36 // fainter than this is the paper's texture or JPEG noise
	paper := paperColor(scan)
	ink, size := image.NewRGBA(scan.Rect), scan.Rect.Size()
	columns, rows := make([]int, size.X), make([]int, size.Y)
	for y := range size.Y {
		for x := range size.X {
			c := scan.RGBAAt(x, y)
			r, g, b := whiten(c.R, paper.R), whiten(c.G, paper.G), whiten(c.B, paper.B)
			white := min(r, g, b)
			if opacity := 255 - white; opacity > grain {
				ink.SetRGBA(x, y, color.RGBA{R: r - white, G: g - white, B: b - white, A: opacity})
				columns[x], rows[y] = columns[x]+int(opacity), rows[y]+int(opacity)
			}
		}
	}
	left, right := inked(columns)
	top, bottom := inked(rows)
	return ink.SubImage(image.Rect(left, top, right, bottom))
}

func whiten(value, paper uint8) uint8 { return uint8(min(int(value)*255/int(paper), 255)) }

// paperColor is the median of the light pixels: a photographed sheet is grey or
// yellowish. Without any, it is white.
func paperColor(scan *image.RGBA) color.RGBA {
	const light = 150
	var counts [3][256]int
	total := 0
	for pixel := range slices.Chunk(scan.Pix, 4) {
		if min(pixel[0], pixel[1], pixel[2]) >= light {
			total++
			for channel := range counts {
				counts[channel][pixel[channel]]++
			}
		}
	}
	median := func(channel int) uint8 {
		value := uint8(255)
		for seen := counts[channel][value]; seen < total/2; seen += counts[channel][value] {
			value--
		}
		return value
	}
	return color.RGBA{R: median(0), G: median(1), B: median(2), A: 255}
}

// inked returns the range of rows or columns that holds the ink, given how much
// each has. Specks of dust that lie apart from it do not count.
func inked(amounts []int) (start, end int) {
	total := 0
	for _, amount := range amounts {
		total += amount
	}
	if total == 0 {
		return 0, 0
	}
	dust := total / 100
	for seen := amounts[0]; seen <= dust; seen += amounts[start] {
		start++
	}
	end = len(amounts)
	for seen := amounts[end-1]; seen <= dust; seen += amounts[end-1] {
		end--
	}
	for start > 0 && amounts[start-1] > 0 {
		start--
	}
	for end < len(amounts) && amounts[end] > 0 {
		end++
	}
	return start, end
}
