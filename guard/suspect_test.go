package guard

import (
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

const ordinary = "오늘 저녁 7시에 강남역에서 만날까요? 늦으면 먼저 연락 주세요."

func TestOrdinaryTextPassesWithoutAllocating(t *testing.T) {
	if Suspect(ordinary) {
		t.Error("the first tier stopped at ordinary text")
	}
	if n := testing.AllocsPerRun(100, func() { Outgoing(ordinary) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestSuspectStops(t *testing.T) {
	for word := range strings.FieldsSeq("계좌 통장 카드 번호 주민 등록 여권 면허 외국인 비밀번호 인증 송금 이체 입금 12345678") {
		if !Suspect("그럼" + word + "는요") {
			t.Errorf("passed %s", word)
		}
	}
}

// checkScan holds for any text: the first tier hides nothing from any family of
// rules, and the findings are sound.
func checkScan(t interface{ Fatalf(string, ...any) }, text string) {
	l := theLexicon()
	found, ungated := Scan(text), settle(text, append(l.find(text, survey{^sign(0), 0, len(text)}), l.findInColumns(text)...))
	if !slices.Equal(found, ungated) || len(ungated) > 0 && !Suspect(text) {
		t.Fatalf("the first tier turns %q into %q", marked(text, ungated), marked(text, found))
	}
	runes, done := []rune(text), 0
	for _, f := range found {
		if f.Start < done || f.End <= f.Start || string(runes[f.RuneStart:f.RuneEnd]) != string([]rune(text[f.Start:f.End])) {
			t.Fatalf("bad offsets in %q: %+v", text, f)
		}
		if utf8.RuneCountInString(f.Masked) != f.RuneEnd-f.RuneStart || f.Masked == text[f.Start:f.End] {
			t.Fatalf("bad mask in %q: %+v", text, f)
		}
		done = f.End
	}
}

// messages draws texts that come close to what the rules look for: the labelled
// ones, cut up and spliced with words, digits and separators.
func messages(t testing.TB) *rapid.Generator[string] {
	cases := lines(t, "outgoing.txt")
	piece := rapid.OneOf(
		rapid.Custom(func(t *rapid.T) string {
			text := []rune(unmarked(rapid.SampledFrom(cases).Draw(t, "case")))
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			return string(text[from : len(text)-rapid.IntRange(0, len(text)-from).Draw(t, "cut")])
		}),
		rapid.SampledFrom(strings.Fields(strings.Join(cueWords[:], " "))),
		rapid.StringMatching(`[0-9]{1,7}|[0-9０-９공일이삼사오OIl]{1,4}`),
		rapid.SampledFrom([]string{" ", "-", ".", ": ", "\n", ",", "|", "@", "ㅡ", "\u200b", "에", "다시", "\"", "M", "로 ", "동"}),
	)
	return rapid.Map(rapid.SliceOfN(piece, 1, 8), func(pieces []string) string { return strings.Join(pieces, "") })
}

func TestFirstTierHidesNothing(t *testing.T) {
	texts := messages(t)
	seeds := 3000
	if os.Getenv("SEOGI_LONG") != "" {
		seeds = 200_000
	}
	for seed := range seeds {
		checkScan(t, texts.Example(seed))
	}
}

func FuzzScan(f *testing.F) {
	for _, line := range lines(f, "outgoing.txt") {
		f.Add(unmarked(line))
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkScan(t, text)
		Incoming(text)
		label, value, _ := strings.Cut(text, " ")
		Mask(value, ScanLabeled(label, value))
		var v Vault
		if hidden := v.Hide(text); v.Restore(hidden) != text {
			t.Fatalf("%q is hidden as %q and restored as %q", text, hidden, v.Restore(hidden))
		}
	})
}
