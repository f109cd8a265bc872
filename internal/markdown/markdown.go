// Package markdown spells a document's text and tables as GitHub's Markdown.
//
// Markdown has no merged cells and no tables within tables. A merged cell's
// text stands in its first position, and what is nested in a table follows it.
package markdown

import (
	"maps"
	"slices"
	"strings"

	"github.com/seogi/seogi/hwp"
)

// Render returns the document's paragraphs and tables in reading order.
func Render(doc *hwp.Document) string {
	var blocks []string
	done := make(map[*hwp.Table]bool)
	for _, place := range doc.Places() {
		block := ""
		switch place := place.(type) {
		case *hwp.Paragraph:
			block = paragraph(place.Text())
		case *hwp.Cell:
			if t := place.Table(); !done[t] {
				done[t], block = true, table(t)
			}
		}
		if block != "" {
			blocks = append(blocks, block+"\n")
		}
	}
	return strings.Join(blocks, "\n")
}

func paragraph(text string) string {
	lines := lines(text)
	for i, line := range lines {
		// These would open a heading or a quotation, or rule the line above.
		if strings.ContainsAny(line[:1], "#>=") || strings.Trim(line, "- ") == "" {
			lines[i] = `\` + line
		}
	}
	return strings.Join(lines, "  \n")
}

func table(t *hwp.Table) string {
	cells := t.Cells()
	if len(cells) == 1 { // a frame around text
		return paragraph(cells[0].Text())
	}
	// Grid lines at which no cell starts would only give empty rows and columns.
	columns := make(map[int]int)
	for _, cell := range cells {
		columns[cell.Col()] = 0
	}
	for i, col := range slices.Sorted(maps.Keys(columns)) {
		columns[col] = i
	}
	var rows [][]string
	for i, cell := range cells {
		if i == 0 || cell.Row() != cells[i-1].Row() {
			rows = append(rows, make([]string, len(columns)))
		}
		rows[len(rows)-1][columns[cell.Col()]] = strings.Join(lines(cell.Text()), "<br>")
	}
	rows = slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(columns)))
	spelt := make([]string, len(rows))
	for i, row := range rows {
		spelt[i] = "| " + strings.Join(row, " | ") + " |"
	}
	return strings.Join(spelt, "\n")
}

// Underscores are left alone: forms are full of them, and a run of them between
// spaces is no emphasis.
var escaper = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "`", "\\`", "<", `\<`, "](", `]\(`, "~~", `\~\~`)

// lines returns the lines of text that are not empty, trimmed and escaped.
func lines(text string) []string {
	var kept []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			kept = append(kept, escaper.Replace(line))
		}
	}
	return kept
}
