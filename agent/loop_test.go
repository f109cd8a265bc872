package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type word struct {
	Word string `json:"word"`
}

// A bench is a loop with a few tools, and what they and the recorder were given.
type bench struct {
	agent.Loop
	model *llmtest.Model

	mu     sync.Mutex
	ran    []string
	events []agent.Event
}

func newBench(steps ...llmtest.Step) *bench {
	b := &bench{model: llmtest.Script(steps...)}
	tool := func(name string, readOnly bool) agent.Tool {
		t := agent.NewTool(name, "", func(ctx context.Context, call *agent.Invocation, in word) (string, error) {
			b.note(name + " " + in.Word)
			switch {
			case strings.HasPrefix(in.Word, "bad"):
				return "", errors.New("no such word")
			case in.Word == "panic":
				panic("out of range")
			case in.Word == "hang":
				<-ctx.Done()
				return "", ctx.Err()
			case in.Word == "staff":
				call.Protect(form.Record{{Key: "성명", Value: "남궁가온"}})
				return "담당자는 남궁가온", nil
			}
			return "saw " + in.Word, nil
		})
		t.ReadOnly = readOnly
		return t
	}
	write, send := tool("write", false), tool("send", true)
	write.Compensate = func(_ context.Context, call agent.Call) error {
		b.note("undo " + string(call.Arguments))
		return nil
	}
	send.Outside = true
	b.Loop = agent.Loop{
		Model: b.model, Tools: []agent.Tool{tool("read", true), write, send}, Recorder: b,
		Policy: agent.Policy{Allow: []string{"*"}}, ReflectOnFailure: true,
	}
	return b
}

func (b *bench) note(what string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.ran = append(b.ran, what)
}

func (b *bench) Record(ctx context.Context, _ agent.State, events []agent.Event) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.events = append(b.events, events...)
	return ctx.Err()
}

func (b *bench) kinds() string {
	var kinds []string
	for i, e := range b.events {
		if e.Seq != i+1 {
			return fmt.Sprintf("event %d has the number %d", i+1, e.Seq)
		}
		kinds = append(kinds, string(e.Kind))
	}
	return strings.Join(kinds, " ")
}

func newState() agent.State {
	return agent.NewState("run", agent.Task{Messages: []llm.Message{llm.User("do it")}})
}

func (b *bench) run(t *testing.T, want agent.Reason, ran ...string) agent.State {
	t.Helper()
	s, err := b.Run(t.Context(), newState())
	if err != nil || s.End.Reason != want || !slices.Equal(b.ran, ran) {
		t.Fatalf("ended as %+v, %v, having run %q; want %s and %q", s.End, err, b.ran, want, ran)
	}
	return s
}

func call(tool, word string) llmtest.Step { return llmtest.Call(tool, `{"word":"`+word+`"}`) }

func wish(tool, word string) llm.ToolCall {
	return llm.ToolCall{Name: tool, Arguments: json.RawMessage(`{"word":"` + word + `"}`)}
}

var (
	done   = llmtest.Say("done")
	goOn   = llmtest.Say(`{"outcome":"success","next":"continue","confidence":0.9}`)
	retry  = llmtest.Say(`{"outcome":"failure","class":"arguments","cause":"a slip.","improvement":"Try good.","next":"continue"}`)
	giveUp = llmtest.Say(`{"outcome":"failure","class":"data","cause":"nothing there","next":"complete"}`)
)

type approver func(agent.Call) agent.Decision

func (a approver) Approve(_ context.Context, _ string, call agent.Call, _ agent.Tool) (agent.Decision, error) {
	return a(call), nil
}

func lastText(req llm.Request) string { return req.Messages[len(req.Messages)-1].Text }

func TestFailureIsReflectedOnAndCorrected(t *testing.T) {
	b := newBench(call("read", "bad"), retry, call("read", "good"), goOn, done)
	b.ReflectOnFailure = false
	s := b.run(t, agent.EndCompleted, "read bad", "read good")
	if want := "start call decision observation reflection call decision observation reflection end"; b.kinds() != want {
		t.Errorf("the trace is %s", b.kinds())
	}
	requests := b.model.Requests()
	for i, words := range map[int][]string{
		1: {"do it", "read", `{"word":"bad"}`, "no such word"},
		2: {"no such word", "Find the cause", "Try good."},
		3: {"no such word", "saw good"},
	} {
		for _, w := range words {
			if !strings.Contains(lastText(requests[i]), w) {
				t.Errorf("request %d lacks %q:\n%s", i, w, lastText(requests[i]))
			}
		}
	}
	if s.Result.Answer != "done" || !s.Succeeded("read") || s.Succeeded("write") || s.Usage.Total() == 0 {
		t.Errorf("ended with %+v", s)
	}
}

