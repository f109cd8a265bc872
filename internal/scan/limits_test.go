package scan

import (
	"context"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/capped"
	"github.com/seogi/seogi/internal/refuse"
)

func TestExhaustingFilesAreNeverLow(t *testing.T) {
	const sheet = "xl/worksheets/sheet1.xml"
	book := map[string]string{
		"xl/workbook.xml":            `<workbook><sheets><sheet name="a" id="1"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="1" Type="worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
		sheet:                        `<worksheet><sheetData/></worksheet>`,
	}
	for name, content := range map[string][]byte{
		"a bomb for a sheet":       capped.Zip(book, sheet, capped.BombSize),
		"a sheet that claims less": capped.Zip(book, sheet, 100),
		"a bomb for a picture":     capped.Zip(book, "xl/media/image1.png", capped.BombSize),
		"a part that claims less":  capped.Zip(book, "xl/comments1.xml", 100),
		"a million entries":        capped.CrowdedZip(),
		"900 megapixels":           capped.PNG(30_000, 30_000),
		"a line of 100 million":    capped.PNG(100_000_000, 1),
	} {
		t.Run(name, func(t *testing.T) {
			capped.Run(t, 64, func() {
				if report, err := (Scanner{}).File(t.Context(), name, content); err == nil && len(report.Uninspected) == 0 {
					t.Errorf("got %+v", report)
				}
			})
		})
	}
}

func TestIncomingIsBounded(t *testing.T) {
	const plea = "엄마 인증번호 계좌 카드 "
	longest := strings.Repeat(plea, maxIncoming/len(plea))
	capped.Run(t, 64, func() {
		if _, err := (Scanner{}).Incoming(t.Context(), longest, false); err != nil {
			t.Error(err)
		}
		if _, err := (Scanner{}).Incoming(t.Context(), longest+plea, false); !errors.Is(err, refuse.TooLarge) {
			t.Errorf("got %v, want a refusal", err)
		}
	})
}

type slowEngine struct{}

func (slowEngine) Read(context.Context, []byte) (string, error) {
	time.Sleep(pictureTime * 2 / 3)
	return "", nil
}

func TestPicturesOfOneFileShareTheirTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, picture := Scanner{OCR: slowEngine{}}.ForOneFile(), &hwp.Trace{Kind: hwp.TracePicture, Image: capped.PNG(100, 100)}
		for i, want := range []Cause{"", "", OutOfTime} {
			if _, got := s.Trace(t.Context(), picture); got != want {
				t.Errorf("picture %d has the gap %q, want %q", i+1, got, want)
			}
		}
	})
}
