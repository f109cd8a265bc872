// Package web puts seogi's pages on a server. Package ui is their frame, each
// other subpackage is a group of them, and webtest tests them in a browser.
package web

import (
	"log/slog"
	"net/http"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/forms"
	"github.com/seogi/seogi/internal/web/ui"
)

//go:generate ./generate

// Options are what the pages work with.
type Options struct {
	DB  *store.DB
	Log *slog.Logger
	// Identify tells who makes a request.
	Identify func(*http.Request) (account.User, error)
	// Fill holds the operator's settings for filling forms.
	Fill seogi.Options
	// Memory returns the folder in which a tenant's corrections are remembered.
	Memory func(tenant string) string
}

// Add adds all the pages, in the order of the navigation.
func Add(server *api.Server, opts Options) {
	site := ui.NewSite(server, opts.Log, opts.Identify)
	forms.Add(site, forms.Options{Profiles: profile.New(opts.DB), Fill: opts.Fill, Memory: opts.Memory})
}
