package chat

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/sketch"
	"github.com/seogi/seogi/internal/tools"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

// An approver approves each call once it is told to.
type approver chan struct{}

func (a approver) Approve(ctx context.Context, _ string, call agent.Call, _ agent.Tool) (agent.Decision, error) {
	select {
	case <-a:
		return call.Approve("test"), nil
	case <-ctx.Done():
		return agent.Decision{}, ctx.Err()
	}
}

// hire gives the office an agent with the built-in tools.
func (o *office) hire(model llm.Model) approver {
	approvals := make(approver)
	o.opts.Agent = func(_ account.User, workspace string) (agent.Loop, error) {
		all, err := tools.Builtin(tools.Options{Workspace: workspace})
		return agent.Loop{Model: llm.Guard(model, llm.Policy{FreeText: true}), Tools: all, Approver: approvals, ReflectOnFailure: true}, err
	}
	return approvals
}

func in(state State) func(Message) bool {
	return func(m Message) bool { return m.ByAgent && m.State == state }
}

func TestMentions(t *testing.T) {
	for text, calls := range map[string]bool{
		"@서기 채워 줘": true, "이것 좀 @서기야, 부탁해": true, "@Seogi help": true, "@서기": true,
		"서기에게 물어봐": false, "me@seogi.example": false, "@서기훈 님": false,
	} {
		if callsAgent(text) != calls {
			t.Errorf("%q calls the agent: %t", text, !calls)
		}
	}
}

func TestAgentFillsAFormSharedInTheRoom(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		model := llmtest.Script(
			llmtest.Call("fill_form", `{"form": "신청서.hwpx", "data": ["회사.yaml"]}`),
			llmtest.Say("채웠습니다. 계좌번호는 "+accountNumber+"입니다."),
		)
		approvals := o.hire(model)
		must(o.send(Draft{Text: "@서기 비밀 이야기", FileName: "비밀.txt", File: minutes.File}, Secret))
		must(o.send(Draft{Text: "이다라 님, " + withAccount}, Anyway))
		must(o.Send(t.Context(), o.lee, o.room, Draft{FileName: "회사.yaml", File: []byte("회사명: 가나다테크")}, Choice{Action: Plain}))
		must(o.send(Draft{Text: "@서기 채워 줘", FileName: "신청서.hwpx", File: sketch.Form("| #회사명 | |")}, Plain))

		o.await(in(Waiting))
		approvals <- struct{}{}
		made := o.await(func(m Message) bool { return m.ByAgent && m.File != nil })
		var text strings.Builder
		for _, place := range must(hwp.Parse(o.fileOf(made.ID))).Places() {
			text.WriteString(place.Text())
		}
		if !strings.Contains(text.String(), "가나다테크") {
			t.Errorf("%s says %q", made.File.Name, text.String())
		}
		if seen := o.seen(); len(seen) != 6 || seen[4].Text != "채웠습니다. 계좌번호는 110-***-******입니다." || !seen[4].Masked {
			t.Errorf("the room holds %+v", seen)
		}

		asked := fmt.Sprint(model.Requests()[0].Messages)
		for _, hidden := range []string{"비밀", accountNumber, "김가나", "이다라"} {
			if strings.Contains(asked, hidden) || !strings.Contains(asked, "회사.yaml") {
				t.Errorf("the model should not see %q, and saw %s", hidden, asked)
			}
		}
		want(t, "closing", o.Close(), nil)
		if left := must(os.ReadDir(o.opts.Scratch)); len(left) > 0 {
			t.Errorf("the run leaves %v", left)
		}
	})
}

func TestEveryRunEndsInTheRoom(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		ctx := t.Context()
		o.say("@서기 거기 있니")
		if m := o.await(in(Failed)); !strings.Contains(m.Problem.English, "no agent") {
			t.Errorf("without an agent, the room is told %+v", m.Problem)
		}

		o.hire(llmtest.Always(llmtest.Hang()))
		for range maxRuns {
			o.say("@서기 오래 걸리는 일")
		}
		running := o.await(in(Working))
		o.say("@서기 하나 더")
		o.await(in(Failed))
		want(t, "stopping one", o.Delete(ctx, o.kim, o.room, running.ID), nil)
		want(t, "closing", o.Close(), nil)
		if deleted, interrupted := o.count("room_messages WHERE state = 'deleted'"), o.count("room_messages WHERE state = 'interrupted'"); deleted != 1 || interrupted != maxRuns-1 {
			t.Errorf("%d runs were stopped, and %d interrupted", deleted, interrupted)
		}

		// A closed service starts no run, so this one is as that of a server that died.
		o.say("@서기 마지막 일")
		dir := o.workspace(o.last().ID)
		want(t, "its folder", os.Mkdir(dir, 0o700), nil)
		want(t, "leftovers", o.removeLeftovers(ctx), nil)
		want(t, "its folder, while it may be alive", errOf(os.Stat(dir)), nil)
		o.runOut()
		want(t, "the sweep", o.sweep(ctx), nil)
		o.await(in(Interrupted))
		want(t, "its folder, afterwards", errOf(os.Stat(dir)), os.ErrNotExist)
	})
}
