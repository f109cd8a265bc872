// Package web puts seogi's pages on a server. Package ui is their frame, each
// other subpackage is a group of them, and webtest tests them in a browser.
package web

import (
	"log/slog"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/web/accounts"
	"github.com/seogi/seogi/internal/web/admin"
	"github.com/seogi/seogi/internal/web/dashboard"
	"github.com/seogi/seogi/internal/web/forms"
	"github.com/seogi/seogi/internal/web/inbox"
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
	// Gate is the one that protects the server.
	Gate *auth.Gate
	// Work has the operator's settings for filling forms, and each tenant's memory.
	Work *work.Service
	// Model, if set, helps with the blanks that the rules leave open.
	Model *llm.Guarded
	// Models are all the operator's, for an admin to choose from.
	Models *models.Set
	Chat   *chat.Service
}

// Add adds all the pages, in the order of the navigation.
func Add(server *api.Server, opts Options) {
	site := ui.NewSite(server, opts.Log, auth.Identify)
	users, profiles := account.New(opts.DB), profile.New(opts.DB)
	forms.Add(site, forms.Options{Profiles: profiles, Work: opts.Work, Model: opts.Model})
	inbox.Add(site, inbox.Options{Work: opts.Work, Accounts: users, Profiles: profiles, Stopping: server.Stopping()})
	rooms.Add(site, opts.Chat, server.Stopping())
	dashboard.Add(site, opts.Work)
	admin.Add(site, admin.Options{Accounts: users, Work: opts.Work, Models: opts.Models})
	accounts.Add(site, users, opts.Gate)
}
