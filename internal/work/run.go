package work

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/source"
	"github.com/seogi/seogi/llm"
)

const (
	modelRetries = 3
	undoRetries  = 4
)

// A run is an agent's work on an item, between two steps.
type run struct {
	State agent.State `json:"state"`
	// Retries counts those of the step that is next.
	Retries int `json:"retries,omitempty"`
	// Cause is set where the server, and not the loop, has ended the run.
	Cause Cause `json:"cause,omitempty"`
}

// runPrefix tells the traces of items from those of chats.
const runPrefix = "item-"

func runID(item string, attempt int) string { return fmt.Sprintf("%s%d-%s", runPrefix, attempt, item) }

// A turn is a step of the agent's loop, with all that must be stored along with it.
type turn struct {
	*step
	run
	loop     agent.Loop
	desk     desk
	events   []agent.Event
	failures []Failure
}

// Record keeps the loop's events for the step's transaction.
func (t *turn) Record(_ context.Context, _ agent.State, events []agent.Event) error {
	t.events = append(t.events, events...)
	return nil
}

// turn takes one step of a general activity.
func (st *step) turn(ctx context.Context) error {
	t := &turn{step: st}
	defer t.desk.clear()
	if err := t.prepare(ctx); err != nil {
		return err
	}
	before := t.run
	var err error
	switch {
	case t.State.Phase == agent.PhaseDone:
		err = t.undo(ctx)
	case st.item.calling:
		err = t.stop(ctx, CauseInterrupted, "")
	case st.item.Status == Cancelled:
		t.State, err = t.loop.Stop(ctx, t.State, agent.End{Reason: agent.EndInterrupted, Detail: "cancelled"})
	default:
		err = t.advance(ctx)
	}
	if err == nil {
		err = t.desk.collect()
	}
	if errors.Is(err, refuse.TooLarge) {
		// With nothing of it stored, the call has never happened.
		t.run, t.events, t.desk.written, t.desk.removed = before, nil, nil, nil
		err = t.stop(ctx, CauseLimit, explain(err, t.in.Language))
	}
	if err != nil {
		return err
	}
	return st.commit(ctx, t.save)
}

// prepare loads or begins the run, and sets up the loop with the tools that its step needs.
func (t *turn) prepare(ctx context.Context) error {
	if err := t.s.load(ctx, t.s.db, t.item.ID, runPart, &t.run); err != nil {
		return err
	}
	builtin, err := t.s.builtin()
	if t.State.Phase == agent.PhaseAct || t.State.Phase == agent.PhaseDone {
		builtin, err = t.toolsAtDesk(ctx)
	}
	if err != nil {
		return err
	}
	available, err := t.s.withGranted(ctx, t.item.tenant, builtin)
	if err != nil {
		return err
	}
	t.loop = t.s.opts.Loop
	t.loop.Recorder, t.loop.Policy.Allow = t, slices.Clone(t.loop.Policy.Allow)
	var missing []string
	t.loop.Tools, missing = pickTools(available, t.in.Activity.Tools)
	for _, tool := range t.loop.Tools {
		// Only the operator can waive the approval of what leaves the server.
		if !tool.Outside && slices.Contains(t.in.Activity.Unasked, tool.Name) {
			t.loop.Policy.Allow = append(t.loop.Policy.Allow, tool.Name)
		}
	}
	if t.State.ID == runID(t.item.ID, t.item.Attempt) {
		return nil
	}
	for _, name := range missing {
		t.failures = append(t.failures, Failure{Cause: CauseToolMissing, Tool: name})
	}
	task, err := t.task(ctx)
	t.run = run{State: agent.NewState(runID(t.item.ID, t.item.Attempt), task)}
	return err
}

func (t *turn) toolsAtDesk(ctx context.Context) ([]agent.Tool, error) {
	opts, err := t.s.FormOptions(ctx, t.who(), t.in.Language)
	if err != nil {
		return nil, err
	}
	if err := t.s.lay(ctx, &t.desk, t.item.ID); err != nil {
		return nil, err
	}
	return t.s.toolsAt(filepath.Join(t.desk.dir, filesFolder), filepath.Join(t.desk.dir, journalFolder), opts)
}

