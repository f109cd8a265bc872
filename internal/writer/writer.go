// Package writer writes a plan into a document and reads the result back.
//
// Writing goes in passes, each on a clean copy of the form. A pass adds rows,
// edits one place at a time, and then saves and parses the document to compare
// it with what was meant. Entries that fail are given a plainer method, or are
// dropped, and the next pass begins. So the document that is returned holds no
// trace of a failed write.
package writer

import (
	"context"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
)

// A Job is one plan to write.
type Job struct {
	// Source is the unedited form.
	Source []byte
	// Parsed is Source, if the caller has parsed it already. Write edits it.
	Parsed *hwp.Document
	// Template, if set, is that of Source. It speeds up the jobs that share it.
	Template *hwp.Template
	Analysis *form.Analysis
	Plan     *form.Plan
	Data     form.Record
	Mode     form.WriteMode
	Language locale.Language
	// Progress, if set, is told how many places have been written.
	Progress func(done, total int)
}

// A Result is what came of a job.
type Result struct {
	// Document is nil if nothing was written.
	Document []byte
	// Parsed is Document as it was read back.
	Parsed *hwp.Document
	// Outcomes are in the order of the plan's entries.
	Outcomes []form.Outcome
	Warnings []form.Notice
}

// A method is how much a write attempts beyond putting text in its place.
type method int

// The methods, in the order in which they are tried.
const (
	fitted method = iota // shrink and borrow space to keep the layout
	inked                // in plain ink
	spaced               // in the ink that is there
	bare                 // the gap is swapped for the value
)

// IsLong reports whether reading a document back takes so long that it is worth
// doing only at the end. That finds the same faults, and the pass that follows
// one is checked more finely.
func IsLong(a *form.Analysis) bool {
	const manyCells = 1000
	cells := 0
	for i := range a.Tables {
		cells += a.Tables[i].Cells
	}
	return cells > manyCells
}

// Write writes a plan. An entry that cannot be written is an outcome, and no error.
func Write(ctx context.Context, job Job) (*Result, error) {
	return write(ctx, job, (*hwp.Document).Bytes)
}

// write takes the way of saving, so that tests can give one that loses edits.
func write(ctx context.Context, job Job, save func(*hwp.Document) ([]byte, error)) (*Result, error) {
	tasks := render(job)
	result := &Result{Outcomes: make([]form.Outcome, len(tasks))}
	for doc := job.Parsed; anyPending(tasks); doc = nil {
		if doc == nil {
			var err error
			if doc, err = job.copy(); err != nil {
				return nil, err
			}
		}
		if err := doc.Editable(); err != nil {
			return nil, err
		}
		p := newPass(job, doc, save)
		if err := p.run(ctx, tasks); err != nil {
			return nil, err
		}
		if p.unplaced {
			job.Mode = form.WriteCareful
		}
		if !p.spoilt {
			p.succeed()
			result.Document, result.Parsed, result.Warnings = p.saved, p.read, p.warnings
		}
	}
	for i, t := range tasks {
		result.Outcomes[i] = t.Outcome
		if t.Status == form.StatusSuccess {
			result.Warnings = append(result.Warnings, t.warnings...)
		}
	}
	return result, nil
}

func (j *Job) copy() (*hwp.Document, error) {
	if j.Template != nil {
		return j.Template.Copy()
	}
	return hwp.Parse(j.Source)
}

// TableOf returns the number of the table that an address or a blank's ID is in.
func TableOf(address string) (table int, ok bool) {
	name, _, _ := strings.Cut(address, ":")
	digits, ok := strings.CutPrefix(name, "t")
	table, err := strconv.Atoi(digits)
	return table, ok && err == nil
}
