package work

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/seogi/seogi/agent"
)

// save stores the turn, and settles what comes next.
func (t *turn) save(ctx context.Context, e *edit) error {
	if err := t.desk.keep(ctx, e); err != nil {
		return err
	}
	if err := e.store(ctx, runPart, t.run); err != nil {
		return err
	}
	if err := t.s.traces.Write(ctx, e.tx, e.tenant, t.State, t.events); err != nil {
		return err
	}
	for _, f := range t.failures {
		err := e.recordFailure(ctx, f)
		if err == nil && f.Cause == CauseNotUndone {
			err = e.notify(ctx, NoticeNotUndone, f.Cause)
		}
		if err != nil {
			return err
		}
	}
	return t.proceed(ctx, e)
}

func (t *turn) proceed(ctx context.Context, e *edit) error {
	var wait time.Duration
	if t.Retries > 0 {
		wait = t.s.backoff(t.Retries)
	}
	call, awaiting := t.State.Awaiting()
	over, cancelled := t.State.Phase == agent.PhaseDone, e.Status == Cancelled
	switch {
	case cancelled && !over:
		e.Waiting = WaitUndo
		return e.schedule(ctx, 0)
	case awaiting:
		tool, _ := findTool(t.loop.Tools, call.Tool)
		return e.requestApproval(ctx, call, tool)
	case !over:
		if wait > 0 {
			e.Waiting = WaitRetry
		}
		return e.schedule(ctx, wait)
	case t.State.End.Reason == agent.EndCompleted && !cancelled:
		gate, err := agentGate(ctx, e.tx, e.tenant, t.in.Activity, t.State)
		if err != nil {
			return err
		}
		return e.pass(ctx, gate, t.result())
	case t.State.Undoable():
		e.Waiting = WaitUndo
		return e.schedule(ctx, wait)
	case cancelled && t.Cause == CauseInterrupted:
		return e.recordFailure(ctx, t.failure())
	case cancelled:
		return nil
	}
	f := t.failure()
	return e.fail(ctx, f, Outcome{Result: t.result(), Problem: problem(f.Cause, t.State.End.Detail, t.in.Language)})
}

// result is the model's last word, if it had one.
func (t *turn) result() *Result {
	if r := t.State.Result; r.Answer != "" || r.Value != nil {
		return &Result{Summary: r.Answer, Value: r.Value}
	}
	return nil
}

// failure says why a run that did not complete has ended.
func (t *turn) failure() Failure {
	f, concerned := Failure{Cause: CauseLimit}, agent.StatusSkipped
	switch t.State.End.Reason {
	case agent.EndToolFailed:
		f.Cause, concerned = CauseToolFailed, agent.StatusFailed
		if r := t.State.Reflection; r != nil {
			f.Class = string(r.Class)
		}
	case agent.EndRefused:
		f.Cause = CauseRefused
	case agent.EndGaveUp:
		f.Cause = CauseGaveUp
	case agent.EndUnreadable:
		f.Cause = CauseUnreadable
	}
	f.Cause = cmp.Or(t.Cause, f.Cause)
	for _, call := range t.State.Calls {
		// A name that the model made up is its text, and belongs in no report.
		if call.Status == concerned && slices.Contains(t.in.Activity.Tools, call.Tool) {
			if f.Tool = call.Tool; concerned == agent.StatusSkipped {
				break
			}
		}
	}
	return f
}
