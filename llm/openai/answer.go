package openai

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/wire"
)

// A chunk is one event of a stream, or a whole answer.
type chunk struct {
	Choices []struct {
		Delta, Message *delta
		FinishReason   string `json:"finish_reason"`
	}
	Usage *struct {
		Input  int `json:"prompt_tokens"`
		Output int `json:"completion_tokens"`
	}
	Error any
}

type delta struct {
	Content, Refusal, Reasoning string
	ReasoningContent            string     `json:"reasoning_content"`
	ToolCalls                   []callPart `json:"tool_calls"`
}

type callPart struct {
	Index    *int
	ID       string
	Function struct {
		Name string
		// Arguments should be a piece of text, and are an object on some servers.
		Arguments json.RawMessage
	}
	Extra json.RawMessage `json:"extra_content"`
}

func readWhole(data []byte, answer *wire.Answer) error {
	if err := readEvent(data, answer); err != nil || answer.Closed {
		return err
	}
	return wire.Unreadable()
}

func readEvent(data []byte, answer *wire.Answer) error {
	if string(data) == "[DONE]" {
		answer.Closed = true
		return nil
	}
	var c chunk
	if json.Unmarshal(data, &c) != nil {
		return wire.Unreadable()
	}
	if c.Error != nil {
		return wire.Failure(0, data)
	}
	if c.Usage != nil {
		answer.Usage = llm.Usage(*c.Usage)
	}
	if len(c.Choices) == 0 {
		return nil
	}
	choice := c.Choices[0]
	if d := cmp.Or(choice.Delta, choice.Message); d != nil {
		answer.Closed = choice.Delta == nil
		answer.Reasoning.WriteString(cmp.Or(d.ReasoningContent, d.Reasoning))
		answer.Say(d.Content + d.Refusal)
		if d.Refusal != "" {
			answer.Stop = llm.StopRefused
		}
		for _, part := range d.ToolCalls {
			addPart(answer, part)
		}
	}
	switch choice.FinishReason {
	case "":
	case "length":
		answer.Stop = llm.StopLength
	case "content_filter":
		answer.Stop = llm.StopRefused
	case "error", "abort":
		return &llm.Error{Kind: llm.ErrCut, Detail: "the server gave up on it"}
	default:
		answer.Stop = cmp.Or(answer.Stop, llm.StopDone)
	}
	return nil
}

func addPart(answer *wire.Answer, part callPart) {
	arguments := ""
	if raw := part.Function.Arguments; json.Unmarshal(raw, &arguments) != nil {
		arguments = string(raw)
	}
	at := latest(answer.Calls, part.Index)
	if at < 0 || startsAnother(answer.Calls[at], part, arguments) {
		call := &wire.Call{Name: part.Function.Name}
		if at >= 0 {
			call.Name = cmp.Or(call.Name, answer.Calls[at].Name)
		}
		if part.Index != nil {
			call.Index = *part.Index
		}
		at, answer.Calls = len(answer.Calls), append(answer.Calls, call)
	}
	call := answer.Calls[at]
	call.ID, call.Name = cmp.Or(call.ID, part.ID), cmp.Or(call.Name, part.Function.Name)
	call.Arguments.WriteString(arguments)
	if part.Extra != nil {
		answer.Echo = append(answer.Echo, object{"call": at, "extra_content": part.Extra})
	}
}

// latest returns the last call that has an index, or without one the last of
// all, or -1.
func latest(calls []*wire.Call, index *int) int {
	for i, call := range slices.Backward(calls) {
		if index == nil || *index == call.Index {
			return i
		}
	}
	return -1
}

// startsAnother reports whether a part is not of the call that its index names.
// Some servers leave out the index or give every call the same, and some repeat
// the name, or make up an id, in every part.
func startsAnother(call *wire.Call, part callPart, arguments string) bool {
	name, soFar := part.Function.Name, call.Arguments.String()
	switch {
	case name != "" && call.Name != "" && name != call.Name:
		return true
	case arguments == "":
		return name != "" && part.ID != "" && part.ID != call.ID && (soFar == "" || json.Valid([]byte(soFar)))
	}
	return strings.HasPrefix(strings.TrimSpace(arguments), "{") && json.Valid([]byte(soFar))
}
