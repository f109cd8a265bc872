package work

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

func TestMain(m *testing.M) {
	if setup := os.Getenv(workerVariable); setup != "" {
		workUntilKilled(setup)
	}
	storetest.Main(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errOf[T any](_ T, err error) error { return err }

func wantError(t *testing.T, what string, err, kind error) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("%s: got %v, want %v", what, err, kind)
	}
}

func wantEqual[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func example(name string) []byte {
	return must(os.ReadFile(filepath.Join("..", "..", "examples", name)))
}

// A script is an item's request, and tells the model in these tests what to do.
// That model keeps nothing, so any process can take any step. It proves plumbing.
type script struct {
	// Calls are each a tool's name, a space and the arguments.
	Calls  []string
	Answer string
}

func rated(rating any, calls ...string) script {
	return script{calls, fmt.Sprintf(`{"result": {"class": "A"}, "confidence": %v}`, rating)}
}

func followScript(_ context.Context, req llm.Request) (llm.Message, error) {
	if strings.Contains(string(req.Schema), "outcome") {
		return llm.Message{Text: `{"outcome": "failure", "class": "environment", "next": "continue"}`}, nil
	}
	var s script
	request := strings.TrimPrefix(req.Messages[0].Text, "The task:\n") // as a mended prompt begins
	if err := json.NewDecoder(strings.NewReader(request)).Decode(&s); err != nil {
		return llm.Message{}, err
	}
	if made := len(req.Messages) / 2; made < len(s.Calls) && req.Schema == nil {
		tool, arguments, _ := strings.Cut(s.Calls[made], " ")
		return llm.Message{ToolCalls: []llm.ToolCall{{Name: tool, Arguments: json.RawMessage(arguments)}}}, nil
	}
	return llm.Message{Text: s.Answer}, nil
}

const sum = `calculate {"expression": "1+1"}`

func write(name, content string) string {
	return fmt.Sprintf(`write_file {"path": %q, "content": %q, "overwrite": true}`, name, content)
}

// outside makes a tool of an outside server. Only the tenant "ours" is granted those.
func outside(name string, run func(ctx context.Context, key string) error) agent.Tool {
	return agent.Tool{Name: name, Outside: true, Run: func(ctx context.Context, in *agent.Invocation) (any, error) { return "ok", run(ctx, in.Key) }}
}

func testOptions(scratch string) Options {
	return Options{
		Scratch: scratch, Backoff: time.Nanosecond, Sweep: 200 * time.Millisecond,
		Model:  func(string) (llm.Model, error) { return llmtest.Always(followScript), nil },
		Grants: map[string][]string{"ours": {"erp_*"}},
		Loop:   agent.Loop{ReflectOnFailure: true, Policy: agent.Policy{Allow: []string{"erp_*"}}},
	}
}

// An office is a tenant with its service. Its activity "sort" asks before read_file, and nothing else.
type office struct {
	*Service
	t                       testing.TB
	ctx                     context.Context
	admin, reviewer, member account.User
}

func newOffice(t testing.TB, db *store.DB, adjust func(*Options)) *office {
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Minute)
	t.Cleanup(cancel)
	o := &office{t: t, ctx: ctx}
	o.reopen(db, adjust)
	o.admin = o.newTenant("ours")
	o.reviewer, o.member = o.admin, o.admin
	o.reviewer.ID, o.reviewer.Login, o.reviewer.Role = store.NewID(), "reviewer", account.Reviewer
	o.member.ID, o.member.Login, o.member.Role = store.NewID(), "member", account.Member
	return o
}

// reopen stands for a new process.
func (o *office) reopen(db *store.DB, adjust func(*Options)) {
	opts := testOptions(o.t.TempDir())
	if adjust != nil {
		adjust(&opts)
	}
	s := must(Open(db, opts))
	o.t.Cleanup(func() { wantEqual(o.t, "closing", s.Close(), nil) })
	o.Service = s
}

func (o *office) newTenant(name string) account.User {
	tenant := must(account.New(o.db).CreateTenant(o.ctx, name))
	admin := account.User{ID: store.NewID(), Tenant: tenant.ID, Login: "admin", Role: account.Admin}
	sort := Activity{
		Name: "sort", Instruction: "Sort it.", Verifiers: []string{"calculate"}, Unasked: []string{"calculate", "write_file"},
		Tools:  []string{"calculate", "write_file", "read_file"},
		Result: map[string]any{"type": "object", "required": []any{"class"}},
	}
	for _, tool := range o.opts.Outside {
		sort.Tools = append(sort.Tools, tool.Name)
	}
	must(o.PutActivity(o.ctx, admin, sort))
	return admin
}

// run works until the test ends, or until the function that it returns is called.
func (o *office) run() (stop func()) {
	ctx, cancel := context.WithCancel(o.ctx)
	s, stopped := o.Service, make(chan error)
	go func() { stopped <- s.Run(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		wantEqual(o.t, "running", <-stopped, nil)
	})
	o.t.Cleanup(stop)
	return stop
}

// eachOffice runs a test on both databases, with a worker.
func eachOffice(t *testing.T, adjust func(*Options), test func(t *testing.T, o *office)) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, adjust)
		o.run()
		test(t, o)
	})
}

func (s script) submission(files ...Attachment) Submission {
	return Submission{Activity: "sort", Request: string(must(json.Marshal(s))), Files: files}
}

func (o *office) submit(sub Submission) string {
	o.t.Helper()
	item, _, err := o.Submit(o.ctx, o.member, sub)
	if err != nil {
		o.t.Fatal(err)
	}
	return item.ID
}

func (o *office) await(id string) Detail {
	must(o.Await(o.ctx, o.admin, id))
	return must(o.Item(o.ctx, o.admin, id))
}

func (o *office) do(s script, files ...Attachment) Detail {
	o.t.Helper()
	return o.await(o.submit(s.submission(files...)))
}

// until waits for what no event announces.
func (o *office) until(done func() bool) {
	o.t.Helper()
	for ticks := time.Tick(20 * time.Millisecond); !done(); <-ticks {
		if o.ctx.Err() != nil {
			o.t.Fatal("it never happened")
		}
	}
}

func (o *office) count(query string, args ...any) int {
	return must(store.Column[int](o.db.QueryRowContext(o.ctx, `SELECT COUNT(*) FROM `+query, args...)))
}

// history returns an item's audit trail, oldest first.
func (o *office) history(id string) string {
	var lines []string
	for _, change := range slices.Backward(must(o.History(o.ctx, o.admin, id, store.Cursor{})).Items) {
		lines = append(lines, change.Actor+" "+change.Action)
	}
	return strings.Join(lines, ", ")
}

// outputs returns the files that an item made, by name.
func (o *office) outputs(d Detail) map[string]string {
	made := make(map[string]string)
	for _, f := range d.Files {
		if f.Role == RoleOutput {
			_, content, err := o.Download(o.ctx, o.member, f.ID)
			made[f.Name] += string(must(content, err))
		}
	}
	return made
}

func state(i Item) string {
	return strings.Join(strings.Fields(fmt.Sprint(i.Status, " ", i.Mode, " ", i.Waiting, " ", i.Cause, " ", i.Verdict)), " ")
}
