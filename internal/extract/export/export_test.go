package export

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"go.yaml.in/yaml/v4"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/source"
)

var awkward = form.Record{
	{Key: "우편번호", Value: "06236"},
	{Key: "담당자.휴대폰", Value: "01012345678"},
	{Key: "담당자.메모", Value: "가: 나 # <다> \"라\""},
	{Key: "경력[0].기간", Value: "2020.10"},
	{Key: "경력[0].내용", Value: "첫 줄\n둘째 줄"},
	{Key: "경력[1].기간", Value: "14:00"},
	{Key: "분야[0]", Value: "no"},
	{Key: "분야[1]", Value: "null"},
	{Key: "2024", Value: "0x1F"},
}

func TestTreesReadBackUnchanged(t *testing.T) {
	asYAML, errYAML := YAML(awkward)
	asJSON, errJSON := json.Marshal(JSON(awkward))
	if err := errors.Join(errYAML, errJSON); err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{"data.yaml": asYAML, "data.json": asJSON} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := source.Read(path); err != nil || !slices.Equal(got, awkward) {
			t.Errorf("%s reads as %v, %v:\n%s", name, got, err, content)
		}
	}
	// A reader that guesses types must find text too.
	var fromYAML, fromJSON map[string]any
	if err := errors.Join(yaml.Unmarshal(asYAML, &fromYAML), json.Unmarshal(asJSON, &fromJSON)); err != nil || !reflect.DeepEqual(fromYAML, fromJSON) {
		t.Errorf("YAML gives %v and JSON %v (%v)", fromYAML, fromJSON, err)
	}
}

var rows = []Row{
	{"가.hwp", form.Record{{Key: "이름", Value: "=1+1"}, {Key: "우편번호", Value: "06236"}}},
	{"-나.hwp", form.Record{{Key: "@전화", Value: "+82 10"}, {Key: "이름", Value: "가, 나"}}},
}

func TestCSVGuardsFormulas(t *testing.T) {
	want := "\ufeff원본 파일,이름,우편번호,'@전화\r\n가.hwp,'=1+1,06236,\r\n'-나.hwp,\"가, 나\",,'+82 10\r\n"
	if got, err := CSV(rows); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestXLSXHoldsText(t *testing.T) {
	content, err := XLSX(rows)
	if err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	want := [][]string{{"원본 파일", "이름", "우편번호", "@전화"}, {"가.hwp", "=1+1", "06236"}, {"-나.hwp", "가, 나", "", "+82 10"}}
	if got, err := book.GetRows("Sheet1"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if formula, err := book.GetCellFormula("Sheet1", "B2"); err != nil || formula != "" {
		t.Errorf("B2 has the formula %q, %v", formula, err)
	}
}

func TestXLSXNeverCutsAValue(t *testing.T) {
	long := form.Record{{Key: "내용", Value: strings.Repeat("가", excelize.TotalCellChars+1)}}
	if _, err := XLSX([]Row{{"가.hwp", long}}); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}

func TestXLSXKeepsMarkupAndWideRows(t *testing.T) {
	var record form.Record
	want := []string{"가.hwp"}
	for i := range 30 {
		want = append(want, []string{" <a> & b ", "한 줄\n두 줄", "_x0041_"}[i%3])
		record = append(record, form.Fact{Key: strings.Repeat("가", i+1), Value: want[i+1]})
	}
	content, err := XLSX([]Row{{want[0], record}})
	if err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	if got, err := book.GetRows("Sheet1"); err != nil || len(got) != 2 || !slices.Equal(got[1], want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
