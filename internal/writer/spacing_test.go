package writer

import (
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/shape"
)

func TestSpread(t *testing.T) {
	for _, c := range []struct {
		// line has its gap between bars.
		line, value string
		piece       form.Piece
		unit, ruled bool
		want        string
	}{
		{line: "성명:|          |(인)", value: "김가나", want: "성명: 김가나   (인)"},
		{line: "성명:|  |(인)", value: "김가나", want: "성명: 김가나 (인)"},
		{line: "성명:|          |", value: "김가나", want: "성명: 김가나"},
		{line: "성명 :||", value: "김가나", want: "성명 : 김가나"},
		{line: "성명:|\u3000\u3000\u3000\u3000\u3000|(인)", value: "김가", want: "성명: 김가\u3000\u3000(인)"},
		{line: "성명:|  \t|(인)", value: "김가나", want: "성명: 김가나\t(인)"},
		{line: "성명: |__________|", value: "김가나", ruled: true, want: "성명: 김가나____"},
		{line: "(|        |)", value: "서울", want: "(서울    )"},
		{line: "|          |귀하", value: "김가나", want: "   김가나 귀하"},
		{line: "본인|          |은(는)", value: "김가나", want: "본인    김가나은(는)"},
		{line: "금액|        |원", value: "500", unit: true, want: "금액     500원"},
		{line: "금액|  |원", value: "5,000", unit: true, want: "금액 5,000원"},
		{line: "제|    |호", value: "7", unit: true, want: "제7호"},
		{line: "20|    |년", value: "26", piece: form.PieceShortYear, want: "2026년"},
		{line: "년|    |월", value: "3", piece: form.PieceMonth, want: "년   3월"},
		{line: "010-|      |-", value: "1234", piece: form.PieceGroup, want: "010-1234-"},
	} {
		parts := strings.Split(c.line, "|")
		text, start := strings.Join(parts, ""), len(parts[0])
		blank := &form.Blank{Expects: form.Expectation{UnitPrinted: c.unit}}
		s := spread(text, start, start+len(parts[1]), fill{Write: shape.Write{Blank: blank, Gap: form.Gap{Piece: c.piece}, Text: c.value}}, c.ruled)
		if got := text[:s.start] + s.text + text[s.end:]; got != c.want {
			t.Errorf("%q with %s: got %q, want %q", c.line, c.value, got, c.want)
		}
	}
}
