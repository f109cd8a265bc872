package mapper

import (
	"slices"
	"strings"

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

// matchUnits spreads a value that has its units, 2학년 3반, over a line that prints them.
func (m *mapper) matchUnits() {
	for i, first := range m.targets {
		line := m.targets[i : i+1]
		for i+len(line) < len(m.targets) && first.sameLine(m.targets[i+len(line)]) && m.targets[i+len(line)].Label == first.Label {
			line = m.targets[i : i+len(line)+1]
		}
		if len(line) < 2 || !first.isOpen() || !first.Expects.UnitPrinted || !line[1].Expects.UnitPrinted {
			continue
		}
		var best *fact
		top, second := 0.0, 0.0
		for _, f := range m.facts {
			if f.shape == korean.ShapeText && hasNumberBefore(f.text, first.Expects.Unit) && hasNumberBefore(f.text, line[1].Expects.Unit) {
				score := 0.1 + m.likeness(first.label.main, first.context, f) - 0.05*oneIf(m.used[f.name])
				if second = max(second, min(score, top)); score > top {
					best, top = f, score
				}
			}
		}
		if top <= second {
			continue
		}
		for j, t := range line {
			if slices.ContainsFunc(line[:j], func(earlier *target) bool { return earlier.Expects.Unit == t.Expects.Unit }) {
				break // the end of a period is another value
			}
			reason := m.Language.Format("the number before %s in %s", "%[2]s의 '%[1]s' 앞 숫자", t.Expects.Unit, best.name)
			t.taken = m.propose(t, formula.Call("before", formula.Literal(t.Expects.Unit), best.expr), likely, reason)
		}
	}
}

func hasNumberBefore(text, unit string) bool {
	head, _, found := strings.Cut(text, unit)
	return found && endsInFigure().MatchString(head)
}
