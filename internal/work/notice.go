package work

import (
	"context"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// A NoticeKind is something that happened to an item, and that others are told of.
type NoticeKind string

// The webhook gets all kinds. The inbox, which lists items by status anyway, gets the first three.
const (
	NoticeFailed    NoticeKind = "item.failed"
	NoticeNotUndone NoticeKind = "item.not_undone"
	NoticeApproval  NoticeKind = "approval.requested"

	NoticeSubmitted NoticeKind = "item.submitted"
	NoticeManual    NoticeKind = "item.manual"
	NoticeDone      NoticeKind = "item.done"
	NoticeCancelled NoticeKind = "item.cancelled"
)

// A Notification goes to the tenant's reviewers, and to whoever made the item.
type Notification struct {
	ID       string     `json:"id"`
	Kind     NoticeKind `json:"kind"`
	Item     string     `json:"item"`
	Activity string     `json:"activity"`
	Cause    Cause      `json:"cause,omitempty"`
	Unread   bool       `json:"unread"`
	Created  time.Time  `json:"created_at"`
}

func (e *edit) notify(ctx context.Context, kind NoticeKind, cause Cause) error {
	n := Notification{ID: store.NewID(), Kind: kind, Cause: cause, Created: store.Now()}
	if kind == NoticeFailed || kind == NoticeNotUndone || kind == NoticeApproval {
		_, err := e.tx.Change(ctx,
			`INSERT INTO notifications (id, tenant_id, owner_id, item_id, activity, kind, cause, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			n.ID, e.tenant, e.owner, e.ID, e.Activity, kind, cause, store.Time(n.Created))
		if err != nil {
			return err
		}
	}
	return e.queueWebhook(ctx, n)
}

func (s *Service) readUpTo(ctx context.Context, who account.User) (string, error) {
	return store.Column[string](s.db.QueryRowContext(ctx, `SELECT COALESCE(MAX(up_to), '') FROM notifications_read WHERE user_id = $1`, who.ID))
}

// Notifications lists the user's notifications, newest first.
func (s *Service) Notifications(ctx context.Context, who account.User, cursor store.Cursor) (store.Page[Notification], error) {
	if err := who.Require(account.Member); err != nil {
		return store.Page[Notification]{}, err
	}
	read, err := s.readUpTo(ctx, who)
	if err != nil {
		return store.Page[Notification]{}, err
	}
	return page(ctx, s.db, `SELECT id, kind, item_id, activity, cause, created_at FROM notifications`, scope(who), cursor,
		func(row store.Row) (n Notification, err error) {
			err = row.Scan(&n.ID, &n.Kind, &n.Item, &n.Activity, &n.Cause, (*store.Time)(&n.Created))
			n.Unread = n.ID > read
			return n, err
		}, func(n Notification) string { return n.ID })
}

// MarkRead marks one of the user's notifications as read, and all before it.
func (s *Service) MarkRead(ctx context.Context, who account.User, id string) (err error) {
	if err := who.Require(account.Member); err != nil {
		return err
	}
	var exists bool
	if w := scope(who).and("id =", id); store.IsID(id) {
		if err := s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM notifications`+w.String()+`)`, w.args...).Scan(&exists); err != nil {
			return err
		}
	}
	if !exists {
		return refuse.NotFound.Because("there is no such notification", "그런 알림이 없습니다")
	}
	_, err = s.db.Change(ctx, `INSERT INTO notifications_read (user_id, up_to) VALUES ($1, $2)
		ON CONFLICT (user_id) DO UPDATE SET up_to = $2 WHERE notifications_read.up_to < $2`, who.ID, id)
	return err
}
