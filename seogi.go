package seogi

import (
	"context"
	"errors"

	"github.com/seogi/seogi/form"
)

// Errors that callers may want to tell apart, with [errors.Is]. A document that
// cannot be read or edited gives an [*hwp.FileError].
var (
	// ErrNothingFilled comes with a [Result] whose report says why.
	ErrNothingFilled = errors.New("no blank could be filled")
	// ErrWrongForm and ErrPlanVersion refuse a stored plan.
	ErrWrongForm   = errors.New("the plan was made for another form")
	ErrPlanVersion = errors.New("the plan's version is not one that this release reads")
	// ErrNoSuchForm says that an item of Options.Only picks nothing.
	ErrNoSuchForm = errors.New("no form of the document has that number or title")
	// ErrOverwrite says that [FillFile] was to save onto the form.
	ErrOverwrite = errors.New("the output would overwrite an input")
)

// A Result is a filled document and the account of how it came about.
type Result struct {
	// Document is in the format of the form. It is nil if nothing was filled.
	Document []byte
	Analysis *form.Analysis
	// Plan is the one that was written, with any answers and amendments.
	Plan   *form.Plan
	Report *form.Report
	// Finish is nil unless a seal, a photo or StripGuides was asked for.
	Finish *Finish
	// Envelope is the Supervisor's: the status of the whole run, with all its
	// errors and warnings. Its data is Report.
	Envelope form.Envelope
}

// Fill analyzes a form, maps data onto it and writes the values. Where many
// mappings fail, or a whole table does, it tries once more in another way.
//
// Some values may fail while others are written: that is no error, and the
// result's envelope has the status "warning".
func Fill(ctx context.Context, document []byte, data form.Record, opts *Options) (*Result, error) {
	s, err := supervise(opts, data)
	if err != nil {
		return nil, err
	}
	return s.fill(ctx, document)
}

// Analyze lists the forms, tables and blanks of a document. It also reads
// documents that cannot be edited.
func Analyze(ctx context.Context, document []byte, opts *Options) (*form.Analysis, error) {
	s, err := supervise(opts, nil)
	if err != nil {
		return nil, err
	}
	if err := s.open(document); err != nil {
		return nil, err
	}
	if err := s.analyze(ctx); err != nil {
		return nil, err
	}
	return s.work.Analysis, nil
}

// Map decides which data goes into which blank of an analyzed form.
func Map(ctx context.Context, analysis *form.Analysis, data form.Record, opts *Options) (*form.Plan, error) {
	s, err := supervise(opts, data)
	if err != nil {
		return nil, err
	}
	s.work.Analysis = analysis
	if err := s.decide(ctx); err != nil {
		return nil, err
	}
	return s.work.Plan, nil
}

// Write fills a form by a plan, which may have been stored, edited, or made for
// other data with the same keys. It leaves the plan as it is.
func Write(ctx context.Context, document []byte, plan *form.Plan, data form.Record, opts *Options) (*Result, error) {
	s, err := supervise(opts, data)
	if err != nil {
		return nil, err
	}
	return s.replay(ctx, document, plan)
}
