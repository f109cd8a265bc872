package llm

import (
	"encoding/json"
	"slices"

	"github.com/seogi/seogi/internal/hide"
)

// A mask hides the personal values of one request and restores its answer.
type mask struct{ *hide.Hider }

// request builds what is sent field by field, so that a field added to Request
// stays at home until it is named here.
func (m mask) request(req Request) Request {
	out := Request{
		System: m.Text("", req.System), Schema: m.schema(req.Schema),
		Temperature: req.Temperature, MaxTokens: req.MaxTokens, LabelsOnly: req.LabelsOnly,
	}
	for _, tool := range req.Tools {
		out.Tools = append(out.Tools, Tool{tool.Name, m.Text("", tool.Description), m.schema(tool.Parameters)})
	}
	// A value may be known by its label only after it has appeared without one.
	for _, message := range req.Messages {
		m.message(message)
	}
	for _, message := range req.Messages {
		out.Messages = append(out.Messages, m.message(message))
	}
	return out
}

func (m mask) message(in Message) Message {
	out := Message{Role: in.Role, Text: m.Text("", in.Text), Images: in.Images, CallID: in.CallID, Failed: in.Failed, Echo: in.Echo}
	for _, call := range in.ToolCalls {
		arguments := hide.MapJSON(string(call.Arguments), true, m.Text)
		out.ToolCalls = append(out.ToolCalls, ToolCall{ID: call.ID, Name: call.Name, Arguments: json.RawMessage(arguments)})
	}
	return out
}

// schema hides the wording and the example values of a JSON Schema, and leaves
// its structure.
func (m mask) schema(schema json.RawMessage) json.RawMessage {
	if len(schema) == 0 {
		return nil
	}
	return json.RawMessage(hide.MapJSON(string(schema), false, func(key, text string) string {
		if slices.Contains([]string{"title", "description", "enum", "const", "default", "examples"}, key) {
			return m.Text("", text)
		}
		return text
	}))
}

func (m mask) response(resp Response, isJSON bool) *Response {
	restore := func(_, text string) string { return m.Vault.Restore(text) }
	if isJSON {
		resp.Message.Text = hide.MapJSON(resp.Message.Text, false, restore)
	} else {
		resp.Message.Text = m.Vault.Restore(resp.Message.Text)
	}
	resp.Reasoning = m.Vault.Restore(resp.Reasoning)
	resp.Message.ToolCalls = slices.Clone(resp.Message.ToolCalls)
	for i, call := range resp.Message.ToolCalls {
		if restored := hide.MapJSON(string(call.Arguments), false, restore); restored != string(call.Arguments) {
			resp.Message.ToolCalls[i].Masked, resp.Message.ToolCalls[i].Arguments = call.Arguments, json.RawMessage(restored)
		}
	}
	return &resp
}
