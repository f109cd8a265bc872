package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/seogi/seogi/internal/tooljson"
	"github.com/seogi/seogi/llm"
)

// toolGrace is how long a tool has to return once its context has ended.
const toolGrace = 2 * time.Second

// advance moves on to the turn's next call that can be run. Nobody is asked
// about one that cannot.
func (st *step) advance() {
	for call := st.next(); call != nil; call = st.next() {
		st.emit(Event{Kind: EventCall, Call: call.Key, Tool: call.Tool, Data: call.Arguments})
		tool, err := st.admit(call)
		switch output, known := st.knownOutput(tool, *call); {
		case err != nil:
			st.observe(call, "", err)
			continue
		case known:
			st.remind(call, output)
			continue
		case st.loop.Policy.allows(tool, *call):
			call.Decision, st.Phase = new(call.Approve("settings")), PhaseAct
		default:
			st.Phase = PhaseApprove
		}
		return
	}
	failure, failed := firstFailure(st.lastTurn())
	switch {
	case cycles(st.Calls):
		st.end(EndCycle, st.Calls[len(st.Calls)-1].Tool)
	case failedTurns(st.Calls) >= st.limits.Failures:
		st.end(EndToolFailed, failure.summary())
	case st.loop.ReflectOnFailure && !failed && !st.stalled():
		st.Phase = PhaseReason
	default:
		st.Phase = PhaseReflect
	}
}

func (st *step) admit(call *Call) (Tool, error) {
	tool, err := st.tool(call.Tool)
	if err != nil {
		return tool, err
	}
	call.Writes = !tool.ReadOnly
	if cause, known := st.knownFailure(*call); known {
		return tool, errors.New("this very call has failed already, so it was not run again; its error was: " + cause)
	}
	return tool, tool.check(call.Arguments)
}

func (st *step) act(ctx context.Context) error {
	call := st.next()
	if call.Decision == nil || call.Decision.Digest != call.Digest() {
		call.Decision, st.Phase = nil, PhaseApprove
		return nil
	}
	st.emitDecision(call)
	if !call.Decision.Approved {
		st.end(EndRefused, strings.TrimSuffix(call.Tool+": "+call.Decision.Reason, ": "))
		return nil
	}
	// The tools or the settings may have changed while the call waited.
	tool, err := st.tool(call.Tool)
	var output string
	if err == nil {
		output, err = st.invoke(ctx, tool, *call)
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	call.Undoable = err == nil && tool.Compensate != nil
	st.observe(call, output, err)
	st.advance()
	return nil
}

// invoke runs a tool, and does not wait for ever on one that ignores its context.
func (st *step) invoke(ctx context.Context, tool Tool, call Call) (output string, err error) {
	in := &Invocation{Key: call.Key, Arguments: canonical(call.Arguments)}
	type outcome struct {
		text string
		err  error
	}
	done := make(chan outcome, 1)
	go func() {
		result, err := tool.Invoke(ctx, in)
		if err != nil {
			done <- outcome{err: err}
			return
		}
		text, err := tooljson.Text(result)
		done <- outcome{text, err}
	}()
	var got outcome
	select {
	case got = <-done:
	case <-ctx.Done():
		select {
		case got = <-done:
		case <-time.After(toolGrace):
			return "", ctx.Err()
		}
	}
	st.protect(in.private)
	return got.text, got.err
}

// observe gives a call its outcome, and tells the model.
func (st *step) observe(call *Call, output string, err error) {
	call.Status = StatusSucceeded
	if err != nil {
		call.Status, output = StatusFailed, err.Error()
	}
	call.Output = st.shorten(strings.ToValidUTF8(output, "\uFFFD"), st.limits.Output)
	message := llm.Message{Role: llm.RoleTool, CallID: call.ID, Text: call.Output, Failed: err != nil}
	if err != nil {
		message.Text = "The call failed: " + call.Output + "\nFind the cause, and try again in another way."
	} else if message.Text == "" {
		message.Text = "(no output)"
	}
	st.Messages = append(st.Messages, message)
	st.emit(Event{Kind: EventObservation, Call: call.Key, Tool: call.Tool, Failed: err != nil, Text: call.Output})
}

// shorten cuts text to about limit bytes. It cuts through no private value and,
// where it can, through no line or field: the guard would not know half a value.
func (s State) shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	cut := limit
	if at := max(strings.LastIndexByte(text[:cut], '\n'), strings.LastIndex(text[:cut], `,"`)); at > limit/2 {
		cut = at
	}
	for cut > 0 && !utf8.RuneStart(text[cut]) {
		cut--
	}
	cut = len(strings.TrimRight(text[:cut], "0123456789- "))
	for moved := true; moved; {
		moved = false
		for _, fact := range s.Private {
			from, to := max(0, cut-len(fact.Value)+1), min(len(text), cut+len(fact.Value)-1)
			if from >= cut {
				continue
			}
			if at := strings.Index(text[from:to], fact.Value); at >= 0 {
				cut, moved = from+at, true
			}
		}
	}
	return fmt.Sprintf("%s\n[%d more bytes are left out]", text[:cut], len(text)-cut)
}

func (c Call) summary() string { return c.Tool + ": " + c.Output }

func firstFailure(calls []Call) (Call, bool) {
	if i := slices.IndexFunc(calls, func(c Call) bool { return c.Status == StatusFailed }); i >= 0 {
		return calls[i], true
	}
	return Call{}, false
}

// failedTurns counts the latest turns in a row in which no call succeeded.
func failedTurns(calls []Call) int {
	turns := make(map[int]bool)
	for _, call := range slices.Backward(calls) {
		if call.Status == StatusSucceeded {
			delete(turns, call.Turn)
			break
		}
		turns[call.Turn] = true
	}
	return len(turns)
}
