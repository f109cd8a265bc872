package work

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
)

const (
	retentionInterval = time.Hour
	// sweepSize bounds one round of a chore. The next round takes the rest.
	sweepSize = 1000
)

// A keeper does the chores that keep items from being stuck. Every process has
// one, so each chore is safe to do twice at once.
type keeper struct {
	*Service
	presence *store.Lock
	erased   time.Time
}

func (k *keeper) keep(ctx context.Context) {
	ticks := time.NewTicker(k.opts.Sweep)
	defer ticks.Stop()
	for {
		for _, chore := range []func(context.Context) error{k.stayPresent, k.rescue, k.requeue, k.expireApprovals, k.dropChatApprovals, k.eraseHourly} {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				k.opts.Log.Error("a chore of the work queue failed", "error", err)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks.C:
		}
	}
}

// stayPresent takes this worker's lock again after the database has been away.
func (k *keeper) stayPresent(ctx context.Context) error {
	if k.presence.Held(ctx) {
		return nil
	}
	lock, err := k.db.TryLock(ctx, k.presenceOf(k.jobs.ID()))
	if err == nil {
		k.presence.Release()
		k.presence = lock
	}
	return err
}

// rescue frees the jobs of workers that have died. River would wait an hour for that.
func (k *keeper) rescue(ctx context.Context) error {
	running, err := k.jobs.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(10*sweepSize))
	if err != nil {
		return err
	}
	dead := map[string]bool{k.jobs.ID(): false}
	for _, job := range running.Jobs {
		worker := job.AttemptedBy[len(job.AttemptedBy)-1]
		if _, known := dead[worker]; !known {
			if dead[worker], err = k.isDead(ctx, worker); err != nil {
				return err
			}
		}
		if !dead[worker] {
			continue
		}
		err := k.db.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Change(ctx, `UPDATE river_job SET state = 'available' WHERE id = $1 AND state = 'running' AND attempt = $2`, job.ID, job.Attempt)
			if err != nil {
				return err
			}
			return tx.Publish(ctx, wakeTopic, job.Queue)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (k *keeper) isDead(ctx context.Context, worker string) (bool, error) {
	if !k.db.Postgres() {
		return true, nil // we hold the only lock there is
	}
	lock, err := k.db.TryLock(ctx, k.presenceOf(worker))
	if errors.Is(err, store.ErrLocked) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	lock.Release()
	return true, nil
}

// errUnchanged leaves an edit that has found nothing to do.
var errUnchanged = errors.New("nothing to change")

// editEach edits, as seogi, the items whose IDs and tenants a query gives. It returns how many that were.
func (s *Service) editEach(ctx context.Context, change func(e *edit) error, query string, args ...any) (int, error) {
	items, err := store.All(ctx, s.db, func(row store.Row) (item struct{ id, tenant string }, err error) {
		err = row.Scan(&item.id, &item.tenant)
		return item, err
	}, query, args...)
	for _, item := range items {
		if _, editErr := s.edit(ctx, account.System(item.tenant), item.id, change); err == nil && !errors.Is(editErr, errUnchanged) {
			err = editErr
		}
	}
	return len(items), err
}

// requeue gives a new job to items that are owed a step and have none, as after a restore.
func (k *keeper) requeue(ctx context.Context) error {
	const orphaned = `job_id <> 0 AND NOT EXISTS (SELECT 1 FROM river_job j WHERE j.id = items.job_id AND j.finalized_at IS NULL)`
	_, err := k.editEach(ctx, func(e *edit) error {
		still, err := store.Column[bool](e.tx.QueryRowContext(ctx, `SELECT `+orphaned+` FROM items WHERE id = $1`, e.ID))
		switch {
		case err != nil:
			return err
		case !still:
			return errUnchanged
		}
		return e.schedule(ctx, 0)
	}, `SELECT id, tenant_id FROM items WHERE `+orphaned+` LIMIT $1`, sweepSize)
	return err
}

func (k *keeper) eraseHourly(ctx context.Context) error {
	if time.Since(k.erased) < retentionInterval {
		return nil
	}
	more, err := k.eraseOld(ctx, time.Now())
	if !more || err != nil {
		k.erased = time.Now()
	}
	return err
}
