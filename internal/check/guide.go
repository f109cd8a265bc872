package check

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/locale"
)

// A guide is the bytes of a paragraph that the form says to delete.
type guide struct {
	paragraph  *hwp.Paragraph
	start, end int
}

func wholeOf(p *hwp.Paragraph) guide { return guide{p, 0, len(p.Text())} }

func (g guide) text() string { return g.paragraph.Text()[g.start:g.end] }

// guides returns, in reading order, what the document's orders name. Orders
// that name nothing to be found are left for a person, and are never guides:
// they must stay until they have been followed.
func (o *outline) guides() (guides []guide, left []order) {
	var orders []order
	for _, place := range o.places {
		for _, p := range place.Paragraphs() {
			if order, ok := readOrder(p); ok {
				orders = append(orders, order)
			}
		}
	}
	found := make(map[*hwp.Paragraph][]guide)
	for _, order := range orders {
		named := o.namedBy(order)
		if len(named) == 0 {
			left = append(left, order)
			continue
		}
		if isRemark(order.paragraph.Text()) {
			named = append(named, wholeOf(order.paragraph))
		}
		for _, g := range named {
			if g == wholeOf(g.paragraph) {
				found[g.paragraph] = []guide{g}
			} else if !slices.ContainsFunc(found[g.paragraph], func(h guide) bool { return h.start < g.end && g.start < h.end }) {
				found[g.paragraph] = append(found[g.paragraph], g)
			}
		}
	}
	for _, order := range left {
		delete(found, order.paragraph)
	}
	for _, place := range o.places {
		for _, p := range place.Paragraphs() {
			slices.SortFunc(found[p], func(a, b guide) int { return a.start - b.start })
			guides = append(guides, found[p]...)
		}
	}
	return guides, left
}

// namedBy returns the text that one order names.
func (o *outline) namedBy(order order) []guide {
	var named []guide
	home := order.paragraph.Cell()
	isNamed := func(table *hwp.Table) bool {
		return isBoxTitled(table, order.titles) || home != nil && table == home.Table() && order.namesOwnBox() && isBox(table)
	}
	for _, place := range o.reach(order) {
		cell, inTable := place.(*hwp.Cell)
		boxed := slices.ContainsFunc(frames(place), isNamed)
		for _, p := range place.Paragraphs() {
			switch {
			case p.Text() == "" || p.Role() == hwp.Other:
			case boxed:
				named = append(named, wholeOf(p))
			case !inTable || !headsValues(cell, order):
				named = append(named, inLook(p, order)...)
			}
		}
	}
	if len(named) == 0 && order.itself && len(order.titles) == 0 && isRemark(order.paragraph.Text()) {
		return []guide{wholeOf(order.paragraph)}
	}
	return named
}

// namesOwnBox reports whether the order means the box that it stands in.
func (o order) namesOwnBox() bool {
	box := korean.Letters(o.paragraph.Cell().Text())
	return o.itself && !o.namesLook() || slices.ContainsFunc(o.titles, func(title string) bool { return strings.Count(box, title) > 1 })
}

// reach returns the places that an order governs: those between the annex
// marks around it. Another form of a bundle may use the same colour to stress.
func (o *outline) reach(order order) []hwp.Place {
	parts := o.analysis.Forms
	first := o.formOf(order.paragraph.Address())
	last := first
	for first > 1 && parts[first-1].Annex == "" {
		first--
	}
	for last < len(parts) && parts[last].Annex == "" {
		last++
	}
	start, _ := slices.BinarySearch(o.partOf, first)
	end, _ := slices.BinarySearch(o.partOf, last+1)
	return o.places[start:end]
}

// isBox reports whether a table only frames some text, with or without a heading.
func isBox(table *hwp.Table) bool {
	const headingAndText, mostCells = 2, 4
	if len(table.Cells()) > mostCells {
		return false
	}
	texts := 0
	for _, cell := range table.Cells() {
		if hasLetters(cell.Text()) {
			texts++
		}
	}
	return texts <= headingAndText
}

