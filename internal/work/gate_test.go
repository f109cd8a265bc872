package work

import (
	"fmt"
	"testing"

	"github.com/seogi/seogi/internal/store"
)

func TestGate(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		for _, c := range []struct {
			name       string
			script     script
			confidence float64
			state      string
		}{
			{"at 0.99", rated(0.99), 0.99, "DONE AGENT"},
			{"just under 0.99", rated(0.9899), 0.9899, "SUBMITTED AGENT"},
			{"at 0.80", rated(0.8), 0.8, "SUBMITTED AGENT"},
			{"just under 0.80", rated(0.7999), 0.7999, "TODO MANUAL"},
			{"verified up to 0.99", rated(0.89, sum), 0.99, "DONE AGENT"},
			{"verified up to 0.80", rated(0.7, sum), 0.8, "SUBMITTED AGENT"},
			{"kept at 1", rated(1, sum), 1, "DONE AGENT"},
			{"no rating", rated("null"), 0.5, "TODO MANUAL"},
			{"an expert is needed", rated(`0.7, "needs_expert": true`, sum), 0.6, "TODO MANUAL"},
			{"kept at 0", rated(`0.1, "needs_expert": true`), 0, "TODO MANUAL"},
			{"the model's word is not taken", rated(`0.9, "verified": true, "accuracy": 1`), 0.9, "SUBMITTED AGENT"},
			{"another tool verifies nothing", rated(0.9, write("a.txt", "a")), 0.9, "SUBMITTED AGENT"},
			{"nor does a failed call", rated(0.9, `calculate {"expression": "1+"}`, write("a.txt", "a")), 0.9, "SUBMITTED AGENT"},
		} {
			d := o.do(c.script)
			if state(d.Item) != c.state || d.Gate == nil || d.Gate.Confidence != c.confidence || string(d.Result.Value) != `{"class":"A"}` {
				t.Errorf("%s: got %s with %+v and %+v", c.name, state(d.Item), d.Gate, d.Outcome)
			}
		}
		parts := o.do(rated(`0.7, "needs_expert": true`, sum)).Gate.Parts
		wantEqual(t, "parts", fmt.Sprint(parts), "[{rating 0.7} {verified 0.1} {accuracy 0} {expert -0.2}]")

		d := must(o.Dashboard(o.ctx, o.reviewer, 7))
		wantEqual(t, "dashboard", fmt.Sprint(len(d.Days), d.Total.Automatic, d.Total.Review, d.Total.Manual, *d.Total.AutomaticShare), fmt.Sprint(7, 3, 6, 5, 3.0/14))
	})
}

func TestAccuracyCountsFromTwentyReviews(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		first := o.do(rated(0.85))
		must(o.Reject(o.ctx, o.reviewer, first.ID, Decision{}))
		review := func(activity string, verdict Verdict) {
			must(o.db.Change(o.ctx, `INSERT INTO reviews VALUES ($1, $2, $3, $4, 0.95, $5, $6)`,
				store.NewID(), o.admin.Tenant, first.ID, activity, verdict, store.Time(store.Now())))
		}
		for i := range 18 {
			review("sort", []Verdict{Corrected, Approved}[min(i, 1)])
		}
		review("another", Approved)

		last := o.do(rated(0.9))
		wantEqual(t, "at 19", fmt.Sprint(last.Gate.Reviews, last.Gate.Accuracy, last.Gate.Confidence), "19 0 0.9")
		must(o.Approve(o.ctx, o.reviewer, last.ID, Decision{}))
		next := o.do(rated(0.9))
		wantEqual(t, "at 20", fmt.Sprint(next.Gate.Reviews, next.Gate.Accuracy, next.Gate.Confidence, " ", next.Status), "20 0.9 0.99 DONE")

		bands := must(o.Dashboard(o.ctx, o.reviewer, 2)).Bands
		wantEqual(t, "agreement", fmt.Sprint(bands[0].Agreement, *bands[2].Agreement, *bands[3].Agreement), "<nil> 0 0.95")
	})
}

func TestThresholdsAreTheActivitysAtSubmission(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		waiting := o.do(rated(0.9, `read_file {"path": "a.txt"}`), Attachment{Name: "a.txt", Content: []byte("a")})
		sort := must(o.Activity(o.ctx, o.admin, "sort")).Activity
		sort.Thresholds = Thresholds{Automatic: 0.9, Review: 0.5}
		must(o.PutActivity(o.ctx, o.admin, sort))
		must(o.Answer(o.ctx, o.reviewer, waiting.Approvals[0].ID, true, ""))

		wantEqual(t, "an earlier item", o.await(waiting.ID).Status, Submitted)
		wantEqual(t, "at automatic", o.do(rated(0.9)).Status, Done)
		wantEqual(t, "at review", o.do(rated(0.5)).Status, Submitted)
	})
}
