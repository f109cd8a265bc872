package llm_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/anthropic"
	"github.com/seogi/seogi/llm/openai"
)

type object = map[string]any

// A speech is an answer as a server might give it, in no provider's format.
type speech struct {
	text  string
	calls []spokenCall
	// stop is in OpenAI's words, and "stop" by default.
	stop  string
	input int
}

type spokenCall struct {
	// index is nil where the server leaves it out.
	index    any
	id, name string
	// arguments are sent in pieces if they are a string, and else whole.
	arguments any
}

// A provider is a client, and the server's side of its wire format.
type provider struct {
	name, path string
	keyHeader  [2]string
	open       func(llm.Endpoint, http.RoundTripper) llm.Model
	stream     func(speech) []string
	whole      func(text string) object
	// failure is the body of an error.
	failure func(kind, message string) object
}

var providers = []provider{{
	name: "openai", path: "/v1/chat/completions", keyHeader: [2]string{"Authorization", "Bearer "},
	open:   func(e llm.Endpoint, t http.RoundTripper) llm.Model { return openai.New(e, t) },
	stream: openaiStream,
	whole: func(text string) object {
		return object{"object": "chat.completion", "usage": object{"prompt_tokens": 12, "completion_tokens": 7},
			"choices": []object{{"index": 0, "finish_reason": "stop", "message": object{"role": "assistant", "content": text}}}}
	},
	failure: func(kind, message string) object { return object{"error": object{"type": kind, "message": message}} },
}, {
	name: "anthropic", path: "/v1/messages", keyHeader: [2]string{"X-Api-Key", ""},
	open:   func(e llm.Endpoint, t http.RoundTripper) llm.Model { return anthropic.New(e, t) },
	stream: anthropicStream,
	whole: func(text string) object {
		return object{"type": "message", "role": "assistant", "stop_reason": "end_turn",
			"content": []object{{"type": "text", "text": text}}, "usage": object{"input_tokens": 12, "output_tokens": 7}}
	},
	failure: func(kind, message string) object {
		return object{"type": "error", "error": object{"type": kind, "message": message}}
	},
}}

func encode(v any) string {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// pieces cuts text small enough to split every tag and token.
func pieces(text string) (out []string) {
	for piece := range slices.Chunk([]rune(text), 3) {
		out = append(out, string(piece))
	}
	return out
}

func event(v object) string {
	if name, ok := v["type"]; ok {
		return fmt.Sprintf("event: %s\ndata: %s\n\n", name, encode(v))
	}
	return "data: " + encode(v) + "\n\n"
}

func chunk(delta object, finish any) string {
	return event(object{"id": "chatcmpl-1", "object": "chat.completion.chunk", "choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}})
}

func openaiStream(s speech) []string {
	events := []string{": keep-alive\n\n", chunk(object{"role": "assistant", "content": nil}, nil)}
	for _, piece := range pieces(s.text) {
		events = append(events, chunk(object{"content": piece}, nil))
	}
	for _, call := range s.calls {
		add := func(part object) {
			if call.index != nil {
				part["index"] = call.index
			}
			events = append(events, chunk(object{"tool_calls": []object{part}}, nil))
		}
		text, inPieces := call.arguments.(string)
		if inPieces {
			call.arguments = ""
		}
		add(object{"id": call.id, "type": "function", "function": object{"name": call.name, "arguments": call.arguments}})
		for _, piece := range pieces(text) {
			add(object{"function": object{"arguments": piece}})
		}
	}
	if s.stop == "" {
		s.stop = "stop"
	}
	return append(events, chunk(object{}, s.stop),
		event(object{"choices": []object{}, "usage": object{"prompt_tokens": 12 + s.input, "completion_tokens": 7}}), "data: [DONE]\n\n")
}

func anthropicStream(s speech) []string {
	events := []string{
		event(object{"type": "message_start", "message": object{"id": "msg_1", "type": "message", "role": "assistant", "content": []object{},
			"usage": object{"input_tokens": 2 + s.input, "cache_read_input_tokens": 10, "output_tokens": 1}}}),
		event(object{"type": "ping"}),
	}
	block := func(index any, start object, deltaType, field, text string) {
		events = append(events, event(object{"type": "content_block_start", "index": index, "content_block": start}))
		for _, piece := range pieces(text) {
			events = append(events, event(object{"type": "content_block_delta", "index": index, "delta": object{"type": deltaType, field: piece}}))
		}
		events = append(events, event(object{"type": "content_block_stop", "index": index}))
	}
	first := 0
	if s.text != "" {
		block(0, object{"type": "text", "text": ""}, "text_delta", "text", s.text)
		first = 1
	}
	for _, call := range s.calls {
		text, inPieces := call.arguments.(string)
		if inPieces {
			call.arguments = object{}
		}
		if index, ok := call.index.(int); ok {
			call.index = first + index
		}
		block(call.index, object{"type": "tool_use", "id": call.id, "name": call.name, "input": call.arguments}, "input_json_delta", "partial_json", text)
	}
	stop := map[string]string{"": "end_turn", "tool_calls": "tool_use", "length": "max_tokens", "content_filter": "refusal"}[s.stop]
	return append(events, event(object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 7}}),
		event(object{"type": "message_stop"}))
}

func sends(events ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for _, e := range events {
			_, _ = io.WriteString(w, e)
			w.(http.Flusher).Flush()
		}
	}
}

