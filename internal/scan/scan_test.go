package scan_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/scan"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func wantFindings(t *testing.T, name string, content []byte, want ...string) *scan.Report {
	t.Helper()
	report := must(scan.Scanner{}.File(t.Context(), name, content))
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprint(f.Place, " ", f.Type))
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("%s: found %q, want %q", name, got, want)
	}
	return report
}

func TestTextInAnyEncoding(t *testing.T) {
	text := []byte("안녕하세요\r\n제 계좌번호는 40712345678 입니다")
	for name, content := range map[string][]byte{
		"UTF-8":      text,
		"a bad byte": append(slices.Clone(text), 0xFF),
		"CP949":      must(korean.EUCKR.NewEncoder().Bytes(text)),
		"UTF-16LE":   must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
		"UTF-16BE":   must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
	} {
		if report := wantFindings(t, name, content, "2:9 account"); report.Risk != guard.Medium || !report.Secret {
			t.Errorf("%s: %+v", name, report)
		}
	}
	wantFindings(t, "empty", nil)
}

func TestColumnHeadersAreLabels(t *testing.T) {
	wantFindings(t, "명단.csv", []byte("이름,계좌번호,주문번호,수량\n김가나,40712345678,110-123-456789,40712345678\n이다라,없음,,\n박마바,40712345679,,\n"),
		"B2 account", "B4 account")
	wantFindings(t, "broken.csv", []byte("\"a\"b,900101-1234567"), "1:6 rrn")
}

func TestWorkbook(t *testing.T) {
	book := excelize.NewFile()
	must(book.NewSheet("숨김"))
	must(0, errors.Join(
		book.SetSheetRow("Sheet1", "A1", &[]any{"이름", "주민번호", "금액"}),
		book.SetSheetRow("Sheet1", "A2", &[]any{"김가나", 9001011234567, 1250000}),
		book.AddComment("Sheet1", excelize.Comment{Cell: "A2", Author: "가나", Paragraph: []excelize.RichTextRun{{Text: "010-2345-", Font: &excelize.Font{Bold: true}}, {Text: "6789"}}}),
		book.SetCellHyperLink("Sheet1", "A2", "mailto:gana@example.com", "External"),
		book.SetSheetRow("숨김", "C4", &[]any{"계좌", "가나은행", "40712345678"}),
		book.SetHeaderFooter("Sheet1", &excelize.HeaderFooterOptions{
			OddHeader: `&L&P&C&"바탕,굵게"&12 010-&B2345-&KFF00006789&R&N`, OddFooter: "sheetData && 계좌 40712345678",
		}),
		book.SetSheetVisible("숨김", false),
	))
	content := must(book.WriteToBuffer()).Bytes()
	report := wantFindings(t, "명단.xlsx", content,
		"Sheet1!B2 rrn", "숨김!E4 account", "xl/comments1.xml phone", "xl/worksheets/_rels/sheet1.xml.rels email",
		"xl/worksheets/sheet1.xml phone", "xl/worksheets/sheet1.xml account")
	if report.Risk != guard.Critical || len(report.Reasons) != 4 || len(report.Uninspected) > 0 {
		t.Errorf("%+v", report)
	}
	if _, err := (scan.Scanner{}).File(t.Context(), "cut.xlsx", content[:len(content)/2]); err == nil {
		t.Error("half a workbook has a verdict")
	}
}

func TestOtherFormatsAreNeverLow(t *testing.T) {
	for _, content := range []string{"%PDF-1.7 stream", `{\rtf1 \'b0\'a1}`, "\x7fELF\x00\x00"} {
		if _, err := (scan.Scanner{}).File(t.Context(), "a.txt", []byte(content)); !errors.Is(err, scan.UnsupportedError{}) {
			t.Errorf("%q: got %v", content, err)
		}
	}
}

// A document that may not be edited is inspected all the same, and ids and
// lengths in its records are not taken for personal data.
func TestRealDocumentsHideNothingRisky(t *testing.T) {
	locked := 0
	for _, path := range must(filepath.Glob(peer.Shared(t, "documents") + "/??????????.hwp*")) {
		content := must(os.ReadFile(path))
		doc, err := hwp.Parse(content)
		if err != nil {
			continue
		}
		if doc.Editable() != nil {
			locked++
		}
		for _, f := range must(scan.Scanner{SkipPictures: true}.File(t.Context(), path, content)).Findings {
			if f.Hidden && f.Type.Risk() > guard.Low {
				t.Errorf("%s: %+v", path, f)
			}
		}
	}
	if locked == 0 {
		t.Error("no locked document was tried")
	}
}

func FuzzFile(f *testing.F) {
	f.Add("a.csv", []byte("계좌,9,0,0,1,0,1,-,1\n010,-,2345,-,6789"))
	f.Add("a.hwpx", must(os.ReadFile("../../examples/참가신청서.hwpx")))
	f.Fuzz(func(t *testing.T, name string, content []byte) {
		if report, err := (scan.Scanner{SkipPictures: true}).File(t.Context(), name, content); (report == nil) == (err == nil) {
			t.Errorf("got %v and %v", report, err)
		}
	})
}
