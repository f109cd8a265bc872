package auth

import "github.com/danielgtaylor/huma/v2"

// describe has the OpenAPI document say who may use each of the routes that are added from now on.
func (g *Gate) describe(document *huma.OpenAPI) {
	document.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":   {Type: "http", Scheme: "bearer", Description: "An API token."},
		"session": {Type: "apiKey", In: "cookie", Name: cookieName},
		"metrics": {Type: "http", Scheme: "bearer", Description: "The server's SEOGI_METRICS_TOKEN."},
	}
	document.Security = []map[string][]string{{"token": {}}, {"session": {}}}
	document.OnAddOperation = append(document.OnAddOperation, func(_ *huma.OpenAPI, op *huma.Operation) {
		switch audience := audienceOf(op.Method + " " + op.Path); {
		case audience == anybody, audience == guardUsers && g.opts.OpenGuard:
			op.Security = []map[string][]string{{}}
		case audience == operator:
			op.Security = []map[string][]string{{"metrics": {}}}
		}
	})
}
