// Package parallel spreads independent work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/seogi/seogi/internal/crash"
)

// Each calls work for every number below n, in any order, and returns when all
// calls have. If one panics, so does Each, where its caller can recover.
func Each(n int, work func(i int)) {
	var (
		taken   atomic.Int64
		helpers sync.WaitGroup
		fault   atomic.Pointer[error]
	)
	takeTurns := func() {
		err := crash.Run(func() error {
			for i := int(taken.Add(1)); i <= n; i = int(taken.Add(1)) {
				work(i - 1)
			}
			return nil
		})
		if err != nil {
			fault.Store(&err)
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(takeTurns)
	}
	takeTurns()
	helpers.Wait()
	if err := fault.Load(); err != nil {
		panic(*err)
	}
}

// Do is [Each] for steps that differ.
func Do(steps ...func()) { Each(len(steps), func(i int) { steps[i]() }) }

// Map returns what convert makes of each item, in their order. See [Each].
func Map[T, R any](items []T, convert func(T) R) []R {
	results := make([]R, len(items))
	Each(len(items), func(i int) { results[i] = convert(items[i]) })
	return results
}
