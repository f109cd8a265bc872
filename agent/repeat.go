package agent

import (
	"bytes"
	"slices"

	"github.com/seogi/seogi/llm"
)

func (c Call) repeats(other Call) bool {
	return c.Tool == other.Tool && bytes.Equal(canonical(c.Arguments), canonical(other.Arguments))
}

// knownFailure returns the error of the same call, if it has failed with nothing
// changed since that could let it succeed.
func (s State) knownFailure(call Call) (cause string, known bool) {
	for _, earlier := range slices.Backward(s.Calls) {
		if earlier.Writes && earlier.Status == StatusSucceeded {
			break
		}
		if earlier.Status == StatusFailed && earlier.repeats(call) {
			cause, known = earlier.Output, true // only the earliest was run
		}
	}
	return cause, known
}

// knownOutput returns what the same call gave in an earlier turn, if nothing can
// have changed since. Twins in one turn are meant, and both run.
func (s State) knownOutput(tool Tool, call Call) (output string, known bool) {
	if tool.Volatile || tool.Outside {
		return "", false
	}
	for _, earlier := range slices.Backward(s.Calls) {
		switch {
		case earlier.Status == StatusSucceeded && earlier.repeats(call):
			return earlier.Output, earlier.Turn < call.Turn
		case earlier.Writes && (earlier.Status == StatusSucceeded || earlier.Status == StatusFailed):
			return "", false
		}
	}
	return "", false
}

// remind answers a repeated call without running it.
func (st *step) remind(call *Call, output string) {
	const notRun = "This very call has succeeded already, so it was not run again."
	call.Status, call.Output = StatusRepeated, output
	st.Messages = append(st.Messages, llm.Message{
		Role: llm.RoleTool, CallID: call.ID, Text: notRun + " It gave:\n" + output + "\nTake the next step, or give the final answer.",
	})
	st.emit(Event{Kind: EventObservation, Call: call.Key, Tool: call.Tool, Text: notRun})
}

// stalled reports whether the latest turn did nothing but repeat calls.
func (s State) stalled() bool {
	return len(s.Calls) > 0 && !slices.ContainsFunc(s.lastTurn(), func(c Call) bool { return c.Status != StatusRepeated })
}

// onlyAnswerIsLeft reports whether the model repeats itself although, by its own
// review, the task is done. Small models do so for as long as they see tools.
func (s State) onlyAnswerIsLeft() bool {
	r := s.Reflection
	return s.stalled() && r != nil && r.Outcome == OutcomeSuccess && r.Complete
}

// withoutRepeats returns the state as if no call had been repeated.
func (s State) withoutRepeats() State {
	s.Calls = slices.DeleteFunc(slices.Clone(s.Calls), func(c Call) bool { return c.Status == StatusRepeated })
	return s
}

// cycles reports whether the calls end in one sequence made three times over,
// each time to the same effect.
func cycles(calls []Call) bool {
	const rounds = 3
	same := func(a, b Call) bool {
		failed := a.Status == StatusFailed
		return failed == (b.Status == StatusFailed) && (failed || a.Output == b.Output) && a.repeats(b)
	}
	for period := 1; period*rounds <= len(calls); period++ {
		tail := calls[len(calls)-period*rounds:]
		if slices.EqualFunc(tail[period:], tail[:len(tail)-period], same) {
			return true
		}
	}
	return false
}
