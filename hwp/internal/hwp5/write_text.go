package hwp5

import (
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
)

// newTab is a left tab. Hancom works out its width when it lays the line out.
const newTab = "\x09\x00" + "\xA0\x0F\x00\x00" + "\x00\x01" + "\x20\x00\x20\x00\x20\x00" + "\x09\x00"

// A textWriter builds the three records that describe a paragraph's text.
type textWriter struct {
	text, shapes, ranges payload

	mask  uint32      // a bit for each control code in the text
	shape int         // the last one in shapes
	open  map[int]int // offsets in ranges of the tags that have begun, by Source
}

// text writes PARA_TEXT, PARA_CHAR_SHAPE and PARA_RANGE_TAG from the items,
// and their counts into the paragraph's header.
func (w *writer) text(p *model.Paragraph, header payload) {
	t := textWriter{open: map[int]int{}}
	for _, it := range p.Items {
		switch {
		case it.Kind == model.RangeEdge:
			t.edge(it.Source, w.data[it.Source:][:rangeTagSize])
		case it.Kind == model.Text:
			t.use(it.Shape)
			t.characters(it.Text)
		case it.Control != nil && it.Control.Added != nil:
			t.use(it.Shape)
			t.coded(payload(newObject))
		case it.Source != model.NoSource:
			t.use(it.Shape)
			t.coded(w.data[it.Source:][:2*codeUnits(payload(w.data).u16(it.Source))])
		}
	}
	t.use(p.EndShape)
	t.text = le.AppendUint16(t.text, codeParaEnd)
	t.closeRanges()

	header.putBits(paraChars, lastInList-1, uint32(t.position()))
	header.put32(paraMask, int(t.mask))
	header.put16(paraShapeCount, len(t.shapes)/8)
	header.put16(paraRangeCount, len(t.ranges)/rangeTagSize)
	level := w.records[p.Source].level + 1
	if t.position() > 1 { // Hancom refuses a PARA_TEXT with only the paragraph mark
		w.record(tagParaText, level, t.text)
	}
	w.record(tagParaCharShape, level, t.shapes)
	if len(t.ranges) > 0 {
		w.record(tagParaRangeTag, level, t.ranges)
	}
}

func (t *textWriter) position() int { return len(t.text) / 2 }

func (t *textWriter) use(shape int) {
	if len(t.shapes) == 0 || shape != t.shape {
		t.shapes = le.AppendUint32(le.AppendUint32(t.shapes, uint32(t.position())), uint32(shape))
		t.shape = shape
	}
}

func (t *textWriter) characters(text string) {
	for {
		i := strings.IndexAny(text, "\t\n")
		if i < 0 {
			t.text = appendUnits(t.text, text)
			return
		}
		t.text = appendUnits(t.text, text[:i])
		if text[i] == '\t' {
			t.coded(payload(newTab))
		} else {
			t.coded(payload{codeLineBreak, 0})
		}
		text = text[i+1:]
	}
}

func (t *textWriter) coded(units payload) {
	if code := units.u16(0); code < firstCharacter && code != codeParaEnd {
		t.mask |= 1 << code
	}
	t.text = append(t.text, units...)
}

// edge starts a range tag at the current position, or ends it there.
func (t *textWriter) edge(source int, tag []byte) {
	if at, ok := t.open[source]; ok {
		t.ranges.put32(at+4, t.position())
		delete(t.open, source)
		return
	}
	at := len(t.ranges)
	t.ranges, t.open[source] = append(t.ranges, tag...), at
	t.ranges.put32(at, t.position())
}

// closeRanges ends the tags that cover the paragraph mark, and drops those
// that cover nothing any more.
func (t *textWriter) closeRanges() {
	for _, at := range t.open {
		t.ranges.put32(at+4, t.position())
	}
	kept := t.ranges[:0]
	for at := 0; at < len(t.ranges); at += rangeTagSize {
		if t.ranges.u32(at) < t.ranges.u32(at+4) {
			kept = append(kept, t.ranges[at:at+rangeTagSize]...)
		}
	}
	t.ranges = kept
}
