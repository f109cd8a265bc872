// Package ocr reads the text in an image, with the tesseract program or any
// other [Engine]. Images stay in memory and pipes; no file is written.
package ocr

import (
	"context"
	"errors"
	"image"
	"image/draw"

	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/picture"
)

// An Engine reads the text in an image file, a line of text to a line. It
// returns "" only for an image in which it sees no text: any failure is an
// error, so that an unread image never passes for a harmless one.
type Engine interface {
	Read(ctx context.Context, file []byte) (string, error)
}

// An [Error] is one of these.
var (
	ErrNoEngine = errors.New("no OCR engine")
	ErrBadImage = errors.New("unreadable image")
	ErrFailed   = errors.New("the OCR engine failed")
)

// An Error says why an image was not read, and what to install or mend.
type Error struct {
	kind            error
	english, korean string
}

func (e *Error) Error() string { return e.english }
func (e *Error) Unwrap() error { return e.kind }

// Message words the error in a language.
func (e *Error) Message(lang locale.Language) string { return lang.Text(e.english, e.korean) }

func newError(kind error, english, korean string, args ...any) *Error {
	return &Error{kind, locale.English.Format(english, korean, args...), locale.Korean.Format(english, korean, args...)}
}

// Decode returns an image file the right way up, in grey, on white. Its errors
// are [ErrBadImage].
func Decode(file []byte) (*image.Gray, error) {
	m, size, err := picture.Decode(file)
	switch {
	case errors.Is(err, picture.ErrFormat):
		return nil, newError(ErrBadImage, "this is not a PNG, JPEG, WebP, GIF or BMP image; save it as PNG or JPEG",
			"PNG, JPEG, WebP, GIF, BMP 이미지가 아닙니다. PNG나 JPEG로 저장해 주세요")
	case errors.Is(err, picture.ErrTooLarge):
		return nil, newError(ErrBadImage, "the image is %d by %d pixels, which is too large; scale it down or cut it up",
			"이미지가 %d×%d 픽셀로 너무 큽니다. 크기를 줄이거나 나누어 주세요", size.X, size.Y)
	case err != nil:
		return nil, newError(ErrBadImage, "the image is damaged or cut short; save it again as PNG or JPEG",
			"이미지가 손상되었거나 잘렸습니다. PNG나 JPEG로 다시 저장해 주세요")
	}
	return picture.UprightGray(grey(m), picture.Orientation(file)), nil
}

// grey returns an image's brightness, at the origin and with no gaps between rows.
func grey(m image.Image) *image.Gray {
	bounds := m.Bounds()
	out := image.NewGray(image.Rectangle{Max: bounds.Size()})
	if photo, ok := m.(*image.YCbCr); ok {
		for y := range bounds.Dy() {
			copy(row(out, y), photo.Y[photo.YOffset(bounds.Min.X, bounds.Min.Y+y):])
		}
		return out
	}
	// One row at a time, through RGBA, for which image/draw has fast paths.
	line := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := range bounds.Dy() {
		draw.Draw(line, line.Rect, m, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		greys := row(out, y)
		for x := range greys {
			p := [4]byte(line.Pix[4*x:])
			greys[x] = byte((77*int(p[0])+150*int(p[1])+29*int(p[2]))>>8) + 255 - p[3]
		}
	}
	return out
}

func row(m *image.Gray, y int) []byte { return m.Pix[y*m.Stride:][:m.Rect.Dx()] }
