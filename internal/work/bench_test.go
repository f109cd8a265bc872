package work

import (
	"slices"
	"testing"
	"time"

	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

// onBoth runs a benchmark on each database, with the timings that a server has.
func onBoth(b *testing.B, run func(b *testing.B, o *office)) {
	for _, db := range []struct {
		name  string
		place func(testing.TB) store.Options
	}{{"sqlite", storetest.SQLite}, {"postgres", storetest.Postgres}} {
		b.Run(db.name, func(b *testing.B) {
			run(b, newOffice(b, storetest.Open(b, db.place(b)), func(opts *Options) { opts.Backoff, opts.Sweep = 0, 0 }))
		})
	}
}

// BenchmarkFills submits the example form, with its files each time, and waits until all are through the gate.
func BenchmarkFills(b *testing.B) {
	onBoth(b, func(b *testing.B, o *office) {
		o.run()
		sub := fillOf(soundData)
		o.await(o.submit(sub))
		b.ResetTimer()
		for range b.N {
			o.submit(sub)
		}
		o.until(func() bool { return o.count("items WHERE job_id <> 0") == 0 })
		b.StopTimer()
		wantEqual(b, "filled", o.count("items WHERE status = $1", Submitted), b.N+1)
		b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "items/s")
	})
}

// BenchmarkSubmitToStart times, on an idle server, from the call of Submit until the item is announced as IN_PROGRESS.
func BenchmarkSubmitToStart(b *testing.B) {
	onBoth(b, func(b *testing.B, o *office) {
		o.run()
		sub := fillOf(soundData)
		o.await(o.submit(sub))
		events := must(o.Events(o.ctx, o.member))
		var waits []time.Duration
		for b.Loop() {
			time.Sleep(20 * time.Millisecond) // to be idle
			begun := time.Now()
			id := o.submit(sub)
			for event := range events {
				if event.Item == id && event.Status == InProgress {
					waits = append(waits, time.Since(begun))
				}
				if event.Item == id && event.Status == Submitted {
					break
				}
			}
		}
		slices.Sort(waits)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(waits[len(waits)*95/100].Seconds()*1000, "p95-ms")
	})
}

// BenchmarkInbox reads a page and the badges among 100,000 items, of which a tenth are open.
func BenchmarkInbox(b *testing.B) {
	onBoth(b, func(b *testing.B, o *office) {
		var middle string
		err := o.db.Write(o.ctx, func(tx *store.Tx) error {
			insert := must(tx.PrepareContext(o.ctx, `INSERT INTO items (id, tenant_id, owner_id, creator, activity, title, status, mode, gate, route, created_at)
				VALUES ($1, $2, $3, 'member', 'fill', $4, $5, $6, '{"confidence": 0.9, "parts": [{"name": "least-sure-value", "value": 0.9}]}', 'review', $7)`))
			for i := range 100_000 {
				id, status, mode := store.NewID(), Done, Agent
				switch i % 20 {
				case 0:
					status = Submitted
				case 1:
					status, mode = Todo, Manual
				}
				if i == 50_000 {
					middle = id
				}
				must(insert.ExecContext(o.ctx, id, o.member.Tenant, o.member.ID, must(o.db.SealJSON("items/"+id, "신청서.hwpx")), status, mode, store.Time(store.Now())))
			}
			return nil
		})
		wantEqual(b, "filling", err, nil)
		if o.db.Postgres() {
			must(o.db.Change(o.ctx, `VACUUM ANALYZE`)) // as its autovacuum would
		}
		for _, view := range []struct {
			name   string
			member bool
			filter Filter
			after  string
		}{
			{"all", false, Filter{}, ""},
			{"submitted", false, Filter{Status: Submitted}, ""},
			{"deep", false, Filter{Status: Todo, Mode: Manual}, middle},
			{"member", true, Filter{Status: Submitted}, ""},
			{"none", true, Filter{Status: Cancelled, Activity: Fill}, ""},
			{"no-match", false, Filter{Status: Done, Mode: Manual}, ""},
			{"no-such-activity", false, Filter{Status: Done, Activity: Batch}, ""},
			{"no-such-activity-at-all", false, Filter{Activity: Batch}, ""},
			{"none-of-mine", false, Filter{Activity: Fill, Mine: true}, ""},
			{"none-of-mine-done", false, Filter{Status: Done, Activity: Fill, Mine: true}, ""},
			{"no-match-of-member", true, Filter{Status: Done, Mode: Manual}, ""},
		} {
			b.Run(view.name, func(b *testing.B) {
				who := o.reviewer
				if view.member {
					who = o.member
				}
				for b.Loop() {
					must(o.Items(o.ctx, who, view.filter, store.Cursor{After: view.after}))
					must(o.Counts(o.ctx, who))
				}
			})
		}
	})
}
