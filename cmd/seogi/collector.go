package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// headroom is the least that the heap may grow by between two collections.
	headroom = 24 << 20
	// smallestHeap is what the runtime takes any smaller heap for.
	smallestHeap = 4 << 20
)

// paceCollector keeps small heaps from being collected all the time, as they are
// when that happens at each doubling. Unlike a higher GOGC, it costs a large heap nothing.
func paceCollector(live uint64) {
	debug.SetGCPercent(int(max(100*headroom/max(live, smallestHeap), 100)))
	// Nothing refers to this object, so its cleanup follows the next collection.
	runtime.AddCleanup(new(*byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
