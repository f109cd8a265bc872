package scan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/seogi/seogi/guard"
)

// A cell is the text of a table's cell, or of a run of boxes that hold one value.
type cell struct {
	column, span int
	text         string
	// parts are the indexes, in its row, of the cells that it is made of.
	parts []int
	// again is set for a cell that reaches down from the row above.
	again bool

	label    string
	findings []guard.Finding
}

// A grid scans a table from the top, and remembers what could be its headers.
type grid struct {
	first, latest map[int]string // by column
}

// row returns the cells of the next row, with boxes joined and findings set.
func (g *grid) row(cells []cell) []cell {
	if g.first == nil {
		g.first, g.latest = map[int]string{}, map[int]string{}
	}
	cells = joinBoxes(cells)
	var near, far string // the labels on the left, as in 계좌 | 국민은행 | 12345678
	for i := range cells {
		c := &cells[i]
		if strings.TrimSpace(c.text) == "" {
			continue
		}
		if !c.again {
			c.label, c.findings = scanBeside(c.text, near, far, g.latest[c.column], g.first[c.column])
		}
		if len(c.parts) > 1 { // a row of marks or days is digits in boxes too
			c.findings = slices.DeleteFunc(c.findings, isUnsure)
		}
		if len(c.findings) > 0 || !isLabel(c.text) {
			near, far = "", ""
			continue
		}
		near, far = c.text, near
		for column := c.column; column < c.column+c.span; column++ {
			if g.latest[column] = c.text; g.first[column] == "" {
				g.first[column] = c.text
			}
		}
	}
	return cells
}

func isUnsure(f guard.Finding) bool { return !f.Sure }

// isLabel reports whether a text is short, and words rather than figures.
func isLabel(text string) bool {
	const longest, mostDigits = 40, 3
	digits := 0
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits <= mostDigits && utf8.RuneCountInString(text) <= longest && strings.ContainsFunc(text, unicode.IsLetter)
}

// scanBeside scans a text under the first of the labels that makes a difference.
// One that reveals a value wins over one that explains it away, since which of
// them is the text's own label is a guess.
func scanBeside(text string, labels ...string) (label string, findings []guard.Finding) {
	alone, cleared := guard.Scan(text), false
	findings = alone
	for i, candidate := range labels {
		if candidate == "" || slices.Contains(labels[:i], candidate) {
			continue
		}
		switch found := guard.ScanLabeled(candidate, text); {
		case slices.Equal(found, alone):
		case len(found) >= len(alone):
			return strings.Join(strings.Fields(candidate), " "), found
		case !cleared:
			findings, cleared = found, true
		}
	}
	return "", findings
}

// joinBoxes makes one cell of each value that a form spreads over several: a
// character to a box, or groups of digits with a cell for each hyphen.
func joinBoxes(cells []cell) []cell {
	const fewestBoxes = 6
	var joined []cell
	for start := 0; start < len(cells); {
		end := start
		for end < len(cells) && isBox(cells[end], 1) {
			end++
		}
		if end-start < fewestBoxes {
			end = start + 1
			for end+1 < len(cells) && isGroup(cells[end-1]) && strings.TrimSpace(cells[end].text) == "-" && isGroup(cells[end+1]) {
				end += 2
			}
		}
		whole := cells[start]
		whole.parts = []int{start}
		if end > start+1 {
			var text strings.Builder
			whole.parts = nil
			for i := start; i < end; i++ {
				text.WriteString(strings.TrimSpace(cells[i].text))
				whole.parts = append(whole.parts, i)
			}
			whole.text = text.String()
		}
		joined, start = append(joined, whole), end
	}
	return joined
}

func isBox(c cell, longest int) bool {
	text := strings.TrimSpace(c.text)
	return !c.again && len(text) <= longest && strings.Trim(text, "0123456789-MSROGDABC") == ""
}

func isGroup(c cell) bool {
	const longestGroup = 7
	return isBox(c, longestGroup) && strings.ContainsFunc(c.text, unicode.IsDigit)
}
