package anthropic

import (
	"encoding/json"
	"slices"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/wire"
)

// An event is one event of a stream, or a whole message.
type event struct {
	Type  string
	Index int
	// Block opens a block of content, and Delta adds to it or ends the message.
	Block   block `json:"content_block"`
	Delta   block
	Message struct{ Usage usage }
	Usage   usage

	Content    []block
	StopReason string `json:"stop_reason"`
}

type block struct {
	Type, Text                string
	Thinking, Signature, Data string
	ID, Name                  string
	Input                     json.RawMessage
	PartialJSON               string `json:"partial_json"`
	StopReason                string `json:"stop_reason"`
}

type usage struct {
	Input        int `json:"input_tokens"`
	CacheWritten int `json:"cache_creation_input_tokens"`
	CacheRead    int `json:"cache_read_input_tokens"`
	Output       int `json:"output_tokens"`
}

// addTo takes the greater of each count, since later events give running totals
// of some and leave out the others.
func (u usage) addTo(total *llm.Usage) {
	total.Input, total.Output = max(total.Input, u.Input+u.CacheWritten+u.CacheRead), max(total.Output, u.Output)
}

func readWhole(data []byte, answer *wire.Answer) error {
	if err := readEvent(data, answer); err != nil || answer.Closed {
		return err
	}
	return wire.Unreadable()
}

func readEvent(data []byte, answer *wire.Answer) error {
	var e event
	if json.Unmarshal(data, &e) != nil {
		return wire.Unreadable()
	}
	e.Message.Usage.addTo(&answer.Usage)
	e.Usage.addTo(&answer.Usage)
	switch e.Type {
	case "error":
		return wire.Failure(0, data)
	case "message":
		for i, b := range e.Content {
			open(answer, i, b)
		}
		answer.Stop, answer.Closed = stop(e.StopReason), true
	case "content_block_start":
		open(answer, e.Index, e.Block)
	case "content_block_delta":
		extend(answer, e.Index, e.Delta)
	case "message_delta":
		answer.Stop = stop(e.Delta.StopReason)
	case "message_stop":
		answer.Closed = true
	}
	return nil
}

func open(answer *wire.Answer, index int, b block) {
	switch b.Type {
	case "tool_use":
		answer.Calls = append(answer.Calls, &wire.Call{Index: index, ID: b.ID, Name: b.Name})
		// In a stream the input is an empty object, and deltas follow.
		var members map[string]json.RawMessage
		if json.Unmarshal(b.Input, &members) != nil || len(members) > 0 {
			b.PartialJSON = string(b.Input)
		}
	case "thinking":
		answer.Echo = append(answer.Echo, object{"type": b.Type, "thinking": ""})
	case "redacted_thinking":
		answer.Echo = append(answer.Echo, object{"type": b.Type, "data": b.Data})
	}
	extend(answer, index, b)
}

func extend(answer *wire.Answer, index int, b block) {
	answer.Say(b.Text)
	answer.Reasoning.WriteString(b.Thinking)
	for _, call := range slices.Backward(answer.Calls) {
		if call.Index == index {
			call.Arguments.WriteString(b.PartialJSON)
			break
		}
	}
	for field, piece := range map[string]string{"thinking": b.Thinking, "signature": b.Signature} {
		if last := len(answer.Echo) - 1; last >= 0 && piece != "" {
			soFar, _ := answer.Echo[last][field].(string)
			answer.Echo[last][field] = soFar + piece
		}
	}
}

func stop(reason string) llm.Stop {
	switch reason {
	case "":
		return ""
	case "max_tokens", "model_context_window_exceeded":
		return llm.StopLength
	case "refusal":
		return llm.StopRefused
	}
	return llm.StopDone
}
