package work

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// A Status is how far an item has come.
type Status string

// The statuses.
const (
	Todo       Status = "TODO"
	InProgress Status = "IN_PROGRESS"
	Submitted  Status = "SUBMITTED"
	Done       Status = "DONE"
	Cancelled  Status = "CANCELLED"
)

// A Mode says who is to do an item.
type Mode string

// The modes.
const (
	Agent  Mode = "AGENT"
	Manual Mode = "MANUAL"
)

// A Wait is what holds up an agent's run.
type Wait string

// The waits.
const (
	WaitApproval Wait = "approval" // of a tool call
	WaitRetry    Wait = "retry"    // after the model failed
	WaitUndo     Wait = "undo"     // while what it did is compensated
)

// An Item is a piece of work, as a list shows it.
type Item struct {
	ID       string `json:"id"`
	Activity string `json:"activity"`
	Title    string `json:"title"`
	Status   Status `json:"status"`
	Mode     Mode   `json:"mode"`
	Waiting  Wait   `json:"waiting,omitempty"`
	// Route is set once the agent is through: with Gate if it has a result, and else with Cause.
	Route Route `json:"route,omitempty"`
	Gate  *Gate `json:"gate,omitempty"`
	Cause Cause `json:"cause,omitempty"`
	// Verdict is a person's on the agent's result.
	Verdict Verdict `json:"verdict,omitempty"`
	// Creator and Assignee are logins. The assignee took the item, or decided on it.
	Creator  string `json:"creator"`
	Assignee string `json:"assignee,omitempty"`
	// Attempt counts the agent's runs, and Version all changes.
	Attempt int `json:"attempt"`
	Version int `json:"version"`
	// Erased is set once retention has removed the title, data, files, result and trace.
	Erased  bool      `json:"erased,omitempty"`
	Created time.Time `json:"created_at"`
	Started time.Time `json:"started_at,omitzero"`
	Updated time.Time `json:"updated_at"`
	Closed  time.Time `json:"closed_at,omitzero"`
}

// A record is an item's row.
type record struct {
	Item
	tenant, owner string
	job           int64
	calling       bool
}

const itemColumns = `id, tenant_id, owner_id, creator, activity, title, status, mode, waiting, gate, route, cause, verdict,
	assignee, attempt, version, job_id, calling, erased, created_at, started_at, updated_at, closed_at`

func (s *Service) scanRecord(row store.Row) (*record, error) {
	r := new(record)
	var title, gate []byte
	err := row.Scan(&r.ID, &r.tenant, &r.owner, &r.Creator, &r.Activity, &title, &r.Status, &r.Mode, &r.Waiting, &gate, &r.Route, &r.Cause, &r.Verdict,
		&r.Assignee, &r.Attempt, &r.Version, &r.job, &r.calling, &r.Erased,
		(*store.Time)(&r.Created), (*store.Time)(&r.Started), (*store.Time)(&r.Updated), (*store.Time)(&r.Closed))
	if errors.Is(err, sql.ErrNoRows) {
		return nil, noSuchItem()
	}
	if err == nil && len(gate) > 0 {
		err = json.Unmarshal(gate, &r.Gate)
	}
	if err != nil {
		return nil, err
	}
	return r, s.db.UnsealJSON("items/"+r.ID, title, &r.Title)
}

func noSuchItem() error {
	return refuse.NotFound.Because("there is no such item", "그런 작업이 없습니다")
}

// sees reports whether a user may see what belongs to an owner in a tenant.
func sees(who account.User, tenant, owner string) bool {
	return who.Tenant == tenant && (who.Is(account.Reviewer) || who.ID == owner)
}

func (s *Service) record(ctx context.Context, id string) (*record, error) {
	return s.scanRecord(s.db.QueryRowContext(ctx, `SELECT `+itemColumns+` FROM items WHERE id = $1`, id))
}

// visible returns an item that the user may see, if they also have the role.
func (s *Service) visible(ctx context.Context, who account.User, id string, role account.Role) (*record, error) {
	if err := who.Require(account.Member); err != nil {
		return nil, err
	}
	if !store.IsID(id) {
		return nil, noSuchItem()
	}
	r, err := s.record(ctx, id)
	if err != nil {
		return nil, err
	}
	if !sees(who, r.tenant, r.owner) {
		return nil, noSuchItem()
	}
	return r, who.Require(role)
}

