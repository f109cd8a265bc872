package wire

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"strings"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/internal/mend"
)

// IDLength is the only length of call id that some servers accept.
const IDLength = 9

// An Answer gathers what a server says, piece by piece.
type Answer struct {
	Reasoning strings.Builder
	Calls     []*Call
	Usage     llm.Usage
	// Stop is empty until the server has said that the answer is whole.
	Stop llm.Stop
	// Closed is set once nothing more will come.
	Closed bool
	// Echo holds the parts of [llm.Message.Echo], in the protocol's own shape.
	Echo []map[string]any

	text    strings.Builder
	display mend.Display
}

// A Call is a tool call in the making.
type Call struct {
	// Index is the server's number for the call.
	Index     int
	ID, Name  string
	Arguments strings.Builder
}

// Say adds to the answer's text.
func (a *Answer) Say(text string) {
	a.text.WriteString(text)
	a.display.Add(text)
}

// response mends the answer. Bare is set if its reasoning had no opening tag.
func (a *Answer) response(req llm.Request) (_ *llm.Response, bare bool) {
	thought, text, bare := mend.Thought(a.text.String())
	if len(a.Calls) == 0 && len(req.Tools) > 0 {
		text = a.takeCalls(text, req.Tools)
	}
	a.display.Finish(text)
	resp := &llm.Response{
		Message:   llm.Message{Role: llm.RoleAssistant, Text: text, ToolCalls: a.toolCalls(req.Messages)},
		Reasoning: paragraphs(a.Reasoning.String(), thought),
		Stop:      cmp.Or(a.Stop, llm.StopDone),
		Usage:     a.Usage,
	}
	if len(resp.Message.ToolCalls) > 0 {
		resp.Stop = llm.StopTools
	}
	if len(a.Echo) > 0 {
		resp.Message.Echo, _ = json.Marshal(a.Echo) // it came from JSON
	}
	return resp, bare
}

// takeCalls moves the calls that were written as text out of it.
func (a *Answer) takeCalls(text string, offered []llm.Tool) string {
	tools := make(mend.Tools)
	for _, tool := range offered {
		tools[tool.Name] = tool.Parameters
	}
	rest, calls := mend.Calls(text, tools)
	if a.Stop == llm.StopLength && len(calls) > 0 {
		calls = calls[:len(calls)-1] // mending would pass half a call for a whole one
	}
	for _, written := range calls {
		call := &Call{Name: written.Name}
		call.Arguments.WriteString(written.Arguments)
		a.Calls = append(a.Calls, call)
	}
	return rest
}

func (a *Answer) toolCalls(history []llm.Message) (calls []llm.ToolCall) {
	taken := map[string]bool{"": true}
	for _, m := range history {
		for _, call := range m.ToolCalls {
			taken[call.ID] = true
		}
	}
	for _, call := range a.Calls {
		written := call.Arguments.String()
		arguments := mend.Arguments(written)
		if a.Stop == llm.StopLength && !json.Valid([]byte(written)) {
			arguments = mend.Quote(written)
		}
		for taken[call.ID] {
			call.ID = rand.Text()[:IDLength]
		}
		taken[call.ID] = true
		calls = append(calls, llm.ToolCall{ID: call.ID, Name: call.Name, Arguments: arguments})
	}
	return calls
}