func (t *turn) task(ctx context.Context) (agent.Task, error) {
	a := t.in.Activity
	task := agent.Task{Instruction: a.Instruction, ResultSchema: a.schema()}
	if len(a.Verifiers) > 0 {
		task.Instruction += "\n\nTools to verify with: " + strings.Join(a.Verifiers, ", ")
	}
	request := cmp.Or(t.in.Request, t.item.Title)
	if len(t.in.Data) > 0 {
		// As keys and values, the data is spelt as the guard knows it.
		data, err := source.Parse(dataName, t.in.Data)
		if err != nil {
			return task, err
		}
		task.Private, request = data, request+"\n\nData:"
		for _, fact := range data {
			request += "\n" + fact.Key + ": " + fact.Value
		}
	}
	files, err := t.s.filesOf(ctx, t.s.db, t.item.ID)
	for i, f := range files {
		if i == 0 {
			request += "\n\nFiles:"
		}
		request += "\n" + f.Name
	}
	task.Messages = []llm.Message{llm.User(request)}
	return task, err
}

// pending returns the name of the tool whose call is next.
func pending(s agent.State) string {
	if i := slices.IndexFunc(s.Calls, func(c agent.Call) bool { return c.Status == agent.StatusPending }); i >= 0 {
		return s.Calls[i].Tool
	}
	return ""
}

func (t *turn) advance(ctx context.Context) (err error) {
	if t.State.Phase == agent.PhaseAct {
		return t.act(ctx)
	}
	if t.loop.Model, err = t.s.opts.Model(t.in.Activity.Model); err == nil {
		t.State, err = t.loop.Step(ctx, t.State)
	}
	switch {
	case err == nil:
		t.Retries = 0
		return nil
	case ctx.Err() != nil || errors.Is(err, agent.ErrStateVersion):
		return err
	case llm.Temporary(err) && t.Retries < modelRetries, errors.Is(err, llm.ErrBadAnswer) && t.Retries < 1:
		t.Retries++
		return nil
	}
	cause := CauseModelError
	if errors.Is(err, llm.ErrTimeout) {
		cause = CauseModelTimeout
	} else if errors.Is(err, llm.ErrBadAnswer) {
		cause = CauseUnreadable
	}
	return t.stop(ctx, cause, explain(err, t.in.Language))
}

// act makes a call. Nothing can tell whether an outside tool's call took effect
// before a crash, so one that writes is noted first, and never made again.
func (t *turn) act(ctx context.Context) (err error) {
	if tool, _ := findTool(t.loop.Tools, pending(t.State)); tool.Outside && !tool.ReadOnly {
		err = t.edit(ctx, func(e *edit) error {
			if e.calling {
				return errSuperseded
			}
			e.calling = true
			return nil
		})
	}
	if err == nil {
		t.State, err = t.loop.Step(ctx, t.State)
	}
	return err
}

func (t *turn) stop(ctx context.Context, cause Cause, detail string) (err error) {
	t.Cause, t.Retries = cause, 0
	t.State, err = t.loop.Stop(ctx, t.State, agent.End{Reason: agent.EndError, Detail: cmp.Or(detail, pending(t.State))})
	return err
}

// undo compensates the latest call that has not been. One that keeps failing is
// left to a person, so that those before it are still undone.
func (t *turn) undo(ctx context.Context) (err error) {
	if t.State, err = t.loop.Compensate(ctx, t.State); err == nil {
		t.Retries = 0
		return nil
	}
	if ctx.Err() != nil || errors.Is(err, agent.ErrStateVersion) {
		return err
	}
	for i, call := range slices.Backward(t.State.Calls) {
		if !call.Undoable {
			continue
		}
		failure := Failure{Cause: CauseUndoFailed, Tool: call.Tool}
		if t.Retries++; t.Retries > undoRetries {
			failure.Cause, t.Retries, t.State.Calls[i].Undoable = CauseNotUndone, 0, false
		}
		t.failures = append(t.failures, failure)
		break
	}
	return nil
}
