package forms_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
)

func unzip(t *testing.T, path, name string) *hwp.Document {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	content, err := fs.ReadFile(archive, name)
	if err != nil {
		t.Fatal(err)
	}
	return parse(t, tempFile(t, name, content))
}

func TestBatch(t *testing.T) {
	tab := open(t, "/batch")
	tab.Shot("batch-start")
	tab.Click("#example")
	tab.WaitText("#mapping .task", "김가나 / 박마바 / 정자차")
	tab.Audit("batch")
	tab.Click("label:has(#row-1)")
	tab.Click(holding("최사아"))
	tab.Select(".editor [name=key]", "대표이사")
	tab.Click(".editor .primary")
	tab.Wait(".edited" + holding("박마바"))

	tab.Type("[name=name]", "{없는 열}")
	tab.WaitText("#problem", "{없는 열}")
	tab.Type("[name=name]", "{회사명}")
	tab.WaitText("#row-file", "마바사 주식회사.hwpx")

	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	tab.Click("#run")
	tab.WaitText("#report", "4개를 모두")
	if left, err := os.ReadDir(scratch); err != nil || len(left) > 0 {
		t.Errorf("the batch left %v on the server (%v)", left, err)
	}
	tab.Audit("batch-done")

	text := textOf(unzip(t, tab.Download("[data-kind=zip]"), "자차카 협동조합.hwpx"))
	if !strings.Contains(text, "kata@example.com") || strings.Contains(text, "한카타") {
		t.Errorf("the third row does not follow the corrected mapping:\n%s", text)
	}
	merged := textOf(parse(t, tab.Download("[data-kind=merged]")))
	if !strings.Contains(merged, "김가나") || !strings.Contains(merged, "오파하") {
		t.Errorf("the merged document lacks a row:\n%s", merged)
	}
}

func TestBatchWithPhotos(t *testing.T) {
	tab := open(t, "/batch")
	tab.Drop(".stage", filepath.Join(peer.Shared(t, "forms", "cases", "job-application-basic"), "form.hwp"))
	tab.WaitText("#panel", "명단을 넣어")
	tab.Pick("[data-field=sheet]", tempFile(t, "명단.csv", []byte("성명,휴대전화\n김가나,010-0000-0001\n이다라,010-0000-0002\n")))
	tab.Click("#finish summary")
	tab.Pick("[data-field=photos]", picture(t, "김가나.png", 90, 120))
	tab.Type("[name=photo_name]", "{성명}")
	tab.Wait(".paper [role=img]")
	tab.Click("#run")
	tab.WaitText("#report .remarks", "3행")
	if saved := tab.Download("[data-kind=zip]"); pictures(unzip(t, saved, "1.hwp")) != 1 {
		t.Error("the first row has no photo")
	}
}
