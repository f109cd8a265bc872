package ocr

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/seogi/seogi/internal/picture"
)

// Tesseract is the [Engine] that runs the tesseract program, version 4 or later,
// with its Korean and English data.
type Tesseract struct {
	// Program is its path. If empty, it is looked for in the usual places.
	Program string
}

// Tesseract's page modes.
const (
	wholePage  = "3"
	oneBlock   = "6"
	sparseText = "11"
)

// The bounds on one image. Tesseract labours over every mark that could be a
// letter: a page of small print has 10,000, and gravel or cloth ten times that.
const (
	maxMarks  = 24_000 // on all the sides that are tried
	timeLimit = 3 * time.Minute
)

// turns lets one image a processor be worked on. The others wait as files,
// which are far smaller than their pixels.
var turns = make(chan struct{}, runtime.NumCPU())

// Read implements [Engine].
func (t Tesseract) Read(ctx context.Context, file []byte) (string, error) {
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	m, err := Decode(file)
	if err != nil {
		return "", err
	}
	if t.Program, err = t.find(); err != nil {
		return "", err
	}
	limited, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	text, err := t.read(limited, m)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && limited.Err() != nil:
		return "", newError(ErrFailed, "tesseract took too long over the image; cut it up or scale it down",
			"tesseract가 제한 시간 안에 이미지를 읽지 못했습니다. 이미지를 나누거나 줄여 주세요")
	}
	return text, err
}

// read takes two readings, since each page mode drops lines that the other finds.
// The second is in Korean alone, which never takes Hangul for Latin letters.
func (t Tesseract) read(ctx context.Context, m *image.Gray) (string, error) {
	page, sparse, err := t.readUpright(ctx, m)
	if err != nil || page == nil {
		return "", err
	}
	whole, err := t.run(ctx, page, "kor", wholePage)
	if err != nil {
		return "", err
	}
	lines := merge(sparse, whole)
	if strips, doubtful := passportStrips(page, lines); strips != nil {
		latin, err := t.run(ctx, strips, "eng", oneBlock, "-c", "tessedit_char_whitelist="+passportCharacters)
		if err != nil {
			return "", err
		}
		mendPassports(doubtful, latin)
	}
	return layOut(lines), nil
}

// readUpright reads an image as it stands, and if that goes badly, on each of
// its other sides: not every photo says how the camera was held.
func (t Tesseract) readUpright(ctx context.Context, m *image.Gray) (page *image.Gray, lines []line, err error) {
	const asItIs, right, left, upsideDown = 1, 6, 8, 3 // as Exif numbers them
	marksLeft := maxMarks
	for _, orientation := range []int{asItIs, right, left, upsideDown} {
		turned, marked := prepare(picture.UprightGray(m, orientation))
		if turned == nil {
			continue
		}
		if marksLeft -= marked; marksLeft < 0 {
			return nil, nil, newError(ErrBadImage, "the image has too much fine detail to read; crop it to the text, the right way up",
				"이미지에 잔무늬나 글자가 너무 많아 읽을 수 없습니다. 글자가 있는 부분만 잘라 바로 세워 주세요")
		}
		read, err := t.run(ctx, turned, "kor+eng", sparseText)
		if err != nil {
			return nil, nil, err
		}
		if page == nil || weight(read) > weight(lines) {
			page, lines = turned, read
		}
		if isLegible(read) {
			break
		}
	}
	return page, lines, nil
}

func (t Tesseract) run(ctx context.Context, page *image.Gray, languages, mode string, options ...string) ([]line, error) {
	cmd := exec.CommandContext(ctx, t.Program, "stdin", "stdout", "-l", languages, "--psm", mode, "--dpi", "300",
		"-c", "tessedit_create_txt=1", "-c", "tessedit_create_tsv=1", "-c", "preserve_interword_spaces=1",
		"-c", "tessedit_do_invert=0", "-c", "textord_tabfind_vertical_text=0")
	cmd.Args = append(cmd.Args, options...)
	// Its threads spin as they wait for each other, which makes it slower.
	cmd.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	var out, complaints bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = bytes.NewReader(pgm(page)), &out, &complaints, time.Second
	err := cmd.Run()
	// Lacking one of two languages, it carries on and exits with 0.
	if strings.Contains(complaints.String(), "Failed loading language") {
		return nil, newError(ErrNoEngine,
			"tesseract lacks its Korean or English data; install kor and eng (Debian: apt install tesseract-ocr-kor tesseract-ocr-eng)",
			"tesseract에 한국어 또는 영어 데이터가 없습니다. kor와 eng를 설치해 주세요 (Debian: apt install tesseract-ocr-kor tesseract-ocr-eng)")
	}
	lines, ok := parseLines(out.String())
	if err == nil && !ok {
		err = errors.New("unexpected output")
	}
	if err != nil {
		return nil, newError(ErrFailed, `tesseract failed (%v); see that "tesseract --version" runs and says 4 or later`,
			`tesseract 실행에 실패했습니다 (%v). "tesseract --version"이 실행되고 버전이 4 이상인지 확인해 주세요`, err)
	}
	return lines, nil
}

func (t Tesseract) find() (string, error) {
	places := []string{cmp.Or(t.Program, "tesseract")}
	if t.Program == "" && runtime.GOOS == "windows" { // whose installer leaves the PATH alone
		for _, folder := range []string{os.Getenv("ProgramFiles"), filepath.Join(os.Getenv("LOCALAPPDATA"), "Programs")} {
			if filepath.IsAbs(folder) {
				places = append(places, filepath.Join(folder, "Tesseract-OCR", "tesseract.exe"))
			}
		}
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", newError(ErrNoEngine,
		"reading an image needs %s, which was not found; install it with Korean "+
			"(Windows: a choice in its installer; Debian: apt install tesseract-ocr tesseract-ocr-kor), or set guard.tesseract to its path",
		"이미지를 읽는 데 필요한 %s 프로그램이 없습니다. 한국어 데이터와 함께 설치하거나"+
			"(Windows: 설치 화면에서 선택, Debian: apt install tesseract-ocr tesseract-ocr-kor) 설정의 guard.tesseract에 경로를 적어 주세요",
		places[0])
}
