package hwp_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/seogi/seogi/hwp"
)

func TestAFloatedPictureReadsBackAsAnObject(t *testing.T) {
	var file bytes.Buffer
	ok(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 4, 2))))
	picture, err := hwp.NewImage(file.Bytes())
	ok(t, err)
	example, err := hwp.Open("../examples/참가신청서.hwpx")
	ok(t, err)
	for _, d := range []*hwp.Document{parse(t, build(hwp.HWP, everything()...)), example} {
		at := hwp.Placement{X: 1200, Y: -300, Width: 4000, Height: 2000, Behind: true}
		ok(t, d.Paragraphs()[0].FloatPicture(picture, at))

		objects := reopen(t, d).Paragraphs()[0].Objects()
		o := objects[len(objects)-1]
		equal(t, "placement", hwp.Placement{X: o.X, Y: o.Y, Width: o.Width, Height: o.Height, Behind: o.Wrap == hwp.WrapBehind}, at)
		equal(t, "crop", o.Figures[0].Crop, hwp.Edges[float64]{})
		equal(t, "image", o.Figures[0].Image(), file.Bytes())
	}
}
