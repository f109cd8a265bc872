package source

import "testing"

var notes = []struct{ name, text, want string }{
	{"lines", "회사명:가나다\n설립일 ： 2019-03-05\n\n전화 = 02-555-0100", company},
	{"bullets", "- 회사명: 가나다\n○ 설립일 - 2019-03-05\n3. **전화:** 02-555-0100", company},
	{"one line", "회사명: 가나다, 설립일: 2019-03-05 / 전화: 02-555-0100", company},
	{"nothing is syntax", "주소: 가나빌딩 #302\n비고: *중요: 14:00까지\n누리집: https://example.com", "주소=가나빌딩 #302|비고=*중요: 14:00까지|누리집=https://example.com"},
	{"indented group", "담당자:\n\t이름: 김가나\n대표자\n  이름: 이다라\n전화: 1", "담당자.이름=김가나|대표자.이름=이다라|전화=1"},
	{"headings", "# 2026년 메모\n상호: 가\n[담당자]\n이름: 나\n\n## 대표자\n이름: 다\n---\n전화: 1", "상호=가|담당자.이름=나|대표자.이름=다|전화=1"},
	{"bulleted heading", "■ 담당자\n- 이름: 김가나\n■ 대표자\n- 이름: 이다라", "담당자.이름=김가나|대표자.이름=이다라"},
	{"details of a value", "담당자: 김가나\n  전화: 1", "담당자=김가나|담당자 전화=1"},
	{"list of values", "제품:\n- 책상\n- 의자\n상호: 가", "제품[0]=책상|제품[1]=의자|상호=가"},
	{"list of groups", "경력:\n- 회사: 가\n  직위: 대리\n- 회사: 나\n  직위: 대리", "경력[0].회사=가|경력[0].직위=대리|경력[1].회사=나|경력[1].직위=대리"},
	{"repeated heading", "[경력]\n회사: 가\n[경력]\n회사: 나", "경력[0].회사=가|경력[1].회사=나"},
	{"paragraph", "사업 개요:\n첫째 줄\n둘째 줄\n\n팩스:\n상호: 가", "사업 개요=첫째 줄\n둘째 줄|상호=가"},

	{"labels in a sentence", "사업자등록번호는 123-45-67890이고 팩스는 02-555-0101입니다.", "사업자등록번호=123-45-67890|팩스=02-555-0101"},
	{"a party carries on", "담당자 전화는 010-5550-0101, 이메일은 kim@example.com입니다.", "담당자 전화=010-5550-0101|담당자 이메일=kim@example.com"},
	{"names", "저희 회사는 주식회사 가나다이고 대표는 김가나입니다. 메일은 a@example.com입니다.", "회사=주식회사 가나다|대표=김가나|메일=a@example.com"},
	{"a name, and its details", "담당자 이름은 남궁가온이며, 전화는 010-5550-0101입니다.", "담당자 이름=남궁가온|담당자 전화=010-5550-0101"},
	{"words that look like names", "상호: 가\n담당자는 정규직입니다.\n주제는 신기술입니다.", "상호=가|#2=담당자는 정규직입니다.|#3=주제는 신기술입니다."},
	{"shape alone", "kim@example.com", "이메일=kim@example.com"},
	{"resident number", "주민등록번호 900101-1234567", "주민등록번호=900101-1234567"},
	{"amount", "신청 금액은 총 1억 2,000만원입니다.", "신청 금액=1억 2,000만원"},
	{"date before its verb", "2019년 3월 5일에 설립했습니다.", "설립일=2019년 3월 5일"},
	{"period", "사업 기간은 2026. 4. 1. ~ 2026. 12. 31.입니다.", "사업 기간=2026. 4. 1. ~ 2026. 12. 31"},
	{"address", "주소는 서울특별시 가나구 다라로 12, 마바빌딩 3층입니다.", "주소=서울특별시 가나구 다라로 12, 마바빌딩 3층"},
	{"unread lines are kept", "상호: 가\n2026-03-05까지 보내 주세요", "상호=가|#2=2026-03-05까지 보내 주세요"},
	{"a past value", "상호: 가\n예전 전화는 02-555-0100", "상호=가|#2=예전 전화는 02-555-0100"},
	{"a sentence never overrules", "전화: 02-555-0100\n전화는 02-555-0199", "전화=02-555-0100|#2=전화는 02-555-0199"},
}

func TestNotes(t *testing.T) {
	for _, tt := range notes {
		t.Run(tt.name, func(t *testing.T) {
			record, err := Parse("메모.txt", []byte(tt.text))
			if got := spell(record); err != nil || got != tt.want {
				t.Errorf("got %q, %v; want %q", got, err, tt.want)
			}
		})
	}
}
