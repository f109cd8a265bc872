package korean

import "testing"

func TestSplitName(t *testing.T) {
	tests := []struct{ name, surname, given string }{
		{"홍길동", "홍", "길동"},
		{"김구", "김", "구"},
		{"남궁민수", "남궁", "민수"},
		{"선우", "선", "우"},
		{" 홍 길동 ", "홍", "길동"},
		{"洪吉童", "洪", "吉童"},
		{"HONG, GIL DONG", "HONG", "GIL DONG"},
		{"", "", ""},
		{"홍", "", ""},
		{"Hong", "", ""},
	}
	for _, tt := range tests {
		if surname, given, ok := SplitName(tt.name); surname != tt.surname || given != tt.given || ok != (tt.surname != "") {
			t.Errorf("SplitName(%q) = %q, %q, %t; want %q, %q", tt.name, surname, given, ok, tt.surname, tt.given)
		}
	}
}

func TestLooksLike(t *testing.T) {
	tests := []struct {
		text                 string
		person, organisation bool
	}{
		{"홍길동", true, false},
		{"남궁민", true, false},
		{"제갈공명", true, false},
		{"(주)한빛", false, true},
		{"한빛 주식회사", false, true},
		{"사단법인 한빛", false, true},
		{"한빛대학교", false, true},
		{"수원시청", false, true},
		{"Hanbit Co., Ltd.", false, true},
		{"", false, false},
		{"컴퓨터", false, false},
		{"목요일", false, false},
		{"금요일", false, false},
		{"김요일", true, false},
		{"병원", false, false},
		{"Lincoln", false, false},
	}
	for _, tt := range tests {
		if got := LooksLikePerson(tt.text); got != tt.person {
			t.Errorf("LooksLikePerson(%q) = %t, want %t", tt.text, got, tt.person)
		}
		if got := LooksLikeOrganisation(tt.text); got != tt.organisation {
			t.Errorf("LooksLikeOrganisation(%q) = %t, want %t", tt.text, got, tt.organisation)
		}
	}
}
