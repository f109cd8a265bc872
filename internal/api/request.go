package api

import (
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"runtime/debug"
	"time"
)

// Every answer starts with these, and a handler may replace them. The values
// are shared, so none has room to be appended to.
var standingHeaders = http.Header{
	"Cache-Control":           {"no-store"},
	"Content-Security-Policy": {"default-src 'none'; frame-ancestors 'none'"},
	"Referrer-Policy":         {"same-origin"},
	"X-Content-Type-Options":  {"nosniff"},
}

// ServeHTTP checks a request and hands it to its route.
func (s *Server) ServeHTTP(writer http.ResponseWriter, r *http.Request) {
	w := &response{ResponseWriter: writer}
	defer s.finish(w, r, time.Now())
	maps.Copy(w.Header(), standingHeaders)
	switch {
	case !s.admitHost(w, r), !s.admitOrigin(w, r), !s.admitRate(w, r):
	case r.ContentLength > s.opts.MaxBody:
		s.tooLarge(w, r, s.opts.MaxBody)
	default:
		if r.ContentLength < 0 {
			r.Body = http.MaxBytesReader(writer, r.Body, s.opts.MaxBody)
		}
		if r.ContentLength < 0 || r.ContentLength > bulkySize {
			defer s.takeTurns(r)()
		}
		s.mux.ServeHTTP(w, r)
	}
}

// finish recovers from a handler's panic, and logs the request. The log has the
// route's pattern and the panic's type, as a path or a value may be personal.
func (s *Server) finish(w *response, r *http.Request, started time.Time) {
	if cause := recover(); cause != nil {
		if cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it in the same way
			panic(cause)
		}
		s.opts.Log.Error("panic", "route", r.Pattern, "type", fmt.Sprintf("%T", cause), "stack", string(debug.Stack()))
		if w.status != 0 {
			panic(http.ErrAbortHandler) // so that half an answer does not pass for a whole one
		}
		s.internalError(w, r)
	}
	if s.observe != nil {
		s.observe(r.Pattern, max(w.status, http.StatusOK), time.Since(started))
	}
	level := slog.LevelDebug
	switch {
	case w.status >= http.StatusInternalServerError:
		level = slog.LevelError
	case w.status >= http.StatusBadRequest && w.status != http.StatusNotFound:
		level = slog.LevelInfo
	}
	if s.opts.Log.Enabled(r.Context(), level) {
		s.opts.Log.Log(r.Context(), level, "request", "route", r.Pattern, "status", max(w.status, http.StatusOK),
			"client", s.Client(r), "duration", time.Since(started))
	}
}

// A response remembers its status.
type response struct {
	http.ResponseWriter
	status int
}

func (w *response) WriteHeader(status int) {
	if w.status < http.StatusOK {
		w.status = status
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Write(p []byte) (int, error) {
	w.status = max(w.status, http.StatusOK)
	return w.ResponseWriter.Write(p)
}

// Flush is for libraries that look for an [http.Flusher].
func (w *response) Flush() { _ = w.FlushError() }

func (w *response) FlushError() error {
	w.status = max(w.status, http.StatusOK)
	return http.NewResponseController(w.ResponseWriter).Flush()
}

func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }
