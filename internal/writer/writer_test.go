package writer

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
)

// Places of the example form.
const (
	narrowCell = "t1:C1"
	otherCell  = "t1:E1"
	wideCell   = "t1:C3"
	tallCell   = "t2:B3"
	lastRow    = "t3:B4"
	bodyLine   = "p12"
)

// A bench is the example form with blanks and a plan that a test makes by hand.
type bench struct {
	*testing.T
	doc *hwp.Document
	Job
}

func newBench(t *testing.T) *bench {
	t.Helper()
	source, err := os.ReadFile("../../examples/참가신청서.hwpx")
	if err != nil {
		t.Fatal(err)
	}
	b := &bench{T: t, Job: Job{Analysis: &form.Analysis{}, Plan: &form.Plan{}}}
	b.doc = b.parse(source)
	return b
}

func (b *bench) check(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) parse(data []byte) *hwp.Document {
	b.Helper()
	doc, err := hwp.Parse(data)
	b.check(err)
	return doc
}

func (b *bench) place(at string) hwp.Place {
	b.Helper()
	place, err := b.doc.Place(at)
	b.check(err)
	return place
}

func (b *bench) paragraph(at string) *hwp.Paragraph { return b.place(at).Paragraphs()[0] }

// print changes the form's own text at a place.
func (b *bench) print(at, text string, restyle func(*hwp.CharShape)) {
	p := b.paragraph(at)
	look := p.ShapeAt(0)
	if restyle != nil {
		restyle(&look)
	}
	b.check(p.Replace(0, len(p.Text()), text, hwp.WithShape(look)))
}

// plan adds a blank over the first occurrence of gap, and an entry for it.
func (b *bench) plan(at, gap string, mode form.Mode, value string) *form.Entry {
	text := b.paragraph(at).Text()
	start := len(text)
	if gap != "" {
		start = strings.Index(text, gap)
	}
	id := fmt.Sprintf("%s#%d", at, len(b.Analysis.Blanks))
	b.Analysis.Blanks = append(b.Analysis.Blanks, form.Blank{
		ID: id, At: at, Kind: form.KindCell, Expects: form.Expectation{Type: form.TypeText},
		Gaps: []form.Gap{{Start: start, End: start + len(gap), Text: gap, Mode: mode}},
	})
	b.Plan.Entries = append(b.Plan.Entries, form.Entry{Blank: id, Value: &value, Confidence: 1})
	return &b.Plan.Entries[len(b.Plan.Entries)-1]
}

// write runs the job. From then on the bench shows the filled document.
func (b *bench) write(save func(*hwp.Document) ([]byte, error)) *Result {
	b.Helper()
	var err error
	b.Source, err = b.doc.Bytes()
	b.check(err)
	result, err := write(b.Context(), b.Job, save)
	b.check(err)
	if result.Document != nil {
		b.doc = b.parse(result.Document)
	}
	return result
}

var faithfully = (*hwp.Document).Bytes

func (b *bench) want(at, text string) {
	b.Helper()
	if got := b.place(at).Text(); got != text {
		b.Errorf("%s holds %q, want %q", at, got, text)
	}
}

func (b *bench) wantEnds(result *Result, want ...string) {
	b.Helper()
	var got []string
	for _, o := range result.Outcomes {
		got = append(got, strings.TrimSpace(fmt.Sprint(o.Status, " ", o.Attempts, " ", o.Code)))
	}
	if !slices.Equal(got, want) {
		b.Errorf("outcomes are %q, want %q", got, want)
	}
}

func warned(result *Result, code string) bool {
	return slices.ContainsFunc(result.Warnings, func(n form.Notice) bool { return n.Code == code })
}

func TestGapsOfOneLineAreWrittenTogether(t *testing.T) {
	b := newBench(t)
	b.print(bodyLine, "성명:        소속:______ 끝", nil)
	b.plan(bodyLine, "______", form.ModeSpace, "영업")
	b.plan(bodyLine, "        ", form.ModeSpace, "김가")
	b.wantEnds(b.write(faithfully), "success 1", "success 1")
	b.want(bodyLine, "성명: 김가   소속: 영업_ 끝")
	if p := b.paragraph(bodyLine); !p.ShapeAt(strings.Index(p.Text(), "영업")).Underline {
		t.Error("the value on underscores is not underlined")
	}
}

func TestSpacesAreBorrowedRatherThanWrap(t *testing.T) {
	b := newBench(t)
	indent := strings.Repeat(" ", 16)
	b.print(narrowCell, indent+"갑 (인)", nil)
	b.plan(narrowCell, "갑", form.ModeExact, "남궁가나다")
	result := b.write(faithfully)
	text := b.place(narrowCell).Text()
	if strings.HasPrefix(text, indent) || !strings.HasSuffix(text, "  남궁가나다 (인)") || warned(result, "row-grows") {
		t.Errorf("got %q with warnings %v", text, result.Warnings)
	}
}

