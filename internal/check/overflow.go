package check

import "github.com/seogi/seogi/internal/writer"

// findOverflows reports the cells whose text has outgrown them.
func (c *checker) findOverflows() {
	for _, table := range c.doc.Tables() {
		for _, cell := range writer.Overflowing(table) {
			// Forms often let their own wording set the height of a row.
			typed := !isShaded(cell) && leftOf(cell) != nil && c.words.Parse(leftOf(cell).Text()).Head().Class.IsAttribute() && len(c.blanksAt[cell.Address()]) == 0
			if c.edited(cell) || typed {
				c.report(cell.Address(), Finding{Code: "overflow", Text: cell.Text(), Message: c.Text(
					"the text is too long for its cell, so the row grows", "글이 칸보다 길어 줄 높이가 늘어납니다")})
			}
		}
	}
}
