package source

import "testing"

func TestMerge(t *testing.T) {
	for _, tt := range []struct{ name, earlier, later, want string }{
		{"the same key", "상호: 가\n팩스: 1", "상호: 나", "팩스=1|상호=나"},
		{"a synonym", "회사명: 가나다\n대표이사: 김가나", "상호: 마바사\n대표자 성명: 박마바", "상호=마바사|대표자 성명=박마바"},
		{"in a group", "담당자:\n  이름: 김가나\n  휴대폰: 1", "담당자 성명: 이다라", "담당자.휴대폰=1|담당자 성명=이다라"},
		{"another party's", "대표자: 김가나\n전화: 1", "담당자: 이다라\n담당자 전화: 2", "대표자=김가나|전화=1|담당자=이다라|담당자 전화=2"},
		{"near in meaning only", "직급: 과장\n직원: 24\n이름: 가나다", "직책: 팀장\n연구원: 5\n성명: 김가나", "직급=과장|직원=24|이름=가나다|직책=팀장|연구원=5|성명=김가나"},
		{"told apart by its source", "주소: 가\n소재지: 나", "거주지: 다", "주소=가|소재지=나|거주지=다"},
		{"numbered", "전화: 1", "전화2: 2", "전화=1|전화2=2"},
	} {
		earlier, earlierErr := Parse("a.yaml", []byte(tt.earlier))
		later, laterErr := Parse("b.yaml", []byte(tt.later))
		if got := spell(Merge(earlier, later)); got != tt.want {
			t.Errorf("%s: got %q (%v, %v), want %q", tt.name, got, earlierErr, laterErr, tt.want)
		}
	}
}
