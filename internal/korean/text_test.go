package korean

import "testing"

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{"": 0, "abc 1": 5, "성명": 4, "姓名": 4, "※ □A": 6} {
		if got := Width(text); got != want {
			t.Errorf("Width(%q) = %d, want %d", text, got, want)
		}
	}
}

func TestLetters(t *testing.T) {
	for text, want := range map[string]string{"성  명 :": "성명", "E-Mail(2)": "email2", "시ㆍ군·구": "시군구", "□ ※": ""} {
		if got := Letters(text); got != want {
			t.Errorf("Letters(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestChooseParticle(t *testing.T) {
	tests := []struct{ word, text, want string }{
		{"홍길동", "은(는) 동의한다", "은 동의한다"},
		{"김철수", "은(는) 동의한다", "는 동의한다"},
		{"홍길동", "(이)가", "이"},
		{"김철수", "(이)가", "가"},
		{"계약", "를(을)", "을"},
		{"회사", "과/와", "와"},
		{"부산", "(으)로", "으로"},
		{"서울", "(으)로", "로"},
		{"서울", "을(를)", "을"},
		{"한빛(주)", "은(는)", "은"},
		{"홍길동", "에게", "에게"},
		{"ACME", "은(는)", "은(는)"},
		{"", "은(는)", "은(는)"},
	}
	for _, tt := range tests {
		particle, length := ChooseParticle(tt.word, tt.text)
		if got := particle + tt.text[length:]; got != tt.want {
			t.Errorf("after %q, %q becomes %q, want %q", tt.word, tt.text, got, tt.want)
		}
	}
}
