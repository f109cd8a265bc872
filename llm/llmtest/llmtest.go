// Package llmtest is a model that follows a script, for tests. It proves
// plumbing, never intelligence.
package llmtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/seogi/seogi/llm"
)

// ErrScriptEnded is the answer to one request more than the script has steps.
var ErrScriptEnded = errors.New("llmtest: the script has ended")

// A Step answers one request.
type Step func(ctx context.Context, req llm.Request) (llm.Message, error)

// Say answers with text.
func Say(text string) Step {
	return func(context.Context, llm.Request) (llm.Message, error) { return llm.Message{Text: text}, nil }
}

// JSON answers with v as JSON text.
func JSON(v any) Step {
	return func(context.Context, llm.Request) (llm.Message, error) {
		text, err := json.Marshal(v)
		return llm.Message{Text: string(text)}, err
	}
}

// Call answers with a call of a tool. The arguments are JSON.
func Call(tool, arguments string) Step {
	return Calls(llm.ToolCall{Name: tool, Arguments: json.RawMessage(arguments)})
}

// Calls answers with several calls at once. One without an ID is given one.
func Calls(calls ...llm.ToolCall) Step {
	return func(context.Context, llm.Request) (llm.Message, error) { return llm.Message{ToolCalls: calls}, nil }
}

// Fail answers with an error.
func Fail(err error) Step {
	return func(context.Context, llm.Request) (llm.Message, error) { return llm.Message{}, err }
}

// Hang answers nothing until the request is cancelled.
func Hang() Step {
	return func(ctx context.Context, _ llm.Request) (llm.Message, error) {
		<-ctx.Done()
		return llm.Message{}, ctx.Err()
	}
}

// A Model is an [llm.Model] that plays steps and keeps the requests. It counts
// a word as a token.
type Model struct {
	mu       sync.Mutex
	step     func(n int) Step
	requests []llm.Request
}

// Script returns a model that plays each step once, in order.
func Script(steps ...Step) *Model {
	return &Model{step: func(n int) Step {
		if n >= len(steps) {
			return Fail(ErrScriptEnded)
		}
		return steps[n]
	}}
}

// Always returns a model that answers every request with step.
func Always(step Step) *Model {
	return &Model{step: func(int) Step { return step }}
}

// Requests returns the requests so far.
func (m *Model) Requests() []llm.Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// Generate plays the next step.
func (m *Model) Generate(ctx context.Context, req llm.Request) (*llm.Response, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	req.Messages = slices.Clone(req.Messages)
	m.mu.Lock()
	step := m.step(len(m.requests))
	m.requests = append(m.requests, req)
	m.mu.Unlock()

	message, err := step(ctx, req)
	if err != nil {
		return nil, err
	}
	message.Role, message.ToolCalls = llm.RoleAssistant, slices.Clone(message.ToolCalls)
	resp := &llm.Response{Message: message, Stop: llm.StopDone, Usage: usage(req, message)}
	for i := range message.ToolCalls {
		resp.Stop = llm.StopTools
		if message.ToolCalls[i].ID == "" {
			message.ToolCalls[i].ID = fmt.Sprintf("c%05dx%02d", len(req.Messages), i)
		}
	}
	if req.Stream != nil && message.Text != "" {
		for piece := range strings.SplitAfterSeq(message.Text, " ") {
			req.Stream(piece)
		}
	}
	return resp, nil
}

func usage(req llm.Request, answer llm.Message) llm.Usage {
	u := llm.Usage{Input: len(strings.Fields(req.System)), Output: len(strings.Fields(answer.Text)) + len(answer.ToolCalls)}
	for _, m := range req.Messages {
		u.Input += len(strings.Fields(m.Text))
	}
	return u
}
