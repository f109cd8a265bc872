package hwp_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/seogi/seogi/hwp"
)

// merged has a tall first cell and a wide last one.
func merged() table {
	return table{rows: 3, cols: 3, zone: []int{1, 1}, cells: []cell{
		{extraRows: 1, shaded: true, paras: []para{{"tall"}}},
		{col: 1, name: "first", paras: []para{{"a"}}},
		{col: 2, paras: []para{{"b"}}},
		{row: 1, col: 1, paras: []para{{"c"}}},
		{row: 1, col: 2, paras: []para{{"d"}}},
		{row: 2, extraCols: 2, paras: []para{{"wide"}}},
	}}
}

func TestPlacesComeInReadingOrder(t *testing.T) {
	nested := oneCell(cell{paras: []para{{"one", grid(1, "inner")}, {"two", textBox{{"boxed"}}}}})
	inBothFormats(t, []para{{"before", nested, grid(2, "x", "y")}, {"after"}}, func(t *testing.T, d *hwp.Document) {
		equal(t, "places", texts(d), "p0=before t0:A1=one\ntwo t1:A1=inner p1=boxed t2:A1=x t2:B1=y p2=after")
		boxed, host := d.Paragraphs()[1], cellAt(t, d, "t0:A1").Paragraphs()[1]
		equal(t, "roles", []hwp.Role{d.Paragraphs()[0].Role(), host.Role(), boxed.Role()}, []hwp.Role{hwp.Body, hwp.InCell, hwp.TextBox})
		equal(t, "box's host", boxed.Host() == host && boxed.Cell() == nil, true)
		equal(t, "table's host", d.Tables()[1].Host().Address(), "t0:A1")
		equal(t, "body paragraphs", len(boxed.Section().Paragraphs()), 2)
		equal(t, "tables of p0", len(d.Paragraphs()[0].Tables()), 2)
	})
}

func TestPlaceResolvesAddresses(t *testing.T) {
	wide := grid(28, slices.Repeat([]string{""}, 28)...)
	inBothFormats(t, []para{{merged(), wide}}, func(t *testing.T, d *hwp.Document) {
		for address, want := range map[string]string{"p0": "p0", "t0:A2": "t0:A1", "t0:c3": "t0:A3", "t1:AB1": "t1:AB1"} {
			place, err := d.Place(address)
			ok(t, err)
			equal(t, address, place.Address(), want)
		}
		for _, address := range []string{"", "p", "p1", "p-1", "t2:A1", "t0:D1", "t0:A0", "t0:A4", "t0:1", "t0:A", "0:A1", "t0:ZZZZZZZZZZZZZZ1"} {
			if place, err := d.Place(address); err == nil {
				t.Errorf("Place(%q) = %s, want an error", address, place.Address())
			}
		}
	})
}

func TestGeometry(t *testing.T) {
	inBothFormats(t, []para{{merged()}}, func(t *testing.T, d *hwp.Document) {
		equal(t, "page", d.Sections()[0].Page(), hwp.Page{Width: 80000, Height: 50000, Left: 5000, Right: 5000})
		equal(t, "body width", d.Paragraphs()[0].Width(), 70000)
		equal(t, "style", d.Paragraphs()[0].Style(), hwp.ParaStyle{Align: hwp.Center, LineSpacing: 160})
		table := d.Tables()[0]
		equal(t, "cells", len(table.Cells()), 6)
		equal(t, "outside", table.At(3, 0) == nil && table.At(0, -1) == nil, true)

		first := table.At(0, 1)
		equal(t, "name", first.Name(), "first")
		equal(t, "padding", first.Padding(), hwp.Edges[int]{Left: cellPadding, Right: cellPadding})
		equal(t, "text width", first.Paragraphs()[0].Width(), cellWidth-2*cellPadding)
		equal(t, "borders", first.Borders(), hwp.Edges[hwp.Border]{Bottom: hwp.Border{Style: hwp.Solid, Width: 28}})
		equal(t, "shaded cells", shaded(table), []string{"tall", "c", "d"})
	})
}

func shaded(table *hwp.Table) []string {
	var found []string
	for _, c := range table.Cells() {
		if color, filled := c.Fill(); filled && color == (hwp.Color{R: 0xDD, G: 0xDD, B: 0xDD}) {
			found = append(found, c.Text())
		}
	}
	return found
}

func TestRunsAndRanges(t *testing.T) {
	body := []para{slices.Concat(para{"이름\t", run{"😀", bold}}, clickHere("who", "성명"), para{box{caption: "예"}}), {}}
	inBothFormats(t, body, func(t *testing.T, d *hwp.Document) {
		p, f := d.Paragraphs()[0], d.Fields()[0]
		var runs []string
		for _, r := range p.Runs() {
			runs = append(runs, p.Text()[r.Start:r.End])
		}
		equal(t, "runs", runs, []string{"이름\t", "😀", "성명", "☐예"})
		guide := p.Runs()[2].Shape
		equal(t, "guide shape", []any{guide.Color, guide.Italic, guide.Size, guide.Font}, []any{hwp.Color{R: 255}, true, 1000, "바탕"})
		start, end := f.Range()
		equal(t, "field", []any{f.Name(), f.Guide(), f.Filled(), p.Text()[start:end]}, []any{"who", "성명", false, "성명"})
		start, end = p.Boxes()[0].Range()
		equal(t, "box", p.Text()[start:end], "☐예")
		equal(t, "empty paragraph's size", d.Paragraphs()[1].ShapeAt(0).Size, 1000)
	})
}

func TestPagesFollowATableThatGrows(t *testing.T) {
	inBothFormats(t, []para{{grid(1, "row")}}, func(t *testing.T, d *hwp.Document) {
		table := d.Tables()[0]
		equal(t, "pages", d.Pages(), 1)
		ok(t, table.SetSplits())
		for range 60 { // 25 rows fill a page
			ok(t, table.CloneRow(0, 1))
		}
		equal(t, "pages", []int{d.Pages(), table.Page(), table.At(30, 0).Paragraphs()[0].Page()}, []int{3, 1, 2})
	})
}

func TestReadsMayBeConcurrent(t *testing.T) {
	inBothFormats(t, []para{{merged()}}, func(t *testing.T, d *hwp.Document) {
		ok(t, d.Tables()[0].CloneRow(0, 1))
		want := bytesOf(t, d)
		var readers sync.WaitGroup
		for range 4 {
			readers.Go(func() {
				got, _ := d.Bytes()
				equal(t, "pages, lines and bytes", []any{d.Pages(), len(describe(d)) > 0, got}, []any{1, true, want})
			})
		}
		readers.Wait()
	})
}
