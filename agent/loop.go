package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/seogi/seogi/llm"
)

// A Loop is a model, its tools and the rules of their use. It holds nothing of
// any run, so many runs may share one.
type Loop struct {
	Model llm.Model
	// Tools are offered in this order, as that of preference.
	Tools  []Tool
	Policy Policy
	// Approver is asked by a step of a state that is awaiting. Without one,
	// such a step refuses the call.
	Approver Approver
	// Recorder, if set, is told of every step.
	Recorder Recorder
	Limits   Limits
	// ReflectOnFailure spares the reflection after calls that all succeeded.
	ReflectOnFailure bool
	// Stream, if set, is given the model's thoughts and answer as they come.
	Stream func(text string)
}

// Limits bound a run. A zero field has its default.
type Limits struct {
	// Iterations are the model's turns: 20. Failures are failed turns in a row: 4.
	Iterations, Failures int
	// Tokens are those of all requests and answers: 400,000.
	Tokens int
	// Time leaves out the waits for a person: 15 minutes.
	Time time.Duration
	// Output is the bytes of a tool's result that the model is shown: 24,000.
	Output int
}

func (l Limits) orDefaults() Limits {
	return Limits{
		Iterations: cmp.Or(l.Iterations, 20), Failures: cmp.Or(l.Failures, 4), Tokens: cmp.Or(l.Tokens, 400_000),
		Time: cmp.Or(l.Time, 15*time.Minute), Output: cmp.Or(l.Output, 24_000),
	}
}

// A step is the work on one copy of a state, and the events that come of it.
type step struct {
	State
	loop   *Loop
	limits Limits
	events []Event
}

func (l *Loop) begin(s State) (*step, error) {
	if s.Version != StateVersion {
		return nil, ErrStateVersion
	}
	st := &step{State: s.clone(), loop: l, limits: l.Limits.orDefaults()}
	if s.Events == 0 {
		st.emit(Event{Kind: EventStart, Text: s.Request})
	}
	return st, nil
}

// Step advances a run by at most one request to the model, one question to the
// approver or one call of a tool. A state that is done stays as it is.
//
// With an error, too, it returns the state to go on from: s itself if the model
// or the approver failed or ctx ended, so that the step can be tried again. A
// tool's failure is no error of Step's; it goes back to the model.
func (l *Loop) Step(ctx context.Context, s State) (State, error) {
	st, err := l.begin(s)
	if err != nil || s.Phase == PhaseDone {
		return s, err
	}
	if err := ctx.Err(); err != nil {
		return s, err
	}
	switch hasCall := s.next() != nil; {
	case s.Phase == PhaseReason:
		err = st.timed(ctx, st.reason)
	case s.Phase == PhaseApprove && hasCall:
		err = st.approve(ctx)
	case s.Phase == PhaseAct && hasCall:
		err = st.timed(ctx, st.act)
	case s.Phase == PhaseReflect && len(s.Calls) > 0:
		err = st.timed(ctx, st.reflect)
	default:
		err = fmt.Errorf("agent: the state is damaged: nothing to do in the phase %q", s.Phase)
	}
	if err != nil {
		return s, err
	}
	return st.commit(ctx)
}

// Run takes steps until the run is done. An error ends it too: as interrupted
// if ctx ended, and else as EndError.
func (l *Loop) Run(ctx context.Context, s State) (State, error) {
	for s.Phase != PhaseDone {
		var err error
		if s, err = l.Step(ctx, s); err == nil {
			continue
		}
		end := End{EndError, err.Error()}
		if ctx.Err() != nil {
			end = End{Reason: EndInterrupted}
		}
		// The first error is the cause of a second, or matters more.
		s, _ = l.Stop(ctx, s, end)
		return s, err
	}
	return s, nil
}

// Stop ends a run from outside, and records that even if ctx has ended.
func (l *Loop) Stop(ctx context.Context, s State, end End) (State, error) {
	st, err := l.begin(s)
	if err != nil || s.Phase == PhaseDone {
		return s, err
	}
	if call := st.next(); call != nil && call.Decision != nil {
		st.emitDecision(call)
	}
	st.end(end.Reason, end.Detail)
	return st.commit(ctx)
}

// Compensate undoes the latest call that can be undone. Call it while the state
// is [State.Undoable]. A failure is recorded, and leaves the call to be tried again.
func (l *Loop) Compensate(ctx context.Context, s State) (State, error) {
	st, err := l.begin(s)
	if err != nil || !s.Undoable() {
		return s, err
	}
	i := len(st.Calls) - 1
	for !st.Calls[i].Undoable {
		i--
	}
	call := &st.Calls[i]
	event := Event{Kind: EventCompensation, Call: call.Key, Tool: call.Tool}
	if err = l.undo(ctx, *call); err != nil {
		event.Failed, event.Text = true, err.Error()
	} else {
		call.Undoable, call.Status = false, StatusUndone
	}
	st.emit(event)
	s, recordErr := st.commit(ctx)
	return s, errors.Join(err, recordErr)
}

func (l *Loop) undo(ctx context.Context, call Call) (err error) {
	defer recoverInto(&err)
	for _, tool := range l.Tools {
		if tool.Name == call.Tool && tool.Compensate != nil {
			return tool.Compensate(ctx, call)
		}
	}
	return fmt.Errorf("the tool %s is no longer there to undo its call", call.Tool)
}

// timed does work within the time that the run has left.
func (st *step) timed(ctx context.Context, work func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, st.limits.Time-st.Elapsed)
	defer cancel()
	started := time.Now()
	err := limited.Err()
	if err == nil {
		err = work(limited)
	}
	st.Elapsed += time.Since(started)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		st.end(EndTime, st.limits.Time.String())
		return nil
	}
	return err
}

func (st *step) end(reason Reason, detail string) {
	for call := st.next(); call != nil; call = st.next() {
		call.Status = StatusSkipped
	}
	st.Phase, st.End = PhaseDone, End{reason, detail}
	st.emit(Event{Kind: EventEnd, Text: st.Result.Answer, Failed: reason != EndCompleted, Data: encode(st.End)})
}
