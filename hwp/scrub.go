package hwp

import (
	"github.com/seogi/seogi/hwp/internal/model"
)

// A Trace is something that a file holds besides the text of its places.
type Trace struct {
	Kind TraceKind
	// Part names the stream or entry that holds it.
	Part string
	Text string
	// Image is the file of a [TracePicture]. It must not be written to.
	Image []byte
}

// TraceKind tells traces apart.
type TraceKind int

// The kinds of trace.
const (
	// TraceText is a document property, a name, a link, a field's guide, a
	// description, an equation, or a paragraph that is not among the places.
	TraceText = TraceKind(model.TraceText)
	// TracePreview is the start of the text as it was when last saved.
	TracePreview = TraceKind(model.TracePreview)
	// TracePicture is a PNG, JPEG, GIF or BMP picture.
	TracePicture = TraceKind(model.TracePicture)
	// TraceOpaque is a part in a format that is not understood, such as an OLE
	// object or the document's history. It comes first without text, and then
	// with each stretch of its bytes that looks like text. It may hold more.
	TraceOpaque = TraceKind(model.TraceOpaque)
)

// Scrub shows visit every trace in the file as [Document.Bytes] gives it, and
// returns that file with what visit hid. The document itself is not changed.
//
// To hide characters of Text, visit puts an asterisk in place of each. To blank
// a picture, it sets Image to nil. Whatever it does, the preview text is made
// anew, the preview picture is blanked, and no freed space is carried over.
//
// A document that is not [Document.Editable] shows its traces all the same, and
// then gives that error.
func (d *Document) Scrub(visit func(*Trace)) ([]byte, error) {
	if d.edited() {
		data, err := d.Bytes()
		if err == nil {
			d, err = parse(data, nil)
		}
		if err != nil {
			return nil, err
		}
	}
	data, err := d.codec.Scrub(model.NewScrubber(d.model.Preview(), func(m *model.Trace) {
		t := Trace{TraceKind(m.Kind), m.Part, m.Text, m.Image}
		visit(&t)
		m.Text, m.Image = t.Text, t.Image
	}))
	if err != nil {
		return nil, fileError(err)
	}
	if err := d.Editable(); err != nil {
		return nil, err
	}
	return data, nil
}
