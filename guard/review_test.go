package guard

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

type scripted struct {
	opinion Opinion
	err     error
}

func (s scripted) Review(context.Context, Case) (Opinion, error) { return s.opinion, s.err }

func TestReview(t *testing.T) {
	const text = "홍길동 900101-1234567 그리고 5412753488901123"
	for name, c := range map[string]struct {
		reviewer Reviewer
		masked   string
		notice   bool
	}{
		"none":     {nil, "홍길동 900101-******* 그리고 ************1123", true},
		"failing":  {scripted{Opinion{Clear: []int{1}}, errors.New(text)}, "홍길동 900101-******* 그리고 ************1123", true},
		"clearing": {scripted{opinion: Opinion{Clear: []int{-1, 0, 1, 9}}}, "홍길동 900101-******* 그리고 5412753488901123", false},
		"adding": {
			scripted{opinion: Opinion{Add: []Claim{{Name, "홍길동"}, {Name, "없는 값"}, {Phone, "1234567"}, {Name, ""}}, Reasons: []string{"홍길동은 이름입니다."}}},
			"홍** 900101-******* 그리고 ************1123", false,
		},
	} {
		v := Review(t.Context(), c.reviewer, text, Outgoing(text))
		said := v.Notice + strings.Join(v.Reasons, "")
		if v.Risk != Critical || !v.Secret || v.MaskedText != c.masked || (v.Notice != "") != c.notice || strings.Contains(said, "홍길동") {
			t.Errorf("%s: %+v", name, v)
		}
	}
}

func TestReviewOfIncomingOnlyRaises(t *testing.T) {
	const scam, plain = "인증번호 좀 불러주세요", "내 번호 900101-1234567"
	rules := Incoming(scam)
	if v := Review(t.Context(), scripted{}, scam, rules); v.Risk != High || !slices.Equal(v.Reasons, rules.Reasons) || v.Action != rules.Action {
		t.Errorf("lowered to %+v", v)
	}
	if v := Review(t.Context(), scripted{opinion: Opinion{Risk: Medium}}, plain, Incoming(plain)); v.Risk != Medium || v.Secret {
		t.Errorf("raised to %+v", v)
	}
}
