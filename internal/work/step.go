package work

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
)

const (
	// maxStepTries is how often a step may meet an error or a crash before its
	// item goes to a person. It keeps one item from bringing workers down for ever.
	maxStepTries = 12
	// commitTime is how long a step that has happened has to be recorded, even at shutdown.
	commitTime = time.Minute
)

// stepArgs are the job that takes an item's next step.
type stepArgs struct {
	Item string `json:"item"`
	// Due puts a retry off. River's own scheduling is only good to five seconds.
	Due time.Time `json:"due,omitzero"`
}

func (stepArgs) Kind() string { return "step" }

type stepWorker struct {
	river.WorkerDefaults[stepArgs]
	s *Service
}

func (w *stepWorker) NextRetry(job *river.Job[stepArgs]) time.Time {
	return time.Now().Add(min(w.s.backoff(job.Attempt), time.Minute))
}

func (w *stepWorker) Work(ctx context.Context, job *river.Job[stepArgs]) error {
	if wait := time.Until(job.Args.Due); wait > 0 {
		return river.JobSnooze(wait)
	}
	r, err := w.s.record(ctx, job.Args.Item)
	if err == nil {
		err = (&step{s: w.s, job: job, item: r}).take(ctx)
	}
	switch {
	case errors.Is(err, errSuperseded), r == nil && errors.Is(err, refuse.NotFound):
		return nil
	case errors.Is(err, errNewerContent), errors.Is(err, agent.ErrStateVersion):
		return river.JobSnooze(5 * time.Second) // for a newer worker
	case err != nil && errors.Is(ctx.Err(), context.Canceled):
		return river.JobSnooze(0) // stopping is no fault of the step's
	}
	return err
}

// errSuperseded is a step whose item no longer waits for this job.
var errSuperseded = errors.New("another job has taken the step")

// A step is one job's work on one item.
type step struct {
	s   *Service
	job *river.Job[stepArgs]
	// item is as the step found it.
	item *record
	in   input
}

func (st *step) take(ctx context.Context) (err error) {
	if st.item.job != st.job.ID {
		return errSuperseded
	}
	if st.job.Attempt > maxStepTries {
		return st.giveUp(ctx, CauseInternal, nil)
	}
	defer func() {
		// The panic's value may quote the user's data.
		if recover() != nil {
			st.s.opts.Log.Error("a step panicked", "item", st.item.ID, "stack", string(debug.Stack()))
			err = st.giveUp(ctx, CauseInternal, nil)
		}
	}()
	if err := st.s.load(ctx, st.s.db, st.item.ID, inputPart, &st.in); err != nil {
		return err
	}
	if st.item.Status == Todo {
		if err := st.begin(ctx); err != nil {
			return err
		}
	}
	if st.in.Activity.BuiltIn() {
		return st.fill(ctx)
	}
	return st.turn(ctx)
}

func (st *step) who() account.User { return account.System(st.item.tenant) }

// edit changes the item if this job still has its step.
func (st *step) edit(ctx context.Context, change func(e *edit) error) error {
	_, err := st.s.edit(ctx, st.who(), st.item.ID, func(e *edit) error {
		if e.job != st.job.ID {
			return errSuperseded
		}
		return change(e)
	})
	return err
}

func (st *step) begin(ctx context.Context) error {
	return st.edit(ctx, func(e *edit) error {
		if st.item = e.record; e.Status != Todo {
			return nil
		}
		e.Status, e.Started = InProgress, time.Now()
		return e.audit(ctx, "item.started", "")
	})
}

// commit ends the step: its result, its successor and its job's completion are stored together.
func (st *step) commit(ctx context.Context, change func(ctx context.Context, e *edit) error) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), commitTime)
	defer cancel()
	return st.edit(ctx, func(e *edit) error {
		e.job, e.calling, e.Waiting = 0, false, ""
		if err := change(ctx, e); err != nil {
			return err
		}
		_, err := river.JobCompleteTx[riverdriver.Driver[*sql.Tx]](ctx, e.tx.Tx, st.job)
		return err
	})
}

// giveUp hands the item to a person. It reads none of its content, which may be what is at fault.
func (st *step) giveUp(ctx context.Context, cause Cause, reason error) error {
	return st.commit(ctx, func(ctx context.Context, e *edit) error {
		if e.Status == Cancelled {
			return nil
		}
		var detail string
		if reason != nil {
			detail = explain(reason, st.in.Language)
		}
		return e.fail(ctx, Failure{Cause: cause}, Outcome{Problem: problem(cause, detail, st.in.Language)})
	})
}

func problem(cause Cause, detail string, lang locale.Language) string {
	if detail == "" {
		return cause.Text(lang)
	}
	return cause.Text(lang) + ": " + detail
}

// pass takes a result through the gate.
func (e *edit) pass(ctx context.Context, gate Gate, result *Result) error {
	e.Gate, e.Route = &gate, gate.route()
	notice := NoticeManual
	switch e.Route {
	case RouteAutomatic:
		e.Status, notice = Done, NoticeDone
	case RouteReview:
		e.Status, notice = Submitted, NoticeSubmitted
	default:
		e.Status, e.Mode = Todo, Manual
	}
	if err := e.store(ctx, outcomePart, Outcome{Result: result}); err != nil {
		return err
	}
	if err := e.audit(ctx, string(notice), fmt.Sprint("confidence: ", gate.Confidence)); err != nil {
		return err
	}
	return e.notify(ctx, notice, "")
}
