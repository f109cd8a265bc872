package picture

import (
	"bytes"
	"encoding/binary"
	"image"
)

// Orientation returns a JPEG's Exif orientation, from 1 to 8, or 0 without one.
func Orientation(file []byte) int {
	const exifMarker, scanMarker = 0xE1, 0xDA
	rest, isJPEG := bytes.CutPrefix(file, []byte("\xFF\xD8"))
	for isJPEG && len(rest) >= 4 && rest[0] == 0xFF && rest[1] != scanMarker {
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == exifMarker {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
	}
	return 0
}

func tiffOrientation(tiff []byte) int {
	const headerSize, entrySize, orientationTag = 8, 12, 0x0112
	if len(tiff) < headerSize {
		return 0
	}
	order := binary.ByteOrder(binary.BigEndian)
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(uint64(order.Uint32(tiff[4:])), uint64(len(tiff)-2)):]
	count, entries := order.Uint16(directory), directory[2:]
	for ; count > 0 && len(entries) >= entrySize; count, entries = count-1, entries[entrySize:] {
		if order.Uint16(entries) == orientationTag {
			return int(order.Uint16(entries[8:]))
		}
	}
	return 0
}

// Upright turns and mirrors an image at the origin as its orientation says.
func Upright(m *image.RGBA, orientation int) *image.RGBA {
	pix, size := turn(m.Pix, m.Stride, 4, m.Rect.Size(), orientation)
	if pix == nil {
		return m
	}
	return &image.RGBA{Pix: pix, Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

// UprightGray is [Upright] for a grey image.
func UprightGray(m *image.Gray, orientation int) *image.Gray {
	pix, size := turn(m.Pix, m.Stride, 1, m.Rect.Size(), orientation)
	if pix == nil {
		return m
	}
	return &image.Gray{Pix: pix, Stride: size.X, Rect: image.Rectangle{Max: size}}
}

// turn moves pixels of depth bytes each. It returns nil if they stand as they should.
func turn(pix []byte, stride, depth int, size image.Point, orientation int) ([]byte, image.Point) {
	if orientation < 2 || orientation > 8 {
		return nil, size
	}
	step := [...]struct{ mirrorX, mirrorY, transpose bool }{
		2: {true, false, false}, 3: {true, true, false}, 4: {false, true, false},
		5: {false, false, true}, 6: {false, true, true}, 7: {true, true, true}, 8: {true, false, true},
	}[orientation]
	origin, across, down := 0, depth, stride
	if step.mirrorX {
		origin, across = origin+(size.X-1)*depth, -depth
	}
	if step.mirrorY {
		origin, down = origin+(size.Y-1)*stride, -stride
	}
	if step.transpose {
		size, across, down = image.Pt(size.Y, size.X), down, across
	}
	out := make([]byte, 0, size.X*size.Y*depth)
	for y := range size.Y {
		for x := range size.X {
			out = append(out, pix[origin+y*down+x*across:][:depth]...)
		}
	}
	return out, size
}
