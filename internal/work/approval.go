package work

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// An ApprovalState is what has become of a request for approval.
type ApprovalState string

// The states. Withdrawn is that of a cancelled item's, or of a chat whose client has left.
const (
	ApprovalPending   ApprovalState = "pending"
	ApprovalGranted   ApprovalState = "approved"
	ApprovalRefused   ApprovalState = "refused"
	ApprovalExpired   ApprovalState = "expired"
	ApprovalWithdrawn ApprovalState = "withdrawn"
)

// An Approval is one tool call, with exactly these arguments, that is put to a person.
type Approval struct {
	ID string `json:"id"`
	// Item is empty for a call in a chat, which has an Asker, a login, instead.
	Item  string `json:"item,omitempty"`
	Asker string `json:"asker,omitempty"`
	Tool  string `json:"tool"`
	// Outside is set if the arguments would leave the server.
	Outside   bool            `json:"outside"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	State     ApprovalState   `json:"state"`
	DecidedBy string          `json:"decided_by,omitempty"`
	Created   time.Time       `json:"created_at"`
	Expires   time.Time       `json:"expires_at"`

	digest string
}

const (
	approvalColumns = `id, COALESCE(item_id, ''), asker, tool, outside, arguments, digest, state, decided_by, created_at, expires_at`
	// isPending is spelt out, as in its index.
	isPending = `state = 'pending'`
)

func (s *Service) scanApproval(row store.Row) (a Approval, err error) {
	var arguments []byte
	err = row.Scan(&a.ID, &a.Item, &a.Asker, &a.Tool, &a.Outside, &arguments, &a.digest,
		&a.State, &a.DecidedBy, (*store.Time)(&a.Created), (*store.Time)(&a.Expires))
	if err == nil && len(arguments) > 0 {
		a.Arguments, err = s.db.Unseal("approvals/"+a.ID, arguments)
	}
	return a, err
}

func pendingApprovals(tenant string) *where {
	return (&where{terms: []string{isPending}}).and("tenant_id =", tenant)
}

// callDigest is keyed, since a short argument could be guessed from its plain hash.
func (s *Service) callDigest(call agent.Call) string {
	return s.db.Digest("call", []byte(call.Digest()))
}

func (e *edit) requestApproval(ctx context.Context, call agent.Call, tool agent.Tool) error {
	e.Waiting = WaitApproval
	id, now := store.NewID(), store.Now()
	_, err := e.tx.Change(ctx, `INSERT INTO approvals (id, tenant_id, item_id, tool, outside, arguments, digest, state, created_at, expires_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`, id, e.tenant, e.ID, call.Tool, tool.Outside, e.s.db.Seal("approvals/"+id, call.Arguments),
		e.s.callDigest(call), ApprovalPending, store.Time(now), store.Time(now.Add(e.s.opts.ApprovalExpiry)))
	if err != nil {
		return err
	}
	if err := e.audit(ctx, string(NoticeApproval), call.Tool); err != nil {
		return err
	}
	return e.notify(ctx, NoticeApproval, "")
}

// Approvals lists for a reviewer the calls that wait, newest first.
func (s *Service) Approvals(ctx context.Context, who account.User, cursor store.Cursor) (store.Page[Approval], error) {
	if err := who.Require(account.Reviewer); err != nil {
		return store.Page[Approval]{}, err
	}
	s.audience.listed.Store(time.Now().Unix())
	return page(ctx, s.db, `SELECT `+approvalColumns+` FROM approvals`, pendingApprovals(who.Tenant),
		cursor, s.scanApproval, func(a Approval) string { return a.ID })
}

// Answer lets a reviewer approve a call, or refuse it and so hand its item to a person.
func (s *Service) Answer(ctx context.Context, who account.User, id string, approve bool, reason string) (Approval, error) {
	if err := who.Require(account.Reviewer); err != nil {
		return Approval{}, err
	}
	if err := checkComment(reason); err != nil {
		return Approval{}, err
	}
	a, err := Approval{}, sql.ErrNoRows
	if store.IsID(id) {
		a, err = s.scanApproval(s.db.QueryRowContext(ctx, `SELECT `+approvalColumns+` FROM approvals WHERE id = $1 AND tenant_id = $2`, id, who.Tenant))
	}
	if errors.Is(err, sql.ErrNoRows) {
		err = refuse.NotFound.Because("there is no such approval", "그런 승인 요청이 없습니다")
	}
	if err != nil {
		return Approval{}, err
	}
	state := stateOf(approve)
	if a.Item == "" {
		return s.settleChat(ctx, who, a, state, reason)
	}
	_, err = s.edit(ctx, who, a.Item, func(e *edit) error {
		a, err = e.pendingApproval(ctx)
		switch {
		case errors.Is(err, errUnchanged) || err == nil && a.ID != id:
			return noLongerWaiting()
		case err != nil:
			return err
		case time.Now().After(a.Expires):
			return refuse.Conflict.Because("the approval has expired", "승인 기한이 지났습니다")
		}
		return e.settle(ctx, &a, state, reason)
	})
	return a, err
}

// pendingApproval returns errUnchanged if the item has none.
func (e *edit) pendingApproval(ctx context.Context) (Approval, error) {
	a, err := e.s.scanApproval(e.tx.QueryRowContext(ctx, `SELECT `+approvalColumns+` FROM approvals WHERE item_id = $1 AND `+isPending, e.ID))
	if errors.Is(err, sql.ErrNoRows) {
		err = errUnchanged
	}
	return a, err
}

// settle closes an approval, and lets the run go on to act on that.
func (e *edit) settle(ctx context.Context, a *Approval, state ApprovalState, reason string) error {
	var r run
	err := e.s.load(ctx, e.tx, e.ID, runPart, &r)
	if err != nil {
		return err
	}
	call, _ := r.State.Awaiting()
	if e.s.callDigest(call) != a.digest {
		return agent.ErrStaleDecision
	}
	decision := call.Refuse(e.who.Login, reason)
	switch state {
	case ApprovalGranted:
		decision = call.Approve(e.who.Login)
	case ApprovalExpired:
		r.Cause = CauseExpired
	}
	if r.State, err = r.State.Decide(decision); err != nil {
		return err
	}
	a.State, a.DecidedBy, e.Waiting = state, e.who.Login, ""
	if _, err := e.tx.Change(ctx, `UPDATE approvals SET state = $2, decided_by = $3 WHERE id = $1`, a.ID, a.State, a.DecidedBy); err != nil {
		return err
	}
	if err := e.store(ctx, runPart, r); err != nil {
		return err
	}
	if err := e.audit(ctx, "approval."+string(state), a.Tool); err != nil {
		return err
	}
	return e.schedule(ctx, 0)
}

func (k *keeper) expireApprovals(ctx context.Context) error {
	now := store.Now()
	_, err := k.editEach(ctx, func(e *edit) error {
		a, err := e.pendingApproval(ctx)
		switch {
		case err != nil:
			return err
		case a.Expires.After(now):
			return errUnchanged
		}
		return e.settle(ctx, &a, ApprovalExpired, "")
	}, `SELECT item_id, tenant_id FROM approvals WHERE `+isPending+` AND item_id IS NOT NULL AND expires_at <= $1 LIMIT $2`, store.Time(now), sweepSize)
	return err
}
