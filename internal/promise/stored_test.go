package promise

import (
	"context"
	"encoding/json"
	"os"
	"testing"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/llm/llmtest"
)

// load reads a file that an earlier release wrote. Such a file is never written anew.
func load(t *testing.T, path string, into any) {
	t.Helper()
	content, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(content, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAStoredVaultStillRestores(t *testing.T) {
	var vault guard.Vault
	load(t, "testdata/v1/vault.json", &vault)
	if got := vault.Restore("[NAME_1] [NAME_1.2] [PHONE_1]"); got != "김가나 김 가 나 010-0000-1234" {
		t.Errorf("restored %q", got)
	}
	if got := vault.Hide("김가나"); got != "[NAME_1]" {
		t.Errorf("hidden as %q", got)
	}
}

func TestAStoredRunGoesOnOnceApproved(t *testing.T) {
	var state agent.State
	load(t, "testdata/v1/state.json", &state)
	call, _ := state.Awaiting()
	state, err := state.Decide(call.Approve("kim"))
	if err != nil {
		t.Fatal(err)
	}
	type note struct {
		Text string `json:"text"`
	}
	var noted string
	loop := agent.Loop{Model: llmtest.Script(llmtest.Say("적었습니다")), ReflectOnFailure: true, Tools: []agent.Tool{
		agent.NewTool("note", "Take a note", func(_ context.Context, _ *agent.Invocation, in note) (string, error) {
			noted = in.Text
			return "noted", nil
		}),
	}}
	if state, err = loop.Run(t.Context(), state); err != nil || state.End.Reason != agent.EndCompleted || noted != "회의" {
		t.Errorf("the run noted %q and ended as %+v, %v", noted, state.End, err)
	}
}
