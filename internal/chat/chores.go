package chat

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/seogi/seogi/internal/store"
)

const (
	sweepInterval     = 2 * time.Second
	retentionInterval = time.Hour
	// eraseSize bounds one transaction of retention, so that senders do not wait for it.
	eraseSize = 100
)

// Run erases what is due until ctx ends: secrets whose time is up, messages past
// their retention, and what a dead server left of the agent's runs. Several
// servers may run it at once. An expired secret stays shut without it too.
func (s *Service) Run(ctx context.Context) error {
	do := func(chores ...func(context.Context) error) {
		for _, chore := range chores {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				s.opts.Log.Error("a chore of the rooms failed", "cause", err)
			}
		}
	}
	do(s.sweep, s.removeLeftovers, s.eraseOld)
	for often, hourly := time.Tick(sweepInterval), time.Tick(retentionInterval); ; {
		select {
		case <-often:
			do(s.sweep)
		case <-hourly:
			do(s.removeLeftovers, s.eraseOld)
		case <-ctx.Done():
			return nil
		}
	}
}

// sweep ends the messages whose time is up: secrets, and runs whose lease was not renewed.
func (s *Service) sweep(ctx context.Context) error {
	type overdue struct{ tenant, room, id string }
	all, err := store.All(ctx, s.db, func(row store.Row) (o overdue, err error) {
		err = row.Scan(&o.tenant, &o.room, &o.id)
		return o, err
	}, `SELECT r.tenant_id, r.id, m.id FROM room_messages m JOIN rooms r ON r.id = m.room_id WHERE m.expires_at <= $1`, store.Time(store.Now()))
	for _, o := range all {
		err = errors.Join(err, s.change(ctx, o.tenant, o.room, func(tx *store.Tx, version int64) error {
			m, err := s.message(ctx, tx, o.room, o.id)
			switch {
			case err != nil || m.Expires.IsZero() || m.Expires.After(store.Now()): // another was first
				return err
			case m.Running():
				tx.OnCommit(func() { _ = os.RemoveAll(s.workspace(o.id)) }) // it may be on another machine
				return erase(ctx, tx, o.id, Interrupted, version)
			}
			return erase(ctx, tx, o.id, Expired, version)
		}))
	}
	return err
}

// eraseOld deletes the messages, with their files, that are past their tenant's retention.
func (s *Service) eraseOld(ctx context.Context) error {
	if s.opts.Cutoffs == nil {
		return nil
	}
	cutoffs, err := s.opts.Cutoffs(ctx, store.Now())
	for tenant, before := range cutoffs {
		for erased := int64(eraseSize); erased == eraseSize && err == nil; {
			erased, err = s.db.Change(ctx, `DELETE FROM room_messages WHERE id IN (
				SELECT m.id FROM room_messages m JOIN rooms r ON r.id = m.room_id WHERE r.tenant_id = $1 AND m.created_at < $2 LIMIT $3)`,
				tenant, store.Time(before), eraseSize)
		}
	}
	return err
}

// removeLeftovers removes the folders of runs that are over, which only a crash leaves.
func (s *Service) removeLeftovers(ctx context.Context) error {
	entries, err := os.ReadDir(s.opts.Scratch)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		id, ours := strings.CutPrefix(entry.Name(), workspacePrefix)
		if !ours || !store.IsID(id) {
			continue
		}
		running, queryErr := store.Column[bool](s.db.QueryRowContext(ctx,
			`SELECT EXISTS (SELECT 1 FROM room_messages WHERE id = $1 AND expires_at IS NOT NULL)`, id))
		if queryErr != nil {
			return queryErr
		}
		if !running {
			err = errors.Join(err, withoutPath(os.RemoveAll(s.workspace(id))))
		}
	}
	return err
}
