package stamp

import (
	"bytes"
	"encoding/binary"
	"image"
)

// orientation returns a JPEG's Exif orientation, from 1 to 8, or 0 without one.
func orientation(file []byte) int {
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

// upright turns and mirrors an image at the origin as its orientation says.
func upright(m *image.RGBA, orientation int) *image.RGBA {
	if orientation < 2 || orientation > 8 {
		return m
	}
	step := [...]struct{ mirrorX, mirrorY, transpose bool }{
		2: {true, false, false}, 3: {true, true, false}, 4: {false, true, false},
		5: {false, false, true}, 6: {false, true, true}, 7: {true, true, true}, 8: {true, false, true},
	}[orientation]
	size := m.Rect.Size()
	move := func(x, y int) (int, int) {
		if step.transpose {
			return y, x
		}
		return x, y
	}
	width, height := move(size.X, size.Y)
	out := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			fromX, fromY := move(x, y)
			if step.mirrorX {
				fromX = size.X - 1 - fromX
			}
			if step.mirrorY {
				fromY = size.Y - 1 - fromY
			}
			out.SetRGBA(x, y, m.RGBAAt(fromX, fromY))
		}
	}
	return out
}
