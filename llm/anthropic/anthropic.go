// Package anthropic asks models over Anthropic's Messages protocol.
package anthropic

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/wire"
)

const (
	apiVersion = "2023-06-01"
	// defaultMaxTokens stands in where no limit is set, since the protocol wants one.
	defaultMaxTokens = 8192
)

// A Model is an [llm.Model]. It sends what it is given: put it behind [llm.Guard].
type Model struct {
	name   string
	client *wire.Client
}

// New returns the model at e, whose URL may end in /v1 or not.
// A nil transport means [http.DefaultTransport].
func New(e llm.Endpoint, transport http.RoundTripper) *Model {
	e.URL = strings.TrimSuffix(strings.TrimSuffix(cmp.Or(e.URL, "https://api.anthropic.com"), "/"), "/v1")
	header := http.Header{"Anthropic-Version": {apiVersion}}
	if e.Key != "" {
		header.Set("X-Api-Key", e.Key)
	}
	m := &Model{name: e.Model}
	m.client = wire.New(e, transport, wire.Protocol{Path: "v1/messages", Header: header, Body: m.body, Event: readEvent, Whole: readWhole})
	return m
}

// Generate implements [llm.Model].
func (m *Model) Generate(ctx context.Context, req llm.Request) (*llm.Response, error) {
	return m.client.Generate(ctx, req)
}

type object = map[string]any

type turn struct {
	Role    llm.Role `json:"role"`
	Content []object `json:"content"`
}

func (m *Model) body(req llm.Request, lacks wire.Lack) any {
	body := object{"model": m.name, "messages": turns(req.Messages), "max_tokens": cmp.Or(req.MaxTokens, defaultMaxTokens), "stream": true}
	if req.System != "" {
		body["system"] = req.System
	}
	if lacks&wire.Temperature == 0 {
		body["temperature"] = req.Temperature
	}
	if len(req.Schema) > 0 {
		body["output_config"] = object{"format": object{"type": "json_schema", "schema": req.Schema}}
	}
	var tools []object
	for _, tool := range req.Tools {
		tools = append(tools, object{"name": tool.Name, "description": tool.Description, "input_schema": json.RawMessage(wire.Parameters(tool))})
	}
	if tools != nil {
		body["tools"] = tools
	}
	return body
}

// turns joins messages from one side, since the results of parallel calls must
// come in one turn of the user's.
func turns(messages []llm.Message) []turn {
	var out []turn
	for _, m := range messages {
		next := turn{m.Role, blocks(m)}
		if m.Role == llm.RoleTool {
			next.Role = llm.RoleUser
		}
		if last := len(out) - 1; last >= 0 && out[last].Role == next.Role {
			out[last].Content = append(out[last].Content, next.Content...)
		} else if len(next.Content) > 0 {
			out = append(out, next)
		}
	}
	return out
}

func blocks(m llm.Message) (out []object) {
	if m.Role == llm.RoleTool {
		return []object{{"type": "tool_result", "tool_use_id": m.CallID, "content": cmp.Or(m.Text, "(empty)"), "is_error": m.Failed}}
	}
	var echoes []object
	_ = json.Unmarshal(m.Echo, &echoes) // another provider's echo is of no use here
	for _, echo := range echoes {
		if echo["signature"] != nil || echo["type"] == "redacted_thinking" {
			out = append(out, echo)
		}
	}
	for _, image := range m.Images {
		out = append(out, object{"type": "image", "source": object{"type": "base64", "media_type": image.MediaType, "data": image.Data}})
	}
	if strings.TrimSpace(m.Text) != "" {
		out = append(out, object{"type": "text", "text": m.Text})
	}
	for _, call := range m.ToolCalls {
		out = append(out, object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": json.RawMessage(wire.Arguments(call))})
	}
	return out
}
