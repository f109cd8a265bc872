package forms_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/web/webtest"
)

const exampleForm = "../../../examples/참가신청서.hwpx"

func TestMain(m *testing.M) { os.Exit(webtest.Main(m)) }

func open(t *testing.T, path string) *webtest.Tab {
	t.Helper()
	return webtest.Open(t, webtest.Serve(t).URL+path)
}

func tempFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func parse(t *testing.T, path string) *hwp.Document {
	t.Helper()
	doc, err := hwp.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func textOf(doc *hwp.Document) string {
	var text strings.Builder
	for _, place := range doc.Places() {
		text.WriteString(place.Text() + "\n")
	}
	return text.String()
}

// holding selects a spot by its value.
func holding(value string) string { return fmt.Sprintf(".spot[title*=%q]", ": "+value+" ·") }

func correct(tab *webtest.Tab, selector, value string) {
	tab.Click(selector)
	tab.Type(".editor [name=value]", value)
	tab.Press(kb.Enter)
}

func TestDropCorrectDownload(t *testing.T) {
	dir := peer.Shared(t, "forms", "cases", "job-application-basic")
	form, data := filepath.Join(dir, "form.hwp"), filepath.Join(dir, "data.json")
	tab := open(t, "/")
	tab.Drop(".start .dropzone", form)
	tab.Wait(".spot.empty")
	tab.Drop("label:has([data-field=data])", data)

	tab.Click(holding("010-4827-3916"))
	if source := tab.Text("[data-part=source]"); source != "본인.휴대전화" || tab.Text("[data-part=reason]") == "" {
		t.Errorf("the editor gives the source %q and the reason %q", source, tab.Text("[data-part=reason]"))
	}
	tab.Type(".editor [name=value]", "010-0000-9876")
	tab.Press(kb.Enter)
	tab.Wait(".edited" + holding("010-0000-9876"))

	saved := tab.Download("#download")
	if name := filepath.Base(saved); name != "form-작성.hwp" {
		t.Errorf("the download is called %s", name)
	}
	doc := parse(t, saved)
	if text := textOf(doc); doc.Format() != hwp.HWP || !strings.Contains(text, "010-0000-9876") || strings.Contains(text, "010-4827-3916") || !strings.Contains(text, "문서윤") {
		t.Errorf("the download is %v, and says:\n%s", doc.Format(), text)
	}
	if faults := peer.Faults(t, peer.Pair{Out: saved, In: form}); len(faults) > 0 {
		t.Errorf("the download has faults: %v", faults)
	}
}

func TestExampleIsCorrectedAndRemembered(t *testing.T) {
	tab := open(t, "/fill")
	tab.Audit("fill-start")
	tab.Click("#example")
	tab.Wait("#check")
	tab.Audit("fill")

	tab.Click(holding("해외영업팀 / 과장"))
	tab.Audit("fill-editor")
	tab.Select(".editor [name=key]", "부스명")
	tab.Click(".editor .primary")
	tab.Wait(".edited" + holding("가나다테크 스마트센서관"))

	tab.Click(holding("dara@example.com"))
	tab.Click("[data-do=clear]")
	tab.Until(`!document.querySelector(".paper").textContent.includes("dara@example.com")`)

	correct(tab, holding("이다라"), "잘못 적은 이름")
	tab.Click(holding("잘못 적은 이름"))
	tab.Click("[data-do=undo]")
	tab.Wait(holding("이다라"))

	tab.Click(".spot[title*='✓ 정보통신']")
	tab.Click(".editor [data-part=options] input:not(:checked)")
	tab.Click(".editor .primary")
	tab.Wait(".edited[title*='✓ 정보통신'][title*=', ✓']")

	if text := textOf(parse(t, tab.Download("#download"))); strings.Contains(text, "해외영업팀") || strings.Contains(text, "dara@") || !strings.Contains(text, "이다라") {
		t.Errorf("the download lacks a correction:\n%s", text)
	}
	tab.WaitText(".toasts", "기억해")

	tab.Go(webtest.Eval[string](tab, "location.href") + "?lang=en")
	tab.Click("#example")
	tab.Wait(holding("김가나"))
	if paper := tab.Text(".paper"); strings.Contains(paper, "해외영업팀") || strings.Contains(paper, "dara@") {
		t.Errorf("the next visit has forgotten the corrections:\n%s", paper)
	}
	tab.WaitText("#download", "Download")
	tab.Shot("fill-english")

	tab.Click("#finish summary")
	tab.Click("[name=fresh]")
	tab.Wait(holding("dara@example.com"))
}

func TestKeyboard(t *testing.T) {
	dir := peer.Shared(t, "forms", "cases", "immigration-integrated-application")
	doubting := webtest.Serve(t, func(s *webtest.Setup) { s.Work.Form.Threshold = 0.95 })
	tab := webtest.Open(t, doubting.URL+"/fill")
	tab.Drop(".stage", filepath.Join(dir, "form.hwp"), filepath.Join(dir, "data.json"))
	tab.Wait("#questions .task")

	first := webtest.Eval[string](tab, `document.querySelector("#panel .task").focus(), document.querySelector(".current").dataset.spot`)
	tab.Press(kb.Tab)
	tab.Until(fmt.Sprintf(`document.activeElement.matches(".task") && document.querySelector(".current").dataset.spot !== %q`, first))
	questions := tab.Count("#questions .task")
	tab.Press(kb.Enter)
	tab.Until(`document.activeElement.matches(".candidate")`)
	tab.Audit("fill-question")
	tab.Press(kb.Enter)
	tab.Until(fmt.Sprintf(`document.querySelectorAll("#questions .task").length === %d && document.activeElement.matches(".task")`, questions-1))
	tab.Wait(".spot.edited")

	webtest.Eval[bool](tab, `document.querySelector(".desk-top").focus(), true`)
	tab.Press(kb.ArrowRight + kb.Enter)
	tab.Wait(".editor")
	tab.Press(kb.Escape)
	tab.Until(`document.activeElement.matches(".spot")`)
}

func TestErrorsLoseNoEdits(t *testing.T) {
	tab := open(t, "/fill")
	tab.Drop(".stage", exampleForm)
	tab.Type("[name=text]", "회사명: 붙여넣은 상사\n대표자: 김가나")
	correct(tab, holding("붙여넣은 상사"), "고친 상사")
	tab.Wait(holding("고친 상사"))

	tab.Pick("[data-field=form]", tempFile(t, "공고.hwp", []byte("%PDF-1.7")))
	tab.WaitText("#problem", "공고.hwp: PDF 파일입니다")
	tab.Pick("[data-field=data]", tempFile(t, "깨진.json", []byte(`{"a": `)))
	tab.WaitText("#problem", "깨진.json")
	tab.Pick("[data-field=seal]", tempFile(t, "도장.png", []byte("no image")))
	tab.WaitText("#problem", "도장")
	tab.Audit("fill-error")
	if chips := tab.Count(".chip"); chips != 0 {
		t.Errorf("%d refused files are still held", chips)
	}

	tab.Offline(true)
	correct(tab, holding("김가나"), "박마바")
	tab.WaitText("#problem", "연결하지 못했습니다")
	tab.Offline(false)
	tab.Click("#retry")
	tab.Wait(holding("박마바"))
	if text := textOf(parse(t, tab.Download("#download"))); !strings.Contains(text, "고친 상사") || !strings.Contains(text, "박마바") {
		t.Errorf("an edit was lost:\n%s", text)
	}
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img src=x onerror="window.ran=1"><script>window.ran=1</script>"'&amp;</style>`
	doc := parse(t, exampleForm)
	for _, place := range doc.Places() {
		if text := place.Text(); strings.Contains(text, "신청서") || strings.Contains(text, "부스") {
			if err := place.Paragraphs()[0].Replace(0, 0, markup); err != nil {
				t.Fatal(err)
			}
		}
	}
	content, err := doc.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	tab := open(t, "/fill")
	tab.Drop(".stage", tempFile(t, "a&amp;b'.hwpx", content), tempFile(t, "data.json", fmt.Appendf(nil, `{"회사명": %[1]q, %[1]q: %[1]q}`, markup)))
	tab.Click(".spot[title*='onerror'].sure")
	tab.WaitText(".editor [name=key]", "<img src=x")
	tab.WaitText("#panel", markup)
	if n := strings.Count(tab.Text(".paper"), markup); n < 3 {
		t.Errorf("the paper shows the markup %d times", n)
	}
	if tab.Count("main :is(img, script, style)") > 0 || webtest.Eval[bool](tab, `"ran" in window`) || tab.Text("#form-name") != "a&amp;b'.hwpx" {
		t.Error("markup was taken for markup")
	}
}

func picture(t *testing.T, name string, width, height int) string {
	t.Helper()
	canvas := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(canvas, canvas.Bounds().Inset(8), image.NewUniform(color.RGBA{R: 200, G: 40, B: 40, A: 255}), image.Point{}, draw.Src)
	var file bytes.Buffer
	if err := png.Encode(&file, canvas); err != nil {
		t.Fatal(err)
	}
	return tempFile(t, name, file.Bytes())
}

func pictures(doc *hwp.Document) (n int) {
	for _, place := range doc.Places() {
		if slices.ContainsFunc(place.Paragraphs(), (*hwp.Paragraph).HasPicture) {
			n++
		}
	}
	return n
}

func TestSealAndPhoto(t *testing.T) {
	dir := peer.Shared(t, "forms", "cases", "job-application-basic")
	tab := open(t, "/fill")
	tab.Drop(".stage", filepath.Join(dir, "form.hwp"), filepath.Join(dir, "data.json"))
	tab.Wait(".spot.sure")
	spots := tab.Count(".spot.sure")
	tab.Click("#finish summary")
	tab.Drop("label:has([data-field=seal])", picture(t, "도장.png", 80, 80))
	tab.Drop("label:has([data-field=photo])", picture(t, "사진.png", 90, 120))
	tab.Click("[name=strip]")
	tab.Until(`document.querySelectorAll(".paper [role=img]").length === 2`)
	tab.Shot("fill-seal")
	if got := tab.Count(".spot.sure"); got != spots {
		t.Errorf("%d values are marked, and %d were before the pictures", got, spots)
	}
	if n := pictures(parse(t, tab.Download("#download"))); n != 2 {
		t.Errorf("the download has %d pictures", n)
	}
}

// TestLargestBundle logs how long the longest form of the corpus takes, from its
// drop until a value can be clicked, and then until a correction shows.
func TestLargestBundle(t *testing.T) {
	if os.Getenv("SEOGI_LONG") == "" {
		t.Skip("set SEOGI_LONG=1")
	}
	for _, name := range []string{"music-festival-bid-bundle", "llm-prototype-proposal-bundle"} {
		dir := peer.Shared(t, "forms", "cases", name)
		tab := open(t, "/fill")
		const timer = `window.took = new Promise(done => addEventListener(%q, () => {
			const start = performance.now();
			const look = () => document.querySelector(%q) ? requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))) : requestAnimationFrame(look);
			look();
		}, {once: true, capture: true})), true`
		webtest.Eval[bool](tab, fmt.Sprintf(timer, "drop", ".spot.sure"))
		tab.Drop(".stage", filepath.Join(dir, "form.hwpx"), filepath.Join(dir, "data.json"))
		shown := webtest.Eval[float64](tab, "took")
		webtest.Eval[bool](tab, fmt.Sprintf(timer, "submit", ".spot.edited"))
		correct(tab, ".spot.sure.whole", "고친 값")
		t.Logf("%s: %d pages, usable after %.0f ms; a correction shows after %.0f ms", name, tab.Count(".sheet"), shown, webtest.Eval[float64](tab, "took"))
		tab.Shot(name)
	}
}
