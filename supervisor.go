package seogi

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/analyzer"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/mapper"
	"github.com/seogi/seogi/internal/memory"
	"github.com/seogi/seogi/internal/planner"
	"github.com/seogi/seogi/internal/stamp"
	"github.com/seogi/seogi/internal/workable"
	"github.com/seogi/seogi/internal/writer"
)

// A supervisor runs the agents for one document, and keeps the phase, the
// progress and what each agent reported.
type supervisor struct {
	opts    Options
	lang    locale.Language
	started time.Time

	source []byte
	// doc is source, parsed. Writing uses it up.
	doc *hwp.Document
	// template is set in a batch, whose rows share it.
	template *hwp.Template
	work     Work
	// forms are the numbers that Options.Only picks.
	forms []int
	// answers are the user's, kept so that a second try asks nothing again.
	answers []form.Entry
	// memory is nil unless Options names one.
	memory *memory.Session
	// help is nil without a model.
	help *help
	// forRows is set where the plan is to serve all the rows of a batch.
	forRows bool
	// stamps holds the seal and the photo, ready to use.
	stamps stamp.Job

	envelopes []form.Envelope
	// current is the first of the envelopes that describe the work as it
	// stands. Those before it belong to a try that was given up.
	current  int
	warnings []form.Notice
}

func supervise(opts *Options, data form.Record) (*supervisor, error) {
	s := &supervisor{started: time.Now(), work: Work{Data: data}}
	if opts != nil {
		s.opts = *opts
	}
	s.lang = locale.Language(s.opts.Language)
	return s, s.opts.validate()
}

func (s *supervisor) fill(ctx context.Context, document []byte) (*Result, error) {
	if err := s.prepare(ctx, document); err != nil {
		return nil, err
	}
	if err := s.decide(ctx); err != nil {
		return nil, err
	}
	if err := s.write(ctx, s.writeMode()); err != nil {
		return nil, err
	}
	if err := s.retry(ctx); err != nil {
		return nil, err
	}
	return s.result()
}

func (s *supervisor) replay(ctx context.Context, document []byte, plan *form.Plan) (*Result, error) {
	if plan == nil || plan.Version != form.PlanVersion {
		return nil, ErrPlanVersion
	}
	if err := s.prepare(ctx, document); err != nil {
		return nil, err
	}
	if plan.Fingerprint != s.work.Analysis.Fingerprint {
		return nil, ErrWrongForm
	}
	own := *plan
	own.Entries, own.Questions = slices.Clone(plan.Entries), slices.Clone(plan.Questions)
	s.work.Phase, s.work.Plan = PhaseMap, &own
	if err := s.review(ctx); err != nil {
		return nil, err
	}
	s.work.Plan.Tally(s.work.Data)
	if err := s.write(ctx, s.writeMode()); err != nil {
		return nil, err
	}
	return s.result()
}

func (s *supervisor) open(document []byte) (err error) {
	s.source = document
	if s.doc, err = hwp.Parse(document); err != nil {
		return err
	}
	return workable.Document(s.doc)
}

// prepare opens and analyzes a document that is to be written. One that cannot
// be is refused here, before anybody is asked a question about it.
func (s *supervisor) prepare(ctx context.Context, document []byte) error {
	if err := s.open(document); err != nil {
		return err
	}
	if err := s.doc.Editable(); err != nil {
		return err
	}
	if err := s.loadImages(); err != nil {
		return err
	}
	return s.analyze(ctx)
}

func (s *supervisor) analyze(ctx context.Context) error {
	started, err := s.enter(ctx, PhaseAnalyze)
	if err != nil {
		return err
	}
	a := analyzer.Analyze(s.doc, analyzer.Options{Vocabulary: s.opts.Vocabulary.resolve(), Detailed: s.opts.Detailed})
	s.work.Analysis = a
	summary := map[string]any{"pages": a.Pages, "forms": len(a.Forms), "tables": len(a.Tables), "blanks": len(a.Blanks), "complexity": a.Complexity}
	s.record(envelope.New("analyzer", started, summary, nil, nil))
	return s.review(ctx)
}

// decide makes the plan: a strategy if one is needed, the mapping, and the
// answers to its questions.
func (s *supervisor) decide(ctx context.Context) error {
	started, err := s.enter(ctx, PhaseMap)
	if err != nil {
		return err
	}
	if err := workable.Analysis(s.work.Analysis); err != nil {
		return err
	}
	if s.forms, err = pickForms(s.work.Analysis.Forms, s.opts.Only); err != nil {
		return err
	}
	if err := s.readRequest(ctx); err != nil {
		return err
	}
	reasons := planner.Reasons(s.work.Analysis)
	if s.opts.PlanFirst {
		reasons = append(reasons, planner.Requested)
	}
	var strategy *form.Strategy
	if len(reasons) > 0 {
		strategy = planner.Plan(s.work.Analysis, reasons)
		s.record(envelope.New("planner", started, strategy, nil, nil))
	}
	s.mapData(strategy, nil)
	if err := s.consult(ctx); err != nil {
		return err
	}
	if err := s.ask(ctx); err != nil {
		return err
	}
	return s.closePlan(ctx)
}

