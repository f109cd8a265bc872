package mapper

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/formula"
	"github.com/seogi/seogi/internal/shape"
)

// doubt turns a target's candidates into a question.
func (t *target) doubt() {
	for i := range t.candidates {
		t.candidates[i].confidence = min(t.candidates[i].confidence, t.candidates[i].confidence*doubtful/likely)
	}
	t.answered, t.wasDoubted = false, t.wasDoubted || t.answered
}

// holdBack is a doubt that no rating can lift.
func (t *target) holdBack() {
	t.doubt()
	t.isHeldBack = true
}

// followOptions keeps an option and the gap that belongs to it together: a value
// named for the option ticks it, and any other needs the tick.
func (m *mapper) followOptions() {
	ticked, decided := map[*form.Blank]bool{}, map[string]bool{}
	for _, t := range m.targets {
		if t.isChoice() && t.answered {
			for _, write := range t.ranked()[0].writes {
				ticked[write.Blank], decided[t.Series] = true, true
			}
		}
	}
	var option *form.Blank
	owners := map[*form.Blank]*form.Blank{}
	for i := range m.analysis.Blanks {
		blank := &m.analysis.Blanks[i]
		if blank.Kind == form.KindCheck {
			option = blank
		} else if option != nil && isGapOf(option, blank) {
			owners[blank] = option
		}
	}
	for _, t := range slices.Clone(m.targets) {
		option := owners[t.Blank]
		if option == nil || !t.answered || ticked[option] {
			continue
		}
		// What there is, written out after 있음, says that there is one.
		yes, _ := shape.YesAndNo(option.Expects.Options)
		saysYes := yes >= 0 && option.Expects.Options[yes] == option.Option && !decided[option.Series] && !m.read(option.Option).main.Has("consent")
		if _, fit := shape.Choose([]string{option.Option}, t.Label); fit < shape.FitExact && !saysYes {
			t.holdBack()
			continue
		}
		best := t.ranked()[0]
		ticked[option] = true
		m.tickAlone(t, option, formula.Call("first", formula.Literal("예"), best.expr),
			min(best.confidence, likely), m.Language.Text("its gap is filled", "딸린 빈칸을 채움"))
	}
}

// isGapOf reports whether a blank follows an option straight away: □ 기타(   ).
func isGapOf(option, blank *form.Blank) bool {
	inLine := option.At == blank.At && option.Gaps[0].Line == blank.Gaps[0].Line
	return inLine && option.After != "" && option.After == blank.Before && !blank.Signed
}

// doubtSparseRows holds back a row that no list fills and single facts fill
// less than half of: its table is about something that the data does not have.
func (m *mapper) doubtSparseRows() {
	rows := map[string][]*target{}
	for _, t := range m.targets {
		if t.Row != nil && t.Row.Index == 0 && len(t.RowHeaders) == 0 && !t.isChoice() && !t.label.main.Has("remark") {
			rows[t.Row.List] = append(rows[t.Row.List], t)
		}
	}
	for _, row := range rows {
		answered := slices.DeleteFunc(slices.Clone(row), func(t *target) bool { return !t.answered })
		if len(answered)*2 > len(row) || slices.ContainsFunc(row, func(t *target) bool { return t.inList }) {
			continue
		}
		for _, t := range answered {
			if best := t.ranked()[0]; t.attribute != "" || m.isFromProfile(t) || best.confidence < probable+0.01 || best.confidence < sure && len(row) > 4 {
				t.doubt()
			}
		}
	}
}

// isFromProfile reports whether a target's best value is one that a party has whatever the form.
func (m *mapper) isFromProfile(t *target) bool {
	keys := t.keys()
	return slices.ContainsFunc(m.facts, func(f *fact) bool { return f.isStanding && f.owner != nil && slices.Contains(keys, f.name) })
}

// reserveCertainty leaves the highest confidence, which needs no review, to the plain
// cases. Mistakes gather where a value is written a second time, replaces a sample,
// shares its place with other blanks, or is the filler's only because no one is named.
func (m *mapper) reserveCertainty() {
	type use struct {
		key        string
		form, copy int
	}
	blanksAt, hasOthers, used := map[string]int{}, map[int]bool{}, map[use]bool{}
	for _, t := range m.targets {
		blanksAt[t.At]++
		hasOthers[t.Form] = hasOthers[t.Form] || t.attribute != "" && (t.party == nil || !m.parties.isStanding(t.party))
	}
	for _, t := range m.targets {
		isPlain := blanksAt[t.At] == 1 && (t.Sample == "" || t.Name != "") && (!t.isUnclaimed || !hasOthers[t.Form])
		for _, key := range t.keys() {
			isPlain = isPlain && !used[use{key, t.Form, t.Copy}]
			used[use{key, t.Form, t.Copy}] = true
		}
		t.isPlain = isPlain
	}
}
