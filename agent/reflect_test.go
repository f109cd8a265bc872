package agent

import (
	"strings"
	"testing"
)

func TestParseReflection(t *testing.T) {
	unknown := Reflection{Outcome: OutcomeUnknown}
	for text, want := range map[string]Reflection{
		`{"outcome":"success","class":"none","confidence":0.9,"next":"complete"}`:                     {Outcome: OutcomeSuccess, Confidence: 0.9, Complete: true},
		"```json\n{\"success\": false, \"failure_type\": \"data\", \"root_cause\": \"no file\"}\n```": {Outcome: OutcomeFailure, Class: ClassData, Cause: "no file"},
		`{"outcome": "failure", "cause": "a slip", "next": "continue",`:                               {Outcome: OutcomeFailure, Class: ClassOther, Cause: "a slip"},
		"- **결과**: 실패\n- 실패 유형: 인자 오류\n- 원인: 경로가 틀림\n- 개선 방안: 목록 확인\n- 신뢰도: 80%\n- 다음 행동: 계속": {
			Outcome: OutcomeFailure, Class: ClassArguments, Cause: "경로가 틀림", Improvement: "목록 확인", Confidence: 0.8},
		"Result: SUCCESS\nConfidence: 0.75.\nNext: complete": {Outcome: OutcomeSuccess, Confidence: 0.75, Complete: true},
		"결과: 성공\n다음: 아직 완료되지 않음":                             {Outcome: OutcomeSuccess},
		"성공했습니다.":                                            {Outcome: OutcomeSuccess},
		"성공하지 못했습니다.":                                        {Outcome: OutcomeFailure, Class: ClassOther, Cause: "성공하지 못했습니다."},
		"It was not successful.":                             {Outcome: OutcomeFailure, Class: ClassOther, Cause: "It was not successful."},
		"It was unsuccessful.":                               {Outcome: OutcomeFailure, Class: ClassOther, Cause: "It was unsuccessful."},
		"성공했는지 모르겠습니다":                                       unknown,
		"partial success":                                    unknown,
		"outcome: success/failure":                           unknown,
		"next: complete":                                     unknown,
		`{"next":"complete"}`:                                unknown,
		"":                                                   unknown,
	} {
		if got := parseReflection(text); got != want {
			t.Errorf("%q\n got %+v\nwant %+v", text, got, want)
		}
	}
}

func FuzzParseReflection(f *testing.F) {
	f.Add(`{"outcome":"success","confidence":1e999,"next":"complete"}`)
	f.Add("결과: 실패\n신뢰도: 250")
	f.Add(strings.Repeat("{", 100))
	f.Fuzz(func(t *testing.T, text string) {
		r := parseReflection(text)
		if !(r.Confidence >= 0 && r.Confidence <= 1) || r.Complete && r.Outcome == OutcomeUnknown {
			t.Errorf("got %+v", r)
		}
	})
}
