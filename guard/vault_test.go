package guard

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
)

func TestVaultHidesKnownValues(t *testing.T) {
	for _, c := range []struct {
		typ               Type
		value, text, want string
	}{
		{Name, "홍길동", "담당자홍길동님, 홍 길 동, 홍길동", "담당자[NAME_1]님, [NAME_1.2], [NAME_1]"},
		{Name, "홍길동", "\u1112\u1169\u11bc\u1100\u1175\u11af\u1103\u1169\u11bc.hwp", "[NAME_1.2].hwp"},
		{Name, "이상", "이상에게 그이상은", "[NAME_1]에게 그이상은"},
		{Name, "이영일", "201호", "201호"},
		{Name, "Ga Nada", "GA-NADA, ganadaland", "[NAME_1.2], ganadaland"},
		{Phone, "010-2211-3344", "+82 10 2211 3344, 공일공이이일일삼삼사사", "[PHONE_1.2], [PHONE_1.3]"},
		{Other, "2208148201", "２２０-８１-４８２０１ 122081482019", "[OTHER_1.2] 122081482019"},
		{Other, "1990-01-05", "1990년 1월 5일, 900105", "[OTHER_1.2], [OTHER_1.3]"},
		{Address, "가상도 가상군 한빛로 12, 3층", "한빛로12 앞", "[ADDRESS_1.2] 앞"},
		{Other, "12", "12시", "12시"},
		{Name, "name", "[NAME_1] name", "[NAME_1] [NAME_1]"},
		{"unheard of", "비밀 계획", "비밀계획", "[OTHER_1.2]"},
	} {
		var v Vault
		v.Add(c.typ, c.value)
		if got := v.Hide(c.text); got != c.want {
			t.Errorf("knowing %q: got %q, want %q", c.value, got, c.want)
		}
	}
}

func TestVaultHidesRepeatsWithoutTheirLabel(t *testing.T) {
	var v Vault
	if got := v.HideLabeled("계좌번호", "7942018831"); got != "[ACCOUNT_1]" {
		t.Errorf("got %q", got)
	}
	if got := v.Hide("그 7942018831 말이야"); got != "그 [ACCOUNT_1] 말이야" {
		t.Errorf("got %q", got)
	}
}

func TestVaultAvoidsTokensInTheText(t *testing.T) {
	var v Vault
	const text = "[PHONE_1] 자리에 010-2211-3344, [PHONE_01022113344]"
	hidden := v.Hide(text)
	if want := "[PHONE_1] 자리에 [PHONE_2], [PHONE_[PHONE_2.2]]"; hidden != want || v.Restore(hidden) != text {
		t.Errorf("hidden as %q, restored as %q", hidden, v.Restore(hidden))
	}
}

func TestVaultRoundTrip(t *testing.T) {
	var v Vault
	for _, line := range lines(t, "outgoing.txt") {
		text := unmarked(line)
		if strings.Contains(text, "[CARD_1]") {
			continue // by now it is this vault's token
		}
		hidden := v.Hide(text)
		for _, value := range mark.FindAllStringSubmatch(line, -1) {
			if strings.Contains(hidden, value[1]) {
				t.Errorf("%q is left in %q", value[1], hidden)
			}
		}
		if again := v.Hide(hidden); again != hidden {
			t.Errorf("%q is hidden again as %q", hidden, again)
		}
		for size := 1; size <= 5; size++ {
			var got strings.Builder
			stream := v.Stream()
			for i := 0; i < len(hidden); i += size {
				got.WriteString(stream.Next(hidden[i:min(i+size, len(hidden))]))
			}
			if got := got.String() + stream.Flush(); got != text {
				t.Errorf("in chunks of %d: got %q, want %q", size, got, text)
			}
		}
	}
}

func TestStreamHoldsBackLittle(t *testing.T) {
	stream := new(Vault).Stream()
	if got := stream.Next("[1] 과 [PHO"); got != "[1] 과 " {
		t.Errorf("got %q", got)
	}
	if got := stream.Flush(); got != "[PHO" {
		t.Errorf("flushed %q", got)
	}
}

func TestVaultIsStored(t *testing.T) {
	var first, second Vault
	first.Add(Name, "홍길동")
	first.Hide("[PHONE_2] 010-2211-3344")
	stored, err := json.Marshal(&first)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(stored, &second); err != nil {
		t.Fatal(err)
	}
	for _, bad := range []string{`{}`, `{"version":2}`, `[]`, `{"version":1,"entries":[{"type":"x","number":1}]}`} {
		if json.Unmarshal([]byte(bad), &second) == nil {
			t.Errorf("read %s", bad)
		}
	}
	if got := second.Hide("홍 길동 010-2211-3345 010-2211-3344"); got != "[NAME_1.2] [PHONE_3] [PHONE_1]" {
		t.Errorf("got %q", got)
	}
	if printed := fmt.Sprint(&second); strings.Contains(printed, "홍") {
		t.Errorf("prints as %s", printed)
	}
}

func TestVaultIsSafeForConcurrentUse(t *testing.T) {
	var (
		v  Vault
		wg sync.WaitGroup
	)
	for worker := range 8 {
		wg.Go(func() {
			for i := range 50 {
				text := fmt.Sprintf("010-2211-%04d 010-%04d-3344", i, worker)
				if hidden := v.Hide(text); hidden == text || v.Restore(hidden) != text {
					t.Errorf("%q is hidden as %q", text, hidden)
				}
			}
		})
	}
	wg.Wait()
}
