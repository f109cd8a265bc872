package work

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func value(text string) Correction { return Correction{Value: json.RawMessage(text)} }

func TestReview(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		ctx, who := o.ctx, o.reviewer

		d := o.do(rated(0.9))
		wantError(t, "a member approves", errOf(o.Approve(ctx, o.member, d.ID, Decision{})), refuse.Forbidden)
		wantError(t, "an old version", errOf(o.Approve(ctx, who, d.ID, Decision{Version: d.Version - 1})), refuse.Conflict)
		wantError(t, "not of the schema", errOf(o.Correct(ctx, who, d.ID, value(`{}`))), refuse.Invalid)
		wantEqual(t, "corrected", state(must(o.Correct(ctx, who, d.ID, value(`{"class":"B"}`)))), "DONE AGENT corrected")
		d = o.await(d.ID)
		wantEqual(t, "values", string(d.Draft.Value)+string(d.Result.Value), `{"class":"A"}{"class":"B"}`)
		wantError(t, "decided twice", errOf(o.Reject(ctx, who, d.ID, Decision{})), refuse.Conflict)

		wantEqual(t, "corrected to the same", state(must(o.Correct(ctx, who, o.do(rated(0.9)).ID, value(`{ "class": "A" }`)))), "DONE AGENT approved")

		id := o.do(rated(0.9)).ID
		wantEqual(t, "rejected", state(must(o.Reject(ctx, who, id, Decision{Comment: "다시"}))), "TODO MANUAL rejected")
		wantEqual(t, "taken", state(must(o.Take(ctx, who, id, Decision{}))), "IN_PROGRESS MANUAL rejected")
		wantError(t, "taken twice", errOf(o.Take(ctx, o.admin, id, Decision{})), refuse.Conflict)
		wantEqual(t, "completed", state(must(o.Complete(ctx, who, id, value(`{"class":"C"}`)))), "DONE MANUAL rejected")
		wantEqual(t, "comment", o.await(id).Comment, "다시")
		wantEqual(t, "history", o.history(id),
			"member item.created, seogi item.started, seogi item.submitted, reviewer item.rejected, reviewer item.taken, reviewer item.completed")

		wantEqual(t, "the draft, taken by hand", state(must(o.Complete(ctx, who, o.do(rated(0.5)).ID, Correction{}))), "DONE MANUAL approved")
		wantError(t, "no draft to take", errOf(o.Complete(ctx, who, o.do(script{Answer: "?"}).ID, Correction{})), refuse.Invalid)

		id = o.do(rated(1)).ID
		wantError(t, "cancelling what is done", errOf(o.Cancel(ctx, o.member, id, Decision{})), refuse.Conflict)
		wantEqual(t, "a spot check", state(must(o.Approve(ctx, who, id, Decision{}))), "DONE AGENT approved")
		wantError(t, "a second spot check", errOf(o.Approve(ctx, who, id, Decision{})), refuse.Conflict)
		wantEqual(t, "reviews", o.count("reviews"), 5)
	})
}

// race runs the rivals at once. Exactly one must win, and the rest be told of a conflict.
func race(t *testing.T, rivals ...func() error) {
	t.Helper()
	errs := make([]error, len(rivals))
	var running sync.WaitGroup
	for i, rival := range rivals {
		running.Go(func() { errs[i] = rival() })
	}
	running.Wait()
	conflicts := 0
	for _, err := range errs {
		if errors.Is(err, refuse.Conflict) {
			conflicts++
		} else if err != nil {
			t.Error(err)
		}
	}
	wantEqual(t, "conflicts", conflicts, len(rivals)-1)
}

// asking writes a file, and then waits for leave to read it.
var asking = rated(1, write("a.txt", "a"), `read_file {"path": "a.txt"}`)

