package ocr

import (
	"fmt"
	"image"
	"math"

	"github.com/seogi/seogi/internal/picture"
)

const (
	// bestHeight is the height of a digit, in pixels, that Tesseract reads best.
	// It makes a phone's screenshot about 1,200 pixels wide.
	bestHeight = 26
	// workPixels bounds the time and memory of each step.
	workPixels = 16_000_000
	maxTilt    = 20 // degrees
	margin     = 12
)

// prepare returns a page as Tesseract likes it: level black text of one size on
// white, and how many marks on it could be letters. Without any, the page is nil.
func prepare(m *image.Gray) (page *image.Gray, marked int) {
	for m.Rect.Dx()*m.Rect.Dy() > workPixels {
		m = halve(m)
	}
	// The window that finds the background depends on the size of the letters,
	// which shows only once they are lifted from it.
	radius := min(max(min(m.Rect.Dx(), m.Rect.Dy())/24, 20), 60)
	ink := liftInk(m, radius)
	letters := marks(ink)
	height := letterHeight(letters)
	if height == 0 {
		return nil, 0
	}
	if radius < height || radius > 2*height {
		for ; height > 3*bestHeight; height /= 2 {
			m = halve(m)
		}
		ink = liftInk(m, 3*height/2)
		letters = marks(ink)
	}
	return straighten(ink, letters, float64(bestHeight)/float64(height), tilt(ink)), len(letters)
}

// halve averages each square of four pixels.
func halve(m *image.Gray) *image.Gray {
	out := image.NewGray(image.Rect(0, 0, m.Rect.Dx()/2, m.Rect.Dy()/2))
	for y := range out.Rect.Dy() {
		upper, lower, levels := row(m, 2*y), row(m, 2*y+1), row(out, y)
		for x := range levels {
			levels[x] = byte((int(upper[2*x]) + int(upper[2*x+1]) + int(lower[2*x]) + int(lower[2*x+1])) / 4)
		}
	}
	return out
}

// tilt returns the angle, in radians, along which the ink falls into the
// sharpest lines.
func tilt(ink *image.Gray) float64 {
	const samples = 12_000
	var points []image.Point
	every, seen := 1, 0
	for at, level := range ink.Pix {
		if level < inked {
			continue
		}
		if seen++; seen%every == 0 {
			points = append(points, image.Pt(at%ink.Stride, at/ink.Stride))
		}
		if len(points) == samples { // keep every other one, and go on half as often
			for i := range samples / 2 {
				points[i] = points[2*i]
			}
			points, every = points[:samples/2], 2*every
		}
	}
	lines := make([]int, ink.Rect.Dy()+2*ink.Rect.Dx()+1)
	best, sharpest := 0.0, 0
	try := func(degrees float64) {
		clear(lines)
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		sharpness := 0
		for _, p := range points {
			line := &lines[int(float64(p.Y)*cos-float64(p.X)*sin+0.5+float64(ink.Rect.Dx()))]
			sharpness += *line
			*line++
		}
		if sharpness > sharpest {
			best, sharpest = degrees, sharpness
		}
	}
	for degrees := range maxTilt + 1 {
		try(float64(degrees))
		try(float64(-degrees))
	}
	rough := best
	for _, step := range [...]float64{-0.25, 0.25, -0.5, 0.5} {
		try(rough + step)
	}
	return best * math.Pi / 180
}

// straighten turns, scales and crops an ink map to its letters in one step, and
// makes it black on white.
func straighten(ink *image.Gray, letters []image.Rectangle, scale, angle float64) *image.Gray {
	if len(letters) == 0 {
		return nil
	}
	sin, cos := math.Sincos(angle)
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, box := range letters {
		for _, p := range [...]image.Point{box.Min, box.Max, {box.Min.X, box.Max.Y}, {box.Max.X, box.Min.Y}} {
			x, y := float64(p.X)*cos+float64(p.Y)*sin, float64(p.Y)*cos-float64(p.X)*sin
			left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
		}
	}
	width, height := right-left, bottom-top
	scale = min(scale, math.Sqrt(workPixels/(width*height)), picture.MaxSide/max(width, height))
	page := image.NewGray(image.Rect(0, 0, int(width*scale)+2*margin, int(height*scale)+2*margin))
	for y := range page.Rect.Dy() {
		levels, v := row(page, y), top+float64(y-margin)/scale
		for x := range levels {
			u := left + float64(x-margin)/scale
			levels[x] = 255 - sample(ink, u*cos-v*sin, u*sin+v*cos)
		}
	}
	return page
}

// sample interpolates between four pixels. Outside the image there is no ink.
func sample(m *image.Gray, x, y float64) byte {
	ix, iy := int(x), int(y)
	if x < 0 || y < 0 || ix >= m.Rect.Max.X-1 || iy >= m.Rect.Max.Y-1 {
		return 0
	}
	fx, fy, p := x-float64(ix), y-float64(iy), m.Pix[iy*m.Stride+ix:]
	upper := float64(p[0])*(1-fx) + float64(p[1])*fx
	lower := float64(p[m.Stride])*(1-fx) + float64(p[m.Stride+1])*fx
	return byte(upper*(1-fy) + lower*fy)
}

// pgm encodes a page in the simplest format that Tesseract reads.
func pgm(page *image.Gray) []byte {
	file := fmt.Appendf(nil, "P5\n%d %d\n255\n", page.Rect.Dx(), page.Rect.Dy())
	for y := range page.Rect.Dy() {
		file = append(file, row(page, y)...)
	}
	return file
}
