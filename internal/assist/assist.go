// Package assist is a model's help in filling a form: it maps what the rules
// left open, reads free-text data, drafts narrative boxes, and reads a request
// in words.
//
// Nothing that a model says is taken on trust. A mapping may name only the
// blanks and keys that it was shown, and is rendered like any other entry. Words
// of the model's own are never written without a person's yes.
package assist

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/shape"
	"github.com/seogi/seogi/internal/vocab"
	"github.com/seogi/seogi/llm"
)

// The confidences of what a model proposes, on the Mapper's scale.
const (
	agreed   = 0.85 // the rules' best guess is the same, or the user said so
	sure     = 0.75
	doubtful = 0.55
)

// A Job is one form to be filled from one record.
type Job struct {
	Model      *llm.Guarded
	Analysis   *form.Analysis
	Data       form.Record
	Vocabulary *vocab.Vocabulary
	Language   locale.Language
}

// An Assistant serves one job, and counts what that cost.
type Assistant struct {
	Job
	slots map[string][]*form.Blank
	// facts are the data and what was read from its free text.
	facts  form.Record
	shaper *shape.Shaper
	// lineOf gives each fact that was read the key of its line.
	lineOf map[string]string

	mu    sync.Mutex
	spent Spent
}

// Spent counts the requests that the model has answered.
type Spent struct {
	Requests int       `json:"requests"`
	Tokens   llm.Usage `json:"tokens"`
}

// New returns an assistant.
func New(job Job) *Assistant {
	return &Assistant{
		Job: job, slots: job.Analysis.Slots(), facts: job.Data,
		shaper: shape.New(job.Analysis, job.Data), lineOf: make(map[string]string),
	}
}

// Spent returns the cost so far.
func (a *Assistant) Spent() Spent {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.spent
}

func (a *Assistant) generate(ctx context.Context, req llm.Request) (*llm.Response, error) {
	resp, err := a.Model.Generate(ctx, req)
	a.mu.Lock()
	defer a.mu.Unlock()
	if err == nil {
		a.spent = Spent{a.spent.Requests + 1, a.spent.Tokens.Add(resp.Usage)}
	}
	return resp, err
}

// ask decodes the model's answer into v.
func (a *Assistant) ask(ctx context.Context, req llm.Request, v any) error {
	resp, err := a.generate(ctx, req)
	if err != nil {
		return err
	}
	return resp.Decode(v)
}

// warn is the notice that something was not done because the model failed.
func (a *Assistant) warn(at, english, korean string, err error) form.Notice {
	cause, hint := refuse.Model(err, a.Language)
	return form.Notice{Code: "model-failed", At: at, Message: strings.TrimSuffix(a.Language.Text(english, korean)+": "+cause+"; "+hint, "; ")}
}

// line spells a value as one line of JSON, in which a form's words cannot pass
// for the prompt's own.
func line(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // only strings, numbers and lists of them come here
	return text.String()
}

// A spot is what one entry fills.
type spot struct {
	blank    string
	addedRow int
}

func spotOf(e form.Entry) spot { return spot{e.Blank, e.AddedRow} }

// Apply lays proposals over a plan. Each fills its blank if it reaches the
// threshold, and is otherwise the first candidate of a question. None displaces
// an entry.
func Apply(plan *form.Plan, proposals []form.Entry, threshold float64) {
	filled := make(map[spot]bool)
	for _, e := range plan.Entries {
		filled[spotOf(e)] = true
	}
	for _, p := range proposals {
		if filled[spotOf(p)] {
			continue
		}
		question := form.Question{Blank: p.Blank, Label: p.Label, Candidates: []form.Entry{p}}
		plan.Questions = slices.DeleteFunc(plan.Questions, func(q form.Question) bool {
			asked := len(q.Candidates) > 0 && spotOf(q.Candidates[0]) == spotOf(p)
			for _, c := range q.Candidates {
				if asked && !SameSource(c, p) {
					question.Candidates = append(question.Candidates, c)
				}
			}
			return asked
		})
		if filled[spotOf(p)] = p.Confidence >= threshold; filled[spotOf(p)] {
			plan.Entries = append(plan.Entries, p)
		} else {
			plan.Questions = append(plan.Questions, question)
		}
	}
}

// SameSource reports whether two entries make their values from the same keys
// in the same way.
func SameSource(a, b form.Entry) bool {
	return a.Value == nil && b.Value == nil && a.Transform == b.Transform && slices.Equal(a.Keys, b.Keys)
}
