package wire

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/mend"
)

// A Lack is a set of things that a server has refused in a request.
type Lack uint32

// What a server may lack.
const (
	Temperature Lack = 1 << iota
	MaxTokens        // it wants max_completion_tokens
	StreamOptions
	Schema
	Tools
)

// lackIn reads from a refusal what the server lacks, if that is its cause.
func lackIn(failure *llm.Error, req llm.Request) Lack {
	says := func(phrases ...string) bool { return mentions(failure.Detail, phrases...) }
	switch {
	// llama.cpp reports what it cannot do as a fault of its own.
	case !errors.Is(failure, llm.ErrRejected) && failure.Status != http.StatusInternalServerError:
	case says("temperature"):
		return Temperature
	case says("max_completion_tokens"):
		return MaxTokens
	case says("stream_options"):
		return StreamOptions
	case len(req.Tools) > 0 && says("not support tools", "tools param requires", "tool choice requires", "function calling is not"):
		return Tools
	case len(req.Schema) > 0 && says("response_format", "output_config", "schema"):
		return Schema
	}
	return 0
}

// makeUpFor says in words what the server has no field for.
func makeUpFor(lacks Lack, req llm.Request) llm.Request {
	if lacks&Tools != 0 {
		req = toolsInPrompt(req)
	}
	if lacks&Schema != 0 && len(req.Schema) > 0 {
		req.System = paragraphs(req.System, "Answer with one JSON object of this schema, and nothing else:\n"+string(req.Schema))
		req.Schema = nil
	}
	return req
}

const toolsPrompt = `You have access to the following tools:
<tools>
%s</tools>

To call a tool, answer in exactly this format:
<tool_call>{"name": "tool_name", "arguments": {"argument": "value"}}</tool_call>
Its result comes back in <tool_response>. When no tool is needed, answer in plain words.`

// toolsInPrompt writes tools, calls and results as the text that most open
// models were trained on.
func toolsInPrompt(req llm.Request) llm.Request {
	if len(req.Tools) > 0 {
		var list strings.Builder
		for _, tool := range req.Tools {
			fmt.Fprintf(&list, "{\"name\": %s, \"description\": %s, \"parameters\": %s}\n",
				mend.Quote(tool.Name), mend.Quote(tool.Description), Parameters(tool))
		}
		req.System = paragraphs(req.System, fmt.Sprintf(toolsPrompt, &list))
	}
	var messages []llm.Message
	for _, m := range req.Messages {
		for _, call := range m.ToolCalls {
			m.Text = paragraphs(m.Text, fmt.Sprintf(`<tool_call>{"name": %s, "arguments": %s}</tool_call>`, mend.Quote(call.Name), Arguments(call)))
		}
		m.ToolCalls = nil
		if m.Role == llm.RoleTool {
			m = llm.User("<tool_response>\n" + ResultText(m) + "\n</tool_response>")
		}
		// Many chat templates insist that the roles alternate.
		if last := len(messages) - 1; last >= 0 && messages[last].Role == m.Role && len(m.Images) == 0 {
			messages[last].Text = paragraphs(messages[last].Text, m.Text)
		} else {
			messages = append(messages, m)
		}
	}
	req.Tools, req.Messages = nil, messages
	return req
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n\n" + second) }

// Parameters returns a tool's schema. Servers want one even for no arguments.
func Parameters(tool llm.Tool) []byte {
	if len(tool.Parameters) == 0 {
		return []byte(`{"type":"object","properties":{}}`)
	}
	return tool.Parameters
}

// Arguments returns a past call's arguments. Servers refuse any but an object.
func Arguments(call llm.ToolCall) []byte {
	if !strings.HasPrefix(strings.TrimSpace(string(call.Arguments)), "{") {
		return []byte("{}")
	}
	return call.Arguments
}

// ResultText returns a tool's result for a format that cannot mark a failure.
func ResultText(m llm.Message) string {
	if m.Failed {
		return "Error: " + m.Text
	}
	return m.Text
}
