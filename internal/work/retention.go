package work

import (
	"cmp"
	"context"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// Erase lets an admin remove a closed item's content now, as retention would later.
func (s *Service) Erase(ctx context.Context, who account.User, id string) (Item, error) {
	if _, err := s.visible(ctx, who, id, account.Admin); err != nil {
		return Item{}, err
	}
	return s.edit(ctx, who, id, func(e *edit) error {
		if e.Closed.IsZero() || e.job != 0 {
			return refuse.Conflict.Because("only an item that is done or cancelled can be erased", "완료되거나 취소된 작업만 내용을 지울 수 있습니다")
		}
		return e.erase(ctx)
	})
}

// erase leaves what the figures and the audit trail need, and nothing that a user wrote.
func (e *edit) erase(ctx context.Context) error {
	e.Erased, e.Title = true, ""
	for _, statement := range []string{
		`UPDATE items SET erased = TRUE, title = NULL WHERE id = $1`,
		`UPDATE approvals SET arguments = NULL WHERE item_id = $1`,
		`DELETE FROM item_contents WHERE item_id = $1`,
	} {
		if _, err := e.tx.Change(ctx, statement, e.ID); err != nil {
			return err
		}
	}
	for attempt := 1; attempt <= e.Attempt; attempt++ {
		if _, err := e.tx.Change(ctx, `DELETE FROM agent_runs WHERE id = $1`, runID(e.ID, attempt)); err != nil {
			return err
		}
	}
	if err := e.detach(ctx, func(File) bool { return true }); err != nil {
		return err
	}
	return e.audit(ctx, "item.erased", "")
}

// Cutoffs returns, by tenant, the moment before which content is due to be erased
// as of now. A tenant that keeps everything is left out.
func (s *Service) Cutoffs(ctx context.Context, now time.Time) (map[string]time.Time, error) {
	tenants, err := store.All(ctx, s.db, store.Column[string], `SELECT id FROM tenants`)
	if err != nil {
		return nil, err
	}
	cutoffs := map[string]time.Time{}
	for _, tenant := range tenants {
		own, _, err := s.settings(ctx, s.db, tenant)
		if err != nil {
			return nil, err
		}
		if days := min(cmp.Or(own, s.opts.RetentionDays), cmp.Or(s.opts.RetentionDays, own)); days > 0 {
			cutoffs[tenant] = now.AddDate(0, 0, -days)
		}
	}
	return cutoffs, nil
}

// eraseOld applies each tenant's retention as of now, and reports whether more may be due.
func (s *Service) eraseOld(ctx context.Context, now time.Time) (more bool, _ error) {
	cutoffs, err := s.Cutoffs(ctx, now)
	if err != nil {
		return false, err
	}
	for tenant, before := range cutoffs {
		count, err := s.editEach(ctx, func(e *edit) error {
			if e.Erased || e.Closed.IsZero() || !e.Closed.Before(before) {
				return errUnchanged
			}
			return e.erase(ctx)
		}, `SELECT id, tenant_id FROM items WHERE tenant_id = $1 AND closed_at < $2 AND NOT erased AND job_id = 0 LIMIT $3`, tenant, store.Time(before), sweepSize)
		if err == nil {
			_, err = s.db.Change(ctx, `DELETE FROM files WHERE tenant_id = $1 AND created_at < $2 AND shared_as IS NULL AND `+unused,
				tenant, store.Time(before))
		}
		if err == nil {
			_, err = s.db.Change(ctx, `DELETE FROM agent_runs WHERE tenant_id = $1 AND updated_at < $2 AND id NOT LIKE $3`,
				tenant, store.Time(before), runPrefix+"%")
		}
		if err != nil {
			return false, err
		}
		more = more || count == sweepSize
	}
	return more, nil
}
