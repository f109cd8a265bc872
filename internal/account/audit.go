package account

import (
	"context"
	"time"

	"github.com/seogi/seogi/internal/store"
)

// A Change is a line of the audit trail: who did what, to what, and when.
type Change struct {
	ID string `json:"id"`
	// Actor is a login, "operator" for the command line, or "seogi".
	Actor   string `json:"actor"`
	ActorID string `json:"actor_id,omitempty"`
	// Action is such as "item.approved", and Subject the ID or name of what it was done to.
	Action  string    `json:"action"`
	Subject string    `json:"subject"`
	Detail  string    `json:"detail,omitempty"`
	At      time.Time `json:"at"`
}

// Record adds to the audit trail, in the transaction that makes the change.
// The trail outlives retention and is not sealed, so detail must hold none of the users' data.
func Record(ctx context.Context, tx *store.Tx, who User, action, subject, detail string) error {
	_, err := tx.Change(ctx, `INSERT INTO audit (id, tenant_id, actor_id, actor, action, subject, detail, at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		store.NewID(), who.Tenant, who.ID, who.Login, action, subject, detail, store.Time(store.Now()))
	return err
}

// Audit shows an admin the tenant's trail, newest first. A subject narrows it to one thing.
func (s *Service) Audit(ctx context.Context, who User, subject string, cursor store.Cursor) (store.Page[Change], error) {
	if err := who.Require(Admin); err != nil {
		return store.Page[Change]{}, err
	}
	return Trail(ctx, s.db, who.Tenant, subject, cursor)
}

// Trail is [Service.Audit] for a service that has itself checked who may see the subject.
func Trail(ctx context.Context, q store.Querier, tenant, subject string, cursor store.Cursor) (store.Page[Change], error) {
	below, limit, err := cursor.Bounds()
	if err != nil || !store.IsLine(subject, 200) {
		return store.Page[Change]{Items: []Change{}}, err
	}
	where, args := `tenant_id = $1 AND id < $2`, []any{tenant, below, limit}
	if subject != "" {
		where, args = where+` AND subject = $4`, append(args, subject)
	}
	changes, err := store.All(ctx, q, func(row store.Row) (c Change, err error) {
		err = row.Scan(&c.ID, &c.Actor, &c.ActorID, &c.Action, &c.Subject, &c.Detail, (*store.Time)(&c.At))
		return c, err
	}, `SELECT id, actor, actor_id, action, subject, detail, at FROM audit WHERE `+where+` ORDER BY id DESC LIMIT $3`, args...)
	return store.PageOf(cursor, changes, func(c Change) string { return c.ID }), err
}
