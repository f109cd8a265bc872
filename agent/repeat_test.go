package agent_test

import (
	"strings"
	"testing"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/llm/llmtest"
)

var allDone = llmtest.Say(`{"outcome":"success","next":"complete","confidence":0.9}`)

func TestModelThatRepeatsItselfIsAskedForItsAnswer(t *testing.T) {
	b, asked := newBench(call("write", "a"), call("write", "a"), allDone, done), 0
	b.Policy, b.Approver = agent.Policy{}, approver(func(call agent.Call) agent.Decision {
		asked++
		return call.Approve("me")
	})
	s := b.run(t, agent.EndCompleted, "write a")
	if repeat := s.Calls[1]; asked != 1 || repeat.Status != agent.StatusRepeated || repeat.Undoable {
		t.Errorf("asked %d times, and the repeat is %+v", asked, repeat)
	}
	if last := b.model.Requests()[3]; len(last.Tools) > 0 || !strings.Contains(lastText(last), "saw a") {
		t.Errorf("the answer was asked for by %+v", last)
	}
}

func TestRepeatLeavesTheToolsToAnUnfinishedTask(t *testing.T) {
	b := newBench(call("read", "a"), call("read", "a"), goOn, call("write", "b"), done)
	b.run(t, agent.EndCompleted, "read a", "write b")
	if next := b.model.Requests()[3]; len(next.Tools) == 0 || !strings.Contains(lastText(next), "saw a") {
		t.Errorf("the model went on from %+v", next)
	}
}

func TestRepeatOfAFailureIsToldItsCause(t *testing.T) {
	bad := call("read", "bad")
	s := newBench(bad, retry, bad, retry, bad).run(t, agent.EndCycle, "read bad")
	if second, third := s.Calls[1].Output, s.Calls[2].Output; !strings.HasSuffix(second, ": no such word") || third != second {
		t.Errorf("the model was told %q, then %q", second, third)
	}
}

func TestRepeats(t *testing.T) {
	steps := func(s ...llmtest.Step) []llmtest.Step { return s }
	a, b := call("read", "a"), call("read", "b")
	for name, c := range map[string]struct {
		steps    []llmtest.Step
		limits   agent.Limits
		volatile bool
		want     agent.Reason
		ran      []string
	}{
		"a third time is a cycle":       {steps: steps(a, a, goOn, a), want: agent.EndCycle, ran: []string{"read a"}},
		"even after a review of praise": {steps: steps(a, a, allDone, a), want: agent.EndCycle, ran: []string{"read a"}},
		"a cycle of two": {
			steps: steps(a, b, a, goOn, b, goOn, a, goOn, b),
			want:  agent.EndCycle, ran: []string{"read a", "read b"}},
		"the limit of turns holds": {
			steps: steps(a, a, allDone), limits: agent.Limits{Iterations: 2},
			want: agent.EndIterations, ran: []string{"read a"}},
		"a repeat corrects no failure": {
			steps: steps(a, call("read", "bad"), retry, a, allDone, done),
			want:  agent.EndToolFailed, ran: []string{"read a", "read bad"}},
		"giving up": {steps: steps(a, a, giveUp, done), want: agent.EndGaveUp, ran: []string{"read a"}},
		"a read after a write is run": {
			steps: steps(a, call("write", "b"), a, done),
			want:  agent.EndCompleted, ran: []string{"read a", "write b", "read a"}},
		"so is one after a write that failed halfway": {
			steps: steps(a, call("write", "bad"), retry, a, done),
			want:  agent.EndToolFailed, ran: []string{"read a", "write bad", "read a"}},
		"so is an outside tool": {
			steps: steps(call("send", "a"), call("send", "a"), done),
			want:  agent.EndCompleted, ran: []string{"send a", "send a"}},
		"and a volatile one": {steps: steps(a, a, done), volatile: true, want: agent.EndCompleted, ran: []string{"read a", "read a"}},
	} {
		t.Run(name, func(t *testing.T) {
			bench := newBench(c.steps...)
			bench.Limits, bench.Tools[0].Volatile = c.limits, c.volatile
			bench.run(t, c.want, c.ran...)
		})
	}
}
