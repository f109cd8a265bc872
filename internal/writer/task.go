package writer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/shape"
)

// maxAddedRows keeps a slip in an edited plan from filling the memory.
const maxAddedRows = 2000

// A task is an entry on its way to an outcome.
type task struct {
	form.Outcome
	fills    []fill
	method   method
	warnings []form.Notice
}

// A fill is the text for one gap.
type fill struct {
	shape.Write
	task *task
}

// A location is a place of the unedited form, or a copy of it in an added row.
type location struct {
	at       string
	addedRow int
}

func (f fill) location() location { return location{f.Blank.At, f.task.AddedRow} }

func (t *task) pending() bool { return t.Status == "" }

func anyPending(tasks []*task) bool { return slices.ContainsFunc(tasks, (*task).pending) }

func (t *task) end(status form.Status, code, message string) {
	t.Status, t.Code, t.Message, t.Places = status, code, message, nil
}

// render turns entries into tasks, and ends those that have nothing to write.
func render(job Job) []*task {
	shaper, slots := shape.New(job.Analysis, job.Data), job.Analysis.Slots()
	taken := make(map[location][]form.Gap)
	tasks := make([]*task, len(job.Plan.Entries))
	for i, entry := range job.Plan.Entries {
		t := &task{Outcome: form.Outcome{
			Blank: entry.Blank, AddedRow: entry.AddedRow, Label: entry.Label,
			Keys: entry.Keys, Confidence: entry.Confidence, Reason: entry.Reason,
		}}
		if blanks := slots[entry.Blank]; len(blanks) > 0 {
			t.At, t.Label = blanks[0].At, cmp.Or(t.Label, blanks[0].Label, blanks[0].Name)
		}
		tasks[i] = t
		rendering, err := shaper.Render(entry)
		if err != nil {
			t.refuse(err, job.Language)
			continue
		}
		t.take(rendering, job.Language)
		if t.pending() {
			t.claim(taken, job.Language)
		}
	}
	return tasks
}

func (t *task) refuse(err error, lang locale.Language) {
	refusal, ok := errors.AsType[*shape.Error](err)
	switch {
	case !ok:
		t.end(form.StatusFailed, "unwritable", err.Error())
	case refusal.Code == shape.MissingKey:
		t.end(form.StatusSkipped, refusal.Code, refusal.Message(lang))
	default:
		t.end(form.StatusFailed, refusal.Code, refusal.Message(lang))
	}
}

// take keeps the writes that would change the document.
func (t *task) take(rendering shape.Rendering, lang locale.Language) {
	t.Value, _ = hwp.Clean(rendering.Text)
	dropped := false
	for _, w := range rendering.Writes {
		text, lost := hwp.Clean(w.Text)
		w.Text, dropped = text, dropped || len(lost) > 0
		if changes(w) {
			t.fills = append(t.fills, fill{w, t})
		}
	}
	switch {
	case t.AddedRow < 0 || t.AddedRow > maxAddedRows:
		t.end(form.StatusFailed, "bad-row", lang.Format("added_row must be from 1 to %d", "added_row는 1부터 %d까지여야 합니다", maxAddedRows))
	case len(t.fills) == 0:
		t.skipUnchanged(lang)
	default:
		t.At = t.fills[0].Blank.At
	}
	if dropped {
		t.warnings = append(t.warnings, form.Notice{Code: "control-characters", At: t.At, Message: lang.Text(
			"control characters were dropped from the value", "값에 든 제어 문자는 빼고 썼습니다")})
	}
}

func (t *task) skipUnchanged(lang locale.Language) {
	t.end(form.StatusSkipped, "no-change", lang.Text("the value leaves the blank as it is", "이 값으로는 바꿀 것이 없습니다"))
}

func changes(w shape.Write) bool {
	switch {
	case w.Gap.Mode == form.ModeCheckBox:
		return !strings.HasPrefix(w.Gap.Text, checked)
	case strings.TrimSpace(w.Text) == "":
		return strings.Trim(w.Gap.Text, fillers+"\n") != ""
	default:
		// A value that equals the sample is still written, to take its guide ink off.
		return w.Text != w.Gap.Text || w.Blank.Sample != "" || w.Gap.Mode == form.ModeField
	}
}

// claim reserves the task's gaps, or fails it if an earlier entry has one.
func (t *task) claim(taken map[location][]form.Gap, lang locale.Language) {
	for _, f := range t.fills {
		if slices.ContainsFunc(taken[f.location()], func(g form.Gap) bool { return collide(g, f.Gap) }) {
			t.end(form.StatusFailed, "conflict", lang.Text("an earlier entry writes to the same spot", "앞의 다른 값이 이미 같은 자리에 들어갑니다"))
			return
		}
	}
	for _, f := range t.fills {
		taken[f.location()] = append(taken[f.location()], f.Gap)
	}
}

func collide(a, b form.Gap) bool {
	if a.Mode == form.ModeCell || b.Mode == form.ModeCell {
		return true
	}
	return a.Line == b.Line && (a.Start < b.End && b.Start < a.End || a.Start == b.Start && a.End == b.End)
}
