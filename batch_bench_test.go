package seogi

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/safefile"
)

// batchForms are forms of the corpus that ask for a person, by format.
var batchForms = map[string]string{"hwp": "job-application-basic", "hwpx": "committee-appointment-certificate"}

func readBatchForm(t testing.TB, format string) []byte {
	t.Helper()
	document, err := os.ReadFile(peer.Shared(t, "forms", "cases", batchForms[format], "form."+format))
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func personName(i int) string {
	syllables := []rune("가나다라마바사아자차")
	return "김" + string(syllables[i/10%10]) + string(syllables[i%10])
}

// people are n invented rows. Every hundredth has the same name.
func people(n int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		for i := range n {
			row := Row{Line: i + 2, Data: form.Record{
				{Key: "이름", Value: personName(i)},
				{Key: "생년월일", Value: time.Date(1960, 1, 1+i%15000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)},
				{Key: "주소", Value: fmt.Sprintf("서울특별시 가나구 다라로 %d", i+1)},
				{Key: "휴대폰", Value: fmt.Sprintf("010-0000-%04d", i%10000)},
				{Key: "작성일", Value: "2027-03-15"},
			}}
			if !yield(row) {
				return
			}
		}
	}
}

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
