package source

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestRows(t *testing.T) {
	b := newBook(t)
	b.fill("Sheet1", [][]any{{"읽어 주세요"}, {"한 줄에 한 사람씩 적습니다."}})
	b.fill("명단", [][]any{{"수료자 명단"}, {"이름", "번호"}, {"김가나", 1}, {}, {"이다라", 1e17}, {"박마바", 3}})
	const first, last = " 이름=김가나|번호=1", " 이름=박마바|번호=3"
	for _, tt := range []struct {
		file, data   string
		want, unread []string
	}{
		{"a.xlsx", string(b.bytes()), []string{"3" + first, "5 bad", "6" + last}, []string{"Sheet1!1:2"}},
		{"a.csv", "이름,번호\n\"김가나\n\",1\n\n이다라,1,200\n박마바,3", []string{"2" + first, "4 bad", "5" + last}, nil},
		{"a.json", `[{"이름": "김가나", "번호": 1},` + "\n7,\n" + `{"이름": "박마바", "번호": 3}]`, []string{"1" + first, "2 bad", "3" + last}, nil},
		{"a.yaml", "명단:\n- 이름: 김가나\n  번호: 1\n- {a: 1, a: 2}", []string{"2" + first, "4 bad"}, nil},
		{"a.txt", "이름: 김가나\n번호: 1", []string{"1" + first}, nil},
	} {
		rows, err := ParseRows(tt.file, []byte(tt.data))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for rows.Next() {
			text := spell(rows.Record())
			if err := rows.RowErr(); err != nil && strings.HasPrefix(err.Error(), tt.file) {
				text += "bad"
			}
			got = append(got, fmt.Sprint(rows.Line(), " ", text))
		}
		if !slices.Equal(got, tt.want) || rows.Len() != len(got) || !slices.Equal(rows.Unread(), tt.unread) {
			t.Errorf("%s: got %q of %d, unread %q; want %q, %q", tt.file, got, rows.Len(), rows.Unread(), tt.want, tt.unread)
		}
	}
}

// BenchmarkRows reads 30,000 rows, and reports the memory that open rows hold.
func BenchmarkRows(b *testing.B) {
	cells := [][]any{{"번호", "이름", "소속", "전화", "주소", "금액"}}
	for i := range 30_000 {
		cells = append(cells, []any{i, fmt.Sprint("김가나", i), "총무과", fmt.Sprintf("010-5550-%04d", i%1e4), fmt.Sprint("가나시 다라로 ", i), i * 100})
	}
	var csv []byte
	for _, row := range cells {
		csv = fmt.Appendf(csv, "%v,%v,%v,%v,%v,%v\n", row...)
	}
	book := newBook(b)
	book.fill("Sheet1", cells)
	for name, data := range map[string][]byte{"a.csv": csv, "a.xlsx": book.bytes()} {
		b.Run(name, func(b *testing.B) {
			var rows *Rows
			for b.Loop() {
				var err error
				if rows, err = ParseRows(name, data); err != nil {
					b.Fatal(err)
				}
				for rows.Next() {
				}
			}
			held := liveHeap()
			runtime.KeepAlive(rows)
			b.ReportMetric((held-liveHeap())/1e6, "MB-held")
			b.ReportMetric(float64(len(csv))/1e6, "MB-text")
		})
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // empties the pools
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
