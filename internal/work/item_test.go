package work

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

func TestIdempotencyKey(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, nil)
		sub := rated(1).submission(Attachment{Name: "a.txt", Content: []byte("a")})
		sub.Key = "order-17"
		var made atomic.Int32
		ids := make([]string, 6)
		var sending sync.WaitGroup
		for i := range ids {
			sending.Go(func() {
				item, created, err := o.Submit(o.ctx, o.member, sub)
				if ids[i] = must(item, err).ID; created {
					made.Add(1)
				}
			})
		}
		sending.Wait()
		wantEqual(t, "made, items, files and jobs", fmt.Sprint(made.Load(), len(slices.Compact(ids)), o.count("files"), o.count("river_job")), "1 1 1 1")

		_, created, err := o.Submit(o.ctx, o.reviewer, sub)
		wantEqual(t, "another user's key", must(created, err), true)
		sub.Title = "another request"
		_, _, err = o.Submit(o.ctx, o.member, sub)
		wantError(t, "the key again", err, refuse.Conflict)
	})
}

func TestBadSubmissions(t *testing.T) {
	o := newOffice(t, storetest.Open(t, storetest.SQLite(t)), nil)
	file := func(role Role, name string) Attachment {
		return Attachment{Role: role, Name: name, Content: []byte("x")}
	}
	for want, sub := range map[string]Submission{
		"no such activity":         {Activity: "none\x00"},
		"a request, data or":       {Activity: "sort"},
		"not JSON":                 {Activity: "sort", Data: json.RawMessage(`{`)},
		"one line":                 {Activity: "sort", Request: "x", Title: "a\nb"},
		"ko or en":                 {Activity: "sort", Request: "x", Language: "fr"},
		"needs a name":             {Activity: "sort", Files: []Attachment{file("", "a/..")}},
		"is empty":                 {Activity: "sort", Files: []Attachment{{Name: "a.txt"}}},
		"no such file":             {Activity: "sort", Files: []Attachment{{ID: store.NewID()}}},
		"role must be":             {Activity: "sort", Files: []Attachment{file(RoleOutput, "a.txt")}},
		"already has a file":       {Activity: "sort", Files: []Attachment{file("", "a.txt"), file("", `..\A.TXT`)}},
		"cannot open":              {Activity: "sort", Files: []Attachment{file("", strings.Repeat("가", 90))}},
		"at most 32 files":         {Activity: "sort", Files: make([]Attachment, 33)},
		"one file of the role for": {Activity: Fill, Data: json.RawMessage(`{"a": 1}`)},
		"give the data":            {Activity: Fill, Files: []Attachment{file(RoleForm, "a.hwp")}},
		"role sheet":               {Activity: Batch, Files: []Attachment{file(RoleForm, "a.hwp")}},
	} {
		if _, _, err := o.Submit(o.ctx, o.member, sub); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	wantEqual(t, "left behind", o.count("items")+o.count("files"), 0)
}

func TestPagesAndFilters(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, nil)
		var want, got []string
		for range 7 {
			want = append(want, o.submit(rated(1).submission()))
		}
		must(o.Cancel(o.ctx, o.member, want[0], Decision{}))
		for cursor := (store.Cursor{Limit: 3}); ; {
			page := must(o.Items(o.ctx, o.reviewer, Filter{Status: Todo, Activity: "sort"}, cursor))
			for _, item := range page.Items {
				got = slices.Insert(got, 0, item.ID)
			}
			o.submit(rated(1).submission()) // which must not shift the pages
			if cursor.After = page.Next; page.Next == "" {
				break
			}
		}
		wantEqual(t, "pages", fmt.Sprint(got), fmt.Sprint(want[1:]))
		wantEqual(t, "mine", len(must(o.Items(o.ctx, o.reviewer, Filter{Mine: true}, store.Cursor{})).Items), 0)
		wantError(t, "a bad cursor", errOf(o.Items(o.ctx, o.member, Filter{}, store.Cursor{After: "\xff"})), refuse.Invalid)
		wantError(t, "a bad status", errOf(o.Items(o.ctx, o.member, Filter{Status: "NEW"}, store.Cursor{})), refuse.Invalid)
	})
}

