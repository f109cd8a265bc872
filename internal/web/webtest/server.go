package webtest

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/internal/web"
)

// A Server is all the pages on loopback, over a database of its own.
type Server struct {
	*httptest.Server
	web.Options
}

// Serve starts a server for the local user. Each change is applied to its
// options before the pages are added.
func Serve(t testing.TB, changes ...func(*web.Options)) *Server {
	t.Helper()
	db, memory := storetest.Open(t, storetest.SQLite(t)), t.TempDir()
	accounts := account.New(db)
	opts := web.Options{
		DB: db, Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Identify: func(r *http.Request) (account.User, error) { return accounts.Local(r.Context()) },
		Memory:   func(tenant string) string { return filepath.Join(memory, tenant) },
	}
	for _, change := range changes {
		change(&opts)
	}
	routes := api.New(api.Options{Log: opts.Log})
	web.Add(routes, opts)
	server := httptest.NewServer(routes)
	t.Cleanup(func() {
		server.CloseClientConnections() // streams would keep it open
		server.Close()
	})
	return &Server{server, opts}
}
