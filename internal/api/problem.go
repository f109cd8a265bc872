package api

import (
	"encoding/json"
	"errors"
	"maps"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/refuse"
)

// Refuse answers with problem details (RFC 9457), in the client's language. It
// is for plain handlers and middleware; an operation returns one of huma's errors.
func (s *Server) Refuse(w http.ResponseWriter, r *http.Request, status int, english, korean string) {
	writeProblem(w, status, s.Language(r.Header.Get("Accept-Language")).Text(english, korean))
}

// Fail answers with an error's problem details. The cause of one that is not a
// refusal is logged, and not sent.
func (s *Server) Fail(w http.ResponseWriter, r *http.Request, err error) {
	refusal, ok := errors.AsType[*refuse.Error](err)
	if !ok {
		if r.Context().Err() == nil {
			s.opts.Log.Error("fault", "route", r.Pattern, "cause", guard.Outgoing(err.Error()).MaskedText)
		}
		s.internalError(w, r)
		return
	}
	maps.Copy(w.Header(), HeadersOf(refusal.Kind))
	writeProblem(w, StatusOf(refusal.Kind), refusal.Message(s.Language(r.Header.Get("Accept-Language"))))
}

// StatusOf returns the status that answers a kind of refusal.
func StatusOf(kind refuse.Kind) int {
	switch kind {
	case refuse.Unauthenticated:
		return http.StatusUnauthorized
	case refuse.Forbidden:
		return http.StatusForbidden
	case refuse.NotFound:
		return http.StatusNotFound
	case refuse.Conflict:
		return http.StatusConflict
	case refuse.TooLarge:
		return http.StatusRequestEntityTooLarge
	case refuse.TooMany:
		return http.StatusTooManyRequests
	case refuse.Unavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusUnprocessableEntity
	}
}

// HeadersOf returns the headers that go with that status.
func HeadersOf(kind refuse.Kind) http.Header {
	switch kind {
	case refuse.Unauthenticated:
		return http.Header{"Www-Authenticate": {`Bearer realm="seogi"`}}
	case refuse.TooMany:
		return http.Header{"Retry-After": {"60"}}
	default:
		return nil
	}
}

func writeProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail)) // the client has gone
}

func (s *Server) internalError(w http.ResponseWriter, r *http.Request) {
	s.Refuse(w, r, http.StatusInternalServerError,
		"seogi met a fault of its own; the server's log says where", "seogi 내부 오류입니다. 서버 로그를 확인해 주세요")
}

func (s *Server) tooLarge(w http.ResponseWriter, r *http.Request, limit int64) {
	writeProblem(w, http.StatusRequestEntityTooLarge, s.Language(r.Header.Get("Accept-Language")).Format(
		"the request is over the limit of %.3g MB; send less at a time", "요청이 한도(%.3g MB)를 넘습니다. 나누어 보내 주세요", float64(limit)/(1<<20)))
}

// discreetError keeps two things out of huma's errors: the values that failed
// validation, since clients log errors, and the causes of our own faults.
func (s *Server) discreetError(ctx huma.Context, _ string, body any) (any, error) {
	problem, ok := body.(*huma.ErrorModel)
	if !ok || len(problem.Errors) == 0 {
		return body, nil
	}
	discreet := *problem
	discreet.Errors = nil
	for _, detail := range problem.Errors {
		switch {
		case detail == nil:
		case problem.Status == http.StatusInternalServerError:
			s.opts.Log.Error("fault", "operation", ctx.Operation().OperationID, "cause", guard.Outgoing(detail.Message).MaskedText)
		default:
			discreet.Errors = append(discreet.Errors, &huma.ErrorDetail{Message: detail.Message, Location: detail.Location})
		}
	}
	return &discreet, nil
}
