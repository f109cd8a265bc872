package shape

import "testing"

func TestChooseByFigure(t *testing.T) {
	staff := []string{"10명 미만", "10~49명", "50명 이상"}
	sales := []string{"1억원 이하", "1억원 초과 10억원 미만", "10억원 이상"}
	for _, test := range []struct {
		options     []string
		value, want string
	}{
		{staff, "9", "10명 미만"},
		{staff, "10", "10~49명"},
		{staff, "49명", "10~49명"},
		{staff, "50", "50명 이상"},
		{staff, "12세", ""},
		{sales, "100000000", "1억원 이하"},
		{sales, "3억", "1억원 초과 10억원 미만"},
		{[]string{"1년 이상", "3년 이상"}, "5", ""},
		{[]string{"1만원", "3만원"}, "30,000", "3만원"},
		{[]string{"5일", "25일"}, "25", "25일"},
		{[]string{"10.2.(금)", "10.3.(토)"}, "2026-10-03", "10.3.(토)"},
		{[]string{"2025. 10. 3.", "2025. 10. 4."}, "2026-10-03", ""},
	} {
		got := ""
		if option, fit := Choose(test.options, test.value); fit > 0 {
			got = test.options[option]
		}
		if got != test.want {
			t.Errorf("Choose(%q, %q) = %q, want %q", test.options, test.value, got, test.want)
		}
	}
}
