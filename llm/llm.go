// Package llm is seogi's small view of a language model, and the guard that
// every request passes on its way to one.
//
// A [Model] has one method. Packages llm/openai and llm/anthropic implement it
// for real servers, and llm/llmtest for tests. [Guard] wraps one so that
// personal values leave as tokens and come back as themselves.
//
// Messages and requests are plain values that survive a trip through JSON, so a
// conversation can be stored and taken up by another process.
package llm

import (
	"context"
	"encoding/json"

	"github.com/seogi/seogi/form"
)

// A Model answers requests. It is safe for concurrent use.
type Model interface {
	// Generate returns the model's next message. A failure of the server or of
	// the way to it is an [*Error]; a cancelled ctx gives the context's error.
	Generate(ctx context.Context, req Request) (*Response, error)
}

// A Request is a conversation so far, and what the answer may be.
type Request struct {
	// System holds the standing instructions.
	System   string    `json:"system,omitempty"`
	Messages []Message `json:"messages"`
	Tools    []Tool    `json:"tools,omitempty"`
	// Schema, a JSON Schema of an object, asks for the answer's text to be such
	// an object. Not every server obeys, so check what [Response.Decode] gives.
	Schema json.RawMessage `json:"schema,omitempty"`
	// Temperature is sent even when it is 0, unless the server refuses it.
	Temperature float64 `json:"temperature,omitempty"`
	// MaxTokens limits the answer. Zero leaves that to the model's settings.
	MaxTokens int `json:"max_tokens,omitempty"`

	// Private is the user's own data, so far as the conversation may quote it.
	// The guard replaces its values with tokens even where, like a name, they
	// have no look by which to know them. It is never sent.
	Private form.Record `json:"private,omitempty"`
	// LabelsOnly promises that the request holds no free text of the user's:
	// only a form's labels, key names and types of value.
	LabelsOnly bool `json:"labels_only,omitempty"`

	// Stream, if set, is given the answer's text piece by piece, on the
	// caller's goroutine.
	Stream func(text string) `json:"-"`
}

// A Role says who a message is from.
type Role string

// The roles. The system's words are [Request.System].
const (
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleTool      Role = "tool"
)

// A Message is one turn of a conversation.
type Message struct {
	Role Role   `json:"role"`
	Text string `json:"text,omitempty"`
	// Images go with a user's message.
	Images []Image `json:"images,omitempty"`
	// ToolCalls are an assistant's. Each is answered by one tool message.
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
	// CallID is the call that a tool message answers.
	CallID string `json:"call_id,omitempty"`
	// Failed marks a tool message that tells of a failure.
	Failed bool `json:"failed,omitempty"`
	// Echo is what a server sent with its message and wants to see again with
	// it, such as signed reasoning. Keep it as it is.
	Echo json.RawMessage `json:"echo,omitempty"`
}

// User returns a message from the user.
func User(text string, images ...Image) Message {
	return Message{Role: RoleUser, Text: text, Images: images}
}

// An Image is the bytes of a picture file.
type Image struct {
	// MediaType is image/png, image/jpeg, image/gif or image/webp.
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

// A Tool is a function that the model may ask to have called.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Parameters is the JSON Schema of the arguments, which are an object.
	Parameters json.RawMessage `json:"parameters,omitempty"`
}

// A ToolCall is a model's wish to have a tool run.
type ToolCall struct {
	// ID is never empty, and no other call of the conversation has it.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Arguments are always valid JSON. Where the model's could not be mended
	// into an object they are a string of what it wrote, which no schema of
	// arguments accepts.
	Arguments json.RawMessage `json:"arguments"`
	// Masked are the arguments as the model wrote them, with tokens in place
	// of personal values. They are set only if they differ from Arguments.
	Masked json.RawMessage `json:"masked,omitempty"`
}

// A Response is a model's answer.
type Response struct {
	Message Message `json:"message"`
	// Reasoning is what the model thought aloud, where the server shows that.
	Reasoning string `json:"reasoning,omitempty"`
	Stop      Stop   `json:"stop"`
	Usage     Usage  `json:"usage"`
}

// A Stop is the reason why an answer ended.
type Stop string

// The reasons. An answer with tool calls has StopTools, whatever the server said.
const (
	StopDone    Stop = "done"
	StopTools   Stop = "tools"
	StopLength  Stop = "length"
	StopRefused Stop = "refused"
)

// Usage counts tokens, as the server reported them.
type Usage struct {
	Input  int `json:"input"`
	Output int `json:"output"`
}

// Add returns the sum of u and v.
func (u Usage) Add(v Usage) Usage { return Usage{u.Input + v.Input, u.Output + v.Output} }

// Total is the tokens of both directions.
func (u Usage) Total() int { return u.Input + u.Output }