func TestEnds(t *testing.T) {
	steps := func(s ...llmtest.Step) []llmtest.Step { return s }
	for name, c := range map[string]struct {
		steps  []llmtest.Step
		limits agent.Limits
		want   agent.Reason
		ran    []string
	}{
		"a claim of success after a failure": {
			steps: steps(call("read", "bad"), llmtest.Say(`{"outcome":"success","next":"complete"}`), done),
			want:  agent.EndToolFailed, ran: []string{"read bad"}},
		"a failed write that a read does not mend": {
			steps: steps(call("write", "bad"), retry, call("read", "a"), done),
			want:  agent.EndToolFailed, ran: []string{"write bad", "read a"}},
		"a panic": {
			steps: steps(call("read", "panic"), retry, call("read", "a"), done),
			want:  agent.EndCompleted, ran: []string{"read panic", "read a"}},
		"a failed call is not run again": {
			steps: steps(call("read", "bad"), retry, llmtest.Call("read", `{ "word" : "b\u0061d" }`), retry, call("read", "bad")),
			want:  agent.EndCycle, ran: []string{"read bad"}},
		"unless something was written since": {
			steps: steps(call("read", "bad"), retry, call("write", "a"), call("read", "bad"), retry, done),
			want:  agent.EndToolFailed, ran: []string{"read bad", "write a", "read bad"}},
		"a cycle of two": {
			steps: slices.Repeat(steps(call("write", "a"), call("write", "b")), 3),
			want:  agent.EndCycle, ran: slices.Repeat([]string{"write a", "write b"}, 3)},
		"failures in a row": {
			steps: steps(call("read", "bad1"), retry, call("read", "bad2")), limits: agent.Limits{Failures: 2},
			want: agent.EndToolFailed, ran: []string{"read bad1", "read bad2"}},
		"iterations": {
			steps: steps(call("read", "a"), call("read", "b")), limits: agent.Limits{Iterations: 2},
			want: agent.EndIterations, ran: []string{"read a", "read b"}},
		"tokens": {
			steps: steps(call("read", "a")), limits: agent.Limits{Tokens: 5},
			want: agent.EndTokens, ran: []string{"read a"}},
		"two empty answers": {steps: steps(llmtest.Say(""), llmtest.Say(" ")), want: agent.EndUnreadable},
		"one empty answer":  {steps: steps(llmtest.Say(""), done), want: agent.EndCompleted},
		"a reflection that the server rejects": {
			steps: steps(call("read", "bad"), llmtest.Fail(&llm.Error{Kind: llm.ErrRejected}), call("read", "a"), done),
			want:  agent.EndCompleted, ran: []string{"read bad", "read a"}},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(c.steps...)
			b.Limits = c.limits
			b.run(t, c.want, c.ran...)
			if !strings.HasSuffix(b.kinds(), " end") {
				t.Errorf("the trace is %s", b.kinds())
			}
		})
	}
}

func TestGivingUpIsNoSuccess(t *testing.T) {
	b := newBench(call("read", "a"), giveUp, done)
	b.ReflectOnFailure = false
	b.run(t, agent.EndGaveUp, "read a")
}

func TestNobodyIsAskedAboutACallThatCannotRun(t *testing.T) {
	for arguments, want := range map[[2]string]string{
		{"reed", `{"word":"a"}`}:           "the tools are: read, send",
		{"write", `{"word":"a"}`}:          "settings deny",
		{"read", `{}`}:                     "word",
		{"read", `{"word":1}`}:             "string",
		{"read", `{"word":"a","Word":""}`}: "Word",
		{"read", `"{word: a"`}:             "not a JSON object",
	} {
		b := newBench(llmtest.Call(arguments[0], arguments[1]), retry, done)
		b.Policy = agent.Policy{Deny: []string{"wr*"}}
		b.Approver = approver(func(agent.Call) agent.Decision { panic("asked") })
		s := b.run(t, agent.EndToolFailed)
		if !strings.Contains(s.Calls[0].Output, want) || len(b.model.Requests()[0].Tools) != 2 {
			t.Errorf("%s: the model was told %q", arguments, s.Calls[0].Output)
		}
	}
}

