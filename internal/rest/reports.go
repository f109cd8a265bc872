package rest

import (
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/trace"
	"github.com/seogi/seogi/internal/work"
)

type (
	period struct {
		Days int `query:"days" default:"30"`
	}
	auditQuery struct {
		Paging
		Subject string `query:"subject" doc:"The ID or name of one thing."`
	}
	latest struct {
		Limit int `query:"limit" minimum:"1" maximum:"200" default:"50"`
	}
	runTrace struct {
		trace.Run
		Events []agent.Event `json:"events"`
	}
)

func (d *door) addReports(g group) {
	answer(g, "GET /dashboard", "get-dashboard", "Show how much the agents finish, and how well", func(c call, p *period) (work.Dashboard, error) {
		return d.Work.Dashboard(c, c.who, p.Days)
	})
	answer(g, "GET /failures", "list-failures", "Group the failures, the most frequent first", func(c call, p *period) (store.Page[work.FailureGroup], error) {
		return whole(d.Work.Failures(c, c.who, p.Days))
	})
	answer(g, "GET /audit", "list-changes", "List who did what, newest first", func(c call, q *auditQuery) (store.Page[account.Change], error) {
		return d.Accounts.Audit(c, c.who, q.Subject, q.cursor())
	})

	// Traces know tenants but not users, so the role is checked here.
	answer(g, "GET /runs", "list-runs", "List the agent's latest runs, of items and chats", func(c call, q *latest) (store.Page[trace.Run], error) {
		if err := c.who.Require(account.Reviewer); err != nil {
			return store.Page[trace.Run]{}, err
		}
		return whole(d.Traces.List(c, c.who.Tenant, q.Limit))
	})
	answer(g, "GET /runs/{id}", "get-run", "Show a run's trace", func(c call, in *ByID) (t runTrace, err error) {
		if err = c.who.Require(account.Reviewer); err == nil {
			t.Run, t.Events, err = d.Traces.Get(c, c.who.Tenant, in.ID)
		}
		return t, err
	})
}
