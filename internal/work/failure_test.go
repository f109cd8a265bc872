package work

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

func (o *office) notices(id string) (kinds []NoticeKind) {
	for _, n := range slices.Backward(must(o.Notifications(o.ctx, o.member, store.Cursor{})).Items) {
		if n.Item == id {
			kinds = append(kinds, n.Kind)
		}
	}
	return kinds
}

func TestModelFailures(t *testing.T) {
	timeout, sure, babble := llmtest.Fail(&llm.Error{Kind: llm.ErrTimeout}), llmtest.Say(rated(1).Answer), llmtest.Say("잘 모르겠습니다")
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		var current atomic.Pointer[llmtest.Model]
		o := newOffice(t, db, func(opts *Options) {
			opts.Model = func(string) (llm.Model, error) { return current.Load(), nil }
		})
		o.run()
		for _, c := range []struct {
			name  string
			steps []llmtest.Step
			state string
		}{
			{"three time-outs", []llmtest.Step{timeout, timeout, timeout, sure}, "DONE AGENT"},
			{"three for each step", []llmtest.Step{timeout, timeout, llmtest.Call("calculate", `{"expression": "1"}`), timeout, timeout, sure}, "DONE AGENT"},
			{"four time-outs", []llmtest.Step{timeout, timeout, timeout, timeout}, "TODO MANUAL model-timeout"},
			{"unreadable once", []llmtest.Step{babble, sure}, "DONE AGENT"},
			{"unreadable twice", []llmtest.Step{babble, llmtest.Say(`{"result": {"not": "the schema"}}`)}, "TODO MANUAL unreadable-output"},
			{"a wrong key", []llmtest.Step{llmtest.Fail(&llm.Error{Kind: llm.ErrAuth})}, "TODO MANUAL model-error"},
			{"a panic", []llmtest.Step{func(context.Context, llm.Request) (llm.Message, error) { panic("boom") }}, "TODO MANUAL internal"},
		} {
			model := llmtest.Script(c.steps...)
			current.Store(model)
			d := o.do(script{})
			requests := model.Requests()
			wantEqual(t, c.name, fmt.Sprint(state(d.Item), ", requests: ", len(requests)), fmt.Sprint(c.state, ", requests: ", len(c.steps)))
			if failed := d.Status != Done; failed != slices.Contains(o.notices(d.ID), NoticeFailed) || failed != (d.Problem != "") {
				t.Errorf("%s: the notifications are %v, and the problem is %q", c.name, o.notices(d.ID), d.Problem)
			}
			if mended := requests[len(requests)-1].Messages[0].Text; strings.HasPrefix(c.name, "unreadable") && !strings.Contains(mended, "cannot be used") {
				t.Errorf("%s: the prompt was not mended: %s", c.name, mended)
			}
		}

		failed := must(o.Items(o.ctx, o.member, Filter{Mode: Manual}, store.Cursor{})).Items[1]
		current.Store(llmtest.Script(sure))
		must(o.Retry(o.ctx, o.reviewer, failed.ID, Decision{}))
		again := o.await(failed.ID)
		wantEqual(t, "given back", fmt.Sprint(state(again.Item), " ", again.Attempt, again.Problem), "DONE AGENT 2")
	})
}

