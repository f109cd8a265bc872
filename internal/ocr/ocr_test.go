package ocr

import (
	"context"
	"errors"
	"image"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/capped"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/picture"
)

// missed returns the numbers that the guard does not find in text with their
// type and every character right.
func missed(text string, numbers []number) []number {
	bare := strings.NewReplacer(" ", "", "-", "").Replace
	findings := guard.Scan(text)
	return slices.DeleteFunc(slices.Clone(numbers), func(n number) bool {
		return slices.ContainsFunc(findings, func(f guard.Finding) bool {
			return f.Type == n.typ && bare(text[f.Start:f.End]) == bare(n.value)
		})
	})
}

func TestNumbersAreFoundInDrawnImages(t *testing.T) {
	engine, images, seed := Tesseract{peer.Program(t, "tesseract")}, 30, uint64(1)
	if os.Getenv("SEOGI_LONG") != "" {
		images, seed = 100, 2
	}
	var total, lost atomic.Int64
	t.Run("read", func(t *testing.T) {
		for _, s := range newPainter(t, seed).scenes(images) {
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				text, err := engine.Read(t.Context(), s.file)
				if err != nil {
					t.Fatal(err)
				}
				total.Add(int64(len(s.numbers)))
				for _, n := range missed(text, s.numbers) {
					lost.Add(1)
					t.Logf("missed %s in %q", n.value, text)
				}
			})
		}
	})
	t.Logf("found %d of %d numbers in %d images", total.Load()-lost.Load(), total.Load(), images)
	if total.Load() == 0 || 10*lost.Load() > total.Load() {
		t.Error("want at least 90%")
	}
}

// withOrientation adds an Exif segment to a JPEG file.
func withOrientation(file []byte, orientation byte) []byte {
	exif := "\xFF\xE1\x00\x22Exif\x00\x00MM\x00\x2A\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"
	return slices.Concat(file[:2], []byte(exif), []byte{orientation, 0, 0, 0, 0, 0, 0}, file[2:])
}

func TestFormatsAndTurns(t *testing.T) {
	engine, p := Tesseract{peer.Program(t, "tesseract")}, newPainter(t, 3)
	p.start(360, 70, 0xFFFFFF)
	p.font = p.fonts[0]
	p.write(12, 44, 22, 0, "계좌번호 "+p.number(guard.Account, "110-123-456789"))
	upright := p.canvas
	webp, err := os.ReadFile("testdata/account.webp")
	p.check(err)
	files := map[string][]byte{"webp": webp, "gif": p.encode("gif")}

	p.canvas = picture.Upright(upright, 8)
	files["on its side"], files["turned by Exif"] = p.encode("png"), withOrientation(p.encode("jpeg"), 6)
	if m, err := Decode(files["turned by Exif"]); err != nil || m.Rect != upright.Rect {
		t.Errorf("Decode did not turn the photo: %v", err)
	}
	p.canvas = picture.Upright(upright, 3)
	files["on its head"] = p.encode("png")
	p.canvas = image.NewRGBA(upright.Rect)
	p.write(12, 44, 22, 0, "계좌번호 110-123-456789")
	files["transparent"] = p.encode("png")

	for name, file := range files {
		if text, err := engine.Read(t.Context(), file); err != nil || len(missed(text, p.numbers)) > 0 {
			t.Errorf("%s: read %q, %v", name, text, err)
		}
	}
	p.start(200, 200, 0x88AACC)
	if text, err := engine.Read(t.Context(), p.encode("png")); text != "" || err != nil {
		t.Errorf("a blank image: read %q, %v", text, err)
	}
}

func TestFailureIsAnError(t *testing.T) {
	p := newPainter(t, 4)
	p.bankbook()
	good := p.encode("png")

	check := func(ctx context.Context, engine Tesseract, file []byte, want error, advice string) {
		t.Helper()
		if text, err := engine.Read(ctx, file); text != "" || !errors.Is(err, want) || !strings.Contains(err.Error(), advice) {
			t.Errorf("got %q, %v; want %v with %q", text, err, want, advice)
		}
	}
	check(t.Context(), Tesseract{}, nil, ErrBadImage, "save it as PNG")
	check(t.Context(), Tesseract{}, []byte("%PDF-1.7"), ErrBadImage, "save it as PNG")
	check(t.Context(), Tesseract{}, good[:len(good)/2], ErrBadImage, "cut short")
	check(t.Context(), Tesseract{}, capped.PNG(20_000, 20_000), ErrBadImage, "20000 by 20000")
	check(t.Context(), Tesseract{"no-such-tesseract"}, good, ErrNoEngine, "tesseract-ocr-kor")
	check(t.Context(), Tesseract{peer.Program(t, "python3")}, good, ErrFailed, "--version")

	engine := Tesseract{peer.Program(t, "tesseract")}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	check(cancelled, engine, good, context.Canceled, "")
	t.Setenv("TESSDATA_PREFIX", t.TempDir())
	check(t.Context(), engine, good, ErrNoEngine, "Korean")
}

func TestFineTextureIsRefusedUnread(t *testing.T) {
	const side, pitch = 1300, 8
	m := image.NewGray(image.Rect(0, 0, side, side))
	for i := range m.Pix {
		if x, y := i%side%pitch, i/side%pitch; x >= 2 || y >= 6 {
			m.Pix[i] = 255
		}
	}
	// The program is never started.
	if _, err := (Tesseract{"no-such-tesseract"}).read(t.Context(), m); !errors.Is(err, ErrBadImage) || !strings.Contains(err.Error(), "crop") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyPassportsAreMended(t *testing.T) {
	for _, c := range []struct{ korean, english, want string }{
		{"여권번호는 150844753 이에요", "AWS M508A4753 OZ", "여권번호는 M508A4753 이에요"},
		{"여권 $82786723", "S82786723", "여권 S82786723"},
		{"가격 $82786723", "S82786723", "가격 $82786723"},
		{"주문20260305", "FS20260305", "주문20260305"},
		{"전화 01012345678", "Ms 01012345678", "전화 01012345678"},
	} {
		l := line{text: c.korean}
		if mendPassports([]*line{&l}, []line{{text: c.english}}); l.text != c.want {
			t.Errorf("%q and %q gave %q, want %q", c.korean, c.english, l.text, c.want)
		}
	}
}

func FuzzParseLines(f *testing.F) {
	f.Add("계좌 110- 123\n4\t1\t1\t1\t1\t0\t5\t5\t90\t20\t-1\t\n5\t1\t1\t1\t1\t1\t5\t5\t30\t20\t91.5\t계좌\n")
	f.Fuzz(func(_ *testing.T, output string) {
		lines, _ := parseLines(output)
		layOut(merge(lines, slices.Clone(lines)))
	})
}

func FuzzPrepare(f *testing.F) {
	f.Add(uint8(8), slices.Repeat([]byte{0, 0, 255, 255, 255, 0, 0, 0}, 12))
	f.Fuzz(func(_ *testing.T, width uint8, pixels []byte) {
		if w := int(width); w > 0 && len(pixels) >= w {
			prepare(&image.Gray{Pix: pixels[:len(pixels)/w*w], Stride: w, Rect: image.Rect(0, 0, w, len(pixels)/w)})
		}
	})
}
