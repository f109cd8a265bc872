package rest

import (
	"context"
	"net/http"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/work"
)

// Waiting lets a client wait for the agent, instead of polling.
type Waiting struct {
	Wait int `query:"wait" minimum:"0" maximum:"120" doc:"Seconds to wait for the agent to do all that it can without a person."`
}

type (
	submitting struct {
		Waiting
		Key string `header:"Idempotency-Key" doc:"With the same key and request, the same user gets the same item again."`
	}
	submitted struct {
		Status   int
		Location string `header:"Location"`
		Body     work.Detail
	}
	itemQuery struct {
		Paging
		Status   work.Status `query:"status" enum:"TODO,IN_PROGRESS,SUBMITTED,DONE,CANCELLED"`
		Mode     work.Mode   `query:"mode" enum:"AGENT,MANUAL"`
		Activity string      `query:"activity"`
		Mine     bool        `query:"mine" doc:"Only the items that you made."`
	}
	awaited struct {
		ByID
		Waiting
	}
	pagedByID struct {
		ByID
		Paging
	}
)

func (d *door) addItems(g group) {
	submit := register(g, "POST /items", "create-item", "Hand in a work item", d.submit, created)
	submit.RequestBody = submissionBody(g)
	again := *submit.Responses["201"]
	again.Description = "The idempotency key had already made the item"
	submit.Responses["200"] = &again

	answer(g, "GET /items", "list-items", "List items, newest first", func(c call, q *itemQuery) (store.Page[work.Item], error) {
		return d.Work.Items(c, c.who, work.Filter{Status: q.Status, Mode: q.Mode, Activity: q.Activity, Mine: q.Mine}, q.cursor())
	})
	answer(g, "GET /items/{id}", "get-item", "Show an item with its result and files", func(c call, in *awaited) (work.Detail, error) {
		return d.item(c, in.ID, in.Waiting)
	})
	answer(g, "GET /items/{id}/trace", "get-item-trace", "Show what the agent thought and did", func(c call, in *ByID) (store.Page[agent.Event], error) {
		return whole(d.Work.Trace(c, c.who, in.ID))
	})
	answer(g, "GET /items/{id}/history", "get-item-history", "List who did what to an item", func(c call, in *pagedByID) (store.Page[account.Change], error) {
		return d.Work.History(c, c.who, in.ID, in.cursor())
	})
	answer(g, "POST /items/{id}/erase", "erase-item", "Erase a closed item's content now", func(c call, in *ByID) (work.Item, error) {
		return d.Work.Erase(c, c.who, in.ID)
	})
	answer(g, "GET /counts", "get-counts", "Count what is open, up to 1000 of each", func(c call, _ *none) (work.Counts, error) {
		return d.Work.Counts(c, c.who)
	})
	answer(g, "GET /notifications", "list-notifications", "List your notifications", func(c call, p *Paging) (store.Page[work.Notification], error) {
		return d.Work.Notifications(c, c.who, p.cursor())
	})
	act(g, "POST /notifications/{id}/read", "read-notification", "Mark a notification and all before it as read", func(c call, in *ByID) error {
		return d.Work.MarkRead(c, c.who, in.ID)
	})
}

func (d *door) submit(c call, in *submitting) (*submitted, error) {
	sub, err := c.submission()
	if err != nil {
		return nil, err
	}
	sub.Key = in.Key
	item, isNew, err := d.Work.Submit(c, c.who, sub)
	if err != nil {
		return nil, err
	}
	out := &submitted{Status: http.StatusOK, Location: prefix + "/items/" + item.ID}
	if isNew {
		out.Status = http.StatusCreated
	}
	out.Body, err = d.item(c, item.ID, in.Waiting)
	return out, err
}

// item returns an item as it is once it has settled, or the wait is over.
func (d *door) item(c call, id string, w Waiting) (work.Detail, error) {
	if w.Wait > 0 {
		running, stop := d.untilStopping(c)
		defer stop()
		waiting, cancel := context.WithTimeout(running, time.Duration(w.Wait)*time.Second)
		defer cancel()
		if _, err := d.Work.Await(waiting, c.who, id); err != nil && waiting.Err() == nil {
			return work.Detail{}, err
		}
	}
	return d.Work.Item(c, c.who, id)
}

// untilStopping returns a context that also ends when the server begins to stop.
func (d *door) untilStopping(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-d.server.Stopping():
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}