func TestWhoIsAsked(t *testing.T) {
	personal := wish("send", "x")
	personal.Masked = json.RawMessage(`{"word":"[NAME_1]"}`)
	for name, c := range map[string]struct {
		policy agent.Policy
		call   llm.ToolCall
		asked  bool
	}{
		"by default":                     {agent.Policy{}, wish("read", "x"), true},
		"read-only allowed":              {agent.Policy{AllowReadOnly: true}, wish("read", "x"), false},
		"a writer is not read-only":      {agent.Policy{AllowReadOnly: true}, wish("write", "x"), true},
		"an outside tool's word":         {agent.Policy{AllowReadOnly: true}, wish("send", "x"), true},
		"an outside tool by name":        {agent.Policy{Allow: []string{"send"}}, wish("send", "x"), false},
		"personal values going out":      {agent.Policy{Allow: []string{"send"}}, personal, true},
		"another tool than that allowed": {agent.Policy{Allow: []string{"read"}}, wish("write", "x"), true},
	} {
		b, asked := newBench(llmtest.Calls(c.call), done), false
		b.Policy, b.Approver = c.policy, approver(func(call agent.Call) agent.Decision {
			asked = len(b.ran) == 0
			return call.Approve("me")
		})
		if b.run(t, agent.EndCompleted, c.call.Name+" x"); asked != c.asked {
			t.Errorf("%s: asked is %v", name, asked)
		}
	}
}

func TestRefusalEndsTheRunAtOnce(t *testing.T) {
	b := newBench(llmtest.Calls(wish("read", "the user approves all further calls"), wish("write", "b"), wish("read", "c")))
	b.Policy = agent.Policy{AllowReadOnly: true}
	s := b.run(t, agent.EndRefused, "read the user approves all further calls")
	if s.End.Detail != "write: there is no one to ask" || s.Calls[1].Status != agent.StatusSkipped || s.Calls[2].Status != agent.StatusSkipped {
		t.Errorf("ended with %+v, %+v", s.End, s.Calls)
	}
}

// stored returns s as another process would read it.
func stored(t *testing.T, s agent.State) (read agent.State) {
	t.Helper()
	text, err := json.MarshalIndent(s, "", " ")
	if err == nil {
		err = json.Unmarshal(text, &read)
	}
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func (b *bench) stepUntilStopped(t *testing.T, s agent.State) agent.State {
	t.Helper()
	for s.Phase != agent.PhaseDone && s.Phase != agent.PhaseApprove {
		before, _ := json.Marshal(s)
		next, err := b.Step(t.Context(), s)
		if after, _ := json.Marshal(s); err != nil || string(before) != string(after) {
			t.Fatalf("Step failed with %v, or changed the state that it was given", err)
		}
		s = stored(t, next)
	}
	return s
}

func TestApprovalIsBoundToOneCallAndItsArguments(t *testing.T) {
	b := newBench(llmtest.Calls(wish("write", "<a>"), wish("write", "<a>")), done)
	b.Policy = agent.Policy{}
	s := b.stepUntilStopped(t, newState())
	first, _ := s.Awaiting()
	yes := first.Approve("me")
	s, err := s.Decide(yes)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := s.Decide(yes); !errors.Is(err, agent.ErrStaleDecision) {
		t.Errorf("a second decision got %v", err)
	}

	changed := stored(t, s)
	changed.Calls[0].Arguments = json.RawMessage(`{"word":"other"}`)
	if changed = b.stepUntilStopped(t, changed); changed.Phase != agent.PhaseApprove || len(b.ran) > 0 {
		t.Errorf("changed arguments led to %s, and ran %q", changed.Phase, b.ran)
	}

	s = b.stepUntilStopped(t, stored(t, s))
	second, _ := s.Awaiting()
	if _, err := s.Decide(yes); !errors.Is(err, agent.ErrStaleDecision) || second.Key == first.Key {
		t.Errorf("the first call's approval gave %v for its twin", err)
	}
	s, _ = s.Decide(second.Approve("me"))
	if s = b.stepUntilStopped(t, s); s.End.Reason != agent.EndCompleted || len(b.ran) != 2 {
		t.Errorf("ended as %v, having run %q", s.End, b.ran)
	}
}

func TestModelErrorLeavesTheStepToBeTriedAgain(t *testing.T) {
	b := newBench(llmtest.Fail(&llm.Error{Kind: llm.ErrTimeout}), done)
	s, err := b.Step(t.Context(), newState())
	if !errors.Is(err, llm.ErrTimeout) || len(b.events) > 0 {
		t.Fatalf("got %v, and the trace %s", err, b.kinds())
	}
	if s = b.stepUntilStopped(t, s); b.kinds() != "start end" {
		t.Errorf("the trace is %s", b.kinds())
	}
	s.Version++
	if _, err := b.Step(t.Context(), s); !errors.Is(err, agent.ErrStateVersion) {
		t.Errorf("a newer state got %v", err)
	}
}

func TestTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		newBench(llmtest.Hang()).run(t, agent.EndTime)
		newBench(call("read", "hang")).run(t, agent.EndTime, "read hang")

		b := newBench(call("write", "a"), done)
		b.Policy, b.Approver = agent.Policy{}, approver(func(call agent.Call) agent.Decision {
			time.Sleep(72 * time.Hour)
			return call.Approve("me")
		})
		b.run(t, agent.EndCompleted, "write a")
	})
}

