package formula

import (
	"errors"
	"reflect"
	"testing"

	"github.com/seogi/seogi/form"
)

func apply(function string, args ...string) (Value, error) {
	literals := make([]Expr, len(args))
	for i, arg := range args {
		literals[i] = Literal(arg)
	}
	return Data{}.Eval(Call(function, literals...))
}

func TestFunctions(t *testing.T) {
	tests := []struct {
		function string
		args     []string
		want     Value
	}{
		{"first", []string{"가", "나"}, Value{Text: "가"}},
		{"list", []string{"가", "나"}, Value{Text: "가, 나", Items: []Value{{Text: "가"}, {Text: "나"}}}},
		{"count", []string{"가", "나", "다"}, Value{Text: "3"}},
		{"join", []string{" / ", "가", "나"}, Value{Text: "가 / 나"}},
		{"bracket", []string{"홍길동", "대표"}, Value{Text: "홍길동 (대표)"}},
		{"surname", []string{"남궁민수"}, Value{Text: "남궁"}},
		{"given", []string{"남궁민수"}, Value{Text: "민수"}},
		{"region", []string{"서울특별시 중구 세종대로 110"}, Value{Text: "서울특별시"}},
		{"before", []string{"반", "일반고 2학년 13반"}, Value{Text: "13", Unit: "반"}},
		{"hyphens", []string{"2208162517"}, Value{Text: "220-81-62517"}},
		{"hyphens", []string{"01012345678"}, Value{Text: "010-1234-5678"}},
		{"hyphens", []string{"021234567"}, Value{Text: "02-123-4567"}},
		{"hyphens", []string{"02-123-4567"}, Value{Text: "02-123-4567"}},
		{"birth", []string{"900305-1234567"}, Value{Text: "1990. 3. 5."}},
		{"sex", []string{"900305-1234567"}, Value{Text: "남"}},
		{"sex", []string{"050305-4234567"}, Value{Text: "여"}},
		{"date", []string{"20260305"}, Value{Text: "2026. 3. 5."}},
		{"year", []string{"2026-03-05"}, Value{Text: "2026"}},
		{"yearmonth", []string{"2026-03-05"}, Value{Text: "2026. 3."}},
		{"weekday", []string{"2026-03-05"}, Value{Text: "목"}},
		{"age", []string{"1990-03-05", "2026-03-04"}, Value{Text: "35", Unit: "세"}},
		{"days", []string{"2026-03-05", "2026-03-07"}, Value{Text: "3", Unit: "일"}},
		{"nights", []string{"2026-03-05", "2026-03-07"}, Value{Text: "2", Unit: "박"}},
		{"mark", []string{"남", "남"}, Value{Text: "√"}},
		{"mark", []string{"여", "남"}, Value{}},
		{"months", []string{"2025-03-01", "2025-10-31"}, Value{Text: "8개월"}},
		{"months", []string{"2025-03-01", "2025-10-31", "2020.01", "2020.12"}, Value{Text: "1년 8개월"}},
		{"period", []string{"2020.03", "현재"}, Value{Text: "2020.03 ~ 현재"}},
		{"money", []string{"3000"}, Value{Text: "3000", Money: true}},
		{"money", []string{"협의"}, Value{Text: "협의"}},
		{"sum", []string{"0.1", "0.2"}, Value{Text: "0.3"}},
		{"sum", []string{"1억", "500만원"}, Value{Text: "105,000,000", Unit: "원", Money: true}},
		{"difference", []string{"1,000", "300", "2,000"}, Value{Text: "-1,300"}},
		{"product", []string{"3대", "1,500원"}, Value{Text: "4,500", Unit: "원", Money: true}},
		{"percent", []string{"2", "3"}, Value{Text: "66.7", Unit: "%"}},
		{"percent", []string{"5,000만원", "2억원"}, Value{Text: "25", Unit: "%"}},
		{"vat", []string{"12,349원"}, Value{Text: "1234", Unit: "원", Money: true}},
	}
	tested := map[string]bool{}
	for _, tt := range tests {
		tested[tt.function] = true
		if got, err := apply(tt.function, tt.args...); err != nil || !reflect.DeepEqual(got, tt.want) {
			t.Errorf("%s%q = %+v, %v; want %+v", tt.function, tt.args, got, err, tt.want)
		}
	}
	for name := range functions {
		if !tested[name] {
			t.Errorf("%s has no case", name)
		}
	}
}

func TestFunctionsRefuse(t *testing.T) {
	tests := []struct {
		name, function string
		args           []string
	}{
		{"unknown function", "total", []string{"1"}},
		{"too few arguments", "period", []string{"2026-03-05"}},
		{"name of one letter", "surname", []string{"홍"}},
		{"no such unit", "before", []string{"반", "2학년"}},
		{"no address", "region", []string{"본사"}},
		{"impossible birth date", "birth", []string{"901305-1234567"}},
		{"no resident number", "sex", []string{"남"}},
		{"words for a date", "date", []string{"내일"}},
		{"time for a date", "year", []string{"14:00"}},
		{"end before start", "days", []string{"2026-03-05", "2026-03-04"}},
		{"words for a number", "sum", []string{"1", "협의"}},
		{"share of nothing", "percent", []string{"1", "0"}},
		{"tax on words", "vat", []string{"별도"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got, err := apply(tt.function, tt.args...); !errors.Is(err, ErrUnsuitable) {
				t.Errorf("%s%q = %+v, %v; want ErrUnsuitable", tt.function, tt.args, got, err)
			}
		})
	}
}

func TestEvalReadsUnitsInKeys(t *testing.T) {
	data := NewData(form.Record{
		{Key: "성명", Value: " 홍길동 "},
		{Key: "인원(명)", Value: "4"},
		{Key: "price_krw", Value: "500"},
		{Key: "매출(단위: 백만원)", Value: "1.5"},
		{Key: "예산(천원)", Value: "2만원"},
	})
	tests := []struct {
		expr Expr
		want Value
	}{
		{Key("성명"), Value{Text: "홍길동"}},
		{Key("인원(명)"), Value{Text: "4", Unit: "명"}},
		{Key("price_krw"), Value{Text: "500", Unit: "원"}},
		{Call("sum", Key("매출(단위: 백만원)"), Key("price_krw")), Value{Text: "1,500,500", Unit: "원", Money: true}},
		// The value's own unit wins over the key's.
		{Call("sum", Key("예산(천원)")), Value{Text: "20,000", Unit: "원", Money: true}},
	}
	for _, tt := range tests {
		if got, err := data.Eval(tt.expr); err != nil || !reflect.DeepEqual(got, tt.want) {
			t.Errorf("Eval(%+v) = %+v, %v; want %+v", tt.expr, got, err, tt.want)
		}
	}
}

func TestEvalMissingKey(t *testing.T) {
	for _, key := range []string{"absent", "blank"} {
		_, err := Data{"blank": " "}.Eval(Call("first", Key(key)))
		if missing, ok := errors.AsType[*MissingKeyError](err); !ok || missing.Key != key {
			t.Errorf("Eval of the %s key = %v, want a MissingKeyError that names it", key, err)
		}
	}
}
