package hwp_test

import (
	"bytes"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
)

// Each test here is a fault that another HWP editor has shipped, tried on a
// document that showed it.

func find[T any](t *testing.T, among []T, wanted func(T) bool) T {
	t.Helper()
	i := slices.IndexFunc(among, wanted)
	if i < 0 {
		t.Fatal("the document lacks what the test is about")
	}
	return among[i]
}

func allCells(d *hwp.Document) []*hwp.Cell {
	var all []*hwp.Cell
	for _, table := range d.Tables() {
		all = append(all, table.Cells()...)
	}
	return all
}

// onSamples runs a test on documents of the corpus. Each must then read back as
// edited, in seogi and in hwpread, and have no new structural fault.
func onSamples(t *testing.T, test func(t *testing.T, d *hwp.Document), names ...string) {
	t.Helper()
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			d, out := sample(t, name), filepath.Join(t.TempDir(), name)
			test(t, d)
			reopen(t, d)
			ok(t, d.Save(out))
			agree(t, d, peer.Text(t, out)[out])
			equal(t, "faults", peer.Faults(t, peer.Pair{Out: out, In: peer.Shared(t, "documents", name)})[out], nil)
		})
	}
}

func TestShortenedParagraphLosesItsLines(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		p := find(t, d.Paragraphs(), func(p *hwp.Paragraph) bool { return p.Lines() > 1 })
		ok(t, p.Replace(0, len(p.Text()), "낱말"))
		equal(t, "lines", p.Lines(), 0)
	}, "b38b087333.hwp")
}

func TestLengthenedParagraphLosesItsLines(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		arrays := func() int { return bytes.Count(section(t, d), []byte("<hp:linesegarray")) }
		before, p := arrays(), find(t, d.Paragraphs(), func(p *hwp.Paragraph) bool { return p.Text() != "" })
		ok(t, p.Replace(0, 0, p.Text()+p.Text()))
		equal(t, "arrays", arrays(), before-1)
	}, "913bc71ba9.hwpx")
}

func TestTabInAnotherParagraphKeepsItsBytes(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		withTab := find(t, bytes.SplitAfter(section(t, d), []byte("</hp:p>")), func(p []byte) bool { return bytes.Contains(p, []byte("<hp:tab ")) })
		p := find(t, d.Paragraphs(), func(p *hwp.Paragraph) bool { return !strings.Contains(p.Text(), "\t") })
		ok(t, p.Replace(0, 0, "고침"))
		equal(t, "kept", bytes.Contains(section(t, d), withTab), true)
	}, "913bc71ba9.hwpx")
}

func TestSelfClosedRunTakesText(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		ok(t, cellAt(t, d, "t0:B2").SetText("값"))
		equal(t, "text", cellAt(t, reopen(t, d), "t0:B2").Text(), "값")
	}, "cd98030265.hwpx")
}

func TestValueIsNotInGuideInk(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		f := find(t, d.Fields(), func(f *hwp.Field) bool { return !f.Filled() && f.Text() != "" })
		value := strings.Repeat("값", len(f.Guide())+1)
		ok(t, f.Fill(value))
		equal(t, "field", []any{f.Text(), f.Filled()}, []any{value, true})
		for at, end := f.Range(); at < end; at++ {
			if s := f.Paragraph().ShapeAt(at); s.Italic || s.Color == (hwp.Color{R: 255}) {
				t.Fatalf("byte %d is in %+v", at, s)
			}
		}
	}, "bb1ef6e38a.hwp", "3c5163f391.hwpx")
}

func TestFieldIsFilledAsHancomFillsIt(t *testing.T) {
	ours, theirs := sample(t, "3c5163f391.hwpx").Fields()[0], sample(t, "dbd7f21b76.hwpx").Fields()[0]
	ok(t, ours.Fill(theirs.Text()))
	equal(t, "filled", ours.Filled(), theirs.Filled())
	equal(t, "runs", ours.Paragraph().Runs(), theirs.Paragraph().Runs())
}

