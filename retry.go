package seogi

import (
	"cmp"
	"context"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/planner"
	"github.com/seogi/seogi/internal/writer"
)

// tolerablePercent is the share of failed mappings that is only reported.
const tolerablePercent = 20

// A setback is what went wrong in the first try.
type setback struct {
	entries []form.Entry
	// tables hold those entries.
	tables []int
	// tableFailed is set if nothing could be written to one of the tables.
	tableFailed bool
}

func setbackOf(plan *form.Plan, report *form.Report) setback {
	var s setback
	written := make(map[int]bool)
	for i, outcome := range report.Outcomes {
		table, inTable := writer.TableOf(outcome.At)
		if outcome.Status == form.StatusFailed {
			s.entries = append(s.entries, plan.Entries[i])
		}
		switch {
		case inTable && outcome.Status == form.StatusFailed:
			s.tables = append(s.tables, table)
		case inTable && outcome.Status == form.StatusSuccess:
			written[table] = true
		}
	}
	s.tableFailed = slices.ContainsFunc(s.tables, func(table int) bool { return !written[table] })
	return s
}

// retry makes a second try if the first went badly, and keeps it if it wrote
// more. A tie goes to the first, whose failures tell the user what to mend.
func (s *supervisor) retry(ctx context.Context) error {
	first, reported := s.work, len(s.envelopes)
	setback := setbackOf(first.Plan, first.Report)
	if !setback.tableFailed && 100*first.Report.Failed <= tolerablePercent*first.Report.Total {
		return nil
	}
	if err := s.tryAgain(ctx, setback); err != nil {
		return err
	}
	if s.work.Report.Success <= first.Report.Success {
		s.work = first
		// The second try stays on record, without notices about a document that nobody gets.
		for i := range s.envelopes[reported:] {
			e := &s.envelopes[reported+i]
			e.Errors, e.Warnings = e.Errors[:0], e.Warnings[:0]
		}
		return nil
	}
	s.current = reported
	s.warnings = append(s.warnings, form.Notice{Code: "mapped-again", Message: s.lang.Format(
		"%d of %d mappings failed, so the form was mapped again in another way",
		"%[2]d개 중 %[1]d개를 쓰지 못해 다른 방법으로 다시 맞췄습니다", first.Report.Failed, first.Report.Total)})
	return nil
}

func (s *supervisor) tryAgain(ctx context.Context, setback setback) error {
	s.work.Plan, s.work.Report, s.work.Document = nil, nil, nil
	if setback.tableFailed {
		s.opts.Detailed = true
		if err := s.prepare(ctx, s.source); err != nil {
			return err
		}
	}
	started, err := s.enter(ctx, PhaseMap)
	if err != nil {
		return err
	}
	strategy := planner.Revise(s.work.Analysis, setback.tables)
	s.record(envelope.New("planner", started, strategy, nil, nil))
	s.mapData(strategy, setback.entries)
	s.applyHelp(setback.entries)
	keepAnswers(s.work.Plan, s.answers)
	if err := s.closePlan(ctx); err != nil {
		return err
	}
	return s.write(ctx, cmp.Or(s.opts.WriteMode, form.WriteStep))
}

// keepAnswers puts the user's answers in place of what a new plan says about
// the same blanks.
func keepAnswers(plan *form.Plan, answers []form.Entry) {
	for _, answer := range answers {
		plan.Questions = slices.DeleteFunc(plan.Questions, func(q form.Question) bool {
			return q.Blank == answer.Blank && (len(q.Candidates) == 0 || q.Candidates[0].AddedRow == answer.AddedRow)
		})
		plan.Entries = slices.DeleteFunc(plan.Entries, func(e form.Entry) bool {
			return e.Blank == answer.Blank && e.AddedRow == answer.AddedRow
		})
		plan.Entries = append(plan.Entries, answer)
	}
}
