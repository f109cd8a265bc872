package seogi

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/memory"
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
// question: it stays open in this run, and a memory leaves its blank alone in
// later ones.
type Answer struct {
	// Choice counts the candidates from 1.
	Choice int
	// Text is the value to write, if Choice is 0.
	Text string
	// Later leaves the question open with nothing decided, so that it is asked again.
	Later bool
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
	fresh := slices.DeleteFunc(slices.Clone(plan.Questions), func(q form.Question) bool {
		return len(slots[q.Blank]) == 0 || s.memory != nil && s.memory.Settled(q) && !offersText(q)
	})
	var decisions []memory.Decision
	for i, unsure := range fresh {
		q := Question{Number: i + 1, Total: len(fresh), Blank: *slots[unsure.Blank][0], Label: unsure.Label}
		entry, decided, err := s.settle(ctx, shaper, q, unsure)
		if err != nil {
			return err
		}
		if decided && !offersText(unsure) {
			decisions = append(decisions, memory.Decision{Proposed: unsure.Candidates, Chosen: entry})
		}
		if entry != nil {
			s.answers = append(s.answers, *entry)
		}
	}
	keepAnswers(plan, s.answers)
	s.remember(decisions)
	return nil
}

// offersText reports whether a question is about a text of this run's own, such
// as a draft, on which earlier answers have no bearing.
func offersText(q form.Question) bool { return len(q.Candidates) > 0 && q.Candidates[0].Value != nil }

// settle asks until an answer suits the blank. A skip is a decision with no entry.
func (s *supervisor) settle(ctx context.Context, shaper *shape.Shaper, q Question, unsure form.Question) (_ *form.Entry, decided bool, _ error) {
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
		case err != nil || answer.Later:
			return nil, false, err
		case answer == Answer{}:
			return nil, true, nil
		case answer.Choice == 0:
			entry.Value = &answer.Text
		case answer.Choice < 0 || answer.Choice > len(q.Candidates):
			return nil, false, fmt.Errorf("seogi: the Asker chose candidate %d of %d", answer.Choice, len(q.Candidates))
		default:
			entry = q.Candidates[answer.Choice-1].Entry
			entry.Reason = s.lang.Text("chosen by the user", "사용자가 선택")
		}
		entry.Confidence = 1
		_, err = shaper.Render(entry)
		problem, unsuited := errors.AsType[*shape.Error](err)
		if !unsuited {
			return &entry, true, err
		}
		q.Problem = problem.Message(s.lang)
	}
	return nil, false, nil
}
