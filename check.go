package seogi

import (
	"context"

	"github.com/seogi/seogi/internal/check"
)

// A Finding is something to mend, or to look at, before a form is submitted.
type Finding struct {
	// Code is stable, for programs; docs/check.md lists the codes.
	Code string `json:"code"`
	// Sure is set for a fault, and not for what may be meant as it is.
	Sure bool `json:"sure"`
	// At is the cell or paragraph, Form the number of its form in a bundle, and
	// Page an estimate.
	At   string `json:"at"`
	Form int    `json:"form"`
	Page int    `json:"page"`
	// Text quotes the document, so unlike Message it may be personal.
	Text    string `json:"text"`
	Message string `json:"message"`
}

// Check lists, in reading order, what would embarrass the submission of a
// filled form: leftover sample and guide text, empty required blanks, unticked
// consents, overflowing cells, wrong totals and wrong business numbers.
//
// Of a bundle it checks the forms that have been begun, or those of
// Options.Only. It also heeds Options.Language and Options.Vocabulary.
func Check(ctx context.Context, document []byte, opts *Options) ([]Finding, error) {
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
	forms, err := pickForms(s.work.Analysis.Forms, s.opts.Only)
	if err != nil {
		return nil, err
	}
	findings := []Finding{}
	for _, f := range check.Check(s.doc, s.work.Analysis, check.Options{Vocabulary: s.opts.Vocabulary.resolve(), Language: s.lang, Forms: forms}) {
		findings = append(findings, Finding(f))
	}
	return findings, nil
}