func TestValueIsInPlainInk(t *testing.T) {
	for _, value := range []string{"김가나", "홍길동"} {
		b := newBench(t)
		b.print(wideCell, "홍길동", func(s *hwp.CharShape) { s.Color, s.Italic, s.Spacing, s.Size = hwp.Color{B: 255}, true, 30, 200 })
		b.plan(wideCell, "홍길동", form.ModeCell, value)
		b.Analysis.Blanks[0].Sample = "홍길동"
		b.wantEnds(b.write(faithfully), "success 1")
		if s := b.paragraph(wideCell).ShapeAt(0); s.Color != (hwp.Color{}) || s.Italic || s.Spacing != 0 || s.Size != usualSize {
			t.Errorf("%s is written in %+v", value, s)
		}
	}
}

func TestLongValueIsShrunkOrFlagged(t *testing.T) {
	for _, c := range []struct {
		letters        int
		shrunk, warned bool
	}{{5, false, false}, {14, true, false}, {80, true, true}} {
		b := newBench(t)
		size := b.paragraph(narrowCell).ShapeAt(0).Size
		b.plan(narrowCell, "", form.ModeCell, strings.Repeat("가", c.letters))
		result := b.write(faithfully)
		got := b.paragraph(narrowCell).ShapeAt(0).Size
		if got < size != c.shrunk || got < size*8/10 || warned(result, "row-grows") != c.warned {
			t.Errorf("%d letters: size %d of %d, warnings %v", c.letters, got, size, result.Warnings)
		}
	}
}

func TestValueGoesBelowItsLabelOnlyWhereThereIsRoom(t *testing.T) {
	b := newBench(t)
	for _, at := range []string{tallCell, wideCell} {
		b.print(at, "성명", nil)
		b.plan(at, "", form.ModeBelow, "김가나")
	}
	b.write(faithfully)
	b.want(tallCell, "성명\n김가나")
	b.want(wideCell, "성명  김가나")
}

func TestEmptyParagraphsKeepACellsHeight(t *testing.T) {
	b := newBench(t)
	b.check(b.paragraph(wideCell).Cell().SetText("\n\n\n\n"))
	b.plan(wideCell, "", form.ModeCell, "서울")
	b.write(faithfully)
	b.want(wideCell, "\n\n서울\n\n")
}

func TestFieldIsFilled(t *testing.T) {
	b := newBench(t)
	field := b.doc.Fields()[0]
	b.plan(field.Paragraph().Address(), field.Text(), form.ModeField, "가나다관")
	b.write(faithfully)
	field = b.doc.Fields()[0]
	if s := field.Paragraph().ShapeAt(0); !field.Filled() || field.Text() != "가나다관" || s.Italic || s.Color != (hwp.Color{}) {
		t.Errorf("the field holds %q in %+v, filled: %v", field.Text(), s, field.Filled())
	}
}

func TestCheckBoxObjectIsTicked(t *testing.T) {
	b := newBench(t)
	var err error
	b.doc, err = hwp.Open(peer.Shared(t, "documents", "8436d745a7.hwp"))
	b.check(err)
	places := b.doc.Places()
	at := places[slices.IndexFunc(places, func(p hwp.Place) bool { return len(p.Paragraphs()[0].Boxes()) > 0 })].Address()
	box := b.paragraph(at).Boxes()[0]
	b.check(box.Set(false))
	start, end := box.Range()
	b.plan(at, b.paragraph(at).Text()[start:end], form.ModeCheckBox, "✓")
	b.wantEnds(b.write(faithfully), "success 1")
	if !b.paragraph(at).Boxes()[0].Checked() {
		t.Error("the tick is not in the saved file")
	}
}

func TestRowsAreAddedAndNumbered(t *testing.T) {
	b := newBench(t)
	b.plan(lastRow, "", form.ModeCell, "셋째")
	b.plan(lastRow, "", form.ModeCell, "여섯째").AddedRow = 3
	b.plan(lastRow, "", form.ModeCell, "넷째").AddedRow = 1
	result := b.write(faithfully)
	for at, text := range map[string]string{"t3:B4": "셋째", "t3:B5": "넷째", "t3:B6": "", "t3:B7": "여섯째", "t3:A5": "4", "t3:A7": "6"} {
		b.want(at, text)
	}
	if o := result.Outcomes[1]; o.At != lastRow || !slices.Equal(o.Places, []string{"t3:B7"}) || !warned(result, "rows-added") {
		t.Errorf("got %+v with warnings %v", o, result.Warnings)
	}
}

func TestTableThatOutgrowsItsPageSplits(t *testing.T) {
	b := newBench(t)
	b.plan(lastRow, "", form.ModeCell, "끝").AddedRow = 60
	b.write(faithfully)
	if !b.doc.Tables()[3].Splits() {
		t.Error("the table would run off its page")
	}
}