func TestOthersGetNothing(t *testing.T) {
	eachOffice(t, nil, func(t *testing.T, o *office) {
		ctx, stranger, colleague := o.ctx, o.newTenant("theirs"), o.member
		colleague.ID = store.NewID()
		heard := map[account.User]<-chan Event{}
		for _, who := range []account.User{stranger, colleague} {
			heard[who] = must(o.Events(ctx, who))
		}
		d := o.do(asking, Attachment{Name: "b.txt", Content: []byte("b")})
		notice := must(o.Notifications(ctx, o.member, store.Cursor{})).Items[0]

		for _, who := range []account.User{stranger, colleague, {}} {
			errs := []error{
				errOf(o.Item(ctx, who, d.ID)), errOf(o.Await(ctx, who, d.ID)), errOf(o.Trace(ctx, who, d.ID)), errOf(o.Materials(ctx, who, d.ID)),
				errOf(o.History(ctx, who, d.ID, store.Cursor{})), errOf(o.Erase(ctx, who, d.ID)), o.MarkRead(ctx, who, notice.ID),
				errOf(o.Correct(ctx, who, d.ID, Correction{})), errOf(o.Complete(ctx, who, d.ID, Correction{})),
			}
			for _, decide := range []func(context.Context, account.User, string, Decision) (Item, error){o.Approve, o.Reject, o.Take, o.Retry, o.Cancel} {
				errs = append(errs, errOf(decide(ctx, who, d.ID, Decision{})))
			}
			for _, f := range d.Files {
				_, _, downloadErr := o.Download(ctx, who, f.ID)
				_, _, submitErr := o.Submit(ctx, who, asking.submission(Attachment{ID: f.ID}))
				errs = append(errs, downloadErr, submitErr, o.DeleteFile(ctx, who, f.ID))
			}
			kind := refuse.Unauthenticated
			if who.Tenant != "" {
				kind = refuse.NotFound
				wantEqual(t, "counts", must(o.Counts(ctx, who)), Counts{})
				wantEqual(t, "listed", len(must(o.Items(ctx, who, Filter{}, store.Cursor{})).Items)+
					len(must(o.Files(ctx, who, false, store.Cursor{})).Items)+len(must(o.Notifications(ctx, who, store.Cursor{})).Items), 0)
				own, _, err := o.Submit(ctx, who, rated(1).submission())
				wantEqual(t, "the first event heard", (<-heard[who]).Item, must(own, err).ID)
			}
			for i, err := range errs {
				wantError(t, fmt.Sprintf("call %d as %q", i, who.Login), err, kind)
			}
		}
		wantError(t, "a stranger answers", errOf(o.Answer(ctx, stranger, d.Approvals[0].ID, true, "")), refuse.NotFound)
		wantEqual(t, "a stranger's approvals", len(must(o.Approvals(ctx, stranger, store.Cursor{})).Items), 0)
	})
}

func TestEventsCrossProcesses(t *testing.T) {
	place := storetest.Postgres(t)
	server := newOffice(t, storetest.Open(t, place), nil)
	worker := *server
	worker.reopen(storetest.Open(t, place), nil)
	worker.run()
	events := must(server.Events(server.ctx, server.member))
	server.submit(rated(1).submission())
	wantEqual(t, "events", fmt.Sprint((<-events).Status, " ", (<-events).Status, " ", (<-events).Status), "TODO IN_PROGRESS DONE")
}

