package formula

import (
	"slices"
	"strings"
	"testing"
)

func TestEncodeDecode(t *testing.T) {
	tests := []struct {
		name      string
		expr      Expr
		keys      []string
		transform string
	}{
		{"key", Key("성명"), []string{"성명"}, ""},
		{"literal", Literal("해당 없음"), nil, "'해당 없음'"},
		{"empty literal", Literal(""), nil, "''"},
		{"literal that looks like syntax", Literal("it's $1, (a)"), nil, "'it''s $1, (a)'"},
		{"call", Call("period", Key("시작"), Key("끝")), []string{"시작", "끝"}, "period($1,$2)"},
		{"key used twice", Call("sum", Key("a"), Call("product", Key("b"), Key("a"))), []string{"a", "b"}, "sum($1,product($2,$1))"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if keys, transform := tt.expr.Encode(); !slices.Equal(keys, tt.keys) || transform != tt.transform {
				t.Errorf("Encode = %q, %q; want %q, %q", keys, transform, tt.keys, tt.transform)
			}
			if got, err := Decode(tt.keys, tt.transform); err != nil || !got.Equal(tt.expr) {
				t.Errorf("Decode = %+v, %v; want %+v", got, err, tt.expr)
			}
		})
	}
}

func TestDecodeSkipsSpaces(t *testing.T) {
	want := Call("join", Literal(" "), Key("b"), Key("a"))
	if got, err := Decode([]string{"a", "b"}, " join ( ' ' , $2 , $1 ) "); err != nil || !got.Equal(want) {
		t.Errorf("Decode = %+v, %v; want %+v", got, err, want)
	}
}

func TestDecodeErrors(t *testing.T) {
	tests := []struct{ name, transform, want string }{
		{"key zero", "$0", "$0 names none"},
		{"empty key", "$2", "$2 names none"},
		{"key past the last", "$3", "$3 names none"},
		{"no key number", "$", "names none"},
		{"unknown function", "total($1)", `"total" is not a function`},
		{"no arguments", "sum()", "not a function"},
		{"open call", "sum($1", "closing bracket"},
		{"open literal", "'it''s", "closing quote"},
		{"trailing text", "$1 $1", "text follows"},
		{"deep nesting", strings.Repeat("first(", deepestCall+1) + "$1" + strings.Repeat(")", deepestCall+1), "too deeply"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := Decode([]string{"a", ""}, tt.transform); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("Decode(%q) = %v, want an error with %q", tt.transform, err, tt.want)
			}
		})
	}
}

func TestEqualTellsApart(t *testing.T) {
	exprs := []Expr{
		Key("a"), Key("b"), Literal("a"), Literal("b"),
		Call("sum", Key("a")), Call("list", Key("a")), Call("sum", Key("b")), Call("sum", Key("a"), Key("a")),
	}
	for i, a := range exprs {
		for j, b := range exprs {
			if got := a.Equal(b); got != (i == j) {
				t.Errorf("%+v.Equal(%+v) = %t", a, b, got)
			}
		}
	}
}

// Whatever decodes must survive a round trip, and evaluate without a panic.
func FuzzDecode(f *testing.F) {
	f.Add("sum(product($1,$2),'3')", "2", "1,500원")
	f.Add("months($1,$2)", "2020-03-01", "2026.2")
	f.Add("join('''',surname($1),birth($2))", "홍길동", "900305-1234567")
	f.Fuzz(func(t *testing.T, transform, a, b string) {
		expr, err := Decode([]string{"a", "b"}, transform)
		if err != nil {
			return
		}
		if again, err := Decode(expr.Encode()); err != nil || !again.Equal(expr) {
			t.Errorf("%q came back as %+v, %v; want %+v", transform, again, err, expr)
		}
		if value, err := (Data{"a": a, "b": b}).Eval(expr); err != nil && value.Text != "" {
			t.Errorf("%q gave both %q and the error %v", transform, value.Text, err)
		}
	})
}
