// Package rest is the API under /api/v1: a thin door onto the accounts and the
// work items, which themselves check each user's role and tenant.
package rest

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"runtime"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/trace"
	"github.com/seogi/seogi/internal/work"
)

const prefix = "/api/v1"

// Services are what the routes lead to.
type Services struct {
	Gate     *auth.Gate
	Accounts *account.Service
	Work     *work.Service
	Traces   *trace.Traces
}

type door struct {
	Services
	server *api.Server
	// turns bound the direct calls that are at work, since each takes a core and its documents' memory.
	turns chan struct{}
}

// Add adds the routes to a server that the gate protects.
func Add(server *api.Server, services Services) {
	d := &door{services, server, make(chan struct{}, 2*runtime.GOMAXPROCS(0))}
	d.addItems(group{server, "items"})
	d.addReview(group{server, "review"})
	d.addEvents(group{server, "events"})
	d.addForms(group{server, "forms"})
	d.addFiles(group{server, "files"})
	d.addActivities(group{server, "activities"})
	d.addReports(group{server, "reports"})
	d.addAccounts(group{server, "accounts"})
	// Or a mistyped route would get a page, or plain text.
	for _, method := range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
		server.Handle(method+" "+prefix+"/", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			server.Refuse(w, r, http.StatusNotFound, "no route has that method and path; /openapi.json lists them",
				"그런 메서드와 경로는 없습니다. 목록은 /openapi.json에 있습니다")
		}))
	}
}

// A call is the context of a request, with who makes it.
type call struct {
	context.Context
	who  account.User
	lang locale.Language
	w    http.ResponseWriter
	r    *http.Request
}

type callKey struct{}

// A group is the routes that share a tag in the OpenAPI document.
type group struct {
	server *api.Server
	tag    string
}

// An option adjusts an operation before it is added.
type option func(*huma.Operation)

func created(op *huma.Operation) { op.DefaultStatus = http.StatusCreated }

// large is for a JSON body that may carry files.
func large(op *huma.Operation) {
	op.MaxBodyBytes, op.BodyReadTimeout = api.DefaultMaxBody, 5*time.Minute
}

// register adds a route such as "GET /items", and returns its description.
// In and Out are as for [huma.Register].
func register[In, Out any](g group, route, id, summary string, handle func(call, *In) (*Out, error), options ...option) *huma.Operation {
	method, path, _ := strings.Cut(route, " ")
	op := huma.Operation{Method: method, Path: prefix + path, OperationID: id, Summary: summary, Tags: []string{g.tag}}
	op.Middlewares = huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		r, w := humago.Unwrap(ctx)
		if r.Header.Get("Content-Type") == "application/x-www-form-urlencoded" { // as curl -d labels JSON
			r.Header.Set("Content-Type", "application/json")
		}
		c := call{r.Context(), auth.User(r.Context()), g.server.Language(r.Header.Get("Accept-Language")), w, r}
		next(huma.WithValue(ctx, callKey{}, c))
	}}
	for _, adjust := range options {
		adjust(&op)
	}
	huma.Register(g.server.API, op, func(ctx context.Context, in *In) (*Out, error) {
		c := ctx.Value(callKey{}).(call)
		out, err := handle(c, in)
		return out, c.problem(err)
	})
	item := g.server.API.OpenAPI().Paths[op.Path]
	return map[string]*huma.Operation{"GET": item.Get, "POST": item.Post, "PUT": item.Put, "PATCH": item.Patch, "DELETE": item.Delete}[method]
}

// A body is a request or an answer that is only JSON.
type body[T any] struct{ Body T }

// answer adds a route that answers with a value as JSON.
func answer[In, T any](g group, route, id, summary string, handle func(call, *In) (T, error), options ...option) *huma.Operation {
	return register(g, route, id, summary, func(c call, in *In) (*body[T], error) {
		value, err := handle(c, in)
		return &body[T]{value}, err
	}, options...)
}

// act adds a route that answers with nothing.
func act[In any](g group, route, id, summary string, handle func(call, *In) error) {
	register(g, route, id, summary, func(c call, in *In) (*none, error) { return nil, handle(c, in) })
}

// statusHungUp is what logs commonly say of a client that left before its answer.
const statusHungUp = 499

// problem gives a refusal its status and words. Any other error is a fault, which the server logs.
func (c call) problem(err error) error {
	if refusal, ok := errors.AsType[*refuse.Error](err); ok {
		return huma.ErrorWithHeaders(huma.NewError(api.StatusOf(refusal.Kind), refusal.Message(c.lang)), api.HeadersOf(refusal.Kind))
	}
	if err != nil && c.Err() != nil {
		return huma.NewError(statusHungUp, c.lang.Text("the request was cancelled", "요청이 취소되었습니다"))
	}
	return err
}

// The parameters that several routes share. huma reads only exported embedded types.
type (
	none struct{}
	// ByID names one thing.
	ByID struct {
		ID string `path:"id"`
	}
	// Paging asks for one page of a list.
	Paging struct {
		After string `query:"after" doc:"The next of the page before."`
		Limit int    `query:"limit" minimum:"1" maximum:"200" default:"50"`
	}
)

func (p Paging) cursor() store.Cursor { return store.Cursor{After: p.After, Limit: p.Limit} }

// whole gives a list that is never long the shape of the others.
func whole[T any](items []T, err error) (store.Page[T], error) {
	return store.Page[T]{Items: append([]T{}, items...)}, err
}

func mediaOf[T any](g group) *huma.MediaType {
	return &huma.MediaType{Schema: g.server.API.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")}
}
