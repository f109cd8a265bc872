package memory

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// A Decision is what a person made of the proposals for one blank.
type Decision struct {
	Proposed []form.Entry
	// Chosen is nil where the blank is to be left alone.
	Chosen *form.Entry
}

// Corrections returns the decisions by which edited differs from the plan that
// would have been made.
func (s *Session) Corrections(made, edited *form.Plan) []Decision {
	var decisions []Decision
	sameData := true
	for _, entry := range edited.Entries {
		proposed, sure := proposals(made, spotOf(entry))
		decision := Decision{proposed, &entry}
		switch action, _ := s.classify(decision); {
		case !s.suits(entry):
			sameData = false
		case sure && s.writesTheSame(entry, proposed[0]):
		case sure && action == Type: // other text for once says nothing against the mapping
		default:
			decisions = append(decisions, decision)
		}
	}
	// A plan may lack an entry because it was made for less data, for part of a
	// bundle, or by hand. Its counts, which date from before the edits, tell.
	if counts := edited.Counts; !sameData || counts.High+counts.Medium+counts.Low < len(made.Entries)+len(made.Questions) {
		return decisions
	}
	var spots []spot
	for _, entry := range made.Entries {
		spots = append(spots, spotOf(entry))
	}
	for _, q := range made.Questions {
		spots = append(spots, spotAsked(q))
	}
	for _, at := range spots {
		if kept, _ := proposals(edited, at); len(kept) == 0 {
			proposed, _ := proposals(made, at)
			decisions = append(decisions, Decision{Proposed: proposed})
		}
	}
	return decisions
}

func (s *Session) writesTheSame(edited, made form.Entry) bool {
	if edited.Value == nil {
		return sameSource(edited, made)
	}
	rendering, err := s.shaper.Render(made)
	return err == nil && rendering.Text == *edited.Value
}

// Learn stores decisions, and returns how many were news.
func (s *Session) Learn(decisions []Decision) (int, error) {
	c := newCensor(s.Vocabulary, s.Data)
	for _, d := range decisions {
		if d.Chosen != nil && d.Chosen.Value != nil {
			c.know(*d.Chosen.Value)
		}
	}
	learned := 0
	for _, d := range decisions {
		lesson := s.lesson(d, c)
		if lesson.Action == Type && s.settled[lesson.spot()] {
			continue
		}
		// An earlier choice that is now turned down must not live on as an alias.
		var outdated []string
		for _, old := range s.own {
			if entry, ok := s.entry(old, old.spot(), d.Proposed); ok && old.spot() == lesson.spot() &&
				lesson.Action != Type && (old.Action == Clear || rejects(lesson.Rejected, entry)) {
				outdated, lesson.Rejected = append(outdated, old.ID), append(lesson.Rejected, old.Rejected...)
			}
		}
		if err := s.store.add(lesson, labelOf(s.slots[lesson.Blank][0])); err != nil {
			return learned, err
		}
		learned++
		if _, err := s.store.Forget(func(id, _ string) bool { return slices.Contains(outdated, id) }); err != nil {
			return learned, err
		}
	}
	return learned, nil
}

func (s *Session) lesson(d Decision, c *censor) Lesson {
	action, entry := s.classify(d)
	blank := s.slots[entry.Blank][0]
	lesson := Lesson{
		Form: s.Analysis.Fingerprint, Title: c.name(blank.FormTitle, blank.FormTitle),
		Blank: entry.Blank, AddedRow: entry.AddedRow, Action: action,
		Label: c.name(labelOf(blank), caption(blank)),
		Block: c.name(blockOf(blank), strings.Join(append([]string{blank.Owner}, blank.Groups...), " ")),
	}
	if action == Type {
		return lesson
	}
	var rejected []string
	for _, proposed := range d.Proposed {
		rejected = append(rejected, proposed.Keys...)
	}
	if action == Use {
		lesson.Keys, lesson.Transform, lesson.Alias = c.keys(entry.Keys), transformName(entry.Transform), s.canAlias(blank, entry)
		rejected = slices.DeleteFunc(rejected, func(key string) bool { return slices.Contains(entry.Keys, key) })
	}
	slices.Sort(rejected)
	lesson.Rejected = c.keys(slices.Compact(rejected))
	return lesson
}

// classify says what can be kept of a decision, and returns the entry to keep it by.
func (s *Session) classify(d Decision) (Action, form.Entry) {
	if d.Chosen == nil {
		return Skip, d.Proposed[0]
	}
	entry := *d.Chosen
	if entry.Value != nil {
		text := strings.TrimSpace(*entry.Value)
		if text == "" {
			return Clear, entry
		}
		key, ok := s.keyOf(text, d.Proposed)
		if !ok {
			return Type, entry
		}
		return Use, form.Entry{Blank: entry.Blank, AddedRow: entry.AddedRow, Keys: []string{key}}
	}
	proposed := slices.ContainsFunc(d.Proposed, func(e form.Entry) bool { return sameSource(e, entry) })
	if len(entry.Keys) == 0 || hasWords(entry.Transform) && !proposed {
		return Type, entry
	}
	return Use, entry
}

// keyOf finds the key whose value was typed. One that was not proposed must be
// the only one, and its value too particular to be equal by chance.
func (s *Session) keyOf(text string, proposed []form.Entry) (string, bool) {
	var keys []string
	for _, fact := range s.Data {
		if strings.TrimSpace(fact.Value) != text {
			continue
		}
		if slices.ContainsFunc(proposed, func(e form.Entry) bool { return slices.Contains(e.Keys, fact.Key) }) {
			return fact.Key, true
		}
		keys = append(keys, fact.Key)
	}
	if _, yesOrNo := korean.ParseYesNo(text); yesOrNo || len(text) == 1 || len(keys) != 1 {
		return "", false
	}
	return keys[0], true
}
