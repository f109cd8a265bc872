package work

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

// A Result is what came of an item. Its documents are the item's files of role output.
type Result struct {
	// Summary and Value are those of a general activity. The value fits its schema.
	Summary string          `json:"summary,omitempty"`
	Value   json.RawMessage `json:"value,omitempty"`
	// Plan is that of a fill or a batch, Report that of a fill, and Rows those of a batch.
	Plan   *form.Plan        `json:"plan,omitempty"`
	Report *form.Report      `json:"report,omitempty"`
	Rows   []seogi.RowResult `json:"rows,omitempty"`
	// Findings are those of the check before submission: in a batch, of the first document that has any.
	Findings []seogi.Finding `json:"findings,omitempty"`
	Warnings []form.Notice   `json:"warnings,omitempty"`
}

// An Outcome is all that the agent and the people have made of an item.
type Outcome struct {
	// Result is the agent's until a person changes it. Then Draft keeps the agent's.
	Result *Result `json:"result,omitempty"`
	Draft  *Result `json:"draft,omitempty"`
	// Uploaded is set once a person has handed in finished files, of which Result tells nothing.
	Uploaded bool `json:"uploaded,omitempty"`
	// Problem says in words why the agent failed.
	Problem string `json:"problem,omitempty"`
	// Comment is that of whoever decided last.
	Comment string `json:"comment,omitempty"`
}

// A Detail is an item with its content.
type Detail struct {
	Item
	Outcome
	Request   string          `json:"request,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
	Schema    map[string]any  `json:"result_schema,omitempty"`
	Files     []File          `json:"files"`
	Approvals []Approval      `json:"approvals"`
	// Failures include those that did not end the run, such as a compensation's.
	Failures []Failure `json:"failures"`
}

// Summary returns an item as a list shows it.
func (s *Service) Summary(ctx context.Context, who account.User, id string) (Item, error) {
	r, err := s.visible(ctx, who, id, account.Member)
	if err != nil {
		return Item{}, err
	}
	return r.Item, nil
}

// Item returns an item with its content.
func (s *Service) Item(ctx context.Context, who account.User, id string) (Detail, error) {
	r, err := s.visible(ctx, who, id, account.Member)
	if err != nil {
		return Detail{}, err
	}
	d := Detail{Item: r.Item}
	var in input
	if err := cmp.Or(s.load(ctx, s.db, id, inputPart, &in), s.load(ctx, s.db, id, outcomePart, &d.Outcome)); err != nil {
		return Detail{}, err
	}
	d.Request, d.Data, d.Schema = in.Request, in.Data, in.Activity.Result
	if d.Files, err = s.filesOf(ctx, s.db, id); err != nil {
		return Detail{}, err
	}
	d.Files = slices.DeleteFunc(d.Files, func(f File) bool { return f.Role == roleJournal })
	if d.Approvals, err = store.All(ctx, s.db, s.scanApproval, `SELECT `+approvalColumns+` FROM approvals WHERE item_id = $1 ORDER BY id`, id); err != nil {
		return Detail{}, err
	}
	d.Failures, err = s.failuresOf(ctx, id)
	return d, err
}

// History returns an item's part of the audit trail, newest first.
func (s *Service) History(ctx context.Context, who account.User, id string, cursor store.Cursor) (store.Page[account.Change], error) {
	if _, err := s.visible(ctx, who, id, account.Member); err != nil {
		return store.Page[account.Change]{}, err
	}
	return account.Trail(ctx, s.db, who.Tenant, id, cursor)
}

// Trace returns what the agent thought and did in its latest run on an item,
// with personal values masked. A fill or a batch has its report instead.
func (s *Service) Trace(ctx context.Context, who account.User, id string) ([]agent.Event, error) {
	r, err := s.visible(ctx, who, id, account.Member)
	if err != nil {
		return nil, err
	}
	_, events, err := s.traces.Get(ctx, who.Tenant, runID(id, r.Attempt))
	if errors.Is(err, refuse.NotFound) {
		return []agent.Event{}, nil
	}
	return events, err
}
