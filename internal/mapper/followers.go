package mapper

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/korean"
)

// lengthIn names the transform that measures a period in each unit.
var lengthIn = map[string]string{"개월": "months", "일": "days", "일간": "days", "박": "nights"}

// matchFollowers fills the gaps that repeat or sum up the one before: an amount
// in figures after the one in words, the months after a period.
func (m *mapper) matchFollowers() {
	for _, t := range m.targets {
		m.matchGroupTotal(t)
		before := t.previous
		if before != nil && before.Expects.Unit == "박" {
			before = before.previous
		}
		if before == nil || !before.answered || before.At != t.At || t.Label != before.Label {
			continue
		}
		best := before.ranked()[0]
		keys, transform := best.expr.Encode()
		switch {
		case t.Gaps[0].Piece == form.PieceHour && len(keys) > 0 && before.Expects.Type == form.TypeDate:
			m.matchHours(t, keys[0], best)
		case t.answered:
		case t.Expects.Type == form.TypeMoney && (t.Gaps[0].Piece == form.PieceSpelled) != (before.Gaps[0].Piece == form.PieceSpelled):
			m.propose(t, best.expr, best.confidence, best.reason)
		case strings.HasPrefix(transform, "period(") && (t.Expects.Type == form.TypeDuration || lengthIn[t.Expects.Unit] != "") && len(keys) == 2:
			function := cmp.Or(lengthIn[t.Expects.Unit], "months")
			m.propose(t, formula.Call(function, formula.Key(keys[0]), formula.Key(keys[1])),
				min(best.confidence, likely), m.Language.Text("the length of the period", "기간의 길이"))
		}
	}
}

// matchHours gives the time of day after a date from the same group of the data.
func (m *mapper) matchHours(t *target, dateKey string, date candidate) {
	steps := form.SplitKey(dateKey)
	for _, f := range m.facts {
		isClock := f.shape == korean.ShapeTime && !f.key.main.Has("start", "end") || len(f.ends) == 2 && f.ends[0].shape == korean.ShapeTime
		if f.name == dateKey || isClock && f.parent == form.JoinKey(steps[:len(steps)-1]) {
			m.propose(t, f.expr, min(date.confidence, likely), date.reason)
		}
	}
}

// matchGroupTotal gives a 합계 the sum of the amounts under the same wider label,
// and a 총 that of those in the brackets after it.
func (m *mapper) matchGroupTotal(t *target) {
	var isPart func(other *target) bool
	switch {
	case t.answered || t.Row != nil:
		return
	case len(t.Groups) > 0 && t.label.main.Without("amount").String() == "total":
		isPart = func(other *target) bool {
			return other.block() == t.block() && slices.Contains(other.Groups, t.Groups[0])
		}
	case t.Expects.UnitPrinted && strings.HasPrefix(t.After, "(") && strings.Contains(t.Before+t.Label, "총"):
		isPart = func(other *target) bool { return t.sameLine(other) && other.Expects.Unit == t.Expects.Unit }
	default:
		return
	}
	var terms []formula.Expr
	for _, other := range m.targets {
		if other != t && other.answered && !other.isChoice() && isPart(other) {
			terms = append(terms, other.ranked()[0].expr)
		}
	}
	if len(terms) > 1 {
		m.propose(t, formula.Call("sum", terms...), likely, m.Language.Text("the sum of its group", "같은 묶음의 합계"))
	}
}
