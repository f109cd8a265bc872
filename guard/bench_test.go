package guard

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func BenchmarkOrdinary(b *testing.B) {
	b.ReportAllocs()
	Outgoing(ordinary)
	for b.Loop() {
		Outgoing(ordinary)
	}
}

// BenchmarkLabelled finds and masks, as tools/bench has the peers do.
func BenchmarkLabelled(b *testing.B) {
	set := sharedSet(b, "messages.jsonl")
	fastest := time.Hour
	for b.Loop() {
		start := time.Now()
		for _, m := range set {
			Mask(m.Text, Scan(m.Text))
		}
		fastest = min(fastest, time.Since(start))
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(set)), "ns/op")
	b.ReportMetric(float64(fastest)/float64(len(set)), "fastest-ns/op")
}

// BenchmarkLength shows that the rate does not fall as the text grows.
func BenchmarkLength(b *testing.B) {
	for _, c := range [][2]string{
		{"prose", ordinary + " "},
		{"findings", "계좌 110-123-456789 전화 010-1234-5678 nada@example.com\n"},
		{"digits", "1234567890"},
		{"spaced", "1 2 3 4 5 6 7 "},
		{"groups", "4820 1937 5521 "},
		{"hyphens", "12-"},
		{"spelled", "일이삼사 "},
		{"labels", "pw:비번 \"a@"},
		{"table", "계좌번호,비밀번호\n79420188311,sunflower\n"},
	} {
		for _, size := range []int{100_000, 1_000_000, 10_000_000} {
			b.Run(fmt.Sprintf("%s/%d", c[0], size), func(b *testing.B) {
				text := strings.Repeat(c[1], size/len(c[1]))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					Scan(text)
				}
			})
		}
	}
}
