// Package capped lets tests hand in files that are made to exhaust a reader,
// under a cap on memory and time.
package capped

import (
	"fmt"
	"runtime/metrics"
	"sync"
	"testing"
	"time"
)

// processorCap is in processor time, which a busy machine does not stretch.
const processorCap = 10 * time.Second * slowdown

// Run fails the test if work allocates over so many MiB in all, or takes over ten
// seconds of processor time. Work that runs away ends the whole test program,
// since a goroutine cannot be stopped. The counts are those of the process, so
// the test must not be parallel.
func Run(t *testing.T, mebibytes int, work func()) {
	t.Helper()
	mebibytes *= bloat
	bytesBefore, timeBefore := allocated(), processorTime()
	used := func() (int, time.Duration) {
		return int((allocated() - bytesBefore) >> 20), processorTime() - timeBefore
	}

	var watching sync.WaitGroup
	defer watching.Wait()
	done := make(chan struct{})
	defer close(done)
	watching.Go(func() {
		for ticks := time.Tick(20 * time.Millisecond); ; {
			select {
			case <-done:
				return
			case <-ticks:
			}
			if memory, took := used(); memory > mebibytes+1024 || took > 2*processorCap {
				panic(fmt.Sprintf("%s has run away, at %d MiB and %v", t.Name(), memory, took))
			}
		}
	})

	work()
	memory, took := used()
	t.Logf("%d MiB, %v", memory, took.Round(time.Millisecond))
	if memory > mebibytes || took > processorCap {
		t.Errorf("that is over the cap of %d MiB and %v", mebibytes, processorCap)
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
