package memory

import (
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/vocab"
)

func TestPersonalNamesAreHiddenAndStillRecognised(t *testing.T) {
	c := newCensor(vocab.Default(), form.Record{{Key: "별명", Value: "뚜비"}, {Key: "수량", Value: "1"}})
	for wantHidden, texts := range map[bool][]string{
		true: {
			"가족.홍길동.전화", "홍길동연락처", "연락처.김솔", "홍 길 동", "contacts.John", "洪吉童", "뚜비의 주소",
			"010-0000-1234", "900305-1234567.이름", "dara@example.com", "다라로 12", "12가3456", "(주)뿌꾸 담당자",
		},
		false: {"회사명", "담당자.휴대폰", "경력[1].회사", "매출액.2025", "주민등록번호", "loan_amount", "사업자등록번호", "벌통수"},
	} {
		for _, text := range texts {
			name := c.name(text, text)
			if name.IsHidden() != wantHidden || wantHidden && name.Text != "" || !name.is(text) || name.is(text+"2") {
				t.Errorf("%s is stored as %+v", text, name)
			}
		}
	}
}
