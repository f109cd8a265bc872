package seogi

import "testing"

// BenchmarkBatch is for profiles. tools/bench has the comparisons.
func BenchmarkBatch(b *testing.B) {
	const rows = 1000
	for format := range batchForms {
		b.Run(format, func(b *testing.B) {
			document := readBatchForm(b, format)
			for b.Loop() {
				if _, err := Batch(b.Context(), document, BatchJob{Rows: people(rows), Dir: b.TempDir()}, nil); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*rows), "µs/row")
		})
	}
}
