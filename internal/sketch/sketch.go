// Package sketch lets a test draw a form in plain text.
//
// A line is a paragraph, and a run of lines that start with a bar is a table:
//
//	# A title
//	@ 30 55 30 55
//	| #성명 | ⟦김하늘⟧ | #성별 | ⟦□»✓⟧ 여  □ 남 |
//	| #주소 | < | :(우) | < |20
//	| ^ | < | ~예) 가나로 1¶101호 | < |
//
// The line with @ gives the columns' widths in millimetres, and a number after
// the last bar the row's height. A cell of < or ^ is merged with the one to its
// left or above. A cell is centred, unless : sets it to the left; # shades it,
// and ~ sets it, or a paragraph, in guide ink. ¶ starts a new paragraph in a
// cell, and a line of --- a new page.
//
// Marks say what a place reads once it is filled: ⟦new⟧ is added, ⟦old»new⟧
// replaces, and ⟦?⟧ frees the place. ‖ parts spellings that are equally right;
// with the old text among them, the value may be left to a person.
package sketch

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

const (
	millimetre = 283
	pageWidth  = 170 * millimetre
	lineHeight = 5 * millimetre
)

// The character shapes and alignments, by their place in the header.
const (
	plainInk = iota
	guideInk
	titleInk
)

const (
	alignLeft = iota
	alignCentre
)

type paragraph struct {
	Text       string
	Ink, Align int
	PageBreak  bool
	Table      *table
}

type table struct {
	Rows   [][]*cell // the cells that begin in each row
	widths []int
	grid   [][]*cell
}

type cell struct {
	Paragraphs                 []paragraph
	Row, Col, RowSpan, ColSpan int
	Width, Height              int
	Shaded                     bool
}

var mark = regexp.MustCompile(`⟦(?:([^»⟧]*)»)?([^⟧]*)⟧`)

// Form returns the blank form that a sketch draws, as HWPX.
func Form(sketch string) []byte { return pack(parse(mark.ReplaceAllString(sketch, "$1"))) }

func parse(sketch string) []paragraph {
	var body []paragraph
	var open *table
	pageBreak := false
	add := func(p paragraph) {
		p.PageBreak, pageBreak = pageBreak, false
		body, open = append(body, p), p.Table
	}
	for line := range strings.Lines(sketch) {
		switch line = strings.TrimRight(line, "\r\n"); {
		case line == "---":
			pageBreak, open = true, nil
		case strings.HasPrefix(line, "@ "):
			add(paragraph{Table: &table{widths: parseWidths(line[1:])}})
		case strings.HasPrefix(line, "|"):
			if open == nil {
				add(paragraph{Table: &table{}})
			}
			open.addRow(line)
		case strings.HasPrefix(line, "# "):
			add(paragraph{Text: line[2:], Ink: titleInk, Align: alignCentre})
		case strings.HasPrefix(line, "~"):
			add(paragraph{Text: line[1:], Ink: guideInk})
		default:
			add(paragraph{Text: line})
		}
	}
	return body
}

func parseWidths(line string) []int {
	var widths []int
	for field := range strings.FieldsSeq(line) {
		width, _ := strconv.Atoi(field)
		widths = append(widths, width*millimetre)
	}
	return widths
}

func (t *table) addRow(line string) {
	texts := strings.Split(line, "|")
	height, _ := strconv.Atoi(strings.TrimSpace(texts[len(texts)-1]))
	height = cmp.Or(height, 8) * millimetre
	texts = texts[1 : len(texts)-1]
	for len(t.widths) < len(texts) {
		t.widths = append(t.widths, pageWidth/len(texts))
	}
	row := len(t.grid)
	t.Rows, t.grid = append(t.Rows, nil), append(t.grid, make([]*cell, len(texts)))
	for col, text := range texts {
		var c *cell
		switch strings.TrimSpace(text) {
		case "<":
			if c = t.grid[row][col-1]; c.Row == row {
				c.ColSpan, c.Width = c.ColSpan+1, c.Width+t.widths[col]
			}
		case "^":
			if c = t.grid[row-1][col]; c.Col == col {
				c.RowSpan, c.Height = c.RowSpan+1, c.Height+height
			}
		default:
			c = newCell(strings.TrimSuffix(strings.TrimPrefix(text, " "), " "))
			c.Row, c.Col, c.Width, c.Height = row, col, t.widths[col], max(height, min(len(c.Paragraphs), len(text))*lineHeight)
			t.Rows[row] = append(t.Rows[row], c)
		}
		t.grid[row][col] = c
	}
}

func newCell(text string) *cell {
	c := &cell{RowSpan: 1, ColSpan: 1}
	text, c.Shaded = strings.CutPrefix(text, "#")
	text, isLeft := strings.CutPrefix(text, ":")
	for line := range strings.SplitSeq(text, "¶") {
		p := paragraph{Text: line, Align: alignCentre}
		if isLeft {
			p.Align = alignLeft
		}
		if guide, ok := strings.CutPrefix(line, "~"); ok && guide != "" && guide[0] != ' ' {
			p.Text, p.Ink = guide, guideInk
		}
		c.Paragraphs = append(c.Paragraphs, p)
	}
	return c
}

// Cols counts the table's columns.
func (t *table) Cols() int { return len(t.widths) }

// Width is that of all columns.
func (t *table) Width() int {
	total := 0
	for _, width := range t.widths {
		total += width
	}
	return total
}
