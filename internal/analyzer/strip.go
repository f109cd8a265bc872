package analyzer

import (
	"strings"

	"github.com/seogi/seogi/form"
)

// findStrips takes labels that are each followed by several like blanks as a
// table whose items are its columns.
func (g *grid) findStrips() {
	for _, first := range g.cells {
		cells, list := g.stripAfter(first), first.Address()+"/rows"
		if len(cells) < 2 || cells[0].strip != nil || len(g.stripAfter(g.below(first))) != len(cells) {
			continue
		}
		for index, label := 0, first; len(g.stripAfter(label)) == len(cells); index, label = index+1, g.below(label) {
			for column, c := range g.stripAfter(label) {
				c.strip = &form.Row{List: list, Index: index, Column: column}
			}
		}
	}
}

// stripAfter returns the blanks in a row that nothing but one label accounts for.
func (g *grid) stripAfter(label *cell) []*cell {
	if !label.is(roleLabel) || label.band != nil {
		return nil
	}
	var cells []*cell
	for c := g.right(label); c.takesValue() && c.Row() == label.Row(); c = g.right(c) {
		isSpokenFor := c.header != nil || c.pieceOf != nil || strings.Contains(c.text, "☎")
		isUnlike := len(cells) > 0 && 2*c.Width() < cells[0].Width()
		if isSpokenFor || isUnlike || c.Width() <= widestBox || !isDivided(g.left(c), c) {
			break
		}
		cells = append(cells, c)
	}
	return cells
}
