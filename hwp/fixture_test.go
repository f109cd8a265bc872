package hwp_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
)

// The types below describe a small document, which can be built in either
// format. A para holds strings, which are plain text, and the other types.
type (
	para []any
	run  struct {
		text  string
		shape int
	}
	fieldBegin struct{ name, guide string }
	fieldEnd   struct{}
	bookmark   struct{}
	box        struct {
		caption, group string // a radio button if it has a group
		checked        bool
	}
	textBox []para
	table   struct {
		rows, cols int
		inline     bool
		cells      []cell
		zone       []int // first and last row of a shaded zone
	}
	cell struct {
		row, col, extraRows, extraCols int
		name                           string
		squeeze, shaded                bool
		paras                          []para
	}
)

// The character shapes of a built document.
const (
	plain = iota
	redItalic
	bold
)

const cellWidth, cellHeight, cellPadding = 10000, 2000, 500

// clickHere is an unfilled field that shows its guide.
func clickHere(name, guide string) para {
	return para{fieldBegin{name, guide}, run{guide, redItalic}, fieldEnd{}}
}

// grid is a table of one-paragraph cells, given by rows.
func grid(cols int, texts ...string) table {
	t := table{rows: len(texts) / cols, cols: cols}
	for i, text := range texts {
		t.cells = append(t.cells, cell{row: i / cols, col: i % cols, paras: []para{{text}}})
	}
	return t
}

// oneCell is a table that is just the given cell.
func oneCell(c cell) table { return table{rows: 1, cols: 1, cells: []cell{c}} }

func build(format hwp.Format, body ...para) []byte {
	if format == hwp.HWP {
		return buildHWP(0, body...)
	}
	return zipOf(hwpxEntries(body...))
}

// inBothFormats runs a test on the same document as HWP and as HWPX.
func inBothFormats(t *testing.T, body []para, test func(t *testing.T, d *hwp.Document)) {
	t.Helper()
	for _, format := range []hwp.Format{hwp.HWP, hwp.HWPX} {
		t.Run(format.String(), func(t *testing.T) {
			d := parse(t, build(format, body...))
			test(t, d)
			reopen(t, d)
		})
	}
}

func zipOf(entries map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		w, _ := archive.Create(name) // memory does not fail
		_, _ = w.Write([]byte(entries[name]))
	}
	_ = archive.Close()
	return out.Bytes()
}

const hwpxHeader = `<hh:head xmlns:hh="h" xmlns:hc="c"><hh:refList>
<hh:fontfaces><hh:fontface lang="HANGUL"><hh:font id="0" face="바탕"/></hh:fontface></hh:fontfaces>
<hh:borderFills><hh:borderFill id="1"><hh:bottomBorder type="SOLID" width="0.1 mm" color="#000000"/></hh:borderFill>
<hh:borderFill id="2"><hc:fillBrush><hc:winBrush faceColor="#DDDDDD"/></hc:fillBrush></hh:borderFill></hh:borderFills>
<hh:charProperties itemCnt="3"><hh:charPr id="0" height="1000" textColor="#000000"/>
<hh:charPr id="1" height="1000" textColor="#FF0000"><hh:italic/></hh:charPr>
<hh:charPr id="2" height="1200" textColor="#000000"><hh:bold/></hh:charPr></hh:charProperties>
<hh:paraProperties><hh:paraPr id="0"><hh:align horizontal="CENTER"/><hh:lineSpacing type="PERCENT" value="160"/></hh:paraPr></hh:paraProperties>
</hh:refList></hh:head>`

func hwpxEntries(body ...para) map[string]string {
	var b hwpxBuilder
	b.paras(body, `<hp:run charPrIDRef="0"><hp:secPr><hp:pagePr landscape="NARROWLY" width="50000" height="80000">`+
		`<hp:margin left="5000" right="5000"/></hp:pagePr></hp:secPr></hp:run>`)
	return map[string]string{
		"mimetype":              "application/hwp+zip",
		"Contents/header.xml":   hwpxHeader,
		"Contents/section0.xml": `<?xml version="1.0"?><hs:sec xmlns:hs="s" xmlns:hp="p">` + b.String() + `</hs:sec>`,
		"Preview/PrvText.txt":   "old preview",
	}
}

