package seogi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/assist"
	"github.com/seogi/seogi/internal/envelope"
)

// ErrNoSuchBox says that one of [Options.Draft] names no box for running text.
var ErrNoSuchBox = errors.New("no box for running text has that label")

// longestMaterial bounds [Options.Material] and [Options.Request], in bytes.
const longestMaterial = 1 << 20

// allBoxes, in [Options.Draft], stands for every box that stays empty.
const allBoxes = "all"

func (o *Options) validateModel() error {
	switch {
	case o.Request == "" && len(o.Draft) == 0:
	case o.Model == nil || !o.Model.TakesText():
		return errors.New("seogi: Options.Request and Options.Draft need an Options.Model that may be sent free text")
	case len(o.Material)+len(o.Request) > longestMaterial:
		return errors.New("seogi: the material and the request are over 1 MiB together")
	}
	return nil
}

// help is what a model has added to a run. It is kept so that a second try asks
// nothing again.
type help struct {
	*assist.Assistant
	started          time.Time
	orders           assist.Orders
	mappings, drafts []form.Entry
	warnings         []form.Notice
}

// readRequest starts the model's part, with what must be known before mapping.
func (s *supervisor) readRequest(ctx context.Context) (err error) {
	if s.opts.Model == nil {
		return nil
	}
	s.help = &help{started: time.Now(), Assistant: assist.New(assist.Job{
		Model: s.opts.Model, Analysis: s.work.Analysis, Data: s.work.Data, Vocabulary: s.opts.Vocabulary.resolve(), Language: s.lang,
	})}
	h := s.help
	if s.opts.Request != "" {
		if h.orders, err = h.ReadRequest(ctx, s.opts.Request, assist.Scope{Forms: s.forms}); err != nil {
			return err
		}
		s.forms, h.warnings = h.orders.Forms, h.orders.Notices
	}
	for _, selector := range s.opts.Draft {
		if selector == allBoxes {
			continue
		}
		boxes := h.Boxes(selector, assist.Scope{Forms: s.forms})
		if len(boxes) == 0 || selector == "" {
			return fmt.Errorf("%q: %w", selector, ErrNoSuchBox)
		}
		h.orders.Draft = append(h.orders.Draft, boxes...)
	}
	return nil
}

// consult asks the model about what the plan leaves open.
func (s *supervisor) consult(ctx context.Context) error {
	h := s.help
	if h == nil {
		return nil
	}
	// In a batch one plan serves every row, so none of its values may come from one.
	if !s.forRows {
		warnings, err := h.ReadNotes(ctx)
		if h.warnings = append(h.warnings, warnings...); err != nil {
			return err
		}
	}
	mappings, mapWarnings, err := h.Map(ctx, s.work.Plan, assist.Scope{Forms: s.forms, Closed: func(blank string) bool {
		return h.isOrdered(blank) || s.memory != nil && s.memory.Settled(form.Question{Blank: blank, Candidates: []form.Entry{{Blank: blank}}})
	}})
	if err != nil {
		return err
	}
	h.mappings = mappings
	drafts, draftWarnings, err := h.Draft(ctx, s.toDraft(), s.opts.Material, s.opts.Request)
	h.drafts, h.warnings = drafts, slices.Concat(h.warnings, mapWarnings, draftWarnings)
	s.applyHelp(nil)
	return err
}

// isOrdered reports whether the user has said what becomes of a blank.
func (h *help) isOrdered(blank string) bool {
	return slices.Contains(h.orders.Leave, blank) || slices.ContainsFunc(h.orders.Values, func(e form.Entry) bool { return e.Blank == blank })
}

// toDraft returns the boxes that were named, and with "all" those for which the
// data has no text.
func (s *supervisor) toDraft() []string {
	h := s.help
	boxes := slices.Clone(h.orders.Draft)
	if slices.Contains(s.opts.Draft, allBoxes) {
		filled := slices.Concat(s.work.Plan.Entries, h.mappings)
		for _, box := range h.Boxes("", assist.Scope{Forms: s.forms}) {
			if !slices.ContainsFunc(filled, func(e form.Entry) bool { return e.Blank == box }) {
				boxes = append(boxes, box)
			}
		}
	}
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(boxes))), h.isOrdered)
}

// applyHelp lays the model's part over the rules' plan, less what has failed.
func (s *supervisor) applyHelp(failed []form.Entry) {
	h, plan := s.help, s.work.Plan
	if h == nil {
		return
	}
	threshold := cmp.Or(s.opts.Threshold, form.LowConfidence)
	assist.Apply(plan, slices.DeleteFunc(slices.Clone(h.mappings), func(m form.Entry) bool {
		return slices.ContainsFunc(failed, func(e form.Entry) bool { return e.Blank == m.Blank && assist.SameSource(e, m) })
	}), threshold)
	if s.memory != nil && len(h.mappings) > 0 {
		s.memory.Recall(plan) // the user may have turned one down before
	}

	plan.Entries = slices.DeleteFunc(plan.Entries, func(e form.Entry) bool { return h.isOrdered(e.Blank) })
	plan.Questions = slices.DeleteFunc(plan.Questions, func(q form.Question) bool { return h.isOrdered(q.Blank) })
	assist.Apply(plan, h.orders.Values, threshold)

	// Where the data has a text for a box that was named, it is the other candidate.
	for _, draft := range h.drafts {
		if i := slices.IndexFunc(plan.Entries, func(e form.Entry) bool { return e.Blank == draft.Blank }); i >= 0 {
			plan.Questions = append(plan.Questions, form.Question{Blank: draft.Blank, Label: draft.Label, Candidates: []form.Entry{plan.Entries[i]}})
			plan.Entries = slices.Delete(plan.Entries, i, i+1)
		}
	}
	assist.Apply(plan, h.drafts, threshold)

	plan.Warnings = append(plan.Warnings, h.warnings...)
	s.record(envelope.New("model", h.started, h.Spent(), nil, h.warnings))
}
