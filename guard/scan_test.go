package guard

import (
	"bufio"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/peer"
)

// lines returns the cases of a file in testdata.
func lines(t testing.TB, name string) []string {
	t.Helper()
	content, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var cases []string
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "# ") {
			cases = append(cases, strings.ReplaceAll(line, `\n`, "\n"))
		}
	}
	return cases
}

var mark = regexp.MustCompile(`⟦\w+ ([^⟧]*)⟧`)

func unmarked(line string) string { return mark.ReplaceAllString(line, "$1") }

func marked(text string, found []Finding) string {
	found = slices.Clone(found)
	for i, f := range found {
		found[i].Masked = "⟦" + string(f.Type) + " " + text[f.Start:f.End] + "⟧"
	}
	return Mask(text, found)
}

func TestScan(t *testing.T) {
	for _, want := range lines(t, "outgoing.txt") {
		text := unmarked(want)
		if got := marked(text, Scan(text)); got != want {
			t.Errorf("\n got %q\nwant %q", got, want)
		}
	}
}

func TestMaskedTextPasses(t *testing.T) {
	for _, line := range lines(t, "outgoing.txt") {
		masked := Outgoing(unmarked(line)).MaskedText
		if found := Scan(masked); found != nil {
			t.Errorf("still found: %s", marked(masked, found))
		}
	}
}

func TestScanLabeled(t *testing.T) {
	for _, c := range [][2]string{
		{"계좌번호", "⟦account 7942018831⟧"},
		{"계 좌\n번 호 (본인 명의만 적을 것)", "⟦account 7942018831⟧"},
		{"", "7942018831"},
		{"주문번호", "900101-1234567"},
		{"법인등록번호", "110111-1234567"},
		{"주민(법인)등록번호", "⟦rrn 900101-1234567⟧"},
		{"주민등록번호(법인등록번호)", "⟦rrn 900101-1234567⟧"},
		{"법인등록번호(주민등록번호)", "⟦rrn 900101-1234567⟧"},
		{"사업자등록번호 또는 주민등록번호", "220-81-48201"},
		{"생년월일", "⟦rrn 900101-1234567⟧"},
		{"생년월일", "19900101"},
		{"휴대전화", "⟦phone 1022113344⟧"},
		{"비밀번호", "⟦password sunflower⟧"},
		{"주소", "⟦address 가상대로 77⟧"},
		{"010-2211-3344", "없음"},
	} {
		text := unmarked(c[1])
		if got := marked(text, ScanLabeled(c[0], text)); got != c[1] {
			t.Errorf("under %q: got %q, want %q", c[0], got, c[1])
		}
	}
}

type labelled struct {
	Text string
	Risk Risk
	PII  []Claim
}

func sharedSet(t testing.TB, name string) []labelled {
	t.Helper()
	file, err := os.Open(peer.Shared(t, "guard", name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	var set []labelled
	for dec := json.NewDecoder(bufio.NewReader(file)); dec.More(); {
		var m labelled
		if err := dec.Decode(&m); err != nil {
			t.Fatal(err)
		}
		set = append(set, m)
	}
	return set
}

// TestSharedSets scores as guardscore.py does, on the eight types it knows.
func TestSharedSets(t *testing.T) {
	scored := []Type{RRN, ForeignerID, Passport, Card, DriverLicense, Account, Phone, Email}
	for _, name := range []string{"messages.jsonl", "public-sample.jsonl"} {
		t.Run(name, func(t *testing.T) {
			var risk, recall, precision tally
			for _, m := range sharedSet(t, name) {
				v := Outgoing(m.Text)
				risk.add(v.Risk == m.Risk)
				for _, c := range m.PII {
					recall.add(slices.ContainsFunc(v.Findings, func(f Finding) bool { return overlaps(m.Text, c, f) }))
				}
				for _, f := range v.Findings {
					if slices.Contains(scored, f.Type) {
						precision.add(slices.ContainsFunc(m.PII, func(c Claim) bool { return overlaps(m.Text, c, f) }))
					}
				}
			}
			t.Logf("risk accuracy %.3f, recall %.3f, precision %.3f", risk.rate(), recall.rate(), precision.rate())
			if floor := 0.97; !(min(risk.rate(), recall.rate(), precision.rate()) >= floor) {
				t.Errorf("a figure is under %v", floor)
			}
		})
	}
}

func overlaps(text string, c Claim, f Finding) bool {
	reach := len(c.Value) - 1
	return c.Type == f.Type && strings.Contains(text[max(f.Start-reach, 0):min(f.End+reach, len(text))], c.Value)
}

type tally struct{ right, all float64 }

func (t *tally) add(right bool) {
	if t.all++; right {
		t.right++
	}
}

func (t *tally) rate() float64 { return t.right / t.all }
