package seogi

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	filled := fillExample(t, nil).Document
	total := func(sum string) map[string]string {
		return map[string]string{"t3:A4": "합계", "t3:D4": sum}
	}
	for _, c := range []struct {
		name string
		// lines reword paragraphs, and cells set the text at addresses.
		lines, cells map[string]string
		want         string
	}{
		{name: "a good form"},
		{name: "sample", cells: map[string]string{"t1:C1": "예) ○○주식회사"}, want: "sample-text"},
		{name: "guide", lines: map[string]string{"2. 참가 내용": "※ 파란색 안내 문구는 삭제 후 제출"}, want: "guide-text"},
		{name: "required", cells: map[string]string{"t1:B4": "홈페이지(필수)", "t1:C4": ""}, want: "empty-blank"},
		{name: "required and filled", cells: map[string]string{"t1:B4": "홈페이지(필수)"}},
		{name: "a required field that is filled", cells: map[string]string{"t2:A2": "부스명(필수)"}},
		{name: "optional", cells: map[string]string{"t1:C4": ""}},
		{name: "undated", lines: map[string]string{"15일": "20    년    월    일"}, want: "empty-blank"},
		{name: "consent", lines: map[string]string{"동의하십니까": "개인정보 수집에 동의하십니까?  □ 동의함  □ 동의하지 않음"}, want: "unticked-consent"},
		{name: "refusal", lines: map[string]string{"동의하십니까": "개인정보 수집에 동의하십니까?  □ 동의함  ☑ 동의하지 않음"}},
		{name: "overflow", cells: map[string]string{"t1:C3": strings.Repeat("서울특별시 가나구 다라로 ", 20)}, want: "overflow"},
		{name: "right total", cells: total("12")},
		{name: "wrong total", cells: total("13"), want: "wrong-total"},
		{name: "right check digit", cells: map[string]string{"t1:C2": "100-00-00009"}},
		{name: "wrong check digit", cells: map[string]string{"t1:C2": "100-00-00008"}, want: "business-number"},
	} {
		t.Run(c.name, func(t *testing.T) {
			doc := parseDocument(t, reworded(t, filled, c.lines))
			cells := map[string]string{"t1:C2": "200-00-00008"} // the example's own is plainly a sample
			maps.Copy(cells, c.cells)
			for address, text := range cells {
				place, err := doc.Place(address)
				if err != nil {
					t.Fatal(err)
				}
				if err := place.Paragraphs()[0].Cell().SetText(text); err != nil {
					t.Fatal(err)
				}
			}
			document, err := doc.Bytes()
			if err != nil {
				t.Fatal(err)
			}
			findings, err := Check(t.Context(), document, nil)
			var codes []string
			for _, f := range findings {
				codes = append(codes, f.Code)
			}
			if err != nil || !slices.Equal(codes, strings.Fields(c.want)) {
				t.Errorf("got %+v, %v; want %q", findings, err, c.want)
			}
		})
	}
}