type hwpxBuilder struct {
	strings.Builder
	ids  int
	open []int
}

func (b *hwpxBuilder) printf(format string, args ...any) { fmt.Fprintf(b, format, args...) }

func (b *hwpxBuilder) paras(paras []para, firstRun string) {
	for _, p := range paras {
		b.printf(`<hp:p id="0" paraPrIDRef="0" pageBreak="0">%s`, firstRun)
		firstRun = ""
		if len(p) == 0 {
			b.printf(`<hp:run charPrIDRef="0"/>`)
		}
		for _, piece := range p {
			r, _ := piece.(run)
			b.printf(`<hp:run charPrIDRef="%d">`, r.shape)
			b.piece(piece)
			b.printf(`</hp:run>`)
		}
		b.printf(`<hp:linesegarray><hp:lineseg textpos="0" vertsize="1000"/></hp:linesegarray></hp:p>`)
	}
}

func (b *hwpxBuilder) piece(piece any) {
	b.ids++
	switch piece := piece.(type) {
	case string:
		b.printf(`<hp:t>%s</hp:t>`, strings.NewReplacer("\t", `<hp:tab width="1234"/>`, "\n", `<hp:lineBreak/>`).Replace(html.EscapeString(piece)))
	case run:
		b.piece(piece.text)
	case fieldBegin:
		b.open = append(b.open, b.ids)
		b.printf(`<hp:ctrl><hp:fieldBegin id="%d" type="CLICK_HERE" name=%q dirty="0"><hp:parameters>`+
			`<hp:stringParam name="Direction">%s</hp:stringParam></hp:parameters></hp:fieldBegin></hp:ctrl>`, b.ids, piece.name, piece.guide)
	case fieldEnd:
		b.printf(`<hp:ctrl><hp:fieldEnd beginIDRef="%d"/></hp:ctrl>`, b.open[len(b.open)-1])
		b.open = b.open[:len(b.open)-1]
	case bookmark:
		b.printf(`<hp:ctrl><hp:bookmark name="mark"/></hp:ctrl>`)
	case box:
		b.printf(`<hp:%s caption=%q radioGroupName=%q value=%q/>`, either(piece.group != "", "radioBtn", "checkBtn"),
			piece.caption, piece.group, either(piece.checked, "CHECKED", "UNCHECKED"))
	case textBox:
		b.printf(`<hp:rect id="%d" instid="%[1]d"><hp:drawText><hp:subList>`, b.ids)
		b.paras(piece, "")
		b.printf(`</hp:subList></hp:drawText><hp:pos/></hp:rect>`)
	case table:
		b.table(piece)
	}
}

func (b *hwpxBuilder) table(t table) {
	b.printf(`<hp:tbl id="%d" pageBreak="NONE" rowCnt="%d" colCnt="%d"><hp:sz width="%d"/><hp:pos treatAsChar="%d"/>`+
		`<hp:inMargin left="%d" right="%[6]d"/>`, b.ids, t.rows, t.cols, t.cols*cellWidth, either(t.inline, 1, 0), cellPadding)
	if t.zone != nil {
		b.printf(`<hp:cellzoneList><hp:cellzone startRowAddr="%d" endRowAddr="%d" endColAddr="%d" borderFillIDRef="2"/></hp:cellzoneList>`,
			t.zone[0], t.zone[1], t.cols-1)
	}
	b.printf(`<hp:tr>`)
	for i, c := range t.cells {
		if i > 0 && c.row != t.cells[i-1].row {
			b.printf(`</hp:tr><hp:tr>`)
		}
		b.printf(`<hp:tc name=%q borderFillIDRef="%d"><hp:subList lineWrap=%q>`, c.name, either(c.shaded, 2, 1), either(c.squeeze, "SQUEEZE", "BREAK"))
		b.paras(c.paras, "")
		b.printf(`</hp:subList><hp:cellAddr colAddr="%d" rowAddr="%d"/><hp:cellSpan colSpan="%d" rowSpan="%d"/><hp:cellSz width="%d" height="%d"/></hp:tc>`,
			c.col, c.row, 1+c.extraCols, 1+c.extraRows, (1+c.extraCols)*cellWidth, (1+c.extraRows)*cellHeight)
	}
	b.printf(`</hp:tr></hp:tbl>`)
}

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
