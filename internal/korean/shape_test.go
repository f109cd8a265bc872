package korean

import (
	"strings"
	"testing"
)

func TestShapeOf(t *testing.T) {
	tests := map[Shape][]string{
		ShapeText:           {"", "홍길동", "3층 회의실"},
		ShapeProse:          {"첫 줄\n둘째 줄", "신청한 내용은 모두 사실과 다름이 없음을 확인합니다.", strings.Repeat("가", 46)},
		ShapeYesNo:          {"예", "동의하지 않음"},
		ShapeNumber:         {"12", "2026년", "3억원", "46.2㎡"},
		ShapeDate:           {"2026-03-05", "2026년 3월"},
		ShapeTime:           {"14:00", "오후 2시"},
		ShapePeriod:         {"2026-04-01 ~ 2027-03-31", "09:00~18:00"},
		ShapeDuration:       {"6년 4개월", "18개월"},
		ShapeMobile:         {"010-1234-5678", "01012345678", "+82 10-1234-5678"},
		ShapePhone:          {"02-123-4567", "(031) 123-4567", "1588-1234"},
		ShapeEmail:          {"gildong.hong@example.com"},
		ShapeURL:            {"https://example.com/a", "www.example.com"},
		ShapeRegistration:   {"900305-1234567", "900305-1******", "110111-1234567"},
		ShapeBusinessNumber: {"123-45-67890"},
		ShapeAddress:        {"서울특별시 중구 세종대로 110", "(16508) 경기도 수원시 영통구 도청로 30"},
		ShapeCode:           {"M12345678", "04524", "RS-2026-001"},
	}
	for want, texts := range tests {
		for _, text := range texts {
			if got := ShapeOf(text); got != want {
				t.Errorf("ShapeOf(%q) = %d, want %d", text, got, want)
			}
		}
	}
}

func TestParseYesNo(t *testing.T) {
	tests := []struct {
		text    string
		yes, ok bool
	}{
		{"TRUE", true, true},
		{"동의함", true, true},
		{"○", true, true},
		{"N", false, true},
		{"동의 안 함", false, true},
		{"해당 없음", false, true},
		{"", false, false},
		{"일부 동의", false, false},
	}
	for _, tt := range tests {
		if yes, ok := ParseYesNo(tt.text); yes != tt.yes || ok != tt.ok {
			t.Errorf("ParseYesNo(%q) = %t, %t; want %t, %t", tt.text, yes, ok, tt.yes, tt.ok)
		}
	}
}

func TestReadResidentNumber(t *testing.T) {
	tests := []struct {
		text   string
		birth  Date
		female bool
	}{
		{"900305-1234567", day(1990, 3, 5), false},
		{"9003052234567", day(1990, 3, 5), true},
		{"000229-3******", day(2000, 2, 29), false},
		{"851231 - 6234567", day(1985, 12, 31), true},
		{"020101-7234567", day(2002, 1, 1), false},
	}
	for _, tt := range tests {
		if birth, female, ok := ReadResidentNumber(tt.text); !ok || birth != tt.birth || female != tt.female {
			t.Errorf("ReadResidentNumber(%q) = %q, %t, %t; want %q, %t", tt.text, birth, female, ok, tt.birth, tt.female)
		}
	}
	for _, text := range []string{"", "900305", "901305-1234567", "900300-1234567", "000229-1234567", "900305-*******"} {
		if birth, _, ok := ReadResidentNumber(text); ok {
			t.Errorf("ReadResidentNumber(%q) = %q, want no date", text, birth)
		}
	}
}

func TestRegion(t *testing.T) {
	for address, want := range map[string]string{
		"서울 중구 세종대로 110":             "서울",
		"(16508) 경기도 수원시 영통구 도청로 30": "경기도",
		"제주특별자치도 제주시 문연로 6":          "제주특별자치도",
		"충청북도 청주시 상당구 상당로 82":        "충청북도",
		"서울대학교 3동":                   "",
	} {
		if got, ok := Region(address); got != want || ok != (want != "") {
			t.Errorf("Region(%q) = %q, %t; want %q", address, got, ok, want)
		}
	}
}
