package agent

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/llm"
)

// StateVersion is the version of the [State] format that this release writes.
const StateVersion = 1

// ErrStateVersion is a stored state that a newer release wrote.
var ErrStateVersion = errors.New("agent: the state's version is not one that this release reads")

// A Task is what a run is to do.
type Task struct {
	// Instruction is added to the loop's own standing instructions.
	Instruction string
	// Messages are the conversation so far. The last is the user's request.
	Messages []llm.Message
	// ResultSchema, a JSON Schema, asks for a [Result] with such a value and
	// with the model's own rating of it.
	ResultSchema json.RawMessage
	// Private is data of the user's that the messages may quote.
	Private form.Record
}

// A State is all there is to a run between two steps. Functions that take one
// leave it as it is, and return the next.
type State struct {
	Version int    `json:"version"`
	ID      string `json:"id"`
	Phase   Phase  `json:"phase"`

	Instruction  string          `json:"instruction,omitempty"`
	ResultSchema json.RawMessage `json:"result_schema,omitempty"`
	// Request is the user's last message, and Plan the model's latest thought.
	Request  string        `json:"request"`
	Plan     string        `json:"plan,omitempty"`
	Messages []llm.Message `json:"messages"`
	// Private grows with the data that tools read.
	Private form.Record `json:"private,omitempty"`

	// Calls are all that the model has asked for, in order.
	Calls []Call `json:"calls,omitempty"`
	// Reflection is that on the latest turn of calls, if there was one.
	Reflection *Reflection `json:"reflection,omitempty"`
	// Mending says what was wrong with the last answer, which is asked for once more.
	Mending string `json:"mending,omitempty"`

	// Iterations counts the model's turns, and Events what has been recorded.
	Iterations int       `json:"iterations"`
	Events     int       `json:"events"`
	Usage      llm.Usage `json:"usage"`
	// Elapsed is the time spent at work. Waiting for a person does not count.
	Elapsed time.Duration `json:"elapsed"`

	// End is set in PhaseDone. Result is the model's last word, which a run that
	// did not complete may have too.
	End    End    `json:"end,omitzero"`
	Result Result `json:"result,omitzero"`
}

// NewState returns the first state of a run. No other run may have its id, from
// which the idempotency keys of its calls are made.
func NewState(id string, task Task) State {
	s := State{
		Version: StateVersion, ID: id, Phase: PhaseReason,
		Instruction: task.Instruction, ResultSchema: task.ResultSchema, Messages: slices.Clone(task.Messages),
	}
	for _, m := range task.Messages {
		if m.Role == llm.RoleUser {
			s.Request = m.Text
		}
	}
	s.protect(task.Private)
	return s
}

// A Phase says what a run's next step does.
type Phase string

// The phases.
const (
	PhaseReason  Phase = "reason"  // the model answers, or asks for calls
	PhaseApprove Phase = "approve" // a call awaits a person
	PhaseAct     Phase = "act"     // a call that has been decided on is run, or skipped
	PhaseReflect Phase = "reflect" // the model judges what its calls did
	PhaseDone    Phase = "done"
)

// An End says why a run is over.
type End struct {
	Reason Reason `json:"reason"`
	// Detail may quote a tool's error or an approver's words.
	Detail string `json:"detail,omitempty"`
}

// A Reason is a kind of [End]. Only EndCompleted is a success.
type Reason string

// The reasons.
const (
	EndCompleted   Reason = "completed"
	EndRefused     Reason = "refused"     // a call was not approved
	EndToolFailed  Reason = "tool-failed" // and the failure was not corrected
	EndGaveUp      Reason = "gave-up"     // the model judged that it cannot do the task
	EndCycle       Reason = "cycle"       // the same calls came round, to the same effect
	EndUnreadable  Reason = "unreadable"  // twice, the answer was empty or not of the schema
	EndIterations  Reason = "iteration-limit"
	EndTokens      Reason = "token-limit"
	EndTime        Reason = "time-limit"
	EndInterrupted Reason = "interrupted"
	EndError       Reason = "error" // the model or the recorder failed
)

// A Result is what the model says came of a task.
type Result struct {
	Answer string `json:"answer,omitempty"`
	// Value is valid by the task's schema. It and the rest need one.
	Value json.RawMessage `json:"value,omitempty"`
	// Rating, from 0 to 1, is the model's own, if it gave one.
	Rating      *float64 `json:"rating,omitempty"`
	NeedsExpert bool     `json:"needs_expert,omitempty"`
}

// A Call is one use of a tool, from the model's wish to its outcome.
type Call struct {
	// ID is the model's name for the call, and Key ours: its idempotency key.
	ID  string `json:"id"`
	Key string `json:"key"`
	// Turn is the iteration that asked for it.
	Turn      int             `json:"turn"`
	Tool      string          `json:"tool"`
	Arguments json.RawMessage `json:"arguments"`
	// Personal is set if the arguments hold values that the model knew only as tokens.
	Personal bool      `json:"personal,omitempty"`
	Decision *Decision `json:"decision,omitempty"`
	Status   Status    `json:"status"`
	// Output is what the tool returned, or its error, up to the limit of length.
	Output string `json:"output,omitempty"`
	// Writes is set if the tool may change something, and Undoable while it has
	// a compensation that has yet to succeed.
	Writes   bool `json:"writes,omitempty"`
	Undoable bool `json:"undoable,omitempty"`
}

// A Status is how far a [Call] has come.
type Status string

// The statuses.
const (
	StatusPending   Status = "pending"
	StatusSucceeded Status = "succeeded"
	StatusFailed    Status = "failed"   // in the tool, or before it could be run
	StatusRepeated  Status = "repeated" // not run: it has the output of the same call before
	StatusSkipped   Status = "skipped"
	StatusUndone    Status = "undone"
)

// Succeeded reports whether a call of one of the tools has succeeded.
func (s State) Succeeded(tools ...string) bool {
	return slices.ContainsFunc(s.Calls, func(c Call) bool { return c.Status == StatusSucceeded && slices.Contains(tools, c.Tool) })
}

// Undoable reports whether [Loop.Compensate] has anything left to do.
func (s State) Undoable() bool {
	return slices.ContainsFunc(s.Calls, func(c Call) bool { return c.Undoable })
}

// next returns the first call without an outcome, or nil.
func (s State) next() *Call {
	if i := slices.IndexFunc(s.Calls, func(c Call) bool { return c.Status == StatusPending }); i >= 0 {
		return &s.Calls[i]
	}
	return nil
}

// lastTurn returns the calls that were asked for last, together.
func (s State) lastTurn() []Call {
	start := len(s.Calls)
	for start > 0 && s.Calls[start-1].Turn == s.Calls[len(s.Calls)-1].Turn {
		start--
	}
	return s.Calls[start:]
}

func (s State) clone() State {
	s.Messages, s.Calls, s.Private = slices.Clone(s.Messages), slices.Clone(s.Calls), slices.Clip(s.Private)
	return s
}

func (s *State) protect(data form.Record) {
	if len(data) == 0 {
		return
	}
	known := make(map[form.Fact]bool, len(s.Private))
	for _, fact := range s.Private {
		known[fact] = true
	}
	for _, fact := range data {
		if !known[fact] {
			known[fact] = true
			s.Private = append(s.Private, fact)
		}
	}
}
