package cli

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/extract/export"
	"github.com/seogi/seogi/internal/manual"
)

// An example is a command of the manual, and the output that is shown under it.
type example struct {
	args   []string
	output []string
}

var (
	seogiCommand = regexp.MustCompile(`^(?:\$ |\w+=\$\()?(?:seogi|go run \./cmd/seogi)( .*?)?(?:\)| &| < \S+)?(?: +#.*)?$`)
	shellWord    = regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`)
	// The project has no HWP file of its own, so HWPX stands in.
	asHWPX = regexp.MustCompile(`\.hwp\b`)
)

func examplesOf(page manual.Page) (examples []example) {
	for _, block := range page.Blocks("sh", "console") {
		isOurs := false
		for line := range strings.SplitSeq(strings.ReplaceAll(block.Text, "\\\n", ""), "\n") {
			if match := seogiCommand.FindStringSubmatch(line); match != nil {
				args := shellWord.FindAllString(asHWPX.ReplaceAllString(match[1], ".hwpx"), -1)
				for i, arg := range args {
					args[i] = strings.Trim(arg, `"'`)
				}
				examples, isOurs = append(examples, example{args: args}), true
			} else if isOurs = isOurs && block.Language == "console" && !strings.HasPrefix(line, "$ "); isOurs {
				last := &examples[len(examples)-1]
				last.output = append(last.output, line)
			}
		}
	}
	return examples
}

// cannotRun reports whether an example needs a model, an OCR engine or an id of
// the reader's own, or runs until it is stopped.
func (e example) cannotRun() bool {
	return slices.ContainsFunc(e.args, func(arg string) bool {
		return slices.Contains([]string{"agent", "serve", "worker", "mcp", "doctor", "--draft", "--request", "통장.jpg", "k3f7q2ma"}, arg)
	})
}

// The commands of each page run in order, in a folder with the files that they name.
func TestTheManualsCommandsRun(t *testing.T) {
	files, ran := manualFiles(t), 0
	for _, page := range manual.Pages(t) {
		examples := examplesOf(page)
		if len(examples) == 0 {
			continue
		}
		t.Run(filepath.Base(page.Path), func(t *testing.T) {
			enterFolderWith(t, files)
			for _, e := range examples {
				if e.cannotRun() {
					checkSpelling(t, e.args)
					continue
				}
				e.run(t)
				ran++
			}
		})
	}
	if ran < 25 {
		t.Errorf("only %d commands were found", ran)
	}
}

func enterFolderWith(t *testing.T, files map[string][]byte) {
	t.Helper()
	t.Setenv("SEOGI_HOME", t.TempDir())
	t.Setenv("SEOGI_LANG", "en")
	if err := os.CopyFS(config.Memory(), os.DirFS(storedFiles+"/home/memory")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		writeTestFile(t, name, content)
	}
}

func writeTestFile(t *testing.T, name string, content []byte) {
	t.Helper()
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func checkSpelling(t *testing.T, args []string) {
	t.Helper()
	cmd, rest, err := new(app).rootCommand().Find(args)
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	if err != nil || !cmd.HasParent() {
		t.Errorf("seogi %q is no command: %v", args, err)
	}
}

func (e example) run(t *testing.T) {
	t.Helper()
	args, redirect := e.args, ""
	if i := slices.Index(args, ">"); i >= 0 {
		args, redirect = args[:i], args[i+1]
	}
	var stdout, stderr strings.Builder
	a := &app{stdin: strings.NewReader("a password for the test\n"), out: printer{w: &stdout}, err: printer{w: &stderr}}
	status := a.exit(a.run(t.Context(), args))
	isVerdict := status == exitPerson && (slices.Contains(args, "check") || slices.Contains(args, "--fail-on"))
	if status != exitDone && !isVerdict {
		t.Errorf("seogi %q ends with status %d:\n%s", args, status, &stderr)
	}
	for _, line := range e.output {
		if !strings.Contains(stdout.String()+stderr.String(), line) {
			t.Errorf("seogi %q does not print %q:\n%s%s", args, line, &stdout, &stderr)
		}
	}
	if redirect != "" {
		writeTestFile(t, redirect, []byte(stdout.String()))
	}
}

// manualFiles are the files that the manual names. Formats are told by content.
func manualFiles(t *testing.T) map[string][]byte {
	t.Helper()
	read := func(path string) []byte {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	t.Setenv("SEOGI_HOME", t.TempDir())
	filled := filepath.Join(t.TempDir(), "filled.hwpx")
	example{args: []string{"fill", exampleForm, exampleData, "-o", filled}}.run(t)

	seal := image.NewRGBA(image.Rect(0, 0, 40, 40))
	draw.Draw(seal, image.Rect(5, 5, 35, 35), image.NewUniform(color.RGBA{R: 200, A: 255}), image.Point{}, draw.Src)
	var picture bytes.Buffer
	if err := png.Encode(&picture, seal); err != nil {
		t.Fatal(err)
	}

	files := map[string][]byte{}
	add := func(content []byte, names string) {
		for name := range strings.FieldsSeq(names) {
			files[name] = content
		}
	}
	add(read(storedFiles+"/form.hwpx"), "신청서.hwpx")
	add(read(exampleForm), "양식.hwpx 올해양식.hwpx 계약서.hwpx 수료증.hwpx 공고.hwpx")
	add(withPhotoBox(t), "이력서.hwpx 수험표.hwpx")
	add(read(filled), "신청서-작성.hwpx 작년신청서.hwpx 접수/1.hwpx 접수/2.hwpx 제출서류/1.hwpx")
	add(read(exampleData), "회사.yaml 다른회사.yaml 계약.yaml 내정보.yaml")
	add([]byte("이름: 김가나\n참가분야: 정보통신\n"), "나.yaml 이번건.yaml 메모.txt")
	add(sheetOf(t, "회사명", "가나다테크", "대표자", "김가나"), "회사.xlsx")
	add(sheetOf(t, "이름", "이다라", "번호", "1", "수험번호", "A1"), "명단.xlsx")
	add(picture.Bytes(), "도장.png 직인.png 증명사진.jpg 사진/A1.png")
	add([]byte("부스명: 전시관\n"), "words.txt")
	for _, name := range []string{"참가신청서.hwpx", "회사.yaml", "참가기업.csv", "activity/check-figures.yaml"} {
		add(read("../../examples/"+name), "examples/"+name)
	}
	return files
}

func withPhotoBox(t *testing.T) []byte {
	t.Helper()
	doc, err := hwp.Open(exampleForm)
	if err != nil {
		t.Fatal(err)
	}
	if err := doc.Tables()[2].At(2, 1).SetText("사진"); err != nil {
		t.Fatal(err)
	}
	content, err := doc.Bytes()
	if err != nil {
		t.Fatal(err)
	}
	return content
}

// sheetOf returns a workbook with one row of keys, and one of their values.
func sheetOf(t *testing.T, pairs ...string) []byte {
	t.Helper()
	var record form.Record
	for pair := range slices.Chunk(pairs, 2) {
		record = append(record, form.Fact{Key: pair[0], Value: pair[1]})
	}
	content, err := export.XLSX([]export.Row{{File: "가.hwp", Record: record}})
	if err != nil {
		t.Fatal(err)
	}
	return content
}
