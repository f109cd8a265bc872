package work

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"github.com/riverqueue/river"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// Each sort of job has its own workers, so that slow models and webhooks hold up no form.
const (
	formQueue    = "forms"
	agentQueue   = "agents"
	webhookQueue = "webhooks"
)

const (
	stepTimeout = 50 * time.Minute
	// stopGrace is how long steps may go on once the process is told to stop.
	stopGrace = 2 * time.Second
)

func (s *Service) newQueue() (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, &stepWorker{s: s})
	river.AddWorker(workers, &webhookWorker{s: s})
	return river.NewClient(wakingDriver{s.db.JobDriver(), s.db}, &river.Config{
		ID:      store.NewID(),
		Workers: workers,
		Queues: map[string]river.QueueConfig{
			formQueue:    {MaxWorkers: 2 * runtime.GOMAXPROCS(0)},
			agentQueue:   {MaxWorkers: s.opts.Workers},
			webhookQueue: {MaxWorkers: 8},
		},
		FetchCooldown:               river.FetchCooldownMin,
		FetchPollInterval:           min(s.opts.Sweep, time.Second),
		JobTimeout:                  stepTimeout,
		RescueStuckJobsAfter:        time.Hour,
		SoftStopTimeout:             stopGrace,
		CompletedJobRetentionPeriod: time.Hour,
		Logger:                      slog.New(warningsOnly{s.opts.Log.Handler()}),
	})
}

// Run takes steps until ctx ends, and returns within a few seconds of that.
// Any number of processes may run on PostgreSQL, and one on SQLite.
func (s *Service) Run(ctx context.Context) error {
	presence, err := s.db.TryLock(ctx, s.presenceOf(s.jobs.ID()))
	if errors.Is(err, store.ErrLocked) {
		return refuse.Conflict.Because("another seogi is already at work on this SQLite database; stop it, or use PostgreSQL (SEOGI_DATABASE_URL) for several",
			"다른 seogi가 이미 이 SQLite 데이터베이스로 작업 중입니다. 그것을 끄거나, 여러 개를 띄우려면 PostgreSQL(SEOGI_DATABASE_URL)을 쓰세요")
	}
	if err != nil {
		return quietly(ctx, err)
	}
	k := &keeper{Service: s, presence: presence}
	defer func() { k.presence.Release() }()
	if err := k.rescue(ctx); err != nil {
		return quietly(ctx, err)
	}
	if err := s.jobs.Start(ctx); err != nil {
		return quietly(ctx, err)
	}
	k.keep(ctx)
	<-s.jobs.Stopped()
	return nil
}

// quietly drops an error that only says that the work was told to stop.
func quietly(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil //nolint:nilerr // that is its purpose
	}
	return err
}

// presenceOf names the lock that a worker holds as long as it lives.
func (s *Service) presenceOf(worker string) string {
	if s.db.Postgres() {
		return "worker " + worker
	}
	return "worker"
}

// enqueue adds a job, and returns its ID.
func (s *Service) enqueue(ctx context.Context, tx *store.Tx, args river.JobArgs, opts *river.InsertOpts) (int64, error) {
	inserted, err := s.jobs.InsertTx(ctx, tx.Tx, args, opts)
	if err != nil {
		return 0, fmt.Errorf("queue a job: %w", err)
	}
	return inserted.Job.ID, tx.Publish(ctx, wakeTopic, opts.Queue)
}

// schedule makes a new job the one that takes the item's next step.
func (e *edit) schedule(ctx context.Context, after time.Duration) (err error) {
	queue := agentQueue
	if (Activity{Name: e.Activity}).BuiltIn() {
		queue = formQueue
	}
	args := stepArgs{Item: e.ID}
	if after > 0 {
		args.Due = store.Now().Add(after)
	}
	e.job, err = e.s.enqueue(ctx, e.tx, args, &river.InsertOpts{Queue: queue})
	return err
}

// warningsOnly keeps River's chatter out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
