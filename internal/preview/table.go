package preview

import "github.com/seogi/seogi/hwp"

// A grid is a table with the edges of its rows and columns worked out. Files
// store the sizes of cells only.
type grid struct {
	*hwp.Table
	rows   [][]*hwp.Cell // the cells that start in each
	xs, ys []int
}

// A span is the size of a cell along one axis.
type span struct{ from, to, length int }

func newGrid(t *hwp.Table) *grid {
	g := &grid{Table: t, rows: make([][]*hwp.Cell, t.Rows())}
	var across, down []span
	for _, c := range t.Cells() {
		if t.At(c.Row(), c.Col()) != c {
			continue // outside the grid, or under another cell
		}
		g.rows[c.Row()] = append(g.rows[c.Row()], c)
		across = append(across, span{c.Col(), min(c.Col()+c.ColSpan(), t.Cols()), c.Width()})
		down = append(down, span{c.Row(), min(c.Row()+c.RowSpan(), t.Rows()), c.Height()})
	}
	g.xs, g.ys = edges(across, t.Cols()), edges(down, t.Rows())
	return g
}

// edges returns where each of n tracks starts, and last where all end. Each
// edge lies as near the start as the cells that end there allow.
func edges(spans []span, n int) []int {
	ending := make([][]span, n+1)
	for _, s := range spans {
		ending[s.to] = append(ending[s.to], s)
	}
	at := make([]int, n+1)
	for i := 1; i <= n; i++ {
		at[i] = at[i-1]
		for _, s := range ending[i] {
			at[i] = max(at[i], at[s.from]+s.length)
		}
	}
	return at
}

func (g *grid) width() int { return g.xs[len(g.xs)-1] }

// page returns the page on which a row starts, or 0 if no cell starts in it.
func (g *grid) page(row int) int {
	if len(g.rows[row]) == 0 {
		return 0
	}
	return g.rows[row][0].Paragraphs()[0].Page()
}

// pageEnd returns the first row after from that is on a later page, and that no
// merged cell reaches into.
func (g *grid) pageEnd(from int) int {
	reach := from + 1
	for row := from; row < len(g.rows); row++ {
		if row >= reach && g.page(row) > g.page(from) {
			return row
		}
		for _, c := range g.rows[row] {
			reach = max(reach, row+c.RowSpan())
		}
	}
	return len(g.rows)
}

var cellAligns = map[hwp.VerticalAlign]string{hwp.Top: "vertical-align:top", hwp.Bottom: "vertical-align:bottom"}

// table draws the rows from..to. It is a presentation: most tables in forms
// only lay the page out, and each spot says its own label.
func (p *painter) table(g *grid, from, to int) {
	p.out.WriteString(`<table role="presentation"><colgroup>`)
	for col := range g.Cols() {
		p.printf(`<col class="%s">`, p.classes.of("width:"+px(max(g.xs[col+1]-g.xs[col], 1))))
	}
	p.out.WriteString("</colgroup>")
	for row := from; row < to; row++ {
		p.printf(`<tr class="%s">`, p.classes.of("height:"+px(g.ys[row+1]-g.ys[row])))
		for _, c := range g.rows[row] {
			p.cell(c)
		}
		p.out.WriteString("</tr>")
	}
	p.out.WriteString("</table>")
}

func (p *painter) cell(c *hwp.Cell) {
	lines, pad := c.Borders(), c.Padding()
	fill, filled := c.Fill()
	if pad.Left+pad.Right >= c.Width() { // some cells store a padding that no program applies
		pad.Left, pad.Right = 0, 0
	}
	// A border takes room in CSS, half of it from each cell, and none in Hancom.
	inside := func(padding int, b hwp.Border) int { return max(padding-lineWidth(b)*unitsPerPixel/2, 0) }
	p.printf(`<td data-at="%s" class="%s%s"`, c.Address(), p.classes.of(
		"padding:"+px(inside(pad.Top, lines.Top), inside(pad.Right, lines.Right), inside(pad.Bottom, lines.Bottom), inside(pad.Left, lines.Left)),
		border("border-top", lines.Top), border("border-right", lines.Right), border("border-bottom", lines.Bottom), border("border-left", lines.Left),
		when(filled, "background-color:"+rgb(fill)), cellAligns[c.VerticalAlign()],
	), when(c.Diagonal(), " diagonal"))
	if c.RowSpan() > 1 || c.ColSpan() > 1 {
		p.printf(` rowspan="%d" colspan="%d"`, c.RowSpan(), c.ColSpan())
	}
	p.out.WriteByte('>')
	if m, ok := p.marks.cells[c]; ok {
		p.out.WriteString("<span")
		p.spotAttributes(m, " whole")
		p.out.WriteString("</span>")
	}
	p.list(c.Paragraphs())
	p.out.WriteString("</td>")
}