func TestTwoReviewersCannotBothDecide(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		for round := range 3 {
			id := o.do(rated(0.9)).ID
			race(t,
				func() error { return errOf(o.Approve(o.ctx, o.reviewer, id, Decision{})) },
				func() error { return errOf(o.Approve(o.ctx, o.admin, id, Decision{})) },
				func() error { return errOf(o.Reject(o.ctx, o.admin, id, Decision{})) },
				func() error { return errOf(o.Correct(o.ctx, o.admin, id, value(`{"class":"B"}`))) })
			wantEqual(t, "reviews", o.count("reviews"), round+1)
		}
		approval := o.do(asking).Approvals[0].ID
		race(t,
			func() error { return errOf(o.Answer(o.ctx, o.reviewer, approval, true, "")) },
			func() error { return errOf(o.Answer(o.ctx, o.admin, approval, false, "")) })
	})
}

func TestApprovalWaitsWithoutAWorker(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, nil)
		stop := o.run()
		approved, refused, expired, cancelled := o.do(asking), o.do(asking), o.do(asking), o.do(asking)
		wantEqual(t, "waiting", state(approved.Item), "IN_PROGRESS AGENT approval")
		wantEqual(t, "jobs", o.count("river_job WHERE finalized_at IS NULL"), 0)
		wantEqual(t, "counts", must(o.Counts(o.ctx, o.reviewer)), Counts{InProgress: 4, Approvals: 4, Unread: 4})
		shown := must(o.Approvals(o.ctx, o.reviewer, store.Cursor{})).Items[0]
		wantEqual(t, "shown", shown.Tool+string(shown.Arguments), `read_file{"path":"a.txt"}`)
		stop()

		o.reopen(db, nil)
		wantError(t, "a member answers", errOf(o.Answer(o.ctx, o.member, approved.Approvals[0].ID, true, "")), refuse.Forbidden)
		must(o.Answer(o.ctx, o.reviewer, approved.Approvals[0].ID, true, ""))
		must(o.Answer(o.ctx, o.reviewer, refused.Approvals[0].ID, false, "안 됩니다"))
		must(o.Cancel(o.ctx, o.member, cancelled.ID, Decision{}))
		must(db.Change(o.ctx, `UPDATE approvals SET expires_at = $2 WHERE item_id = $1`, expired.ID, store.Time(time.Now().Add(-time.Second))))
		wantError(t, "too late", errOf(o.Answer(o.ctx, o.reviewer, expired.Approvals[0].ID, true, "")), refuse.Conflict)
		o.run()
		o.until(func() bool { return o.count("approvals WHERE "+isPending) == 0 })

		for id, want := range map[string]string{
			approved.ID:  "DONE AGENT, approved map[a.txt:a]",
			refused.ID:   "TODO MANUAL approval-refused, refused map[]",
			expired.ID:   "TODO MANUAL approval-expired, expired map[]",
			cancelled.ID: "CANCELLED AGENT, withdrawn map[]",
		} {
			d := o.await(id)
			wantEqual(t, "item", fmt.Sprint(state(d.Item), ", ", d.Approvals[0].State, " ", o.outputs(d)), want)
		}
		wantEqual(t, "history", o.history(approved.ID),
			"member item.created, seogi item.started, seogi approval.requested, reviewer approval.approved, seogi item.done")

		newest := must(o.Notifications(o.ctx, o.reviewer, store.Cursor{})).Items
		wantError(t, "marking", o.MarkRead(o.ctx, o.reviewer, newest[1].ID), nil)
		wantEqual(t, "unread", fmt.Sprint(must(o.Counts(o.ctx, o.reviewer)).Unread, must(o.Counts(o.ctx, o.admin)).Unread), "1 6")
	})
}

func TestTenantCannotWaiveAnOutsideToolsApproval(t *testing.T) {
	eachOffice(t, func(opts *Options) {
		opts.Outside, opts.Loop.Policy.Allow = []agent.Tool{outside("erp_pay", func(context.Context, string) error { return nil })}, nil
	}, func(t *testing.T, o *office) {
		sort := must(o.Activity(o.ctx, o.admin, "sort")).Activity
		sort.Unasked = sort.Tools
		must(o.PutActivity(o.ctx, o.admin, sort))
		d := o.do(rated(1, "erp_pay {}"))
		wantEqual(t, "item", fmt.Sprint(d.Waiting, " ", d.Approvals[0].Outside), "approval true")
	})
}
