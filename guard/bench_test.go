package guard

import "testing"

// These benchmarks are for profiles. tools/bench has the comparisons.

func BenchmarkOrdinary(b *testing.B) {
	b.ReportAllocs()
	Outgoing(ordinary)
	for b.Loop() {
		Outgoing(ordinary)
	}
}

func BenchmarkLabelled(b *testing.B) {
	set := sharedSet(b, "messages.jsonl")
	for b.Loop() {
		for _, m := range set {
			Mask(m.Text, Scan(m.Text))
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(set)), "ns/op")
}
