package hwp_test

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
)

var rounds = flag.Int("rounds", 1, "how many randomly edited copies to make of each document in the corpus")

// refused lists the documents in the corpus that cannot be read or edited.
var refused = map[string]hwp.Problem{
	"ade3f124b8.hwp":  hwp.Password,
	"e34843d01e.hwp":  hwp.Password,
	"0205a0d3d8.hwpx": hwp.Password,
	"79820b108d.hwp":  hwp.HWP3,
	"6aa301505f.hwp":  hwp.HWP3,
	"hwpml-table.hml": hwp.HWPML,
	"5712265587.hwp":  hwp.Distribution,
	"3cf75f0cd9.hwp":  hwp.TrackedChanges,
	"7d4c465d44.hwpx": hwp.TrackedChanges,
}

// editable returns the paths of the other documents and of the blank forms.
func editable(t testing.TB) []string {
	t.Helper()
	documents, err := filepath.Glob(filepath.Join(peer.Shared(t, "documents"), "*.h*"))
	ok(t, err)
	forms, err := filepath.Glob(filepath.Join(peer.Shared(t, "forms", "cases"), "*", "form.h*"))
	ok(t, err)
	return slices.DeleteFunc(append(documents, forms...), func(path string) bool { return refused[filepath.Base(path)] != 0 })
}

func label(path string) string { return filepath.Base(filepath.Dir(path)) + "-" + filepath.Base(path) }

func load(t testing.TB, path string) ([]byte, *hwp.Document) {
	t.Helper()
	data, err := os.ReadFile(path)
	ok(t, err)
	return data, parse(t, data)
}

func sample(t testing.TB, name string) *hwp.Document {
	t.Helper()
	_, d := load(t, peer.Shared(t, "documents", name))
	return d
}

func TestCorpusRefusals(t *testing.T) {
	for name, want := range refused {
		d, err := hwp.Open(peer.Shared(t, "documents", name))
		if err == nil {
			err = d.Editable()
		}
		equal(t, name, problem(err), want)
	}
	equal(t, "distribution text", texts(sample(t, "5712265587.hwp")), "p0=pyhwp 테스트를 위한 배포 문서 예제입니다.")
}

func TestCorpusTextAgreesWithHwpread(t *testing.T) {
	t.Parallel()
	paths := append(editable(t), peer.Shared(t, "documents", "7d4c465d44.hwpx"))
	for path, reading := range peer.Text(t, paths...) {
		t.Run(label(path), func(t *testing.T) {
			data, d := load(t, path)
			agree(t, d, reading)
			equal(t, "saved unedited", bytes.Equal(bytesOf(t, d), data), true)
		})
	}
}

func agree(t *testing.T, d *hwp.Document, reading peer.Reading) {
	t.Helper()
	var got, want []string
	for _, place := range d.Places() {
		got = append(got, place.Address()+"="+place.Text())
	}
	for _, place := range reading.Places {
		want = append(want, place.Address+"="+place.Text)
	}
	same(t, got, want)
}

// Documents that Hancom saved in both formats must read alike.
func TestCorpusTwinsAgree(t *testing.T) {
	for binary, packaged := range map[string]string{
		"c12eab7812.hwp": "3ab9cb0e6b.hwpx", "52e9e51da5.hwp": "7b0143405d.hwpx", "8015d7be62.hwp": "9a7327b367.hwpx",
		"a6864e67e9.hwp": "1bba01bf5a.hwpx", "d55e8a2e8f.hwp": "01d94dcbce.hwpx", "65458d9bf6.hwp": "f61e2440a5.hwpx",
	} {
		t.Run(binary, func(t *testing.T) {
			same(t, layout(sample(t, binary)), layout(sample(t, packaged)))
		})
	}
}

func layout(d *hwp.Document) []string {
	lines := append(describe(d), fmt.Sprint(d.Sections()[0].Page(), d.Pages()))
	for _, p := range allParagraphs(d) {
		lines = append(lines, fmt.Sprint(p.Address(), p.Style(), p.Width(), p.Page(), p.PageBreak(), p.HasPicture()))
		if c := p.Cell(); c != nil {
			lines = append(lines, fmt.Sprint(c.Address(), c.Table().Width(), c.Padding(), c.Diagonal(), c.Protected(), c.VerticalAlign()))
		}
	}
	return lines
}

