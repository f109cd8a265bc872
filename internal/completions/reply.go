package completions

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/seogi/seogi/agent"
)

// keepAlivePeriod is well within the idle time-outs of proxies and clients.
const keepAlivePeriod = 10 * time.Second

// A reply is the answer to one request. A stream begins as late as it can, so
// that an early failure still has its status.
type reply struct {
	w         http.ResponseWriter
	id, model string
	created   int64

	mu        sync.Mutex
	streaming bool
	ended     bool
	sent      strings.Builder
	// gap goes before the next text.
	gap string
}

func (r *reply) body(kind string, choices ...object) object {
	return object{"id": r.id, "object": kind, "created": r.created, "model": r.model, "choices": append([]object{}, choices...)}
}

func (r *reply) finish(s agent.State, content string) {
	body := r.body("chat.completion", object{
		"index": 0, "message": object{"role": "assistant", "content": content, "refusal": nil}, "finish_reason": finishReason(s), "logprobs": nil,
	})
	body["usage"], body["seogi"] = usage(s), account(s)
	writeJSON(r.w, http.StatusOK, body)
}

func (r *reply) finishStream(s agent.State, note string, withUsage bool) {
	if s.ResultSchema != nil {
		r.text(content(s))
	}
	r.text(note)
	r.mu.Lock()
	defer r.mu.Unlock()
	last := r.chunk(object{}, finishReason(s))
	last["seogi"] = account(s)
	r.send(last)
	if withUsage {
		counts := r.body("chat.completion.chunk")
		counts["usage"] = usage(s)
		r.send(counts)
	}
	r.write("data: [DONE]")
	r.ended = true
}

func (r *reply) fail(f *fault) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.streaming {
		r.send(f.body())
	} else {
		f.write(r.w)
	}
	r.ended = true
}

func (r *reply) text(text string) {
	if text == "" {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	text, r.gap = r.gap+text, ""
	r.sent.WriteString(text)
	r.send(r.chunk(object{"content": text}, nil))
}

func (r *reply) endParagraph() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.sent.Len() > 0 {
		r.gap = "\n\n"
	}
}

func (r *reply) streamed() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.sent.String()
}

// keepAlive sends comments while a person is awaited, until stop is called.
func (r *reply) keepAlive() (stop func()) {
	ticker, done := time.NewTicker(keepAlivePeriod), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				r.mu.Lock()
				r.write(": waiting")
				r.mu.Unlock()
			}
		}
	})
	return func() {
		ticker.Stop()
		close(done)
		running.Wait()
	}
}

func (r *reply) chunk(delta object, finishReason any) object {
	return r.body("chat.completion.chunk", object{"index": 0, "delta": delta, "finish_reason": finishReason})
}

func (r *reply) send(body object) {
	encoded, _ := json.Marshal(body) // it holds only text and numbers
	r.write("data: " + string(encoded))
}

// write needs the lock. A client that has gone ends the run through its context.
func (r *reply) write(event string) {
	if r.ended {
		return
	}
	if !r.streaming {
		r.streaming = true
		r.w.Header().Set("Content-Type", "text/event-stream")
		r.w.Header().Set("X-Accel-Buffering", "no")
		r.send(r.chunk(object{"role": "assistant", "content": ""}, nil))
	}
	fmt.Fprint(r.w, event, "\n\n")
	_ = http.NewResponseController(r.w).Flush()
}

func finishReason(s agent.State) string {
	switch s.End.Reason {
	case agent.EndIterations, agent.EndTokens, agent.EndTime:
		return "length"
	}
	return "stop"
}

func usage(s agent.State) object {
	return object{"prompt_tokens": s.Usage.Input, "completion_tokens": s.Usage.Output, "total_tokens": s.Usage.Total()}
}

// account says what the protocol has no field for.
func account(s agent.State) object { return object{"run": s.ID, "reason": s.End.Reason} }
