package source

import (
	"slices"

	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// pairs are rows that each hold a key with its value beside it.
type pairs struct {
	sheet *sheet
	rows  []row
	pairColumns
}

// pairColumns says which columns hold what. One that is absent is -1.
type pairColumns struct {
	group, key, value int
	secondKey         int  // of rows that hold two pairs
	named             bool // by a header, so that other columns are known to be remarks
}

var (
	keyHeading    = lazy.Regexp(`^(항목명?|구분|키|필드명?|속성|key|field|item|name|label|property)$`)
	valueHeading  = lazy.Regexp(`^(값|내용|입력값?|(입력|작성|기재)(내용|란)|데이터|정보|value|content|data)$`)
	remarkHeading = lazy.Regexp(`^(|비고|설명|(작성)?예시?|메모|필수(여부)?|번호|순번|연번|no|notes?|remarks?|comments?|description)$`)
	groupHeading  = lazy.Regexp(`^(구분|분류|그룹|group|section|category)$`)
	sectionMark   = lazy.Regexp(`^[■□▣◆◇●▶◎]\s*(.+)$`)
)

// namedPairColumns reads a header such as 항목, 값, 비고.
func namedPairColumns(header row) (pairColumns, bool) {
	c := pairColumns{group: -1, key: -1, value: -1, secondKey: -1, named: true}
	for column, text := range header.cells() {
		switch text = korean.Letters(text); {
		case c.key < 0 && c.value < 0 && (text == "값" || text == "value"):
			c.value = column
		case c.key < 0 && c.value >= 0 && keyHeading().MatchString(text):
			c.key = column
		case c.value < 0 && keyHeading().MatchString(text):
			c.group, c.key = max(c.group, c.key), column
		case c.key < 0 && groupHeading().MatchString(text):
			c.group = column
		case c.key >= 0 && c.value < 0 && valueHeading().MatchString(text):
			c.value = column
		case !remarkHeading().MatchString(text):
			return c, false
		}
	}
	return c, c.value >= 0 && c.key >= 0
}

func (s *sheet) newPairs(rows []row) *pairs {
	top := max(slices.IndexFunc(rows, func(r row) bool { return !isLone(r) }), 0)
	if columns, ok := namedPairColumns(rows[top]); ok {
		return &pairs{s, slices.Delete(slices.Clone(rows), top, top+1), columns}
	}
	var used []int // spacer columns and merges leave some empty
	for column := leftEdge(rows); len(used) < 4 && column < sampleSize; column++ {
		if firstFilled(columnOf(rows, column)) >= 0 {
			used = append(used, column)
		}
	}
	holdsLabels := func(i int) bool { return i+1 < len(used) && meanScore(columnOf(rows, used[i])) >= likeWord/2 }
	c := pairColumns{group: -1, key: leftEdge(rows), value: leftEdge(rows) + 1, secondKey: -1}
	switch {
	case holdsLabels(2):
		c.value, c.secondKey = used[1], used[2]
	case holdsLabels(1):
		c.group, c.key, c.value = used[0], used[1], used[2]
	case len(used) > 1:
		c.value = used[1]
	}
	return &pairs{s, rows, c}
}

// collect adds the facts to c, as members of a group.
func (p *pairs) collect(c *collector, group string) error {
	var section, subgroup string
	for _, r := range p.rows {
		if name := p.sheet.sectionName(r); name != "" {
			section, subgroup = keyOf(name), ""
			continue
		}
		cells := r.cells()
		label, outer := cellAt(cells, p.key), cellAt(cells, p.group)
		switch {
		case label == "" && outer != "": // a key as wide as both columns
			label, subgroup = outer, ""
		case outer != "":
			subgroup = keyOf(outer)
		}
		if err := p.collectRow(c, r, keyOf(label), under(under(group, section), subgroup)); err != nil {
			return err
		}
	}
	return nil
}

func (p *pairs) collectRow(c *collector, r row, key, group string) error {
	cells := r.cells()
	for column := p.value; column < len(cells); column++ {
		at := position{r.number, column}
		switch {
		case cells[column] == "":
			continue
		case column == p.secondKey:
			key = keyOf(cells[column])
			continue
		case column > p.value && p.sheet.delimited && splitNumber(cells[column-1], cells[column]):
			return p.sheet.errorAt(at, tooManyCells)
		case column > p.value && p.named:
			return nil
		case key == "" || column > p.value && (p.secondKey < 0 || column < p.secondKey):
			key = at.String() // a value without a label is listed as unused, under its address
		}
		if err := c.add(p.sheet, at, under(group, key), cells[column]); err != nil {
			return err
		}
		key = ""
	}
	return nil
}

var (
	endsInDigit = lazy.Regexp(`\d$`)
	thousands   = lazy.Regexp(`^\d{3}(\D|$)`)
)

// splitNumber reports whether two cells are one amount that lacked its quotes.
func splitNumber(left, right string) bool {
	return endsInDigit().MatchString(left) && thousands().MatchString(right)
}

// sectionName returns the name of a row that heads the pairs below it, or "".
func (s *sheet) sectionName(r row) string {
	if !isLone(r) {
		return ""
	}
	column := firstFilled(r.cells())
	text := r.cells()[column]
	for _, mark := range []*lazy.Pattern{bracketed(), sectionMark()} {
		if match := mark.FindStringSubmatch(text); match != nil {
			return match[1]
		}
	}
	if s.mergeFrom(position{r.number, column}).last.column > column && isLabel(text) {
		return text
	}
	return ""
}
