// Package completions offers the agent loop in the OpenAI chat protocol, so that
// any client of that protocol is its front end.
//
// One completion is one run. Its tools run here, under the approval gate; the
// client's own tools are never called.
package completions

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/ending"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/llm"
)

// DefaultModel is the name under which the settings' own choice of model is offered.
const DefaultModel = "seogi"

// maxRuns is how many runs may be under way at once.
const maxRuns = 64

// Options tie the routes to models, tools and accounts.
type Options struct {
	// Models are offered beside [DefaultModel].
	Models []string
	// Open returns the tenant that a request is from, and a loop for it: with its
	// workspace, its trace and whoever approves its calls. The model is one of
	// Models, or empty for the default.
	Open func(r *http.Request, model string) (tenant string, loop agent.Loop, err error)
}

type door struct {
	Options
	server  *api.Server
	started time.Time
	runs    chan struct{}
	quoted  quoted
}

// Add adds POST /v1/chat/completions and GET /v1/models to a server.
func Add(server *api.Server, opts Options) {
	d := &door{Options: opts, server: server, started: time.Now(), runs: make(chan struct{}, maxRuns)}
	// Plain handlers, since the protocol has errors of its own shape and allows any further field.
	route := func(method, path, id, summary string, handle func(http.ResponseWriter, *http.Request, locale.Language)) {
		server.Handle(method+" "+path, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			handle(w, r, server.Language(r.Header.Get("Accept-Language")))
		}))
		server.API.OpenAPI().AddOperation(&huma.Operation{
			Method: method, Path: path, OperationID: id, Summary: summary, Tags: []string{"OpenAI protocol"},
			Responses: map[string]*huma.Response{"200": {Description: "As in the OpenAI protocol"}},
		})
	}
	route(http.MethodGet, "/v1/models", "list-models", "List the models that the agent can run on", d.listModels)
	route(http.MethodPost, "/v1/chat/completions", "create-chat-completion", "Run the agent on a conversation", d.complete)
}

func (d *door) listModels(w http.ResponseWriter, _ *http.Request, _ locale.Language) {
	var models []object
	for _, name := range append([]string{DefaultModel}, d.Models...) {
		models = append(models, object{"id": name, "object": "model", "created": d.started.Unix(), "owned_by": "seogi"})
	}
	writeJSON(w, http.StatusOK, object{"object": "list", "data": models})
}

func (d *door) complete(w http.ResponseWriter, r *http.Request, lang locale.Language) {
	req, err := d.read(r, lang)
	if err != nil {
		faultOf(err, lang).write(w)
		return
	}
	select {
	case d.runs <- struct{}{}:
		defer func() { <-d.runs }()
	default:
		w.Header().Set("Retry-After", "10")
		(&fault{http.StatusTooManyRequests, "too_many_runs",
			lang.Text("too many runs are under way; try again shortly", "진행 중인 작업이 너무 많습니다. 잠시 뒤에 다시 시도해 주세요")}).write(w)
		return
	}
	// The official clients try again after a fault, which would run the tools again.
	w.Header().Set("X-Should-Retry", "false")
	tenant, loop, err := d.Open(r, req.model)
	if err != nil {
		faultOf(err, lang).write(w)
		return
	}
	req.task.Private = d.quoted.in(tenant, req.task.Messages)
	s := agent.NewState(store.NewID(), req.task)
	out := &reply{w: w, id: "chatcmpl-" + s.ID, model: req.Model, created: time.Now().Unix()}
	if req.Stream {
		defer out.keepAlive()()
		loop.Stream, loop.Recorder = out.text, paragraphs{loop.Recorder, out}
	}

	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		select {
		case <-d.server.Stopping():
			cancel()
		case <-ctx.Done():
		}
	}()
	s, err = loop.Run(ctx, s)
	d.quoted.note(tenant, s.Private, out.streamed()+s.Result.Answer+string(s.Result.Value)+s.End.Detail)
	switch {
	case err != nil:
		out.fail(faultOf(err, lang))
	case s.ResultSchema != nil && s.End.Reason != agent.EndCompleted:
		out.fail(&fault{http.StatusUnprocessableEntity, string(s.End.Reason), ending.Message(s.End, lang)})
	case req.Stream:
		out.finishStream(s, note(s, lang), req.StreamOptions.IncludeUsage)
	default:
		out.finish(s, strings.TrimSpace(content(s)+"\n\n"+note(s, lang)))
	}
}

func content(s agent.State) string {
	if s.ResultSchema != nil {
		return string(s.Result.Value)
	}
	return s.Result.Answer
}

// note tells the reader of a chat, who sees no other field, that a run fell short.
func note(s agent.State, lang locale.Language) string {
	if s.End.Reason == agent.EndCompleted {
		return ""
	}
	return "[seogi] " + ending.Message(s.End, lang)
}

// paragraphs is a recorder that sets each turn's streamed text apart from the last.
type paragraphs struct {
	next agent.Recorder
	out  *reply
}

func (p paragraphs) Record(ctx context.Context, s agent.State, events []agent.Event) error {
	p.out.endParagraph()
	if p.next == nil {
		return nil
	}
	return p.next.Record(ctx, s, events)
}

// A fault is an error as the protocol has it.
type fault struct {
	status        int
	code, message string
}

func (f *fault) Error() string { return f.message }

func faultOf(err error, lang locale.Language) *fault {
	if f, ok := errors.AsType[*fault](err); ok {
		return f
	}
	message, isWorded := refuse.Explain(err, lang)
	f := &fault{http.StatusServiceUnavailable, "unavailable", message}
	_, isModels := errors.AsType[*llm.Error](err)
	switch {
	case errors.Is(err, context.Canceled):
		f.code, f.message = "interrupted", lang.Text("the run was interrupted, as the server is stopping", "서버가 종료되어 작업을 중단했습니다")
	case errors.Is(err, llm.ErrNotTrusted), errors.Is(err, refuse.Forbidden):
		f.status, f.code = http.StatusForbidden, "forbidden"
	case errors.Is(err, refuse.Unauthenticated):
		f.status, f.code = http.StatusUnauthorized, "invalid_api_key"
	case errors.Is(err, llm.ErrTooLong):
		f.status, f.code = http.StatusBadRequest, "context_length_exceeded"
	case errors.Is(err, llm.ErrTimeout):
		f.status, f.code = http.StatusGatewayTimeout, "model_timeout"
	case isModels:
		f.status, f.code = http.StatusBadGateway, "model_failed"
	case !isWorded:
		f.status, f.code = http.StatusInternalServerError, "internal"
		f.message = lang.Text(`seogi met a fault of its own; "seogi runs" may say where`, `seogi 내부 오류입니다. "seogi runs"로 실행 기록을 확인해 주세요`)
	}
	return f
}

func (f *fault) body() object {
	kind := "invalid_request_error"
	if f.status >= http.StatusInternalServerError {
		kind = "server_error"
	}
	return object{"error": object{"message": f.message, "type": kind, "code": f.code, "param": nil}}
}

func (f *fault) write(w http.ResponseWriter) { writeJSON(w, f.status, f.body()) }

type object = map[string]any

func writeJSON(w http.ResponseWriter, status int, body object) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client has gone
}
