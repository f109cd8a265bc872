// Package work takes a team's work items, has an agent do them, and brings a
// person in where the agent is not sure.
//
// An item's row is the truth about it, and a job only a reminder to take its
// next step. The row names the one job that may; that job commits the step's
// result, its successor and its own completion together. So a recorded step is
// never taken again, and no job exists while a person is awaited.
//
// Every method takes the user who asks, checks their role, and reaches only
// their tenant. What is turned down is a *refuse.Error.
package work

import (
	"cmp"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/scan"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/trace"
	"github.com/seogi/seogi/llm"
)

// Options are the operator's choices. Nothing that a tenant sends can widen them.
type Options struct {
	// Scratch is a folder for what must lie on disk while a step works on it.
	Scratch string
	// Form holds the vocabulary, threshold and default language of fills.
	Form seogi.Options
	// Model returns the model of a name in the settings, or with none the default.
	Model func(name string) (llm.Model, error)
	// Outside are the tools of MCP servers. Grants says, by tenant's name, which
	// of them a tenant gets: names, or patterns such as "wiki_*".
	Outside []agent.Tool
	Grants  map[string][]string
	// Loop holds the policy and the limits of all runs.
	Loop    agent.Loop
	Scanner scan.Scanner

	// Workers is how many agent steps run at once: 8.
	Workers int
	// RetentionDays is how long closed items keep their content. 0 is for ever.
	RetentionDays int
	// ApprovalExpiry is how long a tool call waits for a person: 72 hours.
	ApprovalExpiry time.Duration
	// WebhookHosts are the only hosts that a webhook may name.
	WebhookHosts []string
	// Backoff is the wait before a first retry, and triples with each further one: 5 seconds.
	Backoff time.Duration
	// Sweep is how often to look for dead workers and expired approvals: 2 seconds.
	Sweep time.Duration
	Log   *slog.Logger
}

// A Service keeps the work of all tenants. Items move only while some process calls [Service.Run].
type Service struct {
	db       *store.DB
	opts     Options
	jobs     *river.Client[*sql.Tx]
	traces   *trace.Traces
	scratch  *scratch
	mirrors  mirrors
	audience audience
	// builtin describes the built-in tools. Those that run are made for each desk.
	builtin func() ([]agent.Tool, error)
}

// Open returns the work in db. Close it before the database.
func Open(db *store.DB, opts Options) (*Service, error) {
	opts.Workers = cmp.Or(opts.Workers, 8)
	opts.ApprovalExpiry = cmp.Or(opts.ApprovalExpiry, 72*time.Hour)
	opts.Backoff = cmp.Or(opts.Backoff, 5*time.Second)
	opts.Sweep = cmp.Or(opts.Sweep, 2*time.Second)
	opts.Log = cmp.Or(opts.Log, slog.New(slog.DiscardHandler))
	if opts.Model == nil {
		opts.Model = func(string) (llm.Model, error) { return nil, errors.New("no model is configured") }
	}
	s := &Service{db: db, opts: opts, traces: trace.New(db, opts.Log), mirrors: mirrors{states: map[string]string{}}}
	s.builtin = sync.OnceValues(func() ([]agent.Tool, error) { return s.toolsAt(s.scratch.dir, s.scratch.dir, nil) })
	var err error
	if s.jobs, err = s.newQueue(); err != nil {
		return nil, err
	}
	if s.scratch, err = openScratch(opts.Scratch); err != nil {
		return nil, err
	}
	return s, nil
}

// Close removes the scratch files. Call it once [Service.Run] has returned.
func (s *Service) Close() error { return s.scratch.close() }

// backoff is the wait before the nth retry.
func (s *Service) backoff(n int) time.Duration {
	wait := s.opts.Backoff
	for ; n > 1 && wait < 6*time.Hour; n-- {
		wait *= 3
	}
	return wait
}