func TestNothingIsStoredInTheClear(t *testing.T) {
	const secret = "홍길동의비밀"
	place := storetest.SQLite(t)
	o := newOffice(t, storetest.Open(t, place), func(opts *Options) { opts.Scratch = filepath.Join(place.Home, "scratch") })
	stop := o.run()
	sub := script{[]string{write(secret+".md", secret), `read_file {"path": "` + secret + `.txt"}`}, `{"result": {"class": "` + secret + `"}}`}.
		submission(Attachment{Name: secret + ".txt", Content: []byte(secret)})
	sub.Title, sub.Key, sub.Data = secret, secret, json.RawMessage(`{"이름": "`+secret+`"}`)
	d := o.await(o.submit(sub))
	must(o.Answer(o.ctx, o.reviewer, d.Approvals[0].ID, true, secret))
	o.await(d.ID)
	must(o.Complete(o.ctx, o.reviewer, d.ID, Correction{Decision: Decision{Comment: secret}}))
	stop()

	var all []byte
	wantError(t, "walking", filepath.WalkDir(place.Home, func(path string, entry os.DirEntry, err error) error {
		if all = append(all, path...); err == nil && !entry.IsDir() && filepath.Ext(path) != lockSuffix && !strings.HasSuffix(path, "-shm") {
			all = append(all, must(os.ReadFile(path))...)
		}
		return err
	}), nil)
	if bytes.Contains(all, []byte(secret)) || !bytes.Contains(all, []byte(d.ID)) {
		t.Error("the secret is on the disk, or the search finds nothing at all")
	}
}

func TestRetention(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		o := newOffice(t, db, func(opts *Options) { opts.RetentionDays = 90 })
		stop := o.run()
		wantError(t, "longer than the operator's", errOf(o.SetSettings(o.ctx, o.admin, Settings{RetentionDays: 91})), refuse.Invalid)
		must(o.SetSettings(o.ctx, o.admin, Settings{RetentionDays: 30}))
		upload := func(name string, shared bool) Attachment {
			return Attachment{ID: must(o.Upload(o.ctx, o.admin, name, []byte(name), shared)).ID}
		}
		o.member = o.admin
		shared, common, own := upload("shared.txt", true), upload("common.txt", false), upload("own.txt", false)
		upload("unused.txt", false)
		done := o.do(asking, shared, common, own)
		must(o.Answer(o.ctx, o.reviewer, done.Approvals[0].ID, true, ""))
		open := o.do(rated(0.9), common)
		o.await(done.ID)
		stop()
		wantError(t, "erasing what is open", errOf(o.Erase(o.ctx, o.admin, open.ID)), refuse.Conflict)
		wantError(t, "deleting a file in use", o.DeleteFile(o.ctx, o.admin, common.ID), refuse.Conflict)

		wantError(t, "a chat", o.traces.Recorder(o.admin.Tenant).Record(o.ctx, agent.NewState(store.NewID(), agent.Task{}), nil), nil)
		left := func(days int) string {
			must(o.eraseOld(o.ctx, time.Now().AddDate(0, 0, days)))
			return fmt.Sprint(o.count("file_contents"), o.count("item_contents"), o.count("agent_runs"), o.count("approvals WHERE arguments IS NOT NULL"))
		}
		wantEqual(t, "after 29 days", left(29), "6 2 3 1")
		wantEqual(t, "after 31 days", left(31), "2 1 1 0")
		d := o.await(done.ID)
		if !d.Erased || d.Title != "" || d.Request != "" || d.Result != nil || len(d.Files) > 0 || d.Gate.Confidence != 1 || !strings.HasSuffix(o.history(d.ID), "item.erased") {
			t.Errorf("the erased item is %+v", d)
		}
	})
}

func TestRestoreOnALiveServer(t *testing.T) {
	storetest.EachPlace(t, func(t *testing.T, place store.Options) {
		o := newOffice(t, storetest.Open(t, place), nil)
		stop := o.run()
		waiting := o.do(asking)
		stop()
		queued := o.submit(rated(1, sum).submission())
		var backup bytes.Buffer
		must(o.db.Backup(o.ctx, &backup))

		other := storetest.SQLite(t)
		if !o.db.Postgres() {
			other = storetest.Postgres(t)
		}
		for _, target := range []store.Options{place, other} {
			o.reopen(storetest.Open(t, target), nil)
			stop := o.run()
			if target == place {
				o.await(queued)
				o.submit(rated(1, sum, sum).submission()) // under way, and not in the backup
			}
			must(store.Restore(o.ctx, target, bytes.NewReader(backup.Bytes()), true))
			must(o.Answer(o.ctx, o.reviewer, waiting.Approvals[0].ID, true, ""))
			wantEqual(t, "restored", fmt.Sprint(o.await(queued).Status, o.outputs(o.await(waiting.ID)), o.count("items")), "DONEmap[a.txt:a] 2")
			stop()
		}
	})
}
