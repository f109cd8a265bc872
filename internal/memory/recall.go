package memory

import (
	"slices"

	"github.com/seogi/seogi/form"
)

// Recall lays the lessons over the mapper's plan. It returns how many values
// they gave, and what the user should know.
func (s *Session) Recall(plan *form.Plan) (values int, warnings []form.Notice) {
	clear(s.settled)
	warnings = slices.Clone(s.trouble)
	touched := s.formsOf(plan)
	// Where the data has picked some forms of a bundle, the others stay blank.
	picked := slices.ContainsFunc(plan.Warnings, func(n form.Notice) bool { return n.Code == "forms-chosen" })
	seen, skipped := make(map[spot]bool), 0
	for _, lesson := range slices.Backward(s.own) {
		at, blank := lesson.spot(), s.slots[lesson.Blank][0]
		if seen[at] || !s.mayFill(blank) || picked && !touched[blank.Form] {
			continue
		}
		seen[at] = true
		action := s.recallSpot(plan, at)
		s.settled[at] = action != ""
		switch action {
		case Use, Clear:
			values++
		case Skip:
			skipped++
		case Type:
			warnings = append(warnings, form.Notice{Code: "typed-before", At: blank.At, Message: s.Language.Format(
				"%s: you typed this before, and values are not remembered; add it to your data, or answer with --no-memory",
				"%s: 전에 직접 입력한 칸인데 값은 기억하지 않습니다. 데이터에 넣거나 --no-memory로 실행해 답해 주세요", caption(blank))})
		}
	}
	if skipped > 0 {
		warnings = append(warnings, form.Notice{Code: "skipped-before", Message: s.Language.Format(
			`blanks left empty because you skipped them before: %d; "seogi memory" lists them`,
			`전에 건너뛴 칸 %d개는 비워 두었습니다. "seogi memory"에서 볼 수 있습니다`, skipped)})
	}
	return values + s.applyAliases(plan), warnings
}

// Settled reports whether a question was dealt with before, and must not be put again.
func (s *Session) Settled(q form.Question) bool { return s.settled[spotAsked(q)] }

// recallSpot applies the newest lesson that the data can serve, and returns the
// action that took effect, if any did.
func (s *Session) recallSpot(plan *form.Plan, at spot) Action {
	proposed, sure := proposals(plan, at)
	var rejected []Name
	var declined Action
	for _, lesson := range s.own {
		if lesson.spot() != at {
			continue
		}
		if entry, ok := s.entry(lesson, at, proposed); ok && !rejects(rejected, entry) {
			entry.Confidence, entry.Reason = 1, s.Language.Text("remembered for this form", "이 양식에서 전에 정한 대로")
			place(plan, entry)
			return lesson.Action
		}
		rejected = append(rejected, lesson.Rejected...)
		if declined == "" && (lesson.Action == Skip || lesson.Action == Type) {
			declined = lesson.Action
		}
	}
	switch {
	case len(proposed) == 0 && declined != Type:
		return ""
	case sure && !rejects(rejected, proposed[0]):
		return "" // the data has gained an answer since
	case declined == Skip:
		withdraw(plan, at)
	case sure:
		question(plan, proposed)
	}
	return declined
}

// entry spells a lesson in the keys of the data, if it has them and their values
// suit the spot. A hidden transform can only be recognised among the proposals.
func (s *Session) entry(lesson Lesson, at spot, proposed []form.Entry) (form.Entry, bool) {
	entry := form.Entry{Blank: at.blank, AddedRow: at.addedRow, Label: caption(s.slots[at.blank][0]), Transform: lesson.Transform.Text}
	if len(proposed) > 0 {
		entry.Label = proposed[0].Label
	}
	switch lesson.Action {
	case Skip, Type:
		return entry, false
	case Clear:
		entry.Value = new("")
	}
	for _, name := range lesson.Keys {
		i := slices.IndexFunc(s.Data, func(fact form.Fact) bool { return name.is(fact.Key) })
		if i < 0 {
			return entry, false
		}
		entry.Keys = append(entry.Keys, s.Data[i].Key)
	}
	if s.isOutgrown(entry.Keys) {
		return entry, false
	}
	if lesson.Transform.IsHidden() {
		i := slices.IndexFunc(proposed, func(e form.Entry) bool { return lesson.Transform.is(e.Transform) })
		if i < 0 {
			return entry, false
		}
		entry.Transform = proposed[i].Transform
	}
	return entry, s.suits(entry)
}

// isOutgrown reports whether keys run over the items of a list that now has
// more, so that a total made from them would be short.
func (s *Session) isOutgrown(keys []string) bool {
	for _, key := range keys {
		steps := form.SplitKey(key)
		i := slices.IndexFunc(steps, form.Step.IsIndex)
		if i < 0 {
			continue
		}
		steps[i].Index++
		next := form.JoinKey(steps)
		steps[i].Index -= 2
		if _, longer := s.Data.Get(next); longer && !slices.Contains(keys, next) && steps[i].Index >= 0 && slices.Contains(keys, form.JoinKey(steps)) {
			return true
		}
	}
	return false
}

func (s *Session) mayFill(blank *form.Blank) bool {
	return s.Forms == nil || slices.Contains(s.Forms, blank.Form)
}

// formsOf returns the parts that a plan writes to.
func (s *Session) formsOf(plan *form.Plan) map[int]bool {
	forms := make(map[int]bool)
	for _, entry := range plan.Entries {
		if blanks := s.slots[entry.Blank]; len(blanks) > 0 {
			forms[blanks[0].Form] = true
		}
	}
	return forms
}
