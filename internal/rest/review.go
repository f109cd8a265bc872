package rest

import (
	"cmp"
	"context"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

// A decision is on one thing, and may come with a body.
type decision[T any] struct {
	ByID
	Body *T
}

func (d decision[T]) body() T { return *cmp.Or(d.Body, new(T)) }

type refusal struct {
	Reason string `json:"reason,omitempty"`
}

func decide[T any](g group, verb, summary string, do func(context.Context, account.User, string, T) (work.Item, error), options ...option) {
	answer(g, "POST /items/{id}/"+verb, verb+"-item", summary, func(c call, in *decision[T]) (work.Item, error) {
		return do(c, c.who, in.ID, in.body())
	}, options...)
}

func (d *door) addReview(g group) {
	decide(g, "approve", "Accept the agent's result as it is", d.Work.Approve)
	decide(g, "correct", "Mend the agent's result and accept it", d.Work.Correct, large)
	decide(g, "reject", "Turn the result down, to be done by hand", d.Work.Reject)
	decide(g, "take", "Begin to do an item by hand", d.Work.Take)
	decide(g, "complete", "Finish an item by hand", d.Work.Complete, large)
	decide(g, "retry", "Give an item back to the agent", d.Work.Retry)
	decide(g, "cancel", "Close an item undone", d.Work.Cancel)

	answer(g, "GET /approvals", "list-approvals", "List the tool calls, of items and chats, that wait",
		func(c call, p *Paging) (store.Page[work.Approval], error) {
			return d.Work.Approvals(c, c.who, p.cursor())
		})
	answer(g, "POST /approvals/{id}/approve", "approve-call", "Let a tool call run", func(c call, in *ByID) (work.Approval, error) {
		return d.Work.Answer(c, c.who, in.ID, true, "")
	})
	answer(g, "POST /approvals/{id}/refuse", "refuse-call", "Refuse a tool call, which ends its run",
		func(c call, in *decision[refusal]) (work.Approval, error) {
			return d.Work.Answer(c, c.who, in.ID, false, in.body().Reason)
		})
}
