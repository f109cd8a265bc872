package work

import (
	"cmp"
	"context"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const maxComment = 4000 // bytes

// A Verdict is a person's judgment of an agent's result. Each result gets one.
type Verdict string

// The verdicts.
const (
	Approved  Verdict = "approved"
	Corrected Verdict = "corrected"
	Rejected  Verdict = "rejected"
)

// A Decision is what any of a person's decisions on an item may come with.
type Decision struct {
	// Version, if set, is that of the item which the person saw. If it has changed since, nothing is done.
	Version int    `json:"version,omitempty"`
	Comment string `json:"comment,omitempty"`
}

func checkComment(comment string) error {
	if len(comment) > maxComment {
		return refuse.TooLarge.Because("a comment has at most %d bytes", "의견은 %d바이트까지 쓸 수 있습니다", maxComment)
	}
	return nil
}

func changedMeanwhile() error {
	return refuse.Conflict.Because("the item has changed since you saw it; look at it again", "그사이에 작업이 바뀌었습니다. 다시 확인해 주세요")
}

// decide makes a person's change to an item, if allowed says that it is in a state for that.
func (s *Service) decide(ctx context.Context, who account.User, id string, role account.Role, d Decision, allowed func(Item) bool, change func(e *edit, outcome *Outcome) error) (Item, error) {
	if _, err := s.visible(ctx, who, id, role); err != nil {
		return Item{}, err
	}
	if err := checkComment(d.Comment); err != nil {
		return Item{}, err
	}
	return s.edit(ctx, who, id, func(e *edit) error {
		if err := e.admits(d, allowed); err != nil {
			return err
		}
		var outcome Outcome
		if err := s.load(ctx, e.tx, id, outcomePart, &outcome); err != nil {
			return err
		}
		outcome.Comment = cmp.Or(d.Comment, outcome.Comment)
		if err := change(e, &outcome); err != nil {
			return err
		}
		return e.store(ctx, outcomePart, outcome)
	})
}

func (i Item) admits(d Decision, allowed func(Item) bool) error {
	switch {
	case d.Version != 0 && d.Version != i.Version:
		return changedMeanwhile()
	case !allowed(i):
		return refuse.Conflict.Because("that cannot be done now that the item is %s, %s; someone may have decided before you",
			"지금 상태(%s, %s)에서는 할 수 없습니다. 다른 사람이 먼저 처리했을 수 있습니다", i.Status, i.Mode)
	}
	return nil
}

// Reviewable reports whether the item can be approved, corrected or rejected.
// One that was done automatically can be, once, as a spot check.
func (i Item) Reviewable() bool {
	return i.Status == Submitted || i.Status == Done && i.Route == RouteAutomatic && i.Verdict == "" && !i.Erased
}

// ByHand reports whether the item can be taken, completed or given back to the agent.
func (i Item) ByHand() bool {
	return i.Mode == Manual && (i.Status == Todo || i.Status == InProgress)
}

// Open reports whether the item can be cancelled.
func (i Item) Open() bool { return i.Status != Done && i.Status != Cancelled }

// judge records a verdict on the agent's result, if there is one that has had none.
func (e *edit) judge(ctx context.Context, verdict Verdict) error {
	if e.Gate == nil || e.Verdict != "" {
		return nil
	}
	e.Verdict = verdict
	_, err := e.tx.Change(ctx, `INSERT INTO reviews (id, tenant_id, item_id, activity, confidence, verdict, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		store.NewID(), e.tenant, e.ID, e.Activity, e.Gate.Confidence, verdict, store.Time(store.Now()))
	return err
}

// finish makes the item DONE at a person's word.
func (e *edit) finish(ctx context.Context, verdict Verdict, action string) error {
	news := e.Status != Done || verdict != Approved
	e.Status, e.Assignee = Done, e.who.Login
	if err := e.judge(ctx, verdict); err != nil {
		return err
	}
	if err := e.audit(ctx, action, ""); err != nil || !news {
		return err
	}
	return e.notify(ctx, NoticeDone, "")
}

// Approve lets a reviewer accept the agent's result as it is.
func (s *Service) Approve(ctx context.Context, who account.User, id string, d Decision) (Item, error) {
	return s.decide(ctx, who, id, account.Reviewer, d, Item.Reviewable, func(e *edit, _ *Outcome) error {
		return e.finish(ctx, Approved, "item.approved")
	})
}

// Reject lets a reviewer turn the agent's result down. The item is then done by hand, with that result as a draft.
func (s *Service) Reject(ctx context.Context, who account.User, id string, d Decision) (Item, error) {
	return s.decide(ctx, who, id, account.Reviewer, d, Item.Reviewable, func(e *edit, _ *Outcome) error {
		e.Status, e.Mode = Todo, Manual
		if err := e.judge(ctx, Rejected); err != nil {
			return err
		}
		if err := e.audit(ctx, "item.rejected", ""); err != nil {
			return err
		}
		return e.notify(ctx, NoticeManual, "")
	})
}

// Take tells the others that a reviewer has begun to do an item by hand.
func (s *Service) Take(ctx context.Context, who account.User, id string, d Decision) (Item, error) {
	free := func(i Item) bool { return i.ByHand() && i.Status == Todo }
	return s.decide(ctx, who, id, account.Reviewer, d, free, func(e *edit, _ *Outcome) error {
		e.Status, e.Assignee = InProgress, who.Login
		return e.audit(ctx, "item.taken", "")
	})
}

// Retry lets a reviewer give an item back to the agent, which starts afresh.
func (s *Service) Retry(ctx context.Context, who account.User, id string, d Decision) (Item, error) {
	return s.decide(ctx, who, id, account.Reviewer, d, Item.ByHand, func(e *edit, outcome *Outcome) error {
		e.Status, e.Mode, e.Attempt, e.Started = Todo, Agent, e.Attempt+1, time.Time{}
		e.Route, e.Gate, e.Cause, e.Verdict, e.Assignee = "", nil, "", "", ""
		*outcome = Outcome{}
		if err := e.detach(ctx, isMade); err != nil {
			return err
		}
		if err := e.store(ctx, runPart, run{}); err != nil {
			return err
		}
		if err := e.audit(ctx, "item.retried", ""); err != nil {
			return err
		}
		return e.schedule(ctx, 0)
	})
}

// Cancel lets a reviewer, or whoever made it, close an item undone. If the
// agent is at work, it stops after its present step and undoes what it did.
func (s *Service) Cancel(ctx context.Context, who account.User, id string, d Decision) (Item, error) {
	return s.decide(ctx, who, id, account.Member, d, Item.Open, func(e *edit, _ *Outcome) error {
		if e.Waiting == WaitApproval {
			a, err := e.pendingApproval(ctx)
			if err == nil {
				err = e.settle(ctx, &a, ApprovalWithdrawn, "")
			}
			if err != nil {
				return err
			}
		}
		if e.Status = Cancelled; e.job != 0 {
			e.Waiting = WaitUndo
		}
		if err := e.audit(ctx, "item.cancelled", ""); err != nil {
			return err
		}
		return e.notify(ctx, NoticeCancelled, "")
	})
}
