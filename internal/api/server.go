// Package api is seogi's one HTTP server: the checks that every request passes,
// and the routes of the guard. Other packages add their own routes to it.
//
// A request passes, in this order: the Host and Origin checks, the rate and
// size limits, routing, the middleware of [Server.Use] and [Server.Authenticate],
// and its handler.
package api

import (
	"cmp"
	"encoding/json"
	"log/slog"
	"math"
	"net/http"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/locale"
)

// DefaultMaxBody is the largest request, unless [Options] says otherwise.
const DefaultMaxBody = 64 << 20

// Options are the operator's choices. The zero value serves this machine alone.
type Options struct {
	// Hosts are the names, besides those of loopback, by which clients may
	// reach the server. They are in lower case and have no port.
	Hosts []string
	// Origins are the other sites whose pages may call the server, such as
	// "https://chat.example.com".
	Origins []string
	// Proxies are the addresses whose X-Forwarded-For header is believed.
	Proxies []netip.Prefix
	// MaxBody is the largest request, in bytes.
	MaxBody int64
	// RateLimit is the number of requests a second that each client address may
	// make. Zero limits other machines to 100, and this one not at all.
	RateLimit float64
	// Language words the errors of a client that asks for no language.
	Language locale.Language
	// Log is told routes, statuses and times, never what a request holds.
	Log *slog.Logger
}

// A Server is set up on one goroutine, and then serves. Routes and middleware
// may be added in any order before the first request.
type Server struct {
	// API takes the operations that the OpenAPI document describes: see [huma.Register].
	API huma.API

	opts          Options
	mux           *http.ServeMux
	middleware    []func(http.Handler) http.Handler
	authenticated bool
	observe       func(route string, status int, took time.Duration)
	limiter       *Limiter
	bulky         chan struct{} // the turns of long requests
	stopping      chan struct{}
}

// keepUploadsInMemory stops net/http from spilling uploads, which hold personal
// data, into temporary files. MaxBody bounds them instead.
var keepUploadsInMemory = sync.OnceFunc(func() { humago.MultipartMaxMemory = math.MaxInt32 })

// New returns a server whose only route is GET /openapi.json.
func New(opts Options) *Server {
	keepUploadsInMemory()
	opts.MaxBody = cmp.Or(opts.MaxBody, DefaultMaxBody)
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	perSecond := cmp.Or(opts.RateLimit, defaultRemoteRate)
	s := &Server{opts: opts, mux: http.NewServeMux(), limiter: NewLimiter(perSecond, int(perSecond*burstSeconds)), stopping: make(chan struct{})}
	s.bulky = make(chan struct{}, maxBulky)

	config := huma.DefaultConfig("seogi", envelope.Version())
	config.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", newSchemaNamer())
	// huma's documentation page loads from the internet, and its hooks add a
	// $schema field to every answer.
	config.OpenAPIPath, config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", "", nil
	config.Transformers = []huma.Transformer{s.discreetError}
	s.API = humago.New(router{s}, config)

	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(s.API.OpenAPI()) })
	s.Handle("GET /openapi.json", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := document()
		if err != nil {
			s.internalError(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(body) // the client has gone
	}))
	return s
}

// Handle adds a route that the OpenAPI document leaves out, with a pattern as
// for [http.ServeMux]. A page must set its own Content-Security-Policy, since
// the server's allows nothing.
func (s *Server) Handle(pattern string, handler http.Handler) {
	wrapped := sync.OnceValue(func() http.Handler {
		h := handler
		for _, wrap := range slices.Backward(s.middleware) {
			h = wrap(h)
		}
		return h
	})
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { wrapped().ServeHTTP(w, r) })
}

// Use wraps every route in middleware, the first added outermost. It runs after
// routing, so [http.Request.Pattern] names the route.
func (s *Server) Use(middleware func(http.Handler) http.Handler) {
	s.middleware = append(s.middleware, middleware)
}

// Authenticate is [Server.Use] for middleware that turns strangers away. Only a
// server that has some will listen beyond loopback.
func (s *Server) Authenticate(middleware func(http.Handler) http.Handler) {
	s.Use(middleware)
	s.authenticated = true
}

// Observe has each request told to observe once it is answered. The route is
// its pattern, or empty if it reached none.
func (s *Server) Observe(observe func(route string, status int, took time.Duration)) {
	s.observe = observe
}

// Language returns the language that an Accept-Language header puts first, or
// else the server's own.
func (s *Server) Language(acceptLanguage string) locale.Language {
	for tag := range strings.SplitSeq(strings.ToLower(acceptLanguage), ",") {
		if end := strings.IndexAny(tag, "-;"); end >= 0 {
			tag = tag[:end]
		}
		if lang := locale.Language(strings.TrimSpace(tag)); lang == locale.Korean || lang == locale.English {
			return lang
		}
	}
	return s.opts.Language
}

// A router gives huma's operations the same middleware as other routes.
type router struct{ *Server }

func (r router) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	r.Handle(pattern, http.HandlerFunc(handler))
}

// newSchemaNamer names schemas as huma does, but where two packages use one
// name it puts the package before the later one, instead of panicking.
func newSchemaNamer() func(reflect.Type, string) string {
	owners := make(map[string]reflect.Type)
	return func(t reflect.Type, hint string) string {
		name := huma.DefaultSchemaNamer(t, hint)
		for t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct || t.Name() == "" {
			return name
		}
		if owner, taken := owners[name]; taken && owner != t {
			pkg, _, _ := strings.Cut(t.String(), ".")
			return strings.ToUpper(pkg[:1]) + pkg[1:] + name
		}
		owners[name] = t
		return name
	}
}
