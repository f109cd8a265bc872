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

// TestLiveModel has the model of the user's settings run tasks whose first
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
	for name, task := range liveTasks {
		t.Run(name, func(t *testing.T) { task.run(t, model) })
	}
}

// A liveTask names its file wrongly. Only the tool's error has the right name,
// and only the file has the answer.
type liveTask struct{ request, file, content, answer string }

var liveTasks = map[string]liveTask{
	"booth": {"Read the file notice.txt and tell me our booth number.",
		"notice-2026.txt", "Spring fair. Our booth number is 417.", "417"},
	"fee": {"How much is the entry fee? It should be somewhere in fees.txt.",
		"fees_final.txt", "Parking is free. Entry costs 830 won a person. Doors open at nine.", "830"},
	"korean": {"회의록.txt를 읽고 다음 회의가 몇 호실에서 열리는지 알려줘.",
		"회의록_3월.txt", "예산안을 승인했다. 다음 회의는 652호실에서 연다.", "652"},
}

func (task liveTask) run(t *testing.T, model llm.Model) {
	type arguments struct {
		Path string `json:"file_name"`
	}
	read := agent.NewTool("read_file", "Read a text file of the workspace, by its name alone.",
		func(_ context.Context, _ *agent.Invocation, in arguments) (string, error) {
			if in.Path != task.file {
				return "", fmt.Errorf("there is no file %s; the files are: %s", in.Path, task.file)
			}
			return task.content, nil
		})
	w := &witness{T: t}
	loop := agent.Loop{
		Model: model, Tools: []agent.Tool{read}, Approver: w, Recorder: w,
		ReflectOnFailure: true, Limits: agent.Limits{Iterations: 6, Time: time.Hour},
	}
	state, err := loop.Run(t.Context(), agent.NewState("live", agent.Task{Messages: []llm.Message{llm.User(task.request)}}))
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%d turns, %+v tokens", state.Iterations, state.Usage)
	failed := slices.IndexFunc(state.Calls, func(c agent.Call) bool { return c.Status == agent.StatusFailed })
	for stage, reached := range map[string]bool{
		"approval":       w.approved > 0,
		"a failing call": failed >= 0,
		"correction":     failed >= 0 && state.Succeeded(read.Name),
		"completion":     state.End.Reason == agent.EndCompleted && strings.Contains(state.Result.Answer, task.answer),
	} {
		if !reached {
			t.Errorf("the model did not get through %s", stage)
		}
	}
}
