package ui

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/refuse"
)

type fieldError struct {
	field, name string
	error
}

func (e *fieldError) Unwrap() error { return e.error }

// About ties an error, if there is one, to a field of the request, which a script
// finds in Problem.field. A name, such as a file's, is put before the message.
func About(field, name string, err error) error {
	if err == nil {
		return nil
	}
	return &fieldError{field, name, err}
}

// Explain returns the status and the message for an error. One that has no
// wording is a fault of ours: it is logged, and the user is told only that.
func (r *Request) Explain(err error) (status int, message string) {
	message, isWorded := refuse.Explain(err, r.Language)
	switch {
	case isWorded:
	case r.Context().Err() != nil: // mostly a page that has dropped its request for a newer one
		return http.StatusRequestTimeout, r.Text("The work was interrupted. Try again.", "작업이 중단되었습니다. 다시 시도해 주세요.")
	default:
		r.site.log.Error("fault", "route", r.Pattern, "cause", err)
		return http.StatusInternalServerError, r.Text(
			"seogi met a fault of its own. Try again; if it stays, the server's log says where.",
			"서기 내부 오류입니다. 다시 시도해 보고, 계속되면 서버 로그를 확인해 주세요.")
	}
	if e, ok := errors.AsType[*fieldError](err); ok && e.name != "" && !strings.Contains(message, e.name) {
		message = e.name + ": " + message
	}
	if kind, ok := errors.AsType[refuse.Kind](err); ok {
		return api.StatusOf(kind), message
	}
	return http.StatusUnprocessableEntity, message
}

// fail answers a browser's visit with an error page, and a script with problem details.
func (r *Request) fail(err error) {
	status, message := r.Explain(err)
	if strings.Contains(r.Header.Get("Accept"), "text/html") {
		title := r.Text("That did not work", "요청을 처리하지 못했습니다")
		if status == http.StatusNotFound {
			title = r.Text("Not found", "찾을 수 없습니다")
		}
		_ = r.Page(Page{Title: title, Status: status}, errorPage(title, message)) // nothing is left to try
		return
	}
	problem := huma.ErrorModel{Status: status, Title: http.StatusText(status), Detail: message}
	if e, ok := errors.AsType[*fieldError](err); ok {
		problem.Errors = []*huma.ErrorDetail{{Location: e.field}}
	}
	r.Writer.Header().Set("Content-Type", "application/problem+json")
	r.Writer.WriteHeader(status)
	_ = json.NewEncoder(r.Writer).Encode(problem) // the browser has gone
}