func TestToolFailureIsUndoneInReverse(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		var mu sync.Mutex
		var tries []string
		undoable := func(name string, failures int) agent.Tool {
			tool := outside(name, func(context.Context, string) error { return nil })
			tool.Compensate = func(context.Context, agent.Call) error {
				mu.Lock()
				defer mu.Unlock()
				if tries, failures = append(tries, name), failures-1; failures >= 0 {
					return errors.New("not now")
				}
				return nil
			}
			return tool
		}
		o := newOffice(t, db, func(opts *Options) {
			opts.Outside = []agent.Tool{
				undoable("erp_book", 0), undoable("erp_stuck", 100), undoable("erp_flaky", 2),
				outside("erp_pay", func(context.Context, string) error { return errors.New("the ledger is closed") }),
			}
		})
		o.run()
		notes := Attachment{Name: "notes.txt", Content: []byte("as given")}
		writes := []string{write("new/a.txt", "one"), write("new/a.txt", "two"), write("notes.txt", "replaced")}
		wantEqual(t, "without a failure", fmt.Sprint(o.outputs(o.do(rated(1, writes...), notes))), "map[new/a.txt:two notes.txt:replaced]")

		d := o.do(rated(1, append(writes, "erp_book {}", "erp_stuck {}", "erp_flaky {}", "erp_pay {}")...), notes)
		wantEqual(t, "state", state(d.Item), "TODO MANUAL tool-failed")
		wantEqual(t, "files left", fmt.Sprint(len(d.Files), o.outputs(d)), "1 map[]")
		wantEqual(t, "notices", fmt.Sprint(o.notices(d.ID)), "[item.not_undone item.failed]")
		if !strings.Contains(d.Problem, "the ledger is closed") {
			t.Errorf("the problem is %q", d.Problem)
		}
		var undone []string
		for _, event := range must(o.Trace(o.ctx, o.member, d.ID)) {
			if event.Kind == agent.EventCompensation && !event.Failed {
				undone = append(undone, event.Call[strings.LastIndex(event.Call, "/")+1:])
			}
		}
		wantEqual(t, "calls undone", fmt.Sprint(undone), "[6 4 3 2 1]")
		mu.Lock()
		wantEqual(t, "tries", strings.Join(tries, " ")+" ", strings.Repeat("erp_flaky ", 3)+strings.Repeat("erp_stuck ", 5)+"erp_book ")
		mu.Unlock()

		o.do(rated(1, "erp_pay {}"))
		var report []string
		for _, g := range must(o.Failures(o.ctx, o.reviewer, 2)) {
			report = append(report, fmt.Sprintf("%s %s %s/%s %d in %d", g.Activity, g.Tool, g.Cause, g.Class, g.Count, g.Items))
		}
		wantEqual(t, "report", strings.Join(report, "; "), "sort erp_stuck undo-failed/ 4 in 1; sort erp_pay tool-failed/environment 2 in 2; "+
			"sort erp_flaky undo-failed/ 2 in 1; sort erp_stuck not-undone/ 1 in 1")
	})
}

func TestCancelUndoesACallUnderWay(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		calling, cancelled, undone := make(chan bool), make(chan bool), make(chan bool, 1)
		book := outside("erp_book", func(context.Context, string) error { calling <- true; <-cancelled; return nil })
		book.Compensate = func(context.Context, agent.Call) error { undone <- true; return nil }
		o := newOffice(t, db, func(opts *Options) { opts.Outside = []agent.Tool{book} })
		o.run()
		id := o.submit(rated(1, write("a.txt", "a"), "erp_book {}").submission())
		<-calling
		must(o.Cancel(o.ctx, o.member, id, Decision{}))
		close(cancelled)
		d := o.await(id)
		wantEqual(t, "item", fmt.Sprint(state(d.Item), ", ", len(undone), o.outputs(d)), "CANCELLED AGENT, 1 map[]")
	})
}

func TestTenantGetsOnlyItsOwnTools(t *testing.T) {
	called := func(context.Context, string) error {
		t.Error("another tenant's tool was called")
		return errors.ErrUnsupported
	}
	eachOffice(t, func(opts *Options) { opts.Outside = []agent.Tool{outside("erp_pay", called)} }, func(t *testing.T, o *office) {
		o.admin = o.newTenant("theirs")
		o.member = o.admin
		wantEqual(t, "missing", fmt.Sprint(must(o.Activity(o.ctx, o.admin, "sort")).MissingTools), "[erp_pay]")
		d := o.do(rated(1, "erp_pay {}", sum))
		wantEqual(t, "item", fmt.Sprint(d.Status, len(d.Failures), d.Failures[0].Cause, " ", d.Failures[0].Tool), "DONE1tool-missing erp_pay")
	})
}

func TestStepThatKeepsCrashingGoesToAPerson(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, nil)
		id := o.submit(rated(1).submission())
		must(db.Change(o.ctx, `UPDATE river_job SET attempt = $1`, maxStepTries))
		o.run()
		wantEqual(t, "state", state(o.await(id).Item), "TODO MANUAL internal")
	})
}
