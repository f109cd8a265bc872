package hwp

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"

	"github.com/seogi/seogi/hwp/internal/model"
)

// maxLength bounds a picture's sides and offsets: about ten metres.
const maxLength = 3_000_000

// An Image is a PNG or JPEG file that pictures can show. It never changes, and
// may serve any number of documents. Each stores it once.
type Image struct{ model model.Image }

// NewImage takes a copy of a PNG or JPEG file. It reads only the header, and the
// file is stored as it is: a JPEG's orientation tag is not applied.
func NewImage(data []byte) (*Image, error) {
	var decode func() (image.Config, error)
	var extension string
	switch r := bytes.NewReader(data); {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		extension, decode = "png", func() (image.Config, error) { return png.DecodeConfig(r) }
	case bytes.HasPrefix(data, []byte("\xFF\xD8")):
		extension, decode = "jpg", func() (image.Config, error) { return jpeg.DecodeConfig(r) }
	default:
		return nil, errors.New("the image is neither PNG nor JPEG")
	}
	size, err := decode()
	if err != nil {
		return nil, fmt.Errorf("the image is damaged: %w", err)
	}
	if most := maxLength / model.UnitsPerPixel; min(size.Width, size.Height) < 1 || max(size.Width, size.Height) > most {
		return nil, fmt.Errorf("the image is %d by %d pixels, and a side must be from 1 to %d", size.Width, size.Height, most)
	}
	return &Image{model.Image{Data: bytes.Clone(data), Extension: extension, Width: size.Width, Height: size.Height}}, nil
}

// Fit returns the largest size with the image's proportions within a box.
func (m *Image) Fit(width, height int) (w, h int) {
	scale := min(float64(width)/float64(m.model.Width), float64(height)/float64(m.model.Height))
	return max(int(scale*float64(m.model.Width)+0.5), 1), max(int(scale*float64(m.model.Height)+0.5), 1)
}

// A Placement is where a floating picture lies. X and Y lead from the top left
// corner of its paragraph's text, as [Paragraph.Width] measures that, to its own.
type Placement struct {
	X, Y, Width, Height int
	Behind              bool // the text, rather than in front of it
}

// FloatPicture lays a picture over the paragraph, anchored in it or in one just
// above. It takes no room, so nothing moves and the stored lines are kept.
func (p *Paragraph) FloatPicture(m *Image, at Placement) error {
	var objection error
	if min(at.Width, at.Height) < 1 || max(at.Width, at.Height, at.X, at.Y) > maxLength || min(at.X, at.Y) < -maxLength {
		objection = fmt.Errorf("%d by %d at %d, %d is not on any page", at.Width, at.Height, at.X, at.Y)
	}
	if err := p.checkPicture(m, objection); err != nil {
		return err
	}
	picture := model.Picture{Image: &m.model, Layer: model.InFront, X: at.X, Y: at.Y, Width: at.Width, Height: at.Height}
	if at.Behind {
		picture.Layer = model.Behind
	}
	p.doc.model.Float(p.model, picture, p.doc.pages())
	return nil
}

// Room estimates the size inside the cell or text box that the paragraph is
// directly in. It is zero anywhere else, and in a drawing with several texts.
func (p *Paragraph) Room() (width, height int) { return p.model.List.Room(&p.doc.model.Styles) }

// FitPicture replaces all the text of the paragraph's cell or text box by the
// largest picture that fits its [Paragraph.Room], aligned as the first paragraph
// was. The other paragraphs go as by [Paragraph.Remove].
func (p *Paragraph) FitPicture(m *Image) error {
	const slack = 100 // so that rounding cannot make the cell grow
	var objection error
	width, height := p.Room()
	width = min(width, p.model.List.Paragraphs[0].Width(&p.doc.model.Styles))
	if min(width, height) <= slack {
		objection = errors.New("it is not in a cell or text box with room for one")
	}
	if err := p.checkPicture(m, objection); err != nil {
		return err
	}
	width, height = m.Fit(width-slack, height-slack)
	p.model.List.Fit(model.Picture{Image: &m.model, Width: width, Height: height})
	p.doc.index()
	return nil
}

func (p *Paragraph) checkPicture(m *Image, objection error) error {
	if err := p.doc.Editable(); err != nil {
		return err
	}
	if m == nil || m.model.Data == nil {
		objection = errors.New("the image does not come from NewImage")
	}
	if err := cmp.Or(p.model.CheckRange(0, 0), objection); err != nil {
		return fmt.Errorf("add a picture to %s: %w", p.Address(), err)
	}
	return nil
}
