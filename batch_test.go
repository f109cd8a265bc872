package seogi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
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

// companies are rows for the example form, one for each name.
func companies(names ...string) iter.Seq[Row] {
	var rows []Row
	for i, name := range names {
		rows = append(rows, Row{Line: i + 2, Data: form.Record{{Key: "회사명", Value: name}, {Key: "대표자", Value: personName(i)}}})
	}
	return slices.Values(rows)
}

func runBatch(t *testing.T, document []byte, job BatchJob, opts *Options) *BatchResult {
	t.Helper()
	result, err := Batch(t.Context(), document, job, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func openDocument(t *testing.T, elem ...string) *hwp.Document {
	t.Helper()
	doc, err := hwp.Open(filepath.Join(elem...))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func wholeText(doc *hwp.Document) string {
	var text strings.Builder
	for _, place := range doc.Places() {
		text.WriteString(place.Text() + "\n")
	}
	return text.String()
}

func noticeCodes(notices []form.Notice) (codes []string) {
	for _, n := range notices {
		codes = append(codes, n.Code)
	}
	return codes
}

func TestBatchGivesEachRowASoundFile(t *testing.T) {
	rows := 12
	if os.Getenv("SEOGI_LONG") != "" {
		rows = 3000
	}
	for format, name := range batchForms {
		dir := t.TempDir()
		result := runBatch(t, readBatchForm(t, format), BatchJob{Rows: people(rows), Dir: dir, Name: "{이름}"}, nil)
		var pairs []peer.Pair
		for i, row := range result.Rows {
			text := wholeText(openDocument(t, dir, row.File))
			if row.Status != form.StatusSuccess || !strings.Contains(text, personName(i)) || strings.Contains(text, personName(i+1)) {
				t.Fatalf("%s: %+v does not hold its own name alone", format, row)
			}
			pairs = append(pairs, peer.Pair{Out: filepath.Join(dir, row.File), In: peer.Shared(t, "forms", "cases", name, "form."+format)})
		}
		if files, _ := filepath.Glob(filepath.Join(dir, "*."+format)); len(files) != rows {
			t.Errorf("%s: %d files for %d rows", format, len(files), rows)
		}
		for path, faults := range peer.Faults(t, pairs...) {
			t.Errorf("%s: %q", path, faults)
		}
	}
}

func TestBatchKeepsNoDocumentInMemory(t *testing.T) {
	const rows = 120
	document, _ := readExample(t)
	live := map[int]int64{}
	runBatch(t, document, BatchJob{Rows: companies(slices.Repeat([]string{"가나상사"}, rows)...), Dir: t.TempDir()}, &Options{Progress: func(p Progress) {
		if p.Done == 0 && p.Total == rows || p.Done == rows {
			var stats runtime.MemStats
			runtime.GC()
			runtime.GC() // the second empties the pools of compressors
			runtime.ReadMemStats(&stats)
			live[p.Done] = int64(stats.HeapAlloc)
		}
	}})
	if grown := live[rows] - live[0]; grown > int64(rows*len(document))/2 {
		t.Errorf("the heap grew by %d bytes over %d documents of %d", grown, rows, len(document))
	}
}

func TestBatchNamesAndBadRows(t *testing.T) {
	document, _ := readExample(t)
	dir := t.TempDir()
	mine := filepath.Join(dir, "가나.hwpx")
	if err := os.WriteFile(mine, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	rows := slices.Collect(companies("가나", "가나", "../../밖", "CON", "Abc", "aBC", "=1+1"))
	rows = slices.Insert(rows, 2, Row{Line: 20, Err: errors.New("torn")}, Row{Line: 21, Data: form.Record{{Key: "혈액형", Value: "A"}}})
	common := form.Record{{Key: "홈페이지", Value: "www.example.com"}, {Key: "대표자", Value: "박공통"}}
	result := runBatch(t, document, BatchJob{Rows: slices.Values(rows), Dir: dir, Name: "{회사명}", Common: common[:1]}, nil)

	var files []string
	for _, row := range result.Rows {
		files = append(files, strings.TrimSuffix(row.File, ".hwpx"))
	}
	if want := []string{"가나-2", "가나-3", "", "", "_.._밖", "_CON", "Abc", "aBC-2", "=1+1"}; !slices.Equal(files, want) {
		t.Errorf("files %q, want %q", files, want)
	}
	if kept, _ := os.ReadFile(mine); string(kept) != "mine" {
		t.Error("a file that was there is overwritten")
	}
	if !strings.Contains(wholeText(openDocument(t, dir, "Abc.hwpx")), "www.example.com") {
		t.Error("the common data is missing")
	}
	ledger, _ := os.ReadFile(result.Ledger)
	for _, line := range []string{"2,success,가나-2.hwpx,", "20,failed,,torn,bad-row", "21,failed,,", ",'=1+1.hwpx,"} {
		if !bytes.Contains(ledger, []byte(line)) {
			t.Errorf("the ledger lacks %q:\n%s", line, ledger)
		}
	}

	dir = t.TempDir()
	result = runBatch(t, document, BatchJob{Rows: companies("가나"), Dir: dir, Common: common}, nil)
	if text := wholeText(openDocument(t, dir, result.Rows[0].File)); strings.Contains(text, "박공통") {
		t.Error("the common data won over the row's")
	}
}

func TestInterruptedBatchResumesWithoutAskingAgain(t *testing.T) {
	document, _ := readExample(t)
	rows := 20 + 12*runtime.GOMAXPROCS(0) // more than are under way at once
	job := BatchJob{Rows: companies(slices.Repeat([]string{"가나상사"}, rows)...), Dir: t.TempDir(), Name: "{회사명}"}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	asked := 0
	opts := &Options{Threshold: 1, Asker: askerFunc(func(Question) Answer { asked++; return Answer{Choice: 1} }), Progress: func(p Progress) {
		if p.Done == 3 {
			cancel()
		}
	}}
	stopped, err := Batch(ctx, document, job, opts)
	if !errors.Is(err, context.Canceled) || stopped.Rows[rows-1].Status != form.StatusSkipped || asked == 0 || asked >= rows {
		t.Fatalf("after %d questions: %v", asked, err)
	}
	before, _ := filepath.Glob(filepath.Join(job.Dir, "*.hwpx"))
	for _, path := range before {
		openDocument(t, path)
	}

	asked = 0
	resumed := 0
	for _, row := range runBatch(t, document, job, opts).Rows {
		if row.Resumed {
			resumed++
		}
	}
	entries, _ := os.ReadDir(job.Dir)
	if resumed != len(before) || asked > 0 || len(entries) != rows+2 { // with the ledger and the journal
		t.Errorf("resumed %d of %d, asked %d questions, and left %d files for %d rows", resumed, len(before), asked, len(entries), rows)
	}
}

func TestChangedBatchIsReplacedOnlyOnRequest(t *testing.T) {
	document, _ := readExample(t)
	job := BatchJob{Rows: companies("가", "나"), Dir: t.TempDir(), Name: "{회사명}"}
	runBatch(t, document, job, nil)
	if _, err := Batch(t.Context(), document, job, &Options{Seal: sealFile(t)}); !errors.Is(err, ErrBatchChanged) {
		t.Errorf("with a seal: %v", err)
	}
	job.Rows = companies("다")
	if _, err := Batch(t.Context(), document, job, nil); !errors.Is(err, ErrBatchChanged) {
		t.Errorf("with other rows: %v", err)
	}
	if err := os.WriteFile(filepath.Join(job.Dir, "나.hwpx"), []byte("edited"), 0o600); err != nil {
		t.Fatal(err)
	}
	job.Replace = true
	runBatch(t, document, job, nil)
	files, _ := filepath.Glob(filepath.Join(job.Dir, "*.hwpx"))
	if want := []string{filepath.Join(job.Dir, "나.hwpx"), filepath.Join(job.Dir, "다.hwpx")}; !slices.Equal(files, want) {
		t.Errorf("files %q, want %q", files, want)
	}
}

func TestPreviewBatchShowsWhatBatchWrites(t *testing.T) {
	document, _ := readExample(t)
	rows, _, err := ParseRows("명단.csv", []byte("회사명,대표자,홈페이지\n가나상사,김가나,a.example.com\n가나상사,이다라,b.example.com\n마바상사,박마바,c.example.com\n"))
	if err != nil {
		t.Fatal(err)
	}
	job := BatchJob{Rows: rows, Dir: filepath.Join(t.TempDir(), "out"), Name: "{회사명}"}
	preview, err := PreviewBatch(t.Context(), document, job, 2, nil)
	if err != nil || preview.Count != 3 || len(preview.Rows) != 2 {
		t.Fatalf("got %+v, %v", preview, err)
	}
	if _, err := os.Stat(job.Dir); err == nil {
		t.Error("a preview made the folder")
	}
	job.Plan = preview.Plan
	for i, row := range runBatch(t, document, job, nil).Rows[:2] {
		written, _ := os.ReadFile(filepath.Join(job.Dir, row.File))
		if row.File != preview.Rows[i].File || !bytes.Equal(written, preview.Rows[i].Document) {
			t.Errorf("%s is not the preview's %s", row.File, preview.Rows[i].File)
		}
	}
}

func TestBatchNeverSealsANameThatVaries(t *testing.T) {
	document, _ := readExample(t)
	rows := slices.Collect(companies("가나상사", "다라상사"))
	for _, varies := range []bool{true, false} {
		if !varies {
			rows[1].Data = rows[0].Data
		}
		preview, err := PreviewBatch(t.Context(), document, BatchJob{Rows: slices.Values(rows)}, 1, &Options{Seal: sealFile(t)})
		if err != nil {
			t.Fatal(err)
		}
		if row := preview.Rows[0]; (countPictures(t, row.Document) == 0) != varies || (len(row.Notices) > 0) != varies {
			t.Errorf("varies %v: %d seals, notices %v", varies, countPictures(t, row.Document), row.Notices)
		}
	}
}

func TestBatchGivesEachRowItsOwnPhoto(t *testing.T) {
	rows := slices.Collect(people(5))
	rows[4].Data = rows[3].Data
	photos := fstest.MapFS{
		personName(0) + ".PNG": {Data: sealFile(t)},
		personName(1) + ".jpg": {Data: []byte("not a picture")},
		personName(3) + ".png": {Data: sealFile(t)},
	}
	preview, err := PreviewBatch(t.Context(), readBatchForm(t, "hwp"), BatchJob{Rows: slices.Values(rows), Photos: photos, PhotoName: "{이름}.jpg"}, 5, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"", "photo-unreadable", "photo-missing", "photo-ambiguous", "photo-ambiguous"} {
		row := preview.Rows[i]
		if got := strings.Join(noticeCodes(row.Notices), " "); got != want || (countPictures(t, row.Document) == 1) != (want == "") {
			t.Errorf("row %d: %q with %d pictures, want %q", i, got, countPictures(t, row.Document), want)
		}
	}
}

func TestMergedBatchPassesTheSecondOpinions(t *testing.T) {
	const rows = 3
	var pairs []peer.Pair
	var paths []string
	for format := range batchForms {
		dir := t.TempDir()
		result := runBatch(t, readBatchForm(t, format), BatchJob{Rows: people(rows), Dir: dir, Merge: true}, &Options{Photo: sealFile(t)})
		var want strings.Builder
		for _, row := range result.Rows {
			want.WriteString(wholeText(openDocument(t, dir, row.File)))
		}
		if wholeText(openDocument(t, result.Merged)) != want.String() {
			t.Errorf("%s: the merged text is not that of the rows in order", format)
		}
		first := filepath.Join(dir, result.Rows[0].File)
		pairs, paths = append(pairs, peer.Pair{Out: result.Merged, In: first}), append(paths, result.Merged, first)
	}
	for path, faults := range peer.Faults(t, pairs...) {
		t.Errorf("%s: %q", path, faults)
	}
	verdicts := peer.Open(t, paths...)
	for _, pair := range pairs {
		if got, want := verdicts[pair.Out], (peer.Verdict{Pages: rows * verdicts[pair.In].Pages}); got != want || got.Pages == 0 {
			t.Errorf("%s: %+v, want %+v", pair.Out, got, want)
		}
	}
}
