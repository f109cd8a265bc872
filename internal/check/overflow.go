package check

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/writer"
)

// findOverflows reports the cells that their values have outgrown. Forms often
// let their own wording set the height of a row, so only values count.
func (c *checker) findOverflows() {
	for _, table := range c.doc.Tables() {
		for _, cell := range writer.Overflowing(table) {
			if c.holdsOnlyAValue(cell) {
				c.report(cell.Address(), Finding{Code: "overflow", Text: cell.Text(), Message: c.Text(
					"the text is too long for its cell, so the row grows", "글이 칸보다 길어 행 높이가 늘어납니다")})
			}
		}
	}
}

func (c *checker) holdsOnlyAValue(cell *hwp.Cell) bool {
	if slices.ContainsFunc(c.blanksAt[cell.Address()], func(b *form.Blank) bool { return !b.Printed }) {
		return false
	}
	if !slices.ContainsFunc(cell.Paragraphs(), func(p *hwp.Paragraph) bool { return p.Text() != "" && !c.edited(p) }) {
		return true
	}
	label := leftOf(cell)
	return label != nil && !isShaded(cell) && c.isDetail(label.Text()) && !c.isDetail(cell.Text())
}

// isDetail reports whether text is a label such as 주소 or 회사명.
func (c *checker) isDetail(text string) bool { return c.words.Parse(text).Head().Class.IsAttribute() }
