package hwp5

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/seogi/seogi/hwp/internal/model"
)

// Control codes in PARA_TEXT.
const (
	codeFieldBegin = 3
	codeFieldEnd   = 4
	codeTab        = 9
	codeLineBreak  = 10
	codeParaEnd    = 13
	codeHyphen     = 24
	codeNoBreak    = 30
	codeFixedSpace = 31
	firstCharacter = 32

	// ownsHeader has a bit for each code that comes with a CTRL_HEADER.
	ownsHeader = 1<<1 | 1<<2 | 1<<3 | 1<<11 | 1<<12 | 1<<14 | 1<<15 | 1<<16 | 1<<17 | 1<<18 | 1<<21 | 1<<22 | 1<<23

	wideUnits    = 8
	rangeTagSize = 12
)

// codeUnits returns how many UTF-16 units the item that starts with code takes.
func codeUnits(code int) int {
	if code == 0 || code == codeLineBreak || code == codeParaEnd || code >= codeHyphen {
		return 1
	}
	return wideUnits
}

// A rangeEdge is where a range tag starts or ends.
type rangeEdge struct{ position, source int }

// A textReader cuts PARA_TEXT into items. The Source of an item is the byte
// offset in the stream of its control code or range tag.
type textReader struct {
	*reader
	p        *model.Paragraph
	controls []*model.Control // not yet met in the text
	shapes   payload          // not yet in force
	edges    []rangeEdge      // not yet passed
	shape    int
}

func (r *reader) text(p *model.Paragraph, controls []*model.Control) error {
	r.made = r.made[:0]
	t := textReader{reader: r, p: p, controls: controls}
	t.shapes = r.body(r.child(p.Source, tagParaCharShape))
	if err := t.readEdges(r.child(p.Source, tagParaRangeTag)); err != nil {
		return err
	}
	record := r.child(p.Source, tagParaText)
	text := r.body(record)
	length := len(text) / 2
	if length > 0 && text.u16(2*length-2) == codeParaEnd {
		length--
	}
	for at := 0; at < length; {
		t.moveTo(at)
		if plain := t.readPlain(text[2*at : 2*min(length, t.nextChange())]); plain > 0 {
			at += plain
			continue
		}
		code := text.u16(2 * at)
		char, units := rune(code), codeUnits(code)
		if utf16.IsSurrogate(char) {
			if char = utf16.DecodeRune(char, rune(text.u16(2*at+2))); char != utf8.RuneError {
				units = 2
			}
		}
		switch {
		case at+units > length:
			return r.damaged(record, "a control runs past the end of its paragraph")
		case code >= firstCharacter && char != utf8.RuneError:
			t.pending = utf8.AppendRune(t.pending, char)
		case len(r.made) > r.budget.PartsLeft():
			return r.budget.SpendParts(len(r.made))
		default:
			t.add(t.coded(code), int(r.records[record].body)+2*at)
		}
		at += units
	}
	t.moveTo(length)
	t.flush()
	// An edge past the text stays unpaired, which tells the writer that the
	// range covers the paragraph mark. A header without a code is kept as it is.
	for _, c := range t.controls {
		t.add(model.Item{Kind: model.Object, Control: c}, model.NoSource)
	}
	p.Items, p.EndShape = r.items.Take(len(r.made)), t.shape
	copy(p.Items, r.made)
	return r.budget.SpendParts(len(r.made))
}

func (t *textReader) readEdges(record int) error {
	tags := t.body(record)
	if err := t.budget.SpendParts(len(tags) / rangeTagSize); err != nil {
		return err
	}
	for at := 0; at+rangeTagSize <= len(tags); at += rangeTagSize {
		source := int(t.records[record].body) + at
		t.edges = append(t.edges, rangeEdge{tags.i32(at), source}, rangeEdge{tags.i32(at + 4), source})
	}
	slices.SortStableFunc(t.edges, func(a, b rangeEdge) int { return cmp.Compare(a.position, b.position) })
	return nil
}

// moveTo applies the shapes and range edges that lie at or before a position.
func (t *textReader) moveTo(position int) {
	for ; len(t.shapes) >= 8 && t.shapes.i32(0) <= position; t.shapes = t.shapes[8:] {
		t.flush()
		t.shape = t.shapes.i32(4)
	}
	for ; len(t.edges) > 0 && t.edges[0].position <= position; t.edges = t.edges[1:] {
		t.add(model.Item{Kind: model.RangeEdge}, t.edges[0].source)
	}
}

// nextChange returns the first position at which moveTo has more to do.
func (t *textReader) nextChange() int {
	next := math.MaxInt32
	if len(t.shapes) >= 8 {
		next = t.shapes.i32(0)
	}
	if len(t.edges) > 0 {
		next = min(next, t.edges[0].position)
	}
	return next
}

// readPlain takes the leading units that are each a character, and counts them.
func (t *textReader) readPlain(units []byte) int {
	const firstSurrogate = 0xD800
	pending, count := t.pending, 0
	for ; len(units) >= 2; units, count = units[2:], count+1 {
		char := rune(le.Uint16(units))
		if char < firstCharacter || char >= firstSurrogate {
			break
		}
		pending = utf8.AppendRune(pending, char)
	}
	t.pending = pending
	return count
}

func (t *textReader) flush() {
	if len(t.pending) > 0 {
		t.made = append(t.made, model.Item{Text: string(t.pending), Shape: t.shape, Source: model.NoSource})
		t.pending = t.pending[:0]
	}
}

func (t *textReader) add(item model.Item, source int) {
	t.flush()
	item.Shape, item.Source = t.shape, source
	t.made = append(t.made, item)
}

// coded returns the item for a unit that is not a plain character.
func (t *textReader) coded(code int) model.Item {
	switch {
	case code >= firstCharacter: // half a surrogate pair, to be written back as it is
		return model.Item{Kind: model.Special, Text: string(utf8.RuneError)}
	case code == codeTab:
		return model.Item{Kind: model.Special, Text: "\t"}
	case code == codeLineBreak:
		return model.Item{Kind: model.Special, Text: "\n"}
	case code == codeHyphen:
		return model.Item{Kind: model.Special, Text: "-"}
	case code == codeNoBreak, code == codeFixedSpace:
		return model.Item{Kind: model.Special, Text: " "}
	case code == codeFieldEnd:
		return model.Item{Kind: model.Object, Control: t.endField()}
	case ownsHeader>>code&1 == 0 || len(t.controls) == 0:
		return model.Item{Kind: model.Mark}
	}
	// Codes and headers pair by order: their ids need not agree.
	c := t.controls[0]
	t.controls = t.controls[1:]
	if code == codeFieldBegin && c.Kind == model.Opaque && !c.Drawn {
		t.beginField(c)
	}
	return model.Item{Kind: model.Object, Control: c}
}
