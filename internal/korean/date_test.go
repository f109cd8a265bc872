package korean

import "testing"

func day(year, month, day int) Date { return Date{Year: year, Month: month, Day: day} }

func (d Date) at(hour, minute int) Date {
	d.Hour, d.Minute, d.HasTime = hour, minute, true
	return d
}

func TestParseDate(t *testing.T) {
	tests := []struct {
		text    string
		want    Date
		spelled string
	}{
		{"2026-03-05", day(2026, 3, 5), "2026. 3. 5."},
		{" 2026/3/5 ", day(2026, 3, 5), "2026. 3. 5."},
		{"2026. 3. 5.", day(2026, 3, 5), "2026. 3. 5."},
		{"2026년 3월 5일 (목)", day(2026, 3, 5), "2026. 3. 5."},
		{"2024-02-29", day(2024, 2, 29), "2024. 2. 29."},
		{"2026년 3월", day(2026, 3, 0), "2026. 3."},
		{"1999.12", day(1999, 12, 0), "1999. 12."},
		{"2026-03-05T14:30:00", day(2026, 3, 5).at(14, 30), "2026. 3. 5. 14:30"},
		{"2026년 3월 5일 오후 2시 30분", day(2026, 3, 5).at(14, 30), "2026. 3. 5. 14:30"},
		{"9:05", Date{}.at(9, 5), "09:05"},
		{"오후 12시", Date{}.at(12, 0), "12:00"},
		{"24:00", Date{}.at(24, 0), "24:00"},
	}
	for _, tt := range tests {
		got, ok := ParseDate(tt.text)
		if !ok || got != tt.want || got.String() != tt.spelled {
			t.Errorf("ParseDate(%q) = %q, %t; want %q", tt.text, got, ok, tt.spelled)
		}
	}
}

func TestParseDateRejects(t *testing.T) {
	for _, text := range []string{
		"", "내일", "2026", "20260305", "2026-13-01", "2026-00-01", "2026-02-29", "2026-04-31", "2026-03-00",
		"2026-03-05 예정", "25:00", "12:60", "010-1234-5678",
	} {
		if got, ok := ParseDate(text); ok {
			t.Errorf("ParseDate(%q) = %q, want no date", text, got)
		}
	}
}

func TestParseCompactDate(t *testing.T) {
	if got, ok := ParseCompactDate("20260305"); !ok || got != day(2026, 3, 5) {
		t.Errorf("ParseCompactDate(20260305) = %q, %t", got, ok)
	}
	for _, text := range []string{"20260230", "20000000", "35000101", "260305"} {
		if got, ok := ParseCompactDate(text); ok {
			t.Errorf("ParseCompactDate(%q) = %q, want no date", text, got)
		}
	}
}

func TestWeekday(t *testing.T) {
	for i, want := range []string{"일", "월", "화", "수", "목", "금", "토"} {
		if date := day(2026, 3, 1+i); date.Weekday() != want {
			t.Errorf("%s falls on %s, want %s", date, date.Weekday(), want)
		}
	}
}

func TestSpans(t *testing.T) {
	tests := []struct {
		name     string
		count    func(from, to Date) int
		from, to Date
		want     int
	}{
		{"age on the eve of a birthday", Date.Age, day(1990, 3, 5), day(2026, 3, 4), 35},
		{"age on a birthday", Date.Age, day(1990, 3, 5), day(2026, 3, 5), 36},
		{"age from a leap day", Date.Age, day(2000, 2, 29), day(2026, 3, 1), 26},
		{"whole months", Date.MonthsThrough, day(2025, 3, 1), day(2025, 10, 31), 8},
		{"months from a first working day", Date.MonthsThrough, day(2025, 3, 4), day(2026, 2, 28), 12},
		{"months and a half", Date.MonthsThrough, day(2025, 3, 15), day(2025, 5, 31), 2},
		{"months without days", Date.MonthsThrough, day(2024, 11, 0), day(2025, 2, 0), 4},
		{"one day", Date.DaysThrough, day(2026, 3, 5), day(2026, 3, 5), 1},
		{"days over a leap day", Date.DaysThrough, day(2024, 2, 28), day(2024, 3, 1), 3},
		{"days overnight", Date.DaysThrough, day(2026, 3, 5).at(23, 0), day(2026, 3, 6).at(1, 0), 2},
	}
	for _, tt := range tests {
		if got := tt.count(tt.from, tt.to); got != tt.want {
			t.Errorf("%s: %s to %s = %d, want %d", tt.name, tt.from, tt.to, got, tt.want)
		}
	}
}

func TestSplitPeriod(t *testing.T) {
	tests := []struct{ text, start, end string }{
		{"2026-04-01 ~ 2027-03-31", "2026-04-01", "2027-03-31"},
		{"2026.4.1. - 2026.4.3.", "2026.4.1.", "2026.4.3."},
		{"2026년 4월 1일부터 2026년 4월 3일까지", "2026년 4월 1일", "2026년 4월 3일"},
		{"2020.03～현재", "2020.03", "현재"},
		{"09:00~18:00", "09:00", "18:00"},
	}
	for _, tt := range tests {
		if start, end, ok := SplitPeriod(tt.text); !ok || start != tt.start || end != tt.end {
			t.Errorf("SplitPeriod(%q) = %q, %q, %t; want %q, %q", tt.text, start, end, ok, tt.start, tt.end)
		}
	}
	for _, text := range []string{"2026-04-01", "2026-04-01 ~", "서울 ~ 부산", "3~5명"} {
		if start, end, ok := SplitPeriod(text); ok {
			t.Errorf("SplitPeriod(%q) = %q, %q; want no period", text, start, end)
		}
	}
}

func TestMonths(t *testing.T) {
	for text, months := range map[string]int{"0개월": 0, "11개월": 11, "1년": 12, "6년 4개월": 76} {
		if got, ok := ParseMonths(text); !ok || got != months {
			t.Errorf("ParseMonths(%q) = %d, %t; want %d", text, got, ok, months)
		}
		if got := SpellMonths(months); got != text {
			t.Errorf("SpellMonths(%d) = %q, want %q", months, got, text)
		}
	}
	for _, text := range []string{"", "2026년", "3월", "반년"} {
		if got, ok := ParseMonths(text); ok {
			t.Errorf("ParseMonths(%q) = %d, want no duration", text, got)
		}
	}
}

func FuzzParseDate(f *testing.F) {
	for _, seed := range []string{"2026-03-05", "2026년 3월", "2026. 3. 5.(목) 오후 2시", "24:00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		date, ok := ParseDate(text)
		if !ok {
			return
		}
		if again, ok := ParseDate(date.String()); !ok || again != date {
			t.Errorf("%q is spelled %q, which reads back as %q, %t", text, date, again, ok)
		}
	})
}
