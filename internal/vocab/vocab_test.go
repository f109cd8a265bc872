package vocab_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/vocab"
)

func extend(t *testing.T, file string) *vocab.Vocabulary {
	t.Helper()
	words, err := vocab.Default().Extend("mine.txt", []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return words
}

func TestExtend(t *testing.T) {
	tests := []struct {
		name, file, text, want string
		class                  vocab.Class
	}{
		{"new sense", "벌통: 봉군 beehive", "beehive", "벌통", vocab.Topic},
		{"synonym of a known word", "휴대폰: 삐삐", "삐삐", "mobile", vocab.Contact},
		{"synonym of a sense", "mobile: 삐삐", "삐삐", "mobile", vocab.Contact},
		{"section", "[role]\n양봉가: 봉주", "봉주", "양봉가", vocab.Role},
		{"known word redefined", "벌통: 차량", "차량", "벌통", vocab.Topic},
		{"suffix", "금액: -삯", "운반삯", "ship amount", vocab.Generic},
		{"prefix", "이전: 헌-", "헌주소", "before address", vocab.Contact},
		{"fusion", "봉번: 벌통+번호\n벌통: 봉군", "봉군 번호", "봉번", vocab.Topic},
		{"compound before its parts", "[compound]\n벌통 장소: 양봉장\n[topic]\n벌통:", "양봉장", "벌통 place", vocab.Generic},
		{"ignored word", "[ignored]\n귀댁:", "귀댁 주소", "address", vocab.Contact},
		{"commas and comments", "# bees\nversion: 1\n벌통: 봉군,소비 # 차량", "소비 차량", "벌통 vehicle", vocab.Topic},
		{"as Notepad saves it", "\uFEFFversion: 1\r\n벌통: 봉군\r\n", "봉군", "벌통", vocab.Topic},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			before := vocab.Default().Parse(tt.text)
			got := extend(t, tt.file).Parse(tt.text)
			if got.String() != tt.want || got.Head().Class != tt.class {
				t.Errorf("Parse(%q) = %q of class %d, want %q of class %d", tt.text, got, got.Head().Class, tt.want, tt.class)
			}
			if after := vocab.Default().Parse(tt.text); !slices.Equal(after, before) {
				t.Errorf("the built-in reading changed from %q to %q", before, after)
			}
		})
	}
}

func TestExtendNear(t *testing.T) {
	words := extend(t, "벌통:\n[near]\n벌통: 시설")
	hive, building := words.Parse("벌통").Head(), words.Parse("건물").Head()
	if got := words.Likeness(building, hive); got != 0.75 {
		t.Errorf("Likeness = %v, want 0.75", got)
	}
}

func TestExtendDerived(t *testing.T) {
	builtIn := len(vocab.Default().Derivations("balance"))
	derivations := extend(t, "[derived]\n잔액: difference 계약금액 선금").Derivations("balance")
	if len(derivations) != builtIn+1 {
		t.Fatalf("got %d derivations, want %d", len(derivations), builtIn+1)
	}
	added := derivations[builtIn]
	got := []string{added.Function}
	for _, input := range added.Inputs {
		got = append(got, input.String())
	}
	if want := []string{"difference", "contract amount", "advance"}; !slices.Equal(got, want) {
		t.Errorf("derivation = %q, want %q", got, want)
	}
	if got := len(vocab.Default().Derivations("balance")); got != builtIn {
		t.Errorf("the built-in derivations grew from %d to %d", builtIn, got)
	}
}

func TestExtendErrors(t *testing.T) {
	tests := []struct {
		name, file      string
		line            int
		english, korean string
	}{
		{"no colon", "# bees\n\n벌통 봉군", 3, "word: synonym", "낱말: 같은말"},
		{"no head", ": 봉군", 1, "word: synonym", "낱말: 같은말"},
		{"unknown section", "[bees]", 1, "no such section", "없는 구역"},
		{"newer version", "version: 2", 1, "newer seogi", "더 새로운"},
		{"EUC-KR", "\xb9\xfa\xc5\xeb: hive", 1, "not UTF-8", "UTF-8 파일이 아닙니다"},
		{"unknown part of a compound", "[compound]\n벌통 장소: 양봉장", 2, "벌통 is not a known word", "모르는 낱말입니다(벌통)"},
		{"unknown part of a fusion", "봉번: 벌통+번호", 1, "벌통 is not a known word", "모르는 낱말입니다(벌통)"},
		{"unknown near word", "[near]\n시설: 벌통", 2, "벌통 is not a known word", "모르는 낱말입니다(벌통)"},
		{"unknown figure", "[derived]\n벌통: sum 수량", 2, "벌통 is not a known word", "모르는 낱말입니다(벌통)"},
		{"derivation without inputs", "[derived]\n잔액: sum", 2, "figure: function", "항목: 함수"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			_, err := vocab.Default().Extend("mine.txt", []byte(tt.file))
			got, ok := errors.AsType[*vocab.Error](err)
			if !ok {
				t.Fatalf("Extend = %v, want a *vocab.Error", err)
			}
			if got.File != "mine.txt" || got.Line != tt.line {
				t.Errorf("error at %s:%d, want mine.txt:%d", got.File, got.Line, tt.line)
			}
			if !strings.Contains(got.Error(), tt.english) {
				t.Errorf("Error() = %q, want it to hold %q", got, tt.english)
			}
			if message := got.Message(locale.Korean); !strings.Contains(message, tt.korean) {
				t.Errorf("Message(Korean) = %q, want it to hold %q", message, tt.korean)
			}
		})
	}
}
