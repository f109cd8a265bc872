package writer

import (
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/lazy"
)

// A growth is a row that gets copies, with the targets that lie in them.
type growth struct {
	// cell is any cell of the row. It knows where the row has moved to.
	cell    *hwp.Cell
	copies  int
	targets []*target
}

// addRows copies the rows that the plan needs more of, and points their
// targets at the copies. It runs before any text is written, so the copies are
// as blank as the form.
func (p *pass) addRows() {
	growths := p.growths()
	if len(growths) == 0 {
		return
	}
	pages := p.doc.Pages()
	for _, g := range growths {
		if err := p.grow(g, pages); err != nil {
			p.dropAll(g.targets, p.Language.Format("the row could not be copied: %v", "행을 추가하지 못했습니다: %v", err))
			return
		}
	}
	p.noteNewPlaces()
	for _, g := range growths {
		p.warn("rows-added", g.cell.Address(), p.Language.Format(
			"the list is longer than the table; rows added below this one: %d", "목록이 표보다 길어 이 아래에 행을 %d개 추가했습니다", g.copies))
		if err := p.numberCopies(g); err != nil {
			p.dropAll(g.targets, p.Language.Format("the added rows could not be numbered: %v", "추가한 행에 번호를 매기지 못했습니다: %v", err))
		}
	}
}

func (p *pass) growths() []*growth {
	var growths []*growth
	for _, t := range p.targets {
		if t.addedRow == 0 {
			continue
		}
		cell, ok := t.place.(*hwp.Cell)
		if !ok {
			p.dropAll([]*target{t}, p.Language.Text("only a table's row can be added", "행 추가는 표 안에서만 할 수 있습니다"))
			continue
		}
		i := slices.IndexFunc(growths, func(g *growth) bool { return g.cell.Table() == cell.Table() && g.cell.Row() == cell.Row() })
		if i < 0 {
			i, growths = len(growths), append(growths, &growth{cell: cell})
		}
		growths[i].copies = max(growths[i].copies, t.addedRow)
		growths[i].targets = append(growths[i].targets, t)
	}
	return growths
}

func (p *pass) dropAll(targets []*target, message string) {
	for _, t := range targets {
		for _, f := range t.fills {
			p.drop(f.task, "bad-row", message)
		}
	}
}

// grow adds one row's copies. Pages is the document's length before any were.
func (p *pass) grow(g *growth, pages int) error {
	table, row := g.cell.Table(), g.cell.Row()
	if err := table.CloneRow(row, g.copies); err != nil {
		return err
	}
	for _, t := range g.targets {
		original := t.place.Paragraphs()[0].Cell()
		copied := table.At(row+t.addedRow, original.Col())
		if copied == nil || copied.Row() != row+t.addedRow {
			return fmt.Errorf("%s spans several rows", t.at)
		}
		t.place = copied
	}
	return p.letSplit(g.cell, pages)
}

// letSplit lets a cell's table continue on the next page if it now needs to.
func (p *pass) letSplit(cell *hwp.Cell, pages int) error {
	table := cell.Table()
	page := table.Host().Section().Page()
	outgrown := measureRows(table).span(0, table.Rows()) > page.Height-page.Top-page.Header-page.Bottom-page.Footer
	if table.Splits() || !outgrown && p.doc.Pages() <= pages {
		return nil
	}
	if err := table.SetSplits(); err != nil {
		return err
	}
	if outgrown && !table.Splits() {
		p.warn("table-overflows", cell.Address(), p.Language.Text(
			`the table is now taller than its page and cannot split; turn off "treat as character" in its properties`,
			`표가 한 쪽보다 길어졌지만 나눌 수 없습니다. 표 속성에서 "글자처럼 취급"을 꺼 주세요`))
	}
	return nil
}

// numberCopies continues the numbers that the form has printed down its rows.
func (p *pass) numberCopies(g *growth) error {
	table, row := g.cell.Table(), g.cell.Row()
	written := make(map[hwp.Place]bool, len(g.targets))
	for _, t := range g.targets {
		written[t.place] = true
	}
	for col := range table.Cols() {
		cell := table.At(row, col)
		if cell == nil || cell.Row() != row || cell.Col() != col || cell.RowSpan() > 1 || !countsRows(cell) {
			continue
		}
		number, _ := readRowNumber(cell.Text())
		for n := 1; n <= g.copies; n++ {
			copied := table.At(row+n, col)
			if written[copied] {
				continue
			}
			p.expected[copied] = number.plus(n)
			if err := copied.SetText(p.expected[copied]); err != nil {
				return err
			}
		}
	}
	return nil
}

// countsRows tells a row number from any other number: it is one more than the
// number above it, or a 1 with no number above it.
func countsRows(cell *hwp.Cell) bool {
	number, ok := readRowNumber(cell.Text())
	if !ok {
		return false
	}
	var previous rowNumber
	if above := cell.Table().At(cell.Row()-1, cell.Col()); above != nil {
		previous, _ = readRowNumber(above.Text())
	}
	return number.value == previous.value+1
}

// A rowNumber is a number as printed at the head of a row: 3, 03, 3., (3), ③.
type rowNumber struct {
	before, digits, after string
	value                 int
}

var rowNumberPattern = lazy.Regexp(`^(\s*\(?)(\d{1,4}|[①-⑳])([.)]?\s*)$`)

func readRowNumber(text string) (rowNumber, bool) {
	match := rowNumberPattern().FindStringSubmatch(text)
	if match == nil {
		return rowNumber{}, false
	}
	value, err := strconv.Atoi(match[2])
	if err != nil {
		circled, _ := utf8.DecodeRuneInString(match[2])
		value = int(circled-'①') + 1
	}
	return rowNumber{match[1], match[2], match[3], value}, true
}

// plus spells the number that comes n later, in the same style.
func (r rowNumber) plus(n int) string {
	value := r.value + n
	digits := strconv.Itoa(value)
	switch circled := r.digits[0] >= utf8.RuneSelf; {
	case circled && value <= 20:
		digits = string([]rune("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")[value-1])
	case r.digits[0] == '0':
		digits = fmt.Sprintf("%0*d", len(r.digits), value)
	}
	return r.before + digits + r.after
}
