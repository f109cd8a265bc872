package work

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	// chatWait bounds a chat's wait for an approval, since a client is holding the line.
	chatWait = 5 * time.Minute
	// aloneWait is how long the local user's chat waits for an inbox to be opened.
	aloneWait = 3 * time.Second
)

var errNoOneToAsk = errors.New("there is no terminal to ask in, and no inbox is open")

// An audience knows whether anybody is looking at an inbox through this process.
type audience struct {
	streams atomic.Int64
	// listed is when approvals were last listed, in Unix seconds.
	listed atomic.Int64
}

func (a *audience) present() bool {
	return a.streams.Load() > 0 || time.Since(time.Unix(a.listed.Load(), 0)) < time.Minute
}

// A chatApprover serves a run that belongs to a request, and to no item.
type chatApprover struct {
	s    *Service
	who  account.User
	also agent.Approver
}

// Approver puts the calls of a user's chat among the tenant's [Service.Approvals],
// and to also if that is not nil. The first answer holds.
func (s *Service) Approver(who account.User, also agent.Approver) agent.Approver {
	return chatApprover{s, who, also}
}

// Approve implements [agent.Approver].
func (c chatApprover) Approve(ctx context.Context, run string, call agent.Call, tool agent.Tool) (agent.Decision, error) {
	now := store.Now()
	a := Approval{ID: store.NewID(), Tool: call.Tool, State: ApprovalPending, Expires: now.Add(min(chatWait, c.s.opts.ApprovalExpiry))}
	err := c.s.db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Change(ctx, `INSERT INTO approvals (id, tenant_id, asker, tool, outside, arguments, digest, state, created_at, expires_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`, a.ID, c.who.Tenant, c.who.Login, a.Tool, tool.Outside,
			c.s.db.Seal("approvals/"+a.ID, call.Arguments), c.s.callDigest(call), a.State, store.Time(now), store.Time(a.Expires))
		if err != nil {
			return err
		}
		return announce(ctx, tx, c.who, a, string(NoticeApproval))
	})
	if err != nil {
		return agent.Decision{}, err
	}

	var asking sync.WaitGroup
	defer asking.Wait()
	attended, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	waiting, cancel := context.WithDeadlineCause(attended, a.Expires, errors.New("nobody answered in time"))
	defer cancel()
	if c.also != nil {
		asking.Go(func() {
			if d, err := c.also.Approve(waiting, run, call, tool); err == nil {
				_, _ = c.s.settleChat(waiting, account.Operator(c.who.Tenant), a, stateOf(d.Approved), d.Reason) // the inbox was first, or can still answer
			}
		})
	} else if c.who.IsLocal() {
		defer time.AfterFunc(aloneWait, func() {
			if !c.s.audience.present() {
				giveUp(errNoOneToAsk)
			}
		}).Stop()
	}
	decision, err := c.await(waiting, a.ID, call)
	if err == nil {
		return decision, nil
	}
	state := ApprovalWithdrawn
	if ctx.Err() == nil && waiting.Err() != nil {
		state, decision, err = ApprovalExpired, call.Refuse("", context.Cause(waiting).Error()), nil
	}
	if _, failed := c.s.settleChat(context.WithoutCancel(ctx), account.System(c.who.Tenant), a, state, ""); !errors.Is(failed, refuse.Conflict) {
		err = cmp.Or(err, failed)
	}
	return decision, err
}

// await returns the answer to an approval, whichever process takes it.
func (c chatApprover) await(ctx context.Context, id string, call agent.Call) (agent.Decision, error) {
	for {
		answers, err := c.s.db.Subscribe(ctx, "approval/"+id)
		if err != nil {
			return agent.Decision{}, err
		}
		var state ApprovalState
		var by string
		var reason []byte
		if err := c.s.db.QueryRowContext(ctx, `SELECT state, decided_by, reason FROM approvals WHERE id = $1`, id).Scan(&state, &by, &reason); err != nil {
			return agent.Decision{}, err
		}
		switch state {
		case ApprovalPending:
			<-answers // or it is closed, with ctx or because one may have been missed
		case ApprovalGranted:
			return call.Approve(by), nil
		default:
			reason, err = c.s.db.Unseal("approvals/"+id+"/reason", reason)
			return call.Refuse(by, string(reason)), err
		}
	}
}

func stateOf(approved bool) ApprovalState {
	if approved {
		return ApprovalGranted
	}
	return ApprovalRefused
}

func noLongerWaiting() error {
	return refuse.Conflict.Because("the call no longer waits for an answer", "이미 처리되었거나 기한이 지난 승인 요청입니다")
}

// settleChat closes a chat's approval, unless another has.
func (s *Service) settleChat(ctx context.Context, who account.User, a Approval, state ApprovalState, reason string) (Approval, error) {
	if state == ApprovalGranted && time.Now().After(a.Expires) {
		return Approval{}, noLongerWaiting()
	}
	a.State, a.DecidedBy = state, who.Login
	return a, s.db.Write(ctx, func(tx *store.Tx) error {
		changed, err := tx.Change(ctx, `UPDATE approvals SET state = $2, decided_by = $3, reason = $4 WHERE id = $1 AND `+isPending,
			a.ID, a.State, a.DecidedBy, s.db.Seal("approvals/"+a.ID+"/reason", []byte(reason)))
		if err != nil {
			return err
		}
		if changed == 0 {
			return noLongerWaiting()
		}
		if err := tx.Publish(ctx, "approval/"+a.ID, string(state)); err != nil {
			return err
		}
		return announce(ctx, tx, who, a, "approval."+string(state))
	})
}

// announce records what became of a chat's approval, and tells the tenant's reviewers.
func announce(ctx context.Context, tx *store.Tx, who account.User, a Approval, action string) error {
	message, err := json.Marshal(broadcast{Event: Event{Kind: EventApproval}})
	if err != nil {
		return err
	}
	if err := account.Record(ctx, tx, who, action, a.ID, a.Tool); err != nil {
		return err
	}
	return tx.Publish(ctx, topicOf(who.Tenant), string(message))
}

// dropChatApprovals removes those that nobody waits for any more. The audit trail keeps their answers.
func (k *keeper) dropChatApprovals(ctx context.Context) error {
	const stale = ` FROM approvals WHERE item_id IS NULL AND expires_at < $1`
	before := store.Time(store.Now().Add(-time.Minute))
	some, err := store.Column[bool](k.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1`+stale+`)`, before))
	if some {
		_, err = k.db.Change(ctx, `DELETE`+stale, before)
	}
	return err
}
