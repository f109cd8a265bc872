package hwp5

import (
	"math"

	"github.com/seogi/seogi/hwp/internal/model"
)

// newObject is the code of a drawing in PARA_TEXT.
const newObject = "\x0B\x00" + " osg" + "\x00\x00\x00\x00\x00\x00\x00\x00" + "\x0B\x00"

// Offsets of an object's CTRL_HEADER and of PICTURE.
const (
	objectZ = 24

	pictureBinData = 71
	pictureID      = 74
)

// layerAttributes give an absolute size. A floating picture counts from the
// column's left edge and its paragraph's top, may overlap, and is not kept in the
// page area, for which Hancom would make its cell grow.
var layerAttributes = [...]int{model.InLine: 0x042A2311, model.InFront: 0x046A4210, model.Behind: 0x044A4210}

var alignCodes = [...]uint32{model.Left: 0, model.Center: 1, model.Right: 2}

// picture writes the three records of a new picture, each at its full size:
// Hancom is reported to refuse shorter ones.
func (w *writer) picture(p *model.Picture, level uint16) {
	id := w.ids.Next()
	header := make(payload, 46)
	copy(header, " osg")
	header.putAll(objectAttributes, layerAttributes[p.Layer], p.Y, p.X, p.Width, p.Height, w.added.nextZ())
	header.putBits(objectAttributes, 7<<objectAlignShift, alignCodes[p.Align]<<objectAlignShift)
	header.put32(objectID, int(id))
	w.record(tagCtrlHeader, level, header)

	component := make(payload, 196)
	copy(component, "cip$cip$")
	component.put16(18, 1)                                                 // version
	component.putAll(20, p.Width, p.Height, p.Width, p.Height, 0x24080000) // original and current size, flags
	component.putAll(42, p.Width/2, p.Height/2)                            // centre of rotation
	component.put16(50, 1)                                                 // pairs of matrices after the first
	for matrix := 52; matrix < len(component); matrix += 6 * 8 {
		le.PutUint64(component[matrix:], math.Float64bits(1))
		le.PutUint64(component[matrix+4*8:], math.Float64bits(1))
	}
	w.record(tagShapeComponent, level+1, component)

	picture := make(payload, 91)
	width, height := p.Image.Width*model.UnitsPerPixel, p.Image.Height*model.UnitsPerPixel
	picture.putAll(12, 0, 0, p.Width, 0, p.Width, p.Height, 0, p.Height) // corners
	picture.putAll(44, 0, 0, width, height)                              // crop
	picture.put16(pictureBinData, w.added.image(p.Image))
	picture.putAll(pictureID, pictureIDOf(id), 0, width, height)
	w.record(tagPicture, level+2, picture)
}

// pictureIDOf derives a picture's own id from its object's, as Hancom does.
func pictureIDOf(object uint32) int { return int(object&0x3FFFFFFF) + 1 }

// putAll writes consecutive 32-bit fields.
func (p payload) putAll(at int, values ...int) {
	for i, value := range values {
		p.put32(at+4*i, value)
	}
}

// nextZ returns a z-order above that of every object so far.
func (a *additions) nextZ() int {
	if a.topZ == 0 {
		for _, s := range a.file.sections {
			for _, i := range s.all(tagCtrlHeader) {
				if at, ok := idOffset(s.body(i)); ok && at == objectID && s.body(i).id()[0] != '%' {
					a.topZ = max(a.topZ, s.body(i).i32(objectZ))
				}
			}
		}
	}
	a.topZ++
	return a.topZ
}
