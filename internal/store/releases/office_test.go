package releases

import (
	"context"
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/profile"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/internal/trace"
	"github.com/seogi/seogi/internal/work"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

// The files of a fixture.
const (
	databaseFile = "seogi.db.gz"
	backupFile   = "seogi.backup"
	keyFile      = "seogi.key"
	contentsFile = "contents.json"
)

// What is in every fixture, and the tests go by.
const (
	password    = "correct horse battery"
	taughtValue = "달빛 전시관"
	secretText  = "금고는 셋째 서랍에 있습니다"
	// century keeps what waits from expiring.
	century = 100 * 365 * 24 * time.Hour
	// webhookHost is named only by a tenant without items, so nothing is ever sent to it.
	webhookHost = "erp.example.invalid"
)

func TestMain(m *testing.M) { storetest.Main(m) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// scriptedModel takes a request of a rating and a tool. It calls that once, and answers with the rating.
func scriptedModel(_ context.Context, req llm.Request) (llm.Message, error) {
	rating, tool, _ := strings.Cut(strings.SplitN(req.Messages[0].Text, "\n", 2)[0], " ")
	arguments := map[string]string{"calculate": `{"expression": "6*7"}`, "write_file": `{"path": "메모.txt", "content": "확인함"}`}[tool]
	switch {
	case arguments == "":
		return llm.Message{}, &llm.Error{Kind: llm.ErrAuth}
	case len(req.Messages) == 1:
		return llm.Message{ToolCalls: []llm.ToolCall{{Name: tool, Arguments: json.RawMessage(arguments)}}}, nil
	}
	return llm.Message{Text: `{"result": {"분류": "정상"}, "confidence": ` + rating + `}`}, nil
}

// An office is all the services that store anything, over one database.
type office struct {
	t        *testing.T
	ctx      context.Context
	accounts *account.Service
	work     *work.Service
	profiles *profile.Service
	chat     *chat.Service
	traces   *trace.Traces
}

func openOffice(t *testing.T, db *store.DB) *office {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	o := &office{t: t, ctx: ctx, accounts: account.New(db), profiles: profile.New(db), traces: trace.New(db, nil)}
	o.work = must(work.Open(db, work.Options{
		Scratch: t.TempDir(), ApprovalExpiry: century, WebhookHosts: []string{webhookHost}, Sweep: 200 * time.Millisecond,
		Model: func(string) (llm.Model, error) { return llmtest.Always(scriptedModel), nil },
		Loop:  agent.Loop{ReflectOnFailure: true},
	}))
	o.chat = chat.New(db, chat.Options{Scratch: t.TempDir(), Agent: func(who account.User, _ string) (agent.Loop, error) {
		return agent.Loop{Model: llmtest.Always(llmtest.Say("네, 듣고 있습니다.")), Recorder: o.traces.Recorder(who.Tenant)}, nil
	}})
	t.Cleanup(func() {
		cancel()
		check(o.chat.Close())
		check(o.work.Close())
	})
	return o
}

// run works on items until the function that it returns is called.
func (o *office) run() (stop func()) {
	ctx, cancel := context.WithCancel(o.ctx)
	stopped := make(chan error)
	go func() { stopped <- o.work.Run(ctx) }()
	return sync.OnceFunc(func() {
		cancel()
		check(<-stopped)
	})
}

func (o *office) submit(who account.User, sub work.Submission) work.Item {
	item, _, err := o.work.Submit(o.ctx, who, sub)
	return must(item, err)
}

func (o *office) settled(who account.User, id string) work.Detail {
	must(o.work.Await(o.ctx, who, id))
	return must(o.work.Item(o.ctx, who, id))
}
