// Package batch writes one document for each row of a sheet into a folder.
//
// [Look] surveys the rows, [Open] finds what an earlier run left, and
// [Folder.Run] does the rest. Names are given out in row order by one goroutine,
// so they do not depend on which worker is faster. Only a few rows and
// documents are in memory at a time.
package batch

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/safefile"
)

// A Job is a batch that has its plan.
type Job struct {
	Rows  iter.Seq[Row]
	Count int
	// Common lies under each row's data.
	Common    form.Record
	Plan      *form.Plan
	Pattern   *Pattern
	Extension string
	Merge     bool
	Language  locale.Language
	// Fill makes one row's document, on several goroutines at once. A nil
	// document fails the row, and the notices say why. An error ends the batch.
	Fill func(ctx context.Context, index int, data form.Record) ([]byte, []form.Notice, error)
	// Progress is called on the caller's goroutine.
	Progress func(done, total int)
}

// An Outcome is what became of one row. Package seogi documents its fields.
type Outcome struct {
	Line    int
	File    string
	Status  form.Status
	Resumed bool
	Notices []form.Notice
}

// A Result accounts for every row.
type Result struct {
	Outcomes       []Outcome
	Ledger, Merged string
}

// A task is a row that needs writing.
type task struct {
	index int
	name  string
	data  form.Record
}

// A saveFunc calls saved once the file is in place, which may be after it returns.
type saveFunc func(n note, content []byte, saved func()) error

// Run writes the rows that have no file yet, then the merged document and the
// ledger. If it is stopped on the way, the result comes with the error.
func (f *Folder) Run(ctx context.Context, job Job) (*Result, error) {
	if err := f.begin(job.Plan); err != nil {
		return nil, err
	}
	defer f.journal.file.Close()

	result := &Result{Outcomes: make([]Outcome, job.Count)}
	saver := safefile.NewSaver(f.dir)
	err := f.writeRows(ctx, job, result.Outcomes, func(n note, content []byte, saved func()) error {
		if err := f.announce(n, content); err != nil {
			return err
		}
		return saver.Create(n.File, content, saved)
	})
	err = cmp.Or(saver.Close(), err)
	if err == nil && job.Merge {
		result.Merged, err = f.merge(ctx, result.Outcomes, job.Extension)
	}
	var ledgerErr error
	result.Ledger, ledgerErr = f.renew(ledgerSlot, "_ledger", ".csv", ledger(result.Outcomes, job.Language))
	return result, errors.Join(err, ledgerErr)
}

// Try fills the first n rows, one after another, as if into an empty folder.
// It writes nothing.
func (job Job) Try(ctx context.Context, n int) ([]Outcome, error) {
	outcomes, empty := make([]Outcome, min(max(n, 0), job.Count)), Folder{taken: names{}}
	for t, needed := range empty.assign(job, outcomes) {
		if !needed {
			continue
		}
		if err := job.fill(ctx, t, &outcomes[t.index], func(_ note, _ []byte, saved func()) error { saved(); return nil }); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func (f *Folder) writeRows(ctx context.Context, job Job, outcomes []Outcome, save saveFunc) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	// Twice the cores keeps them busy while files are flushed to the disk.
	workers := 2 * runtime.GOMAXPROCS(0)
	tasks, settled := make(chan task, workers), make(chan struct{}, workers)
	var running sync.WaitGroup
	var unread error // a panic in reading the rows
	running.Go(func() {
		defer close(tasks)
		defer crash.Catch(&unread)
		for t, needed := range f.assign(job, outcomes) {
			switch {
			case ctx.Err() != nil: // the ledger still lists the rest
			case needed:
				tasks <- t
			default:
				settled <- struct{}{}
			}
		}
	})
	for range workers {
		running.Go(func() {
			for t := range tasks {
				if err := job.fill(ctx, t, &outcomes[t.index], save); err != nil {
					stop(err)
					continue
				}
				settled <- struct{}{}
			}
		})
	}
	go func() {
		running.Wait()
		close(settled)
	}()
	done := 0
	for range settled {
		done++
		job.Progress(done, job.Count)
	}
	if done == job.Count {
		return nil
	}
	if err := cmp.Or(unread, context.Cause(ctx)); err != nil {
		return err
	}
	return errors.New("the rows were fewer when they were read again")
}

// assign names each row, and says whether it needs writing. It settles the
// outcomes of those that do not.
func (f *Folder) assign(job Job, outcomes []Outcome) iter.Seq2[task, bool] {
	return func(yield func(task, bool) bool) {
		index := 0
		for row := range job.Rows {
			if index == len(outcomes) {
				return
			}
			t, outcome := task{index: index}, Outcome{Line: row.Line, Status: form.StatusSkipped}
			earlier, noted := f.notes[index]
			switch {
			case row.Err != nil:
				outcome.Status, outcome.Notices = form.StatusFailed, []form.Notice{{Code: "bad-row", Message: messageOf(row.Err, job.Language)}}
			case noted && f.has(earlier.File):
				outcome.succeed(earlier.File, earlier.Warnings)
				outcome.Resumed = true
			case noted:
				t.data, t.name = job.Common.Merge(row.Data), earlier.File
			default:
				t.data = job.Common.Merge(row.Data)
				t.name = f.taken.claim(job.Pattern.stem(index, t.data), job.Extension)
			}
			outcomes[index] = outcome
			if index++; !yield(t, t.name != "") {
				return
			}
		}
	}
}

func (job Job) fill(ctx context.Context, t task, outcome *Outcome, save saveFunc) (err error) {
	defer crash.Catch(&err)
	document, notices, err := job.Fill(ctx, t.index, t.data)
	if err != nil {
		return err
	}
	if document == nil {
		outcome.Status, outcome.Notices = form.StatusFailed, notices
		return nil
	}
	return save(note{Slot: t.index, File: t.name, Warnings: notices}, document, func() { outcome.succeed(t.name, notices) })
}

func (o *Outcome) succeed(file string, warnings []form.Notice) {
	o.File, o.Status, o.Notices = file, form.StatusSuccess, warnings
	if len(warnings) > 0 {
		o.Status = form.StatusWarning
	}
}

func messageOf(err error, lang locale.Language) string {
	type worded interface {
		error
		Message(locale.Language) string
	}
	if e, ok := errors.AsType[worded](err); ok {
		return e.Message(lang)
	}
	return err.Error()
}
