package model

// Pages is an estimate of how a document falls onto pages, counted from 1.
type Pages struct {
	Count      int
	Paragraphs map[*Paragraph]int // where each paragraph of a body starts
	Cells      map[*Cell]int      // where each cell of a table in a body starts
}

// Of returns the page on which a paragraph starts.
func (pages *Pages) Of(p *Paragraph) int {
	for ; p.List.Host != nil; p = p.List.Host {
		if page, ok := pages.Cells[p.List.Cell]; ok {
			return page
		}
	}
	return pages.Paragraphs[p]
}

// Paginate estimates the pages. Files store no page numbers, but each stored
// line knows its distance from the top of its page, so a line that is no lower
// than the one before it starts a new page or column. Where there are no
// stored lines, and for tables, heights are added up.
func (d *Document) Paginate() *Pages {
	pages := &Pages{Paragraphs: map[*Paragraph]int{}, Cells: map[*Cell]int{}}
	for _, s := range d.Sections {
		page := s.Page
		f := flow{pages: pages, styles: &d.Styles, columns: 1}
		f.room = max(page.Height-page.Top-page.Bottom-page.Header-page.Footer, minTextWidth)
		f.newPage()
		for i, p := range s.Body.Paragraphs {
			if i > 0 && (p.PageBreak || d.Styles.Paras[p.Style].PageBreak) {
				f.newPage()
			}
			f.place(p)
		}
	}
	return pages
}

// A flow is the position reached in one section.
type flow struct {
	pages           *Pages
	styles          *Styles
	room            int // height of a page's body
	column, columns int
	lineTop         int // of the last stored line in this column, or -1
	y               int // where the next line would go
}

func (f *flow) newPage() {
	f.pages.Count++
	f.column, f.lineTop, f.y = 0, -1, 0
}

func (f *flow) newColumn() {
	f.lineTop, f.y = -1, 0
	if f.column++; f.column >= f.columns {
		f.newPage()
	}
}

// advance moves down by height, over as many columns as that takes.
func (f *flow) advance(height int) {
	y := f.y + height
	if y > f.room {
		turns := (y - 1) / f.room
		f.pages.Count += (f.column + turns) / f.columns
		f.column, f.lineTop = (f.column+turns)%f.columns, -1
		y -= turns * f.room
	}
	f.y = y
}

// fit turns to the next column if something unbreakable has no room here.
func (f *flow) fit(height int) {
	if f.y > 0 && f.y+height > f.room {
		f.newColumn()
	}
}

func (f *flow) place(p *Paragraph) {
	for c := range p.Controls() {
		if c.Columns > 0 && c.Columns != f.columns {
			// A new set of columns measures its lines from its own top.
			f.column, f.columns, f.lineTop = 0, c.Columns, -1
		}
	}
	top := f.placeLines(p)
	for c := range p.Controls() {
		if t := c.Table; t != nil && t.pushesText() {
			f.y = min(top, f.y)
			f.placeTable(t)
			top = f.y
		}
	}
}

// placeLines places the paragraph's lines and returns the top of the last.
// Stale lines are still the best guide to where the paragraph starts.
func (f *flow) placeLines(p *Paragraph) int {
	if len(p.Lines) == 0 {
		height, spacing := p.textHeight(f.styles)
		if height <= f.room || p.Text() == "" {
			f.fit(height - spacing)
			height = min(height, f.room-f.y)
		}
		f.pages.Paragraphs[p] = f.pages.Count
		top := f.y
		f.advance(height)
		return top
	}
	for i, line := range p.Lines {
		if line.Continues && i > 0 {
			continue
		}
		if line.Y <= f.lineTop {
			f.newColumn()
		}
		if i == 0 {
			f.pages.Paragraphs[p] = f.pages.Count
		}
		f.lineTop, f.y = line.Y, line.Y+line.Height+line.Spacing
	}
	return f.lineTop
}

func (f *flow) placeTable(t *Table) {
	tops := t.rowTops(f.styles)
	if t.Split == SplitNever {
		f.fit(tops[t.Rows])
		for _, c := range t.Cells {
			f.pages.Cells[c] = f.pages.Count
		}
		f.y += tops[t.Rows]
		return
	}
	rowPages := make([]int, t.Rows+1)
	for row := range t.Rows {
		height := tops[row+1] - tops[row]
		if t.Split == SplitBetweenCells {
			f.fit(height)
		}
		rowPages[row] = f.pages.Count
		f.advance(height)
	}
	rowPages[t.Rows] = f.pages.Count
	for _, c := range t.Cells {
		f.pages.Cells[c] = rowPages[min(c.Row, t.Rows)]
	}
}
