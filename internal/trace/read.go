package trace

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/llm"
)

// Everyone stands for all tenants, for the operator at the command line.
const Everyone = "*"

// A Run is the summary of one run.
type Run struct {
	ID string `json:"id"`
	// Request is the beginning of what was asked.
	Request string      `json:"request"`
	Phase   agent.Phase `json:"phase"`
	// Reason is set once the run is done.
	Reason  agent.Reason `json:"reason,omitempty"`
	Calls   int          `json:"calls"`
	Usage   llm.Usage    `json:"usage"`
	Started time.Time    `json:"started"`
	Updated time.Time    `json:"updated"`
}

const selectRuns = `SELECT id, request, phase, reason, calls, input_tokens, output_tokens, started_at, updated_at
	FROM agent_runs WHERE (tenant_id = $1 OR $1 = '` + Everyone + `') `

func (t *Traces) scanRun(row store.Row) (r Run, err error) {
	var request []byte
	err = row.Scan(&r.ID, &request, &r.Phase, &r.Reason, &r.Calls, &r.Usage.Input, &r.Usage.Output, (*store.Time)(&r.Started), (*store.Time)(&r.Updated))
	if err == nil {
		request, err = t.db.Unseal(runPlace(r.ID), request)
	}
	r.Request = string(request)
	return r, err
}

// List returns a tenant's latest runs, the newest first.
func (t *Traces) List(ctx context.Context, tenant string, limit int) ([]Run, error) {
	return store.All(ctx, t.db, t.scanRun, selectRuns+`ORDER BY started_at DESC, id DESC LIMIT $2`, tenant, limit)
}

// Get returns a run and its events.
func (t *Traces) Get(ctx context.Context, tenant, id string) (Run, []agent.Event, error) {
	run, err := t.one(ctx, `AND id = $2`, tenant, id)
	if err != nil {
		return run, nil, err
	}
	events, err := t.events(ctx, t.db, id)
	return run, events, err
}

// Find returns the run whose id ends in suffix. Ids begin with their time, so
// it is the end that tells them apart.
func (t *Traces) Find(ctx context.Context, tenant, suffix string) (Run, error) {
	return t.one(ctx, `AND substr(id, length(id) - length(CAST($2 AS TEXT)) + 1) = $2 LIMIT 2`, tenant, suffix)
}

func (t *Traces) one(ctx context.Context, condition, tenant, id string) (Run, error) {
	var runs []Run
	if utf8.ValidString(id) && !strings.ContainsRune(id, 0) { // PostgreSQL fails on other text
		var err error
		if runs, err = store.All(ctx, t.db, t.scanRun, selectRuns+condition, tenant, id); err != nil {
			return Run{}, err
		}
	}
	switch len(runs) {
	case 0:
		return Run{}, refuse.NotFound.Because("there is no run %q", "실행 기록 %q을(를) 찾지 못했습니다", id)
	case 1:
		return runs[0], nil
	}
	return Run{}, refuse.Invalid.Because("several runs end in %q; give more of the id", "%q(으)로 끝나는 실행 기록이 여럿입니다. id를 더 길게 적어 주세요", id)
}

// Prune deletes the runs that have not moved since a moment, and counts them.
func (t *Traces) Prune(ctx context.Context, tenant string, before time.Time) (int64, error) {
	return t.db.Change(ctx, `DELETE FROM agent_runs WHERE (tenant_id = $1 OR $1 = '`+Everyone+`') AND updated_at < $2`, tenant, store.Time(before))
}
