package trace_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/internal/trace"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// run records a run that speaks of personal values in every kind of event.
func run(t *testing.T, traces *trace.Traces, tenant, id string) (agent.State, error) {
	staff := form.Record{{Key: "성명", Value: "남궁가온"}, {Key: "비고", Value: "첫째 줄\n\"둘째\" 줄"}}
	lookUp := agent.NewTool("look_up", "", func(_ context.Context, call *agent.Invocation, _ map[string]any) (form.Record, error) {
		call.Protect(staff)
		return staff, nil
	})
	loop := agent.Loop{
		Tools: []agent.Tool{lookUp}, Policy: agent.Policy{Allow: []string{"*"}}, Recorder: traces.Recorder(tenant),
		Model: llmtest.Script(
			llmtest.Call("look_up", `{"전화":"줄\n010-2345-6789","주민번호":9001011234567}`),
			llmtest.Say(`{"outcome":"failure","cause":"남궁가온 없음","next":"complete"}`),
			llmtest.Say("남궁가온 님을 찾지 못했습니다"),
		),
	}
	return loop.Run(t.Context(), agent.NewState(id, agent.Task{Messages: []llm.Message{llm.User("남궁가온 010-2345-6789 찾아줘")}}))
}

func TestTraceIsWholeMaskedAndTheTenants(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		var log bytes.Buffer
		ctx, traces := t.Context(), trace.New(db, slog.New(slog.NewTextHandler(&log, nil)))
		s, err := run(t, traces, "ours", "run-01")
		if err != nil {
			t.Fatal(err)
		}
		summary, events, err := traces.Get(ctx, "ours", s.ID)
		if err != nil || len(events) != s.Events || summary.Reason != agent.EndGaveUp || summary.Calls != 1 || summary.Usage != s.Usage {
			t.Fatalf("got %+v with %d of %d events, %v", summary, len(events), s.Events, err)
		}
		kept, _ := json.Marshal([]any{summary, events, log.String()})
		for _, value := range []string{"남궁", "2345-6789", "1234567", "둘째"} {
			if strings.Contains(string(kept), value) {
				t.Errorf("%s is in %s", value, kept)
			}
		}
		if summary.Request != "[NAME] [PHONE] 찾아줘" || strings.Count(log.String(), "run=run-01") != s.Events {
			t.Errorf("the request is %q, and the log\n%s", summary.Request, &log)
		}

		if _, err := run(t, traces, "ours", "run-01"); err != nil {
			t.Errorf("the same steps again gave %v", err)
		}
		if _, err := run(t, traces, "theirs", "run-01"); err == nil {
			t.Error("another tenant wrote into the run")
		}
		if _, err := run(t, traces, "theirs", "run-11"); err != nil {
			t.Fatal(err)
		}
		if _, _, err := traces.Get(ctx, "theirs", s.ID); !errors.Is(err, refuse.NotFound) {
			t.Errorf("another tenant got %v", err)
		}
		if found, err := traces.Find(ctx, "theirs", "1"); err != nil || found.ID != "run-11" {
			t.Errorf("found %q, %v", found.ID, err)
		}
		for suffix, want := range map[string]error{"1": refuse.Invalid, "%": refuse.NotFound, "\xff": refuse.NotFound} {
			if _, err := traces.Find(ctx, trace.Everyone, suffix); !errors.Is(err, want) {
				t.Errorf("%q gave %v", suffix, err)
			}
		}

		if deleted, err := traces.Prune(ctx, "ours", time.Now().Add(time.Hour)); err != nil || deleted != 1 {
			t.Errorf("deleted %d, %v", deleted, err)
		}
		left, err := traces.List(ctx, trace.Everyone, 10)
		count, _ := store.Column[int](db.QueryRowContext(ctx, `SELECT count(*) FROM agent_events`))
		if err != nil || len(left) != 1 || count != s.Events {
			t.Errorf("left %+v with %d events, %v", left, count, err)
		}
	})
}
