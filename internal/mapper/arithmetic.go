package mapper

import (
	"slices"

	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// completeFigures works out the cells of a matrix that follow from its filled
// ones: totals, balances and rates.
func (m *mapper) completeFigures() {
	m.completeLettered()
	var matrices [][]*target
	byName := map[string]int{}
	for _, t := range m.targets {
		if t.Row == nil || t.isChoice() || len(t.RowHeaders) == 0 {
			continue
		}
		if _, known := byName[t.Row.List]; !known {
			byName[t.Row.List], matrices = len(matrices), append(matrices, nil)
		}
		matrices[byName[t.Row.List]] = append(matrices[byName[t.Row.List]], t)
	}
	for _, cells := range matrices {
		if !slices.ContainsFunc(cells, func(t *target) bool { return t.answered }) {
			continue
		}
		// A rate in a total row needs the totals beside it, which may come later.
		for range 2 {
			for _, t := range cells {
				if !t.answered {
					m.completeFigure(t, cells)
				}
			}
		}
	}
}

func (m *mapper) completeFigure(t *target, cells []*target) {
	columnName := func(t *target) vocab.Phrase { return t.label.main }
	rowName := func(t *target) vocab.Phrase { return m.read(t.RowHeaders[0]).main }
	var row, column []*target
	for _, other := range cells {
		switch {
		case !other.answered:
		case other.Row.Index == t.Row.Index && isUnder(other.ColumnHeaders, t.ColumnHeaders):
			row = append(row, other)
		case other.column() == t.column() && isUnder(other.RowHeaders, t.RowHeaders):
			column = append(column, other)
		}
	}
	expr, ok := byLetters(t.Label, row, func(t *target) string { return t.Label })
	if !ok && addsUp(columnName(t)) {
		expr, ok = byLetters(t.RowHeaders[0], column, func(t *target) string { return t.RowHeaders[0] })
	}
	if !ok {
		expr, ok = m.follow(columnName(t), rowName(t), m.figuresOf(row, columnName))
	}
	if !ok && !slices.ContainsFunc(column, func(other *target) bool { return other.inList }) {
		expr, ok = m.follow(rowName(t), columnName(t), m.figuresOf(column, rowName))
	}
	if ok {
		m.propose(t, expr, likely, m.Language.Text("worked out from the other figures of its table", "표의 다른 수치로 계산"))
	}
}

// isUnder reports whether headers include the wider ones over a total's own.
func isUnder(headers, total []string) bool {
	return len(total) < 2 || slices.Contains(headers, total[1])
}

// figuresOf reads filled cells as an item whose keys are their headers.
func (m *mapper) figuresOf(cells []*target, name func(*target) vocab.Phrase) *item {
	it := &item{}
	for _, t := range cells {
		if f := m.derived(&fact{}, name(t), t.ranked()[0].expr); f != nil && f.shape == korean.ShapeNumber {
			it.facts = append(it.facts, f)
		}
	}
	return it
}

// follow derives what a header names from the figures in line with it. Across is
// the cell's other header.
func (m *mapper) follow(name, across vocab.Phrase, figures *item) (formula.Expr, bool) {
	if name.Without("amount").Head().Sense != "total" {
		if len(name) == 0 || m.numberIn(figures, name) != nil {
			return formula.Expr{}, false
		}
		expr, ok := m.figure([]*item{figures}, name, 0)
		return asMoney(expr, name), ok
	}
	terms := slices.DeleteFunc(slices.Clone(figures.facts), func(f *fact) bool { return f.key.main.Has("total") })
	// With a tax among them, some figures are the sums of others.
	if slices.ContainsFunc(terms, func(f *fact) bool { return f.key.main.Has("supplyvalue") }) {
		terms = slices.DeleteFunc(terms, func(f *fact) bool { return !f.key.main.Has("supplyvalue", "tax") })
	}
	isUnlike := func(f *fact) bool { return !addsUp(f.key.main) || f.key.main.Has("quantity", "sales") }
	if len(terms) < 2 || !addsUp(across) || slices.ContainsFunc(terms, isUnlike) {
		return formula.Expr{}, false
	}
	return asMoney(sum(exprs(terms)), across), true
}

// addsUp reports whether figures of this name have a meaningful sum.
func addsUp(name vocab.Phrase) bool {
	return !name.Head().Class.IsAttribute() &&
		!name.Has("rate", "spentrate", "achieverate", "unitprice", "number", "ordinal", "average", "gpa", "dailywage", "hourlywage", "stake")
}