// An edit is a transaction that has one item to itself.
type edit struct {
	*record
	s   *Service
	tx  *store.Tx
	who account.User
}

// edit locks an item, lets change alter it, saves it and tells the live pages.
// Whatever decides between two who race for an item is checked inside change.
func (s *Service) edit(ctx context.Context, who account.User, id string, change func(e *edit) error) (Item, error) {
	var r *record
	err := s.db.Write(ctx, func(tx *store.Tx) (err error) {
		// The update changes nothing, and locks the row on either database.
		r, err = s.scanRecord(tx.QueryRowContext(ctx,
			`UPDATE items SET version = version WHERE id = $1 AND tenant_id = $2 RETURNING `+itemColumns, id, who.Tenant))
		if err != nil {
			return err
		}
		e := &edit{r, s, tx, who}
		if err := change(e); err != nil {
			return err
		}
		return e.save(ctx)
	})
	if err != nil {
		return Item{}, err
	}
	return r.Item, nil
}

func (e *edit) save(ctx context.Context) (err error) {
	e.Version++
	e.Updated = store.Now()
	switch {
	case e.Status != Done && e.Status != Cancelled:
		e.Closed = time.Time{}
	case e.Closed.IsZero():
		e.Closed = e.Updated
	}
	var gate []byte
	if e.Gate != nil {
		if gate, err = json.Marshal(e.Gate); err != nil {
			return err
		}
	}
	_, err = e.tx.Change(ctx, `UPDATE items SET status = $2, mode = $3, waiting = $4, gate = $5, route = $6, cause = $7, verdict = $8, assignee = $9,
		attempt = $10, version = $11, job_id = $12, calling = $13, started_at = $14, updated_at = $15, closed_at = $16 WHERE id = $1`,
		e.ID, e.Status, e.Mode, e.Waiting, string(gate), e.Route, e.Cause, e.Verdict, e.Assignee,
		e.Attempt, e.Version, e.job, e.calling, store.Time(e.Started), store.Time(e.Updated), store.Time(e.Closed))
	if err != nil {
		return err
	}
	return publish(ctx, e.tx, e.record, Event{Kind: EventItem})
}

func (e *edit) audit(ctx context.Context, action, detail string) error {
	return account.Record(ctx, e.tx, e.who, action, e.ID, detail)
}

// A part is a column of an item's sealed contents.
type part string

const (
	inputPart   part = "input"
	runPart     part = "run"
	outcomePart part = "outcome"
)

// contentVersion is that of the JSON in each part.
const contentVersion = 1

// errNewerContent is an item that a newer seogi has worked on, as during a rolling upgrade.
var errNewerContent = errors.New("the item was written by a newer seogi")

type versioned struct {
	Version int             `json:"version"`
	Content json.RawMessage `json:"content"`
}

func (p part) place(id string) string { return "item_contents/" + id + "/" + string(p) }

func (s *Service) seal(id string, p part, value any) ([]byte, error) {
	content, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return s.db.SealJSON(p.place(id), versioned{contentVersion, content})
}

// load reads a part of an item. One that is not there leaves into as it is.
func (s *Service) load(ctx context.Context, q store.Querier, id string, p part, into any) error {
	sealed, err := store.Column[[]byte](q.QueryRowContext(ctx, `SELECT `+string(p)+` FROM item_contents WHERE item_id = $1`, id))
	if errors.Is(err, sql.ErrNoRows) || err == nil && len(sealed) == 0 {
		return nil
	}
	var stored versioned
	if err == nil {
		err = s.db.UnsealJSON(p.place(id), sealed, &stored)
	}
	switch {
	case err != nil:
		return err
	case stored.Version > contentVersion:
		return errNewerContent
	}
	return json.Unmarshal(stored.Content, into)
}

func (e *edit) store(ctx context.Context, p part, value any) error {
	sealed, err := e.s.seal(e.ID, p, value)
	if err == nil {
		_, err = e.tx.Change(ctx, `UPDATE item_contents SET `+string(p)+` = $2 WHERE item_id = $1`, e.ID, sealed)
	}
	return err
}
