package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/shape"
)

// matchMarks answers the rows of a rating table, whose columns are the options
// and whose empty cells take a mark.
func (m *mapper) matchMarks() {
	for i, first := range m.targets {
		if first.Row == nil || len(first.RowHeaders) == 0 || i > 0 && first.sharesRow(m.targets[i-1]) {
			continue
		}
		var row []*target
		var options []string
		for _, t := range m.targets[i:] {
			if !first.sharesRow(t) {
				break
			}
			if t.isOpen() && t.Gaps[0].Mode == form.ModeCell && t.Sample == "" {
				row, options = append(row, t), append(options, t.Label)
			}
		}
		question := m.read(first.RowHeaders[0]).main
		for _, f := range m.facts {
			if len(row) < 2 || f.shape != korean.ShapeText && f.shape != korean.ShapeYesNo || m.coverage(f.key.main, question) < 0.85 {
				continue
			}
			if option, fit := shape.Choose(options, f.text); fit >= shape.FitExact {
				for _, t := range row {
					t.taken = true
				}
				m.propose(row[option], formula.Call("mark", formula.Literal(f.text), f.expr),
					likely, m.Language.Format("%s chooses an option", "%s 값으로 선택", f.name))
			}
		}
	}
}

func (t *target) sharesRow(other *target) bool {
	return t.Row != nil && other.Row != nil && t.Row.List == other.Row.List && t.Row.Index == other.Row.Index
}

// matchMarkedItems marks the cells whose headers are the items of a plain list: under
// 고혈압 and 당뇨병, in the row that reads most like the list's key.
func (m *mapper) matchMarkedItems() {
	for _, f := range m.facts {
		if len(f.items) == 0 || m.used[f.items[0].name] {
			continue
		}
		var cells []*target
		for _, item := range f.items {
			if t := m.cellForItem(item); t != nil {
				cells = append(cells, t)
			}
		}
		if len(cells) < len(f.items) || slices.ContainsFunc(cells, func(t *target) bool { return t.Row.List != cells[0].Row.List }) {
			continue
		}
		for i, t := range cells {
			mark := formula.Call("mark", formula.Literal(f.items[i].text), f.items[i].expr)
			t.taken = m.propose(t, mark, probable, m.Language.Format("%s chooses an option", "%s 값으로 선택", f.name))
		}
		m.used[f.name] = true
	}
}

// cellForItem returns the one narrow cell that has an item for a header, or whose other header suits it best.
func (m *mapper) cellForItem(item *fact) (best *target) {
	const mostRoom = 12
	name, top, second := korean.Letters(item.text), 0.0, 0.0
	for _, t := range m.targets {
		if t.Row == nil || len(t.RowHeaders) == 0 || !t.isOpen() || t.Gaps[0].Mode != form.ModeCell || t.Sample != "" || t.Expects.Room > mostRoom {
			continue
		}
		other := t.Label
		if korean.Letters(t.Label) == name {
			other = t.RowHeaders[0]
		} else if korean.Letters(t.RowHeaders[0]) != name {
			continue
		}
		words := m.read(other).main
		score := sharedLetters(other, item.key.text) + 0.1*oneIf(words.Has("state"))
		if second = max(second, min(score, top)); score > top {
			best, top = t, score
		}
	}
	if top <= second {
		return nil
	}
	return best
}
