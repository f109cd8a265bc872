package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
)

// matchParts answers a label that asks for several things, 제조사 / 모델, where the
// data has each of them.
func (m *mapper) matchParts() {
	for _, t := range m.targets {
		if len(t.label.parts) < 2 || !t.isOpen() || t.Row != nil || t.Expects.Type != form.TypeText || t.Kind == form.KindProse {
			continue
		}
		values := []formula.Expr{formula.Literal(t.label.joint)}
		for _, part := range t.label.parts {
			matches := slices.DeleteFunc(slices.Clone(m.facts), func(f *fact) bool {
				return f.isStanding || f.shape == korean.ShapeProse || m.likeness(part, t.context, f) < sameWording
			})
			if len(matches) == 1 && !slices.ContainsFunc(values, matches[0].expr.Equal) {
				values = append(values, matches[0].expr)
			}
		}
		if t.taken = len(values) > len(t.label.parts); t.taken {
			m.propose(t, formula.Call("join", values...), sure, m.Language.Text("one value for each part of the label", "항목마다 값 하나씩"))
		}
	}
}
