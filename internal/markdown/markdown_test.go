package markdown

import (
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
)

func TestRender(t *testing.T) {
	doc, err := hwp.Open("../../examples/참가신청서.hwpx")
	if err != nil {
		t.Fatal(err)
	}
	if err := doc.Tables()[3].At(1, 1).SetText("가|나\n\n<b>*다*"); err != nil {
		t.Fatal(err)
	}
	if err := doc.Paragraphs()[1].Replace(0, 0, "# "); err != nil {
		t.Fatal(err)
	}
	got := Render(doc)
	for _, want := range []string{
		"\n\n\\# 2027 가나다 산업박람회 참가신청서\n\n",
		"\n|  | 소 재 지 |  |  |  |\n",
		"\n\n| 번호 | 품 목 명 | 규 격 | 수 량 |\n| --- | --- | --- | --- |\n| 1 | 가\\|나<br>\\<b>\\*다\\* |  |  |\n",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