func TestCorpusEditTouchesOneParagraph(t *testing.T) {
	t.Parallel()
	for _, path := range editable(t) {
		t.Run(label(path), func(t *testing.T) {
			data, d := load(t, path)
			paragraphs := allParagraphs(d)
			p := paragraphs[len(paragraphs)-1] // the last in reading order holds no others
			// Deleting cannot make a cell grow, which would reach the paragraphs around it.
			if p.Text() == "" || len(p.Boxes()) > 0 {
				ok(t, p.Replace(0, 0, "x"))
			} else {
				ok(t, p.Replace(0, len(p.Text()), ""))
			}
			saved, name := bytesOf(t, d), sectionName(d.Format(), slices.Index(d.Sections(), p.Section()))

			before, after := stored(t, data), stored(t, saved)
			equal(t, "names", slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(before)))
			for part := range before {
				if part != name && !strings.Contains(part, "PrvText") && !bytes.Equal(before[part], after[part]) {
					t.Errorf("%s has changed", part)
				}
			}
			if n := paragraphsChanged(d.Format(), content(t, data, name), content(t, saved, name)); n != 1 {
				t.Errorf("the change spans %d paragraphs of %s", n, name)
			}
		})
	}
}

// paragraphsChanged counts the paragraphs from the first that differs to the last.
func paragraphsChanged(format hwp.Format, before, after []byte) int {
	cut := func(section []byte) (pieces [][]byte) {
		if format == hwp.HWPX {
			return bytes.Split(section, []byte("<hp:p "))
		}
		for _, r := range records(section) {
			if tagOf(r) == 66 {
				pieces = append(pieces, nil)
			}
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], r...)
		}
		return pieces
	}
	a, b := cut(before), cut(after)
	for len(a) > 0 && len(b) > 0 && bytes.Equal(a[0], b[0]) {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && bytes.Equal(a[len(a)-1], b[len(b)-1]) {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b))
}

func TestCorpusSurvivesRandomEdits(t *testing.T) {
	t.Parallel()
	originals, folder := editable(t), t.TempDir()
	var pairs []peer.Pair
	var edited []string
	for _, path := range originals {
		for round := range *rounds {
			out := filepath.Join(folder, fmt.Sprint(round, "-", label(path)))
			t.Run(filepath.Base(out), func(t *testing.T) {
				_, d := load(t, path)
				e := newEditor(t, d, uint64(crc32.ChecksumIEEE([]byte(filepath.Base(out)))))
				for range 4 {
					e.everyKind()
				}
				reopen(t, d)
				ok(t, d.Save(out))
				pairs, edited = append(pairs, peer.Pair{Out: out, In: path}), append(edited, out)
			})
		}
	}
	t.Run("hwpread finds no new fault", func(t *testing.T) {
		for path, faults := range peer.Faults(t, pairs...) {
			t.Errorf("%s: %q", filepath.Base(path), faults)
		}
	})
	t.Run("others open what they opened before", func(t *testing.T) {
		verdicts := peer.Open(t, edited...)
		// An original is asked about only if its copy was refused, which saves half the time.
		suspects := slices.DeleteFunc(slices.Clone(pairs), func(p peer.Pair) bool { return verdicts[p.Out].Strict+verdicts[p.Out].Rhwp == "" })
		var inputs []string
		for _, pair := range suspects {
			inputs = append(inputs, pair.In)
		}
		maps.Copy(verdicts, peer.Open(t, slices.Compact(inputs)...))
		for _, pair := range suspects {
			if in, out := verdicts[pair.In], verdicts[pair.Out]; in.Strict == "" && out.Strict != "" || in.Rhwp == "" && out.Rhwp != "" {
				t.Errorf("%s: %+v", filepath.Base(pair.Out), out)
			}
		}
		t.Logf("%d edited files; %d refused by a reader, from %d originals", len(edited), len(suspects), len(slices.Compact(inputs)))
	})
}

func TestCorpusPageEstimates(t *testing.T) {
	t.Parallel()
	forms := slices.DeleteFunc(editable(t), func(path string) bool { return !strings.HasPrefix(filepath.Base(path), "form.") })
	exact := 0
	for path, want := range peer.Pages(t, forms...) {
		if _, d := load(t, path); d.Pages() == want {
			exact++
		} else {
			t.Logf("%s: %d pages, and %d in rhwp", label(path), d.Pages(), want)
		}
	}
	if exact*100 < len(forms)*85 {
		t.Errorf("the page count is rhwp's for only %d of %d forms", exact, len(forms))
	}
}

func BenchmarkDocuments(b *testing.B) {
	for name, path := range map[string][]string{
		"small.hwp":  {"forms", "cases", "job-application-basic", "form.hwp"},
		"small.hwpx": {"forms", "cases", "safety-rules-pledge", "form.hwpx"},
		"large.hwpx": {"documents", "large-rnd-plan.hwpx"},
	} {
		data, d := load(b, peer.Shared(b, path...))
		b.Run("parse/"+name, func(b *testing.B) {
			for b.Loop() {
				parse(b, data)
			}
		})
		ok(b, d.Tables()[0].At(0, 0).SetText("값"))
		b.Run("save/"+name, func(b *testing.B) {
			for b.Loop() {
				bytesOf(b, d)
			}
		})
	}
}
