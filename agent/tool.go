package agent

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/tooljson"
)

// A Tool is a function that a model may call. [NewTool] makes one from Go types.
type Tool struct {
	Name, Description string
	// Input is the JSON Schema of the arguments, and Output, if set, that of the result.
	Input, Output json.RawMessage

	// ReadOnly says that the tool changes nothing, and Destructive that it may
	// replace or remove what is there.
	ReadOnly, Destructive bool
	// Outside marks a tool whose arguments leave the process.
	Outside bool
	// Volatile marks a tool that may answer the same call differently, as a clock
	// does. Only such a tool, or an outside one, is run for a repeated call.
	Volatile bool
	// Unasked marks a tool that only computes on its arguments, and needs no approval.
	Unasked bool

	// Run is given valid arguments. The model is shown its result as JSON, or as
	// text if that is a string or a [fmt.Stringer].
	Run func(ctx context.Context, in *Invocation) (any, error)
	// Compensate, if set, undoes a call that succeeded. It may be run again
	// after a crash, and should then do nothing.
	Compensate func(ctx context.Context, call Call) error
}

// An Invocation is what a tool is given, and takes what it has to declare.
type Invocation struct {
	// Key is the same when a call is run again after a crash, and differs
	// otherwise. A tool that writes should have its effect once for a key.
	Key       string
	Arguments json.RawMessage

	private form.Record
}

// Protect declares values of the user's that the result or the error may quote,
// so that they reach the model as tokens and the trace masked.
func (in *Invocation) Protect(data form.Record) { in.private = append(in.private, data...) }

// NewTool makes a tool whose schemas come from In and Out. A field is optional
// if it has omitempty, and its jsonschema tag describes it. NewTool panics if a
// type has no schema.
func NewTool[In, Out any](name, description string, run func(ctx context.Context, call *Invocation, in In) (Out, error)) Tool {
	return Tool{
		Name: name, Description: description, Input: schemaOf[In](dropNull), Output: schemaOf[Out](nil),
		Run: func(ctx context.Context, call *Invocation) (any, error) {
			var in In
			if err := json.Unmarshal(call.Arguments, &in); err != nil {
				return nil, fmt.Errorf("the arguments cannot be read: %w", err)
			}
			return run(ctx, call, in)
		},
	}
}

// Invoke checks the arguments and runs the tool, turning a panic into an error.
// It asks nobody: it is for doors whose client has asked.
func (t Tool) Invoke(ctx context.Context, in *Invocation) (result any, err error) {
	if err := t.check(in.Arguments); err != nil {
		return nil, err
	}
	defer recoverInto(&err)
	return t.Run(ctx, in)
}

func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the tool crashed: %v", cause)
	}
}

func (t Tool) check(arguments json.RawMessage) error {
	if !bytes.HasPrefix(bytes.TrimSpace(arguments), []byte("{")) {
		return errors.New("the arguments are not a JSON object")
	}
	if err := tooljson.Validate(t.Input, arguments); err != nil {
		return fmt.Errorf("the arguments do not fit the tool's schema: %w", err)
	}
	return nil
}

func schemaOf[T any](adjust func(*jsonschema.Schema)) json.RawMessage {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic("agent: " + err.Error())
	}
	if adjust != nil {
		adjust(schema)
	}
	return encode(schema)
}

// dropNull gives slices and pointers a single type. Several model servers
// refuse a list of types.
func dropNull(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if len(s.Types) == 2 && slices.Contains(s.Types, "null") {
		s.Type, s.Types = s.Types[1-slices.Index(s.Types, "null")], nil
	}
	for _, property := range s.Properties {
		dropNull(property)
	}
	dropNull(s.Items)
	dropNull(s.AdditionalProperties)
}

// canonical spells JSON in one way: keys sorted and each once, nothing escaped
// that need not be. So what a person is shown is what a tool reads.
func canonical(raw json.RawMessage) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) != nil {
		return encode(string(raw))
	}
	return encode(value)
}

// encode is for values that always have a JSON form.
func encode(value any) json.RawMessage {
	out, _ := tooljson.Marshal(value)
	return out
}