func TestRowNumbersKeepTheirStyle(t *testing.T) {
	for text, want := range map[string]string{"3": "5", "08": "10", "2.": "4.", "(1)": "(3)", "③": "⑤", "⑲": "21"} {
		if number, ok := readRowNumber(text); !ok || number.plus(2) != want {
			t.Errorf("two after %s is not %s: %+v", text, want, number)
		}
	}
}

func TestEntriesThatCannotBeWritten(t *testing.T) {
	b := newBench(t)
	b.plan(narrowCell, "", form.ModeCell, "가\x01나")
	b.plan(narrowCell, "", form.ModeCell, "둘째")
	b.plan(otherCell, "", form.ModeCell, "")
	b.plan(wideCell, "", form.ModeCell, "값").Blank = "t9:Z9#0"
	missing := b.plan(tallCell, "", form.ModeCell, "")
	missing.Value, missing.Keys = nil, []string{"없음"}
	b.plan(bodyLine, "", form.ModeSpace, "값").AddedRow = 1
	b.plan(lastRow, "", form.ModeCell, "값").AddedRow = maxAddedRows + 1
	result := b.write(faithfully)
	b.wantEnds(result, "success 1", "failed 0 conflict", "skipped 0 no-change", "failed 0 unknown-blank",
		"skipped 0 missing-key", "failed 0 bad-row", "failed 0 bad-row")
	b.want(narrowCell, "가나")
	if !warned(result, "control-characters") {
		t.Errorf("no warning of the dropped character in %v", result.Warnings)
	}
}

// sabotage saves with a fault, for the first few times that narrowCell is filled.
func sabotage(times int, fault func(copied *hwp.Document) error) func(*hwp.Document) ([]byte, error) {
	return func(doc *hwp.Document) ([]byte, error) {
		saved, err := doc.Bytes()
		if place, _ := doc.Place(narrowCell); err != nil || place.Text() == "" || times == 0 {
			return saved, err
		}
		times--
		copied, err := hwp.Parse(saved)
		if err != nil {
			return nil, err
		}
		if err := fault(copied); err != nil {
			return nil, err
		}
		return copied.Bytes()
	}
}

func TestReadingBackCatchesFaults(t *testing.T) {
	const always = 99
	lose := func(d *hwp.Document) error { return d.Tables()[1].At(0, 2).SetText("") }
	stray := func(d *hwp.Document) error { return d.Tables()[3].At(0, 0).SetText("엉뚱") }
	ruin := func(*hwp.Document) error { return errors.New("ruined") }
	for _, c := range []struct {
		name       string
		save       func(*hwp.Document) ([]byte, error)
		end, holds string
	}{
		{"lost twice", sabotage(2, lose), "success 3", "가나다"},
		{"always lost", sabotage(always, lose), "failed 4 read-back", ""},
		{"another place changes", sabotage(always, stray), "failed 4 side-effect", ""},
		{"unreadable", sabotage(always, ruin), "failed 4 unreadable", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := newBench(t)
			b.plan(narrowCell, "", form.ModeCell, "가나다")
			b.plan(otherCell, "", form.ModeCell, "김가나")
			b.wantEnds(b.write(c.save), c.end, "success 1")
			b.want(narrowCell, c.holds)
			b.want(otherCell, "김가나")
			b.want("t3:A1", "번호")
		})
	}
}

func TestModesAndCheckpoints(t *testing.T) {
	strategy := &form.Strategy{Tables: []form.TableStrategy{{Table: 3, Checkpoint: true}, {Table: 2}, {Table: 1}}}
	for _, c := range []struct {
		mode     form.WriteMode
		strategy *form.Strategy
		// want is how many places are written before each reading back.
		want []int
	}{
		{form.WriteBatch, nil, []int{4}},
		{form.WriteStep, nil, []int{2, 3, 4}},
		{form.WriteCareful, nil, []int{1, 2, 3, 4}},
		{form.WriteBatch, strategy, []int{1, 4}},
		{form.WriteStep, strategy, []int{1, 2, 4}},
	} {
		b := newBench(t)
		for _, at := range []string{narrowCell, tallCell, lastRow, otherCell} {
			b.plan(at, "", form.ModeCell, "값")
		}
		var got []int
		done := 0
		b.Mode, b.Plan.Strategy, b.Progress = c.mode, c.strategy, func(n, _ int) { done = n }
		b.write(func(doc *hwp.Document) ([]byte, error) {
			got = append(got, done+1)
			return doc.Bytes()
		})
		if !slices.Equal(got, c.want) {
			t.Errorf("%s, strategy %v: read back after %v, want %v", c.mode, c.strategy != nil, got, c.want)
		}
	}
}

func TestCancelledJobGivesNoDocument(t *testing.T) {
	b := newBench(t)
	b.plan(narrowCell, "", form.ModeCell, "값")
	b.Parsed = b.doc
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if result, err := Write(ctx, b.Job); result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", result, err)
	}
}
