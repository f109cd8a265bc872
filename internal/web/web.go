// Package web puts seogi's pages on a server. Package ui is their frame, each
// other subpackage is a group of them, and webtest tests them in a browser.
package web

import (
	"log/slog"
	"net/http"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/forms"
	"github.com/seogi/seogi/internal/web/rooms"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
	"github.com/seogi/seogi/llm"
)

//go:generate ./generate

// Options are what the pages work with.
type Options struct {
	DB  *store.DB
	Log *slog.Logger
	// Identify tells who makes a request.
	Identify func(*http.Request) (account.User, error)
	// Work has the operator's settings for filling forms, and each tenant's memory.
	Work *work.Service
	// Model, if set, helps with the blanks that the rules leave open.
	Model *llm.Guarded
	Chat  *chat.Service
}

// Add adds all the pages, in the order of the navigation.
func Add(server *api.Server, opts Options) {
	site := ui.NewSite(server, opts.Log, opts.Identify)
	forms.Add(site, forms.Options{Profiles: profile.New(opts.DB), Work: opts.Work, Model: opts.Model})
	rooms.Add(site, opts.Chat, server.Stopping())
}