func (s *supervisor) mapData(strategy *form.Strategy, avoid []form.Entry) {
	started := time.Now()
	plan := mapper.Map(s.work.Analysis, s.work.Data, mapper.Options{
		Vocabulary: s.opts.Vocabulary.resolve(),
		Language:   s.lang,
		Threshold:  s.opts.Threshold,
		Forms:      s.forms,
		Strategy:   strategy,
		Avoid:      avoid,
	})
	plan.Strategy = strategy
	s.work.Plan = plan
	s.record(envelope.New("mapper", started, plan.Counts, nil, plan.Warnings))
	s.recall()
}

// closePlan lets the plugged-in agents have their say, and counts what is left.
func (s *supervisor) closePlan(ctx context.Context) error {
	if err := s.review(ctx); err != nil {
		return err
	}
	s.work.Plan.Tally(s.work.Data)
	return nil
}

// writeMode is the caller's, or else the cheapest that suits the plan. Adding
// rows changes a table's structure, so such a plan is checked table by table.
func (s *supervisor) writeMode() form.WriteMode {
	mode := form.WriteBatch
	if !writer.IsLong(s.work.Analysis) && slices.ContainsFunc(s.work.Plan.Entries, func(e form.Entry) bool { return e.AddedRow > 0 }) {
		mode = form.WriteStep
	}
	return cmp.Or(s.opts.WriteMode, mode)
}

func (s *supervisor) write(ctx context.Context, mode form.WriteMode) error {
	started, err := s.enter(ctx, PhaseWrite)
	if err != nil {
		return err
	}
	written, err := writer.Write(ctx, writer.Job{
		Source:   s.source,
		Parsed:   s.doc,
		Template: s.template,
		Analysis: s.work.Analysis,
		Plan:     s.work.Plan,
		Data:     s.work.Data,
		Mode:     mode,
		Language: s.lang,
		Progress: func(done, total int) { s.progress(Progress{PhaseWrite, done, total}) },
	})
	s.doc = nil
	if err != nil {
		return err
	}
	s.work.Document = written.Document
	s.work.Report = account(&s.work, mode, written.Outcomes)
	s.record(envelope.New("writer", started, s.work.Report.Totals, failures(written.Outcomes), written.Warnings))
	if err := s.finish(ctx, written.Parsed); err != nil {
		return err
	}
	return s.review(ctx)
}

func (s *supervisor) result() (*Result, error) {
	report := s.work.Report
	report.Agents = s.envelopes
	var errs []form.Notice
	warnings := s.warnings
	for _, e := range s.envelopes[s.current:] {
		errs, warnings = append(errs, e.Errors...), append(warnings, e.Warnings...)
	}
	// The mapper can only guess at what fits. The writer has measured it since.
	warnings = slices.DeleteFunc(warnings, func(n form.Notice) bool { return n.Code == "may-not-fit" })
	if n := len(report.Questions); n > 0 {
		warnings = append(warnings, form.Notice{Code: "open-questions", Message: s.lang.Format(
			"values left out as unsure: %d", "확실하지 않아 쓰지 않은 값이 %d개 있습니다", n)})
	}
	result := &Result{
		Document: s.work.Document,
		Analysis: s.work.Analysis,
		Plan:     s.work.Plan,
		Report:   report,
		Finish:   s.work.finish,
		Envelope: envelope.New("supervisor", s.started, report, errs, warnings),
	}
	if report.Success > 0 {
		return result, nil
	}
	result.Envelope.Status = form.StatusFailed
	result.Envelope.Errors = append(result.Envelope.Errors, form.Notice{
		Code: "nothing-filled", Message: s.lang.Text(ErrNothingFilled.Error(), "채울 수 있는 칸이 없습니다")})
	return result, ErrNothingFilled
}

// enter begins a phase, and returns the time at which it did.
func (s *supervisor) enter(ctx context.Context, phase Phase) (time.Time, error) {
	s.work.Phase = phase
	s.progress(Progress{Phase: phase})
	return time.Now(), ctx.Err()
}

func (s *supervisor) progress(p Progress) {
	if s.opts.Progress != nil {
		s.opts.Progress(p)
	}
}

func (s *supervisor) record(e form.Envelope) { s.envelopes = append(s.envelopes, e) }