func (p provider) says(s speech) http.HandlerFunc { return sends(p.stream(s)...) }

func replies(status int, body object, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		for pair := range slices.Chunk(header, 2) {
			w.Header().Set(pair[0], pair[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, encode(body))
	}
}

func (p provider) refuses(status int, message string, header ...string) http.HandlerFunc {
	return replies(status, p.failure("error", message), header...)
}

func thenHangs(first http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		first(w, r)
		<-r.Context().Done()
	}
}

func thenDrops(first http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		first(w, r)
		panic(http.ErrAbortHandler)
	}
}

// A server answers its requests with one handler each, and keeps them.
type server struct {
	url      string
	mu       sync.Mutex
	received []received
}

type received struct {
	path, body string
	header     http.Header
	at         time.Time
}

func serve(t *testing.T, handlers ...http.HandlerFunc) *server {
	t.Helper()
	s := new(server)
	running := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		n := len(s.received)
		s.received = append(s.received, received{r.URL.Path, string(body), r.Header, time.Now()})
		s.mu.Unlock()
		if n >= len(handlers) {
			t.Errorf("request %d is one too many", n+1)
			w.WriteHeader(http.StatusTeapot)
			return
		}
		handlers[n](w, r)
	}))
	t.Cleanup(running.Close)
	s.url = running.URL + "/v1"
	return s
}

func (s *server) requests() []received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.received)
}

func (p provider) at(s *server) llm.Model { return p.open(llm.Endpoint{URL: s.url, Model: "m"}, nil) }

func eachProvider(t *testing.T, test func(*testing.T, provider)) {
	t.Helper()
	for _, p := range providers {
		t.Run(p.name, func(t *testing.T) { test(t, p) })
	}
}

var hello = llm.Request{Messages: []llm.Message{llm.User("안녕")}}

var withTools = llm.Request{Messages: hello.Messages, Tools: []llm.Tool{
	{Name: "read", Description: "Read a file.", Parameters: []byte(`{"type":"object","properties":{"path":{"type":"string"},"limit":{"type":"integer"}}}`)},
	{Name: "list"},
}}

// generate returns the answer, and the text that was streamed.
func generate(t *testing.T, m llm.Model, req llm.Request) (resp *llm.Response, streamed string) {
	t.Helper()
	req.Stream = func(text string) { streamed += text }
	resp, err := m.Generate(t.Context(), req)
	if err != nil {
		t.Fatal(err)
	}
	return resp, streamed
}

func spell(calls []llm.ToolCall) string {
	var out []string
	for _, call := range calls {
		var arguments any
		_ = json.Unmarshal(call.Arguments, &arguments)
		out = append(out, call.Name+encode(arguments))
	}
	return strings.Join(out, " ")
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s is not in %s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%s is in %s", part, text)
		}
	}
}
