package hwp_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"unicode/utf16"

	"github.com/seogi/seogi/hwp/internal/cfb"
)

var le = binary.LittleEndian

// Bits in the flags of FileHeader.
const (
	compressedFlag = 1 << 0
	passwordFlag   = 1 << 1
	drmFlag        = 1 << 4
	signedFlag     = 1 << 7
	trackedFlag    = 1 << 14
)

// pack lays values end to end: an int as 32 bits, a string with its length.
func pack(values ...any) []byte {
	var b []byte
	for _, value := range values {
		switch v := value.(type) {
		case int:
			value = int32(v)
		case string:
			units := utf16.Encode([]rune(v))
			b, value = le.AppendUint16(b, uint16(len(units))), units
		}
		b, _ = binary.Append(b, le, value) // every value has a fixed size
	}
	return b
}

func shorts(values ...int) []uint16 {
	units := make([]uint16, len(values))
	for i, value := range values {
		units[i] = uint16(value)
	}
	return units
}

func zeros(n int) []byte { return make([]byte, n) }

func controlID(name string) uint32 { return binary.BigEndian.Uint32([]byte(name)) }

func record(tag, level int, values ...any) []byte {
	body := pack(values...)
	return pack(tag|level<<10|len(body)<<20, body)
}

// buildHWP builds a file whose streams are not compressed.
func buildHWP(flags int, body ...para) []byte {
	charShape := func(size, attributes, color int) []byte {
		return record(21, 1, zeros(14), slices.Repeat([]byte{100}, 7), zeros(21), size, attributes, zeros(2), color, zeros(18))
	}
	docInfo := slices.Concat(
		record(17, 0, zeros(36), 3, zeros(32)),
		record(19, 1, zeros(1), "바탕"),
		record(20, 1, zeros(20), []byte{1}, zeros(19)),
		record(20, 1, zeros(32), 1, 0xDDDDDD, zeros(8)),
		charShape(1000, 0, 0), charShape(1000, 1, 0xFF), charShape(1200, 2, 0),
		record(25, 1, 3<<2, zeros(20), 160),
	)
	body = slices.Concat([]para{slices.Concat(para{sectionDefinition{}}, body[0])}, body[1:])
	return cfb.Write(&cfb.Entry{Storage: true, Children: []*cfb.Entry{
		{Name: "FileHeader", Data: pack([]byte("HWP Document File"), zeros(15), 0x05010100, flags, zeros(216))},
		{Name: "DocInfo", Data: docInfo},
		{Name: "PrvText", Data: pack("old preview")[2:]},
		{Name: "BodyText", Storage: true, Children: []*cfb.Entry{{Name: "Section0", Data: paraRecords(0, body)}}},
	}})
}

type sectionDefinition struct{}

func paraRecords(level int, paras []para) []byte {
	var out []byte
	for i, p := range paras {
		b := paraBuilder{level: level + 1}
		for _, piece := range p {
			b.piece(piece)
		}
		if len(p) == 0 {
			b.use(plain)
		}
		chars := uint32(len(b.text)+1) | either(i == len(paras)-1, uint32(1<<31), 0)
		out = append(out, record(66, level, chars, b.mask, 0, shorts(len(b.shapes)/2, 0, 1), zeros(6))...)
		if len(b.text) > 0 {
			out = append(out, record(67, level+1, b.text, shorts(13))...)
		}
		out = slices.Concat(out, record(68, level+1, b.shapes), record(69, level+1, 0, 0, 1000, zeros(24)), b.controls)
	}
	return out
}

type paraBuilder struct {
	level, mask int
	text        []uint16
	shapes      []int32 // pairs of position and shape
	controls    []byte
}

func (b *paraBuilder) use(shape int) {
	if len(b.shapes) == 0 || b.shapes[len(b.shapes)-1] != int32(shape) {
		b.shapes = append(b.shapes, int32(len(b.text)), int32(shape))
	}
}

func (b *paraBuilder) wide(code int, id uint32) {
	b.text, b.mask = append(b.text, shorts(code, int(id), int(id>>16), 0, 0, 0, 0, code)...), b.mask|1<<code
}

func (b *paraBuilder) control(code int, name string, header []byte, children ...[]byte) {
	b.wide(code, controlID(name))
	b.controls = slices.Concat(b.controls, record(71, b.level, controlID(name), header), slices.Concat(children...))
}

func (b *paraBuilder) piece(piece any) {
	r, _ := piece.(run)
	b.use(r.shape)
	below := b.level + 1
	switch piece := piece.(type) {
	case string:
		b.characters(piece)
	case run:
		b.characters(piece.text)
	case sectionDefinition:
		b.control(2, "secd", zeros(34), record(73, below, 50000, 80000, 5000, 5000, zeros(20), 1))
	case fieldBegin:
		b.control(3, "%clk", pack(1, []byte{9}, piece.guide+";", 7, 0), record(87, below, zeros(10), piece.name))
	case fieldEnd:
		b.wide(4, controlID("\tclk"))
	case bookmark:
		b.control(22, "bokm", nil)
	case box:
		kind := controlID(either(piece.group != "", "+rbt", "+cbt"))
		properties := fmt.Sprintf("Caption:wstring:%d:%s RadioGroupName:wstring:%d:%s Value:int:%d ",
			len([]rune(piece.caption)), piece.caption, len(piece.group), piece.group, either(piece.checked, 1, 0))
		b.control(11, "form", zeros(42), record(91, below, kind, kind, 0, properties))
	case textBox:
		b.control(11, "gso ", zeros(42), record(76, below), record(72, below+1, len(piece), 0), paraRecords(below+1, piece))
	case table:
		b.control(11, "tbl ", pack(either(piece.inline, 1, 0), 0, 0, piece.cols*cellWidth, zeros(26)), tableRecords(below, piece))
	}
}

func (b *paraBuilder) characters(text string) {
	for _, r := range text {
		if r == '\t' {
			b.wide(9, 1234)
		} else {
			b.text = utf16.AppendRune(b.text, r)
		}
	}
}

func tableRecords(level int, t table) []byte {
	var cells []byte
	perRow, zones := make([]uint16, t.rows), shorts(0)
	for _, c := range t.cells {
		perRow[c.row]++
		name := either(c.name == "", zeros(9), pack([]byte{0xFF}, zeros(10), c.name, zeros(8)))
		cells = slices.Concat(cells, record(72, level, len(c.paras), either(c.squeeze, 1<<3, 0),
			shorts(c.col, c.row, 1+c.extraCols, 1+c.extraRows), (1+c.extraCols)*cellWidth, (1+c.extraRows)*cellHeight,
			zeros(8), shorts(either(c.shaded, 2, 1)), 0, name), paraRecords(level, c.paras))
	}
	if t.zone != nil {
		zones = shorts(1, t.zone[0], 0, t.zone[1], t.cols-1, 2)
	}
	return append(record(77, level, 0, shorts(t.rows, t.cols, 0, cellPadding, cellPadding, 0, 0), perRow, shorts(1), zones), cells...)
}