// frames returns a place's table and those around it, innermost first.
func frames(place hwp.Place) []*hwp.Table {
	var tables []*hwp.Table
	for p := place.Paragraphs()[0]; p != nil; p = p.Host() {
		if cell := p.Cell(); cell != nil {
			tables = append(tables, cell.Table())
		}
	}
	return tables
}

// isBoxTitled reports whether a table is a box under one of the titles, such as "요약문 작성요령".
func isBoxTitled(table *hwp.Table, titles []string) bool {
	const longestHeading = 14
	if len(titles) == 0 || len(table.Cells()) == 0 {
		return false
	}
	line, _, _ := strings.Cut(strings.TrimSpace(table.Cells()[0].Text()), "\n")
	heading := strings.TrimSuffix(korean.Letters(line), "계속")
	return utf8.RuneCountInString(heading) <= longestHeading && isBox(table) &&
		slices.ContainsFunc(titles, func(title string) bool { return strings.HasSuffix(heading, title) })
}

// headsValues reports whether a cell's short text now names the value beside
// it, as the sample 재료비 does once its row is filled.
func headsValues(cell *hwp.Cell, order order) bool {
	const longestName = 12
	if isRemark(cell.Text()) || utf8.RuneCountInString(korean.Letters(cell.Text())) > longestName {
		return false
	}
	next := rightOf(cell)
	return isShaded(cell) || next != nil && !isShaded(next) && slices.ContainsFunc(next.Paragraphs(), func(p *hwp.Paragraph) bool {
		return slices.ContainsFunc(p.Runs(), func(r hwp.Run) bool { return !order.covers(r.Shape) && hasLetters(p.Text()[r.Start:r.End]) })
	})
}

var (
	remark = lazy.Regexp(`^\s*(?:[※*☞]|\(.*\)\s*$|<.*>\s*$|예\s*시?\s*\d?\s*[):])`)
	link   = lazy.Regexp(`^\s*(?:https?://|www\.|[\w.+-]+@)\S+\s*$`)
)

// isRemark reports whether text is marked as an aside.
func isRemark(text string) bool { return remark().MatchString(text) }

// inLook returns the paragraph if it is all in the order's look, or else the
// remarks in it that are. Other coloured words in a line are stressed, or are
// the printed parts of a value.
func inLook(p *hwp.Paragraph, order order) []guide {
	text := p.Text()
	var stretches []guide
	mixed := false
	for _, run := range p.Runs() {
		words, last := text[run.Start:run.End], len(stretches)-1
		switch isLink := run.Shape.Underline && link().MatchString(words); {
		case isLink || !order.covers(run.Shape):
			mixed = mixed || hasLetters(words)
		case last >= 0 && stretches[last].end == run.Start:
			stretches[last].end = run.End
		default:
			stretches = append(stretches, guide{p, run.Start, run.End})
		}
	}
	if !mixed && len(p.Boxes()) == 0 && slices.ContainsFunc(stretches, func(g guide) bool { return hasLetters(g.text()) || g == wholeOf(p) }) {
		return []guide{wholeOf(p)}
	}
	return slices.DeleteFunc(stretches, func(g guide) bool { return !isRemark(g.text()) || !hasLetters(g.text()) })
}

// findGuides reports each table's guide text once, and the orders that are left.
func (c *checker) findGuides() {
	guides, left := c.guides()
	told := make(map[any]bool)
	for _, g := range guides {
		at := g.paragraph.Address()
		c.guided[at] = true
		var block any = g.paragraph
		if cell := g.paragraph.Cell(); cell != nil {
			block = cell.Table()
		}
		if !told[block] && hasLetters(g.text()) {
			told[block] = true
			c.report(at, Finding{Code: "guide-text", Sure: true, Text: g.text(), Message: c.Text(
				"the form says to delete this guide text", "양식에서 지우라고 한 안내 문구가 남아 있습니다")})
		}
	}
	for _, order := range left {
		c.report(order.paragraph.Address(), Finding{Code: codeDeleteByHand, Text: order.paragraph.Text(), Message: deleteByHand(c.Language)})
	}
}

const codeDeleteByHand = "delete-by-hand"

func deleteByHand(lang locale.Language) string {
	return lang.Text("the form says to delete something; do it by hand", "양식에서 지우라고 한 부분이 있습니다. 직접 지워 주세요")
}
