package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// A Recorder keeps the trace of runs. It may be used by several runs at once.
type Recorder interface {
	// Record is given the events of one step, and the state after it. Both hold
	// personal values: mask them by the guard and by the state's Private.
	Record(ctx context.Context, s State, events []Event) error
}

// An Event is one thing that happened in a run.
type Event struct {
	// Seq counts from 1. A step that is taken again has the same numbers.
	Seq  int       `json:"seq"`
	Time time.Time `json:"time"`
	Kind EventKind `json:"kind"`
	// Call is the key of the call that the event is about.
	Call   string          `json:"call,omitempty"`
	Tool   string          `json:"tool,omitempty"`
	Failed bool            `json:"failed,omitempty"`
	Text   string          `json:"text,omitempty"`
	Data   json.RawMessage `json:"data,omitempty"`
}

// An EventKind says what an event's text and data are.
type EventKind string

// The kinds.
const (
	EventStart        EventKind = "start"        // text: the request
	EventThought      EventKind = "thought"      // text; failed for an answer that could not be used
	EventCall         EventKind = "call"         // data: the arguments
	EventDecision     EventKind = "decision"     // data: the Decision
	EventObservation  EventKind = "observation"  // text: the output or the error
	EventReflection   EventKind = "reflection"   // data: the Reflection
	EventCompensation EventKind = "compensation" // text: the error, if it failed
	EventEnd          EventKind = "end"          // text: the answer; data: the End
)

// recordTime is how long the recorder has once the run's context has ended.
const recordTime = 2 * time.Second

func (st *step) emit(e Event) {
	st.Events++
	e.Seq, e.Time = st.Events, time.Now()
	st.events = append(st.events, e)
}

func (st *step) emitDecision(call *Call) {
	st.emit(Event{Kind: EventDecision, Call: call.Key, Tool: call.Tool, Failed: !call.Decision.Approved, Data: encode(call.Decision)})
}

// commit records the step. What has happened is recorded even after Ctrl+C.
func (st *step) commit(ctx context.Context) (State, error) {
	if st.loop.Recorder == nil {
		return st.State, nil
	}
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() {
		select {
		case <-lasting.Done():
		case <-time.After(recordTime):
			cancel()
		}
	})()
	if err := st.loop.Recorder.Record(lasting, st.State, st.events); err != nil {
		return st.State, fmt.Errorf("the trace could not be written: %w", err)
	}
	return st.State, nil
}
