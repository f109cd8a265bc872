package mapper

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// fillTotals sums, in a total row, the items that were placed under its headers.
func (m *mapper) fillTotals(fit fitting, row []*target, placed map[*item][]string) {
	var items []*item
	for _, it := range fit.list.items {
		if headers, ok := placed[it]; ok && !slices.ContainsFunc(row[0].RowHeaders, func(h string) bool {
			return !m.read(h).main.Has("total", "tax", "supplyvalue") && !slices.Contains(headers, h)
		}) {
			items = append(items, it)
		}
	}
	for _, t := range row {
		s, ok := fit.sources[t.column()]
		ok = ok && (isMoney(t.label.main) || !m.readAll(t.RowHeaders).Has("tax", "supplyvalue"))
		if len(row) == 1 && (!ok || !s.sums || t.label.main.Has("quantity")) {
			// One wide cell holds the total of the last column of amounts.
			for _, column := range fit.frame.columns {
				if other, found := fit.sources[column.column()]; found && other.sums && isMoney(column.label.main) {
					s, ok = other, true
				}
			}
		}
		if t.real().taken = true; !ok || !s.sums || len(items) == 0 {
			continue
		}
		t.real().listed = &listing{fit, t.column()}
		if given := m.givenTotal(fit, t); given != nil {
			m.propose(t.real(), m.shaped(given, t.label.main, t), sure, m.Language.Format("%s reads like %s", "%s ≈ %s", given.name, t.RowHeaders[0]))
		} else if expr, ok := s.value(items, t); ok {
			m.propose(t.real(), m.withTax(fit.frame, t, expr), min(fit.confidence(s), sure), m.Language.Text("the sum of the rows", "각 줄의 합계"))
		}
	}
}

// givenTotal returns the data's own figure for a total row, where only one
// column of amounts could take it.
func (m *mapper) givenTotal(fit fitting, t *target) *fact {
	amounts := 0
	for _, column := range fit.frame.columns {
		if fit.sources[column.column()].sums && isMoney(column.label.main) {
			amounts++
		}
	}
	if amounts != 1 || len(t.RowHeaders) != 1 || !isMoney(t.label.main) || strings.Contains(t.RowHeaders[0], "소계") {
		return nil
	}
	header := m.read(t.RowHeaders[0]).main
	for _, f := range m.facts {
		key := f.key.main.Without("amount")
		if f.shape != korean.ShapeNumber || !key.Has(header.Head().Sense) {
			continue
		}
		if len(key) == 1 && len(f.path) == 0 || m.coverage(key[:1], fit.list.name) > 0.9 {
			return f
		}
	}
	return nil
}

// withTax turns the sum of an invoice's rows into its tax in the row for that,
// and adds the tax in the total below.
func (m *mapper) withTax(f *frame, t *target, total formula.Expr) formula.Expr {
	isTax := func(t *target) bool {
		return len(t.RowHeaders) > 0 && t.Row.Total && m.read(t.RowHeaders[0]).main.Has("tax")
	}
	at := slices.IndexFunc(f.rows, func(row []*target) bool { return isTax(row[0]) })
	switch {
	case at < 0 || f.rows[at][0].Row.Index > t.Row.Index:
		return total
	case isTax(t):
		return formula.Call("vat", total)
	}
	return formula.Call("sum", total, formula.Call("vat", total))
}

// fillGrandTotals sums the columns that several lists have filled together.
func (m *mapper) fillGrandTotals() {
	for i, t := range m.targets {
		if t.Row == nil || !t.Row.Total || t.answered || len(t.RowHeaders) != 1 || !m.read(t.RowHeaders[0]).main.Has("total") {
			continue
		}
		var terms []formula.Expr
		for _, above := range m.targets[:i] {
			if above.Row != nil && above.Row.List == t.Row.List && !above.Row.Total && above.column() == t.column() && above.answered && above.sums {
				terms = append(terms, above.candidates[0].expr)
			}
		}
		if len(terms) > 1 {
			m.propose(t, sum(terms), likely, m.Language.Text("the sum of the rows", "각 줄의 합계"))
		}
	}
}

// addProducts gives an amount the product of the quantity and of the unit price
// under the same wider header.
func (m *mapper) addProducts(f *frame, sources map[string]source) {
	find := func(sense vocab.Sense, under []string) *target {
		for _, column := range f.columns {
			if _, ok := sources[column.column()]; ok && column.label.main.Has(sense) && (under == nil || slices.Equal(column.ColumnHeaders[1:], under)) {
				return column
			}
		}
		return nil
	}
	for _, column := range f.columns {
		if _, done := sources[column.column()]; done || len(column.ColumnHeaders) == 0 || !column.label.main.Has("amount", "supplyvalue") {
			continue
		}
		quantity, price := find("quantity", nil), find("unitprice", column.ColumnHeaders[1:])
		if quantity == nil || price == nil {
			continue
		}
		sources[column.column()] = source{score: 0.8, sums: true, value: func(items []*item, _ *target) (formula.Expr, bool) {
			var terms []formula.Expr
			for i := range items {
				n, hasCount := sources[quantity.column()].value(items[i:i+1], quantity)
				each, hasPrice := sources[price.column()].value(items[i:i+1], price)
				if hasCount && hasPrice {
					terms = append(terms, formula.Call("product", n, each))
				}
			}
			return sum(terms), len(terms) > 0
		}}
	}
}

// addRowTotals gives a 계 column the sum of the row's other figures.
func (m *mapper) addRowTotals(f *frame, sources map[string]source) {
	for _, column := range f.columns {
		if _, done := sources[column.column()]; done || column.label.main.Without("amount").String() != "total" {
			continue
		}
		var addends []*target
		for _, other := range f.columns {
			sameGroup := len(column.ColumnHeaders) < 2 || slices.Contains(other.ColumnHeaders, column.ColumnHeaders[1])
			if s, ok := sources[other.column()]; ok && s.sums && sameGroup && !other.label.main.Has("quantity", "rate", "unitprice", "total") {
				addends = append(addends, other)
			}
		}
		if slices.ContainsFunc(addends, func(other *target) bool { return isMoney(other.label.main) }) {
			addends = slices.DeleteFunc(addends, func(other *target) bool { return other.label.main.Has("count", "time", "period") })
		}
		if len(addends) < 2 {
			continue
		}
		sources[column.column()] = source{score: 0.8, sums: true, value: func(items []*item, _ *target) (formula.Expr, bool) {
			var terms []formula.Expr
			for _, addend := range addends {
				if term, ok := sources[addend.column()].value(items, addend); ok {
					terms = append(terms, term)
				}
			}
			return formula.Call("sum", terms...), len(terms) > 0
		}}
	}
}

// addShares gives a 비율 column each item's share of the one column of amounts.
func (m *mapper) addShares(f *frame, l *list, sources map[string]source) {
	amounts := slices.DeleteFunc(slices.Clone(f.columns), func(column *target) bool {
		return !sources[column.column()].sums || !isMoney(column.label.main)
	})
	for _, column := range f.columns {
		_, done := sources[column.column()]
		if done || len(amounts) != 1 || len(l.items) < 2 || !among(korean.Letters(remark().ReplaceAllString(column.Label, "")), "비율", "비중", "구성비") {
			continue
		}
		sources[column.column()] = source{score: 0.7, sums: true, value: func(items []*item, _ *target) (formula.Expr, bool) {
			part, ok := sources[amounts[0].column()].value(items, amounts[0])
			whole, _ := sources[amounts[0].column()].value(l.items, amounts[0])
			return formula.Call("percent", part, whole), ok
		}}
	}
}
