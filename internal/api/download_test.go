package api_test

import (
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/api"
)

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{
		`C:\서류\신청서.hwp`:                    "신청서.hwp",
		"보고서\u202epwh.exe":                 "보고서pwh.exe",
		". .":                              "download",
		"a:b?.hwpx.":                       "a_b_.hwpx",
		strings.Repeat("가", 200) + ".hwpx": strings.Repeat("가", 75) + ".hwpx",
	} {
		if got := api.SafeName(name); got != want {
			t.Errorf("SafeName(%q) = %q, want %q", name, got, want)
		}
	}
}
