package seogi

import (
	"context"
	"errors"
	"fmt"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/shape"
)

// An Asker puts a question to a person. An error ends the run.
type Asker interface {
	Ask(ctx context.Context, q Question) (Answer, error)
}

// A Question is a blank whose value the rules are unsure of.
type Question struct {
	// Number counts from 1 to Total.
	Number, Total int
	// Blank has the context to show. Of a series, it is the first.
	Blank form.Blank
	Label string
	// Candidates are best first.
	Candidates []Candidate
	// Problem says why the last answer to this question could not be used.
	Problem string
}

// A Candidate is a mapping with the value that it would write.
type Candidate struct {
	Entry form.Entry
	Value string
}

// An Answer picks a candidate or gives a value. The zero value skips the
// question, which stays open.
type Answer struct {
	// Choice counts the candidates from 1.
	Choice int
	// Text is the value to write, if Choice is 0.
	Text string
}

// maxAsks bounds how often one question is put, so that an Asker that keeps
// giving the same unusable answer cannot hold up the run.
const maxAsks = 3

// ask turns the plan's questions into entries, as far as they are answered.
func (s *supervisor) ask(ctx context.Context) error {
	plan := s.work.Plan
	if s.opts.Asker == nil || len(plan.Questions) == 0 {
		return nil
	}
	shaper, slots := shape.New(s.work.Analysis, s.work.Data), s.work.Analysis.Slots()
	var open []form.Question
	for i, unsure := range plan.Questions {
		var entry *form.Entry
		if blanks := slots[unsure.Blank]; len(blanks) > 0 {
			q := Question{Number: i + 1, Total: len(plan.Questions), Blank: *blanks[0], Label: unsure.Label}
			var err error
			if entry, err = s.settle(ctx, shaper, q, unsure); err != nil {
				return err
			}
		}
		if entry == nil {
			open = append(open, unsure)
			continue
		}
		plan.Entries = append(plan.Entries, *entry)
		s.answers = append(s.answers, *entry)
	}
	plan.Questions = open
	return nil
}

// settle asks until an answer suits the blank. It returns nil for a skip.
func (s *supervisor) settle(ctx context.Context, shaper *shape.Shaper, q Question, unsure form.Question) (*form.Entry, error) {
	typed := form.Entry{Blank: unsure.Blank, Label: unsure.Label, Reason: s.lang.Text("typed by the user", "사용자가 직접 입력")}
	for _, entry := range unsure.Candidates {
		typed.AddedRow = entry.AddedRow
		if rendering, err := shaper.Render(entry); err == nil {
			q.Candidates = append(q.Candidates, Candidate{entry, rendering.Text})
		}
	}
	for range maxAsks {
		answer, err := s.opts.Asker.Ask(ctx, q)
		entry := typed
		switch {
		case err != nil:
			return nil, err
		case answer == Answer{}:
			return nil, nil
		case answer.Choice == 0:
			entry.Value = &answer.Text
		case answer.Choice < 0 || answer.Choice > len(q.Candidates):
			return nil, fmt.Errorf("seogi: the Asker chose candidate %d of %d", answer.Choice, len(q.Candidates))
		default:
			entry = q.Candidates[answer.Choice-1].Entry
			entry.Reason = s.lang.Text("chosen by the user", "사용자가 선택")
		}
		entry.Confidence = 1
		_, err = shaper.Render(entry)
		problem, unsuited := errors.AsType[*shape.Error](err)
		if !unsuited {
			return &entry, err
		}
		q.Problem = problem.Message(s.lang)
	}
	return nil, nil
}
