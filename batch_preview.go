package seogi

import (
	"context"

	"github.com/seogi/seogi/form"
)

// A BatchPreview shows what a batch would do.
type BatchPreview struct {
	Analysis *form.Analysis
	// Plan can be edited, and given as BatchJob.Plan.
	Plan *form.Plan
	// Sample is the data that the plan was made for: the common data and a
	// typical value of each column.
	Sample   form.Record
	Warnings []form.Notice
	// Count is the number of all rows, and Rows are the first of them.
	Count int
	Rows  []RowPreview
}

// A RowPreview is a row as it would be written. In a folder that already holds
// a file of its name, it would get a number.
type RowPreview struct {
	RowResult
	// Document is nil if the row fails, and Report if it cannot be read.
	Document []byte
	Report   *form.Report
}

// PreviewBatch makes the plan of a [Batch] and fills its first n rows, in memory.
// It does not look at job.Dir. [ErrNothingFilled] comes with a preview of no rows.
func PreviewBatch(ctx context.Context, document []byte, job BatchJob, n int, opts *Options) (*BatchPreview, error) {
	b, err := superviseBatch(ctx, document, job, opts)
	if err != nil {
		return nil, err
	}
	if err := b.settlePlan(ctx, job.Plan); err != nil {
		return nil, err
	}
	preview := &BatchPreview{Analysis: b.work.Analysis, Plan: b.work.Plan, Sample: b.work.Data, Warnings: b.planWarnings(), Count: b.survey.Count}
	if !b.placesAColumn() {
		return preview, ErrNothingFilled
	}
	filled := make(map[int]Work)
	run := b.run()
	run.Fill = func(ctx context.Context, index int, data form.Record) ([]byte, []form.Notice, error) {
		work, notices, err := b.fillRow(ctx, index, data)
		filled[index] = work
		return work.Document, notices, err
	}
	outcomes, err := run.Try(ctx, n)
	if err != nil {
		return nil, err
	}
	for i, outcome := range outcomes {
		preview.Rows = append(preview.Rows, RowPreview{RowResult(outcome), filled[i].Document, filled[i].Report})
	}
	return preview, nil
}
