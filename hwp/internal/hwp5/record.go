package hwp5

import (
	"encoding/binary"
	"iter"
	"unicode/utf16"

	"github.com/seogi/seogi/hwp/internal/model"
)

// Record tags, named as in Hancom's format document.
const (
	tagProperties     = 16
	tagIDMappings     = 17
	tagBinData        = 18
	tagFaceName       = 19
	tagBorderFill     = 20
	tagCharShape      = 21
	tagParaShape      = 25
	tagParaHeader     = 66
	tagParaText       = 67
	tagParaCharShape  = 68
	tagParaLineSeg    = 69
	tagParaRangeTag   = 70
	tagCtrlHeader     = 71
	tagListHeader     = 72
	tagPageDef        = 73
	tagShapeComponent = 76
	tagTable          = 77
	tagPicture        = 85
	tagCtrlData       = 87
	tagFormObject     = 91
	tagMemoList       = 93
)

// longSize in a record header says that the real size follows it.
const longSize = 0xFFF

var le = binary.LittleEndian

// A stream is an inflated DocInfo or section, indexed by record. A record's
// index is its Source in the model.
type stream struct {
	name    string
	data    []byte
	records []record
	styles  model.Styles // of DocInfo
}

type record struct {
	tag, level       uint16
	start, body, end int32 // byte offsets
	after            int32 // index of the first record that is not below this one
}

func parseStream(name string, data []byte, budget *model.Budget) (*stream, error) {
	s := &stream{name: name, data: data, records: make([]record, 0, countRecords(data, budget.PartsLeft()))}
	var open []int
	closeFrom := func(level uint16) {
		for ; len(open) > 0 && s.records[open[len(open)-1]].level >= level; open = open[:len(open)-1] {
			s.records[open[len(open)-1]].after = int32(len(s.records))
		}
	}
	for at := 0; at < len(data); {
		head, body, size := recordAt(data, at)
		if size > int64(len(data)-body) {
			return nil, model.Errorf(model.Damaged, "%s: the record at byte %d runs past the end", name, at)
		}
		if err := budget.SpendParts(1); err != nil {
			return nil, err
		}
		r := record{tag: uint16(head & 0x3FF), level: uint16(head >> 10 & 0x3FF)}
		r.start, r.body, r.end = int32(at), int32(body), int32(body)+int32(size)
		closeFrom(r.level)
		open = append(open, len(s.records))
		s.records = append(s.records, r)
		at = int(r.end)
	}
	closeFrom(0)
	return s, nil
}

// recordAt reads the header of a record, whose size may be more than there is.
func recordAt(data payload, at int) (head uint32, body int, size int64) {
	if head = data.u32(at); head>>20 == longSize {
		return head, at + 8, int64(data.u32(at + 4))
	}
	return head, at + 4, int64(head >> 20)
}

// countRecords takes far less time than growing the index would.
func countRecords(data []byte, most int) (count int) {
	for at := int64(0); at < int64(len(data)) && count < most; count++ {
		_, body, size := recordAt(data, int(at))
		at = int64(body) + size
	}
	return count
}

func (s *stream) count(tag uint16) (n int) {
	for i := range s.records {
		if s.tag(i) == tag {
			n++
		}
	}
	return n
}

func (s *stream) tag(i int) uint16 { return s.records[i].tag }

func (s *stream) after(i int) int { return int(s.records[i].after) }

// body returns a record's payload, or nothing for model.NoSource.
func (s *stream) body(i int) payload {
	if i == model.NoSource {
		return nil
	}
	r := s.records[i]
	return s.data[r.body:r.end:r.end]
}

// children yields the records directly below record i.
func (s *stream) children(i int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for c := i + 1; c < s.after(i) && yield(c); {
			c = s.after(c)
		}
	}
}

// child returns the first child of record i with the tag, or model.NoSource.
func (s *stream) child(i int, tag uint16) int {
	for c := range s.children(i) {
		if s.tag(c) == tag {
			return c
		}
	}
	return model.NoSource
}

// listEnd returns the first record after the list whose header is record i.
// A list's paragraphs are the header's siblings, not its children.
func (s *stream) listEnd(i int) int {
	end := s.after(i)
	for end < len(s.records) && s.tag(end) == tagParaHeader && s.records[end].level == s.records[i].level {
		end = s.after(end)
	}
	return end
}

func (s *stream) damaged(i int, what string) error {
	return model.Errorf(model.Damaged, "%s: byte %d: %s", s.name, s.records[i].start, what)
}

// A payload is the body of a record. Records have grown from version to
// version, so a field beyond the end reads as zero.
type payload []byte

func (p payload) u8(at int) int {
	if at >= len(p) {
		return 0
	}
	return int(p[at])
}

func (p payload) u16(at int) int {
	if at+2 > len(p) {
		return 0
	}
	return int(le.Uint16(p[at:]))
}

func (p payload) u32(at int) uint32 {
	if at+4 > len(p) {
		return 0
	}
	return le.Uint32(p[at:])
}

func (p payload) i16(at int) int { return int(int16(p.u16(at))) }

func (p payload) i32(at int) int { return int(int32(p.u32(at))) }

// id reads the four-letter id that starts a control's record. It is stored reversed.
func (p payload) id() string {
	var id [4]byte
	binary.BigEndian.PutUint32(id[:], p.u32(0))
	return string(id[:])
}

func (p payload) color(at int) model.Color {
	return model.Color{R: uint8(p.u8(at)), G: uint8(p.u8(at + 1)), B: uint8(p.u8(at + 2))}
}

func (p payload) edges(at int) model.Edges[int] {
	return model.Edges[int]{Left: p.i16(at), Right: p.i16(at + 2), Top: p.i16(at + 4), Bottom: p.i16(at + 6)}
}

// units reads a count and that many UTF-16 units.
func (p payload) units(at int) []uint16 {
	units := make([]uint16, max(min(p.u16(at), (len(p)-at-2)/2), 0))
	for i := range units {
		units[i] = le.Uint16(p[at+2+2*i:])
	}
	return units
}

func (p payload) str(at int) string { return string(utf16.Decode(p.units(at))) }

// The put methods leave out a field that the record's version does not have.

func (p payload) put8(at, value int) {
	if at < len(p) {
		p[at] = byte(value)
	}
}

func (p payload) put16(at, value int) {
	if at+2 <= len(p) {
		le.PutUint16(p[at:], uint16(value))
	}
}

func (p payload) put32(at, value int) { p.putBits(at, ^uint32(0), uint32(value)) }

// putBits replaces the bits under mask in a 32-bit field.
func (p payload) putBits(at int, mask, bits uint32) {
	if at+4 <= len(p) {
		le.PutUint32(p[at:], p.u32(at)&^mask|bits)
	}
}

func (p payload) putFlag(at int, flag uint32, on bool) {
	if on {
		p.putBits(at, flag, flag)
	} else {
		p.putBits(at, flag, 0)
	}
}

func (p payload) putColor(at int, c model.Color) { p.put32(at, int(c.R)|int(c.G)<<8|int(c.B)<<16) }
