package api

import (
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// addGuardRoute adds a route such as "GET /health" under /api/agents, and
// describes it in the OpenAPI document.
func addGuardRoute[Answer any](s *Server, route, summary string, body *huma.RequestBody, handler http.HandlerFunc) {
	method, path, _ := strings.Cut(route, " ")
	op := &huma.Operation{
		OperationID: "guard" + strings.ReplaceAll(path, "/", "-"),
		Method:      method,
		Path:        "/api/agents" + path,
		Summary:     summary,
		Tags:        []string{"guard"},
		RequestBody: body,
		Responses: map[string]*huma.Response{
			"200":     {Description: "OK", Content: contentOf[Answer](s, "application/json")},
			"default": {Description: "Error", Content: contentOf[huma.ErrorModel](s, "application/problem+json")},
		},
	}
	s.API.OpenAPI().AddOperation(op)
	s.Handle(op.Method+" "+op.Path, handler)
}

func contentOf[T any](s *Server, mediaType string) map[string]*huma.MediaType {
	return map[string]*huma.MediaType{mediaType: {Schema: s.API.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[T](), true, "")}}
}

func (s *Server) messageBody() *huma.RequestBody {
	return &huma.RequestBody{Required: true, Content: contentOf[message](s, "application/json")}
}

func imageBody(withAI bool) *huma.RequestBody {
	fields := map[string]*huma.Schema{
		"file": {Type: huma.TypeString, Format: "binary", Description: "A PNG, JPEG, WebP, GIF or BMP image."},
	}
	if withAI {
		fields["use_ai"] = &huma.Schema{Type: huma.TypeBoolean, Description: "Ask a model for a second opinion."}
	}
	return &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"multipart/form-data": {Schema: &huma.Schema{Type: huma.TypeObject, Properties: fields, Required: []string{"file"}}},
	}}
}
