package work

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// A Filter narrows a list of items. An empty field lets all through.
type Filter struct {
	Status   Status
	Mode     Mode
	Activity string
	// Mine keeps the items that the user made, which is all that a member sees anyway.
	Mine bool
}

func (f Filter) validate() error {
	switch {
	case !slices.Contains([]Status{"", Todo, InProgress, Submitted, Done, Cancelled}, f.Status):
		return refuse.Invalid.Because("the status must be TODO, IN_PROGRESS, SUBMITTED, DONE or CANCELLED",
			"상태는 TODO, IN_PROGRESS, SUBMITTED, DONE, CANCELLED 중 하나여야 합니다")
	case !slices.Contains([]Mode{"", Agent, Manual}, f.Mode):
		return refuse.Invalid.Because("the mode must be AGENT or MANUAL", "모드는 AGENT 또는 MANUAL이어야 합니다")
	case f.Activity != "" && !isName(f.Activity):
		return noSuchActivity()
	}
	return nil
}

// A where is a growing condition, with its arguments.
type where struct {
	terms []string
	args  []any
}

// scope begins a condition with what the user may see.
func scope(who account.User) *where {
	w := new(where).and("tenant_id =", who.Tenant)
	if !who.Is(account.Reviewer) {
		w.and("owner_id =", who.ID)
	}
	return w
}

func (w *where) and(comparison string, value any) *where {
	w.args = append(w.args, value)
	w.terms = append(w.terms, fmt.Sprintf("%s $%d", comparison, len(w.args)))
	return w
}

func (w *where) String() string { return " WHERE " + strings.Join(w.terms, " AND ") }

// page reads one page of a list, newest first.
func page[T any](ctx context.Context, q store.Querier, query string, w *where, cursor store.Cursor, scan func(store.Row) (T, error), id func(T) string) (store.Page[T], error) {
	below, limit, err := cursor.Bounds()
	if err != nil {
		return store.Page[T]{}, err
	}
	w.and("id <", below)
	rows, err := store.All(ctx, q, scan, fmt.Sprintf("%s%s ORDER BY id DESC LIMIT %d", query, w, limit), w.args...)
	return store.PageOf(cursor, rows, id), err
}

// Items lists the items that the user may see, newest first.
func (s *Service) Items(ctx context.Context, who account.User, f Filter, cursor store.Cursor) (store.Page[Item], error) {
	if err := cmp.Or(who.Require(account.Member), f.validate()); err != nil {
		return store.Page[Item]{}, err
	}
	w, activity := scope(who), "activity ="
	if owned := f.Mine || !who.Is(account.Reviewer); owned && !s.db.Postgres() {
		// SQLite has no statistics, and would prefer the activity's index to the owner's. None serves an expression.
		activity = "activity || '' ="
	}
	for _, term := range [][2]string{{"status =", string(f.Status)}, {"mode =", string(f.Mode)}, {activity, f.Activity}} {
		if term[1] != "" {
			w.and(term[0], term[1])
		}
	}
	if f.Mine {
		w.and("owner_id =", who.ID)
	}
	return page(ctx, s.db, `SELECT `+itemColumns+` FROM items`, w, cursor, func(row store.Row) (Item, error) {
		r, err := s.scanRecord(row)
		if err != nil {
			return Item{}, err
		}
		return r.Item, nil
	}, func(item Item) string { return item.ID })
}

// MaxCount is where [Counts] stop counting, so that they stay quick. Show it as "999+".
const MaxCount = 1000

// Counts are the badges of an inbox.
type Counts struct {
	Todo       int `json:"todo"`
	InProgress int `json:"in_progress"`
	Submitted  int `json:"submitted"`
	// Approvals are those that the user can decide on.
	Approvals int `json:"approvals"`
	Unread    int `json:"unread"`
}

// Counts tells how much is open among what the user may see.
func (s *Service) Counts(ctx context.Context, who account.User) (Counts, error) {
	var c Counts
	err := who.Require(account.Member)
	count := func(into *int, table string, w *where) {
		if err == nil {
			err = s.db.QueryRowContext(ctx, fmt.Sprintf(`SELECT COUNT(*) FROM (SELECT 1 FROM %s%s LIMIT %d) few`, table, w, MaxCount), w.args...).Scan(into)
		}
	}
	count(&c.Todo, "items", scope(who).and("status =", Todo))
	count(&c.InProgress, "items", scope(who).and("status =", InProgress))
	count(&c.Submitted, "items", scope(who).and("status =", Submitted))
	if who.Is(account.Reviewer) {
		count(&c.Approvals, "approvals", pendingApprovals(who.Tenant))
	}
	read, readErr := s.readUpTo(ctx, who)
	count(&c.Unread, "notifications", scope(who).and("id >", read))
	return c, cmp.Or(err, readErr)
}
