package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/vocab"
)

// summaries returns what a single blank can say about a list: how many items it
// has, their names, the sums of their figures, and the time that they span.
func (m *mapper) summaries() []*fact {
	var facts []*fact
	add := func(from *fact, key vocab.Phrase, expr formula.Expr) {
		if f := m.derived(from, key, expr); f != nil {
			f.path, f.around, f.summary = nil, nil, true
			facts = append(facts, f)
		}
	}
	for _, l := range m.lists {
		fields := l.fields()
		named := slices.IndexFunc(fields, func(f *fact) bool {
			return f.key.main.Head().Sense == "name" || f.attribute == "personname" || m.coverage(l.name, f.key.main) > 0.9
		})
		if named >= 0 && !m.used[fields[named].name] || named >= 0 && l.name.Has("certificate") {
			add(fields[named], l.name, formula.Call("list", exprs(l.column(fields[named]))...))
		}
		add(fields[0], append(slices.Clip(l.name), m.word("count")), formula.Call("count", exprs(l.column(fields[0]))...))
		for _, field := range fields {
			column := l.column(field)
			if len(field.ends) == 2 && l.name.Has("career") {
				var ends []*fact
				for _, f := range column {
					ends = append(ends, f.ends...)
				}
				add(field, slices.Concat(m.read("all").main, l.name), formula.Call("months", exprs(ends)...))
			}
		}
		if len(l.forms) > 0 {
			facts = append(facts, m.listTotals(l)...)
		}
	}
	return facts
}

// callsForSummary reports whether a label asks for what is said of a whole list.
func (m *mapper) callsForSummary(t *target, label vocab.Phrase, summary *fact) bool {
	switch {
	case len(t.RowHeaders) > 0:
		return false
	case summary.shape == korean.ShapeNumber:
		return label.Has("count") && m.coverage(summary.key.main.Keep(isSpecific), label) >= 0.7
	}
	return t.Gaps[0].Mode == form.ModeCell && !label.Has("planned")
}

// listTotals returns the sums that an invoice states apart from its rows.
func (m *mapper) listTotals(l *list) []*fact {
	var totals []*fact
	isTaxed := slices.ContainsFunc(l.fields(), func(f *fact) bool { return f.key.main.Has("tax", "total") }) ||
		slices.ContainsFunc(m.targets, func(t *target) bool { return t.label.main.String() == "tax" && slices.Contains(l.forms, t.Form) })
	for _, sense := range []string{"supplyvalue", "tax", "total"} {
		label := m.read(sense).main
		expr, ok := m.figure(l.items, label, 0)
		if sense == "total" && (!ok || !isTaxed) {
			expr, ok = m.figure(l.items, m.read("amount").main, 0)
		}
		if !ok {
			continue
		}
		if f := m.derived(l.items[0].facts[0], label, formula.Call("money", expr)); f != nil {
			f.name, f.path, f.around, f.totalOf = l.key, nil, l.name, l
			totals = append(totals, f)
			if sense == "total" && isMoney(l.name) {
				named := *f
				named.key = wording{text: f.key.text, main: l.name}
				totals = append(totals, &named)
			}
		}
	}
	return totals
}

// groupTotals returns the sum of each group of amounts, under the group's name:
// the 예산 of 예산: {보조금, 자부담}.
func (m *mapper) groupTotals() []*fact {
	var totals []*fact
	for i, first := range m.facts {
		if first.parent == "" || !isMoney(first.path) || i > 0 && m.facts[i-1].parent == first.parent {
			continue
		}
		group := slices.DeleteFunc(slices.Clone(m.facts[i:]), func(f *fact) bool { return f.parent != first.parent })
		if len(group) < 2 || slices.ContainsFunc(group, func(f *fact) bool {
			return f.sort() != sortMoney ||
				f.key.main.Has("total", "all", "unitprice", "budget", "spent", "balance", "plan", "record", "before", "after") || yearOf(f.key.text) > 0
		}) {
			continue
		}
		if total := m.derived(first, first.path, formula.Call("money", sum(exprs(group)))); total != nil {
			total.name, total.path, total.around, total.isGroupTotal = first.parent, nil, nil, true
			totals = append(totals, total)
		}
	}
	return totals
}
