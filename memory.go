package seogi

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/memory"
)

// Learn remembers, in [Options.Memory], how an edited plan differs from the one
// that the rules make of the same analysis and data. It returns the number of
// corrections. [Write] alone neither reads nor changes the memory.
func Learn(ctx context.Context, analysis *form.Analysis, edited *form.Plan, data form.Record, opts *Options) (int, error) {
	s, err := supervise(opts, data)
	switch {
	case err != nil:
		return 0, err
	case s.opts.Memory == "":
		return 0, errors.New("seogi: Learn needs Options.Memory")
	case edited == nil || edited.Version != form.PlanVersion:
		return 0, ErrPlanVersion
	case edited.Fingerprint != analysis.Fingerprint:
		return 0, ErrWrongForm
	}
	s.work.Analysis, s.opts.Asker, s.opts.Progress = analysis, nil, nil
	s.opts.Model = nil // it might answer otherwise this time
	if err := s.decide(ctx); err != nil {
		return 0, err
	}
	return s.memory.Learn(s.memory.Corrections(s.work.Plan, edited))
}

// recall lays what was remembered over the mapper's plan.
func (s *supervisor) recall() {
	if s.opts.Memory == "" {
		return
	}
	started := time.Now()
	s.memory = memory.Store{Dir: s.opts.Memory}.Open(memory.Job{
		Analysis:   s.work.Analysis,
		Data:       s.work.Data,
		Vocabulary: s.opts.Vocabulary.resolve(),
		Language:   s.lang,
		Threshold:  cmp.Or(s.opts.Threshold, form.LowConfidence),
		Forms:      s.forms,
	})
	values, warnings := s.memory.Recall(s.work.Plan)
	s.recordMemory(started, "recalled", values, warnings)
}

// remember stores the user's answers. The run does not depend on that.
func (s *supervisor) remember(decisions []memory.Decision) {
	if s.memory == nil {
		return
	}
	started := time.Now()
	learned, err := s.memory.Learn(decisions)
	var warnings []form.Notice
	if err != nil {
		warnings = []form.Notice{{Code: "memory-unsaved", Message: s.lang.Format(
			"the answers could not be remembered: %v", "답을 기억하지 못했습니다: %v", err)}}
	}
	s.recordMemory(started, "learned", learned, warnings)
}

func (s *supervisor) recordMemory(started time.Time, what string, count int, warnings []form.Notice) {
	if count > 0 || len(warnings) > 0 {
		s.work.Plan.Warnings = append(s.work.Plan.Warnings, warnings...)
		s.record(envelope.New("memory", started, map[string]int{what: count}, nil, warnings))
	}
}
