// Package markdown spells a document's text and tables as GitHub's Markdown.
//
// Markdown has no merged cells and no tables within tables. A merged cell's
// text stands in its first position, and what is nested in a table follows it.
package markdown

import (
	"iter"
	"strings"

	"github.com/seogi/seogi/hwp"
)

// Render returns the document's paragraphs and tables in reading order.
func Render(doc *hwp.Document) string {
	const usualLength = 48 // of a place's text and markup
	places := doc.Places()
	var out writer
	out.Grow(usualLength * len(places))
	done := make([]bool, len(doc.Tables()))
	for _, place := range places {
		switch place := place.(type) {
		case *hwp.Paragraph:
			out.paragraph(place.Text())
		case *hwp.Cell:
			if t := place.Table(); !done[t.Index()] {
				done[t.Index()] = true
				out.table(t)
			}
		}
	}
	return out.String()
}

type writer struct{ strings.Builder }

func (w *writer) startBlock() {
	if w.Len() > 0 {
		w.WriteByte('\n')
	}
}

func (w *writer) paragraph(text string) {
	started := false
	for line := range lines(text) {
		if started {
			w.WriteString("  \n")
		} else {
			w.startBlock()
		}
		started = true
		// These would open a heading or a quotation, or rule the line above.
		if strings.ContainsAny(line[:1], "#>=") || strings.Trim(line, "- ") == "" {
			w.WriteByte('\\')
		}
		w.WriteString(line)
	}
	if started {
		w.WriteByte('\n')
	}
}

func (w *writer) table(t *hwp.Table) {
	cells := t.Cells()
	if len(cells) == 1 { // a frame around text
		w.paragraph(cells[0].Text())
		return
	}
	w.startBlock()
	columns, width := columnsOf(cells)
	row, isFirst := make([]string, width), true
	for i, cell := range cells {
		row[columns[cell.Col()]] = cell.Text()
		if i+1 < len(cells) && cells[i+1].Row() == cell.Row() {
			continue
		}
		w.row(row)
		if isFirst {
			w.WriteString(strings.Repeat("| --- ", width) + "|\n")
		}
		clear(row)
		isFirst = false
	}
}

// columnsOf numbers the grid lines at which a cell starts. The others would only
// give empty columns.
func columnsOf(cells []*hwp.Cell) (columns []int, count int) {
	last := 0
	for _, cell := range cells {
		last = max(last, cell.Col())
	}
	columns = make([]int, last+1)
	for _, cell := range cells {
		columns[cell.Col()] = 1
	}
	for col, starts := range columns {
		columns[col] = count
		count += starts
	}
	return columns, count
}

func (w *writer) row(texts []string) {
	for _, text := range texts {
		w.WriteString("| ")
		separator := ""
		for line := range lines(text) {
			w.WriteString(separator)
			w.WriteString(line)
			separator = "<br>"
		}
		w.WriteByte(' ')
	}
	w.WriteString("|\n")
}

// Underscores are left alone: forms are full of them, and a run of them between
// spaces is no emphasis.
var escaper = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "`", "\\`", "<", `\<`, "](", `]\(`, "~~", `\~\~`)

// opensMarkup has the first byte of all that the escaper replaces.
var opensMarkup = [256]bool{'\\': true, '|': true, '*': true, '`': true, '<': true, ']': true, '~': true}

// escape spares most text the escaper, which always makes a copy.
func escape(text string) string {
	for i := range len(text) {
		if opensMarkup[text[i]] {
			return escaper.Replace(text)
		}
	}
	return text
}

// lines yields the lines of text that are not empty, trimmed and escaped.
func lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); line != "" && !yield(escape(line)) {
				return
			}
		}
	}
}