func TestRefillMovesLaterPositions(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		f := find(t, d.Fields(), (*hwp.Field).Filled)
		p := f.Paragraph()
		last := p.ShapeAt(0)
		last.Size += 100
		ok(t, p.Replace(len(p.Text()), len(p.Text()), "끝", hwp.WithShape(last)))
		for _, value := range []string{f.Text() + " 그리고 더", "짧"} {
			ok(t, f.Fill(value))
			runs := reopen(t, d).Fields()[slices.Index(d.Fields(), f)].Paragraph().Runs()
			equal(t, "texts", []string{f.Text(), p.Text()[runs[len(runs)-1].Start:]}, []string{value, "끝"})
		}
	}, "c12eab7812.hwp", "3ab9cb0e6b.hwpx")
}

func TestAddedRowsTileTheGrid(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		table := d.Tables()[0]
		rows, area := table.Rows(), 0
		for row := rows - 1; row >= 0; row-- {
			ok(t, table.CloneRow(row, 1))
		}
		for _, c := range table.Cells() {
			area += c.RowSpan() * c.ColSpan()
		}
		equal(t, "rows and area", []int{table.Rows(), area}, []int{2 * rows, 2 * rows * table.Cols()})
	}, "8015d7be62.hwp", "9a7327b367.hwpx")
}

func TestNamedCellTakesTwoLines(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		c := find(t, allCells(d), func(c *hwp.Cell) bool { return c.Name() != "" })
		ok(t, c.SetText("가나다\n123"))
		equal(t, "cell", []any{len(c.Paragraphs()), c.Text()}, []any{2, "가나다\n123"})
	}, "52e9e51da5.hwp", "7b0143405d.hwpx")
}

// What squeezes in this document is a caption. Cells are tried in
// TestSqueezingEndsOnlyWhenTextWillNotFit.
func TestLongValueWrapsInsteadOfSqueezing(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		squeezes := func() bool { return bytes.Contains(section(t, d), []byte("SQUEEZE")) }
		equal(t, "squeezes before", squeezes(), true)
		for _, table := range d.Tables() {
			for _, p := range table.Caption() {
				ok(t, p.Replace(0, len(p.Text()), strings.Repeat("아주 긴 값 ", 30)))
			}
		}
		equal(t, "squeezes after", squeezes(), false)
	}, "ae1fd9473c.hwpx")
}

func TestAwkwardCharacters(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		c := cellAt(t, d, "t0:A1")
		ok(t, c.SetText("a\x01<&😀"))
		equal(t, "text", c.Text(), "a<&😀")
		if d.Format() == hwp.HWPX {
			ok(t, xml.Unmarshal(section(t, d), new(struct{})))
		}
	}, "d04b9fbb82.hwp", "cd98030265.hwpx")
}

func TestTickIsTheOnlyChange(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		before := section(t, d)
		p := find(t, allParagraphs(d), func(p *hwp.Paragraph) bool { return len(p.Boxes()) > 0 && !p.Boxes()[0].Checked() })
		ok(t, p.Boxes()[0].Set(true))
		after, changed := section(t, d), 0
		equal(t, "length", len(after), len(before))
		for i := range min(len(before), len(after)) {
			changed += either(before[i] != after[i], 1, 0)
		}
		equal(t, "bytes changed", changed, 1)
	}, "8436d745a7.hwp")
}

func TestTrackedTextComesFromViewText(t *testing.T) {
	d := sample(t, "3cf75f0cd9.hwp")
	p := d.Paragraphs()[0]
	equal(t, "has the deleted words, which BodyText lacks", strings.Contains(p.Text(), "old text"), true)
	equal(t, "problem", problem(p.Replace(0, 0, "x")), hwp.TrackedChanges)
}

func TestEncryptedPackageIsRefused(t *testing.T) {
	data, err := os.ReadFile(peer.Shared(t, "documents", "0205a0d3d8.hwpx"))
	ok(t, err)
	_, err = hwp.Parse(data)
	equal(t, "problem", problem(err), hwp.Password)
}

func TestHighlightFollowsItsText(t *testing.T) {
	onSamples(t, func(t *testing.T, d *hwp.Document) {
		starts := func() (found []uint32) {
			for _, r := range records(section(t, d)) {
				if tagOf(r) == 70 {
					found = append(found, le.Uint32(r[4:]), le.Uint32(r[8:]))
				}
			}
			return found
		}
		want := starts()
		for i := range want {
			want[i] += 3
		}
		for _, p := range allParagraphs(d) {
			ok(t, p.Replace(0, 0, "세글자"))
		}
		equal(t, "has highlights", len(want) > 0, true)
		equal(t, "starts and ends", starts(), want)
	}, "8a37938548.hwp")
}
