// Package picture decodes the image files that users bring: PNG, JPEG, GIF, BMP
// and WebP, within a limit on their size.
package picture

import (
	"bytes"
	"errors"
	"image"
	_ "image/gif" // the formats that Decode reads
	_ "image/jpeg"
	_ "image/png"

	_ "golang.org/x/image/bmp" // and those that the standard library lacks
	_ "golang.org/x/image/webp"
)

const (
	// MaxPixels admits a 50-megapixel camera, and bounds what decoding takes.
	MaxPixels = 52_000_000
	// MaxSide admits a long screenshot.
	MaxSide = 30_000
)

// The errors of Decode.
var (
	ErrFormat   = errors.New("not a PNG, JPEG, GIF, BMP or WebP image")
	ErrTooLarge = errors.New("the image has too many pixels")
	ErrDamaged  = errors.New("the image is damaged or cut short")
)

// Is reports whether a file starts as one of the formats does.
func Is(file []byte) bool {
	_, format, _ := image.DecodeConfig(bytes.NewReader(file))
	return format != ""
}

// Decode returns an image as it is stored, which [Orientation] may say to turn,
// and the size that it claims, even with an error.
func Decode(file []byte) (image.Image, image.Point, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	size := image.Pt(config.Width, config.Height)
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, size, ErrFormat
	case err != nil:
		return nil, size, ErrDamaged
	case max(size.X, size.Y) > MaxSide || size.X*size.Y > MaxPixels:
		return nil, size, ErrTooLarge
	}
	m, _, err := image.Decode(bytes.NewReader(file))
	if err != nil || m.Bounds().Empty() {
		return nil, size, ErrDamaged
	}
	return m, size, nil
}

// IsSmall reports whether a file is an image with no room for a line of text,
// such as a bullet or a rule.
func IsSmall(file []byte) bool {
	config, _, err := image.DecodeConfig(bytes.NewReader(file))
	return err == nil && (max(config.Width, config.Height) < 48 || min(config.Width, config.Height) < 8)
}
