package tools

import (
	"math/big"
	"strings"
	"testing"
)

func TestCalculate(t *testing.T) {
	for expression, want := range map[string]string{
		"0.1 + 0.2": "0.3", "2 + 3 * 4 =": "14", "(2 + 3) × 4": "20", "10 - 3 - 2": "5", "100 / 10 / 5": "2", "100": "100", "0": "0",
		"-2^2": "-4", "2^3^2": "512", "2**-2": "0.25", "1/3": "0.3333333333~", "1/3*3": "1",
		"1,200,000원 * 10%": "120000", "1억 2천만원 + 500만": "125000000", "3천5백": "3500", "9007199254740993 + 1": "9007199254740994",
		"SUM(1, 2, 3.5)": "6.5", "avg(1, 2)": "1.5", "min(3, -1) + max(3,4)": "3", "abs(-3)": "3", "floor(-1.5)": "-2", "ceil(1.2)": "2",
		"round(2.5)": "3", "round(-2.5)": "-3", "round(1.005, 2)": "1.01", "round(12345, -2)": "12300", "vat(12349)": "1234",
		`days('2026-03-05', "2026년 3월 7일")`: "3", "age('19900305', '2026-03-04')": "35",
		"1/0": "!zero", "0^-1": "!zero", "2^0.5": "!whole", "9^9^9": "!too large", "sum(100,200)": "!unclear", "1 2": "!cannot be read", "1,20": "!cannot be read",
		"(1": "!too soon", "": "!too soon", "x + 1": "!no variables", "sqrt(4)": "!no function", "days('2026-03', '2026-04-01')": "!whole dates",
	} {
		out, err := calculate(t.Context(), nil, calculateInput{expression})
		if out.Rounded {
			out.Result += "~"
		}
		if words, fails := strings.CutPrefix(want, "!"); fails && (err == nil || !strings.Contains(err.Error(), words)) || !fails && out.Result != want {
			t.Errorf("%s = %s, %v; want %s", expression, out.Result, err, want)
		}
	}
}

func FuzzCalculate(f *testing.F) {
	f.Add("round(1억 2천만원 * 3.3% / 7, -1) + days('2026-01-01', '2026-02-01')^2")
	f.Fuzz(func(t *testing.T, expression string) {
		out, err := calculate(t.Context(), nil, calculateInput{expression})
		if _, ok := new(big.Rat).SetString(out.Result); err == nil && !ok {
			t.Errorf("the result is %q", out.Result)
		}
	})
}
