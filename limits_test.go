package seogi_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/capped"
	"github.com/seogi/seogi/internal/redact"
	"github.com/seogi/seogi/internal/scan"
)

// packageOf returns an HWPX file that has so many paragraphs of one run.
func packageOf(t *testing.T, paragraphs int, run string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	section, err := archive.CreateHeader(&zip.FileHeader{Name: "Contents/section0.xml"})
	if err == nil {
		_, err = section.Write([]byte("<sec>" + strings.Repeat("<p><run>"+run+"</run></p>", paragraphs) + "</sec>"))
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func wantTooLarge(t *testing.T, err error, says string) {
	t.Helper()
	if e, ok := errors.AsType[*hwp.FileError](err); !ok || e.Kind != hwp.TooLarge || !strings.Contains(e.Detail, says) {
		t.Errorf("got %v, want too large with %q", err, says)
	}
}

func TestDocumentsThatWouldTakeMinutesAreRefused(t *testing.T) {
	for says, document := range map[string][]byte{
		"20000 characters": packageOf(t, 1, "<t>"+strings.Repeat("전화: ____ 010-2345-6789 ", 20_000)+"</t>"),
		"500 columns":      packageOf(t, 1, `<tbl rowCnt="1" colCnt="20000"/>`),
		"100000 characters": packageOf(t, 1, `<tbl rowCnt="1" colCnt="1"><tr><tc><subList>`+
			strings.Repeat("<p><run><t>010-2345-6789</t></run></p>", 8000)+"</subList></tc></tr></tbl>"),
		"4 MiB": packageOf(t, 250, "<t>"+strings.Repeat("_", 17_000)+"</t>"),
	} {
		t.Run(says, func(t *testing.T) {
			capped.Run(t, 128, func() {
				_, err := seogi.Fill(t.Context(), document, form.Record{{Key: "전화", Value: "02-123-4567"}}, nil)
				wantTooLarge(t, err, says)
				_, err = seogi.Extract(t.Context(), document, nil)
				wantTooLarge(t, err, says)
				_, err = redact.Document(t.Context(), scan.Scanner{}, document)
				wantTooLarge(t, err, says)
			})
		})
	}
	_, err := seogi.Map(t.Context(), &form.Analysis{Blanks: make([]form.Blank, 20_001)}, nil, nil)
	wantTooLarge(t, err, "20000 blanks")
}
