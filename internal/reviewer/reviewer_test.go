package reviewer_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/reviewer"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/llmtest"
)

const message = "주민번호 900101-1234567, 금고는 바다하늘로 열려"

func review(t *testing.T, steps ...llmtest.Step) (guard.Verdict, *llmtest.Model) {
	model := llmtest.Script(steps...)
	r, err := reviewer.New(llm.Guard(model, llm.Policy{Trusted: true}))
	if err != nil {
		t.Fatal(err)
	}
	return guard.Review(t.Context(), r, message, guard.Outgoing(message)), model
}

func TestReviewAddsAndCannotClearWhatIsSure(t *testing.T) {
	v, model := review(t,
		llmtest.Call("detect_pii", `{"text":"[RRN_1]"}`),
		llmtest.Say(`{"result":{"risk":"LOW","clear":[0],"add":[{"type":"password","value":"바다하늘"}]}}`))
	if v.Notice != "" || v.Risk != guard.Critical || len(v.Findings) != 2 || strings.Contains(v.MaskedText, "바다하늘") {
		t.Errorf("got %+v", v)
	}
	if told := model.Requests()[1].Messages[2].Text; !strings.Contains(told, `"type":"rrn"`) {
		t.Errorf("detect_pii said %s", told)
	}
}

func TestFailureLeavesTheRulesVerdict(t *testing.T) {
	for _, steps := range [][]llmtest.Step{
		{llmtest.Fail(&llm.Error{Kind: llm.ErrTimeout})},
		{llmtest.Say("safe"), llmtest.Say(`{"risk":"none"}`)},
	} {
		if v, _ := review(t, steps...); v.Notice == "" || v.Risk != guard.Critical {
			t.Errorf("got %+v", v)
		}
	}
}

func TestOnlyATrustedModelReviews(t *testing.T) {
	if _, err := reviewer.New(llm.Guard(llmtest.Script(), llm.Policy{FreeText: true})); !errors.Is(err, llm.ErrNotTrusted) {
		t.Errorf("got %v", err)
	}
}
