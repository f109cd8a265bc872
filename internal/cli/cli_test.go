package cli

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/peer"
)

const (
	exampleForm = "../../examples/참가신청서.hwpx"
	exampleData = "../../examples/회사.yaml"
)

type outcome struct {
	status         int
	stdout, stderr string
	saved          bool
}

// runFill fills a form in this process. With a reader, a person is at the keyboard.
func runFill(ctx context.Context, t *testing.T, keyboard io.Reader, form string, flags ...string) outcome {
	t.Helper()
	t.Setenv("SEOGI_HOME", t.TempDir())
	var stdout, stderr strings.Builder
	a := &app{stdin: keyboard, interactive: keyboard != nil, out: printer{w: &stdout}, err: printer{w: &stderr}}
	dir := t.TempDir()
	status := a.exit(a.run(ctx, append([]string{"fill", form, exampleData, "-o", dir}, flags...)))
	files, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	return outcome{status, stdout.String(), stderr.String(), len(files) > 0}
}

func wantRefused(t *testing.T, path, english, korean string) {
	t.Helper()
	for lang, want := range map[string]string{"en": english, "ko": korean} {
		got := runFill(t.Context(), t, nil, path, "--lang", lang)
		if got.status != exitFailed || got.saved || !strings.Contains(got.stderr, want) || !strings.Contains(got.stderr, "\nhint: ") {
			t.Errorf("want a refusal that says %q, got %+v", want, got)
		}
	}
}

func zipOf(t *testing.T, names ...string) string {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range names {
		if _, err := w.Create(name); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

func TestOtherFilesAreNamedAndRefused(t *testing.T) {
	example, err := os.ReadFile(exampleForm)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ content, english, korean string }{
		{"", "is empty", "빈 파일"},
		{string(example[:len(example)/2]), "cut short", "잘린 파일"},
		{"%PDF-1.7\n", "is a PDF", "PDF 파일"},
		{"HWP Document File V3.00 \x1a\x01\x02\x03\x04\x05", "HWP 3", "HWP 3"},
		{`<?xml version="1.0"?><HWPML Version="2.8"></HWPML>`, "is HWPML", "HWPML(.hml) 파일"},
		{"\x9b DRMONE  This Document is encrypted and protected by Fasoo DRM", "(DRM)", "문서 보안"},
		{zipOf(t, "[Content_Types].xml", "word/document.xml"), "Word document", "워드"},
		{zipOf(t, "[Content_Types].xml", "xl/workbook.xml"), "another kind of office", "다른 오피스 문서"},
		{"그냥 글입니다", "neither HWP nor HWPX", "파일이 아닙니다"},
	} {
		path := filepath.Join(t.TempDir(), "form.hwp")
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		wantRefused(t, path, c.english, c.korean)
	}
}

func TestLockedDocumentsAreNamedAndRefused(t *testing.T) {
	for _, c := range []struct{ name, english, korean string }{
		{"ade3f124b8.hwp", "password", "암호"},
		{"0205a0d3d8.hwpx", "password", "암호"},
		{"3cf75f0cd9.hwp", "tracked changes", "변경 내용 추적"},
		{"5712265587.hwp", "distribution only", "배포용 문서"},
	} {
		wantRefused(t, peer.Shared(t, "documents", c.name), c.english, c.korean)
	}
}

func TestEveryKindOfRefusalIsWorded(t *testing.T) {
	for kind := hwp.Empty; kind <= hwp.Signed; kind++ {
		if p := new(app).refusal(&hwp.FileError{Kind: kind}); p.code == "" || p.hints[0] == "" {
			t.Errorf("kind %d: %+v", kind, p)
		}
	}
}

func TestQuestionsArePickedTypedOrSkipped(t *testing.T) {
	// No mapping is certain, so each is asked about, from the top of the form.
	got := runFill(t.Context(), t, strings.NewReader("9\n1\n박마바\n\nq\n"), exampleForm, "--threshold", "1", "--lang", "en")
	for _, want := range []string{"기업명  (t1:C1)", "> 기업 현황 > 신청기업", "1)  주식회사 가나다테크  <- 회사명", "no candidate 9", "[4/"} {
		if !strings.Contains(got.stderr, want) {
			t.Errorf("the questions lack %q:\n%s", want, got.stderr)
		}
	}
	if !got.saved || strings.Contains(got.stderr, "[5/") || !strings.Contains(got.stdout, "박마바") || !strings.Contains(got.stdout, ": 2 written") {
		t.Errorf("got %+v", got)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestInterruptAtAQuestionLeavesNoFile(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	keyboard := readerFunc(func([]byte) (int, error) {
		interrupt()
		<-t.Context().Done()
		return 0, io.EOF
	})
	got := runFill(ctx, t, keyboard, exampleForm, "--threshold", "1", "--lang", "en")
	if got.status != exitFailed || got.saved || !strings.Contains(got.stderr, "error: interrupted") {
		t.Errorf("got %+v", got)
	}
}

func TestPanicIsWordedWithoutItsValue(t *testing.T) {
	t.Setenv("SEOGI_DEBUG", "")
	t.Setenv("SEOGI_HOME", t.TempDir())
	var stderr strings.Builder
	a := &app{out: printer{w: panickingWriter{}}, err: printer{w: &stderr}}
	status := a.exit(a.run(t.Context(), []string{"text", exampleForm, "--lang", "en"}))
	if got := stderr.String(); status != exitFailed || !strings.HasPrefix(got, "error: seogi met a fault") || strings.Contains(got, "personal") {
		t.Errorf("exit %d: %s", status, got)
	}
}

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic("a personal value") }

func TestSettingsInCP949AreNamed(t *testing.T) {
	home := t.TempDir()
	t.Setenv("SEOGI_HOME", home)
	if err := os.WriteFile(filepath.Join(home, "config.yaml"), []byte("lang: ko # \xbc\xb3\xc1\xa4\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := config.Load(); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
		t.Errorf("got %v", err)
	}
}
