package stamp

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/picture"
)

func scan(size image.Point, paper color.Color, ink ...image.Rectangle) *image.RGBA {
	m := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(m, m.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	for _, r := range ink {
		draw.Draw(m, r, image.NewUniform(color.RGBA{R: 200, G: 20, B: 20, A: 255}), image.Point{}, draw.Src)
	}
	return m
}

func pngOf(t testing.TB, m image.Image) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// turnedJPEG is twice as wide as it is high, and has an Exif orientation.
func turnedJPEG(t testing.TB, orientation byte) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, scan(image.Pt(32, 16), color.White), nil); err != nil {
		t.Fatal(err)
	}
	exif := "Exif\x00\x00" + "MM\x00\x2A\x00\x00\x00\x08" + "\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00"
	return slices.Concat(file.Bytes()[:2], []byte{0xFF, 0xE1, 0, byte(len(exif) + 2)}, []byte(exif), file.Bytes()[2:])
}

func TestInkIsLiftedFromYellowedPaperWithoutDust(t *testing.T) {
	left, right, dust := image.Rect(50, 60, 70, 120), image.Rect(90, 60, 110, 120), image.Rect(190, 5, 192, 7)
	ink := liftInk(scan(image.Pt(200, 200), color.RGBA{R: 235, G: 228, B: 205, A: 255}, left, right, dust))
	if ink.Bounds() != left.Union(right) {
		t.Errorf("bounds %v, want %v", ink.Bounds(), left.Union(right))
	}
	_, _, _, onPaper := ink.At(80, 90).RGBA()
	_, _, _, onInk := ink.At(60, 90).RGBA()
	if onPaper != 0 || onInk < 0xD000 {
		t.Errorf("opacity %#x on paper and %#x on ink", onPaper, onInk)
	}
}

func TestPhotoIsTurnedUpright(t *testing.T) {
	for orientation, want := range map[byte]image.Point{1: {100, 50}, 3: {100, 50}, 6: {50, 100}, 8: {50, 100}} {
		photo, err := NewPhoto(turnedJPEG(t, orientation))
		if err != nil {
			t.Fatal(err)
		}
		if got := image.Pt(photo.Fit(100, 100)); got != want {
			t.Errorf("orientation %d: %v, want %v", orientation, got, want)
		}
	}
	// Orientation 6 asks for a quarter turn clockwise: top left comes to top right.
	turned := picture.Upright(scan(image.Pt(4, 2), color.White, image.Rect(0, 0, 1, 1)), 6)
	if turned.RGBAAt(1, 0).G == 255 {
		t.Error("it was turned the wrong way")
	}
}

func TestBadImagesAreRefusedByName(t *testing.T) {
	good := pngOf(t, scan(image.Pt(20, 20), color.White, image.Rect(5, 5, 15, 15)))
	for want, file := range map[string][]byte{
		"not a PNG": []byte("%PDF-1.7"),
		"cut short": good[:len(good)/2],
		"blank":     pngOf(t, scan(image.Pt(20, 20), color.White)),
		"too large": []byte("GIF89a\xFF\xFF\xFF\xFF\x00\x00\x00"),
	} {
		_, err := NewSeal(file)
		if _, ok := errors.AsType[*ImageError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzOrientation(f *testing.F) {
	f.Add(turnedJPEG(f, 6))
	f.Fuzz(func(t *testing.T, file []byte) {
		if turned := picture.Upright(image.NewRGBA(image.Rect(0, 0, 3, 2)), picture.Orientation(file)); len(turned.Pix) != 3*2*4 {
			t.Errorf("turning gave %v", turned.Rect)
		}
	})
}