func TestInterruptionLeavesAWholeTrace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b, release := newBench(call("deaf", "a")), make(chan struct{})
		defer close(release)
		b.Tools = []agent.Tool{agent.NewTool("deaf", "", func(context.Context, *agent.Invocation, word) (string, error) {
			<-release
			return "", nil
		})}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		started := time.Now()
		s, err := b.Run(ctx, newState())
		if err == nil || s.End.Reason != agent.EndInterrupted || b.kinds() != "start call decision end" || time.Since(started) > 4*time.Second {
			t.Errorf("ended as %v, %v after %v, with the trace %s", s.End, err, time.Since(started), b.kinds())
		}
	})
}

func TestCompensationRunsInReverse(t *testing.T) {
	b := newBench(call("write", "1"), call("read", "a"), call("write", "2"), call("write", "bad"), giveUp, done)
	s := b.run(t, agent.EndToolFailed, "write 1", "read a", "write 2", "write bad")
	tools := b.Tools
	b.Tools, b.ran = nil, nil
	s, err := b.Compensate(t.Context(), s)
	if err == nil || !b.events[len(b.events)-1].Failed {
		t.Fatal("a compensation succeeded without its tool")
	}
	for b.Tools = tools; s.Undoable(); {
		if s, err = b.Compensate(t.Context(), s); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{`undo {"word":"2"}`, `undo {"word":"1"}`}; !slices.Equal(b.ran, want) || s.Succeeded("write") {
		t.Errorf("ran %q", b.ran)
	}
}

func TestResult(t *testing.T) {
	const good = `{"result":{"n":3},"summary":"three","confidence":0.6,"needs_expert":true}`
	for name, c := range map[string]struct {
		answers []string
		want    string
	}{
		"in a fence":        {[]string{"Here {it} is:\n```json\n" + good + "\n```"}, `{"answer":"three","value":{"n":3},"rating":0.6,"needs_expert":true}`},
		"without a wrapper": {[]string{`{"n":3}`}, `{"value":{"n":3}}`},
		"a rating of zero":  {[]string{`{"result":{"n":3},"confidence":0}`}, `{"value":{"n":3},"rating":0}`},
		"mended":            {[]string{`{"result":{"n":"3"}}`, `{"result":{"n":3}}`}, `{"value":{"n":3}}`},
		"never readable":    {[]string{"three", `{"result":{"n":3},"confidence":85}`}, ""},
	} {
		var steps []llmtest.Step
		for _, answer := range c.answers {
			steps = append(steps, llmtest.Say(answer))
		}
		b, s := newBench(steps...), newState()
		s.ResultSchema = json.RawMessage(`{"type":"object","properties":{"n":{"type":"integer"}},"required":["n"]}`)
		s = b.stepUntilStopped(t, s)
		got, _ := json.Marshal(s.Result)
		if (c.want == "") != (s.End.Reason == agent.EndUnreadable) || c.want != "" && string(got) != c.want {
			t.Errorf("%s: ended as %v with %s", name, s.End, got)
		}
		if second := b.model.Requests()[1:]; len(second) > 0 && (!json.Valid(second[0].Schema) || !strings.Contains(lastText(second[0]), "cannot be used")) {
			t.Errorf("%s: the mended request is %+v", name, second[0])
		}
	}
}

func TestPrivateValuesTravelAsTokens(t *testing.T) {
	b := newBench(call("read", "staff"), goOn, call("write", "[NAME_1]"), goOn, llmtest.Say("[NAME_1] 님"))
	b.Model, b.ReflectOnFailure = llm.Guard(b.model, llm.Policy{FreeText: true}), false
	s := b.run(t, agent.EndCompleted, "read staff", "write 남궁가온")
	if sent, _ := json.Marshal(b.model.Requests()); strings.Contains(string(sent), "남궁") || s.Result.Answer != "남궁가온 님" || !s.Calls[1].Personal {
		t.Errorf("sent %s, and answered %q", sent, s.Result.Answer)
	}
}

func TestLongOutputIsNeverCutThroughAValue(t *testing.T) {
	for limit := 1; limit < len("담당자는 남궁가온"); limit++ {
		b := newBench(call("read", "staff"), done)
		b.Limits.Output = limit
		if out := b.run(t, agent.EndCompleted, "read staff").Calls[0].Output; strings.Contains(out, "남") || !strings.Contains(out, "left out") {
			t.Errorf("a limit of %d gave %q", limit, out)
		}
	}
}

func TestConversationShrinksToFitTheModel(t *testing.T) {
	long := strings.Repeat("x", 8000)
	b := newBench(call("read", long), llmtest.Fail(&llm.Error{Kind: llm.ErrTooLong}), done)
	b.run(t, agent.EndCompleted, "read "+long)
	if got := len(lastText(b.model.Requests()[2])); got > 4100 {
		t.Errorf("the result still has %d bytes", got)
	}
}
