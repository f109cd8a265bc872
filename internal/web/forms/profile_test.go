package forms_test

import (
	"path/filepath"
	"testing"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/web/webtest"
)

func TestProfileFromAFilledForm(t *testing.T) {
	data, err := seogi.ReadData(filepath.Join(filepath.Dir(exampleForm), "회사.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	filled := filepath.Join(t.TempDir(), "작년 신청서.hwpx")
	if _, err := seogi.FillFile(t.Context(), exampleForm, filled, data, nil); err != nil {
		t.Fatal(err)
	}
	server := webtest.Serve(t)
	tab := webtest.Open(t, server.URL+"/profiles")
	tab.Shot("profiles-none")
	tab.Click(".vacant .button")
	tab.Drop("#profile .dropzone", filled)
	tab.WaitText(".toasts", "가져왔습니다")
	tab.Audit("profile")

	tab.Click("#add")
	tab.Type("#facts li:last-child textarea", "02-000-0000")
	tab.Click("#save")
	tab.WaitText("#problem", "항목 이름을 적어")
	tab.Type("#facts li:last-child input", "<b>팩스</b>")
	tab.Click("#save")
	tab.WaitText("a.card h2", "작년 신청서")
	tab.Audit("profiles")
	address := webtest.Eval[string](tab, `document.querySelector("a.card").href`)

	tab.Go(server.URL + "/fill")
	tab.Select("[name=profile]", filepath.Base(address))
	tab.Drop(".stage", exampleForm)
	tab.Wait(holding("주식회사 가나다테크"))

	tab.Go(address)
	if key := webtest.Eval[string](tab, `document.querySelector("#facts li:last-child input").value`); key != "<b>팩스</b>" {
		t.Errorf("the last key is %q", key)
	}
	tab.Click("#delete")
	tab.Wait(".vacant")
	tab.Go(address)
	tab.WaitText(".vacant", "프로필을 찾을 수 없습니다")
	tab.Audit("error")
}
