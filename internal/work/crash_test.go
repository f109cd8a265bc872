package work

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

const workerVariable = "SEOGI_TEST_WORKER"

// A crashSite is what the processes of the crash test share.
type crashSite struct {
	Place store.Options
	// Ledger gets a line for each call of erp_post, which has no guard against being called twice.
	Ledger string
}

func (c crashSite) adjust(opts *Options) {
	opts.Scratch = filepath.Join(c.Place.Home, "scratch")
	opts.Outside = []agent.Tool{outside("erp_post", func(_ context.Context, key string) error {
		ledger := must(os.OpenFile(c.Ledger, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
		defer ledger.Close()
		fmt.Fprintln(ledger, key)
		fmt.Println("posted")
		return nil
	})}
	opts.Model = func(string) (llm.Model, error) {
		return llmtest.Always(func(ctx context.Context, req llm.Request) (llm.Message, error) {
			fmt.Println("thinking")
			return followScript(ctx, req)
		}), nil
	}
}

// workUntilKilled is the whole life of a worker process. It prints a line for each thing that it does.
func workUntilKilled(setup string) {
	var site crashSite
	if err := json.Unmarshal([]byte(setup), &site); err != nil {
		panic(err)
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin) // which ends if the test does
		os.Exit(1)
	}()
	opts := testOptions("")
	site.adjust(&opts)
	panic(must(Open(must(store.Open(context.Background(), site.Place)), opts)).Run(context.Background()))
}

// startWorker starts a process that sends its number for each line that it prints, and returns how to kill it.
func startWorker(t *testing.T, site crashSite, number int, busy chan<- int) (kill func()) {
	cmd := exec.Command(must(os.Executable()))
	cmd.Env, cmd.Stderr = append(os.Environ(), workerVariable+"="+string(must(json.Marshal(site)))), os.Stderr
	must(cmd.StdinPipe())
	lines := bufio.NewScanner(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		for lines.Scan() {
			busy <- number
		}
	}()
	return func() {
		wantError(t, "kill", cmd.Process.Kill(), nil)
		_ = cmd.Wait() // it was killed
	}
}

// TestCrashes kills workers at random moments of their work. SEOGI_LONG=1 runs it at full size.
func TestCrashes(t *testing.T) {
	items, kills := 15, 3
	if os.Getenv("SEOGI_LONG") != "" {
		items, kills = 500, 20
	}
	storetest.EachPlace(t, func(t *testing.T, place store.Options) {
		site := crashSite{place, filepath.Join(t.TempDir(), "ledger")}
		o := newOffice(t, storetest.Open(t, place), site.adjust)
		calls := []string{write("a.txt", "first"), "erp_post {}", write("a.txt", "second")}
		sorts := []struct {
			sub            Submission
			state, outputs string
		}{
			{fillOf(""), "SUBMITTED AGENT", ""},
			{rated(1, calls...).submission(), "DONE AGENT", "map[a.txt:second]"},
			{rated(0.9, calls...).submission(), "SUBMITTED AGENT", "map[a.txt:second]"},
			{rated(1, append(calls, `read_file {"path": "a.txt"}`)...).submission(), "DONE AGENT", "map[a.txt:second]"},
			{rated(1, append(calls, `calculate {"expression": "1/0"}`)...).submission(), "TODO MANUAL tool-failed", "map[]"},
		}
		ids := make([]string, items)
		for i := range ids {
			ids[i] = o.submit(sorts[i%len(sorts)].sub)
		}

		workers := make([]func(), 1)
		if o.db.Postgres() {
			workers = make([]func(), 3)
		}
		busy := make(chan int, 100*items)
		for i := range workers {
			workers[i] = startWorker(t, site, i, busy)
			defer func() { workers[i]() }()
		}
		approveAll := func() {
			for _, a := range must(o.Approvals(o.ctx, o.reviewer, store.Cursor{})).Items {
				must(o.Answer(o.ctx, o.reviewer, a.ID, true, ""))
			}
		}
		// Items print over 3 lines on average, even if cut short. Each kill falls at random within its share of those.
		random, share, seen := rand.New(rand.NewPCG(7, uint64(items))), 3*items/kills, 0
		for kill := range kills {
			var victim int
			for moment := kill*share + random.IntN(share); seen <= moment; seen++ {
				select {
				case victim = <-busy:
				case <-o.ctx.Done():
					t.Fatal("the work has come to a halt")
				}
			}
			workers[victim]()
			workers[victim] = startWorker(t, site, victim, busy)
			approveAll()
		}
		o.until(func() bool {
			approveAll()
			return o.count("items WHERE job_id <> 0 OR waiting <> ''") == 0
		})

		ledger, interrupted := string(must(os.ReadFile(site.Ledger))), 0
		for i, id := range ids {
			d, want := must(o.Item(o.ctx, o.admin, id)), sorts[i%len(sorts)]
			posts, outputs := strings.Count(ledger, id), o.outputs(d)
			switch {
			case d.Activity == Fill:
				wantEqual(t, "a fill", fmt.Sprint(state(d.Item), len(d.Files)), want.state+"3")
			case d.Cause == CauseInterrupted && posts <= 1 && len(outputs) == 0:
				interrupted++
			default:
				wantEqual(t, "an item", fmt.Sprint(state(d.Item), posts, outputs), fmt.Sprint(want.state, 1, " ", want.outputs))
			}
			wantEqual(t, "times finished", o.count(`audit WHERE tenant_id = $1 AND subject = $2 AND action IN ($3, $4, $5, $6)`,
				o.admin.Tenant, id, NoticeDone, NoticeSubmitted, NoticeManual, NoticeFailed), 1)
			observed := make(map[string]bool)
			for seq, event := range must(o.Trace(o.ctx, o.admin, id)) {
				again := event.Kind == agent.EventObservation && observed[event.Call]
				observed[event.Call] = observed[event.Call] || event.Kind == agent.EventObservation
				if event.Seq != seq+1 || again {
					t.Errorf("the trace has a gap or a repeat at %+v", event)
				}
			}
		}
		rescued := o.count("river_job WHERE attempt > 1")
		t.Logf("%d items, %d kills, %d steps taken up again, %d outside calls left to a person", items, kills, rescued, interrupted)
		if rescued == 0 {
			t.Error("no kill fell within a step")
		}
	})
}

func TestWorkGoesOnAfterPostgresDropsItsConnections(t *testing.T) {
	o := newOffice(t, storetest.Open(t, storetest.Postgres(t)), nil)
	o.run()
	o.do(rated(1))
	events := must(o.Events(o.ctx, o.member))
	must(o.db.Change(o.ctx, `SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`))
	_, open := <-events
	wantEqual(t, "a stream that may miss events stays open", open, false)

	// Each broken connection fails one request before the pool drops it.
	var item Item
	o.until(func() bool {
		sub := rated(1, sum).submission()
		sub.Key = "once"
		submitted, _, err := o.Submit(o.ctx, o.member, sub)
		if err == nil {
			item, err = o.Await(o.ctx, o.member, submitted.ID)
		}
		return err == nil
	})
	wantEqual(t, "state", state(item), "DONE AGENT")
	o.until(func() bool {
		present, _ := store.Column[bool](o.db.QueryRowContext(o.ctx, `SELECT EXISTS (SELECT 1 FROM pg_locks
			WHERE locktype = 'advisory' AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))`))
		return present
	})
}

func TestSQLiteTakesOneWorker(t *testing.T) {
	o := newOffice(t, storetest.Open(t, storetest.SQLite(t)), nil)
	o.run()
	o.do(rated(1))
	o.reopen(o.db, nil)
	wantError(t, "a second worker", o.Run(o.ctx), refuse.Conflict)
}

func TestStepCutShortByAStopIsTakenAgain(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		t.Parallel() // each waits out the grace of a stop
		thinking := make(chan bool)
		o := newOffice(t, db, func(opts *Options) {
			model := llmtest.Script(func(ctx context.Context, req llm.Request) (llm.Message, error) {
				close(thinking)
				return llmtest.Hang()(ctx, req)
			})
			opts.Model = func(string) (llm.Model, error) { return model, nil }
		})
		stop := o.run()
		id := o.submit(rated(1).submission())
		<-thinking
		stop()
		o.reopen(db, nil)
		o.run()
		wantEqual(t, "state", state(o.await(id).Item), "DONE AGENT")
	})
}

func TestScratchOfACrashIsRemoved(t *testing.T) {
	parent := t.TempDir()
	living, crashed := must(openScratch(parent)), must(openScratch(parent))
	must(crashed.folder())
	wantError(t, "crash", crashed.lock.Close(), nil)
	wantError(t, "a new start", must(openScratch(parent)).close(), nil)
	wantEqual(t, "left", fmt.Sprint(must(filepath.Glob(filepath.Join(parent, "*")))), fmt.Sprint([]string{living.dir, living.dir + lockSuffix}))
	wantError(t, "close", living.close(), nil)
}
