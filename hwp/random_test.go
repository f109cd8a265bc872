package hwp_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/seogi/seogi/hwp"
)

// An editor makes random edits and checks that each has its effect in memory.
type editor struct {
	*rand.Rand
	t testing.TB
	d *hwp.Document
}

func newEditor(t testing.TB, d *hwp.Document, seed uint64) editor {
	return editor{rand.New(rand.NewPCG(seed, 0)), t, d}
}

func pick[T any](e editor, from []T) T { return from[e.IntN(len(from))] }

// everyKind makes one edit of each kind that the document has a place for.
func (e editor) everyKind() {
	kinds := []func(){e.replace, e.replace, e.setText, e.fill, e.tick, e.cloneRow}
	for _, i := range e.Perm(len(kinds)) {
		kinds[i]()
	}
}

func (e editor) value() string {
	words := []string{"홍길동", "Seoul", " ", "😀", "<&>\"", "\t", "\n", "010-1234-5678", strings.Repeat("긴 문장 ", 20)}
	var value strings.Builder
	for range e.IntN(5) {
		value.WriteString(pick(e, words))
	}
	return value.String()
}

func (e editor) options(p *hwp.Paragraph) []hwp.EditOption {
	if e.IntN(2) == 0 {
		return nil
	}
	s := p.ShapeAt(0)
	s.Size, s.Ratio, s.Spacing, s.Color = 700+100*e.IntN(5), 90+5*e.IntN(3), -5*e.IntN(2), hwp.Color{B: uint8(e.IntN(2))}
	s.Bold, s.Italic, s.Underline = e.IntN(2) == 0, e.IntN(2) == 0, e.IntN(2) == 0
	return []hwp.EditOption{hwp.WithShape(s)}
}

// wrote reports whether an edit succeeded. A damaged file may lack the shape
// that it was to derive from; nothing else may go wrong.
func (e editor) wrote(err error) bool {
	e.t.Helper()
	if err != nil && !strings.Contains(err.Error(), "shape to derive from") && !strings.Contains(err.Error(), "has no end") {
		e.t.Fatal(err)
	}
	return err == nil
}

func (e editor) replace() {
	p := pick(e, allParagraphs(e.d))
	text, value := p.Text(), e.value()
	if len(p.Boxes()) > 0 {
		if e.wrote(p.Replace(len(text), len(text), value)) {
			equal(e.t, p.Address(), p.Text(), text+value)
		}
		return
	}
	ends := []int{e.IntN(len(text) + 1), e.IntN(len(text) + 1)}
	for i := range ends {
		for ends[i] < len(text) && !utf8.RuneStart(text[ends[i]]) {
			ends[i]++
		}
	}
	start, end := slices.Min(ends), slices.Max(ends)
	if e.wrote(p.Replace(start, end, value, e.options(p)...)) {
		equal(e.t, p.Address(), p.Text(), text[:start]+value+text[end:])
	}
}

func (e editor) setText() {
	if len(e.d.Tables()) == 0 {
		return
	}
	cells, value := pick(e, e.d.Tables()).Cells(), e.value()
	if len(cells) == 0 {
		return
	}
	c := pick(e, cells)
	hasBoxes := slices.ContainsFunc(c.Paragraphs(), func(p *hwp.Paragraph) bool { return len(p.Boxes()) > 0 })
	if e.wrote(c.SetText(value, e.options(c.Paragraphs()[0])...)) && !hasBoxes {
		equal(e.t, c.Address(), strings.TrimRight(c.Text(), "\n"), strings.TrimRight(value, "\n"))
	}
}

func (e editor) fill() {
	if len(e.d.Fields()) == 0 {
		return
	}
	f, value := pick(e, e.d.Fields()), e.value()
	if e.wrote(f.Fill(value, e.options(f.Paragraph())...)) && !strings.HasPrefix(f.Text(), value) {
		e.t.Errorf("field %q holds %q, want %q", f.Name(), f.Text(), value)
	}
}

func (e editor) tick() {
	var boxes []*hwp.CheckBox
	for _, p := range allParagraphs(e.d) {
		boxes = append(boxes, p.Boxes()...)
	}
	if len(boxes) > 0 {
		b := pick(e, boxes)
		want := !b.Checked()
		ok(e.t, b.Set(want))
		equal(e.t, "checked", b.Checked(), want)
	}
}

func (e editor) cloneRow() {
	if len(e.d.Tables()) == 0 {
		return
	}
	table := pick(e, e.d.Tables())
	rows := table.Rows()
	err := table.CloneRow(e.IntN(max(rows, 1)), 1)
	equal(e.t, "rows", table.Rows(), either(err == nil, rows+1, rows))
	if e.IntN(2) == 0 {
		ok(e.t, table.SetSplits())
	}
}

// everything is a document with each kind of content.
func everything() []para {
	nested := oneCell(cell{name: "n", squeeze: true, paras: []para{clickHere("in", "cell"), {bookmark{}, grid(2, "a\tb", "")}}})
	return []para{
		{"제목 ", run{"굵게", bold}, merged()},
		{fieldBegin{"long", "guide"}, "one"}, {"two", fieldEnd{}, textBox{{"box"}, {}}},
		{box{caption: "예"}, box{"b", "g", true}, box{"c", "g", false}, nested},
	}
}

func TestRandomEditsReadBack(t *testing.T) {
	for seed := range uint64(40) {
		inBothFormats(t, everything(), func(t *testing.T, d *hwp.Document) {
			for e := newEditor(t, d, seed); e.IntN(6) > 0; {
				e.everyKind()
				reopen(t, d)
			}
		})
	}
}
