package models_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/llm"
)

// witness approves every call, and logs the run.
type witness struct {
	*testing.T
	approved int
}

func (w *witness) Approve(_ context.Context, _ string, call agent.Call, _ agent.Tool) (agent.Decision, error) {
	w.approved++
	return call.Approve("test"), nil
}

func (w *witness) Record(_ context.Context, _ agent.State, events []agent.Event) error {
	for _, e := range events {
		w.Logf("%s %s %s %s", e.Kind, e.Tool, e.Text, e.Data)
	}
	return nil
}

// TestLiveModel has the model of the user's settings run a task whose first
// call must fail. See docs/models.md.
func TestLiveModel(t *testing.T) {
	if os.Getenv("SEOGI_LIVE") == "" {
		t.Skip("set SEOGI_LIVE=1 to run the agent's model of your settings")
	}
	settings, err := config.Load()
	if err != nil {
		t.Fatal(err)
	}
	set, err := models.Open(settings)
	if err != nil {
		t.Fatal(err)
	}
	model, err := set.ForText(config.UseAgent)
	if err != nil {
		t.Fatal(err)
	}
	type arguments struct {
		Path string `json:"file_name"`
	}
	const file, booth = "notice-2026.txt", "417"
	read := agent.NewTool("read_file", "Read a text file of the workspace, by its name alone.", func(_ context.Context, _ *agent.Invocation, in arguments) (string, error) {
		if in.Path != file {
			return "", fmt.Errorf("there is no file %s; the files are: %s", in.Path, file)
		}
		return "Spring fair. Our booth number is " + booth + ".", nil
	})
	w := &witness{T: t}
	loop := agent.Loop{Model: model, Tools: []agent.Tool{read}, Approver: w, Recorder: w, ReflectOnFailure: true, Limits: agent.Limits{Iterations: 6, Time: time.Hour}}
	state, err := loop.Run(t.Context(), agent.NewState("live", agent.Task{
		Messages: []llm.Message{llm.User("Read the file notice.txt and tell me our booth number.")}}))
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d turns, %+v tokens", state.Iterations, state.Usage)
	failed := slices.IndexFunc(state.Calls, func(c agent.Call) bool { return c.Status == agent.StatusFailed })
	for stage, reached := range map[string]bool{
		"approval":       w.approved > 0,
		"a failing call": failed >= 0,
		"correction":     failed >= 0 && state.Succeeded(read.Name),
		"completion":     state.End.Reason == agent.EndCompleted && strings.Contains(state.Result.Answer, booth),
	} {
		if !reached {
			t.Errorf("the model did not get through %s", stage)
		}
	}
}
