// Package chat keeps the rooms in which a tenant's members talk, with the guard
// before every message and the agent on call.
//
// A room counts the changes to its messages, and each change takes that counter's
// row lock first. So changes have one order on either database, and a reader that
// knows a version can ask for exactly what it has missed.
//
// Every method takes the user who asks, and reaches only their tenant. What is
// turned down is a *refuse.Error.
package chat

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/scan"
	"github.com/seogi/seogi/internal/store"
)

// The limits. Names and texts are counted in characters.
const (
	MaxRooms    = 200
	MaxName     = 60
	MaxText     = 10_000
	MaxFileSize = 20 << 20
	MaxLifetime = 7 * 24 * time.Hour
)

// Options are the operator's choices. The zero value has the guard's rules, and no agent.
type Options struct {
	Scanner scan.Scanner
	// Agent returns a loop that acts for a user on the files in a folder, or why there is none.
	Agent func(who account.User, workspace string) (agent.Loop, error)
	// Scratch holds those folders, each for as long as its run.
	Scratch string
	// Cutoffs, if set, returns by tenant the moment before which messages are erased.
	Cutoffs func(ctx context.Context, now time.Time) (map[string]time.Time, error)
	Log     *slog.Logger
}

// A Service keeps the rooms of all tenants.
type Service struct {
	db   *store.DB
	opts Options

	mu      sync.Mutex
	closed  bool
	stops   map[string]context.CancelFunc // of the agent's runs here, by message
	running sync.WaitGroup
}

// New returns the rooms in db. Close them before the database.
func New(db *store.DB, opts Options) *Service {
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	return &Service{db: db, opts: opts, stops: map[string]context.CancelFunc{}}
}

// Close interrupts the agent's runs, and waits until their rooms have been told.
func (s *Service) Close() error {
	s.mu.Lock()
	s.closed = true
	for _, stop := range s.stops {
		stop()
	}
	s.mu.Unlock()
	s.running.Wait()
	return nil
}
