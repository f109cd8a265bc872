package stamp

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/picture"
)

const (
	// The longer sides that are kept. Both print at over 450 dpi.
	sealPixels  = 400
	photoPixels = 900
	// scanPixels leaves a small seal on a whole scanned page enough detail.
	scanPixels = 3600
)

type wording struct{ english, korean string }

var theSeal, thePhoto = wording{"the seal", "도장"}, wording{"the photo", "사진"}

// An ImageError says why an image file cannot be used.
type ImageError struct{ image, problem wording }

func (e *ImageError) Error() string { return e.Message(locale.English) }

// Message names the cause and what to do.
func (e *ImageError) Message(lang locale.Language) string {
	return lang.Text(e.image.english+" "+e.problem.english, e.image.korean+" "+e.problem.korean)
}

// NewSeal makes a seal of an image file: its paper becomes transparent, and its
// margins are cut off.
func NewSeal(file []byte) (*hwp.Image, error) {
	scan, err := decode(file, scanPixels, theSeal)
	if err != nil {
		return nil, err
	}
	ink := liftInk(scan)
	if ink.Bounds().Empty() {
		return nil, &ImageError{theSeal, wording{"is blank; scan it again, darker", "이미지가 비어 있습니다. 더 진하게 다시 스캔해 주세요"}}
	}
	var out bytes.Buffer
	if err := png.Encode(&out, picture.Upright(shrink(ink, sealPixels), picture.Orientation(file))); err != nil {
		return nil, err
	}
	return hwp.NewImage(out.Bytes())
}

// NewPhoto makes a photo of an image file, the right way up. It is encoded anew,
// so that a camera's notes on time and place do not enter the document.
func NewPhoto(file []byte) (*hwp.Image, error) {
	photo, err := decode(file, photoPixels, thePhoto)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	if err := jpeg.Encode(&out, picture.Upright(photo, picture.Orientation(file)), &jpeg.Options{Quality: 90}); err != nil {
		return nil, err
	}
	return hwp.NewImage(out.Bytes())
}

// decode returns an image on white, with no side over longest. Errors call it what.
func decode(file []byte, longest int, what wording) (*image.RGBA, error) {
	decoded, size, err := picture.Decode(file)
	switch {
	case errors.Is(err, picture.ErrFormat):
		return nil, &ImageError{what, wording{
			"is not a PNG, JPEG, GIF, BMP or WebP image; save it as PNG or JPEG",
			"파일이 PNG, JPEG, GIF, BMP, WebP 이미지가 아닙니다. PNG나 JPEG로 저장해 주세요"}}
	case errors.Is(err, picture.ErrTooLarge):
		return nil, &ImageError{what, wording{
			fmt.Sprintf("is %d by %d pixels, which is too large; scale it down to about 2000", size.X, size.Y),
			fmt.Sprintf("이미지가 %d×%d 픽셀로 너무 큽니다. 2000 픽셀 정도로 줄여 주세요", size.X, size.Y)}}
	case err != nil:
		return nil, &ImageError{what, wording{
			"is damaged or cut short; save it again as PNG or JPEG",
			"파일이 손상되었거나 잘렸습니다. PNG나 JPEG로 다시 저장해 주세요"}}
	}
	small := shrink(decoded, longest)
	onWhite := image.NewRGBA(small.Bounds())
	draw.Draw(onWhite, onWhite.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(onWhite, onWhite.Rect, small, image.Point{}, draw.Over)
	return onWhite, nil
}

// shrink returns a copy at the origin with no side over longest.
func shrink(m image.Image, longest int) *image.RGBA {
	size := m.Bounds().Size()
	side := max(size.X, size.Y)
	if side <= longest {
		out := image.NewRGBA(image.Rectangle{Max: size})
		draw.Draw(out, out.Rect, m, m.Bounds().Min, draw.Src)
		return out
	}
	out := image.NewRGBA(image.Rect(0, 0, max(size.X*longest/side, 1), max(size.Y*longest/side, 1)))
	scaler := draw.Interpolator(draw.BiLinear)
	if side <= 3*longest {
		scaler = draw.ApproxBiLinear // as good for a small step, and needs no buffer
	}
	scaler.Scale(out, out.Rect, m, m.Bounds(), draw.Src, nil)
	return out
}
