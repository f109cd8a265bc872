package openai

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/wire"
)

type object = map[string]any

func (m *Model) body(req llm.Request, lacks wire.Lack) any {
	var messages []object
	if req.System != "" {
		messages = append(messages, object{"role": "system", "content": req.System})
	}
	for _, m := range req.Messages {
		messages = append(messages, message(m))
	}
	body := object{"model": m.name, "messages": messages, "stream": true}
	if lacks&wire.StreamOptions == 0 {
		body["stream_options"] = object{"include_usage": true}
	}
	if lacks&wire.Temperature == 0 {
		body["temperature"] = req.Temperature
	}
	switch {
	case req.MaxTokens == 0:
	case lacks&wire.MaxTokens == 0:
		body["max_tokens"] = req.MaxTokens // local servers ignore the newer name
	default:
		body["max_completion_tokens"] = req.MaxTokens
	}
	if len(req.Schema) > 0 {
		body["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "answer", "schema": req.Schema}}
	}
	var tools []object
	for _, tool := range req.Tools {
		tools = append(tools, object{"type": "function", "function": object{
			"name": tool.Name, "description": tool.Description, "parameters": json.RawMessage(wire.Parameters(tool))}})
	}
	if tools != nil {
		body["tools"] = tools
	}
	return body
}

func message(m llm.Message) object {
	out := object{"role": m.Role, "content": m.Text}
	switch {
	case m.Role == llm.RoleTool:
		out["content"], out["tool_call_id"] = wire.ResultText(m), callID(m.CallID)
	case len(m.Images) > 0:
		parts := []object{{"type": "text", "text": m.Text}}
		for _, image := range m.Images {
			address := "data:" + image.MediaType + ";base64," + base64.StdEncoding.EncodeToString(image.Data)
			parts = append(parts, object{"type": "image_url", "image_url": object{"url": address}})
		}
		out["content"] = parts
	case len(m.ToolCalls) > 0:
		out["tool_calls"] = toolCalls(m)
	}
	return out
}

func toolCalls(m llm.Message) []object {
	calls := make([]object, len(m.ToolCalls))
	for i, call := range m.ToolCalls {
		calls[i] = object{"id": callID(call.ID), "type": "function",
			"function": object{"name": call.Name, "arguments": string(wire.Arguments(call))}}
	}
	// Gemini refuses a call that comes back without the signature that it had.
	var echoes []struct {
		Call  uint
		Extra json.RawMessage `json:"extra_content"`
	}
	_ = json.Unmarshal(m.Echo, &echoes) // another provider's echo is of no use here
	for _, echo := range echoes {
		if echo.Extra != nil && echo.Call < uint(len(calls)) {
			calls[echo.Call]["extra_content"] = echo.Extra
		}
	}
	return calls
}

// callID spells an id as nine letters and digits, which every server takes and
// Mistral's templates demand.
func callID(id string) string {
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	if len(id) == wire.IDLength && strings.Trim(id, alphanumeric) == "" {
		return id
	}
	sum := sha256.Sum256([]byte(id))
	return base32.StdEncoding.EncodeToString(sum[:])[:wire.IDLength]
}
