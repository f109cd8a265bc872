package inbox

import "testing"

func TestNumber(t *testing.T) {
	for typed, want := range map[string]string{
		"1,200,000": "1200000", "-0.46": "-0.46", "12345678901234567890": "12345678901234567890",
		"1,5": "", ",100": "", "1.000,000": "", "4만": "", "NaN": "", "0x10": "", "007": "",
	} {
		if got, err := number(typed); string(got) != want || (err == nil) != (want != "") {
			t.Errorf("%q: got %s, %v", typed, got, err)
		}
	}
}

func TestFigureNeverRoundsUpToAThreshold(t *testing.T) {
	for confidence, want := range map[float64]string{0.9899: "0.989", 0.99: "0.99", 0.7999: "0.799", 0.57: "0.57", 1: "1.00", 0: "0.00"} {
		if got := figure(confidence); got != want {
			t.Errorf("%v: got %s, want %s", confidence, got, want)
		}
	}
}
