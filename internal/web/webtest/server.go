package webtest

import (
	"errors"
	"log/slog"
	"net/http/httptest"
	"testing"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/internal/web"
	"github.com/seogi/seogi/internal/work"
)

// A Server is all the pages on loopback, over a database of its own.
type Server struct {
	*httptest.Server
	web.Options
}

// A Setup is what a test may change of its server. Web.Work is opened from Work
// afterwards, and its workers run only if the test runs them.
type Setup struct {
	Web  web.Options
	Work work.Options
	Chat chat.Options
}

// Serve starts a server that is the local user's until a test makes accounts.
func Serve(t testing.TB, changes ...func(*Setup)) *Server {
	t.Helper()
	db, log := storetest.Open(t, storetest.SQLite(t)), slog.New(slog.NewTextHandler(t.Output(), nil))
	setup := Setup{
		Web:  web.Options{DB: db, Log: log, Models: models.New(config.Models{})},
		Work: work.Options{Scratch: t.TempDir(), Log: log},
		Chat: chat.Options{Scratch: t.TempDir(), Log: log},
	}
	for _, change := range changes {
		change(&setup)
	}
	opts := setup.Web
	var err error
	if opts.Work, err = work.Open(db, setup.Work); err != nil {
		t.Fatal(err)
	}
	opts.Chat = chat.New(db, setup.Chat)
	t.Cleanup(func() {
		if err := errors.Join(opts.Chat.Close(), opts.Work.Close()); err != nil {
			t.Error(err)
		}
	})
	routes := api.New(api.Options{Log: opts.Log})
	opts.Gate = auth.Protect(routes, account.New(db), auth.Options{Loopback: true})
	web.Add(routes, opts)
	server := httptest.NewServer(routes)
	t.Cleanup(func() {
		server.CloseClientConnections() // streams would keep it open
		server.Close()
	})
	return &Server{server, opts}
}
