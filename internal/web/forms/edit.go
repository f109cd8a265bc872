package forms

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/preview"
)

const maxEdits = 5000

// An Edit is a user's decision on one spot: keys of the data, or a value. With
// neither, the spot stays as the form has it.
type Edit struct {
	Blank     string   `json:"blank"`
	AddedRow  int      `json:"added_row"`
	Keys      []string `json:"keys"`
	Transform string   `json:"transform"`
	Value     *string  `json:"value"`
}

// Amend returns a plan with edits laid over it. Its counts stay as they were, by
// which the memory tells that a missing entry was cleared on purpose.
func Amend(plan *form.Plan, edits []Edit, lang locale.Language) *form.Plan {
	edited := make(map[string]bool)
	var entries []form.Entry
	for _, e := range slices.Backward(edits) { // the last on a spot holds
		id := preview.SpotID(e.Blank, e.AddedRow)
		entry := form.Entry{Blank: e.Blank, AddedRow: e.AddedRow, Confidence: 1}
		switch {
		case edited[id]:
		case e.Value != nil:
			entry.Value, entry.Reason = e.Value, lang.Text("typed by the user", "사용자가 직접 입력")
			entries = append(entries, entry)
		case len(e.Keys) > 0:
			entry.Keys, entry.Transform, entry.Reason = e.Keys, e.Transform, lang.Text("chosen by the user", "사용자가 선택")
			entries = append(entries, entry)
		}
		edited[id] = true
	}
	isEdited := func(e form.Entry) bool { return edited[preview.SpotID(e.Blank, e.AddedRow)] }
	amended := *plan
	// The user's entries go first, and so win where two would write the same gap.
	amended.Entries = slices.Concat(entries, slices.DeleteFunc(slices.Clone(plan.Entries), isEdited))
	amended.Questions = slices.DeleteFunc(slices.Clone(plan.Questions), func(q form.Question) bool {
		return slices.ContainsFunc(q.Candidates, isEdited)
	})
	return &amended
}
