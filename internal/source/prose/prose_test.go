package prose

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/source"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

func notes(t *testing.T, text string) form.Record {
	t.Helper()
	record, err := source.Parse("memo.txt", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestReadKeepsOnlyWhatTheLinesSay(t *testing.T) {
	record := notes(t, "회사명: 가나다\n저희는 무선 센서를 만드는 마바의 자회사입니다.\n부스는 스마트관이나 센서관으로 불러 주세요.")
	model := llmtest.Script(llmtest.JSON(map[string][]reading{"facts": {
		{"#2", "주요 제품", "무선 센서"},
		{"#2", "업종", "제조업"},  // made up
		{"#3", "모회사", "마바"},  // from another line
		{"#2", "회사 명", "마바"}, // the rules have read it
		{"#3", "부스명", "스마트관"},
		{"#3", "부스명", "센서관"},
	}}))
	got, err := Read(t.Context(), model, record)
	if want := (form.Record{{Key: "주요 제품", Value: "무선 센서"}}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	request := model.Requests()[0]
	if strings.Contains(request.Messages[0].Text, "가나다") || !slices.Equal(request.Private, record[:1]) {
		t.Errorf("what the rules read was sent, or not named as private: %+v", request)
	}
}

func TestReadAsksNothingWithoutUnreadLines(t *testing.T) {
	model := llmtest.Script()
	if got, err := Read(t.Context(), model, notes(t, "회사명: 가나다")); got != nil || err != nil || len(model.Requests()) > 0 {
		t.Errorf("got %v, %v after %d requests", got, err, len(model.Requests()))
	}
}

func TestReadReportsABadAnswer(t *testing.T) {
	_, err := Read(t.Context(), llmtest.Script(llmtest.Say("모르겠습니다")), notes(t, "회사명: 가나다\n잘 부탁드립니다."))
	if !errors.Is(err, llm.ErrBadAnswer) {
		t.Errorf("got %v", err)
	}
}
