package extract

import (
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// millimetre is in the units of a document.
const millimetre = 283

// A role is what a cell does in a filled table.
type role int

const (
	roleText          role = iota // not judged yet
	roleEmpty                     // nothing, or a frame or sample that nobody wrote over
	roleMark                      // a colon or hyphen between cells
	roleLabel                     // names other cells
	roleValue                     // is the filler's, all of it
	roleMixed                     // may hold values among the form's words
	roleLabelAndValue             // holds its own label, as on statutory forms
)

type cell struct {
	*hwp.Cell
	role   role
	text   string
	shaded bool
	// label is the text of the cell that names this one.
	label string
	// labelEnd is where the label ends in a cell that holds its own.
	labelEnd int
	// heads is set in a row of headers.
	heads bool
}

func (c *cell) is(roles ...role) bool { return c != nil && slices.Contains(roles, c.role) }

// A grid is a table whose cells are being judged.
type grid struct {
	lexicon
	table *hwp.Table
	of    map[*hwp.Cell]*cell
	// statutory is set where several cells hold their own label.
	statutory bool
}

var (
	mark      = pattern(`^[-－–~∼～:：/]$`)
	ordinal   = pattern(`^\(?\d{1,2}[.)]?$|^[①-⑳]$`)
	yearLabel = pattern(`^'?(?:19|20)?\d\d·?년도?(?:·?\(.*\))?$|^20\d\d$`)
	subHeader = pattern(`^\d·?(?:차|분기|단계)|^(?:19|20)\d\d년`)
	// A box caption names a digit of an amount or a piece of a date.
	boxCaption = pattern(`^(?:[조억만천백십]{1,2}|(?:빈칸|공란)·?수|연|[연년월일]·?(?i:y+|m+|d+)|(?:[연년]·*)?월·*일)$`)
	heading    = pattern(`^(?:[가나다라마바사]|\d)\.·*[가-힣 ]{2,12}(?:$|\n)`)
	ownLabel   = pattern(`(?m)^[^:：\n]{0,24}[가-힣A-Z)☎]·*[:：](?:[^/]|$)`)
)

// judgeTable gives each cell of a table its role, and adds it to cells.
func judgeTable(table *hwp.Table, lex lexicon, fields map[*hwp.Paragraph][]*hwp.Field, cells map[*hwp.Cell]*cell) {
	g := grid{lexicon: lex, table: table, of: cells}
	ownLabels := 0
	rows := make([][]*cell, table.Rows())
	for _, source := range table.Cells() {
		c := &cell{Cell: source, text: tidyValue(source.Text())}
		if fill, ok := source.Fill(); ok {
			c.shaded = min(fill.R, fill.G, fill.B) < 250
		}
		c.role = g.ownRole(c)
		if slices.ContainsFunc(c.Paragraphs(), func(p *hwp.Paragraph) bool { return len(fields[p]) > 0 }) {
			c.role = roleMixed
		}
		if c.is(roleText) && !isCentred(c) && g.labelLength(c.Text()) > 0 {
			ownLabels++
		}
		cells[source] = c
		if c.Row() < len(rows) {
			rows[c.Row()] = append(rows[c.Row()], c)
		}
	}
	g.statutory = ownLabels > 1
	for _, row := range rows {
		markScale(row)
		headers := g.headersIn(row)
		for _, c := range row {
			c.heads = slices.Contains(headers, c)
			switch {
			case c.is(roleText) && len(headers) > 0, c.is(roleEmpty) && c.heads && c.text != "":
				c.role = roleLabel
			case c.is(roleText):
				c.role = g.roleInRow(c, row)
			}
			if label := g.labelOf(c); label != nil && c.is(roleValue, roleMixed) {
				c.label = tidyLabel(label.text)
			}
		}
	}
}

// ownRole judges a cell by its content alone.
func (g grid) ownRole(c *cell) role {
	raw := c.Text()
	switch {
	case c.text == "":
		return roleEmpty
	case mark().MatchString(c.text):
		return roleMark
	case boxCaption().MatchString(c.text) && g.table.Rows() > 1:
		return roleLabel
	case g.isLetterBox(c):
		return roleValue
	case g.asks(c.text) && !strings.ContainsAny(raw, "0123456789:") && openGap().MatchString(raw) &&
		!frame().MatchString(raw) && !hasMarks(raw) && isCentred(c):
		return roleLabel // 참여기간(  년  월)
	case hasMarks(raw) && (!g.asks(c.text) || !c.shaded) || seal().MatchString(raw) ||
		length(c.text) < 30 && (framedQuantity().MatchString(raw) || signedAmount().MatchString(raw)):
		return roleMixed
	case c.shaded && strings.Contains(c.text, "(주)"):
		return roleText
	case (c.shaded && (!g.isSpecific(c.text) || yearLabel().MatchString(c.text) || !strings.ContainsAny(c.text, "0123456789")) ||
		spread().MatchString(bareSpaced(c.text)) && !frame().MatchString(c.text) && !g.isSpreadName(c)) && !ownLabel().MatchString(raw):
		return roleLabel
	case strings.HasSuffix(c.text, ":") && !strings.Contains(c.text, "\n") && strings.Count(c.text, ":") == 1 && length(c.text) < 20:
		return roleLabel
	case ownLabel().MatchString(raw) || g.opensWithBracketLabel(c.text):
		return roleMixed
	case g.asks(c.text) && !frame().MatchString(c.text):
		return roleText
	case !slices.ContainsFunc(c.Paragraphs(), func(p *hwp.Paragraph) bool { return !inGuideInk(p, 0, len(p.Text())) }):
		return roleEmpty
	case isFormText(raw) && (strings.Contains(c.text, "\n") || openGap().MatchString(raw)) && !frame().MatchString(raw):
		return roleMixed
	case isFormText(raw):
		return roleEmpty
	}
	return roleText
}

// bareSpaced is a label without its remarks, spaced as it was.
func bareSpaced(text string) string { return strings.TrimSpace(remark().ReplaceAllString(text, "")) }

// isSpreadName tells a name that is typed as 김 하 늘 from a label.
func (g grid) isSpreadName(c *cell) bool {
	name := korean.Letters(c.text)
	return korean.LooksLikePerson(name) && !g.knows(name) && g.left(c) != nil && g.Parse(g.left(c).text).Has("personname", "ceo")
}

// isLetterBox reports whether c is one of a run of boxes that hold a letter each.
func (g grid) isLetterBox(c *cell) bool {
	isBox := func(n *hwp.Cell) bool {
		return n != nil && n.Width() < 11*millimetre && n.RowSpan() == c.RowSpan() && length(strings.TrimSpace(n.Text())) < 2
	}
	if korean.IsHangul([]rune(c.text)[0]) && (frame().MatchString(c.text) || g.table.Rows() > 1) {
		return false
	}
	return !c.shaded && isBox(c.Cell) && korean.Letters(c.text) != "" &&
		(isBox(g.table.At(c.Row(), c.Col()-1)) || isBox(g.table.At(c.Row(), c.Col()+c.ColSpan())))
}

func (g grid) at(row, col int) *cell { return g.of[g.table.At(row, col)] }

// left and right look past marks, and past cells too thin to write in.
func (g grid) left(c *cell) *cell {
	n := g.at(c.Row(), c.Col()-1)
	for n.isFiller() {
		n = g.at(c.Row(), n.Col()-1)
	}
	return n
}

func (g grid) right(c *cell) *cell {
	n := g.at(c.Row(), c.Col()+c.ColSpan())
	for n.isFiller() {
		n = g.at(c.Row(), n.Col()+n.ColSpan())
	}
	return n
}

func (c *cell) isFiller() bool { return c.is(roleMark) || c.is(roleEmpty) && c.Width() < 3*millimetre }

// markScale makes labels of a row of numbers that count on in even steps, as the
// months over a timetable do. The boxes of a number never hold two digits.
func markScale(row []*cell) {
	var numbers []*cell
	var values []int
	for _, c := range row {
		if n, err := strconv.Atoi(c.text); err == nil && n <= 100 {
			numbers, values = append(numbers, c), append(values, n)
		}
	}
	even := 0
	for i := 2; i < len(values); i++ {
		if step := values[i] - values[i-1]; (step == 1 || step == 10) && step == values[i-1]-values[i-2] {
			even++
		}
	}
	if even > 4 && slices.Max(values) > 9 {
		for _, c := range numbers {
			c.role = roleLabel
		}
	}
}

// headersIn returns the cells of a row that name the columns under them, if it
// is a row of headers.
func (g grid) headersIn(row []*cell) []*cell {
	// Empty gutters part tables that stand side by side.
	row = slices.DeleteFunc(slices.Clone(row), func(c *cell) bool { return c.text == "" && c.Width() < 7*millimetre })
	for len(row) > 3 && row[0].RowSpan() > row[len(row)-1].RowSpan() {
		row = row[1:] // the caption of the whole block
	}
	if g.readsAsHeaders(row) || g.standsOverValues(row) {
		return row
	}
	return nil
}

// standsOverValues tells a row of known words from pairs of label and value by
// the row below, which has no label where a pair would have one.
func (g grid) standsOverValues(row []*cell) bool {
	known, overValue := 0, false
	for i, c := range row {
		below, header := g.at(c.Row()+c.RowSpan(), c.Col()), g.headerOver(c)
		if c.text == "" || length(c.text) > 24 || g.isSpecific(c.text) && !g.knows(c.text) || hasMarks(c.text) || g.statutory && !isCentred(c) ||
			below == nil || below.Col() != c.Col() || header != nil && header.heads && header.ColSpan() == c.ColSpan() {
			return false
		}
		if c.is(roleLabel) || g.knows(c.text) {
			known++
		}
		overValue = overValue || i%2 == 0 && (below.text == "" || g.isSpecific(below.text))
	}
	return len(row) > 2 && overValue && 3*known >= 2*len(row) && row[0].shaded == row[1].shaded
}

func (g grid) readsAsHeaders(row []*cell) bool {
	labels, others := 0, 0
	for i, c := range row {
		switch {
		case c.is(roleLabel) || c.is(roleText) && (g.asks(c.text) || yearLabel().MatchString(c.text) && len(row) > 2):
			labels++
		case c.is(roleText) && g.knows(c.text), c.is(roleEmpty) && i == 0, c.is(roleMixed, roleEmpty) && g.knows(c.text):
		case c.is(roleText) && !g.isSpecific(c.text) && length(c.text) < 20:
			others++
		default:
			return false
		}
	}
	if len(row) < 2 || row[0].shaded && !row[len(row)-1].shaded {
		return false
	}
	return labels > 2*others && 2*labels > len(row)
}

// headerOver returns the header of c's column, if it stands in a row of headers.
func (g grid) headerOver(c *cell) *cell {
	for up := g.at(c.Row()-1, c.Col()); up != nil; up = g.at(up.Row()-1, c.Col()) {
		if up.Col()+up.ColSpan() < c.Col()+c.ColSpan() || up.ColSpan() == g.table.Cols() {
			return nil
		}
		if !up.is(roleLabel) {
			continue
		}
		left, right := g.left(up), g.right(up)
		if up.heads || right.is(roleLabel) && (left == nil || !left.is(roleValue)) ||
			right == nil && left.is(roleLabel) && left.Row()+left.RowSpan() <= c.Row() {
			return up
		}
	}
	return nil
}

// labelOf returns the cell that names c, beside it or above it.
func (g grid) labelOf(c *cell) *cell {
	if header := g.headerOver(c); header != nil {
		return header
	}
	if left := g.left(c); left.is(roleLabel) {
		return left
	}
	if up := g.at(c.Row()-1, c.Col()); up.is(roleLabel) && up.Col() == c.Col() && up.ColSpan() == c.ColSpan() {
		return up
	}
	return nil
}

// roleInRow judges a cell of plain text by its neighbours, of which those to
// the left and above are judged already.
func (g grid) roleInRow(c *cell, row []*cell) role {
	left, right, header := g.left(c), g.right(c), g.headerOver(c)
	specific := g.isSpecific(c.text)
	answersLeft := left.is(roleLabel) && left.RowSpan() == c.RowSpan()
	// A label that is set off, or is no header itself, asks for the cell beside it.
	setOff := answersLeft && (left.shaded || isCentred(left))
	besideLabel := answersLeft && header != nil && !g.left(header).is(roleLabel)
	betweenLabels := answersLeft && left.shaded && (right == nil || right.shaded)
	switch {
	case c.Name() != "" && !g.asks(c.text):
		return roleValue
	case yearLabel().MatchString(c.text) && (right != nil && yearLabel().MatchString(right.text) || left.is(roleLabel) && yearLabel().MatchString(left.text)):
		return roleLabel
	case header == nil && !setOff && g.holdsOwnLabel(c):
		return roleLabelAndValue
	case answersLeft && korean.LooksLikePerson(c.text) && g.Parse(left.text).Has("personname"):
		return roleValue
	case g.namesAttribute(c.text) && right.is(roleText, roleValue) && !g.asks(right.text), g.isBilingualLabel(c.text):
		return roleLabel
	case header == nil && !answersLeft && heading().MatchString(c.text):
		return roleLabel
	case header == nil && right.is(roleText) && g.knows(c.text) && g.Parse(c.text).Head().Class == vocab.Facet && g.isSpecific(right.text):
		return roleLabel // 성명 | 한글 | 김가나
	case header != nil && !besideLabel:
		return g.roleInColumn(c, header, row)
	case g.asks(c.text) && (!betweenLabels || g.namesAttribute(c.text)):
		return roleLabel
	case left.is(roleLabel) && (specific || right == nil || answersLeft && !right.is(roleEmpty)):
		return roleValue
	case left.is(roleLabel) && right.is(roleLabel) && !g.knows(c.text):
		return roleValue
	case left.is(roleValue) && specific && !right.is(roleEmpty):
		return roleValue
	case left.is(roleMixed) && specific && !hasMarks(left.text) && length(c.text) > 5 && !dateLine().MatchString(c.text):
		return roleValue
	case left == nil && right == nil && g.labelOf(c) != nil && g.knows(g.labelOf(c).text) && length(c.text) > 15:
		return roleValue
	case length(bare(c.text)) < 30 && !sentence().MatchString(c.text) && !dateLine().MatchString(c.text):
		return roleLabel
	}
	return roleMixed
}

// holdsOwnLabel reports whether c opens with its label, and notes where that ends.
func (g grid) holdsOwnLabel(c *cell) bool {
	if isCentred(c) {
		return false
	}
	c.labelEnd = g.labelLength(c.Text())
	if c.labelEnd > 0 || !g.statutory {
		return c.labelEnd > 0
	}
	// Among cells that do, a first line or a word that asks is label enough.
	label, value, ok := strings.Cut(c.Text(), "\n")
	if !ok {
		at := max(strings.LastIndexByte(c.Text(), ' '), 0)
		label, value = c.Text()[:at], c.Text()[at:]
		ok = g.asks(label) && length(label) > 1 && !g.asks(c.text) && remark().FindString(c.text) == ""
	}
	value = tidyValue(value)
	if ok && length(bare(label)) < 20 && !g.isSpecific(label) && !heading().MatchString(label) &&
		!isFormText(value) && !isTranslation(value) && !g.namesAttribute(value) {
		c.labelEnd = len(label)
	}
	return c.labelEnd > 0
}

// roleInColumn tells a value under a header from the printed name of its row.
func (g grid) roleInColumn(c, header *cell, row []*cell) role {
	opensRow := !slices.ContainsFunc(row, func(n *cell) bool { return n.Col() < c.Col() && n.is(roleValue) })
	if !opensRow {
		return roleValue
	}
	alone := !slices.ContainsFunc(row, func(n *cell) bool { return n.Col() > c.Col() && n.is(roleText, roleValue) })
	head := g.Parse(bare(header.text)).Head().Sense
	switch {
	case g.right(header) != nil && yearLabel().MatchString(g.right(header).text) && !yearLabel().MatchString(header.text) && !g.isSpecific(c.text):
		return roleLabel // a matrix of years
	case ordinal().MatchString(c.text) && !boxCaption().MatchString(header.text) && (g.left(c) == nil || head == "ordinal" || head == "number"):
		return roleLabel
	case yearLabel().MatchString(c.text) && g.left(c) == nil && alone:
		return roleLabel
	case subHeader().MatchString(c.text) && header.ColSpan() > c.ColSpan():
		return roleLabel
	case g.isSpecific(c.text):
		return roleValue
	case g.asks(c.text), alone && g.right(c) != nil && (!g.left(c).is(roleLabel) || g.left(c).RowSpan() > c.RowSpan()):
		return roleLabel
	case g.left(c) == nil && (strings.HasPrefix(korean.Letters(header.text), "구분") || c.RowSpan() > 1):
		return roleLabel
	}
	return roleValue
}

func isCentred(c *cell) bool {
	align := c.Paragraphs()[0].Style().Align
	return align == hwp.Center || align == hwp.Spread
}
