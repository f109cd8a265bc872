package source

import (
	"encoding/xml"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// A book is a workbook written by excelize, which shares no code with the reader.
type book struct {
	*excelize.File
	t testing.TB
}

func newBook(t testing.TB) book { return book{excelize.NewFile(), t} }

func (b book) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// fill writes rows from A1 down, and merges ranges such as A1:B2.
func (b book) fill(sheet string, rows [][]any, merges ...string) {
	_, err := b.NewSheet(sheet)
	b.must(err)
	for i, row := range rows {
		b.must(b.SetSheetRow(sheet, position{i + 1, 0}.String(), &row))
	}
	for _, merge := range merges {
		first, last, _ := strings.Cut(merge, ":")
		b.must(b.MergeCell(sheet, first, last))
	}
}

func (b book) format(cell string, style *excelize.Style) {
	id, err := b.NewStyle(style)
	b.must(err)
	b.must(b.SetCellStyle("Sheet1", cell, cell, id))
}

func (b book) bytes() []byte {
	buffer, err := b.WriteToBuffer()
	b.must(err)
	return buffer.Bytes()
}

func (b book) want(want string) {
	b.t.Helper()
	record, err := Parse("명단.xlsx", b.bytes())
	if got := spell(record); err != nil || got != want {
		b.t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestNumberFormats(t *testing.T) {
	for _, tt := range []struct {
		value any
		code  string
		want  string
	}{
		{9001011234567, "General", "9001011234567"},
		{0.30000000000000004, "General", "0.3"},
		{0.00001, "General", "0.00001"},
		{123456789012345, "0.00E+00", "123456789012345"},
		{"12345678901234567890", "@", "12345678901234567890"},
		{true, "General", "true"},
		{6236, "00000", "06236"},
		{1055500101, `000\-0000\-0000`, "010-5550-0101"},
		{101013234567, "000000-0000000", "010101-3234567"},
		{25550100, `[<=9999999]###\-####;\(0#\)\ ###\-####`, "(02) 555-0100"},
		{7, `"제"000"호"`, "제007호"},
		{33333.333, "#,##0", "33,333"},
		{1.005, "0.00", "1.01"},
		{3.5, "0.00", "3.50"},
		{0.125, "0.0%", "12.5%"},
		{1200, `#,##0"원"`, "1,200원"},
		{1200000, `#,##0,"천원"`, "1,200천원"},
		{1200, `[$₩-412]#,##0`, "1,200"},
		{1200, `"$"#,##0.00`, "$1,200.00"},
		{-1200, `#,##0_);[Red]\(#,##0\)`, "-1,200"},
		{0, `_-* #,##0_-;\-* #,##0_-;_-* "-"_-;_-@_-`, "0"},
		{1200, `[DBNum4][$-412]General`, "1200"},
		{46086, "m/d/yy", "2026-03-05"},
		{46086, `yyyy"년" m"월" d"일" aaaa`, "2026-03-05"},
		{46086, "yyyy.mm", "2026-03"},
		{46086.604166666664, "yyyy-mm-dd hh:mm:ss", "2026-03-05 14:30"},
		{0.375, "h:mm AM/PM", "09:00"},
		{1.5, "[h]:mm", "36:00"},
		{20260305, "yyyy-mm-dd", "20260305"},
	} {
		b := newBook(t)
		b.fill("Sheet1", [][]any{{"항목", "값"}, {"a", tt.value}})
		b.format("B2", &excelize.Style{CustomNumFmt: &tt.code})
		b.want("a=" + tt.want)
	}
}

func TestDatesInBothEpochs(t *testing.T) {
	for _, in1904 := range []bool{false, true} {
		for _, id := range []int{14, 22} {
			b := newBook(t)
			b.must(b.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &in1904}))
			b.fill("Sheet1", [][]any{{"설립일", time.Date(2019, 3, 5, 0, 0, 0, 0, time.UTC)}})
			b.format("B1", &excelize.Style{NumFmt: id})
			b.want("설립일=2019-03-05")
		}
	}
}

func TestMergedCells(t *testing.T) {
	b := newBook(t)
	b.fill("Sheet1", [][]any{
		{"참가자 명단"},
		{"소속", "참가자", nil, "주소"},
		{nil, "이름", "직위"},
		{"총무과", "김가나", "과장", "가나로 1", "101호"},
		{nil, "이다라", "대리"},
	}, "A1:E1", "A2:A3", "B2:C2", "D2:E3", "A4:A5")
	b.want("명단[0].소속=총무과|명단[0].참가자.이름=김가나|명단[0].참가자.직위=과장|명단[0].주소=가나로 1 101호|" +
		"명단[1].소속=총무과|명단[1].참가자.이름=이다라|명단[1].참가자.직위=대리")
}

func TestFurtherSheets(t *testing.T) {
	b := newBook(t)
	b.fill("Sheet1", [][]any{{"회사명", "전화"}, {"가나다", "02-555-0100"}})
	b.fill("담당자", [][]any{{"이름", "김가나"}, {"전화", "010-5550-0101"}})
	b.fill("경력", [][]any{{"회사", "직위"}, {"라마바", "대리"}})
	b.fill("Sheet4", nil)
	b.fill("코드", [][]any{{"회사명", "옛 이름"}})
	b.must(b.SetSheetVisible("코드", false))
	b.want("회사명=가나다|전화=02-555-0100|담당자.이름=김가나|담당자.전화=010-5550-0101|경력[0].회사=라마바|경력[0].직위=대리")
}

// Excelize stores no results of formulas, so these cells are spelt as Excel does.
func TestCoverSheetIsNotTheFirst(t *testing.T) {
	b := newBook(t)
	b.fill("Sheet1", [][]any{{"읽어 주세요"}, {"다음 장에 적습니다."}})
	b.fill("입력", [][]any{{"회사명", "가나다"}, {"설립일", "2019-03-05"}})
	b.want("회사명=가나다|설립일=2019-03-05|읽어 주세요=다음 장에 적습니다.")
}

func TestCells(t *testing.T) {
	for source, want := range map[string]any{
		`<c><f>A1*3</f><v>30</v></c>`:              "30",
		`<c t="str"><f>A1</f><v>가</v></c>`:         "가",
		`<c t="str"><f>""</f><v></v></c>`:          "",
		`<c t="d"><v>2026-03-05T00:00:00Z</v></c>`: "2026-03-05",
		`<c t="inlineStr"><is><r><t>가_x000D_</t></r><r><t>나_x0001_</t></r><rPh><t>ガ</t></rPh></is></c>`: "가\n나\x01",
		`<c><f>A1*3</f><v/></c>`:                &uncalculated,
		`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`: &formulaError,
		`<c><v>1.23456789012346E+17</v></c>`:    &lostDigits,
		`<c t="s"><v>7</v></c>`:                 &damagedWorkbook,
	} {
		var cell xlsxCell
		if err := xml.Unmarshal([]byte(source), &cell); err != nil {
			t.Fatal(err)
		}
		if text, fault := new(xlsxReader).text(cell); fault != want && (fault != nil || text != want) {
			t.Errorf("%s: got %q, %v; want %v", source, text, fault, want)
		}
	}
}

func TestErrorNamesCell(t *testing.T) {
	b := newBook(t)
	b.fill("Sheet1", [][]any{{"이름", "카드번호"}, {"secret", 1234567890123456789}})
	_, err := Parse("명단.xlsx", b.bytes())
	checkError(t, err, lostDigits)
	if want := "명단.xlsx, sheet Sheet1, cell B2: "; !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v; want it to start with %q", err, want)
	}
}
