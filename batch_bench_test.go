package seogi

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seogi/seogi/internal/safefile"
)

// BenchmarkBatch times a batch of 3,000, and then merely writing as many files
// of that size as safely, on as many goroutines. "x-writing" is the ratio.
func BenchmarkBatch(b *testing.B) {
	const rows = 3000
	for _, format := range []string{"hwp", "hwpx"} {
		b.Run(format, func(b *testing.B) {
			document := readBatchForm(b, format)
			var writing time.Duration
			for b.Loop() {
				dir := b.TempDir()
				result, err := Batch(b.Context(), document, BatchJob{Rows: people(rows), Dir: dir}, nil)
				if err != nil {
					b.Fatal(err)
				}
				b.StopTimer()
				writing += timeWriting(b, filepath.Join(dir, result.Rows[0].File), rows)
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*rows), "µs/row")
			b.ReportMetric(b.Elapsed().Seconds()/writing.Seconds(), "x-writing")
		})
	}
}

func timeWriting(b *testing.B, sample string, files int) time.Duration {
	b.Helper()
	content, err := os.ReadFile(sample)
	if err != nil {
		b.Fatal(err)
	}
	dir, started := b.TempDir(), time.Now()
	var writers errgroup.Group
	writers.SetLimit(2 * runtime.GOMAXPROCS(0))
	for i := range files {
		writers.Go(func() error { return safefile.Create(filepath.Join(dir, strconv.Itoa(i)), content) })
	}
	if err := writers.Wait(); err != nil {
		b.Fatal(err)
	}
	return time.Since(started)
}
