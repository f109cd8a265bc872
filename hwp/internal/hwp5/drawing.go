package hwp5

import (
	"math"
	"slices"

	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/model"
)

// The records that tell the shapes apart.
const (
	tagLine      = 78
	tagRectangle = 79
	tagEllipse   = 80
	tagPolygon   = 82
	tagCurve     = 83
	tagOLE       = 84
)

// Drawing implements [model.Codec].
func (f *File) Drawing(c *model.Control) model.Drawing {
	const captionSide, above = 8, 2
	s := f.sections[slices.Index(f.Document.Sections, c.Host.List.Section)]
	header := s.body(c.Source)
	attributes, margins := header.u32(objectAttributes), header.edges(objectMargins)
	d := model.Drawing{
		Wrap:   min(model.Wrap(attributes>>objectWrapShift&7), model.Over),
		Origin: model.Origin(attributes >> 3 & 3),
		Align:  min(model.VerticalAlign(attributes>>5&7), model.Bottom),
		Y:      header.i32(objectY), Top: margins.Top, Bottom: margins.Bottom,
	}
	if len(c.Lists) > 0 && c.Lists[0].Role == model.Caption {
		d.CaptionAbove = s.body(c.Lists[0].Source).u32(captionSide)&3 == above
	}
	if top := s.child(c.Source, tagShapeComponent); top != model.NoSource {
		d.Figures = f.figures(s, top, s.body(top)[min(4, len(s.body(top))):]) // the outermost repeats its id
	}
	return d
}

// figures reads a SHAPE_COMPONENT, or the members of one that is a group.
func (f *File) figures(s *stream, component int, b payload) []model.Figure {
	const size, pairs, matrices, matrixSize = 16, 46, 48, 48
	figure := model.Figure{Size: b.point(size), Matrix: b.matrix(matrices), Text: model.NoSource}
	at := matrices + matrixSize
	for end := min(at+2*matrixSize*b.u16(pairs), len(b)); at < end; at += matrixSize {
		figure.Matrix = figure.Matrix.Times(b.matrix(at))
	}
	var members []model.Figure
	for i := range s.children(component) {
		switch body := s.body(i); s.tag(i) {
		case tagShapeComponent:
			members = append(members, f.figures(s, i, body)...)
		case tagListHeader:
			figure.Text, figure.Padding = i, body.edges(8)
			figure.Align = min(model.VerticalAlign(body.u32(listAttributes)>>5&3), model.Bottom)
		case tagPicture:
			figure.Picture, figure.Image = true, func() []byte { return f.image(body.u16(pictureBinData)) }
			figure.Crop = model.Edges[int]{Left: body.i32(44), Top: body.i32(48), Right: body.i32(52), Bottom: body.i32(56)}
			figure.Brightness, figure.Contrast, figure.Grey = int(int8(body.u8(68))), int(int8(body.u8(69))), body.u8(70) == 1
			figure.Whole = body.point(pictureID + 8)
		case tagOLE:
			figure.Picture = true
		case tagLine:
			figure.Look, figure.Points = readLook(b, at), []model.Point{body.point(0), body.point(8)}
		case tagPolygon, tagCurve:
			figure.Look = readLook(b, at)
			for n := range min(body.i32(0), len(body)/8) {
				figure.Points = append(figure.Points, body.point(4+8*n))
			}
		case tagRectangle, tagEllipse:
			figure.Look, figure.Round = readLook(b, at), s.tag(i) == tagEllipse
		}
	}
	if members != nil {
		return members
	}
	return []model.Figure{figure}
}

// readLook reads a shape's line and fill, by way of the BORDER_FILL that has
// the same fields.
func readLook(b payload, at int) model.BorderFill {
	const lineSize, fillOffset = 13, 32
	record := append(make(payload, fillOffset), b[min(at+lineSize, len(b)):]...)
	record.put8(2, int(b.u32(at+8)&0x3F))
	look := readBorderFill(record)
	look.Borders.Left.Width, look.Borders.Left.Color = b.i32(at+4), b.color(at)
	return look
}

// image returns the content of a BIN_DATA, counted from 1.
func (f *File) image(ordinal int) []byte {
	const compressionMask, compressed = 3 << 4, 1 << 4
	bins := f.docInfo.all(tagBinData)
	if ordinal < 1 || ordinal > len(bins) {
		return nil
	}
	record := f.docInfo.body(bins[ordinal-1])
	entry := f.root.Find("BinData/" + binName(record))
	if entry == nil {
		return nil
	}
	if how := record.u16(0) & compressionMask; how == binStored || how != compressed && f.flags&flagCompressed == 0 {
		return slices.Clone(entry.Data)
	}
	data, err := deflate.Unpack(entry.Name, entry.Data, len(entry.Data), new(model.Budget))
	if err != nil {
		return nil
	}
	return data
}

func (p payload) point(at int) model.Point { return model.Point{X: p.i32(at), Y: p.i32(at + 4)} }

func (p payload) matrix(at int) (m model.Matrix) {
	for i := range m {
		m[i] = math.Float64frombits(uint64(p.u32(at+8*i+4))<<32 | uint64(p.u32(at+8*i)))
	}
	return m
}
