package korean

import (
	"math"
	"math/big"
	"testing"
)

func TestParseNumber(t *testing.T) {
	tests := []struct{ text, want, unit string }{
		{"0", "0", ""},
		{"1,200", "1200", ""},
		{"-0.5", "-1/2", ""},
		{"46.2㎡", "231/5", "㎡"},
		{"12 대", "12", "대"},
		{"35%", "35", "%"},
		{"3,000원", "3000", "원"},
		{"₩3,000", "3000", "원"},
		{"금 3,000원정", "3000", "원"},
		{"1,500천원", "1500000", "원"},
		{"3천5백만원", "35000000", "원"},
		{"1.5억", "150000000", "원"},
		{"2억 1,400만원", "214000000", "원"},
		{"1조 2억 3원", "1000200000003", "원"},
	}
	for _, tt := range tests {
		n, unit, ok := ParseNumber(tt.text)
		if !ok || n.RatString() != tt.want || unit != tt.unit {
			t.Errorf("ParseNumber(%q) = %v, %q, %t; want %s, %q", tt.text, n, unit, ok, tt.want, tt.unit)
		}
	}
}

func TestParseNumberRejects(t *testing.T) {
	for _, text := range []string{"", "원", "협의", "04524", "1,20", "1.2.3", "3~5", "1/2", "02-123-4567", "3층 회의실"} {
		if n, unit, ok := ParseNumber(text); ok {
			t.Errorf("ParseNumber(%q) = %v, %q; want no number", text, n, unit)
		}
	}
}

func TestWon(t *testing.T) {
	for unit, want := range map[string]int64{"원": 1, "천원": 1e3, "만 원": 1e4, "백만원": 1e6, "억원": 1e8, "": 0, "명": 0, "회원": 0} {
		if got := Won(unit); got != want {
			t.Errorf("Won(%q) = %d, want %d", unit, got, want)
		}
	}
}

func TestFormatNumber(t *testing.T) {
	tests := []struct {
		n        *big.Rat
		decimals int
		grouped  bool
		want     string
	}{
		{big.NewRat(0, 1), 2, true, "0"},
		{big.NewRat(100, 1), 2, true, "100"},
		{big.NewRat(1000, 1), 0, true, "1,000"},
		{big.NewRat(1234567, 1), 0, false, "1234567"},
		{big.NewRat(-123456, 1), 0, true, "-123,456"},
		{big.NewRat(12345678, 10000), 6, true, "1,234.5678"},
		{big.NewRat(2, 3), 1, true, "0.7"},
		{big.NewRat(1999, 2), 0, true, "1,000"},
	}
	for _, tt := range tests {
		if got := FormatNumber(tt.n, tt.decimals, tt.grouped); got != tt.want {
			t.Errorf("FormatNumber(%v, %d, %t) = %q, want %q", tt.n, tt.decimals, tt.grouped, got, tt.want)
		}
	}
}

func TestSpellAmount(t *testing.T) {
	for n, want := range map[uint64]string{
		0:              "영",
		10:             "일십",
		1_100:          "일천일백",
		10_000:         "일만",
		100_000_001:    "일억일",
		214_000_000:    "이억일천사백만",
		math.MaxUint64: "일천팔백사십사경육천칠백사십사조칠백삼십칠억구백오십오만일천육백일십오",
	} {
		if got := SpellAmount(n); got != want {
			t.Errorf("SpellAmount(%d) = %q, want %q", n, got, want)
		}
	}
}

func FuzzParseNumber(f *testing.F) {
	for _, seed := range []string{"1,200", "-46.2㎡", "2억 1,400만원", "금 3천원정"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		n, _, ok := ParseNumber(text)
		if !ok || len(text) > 20 { // spelled out, a longer one may pass the limit on length
			return
		}
		spelled := FormatNumber(n, len(text), true)
		if again, _, ok := ParseNumber(spelled); !ok || again.Cmp(n) != 0 {
			t.Errorf("%q is spelled %q, which reads back as %v, %t", text, spelled, again, ok)
		}
	})
}
