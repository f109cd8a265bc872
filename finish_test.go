package seogi

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
)

// sealFile is a red square on white paper.
func sealFile(t *testing.T) []byte {
	t.Helper()
	scan := image.NewRGBA(image.Rect(0, 0, 40, 40))
	draw.Draw(scan, scan.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(scan, scan.Rect.Inset(10), image.NewUniform(color.RGBA{R: 200, A: 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, scan); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func parseDocument(t *testing.T, document []byte) *hwp.Document {
	t.Helper()
	doc, err := hwp.Parse(document)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// countPictures counts the paragraphs that anchor one.
func countPictures(t *testing.T, document []byte) (n int) {
	t.Helper()
	for _, place := range parseDocument(t, document).Places() {
		for _, p := range place.Paragraphs() {
			if p.HasPicture() {
				n++
			}
		}
	}
	return n
}

// reworded returns a document in which each paragraph that holds a key says its
// value instead. Text that begins with ※ is blue.
func reworded(t *testing.T, document []byte, changes map[string]string) []byte {
	t.Helper()
	doc := parseDocument(t, document)
	for old, text := range changes {
		var found *hwp.Paragraph
		for _, place := range doc.Places() {
			if i := slices.IndexFunc(place.Paragraphs(), func(p *hwp.Paragraph) bool { return strings.Contains(p.Text(), old) }); i >= 0 && found == nil {
				found = place.Paragraphs()[i]
			}
		}
		if found == nil {
			t.Fatalf("no paragraph holds %q", old)
		}
		look := found.ShapeAt(0)
		if strings.HasPrefix(text, "※") {
			look.Color = hwp.Color{B: 255}
		}
		if err := found.Replace(0, len(found.Text()), text, hwp.WithShape(look)); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := doc.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func textAt(t *testing.T, doc *hwp.Document, address string) string {
	t.Helper()
	place, err := doc.Place(address)
	if err != nil {
		t.Fatal(err)
	}
	return place.Text()
}

func TestSealGoesOnlyOverTheFillersMark(t *testing.T) {
	const (
		company  = "회사명: 주식회사 가나다\n대표자: 김가나\n"
		employer = "사업주 :            (인)"
		worker   = "근로자 :            (인)"
	)
	for _, c := range []struct {
		name, first, second, data, signer string
		// sealed is text of the one sealed line. Otherwise there is a warning.
		sealed, warning string
	}{
		{name: "own mark", first: "대표자 :            (인)", second: "접수자 :            (인)", data: company, sealed: "대표자"},
		{name: "beside a third party", first: "대표자 :            (인)", second: worker, data: company + "근로자 성명: 이다라", sealed: "대표자"},
		{name: "two parties by role", first: employer, second: worker, data: "사업주: {성명: 김가나}\n근로자: {성명: 이다라}", warning: "seal-owner-unclear"},
		{name: "signer by name", first: employer, second: worker, data: "사업주: {성명: 김가나}\n근로자: {성명: 이다라}", signer: "이다라", sealed: "근로자"},
		{name: "signer by key", first: employer, second: worker, data: "사업주: {성명: 김가나}\n근로자: {성명: 이다라}", signer: "사업주.성명", sealed: "사업주"},
		{name: "printed name of the data", first: "원장 박 마 바 (직인)", second: "주식회사 가나다 대표이사 김 가 나 (인)", data: company, sealed: "대표이사"},
		{name: "printed signer", first: "가나협회장 (직인)", second: "담당 박마바 (인)", data: company, signer: "가나협회", sealed: "협회장"},
		{name: "a stranger's printed name", first: "원장 박마바 (직인)", second: "이사 김가나래 (인)", data: company, warning: "seal-no-mark"},
		{name: "by hand only", first: "대표자 :            (자필 서명)", second: "끝", data: company, warning: "seal-handwritten"},
	} {
		t.Run(c.name, func(t *testing.T) {
			document, _ := readExample(t)
			document = reworded(t, document, map[string]string{"(서명 또는 인)": c.first, "귀하": c.second})
			data, err := ParseData(t.Context(), "data.yaml", []byte(c.data), nil)
			if err != nil {
				t.Fatal(err)
			}
			result, err := Fill(t.Context(), document, data, &Options{Seal: sealFile(t), Signer: c.signer})
			if err != nil {
				t.Fatal(err)
			}
			seals, pictures := result.Finish.Seals, countPictures(t, result.Document)
			if c.sealed == "" {
				if codes := noticeCodes(result.Envelope.Warnings); pictures > 0 || !slices.Contains(codes, c.warning) {
					t.Errorf("sealed %v with warnings %v, want only %s", seals, codes, c.warning)
				}
			} else if len(seals) != 1 || pictures != 1 || !strings.Contains(textAt(t, parseDocument(t, result.Document), seals[0]), c.sealed) {
				t.Errorf("sealed %v with %d pictures, want the line of %s", seals, pictures, c.sealed)
			}
		})
	}
}

func TestBadImageStopsTheWorkBeforeAnyQuestion(t *testing.T) {
	document, data := readExample(t)
	asker := askerFunc(func(Question) Answer { t.Error("a question was asked"); return Answer{} })
	if _, err := Fill(t.Context(), document, data, &Options{Photo: []byte("%PDF-"), Threshold: 1, Asker: asker}); err == nil || !strings.Contains(err.Error(), "the photo is not") {
		t.Errorf("got %v", err)
	}
}

func TestSealedFormsPassTheSecondOpinions(t *testing.T) {
	cases := []string{"job-application-basic", "career-resume"}
	if os.Getenv("SEOGI_LONG") != "" {
		cases = []string{"*"}
	}
	var pairs []peer.Pair
	var paths []string
	dir := t.TempDir()
	for _, name := range cases {
		forms, _ := filepath.Glob(filepath.Join(peer.Shared(t, "forms", "cases"), name, "form.hwp*"))
		for _, path := range forms {
			data, err := ReadData(filepath.Join(filepath.Dir(path), "data.json"))
			if err != nil {
				t.Fatal(err)
			}
			stem := filepath.Join(dir, filepath.Base(filepath.Dir(path)))
			pair := peer.Pair{In: stem + filepath.Ext(path), Out: stem + "-sealed" + filepath.Ext(path)}
			if _, err := FillFile(t.Context(), path, pair.In, data, nil); err != nil {
				t.Fatal(err)
			}
			result, err := FillFile(t.Context(), path, pair.Out, data, &Options{Seal: sealFile(t), Photo: sealFile(t)})
			if err != nil {
				t.Fatal(err)
			}
			if name != "*" && len(result.Finish.Seals) != 1 {
				t.Errorf("%s: seals at %v, want one", name, result.Finish.Seals)
			}
			pairs, paths = append(pairs, pair), append(paths, pair.In, pair.Out)
		}
	}
	for path, faults := range peer.Faults(t, pairs...) {
		t.Errorf("%s: %q", path, faults)
	}
	verdicts := peer.Open(t, paths...)
	for _, pair := range pairs {
		if verdicts[pair.Out] != verdicts[pair.In] || verdicts[pair.Out].Pages == 0 {
			t.Errorf("%s: %+v, and without pictures %+v", filepath.Base(pair.Out), verdicts[pair.Out], verdicts[pair.In])
		}
	}
}

func TestStripGuides(t *testing.T) {
	const guide = "※ 품목은 세 가지까지 적습니다"
	for order, want := range map[string]struct {
		removed int
		warning string
	}{
		"※ 파란색 안내 문구는 삭제 후 제출":       {2, ""},
		"※ 파란색 안내 문구는 삭제하지 말 것":      {0, "no-guides"},
		"※ 해당 없는 경우 파란색 문구는 삭제 후 제출": {0, "no-guides"},
		"※ 목차 페이지는 삭제하고 제출":          {0, "delete-by-hand"},
	} {
		document, data := readExample(t)
		document = reworded(t, document, map[string]string{"2. 참가 내용": order, "3. 전시 품목": guide})
		result, err := Fill(t.Context(), document, data, &Options{StripGuides: true})
		if err != nil {
			t.Fatal(err)
		}
		doc := parseDocument(t, result.Document)
		warnings := strings.Join(noticeCodes(result.Envelope.Warnings), " ")
		if result.Finish.Guides != want.removed || strings.Contains(wholeText(doc), guide) != (want.removed == 0) || !strings.Contains(warnings, want.warning) {
			t.Errorf("%s: removed %d with warnings %q, want %+v", order, result.Finish.Guides, warnings, want)
		}
		// The signer's line has moved up, and the report must follow it.
		for _, o := range result.Report.Outcomes {
			if o.Status == form.StatusSuccess && o.Value == "김가나" && !strings.Contains(textAt(t, doc, o.Places[0]), o.Value) {
				t.Errorf("%s: %s does not hold its value", order, o.Places[0])
			}
		}
	}
}
