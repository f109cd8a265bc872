package ocr

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/math/fixed"

	"github.com/seogi/seogi/guard"
)

// A scene is a drawn image file and the numbers in it, all invented.
type scene struct {
	name    string
	file    []byte
	numbers []number
}

type number struct {
	typ   guard.Type
	value string
}

// A painter draws scenes at random, from a seed.
type painter struct {
	*rand.Rand
	t       *testing.T
	fonts   []*opentype.Font
	font    *opentype.Font
	canvas  *image.RGBA
	numbers []number
}

func newPainter(t *testing.T, seed uint64) *painter {
	p := &painter{Rand: rand.New(rand.NewPCG(seed, 5)), t: t}
	for _, name := range []string{"NanumGothic", "NanumBarunGothic", "NanumSquareR", "NanumMyeongjoBold", "NanumGothicCoding"} {
		file, err := os.ReadFile(filepath.Join("/usr/share/fonts/truetype/nanum", name+".ttf"))
		if err != nil && os.Getenv("CI") == "" {
			t.Skipf("this test needs Debian's fonts-nanum: %v", err)
		}
		p.check(err)
		parsed, err := opentype.Parse(file)
		p.check(err)
		p.fonts = append(p.fonts, parsed)
	}
	return p
}

func (p *painter) check(err error) {
	if err != nil {
		p.t.Fatal(err)
	}
}

// number invents a value, in which each # of the pattern is a digit.
func (p *painter) number(typ guard.Type, patterns ...string) string {
	value := strings.Map(func(r rune) rune {
		if r == '#' {
			return '0' + p.Int32N(10)
		}
		return r
	}, patterns[p.IntN(len(patterns))])
	p.numbers = append(p.numbers, number{typ, value})
	return value
}

func (p *painter) message() string {
	switch p.IntN(7) {
	case 0:
		return "주민번호 " + p.number(guard.RRN, "8#031#-1######", "9#112#-2######") + "입니다"
	case 1:
		return "여권번호는 " + p.number(guard.Passport, "M########", "S########", "M###A####") + " 이에요"
	case 2:
		return "카드 " + p.number(guard.Card, "4###-####-####-####", "5### #### #### ####")
	case 3:
		return "면허 " + p.number(guard.DriverLicense, "11-1#-######-##", "13-0#-######-##")
	case 4:
		return "연락은 " + p.number(guard.Phone, "010-2###-####") + "로 주세요"
	case 5:
		return "외국인등록번호 " + p.number(guard.ForeignerID, "9#051#-5######")
	}
	return "신한 " + p.number(guard.Account, "110-###-######") + "로 보내줘"
}

func rgb(hex uint32) *image.Uniform {
	return image.NewUniform(color.RGBA{byte(hex >> 16), byte(hex >> 8), byte(hex), 255})
}

func (p *painter) start(width, height int, paper uint32) {
	p.canvas, p.numbers, p.font = image.NewRGBA(image.Rect(0, 0, width, height)), nil, p.fonts[p.IntN(len(p.fonts))]
	p.fill(p.canvas.Rect, paper)
}

func (p *painter) fill(r image.Rectangle, hex uint32) {
	draw.Draw(p.canvas, r, rgb(hex), image.Point{}, draw.Src)
}

func (p *painter) pen(size int, ink uint32) *font.Drawer {
	face, err := opentype.NewFace(p.font, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	p.check(err)
	return &font.Drawer{Dst: p.canvas, Src: rgb(ink), Face: face}
}

func (p *painter) write(x, baseline, size int, ink uint32, text string) {
	pen := p.pen(size, ink)
	pen.Dot = fixed.P(x, baseline)
	pen.DrawString(text)
}

// A theme has the colours of a chat: the wall, and each side's bubble and ink.
type theme struct {
	wall         uint32
	bubbles, ink [2]uint32
}

var (
	lightThemes = []theme{{0xB2C7D9, [2]uint32{0xFFFFFF, 0xFEE500}, [2]uint32{0x191919, 0x191919}}, {0xFFFFFF, [2]uint32{0xE9E9EB, 0x0B84FF}, [2]uint32{0, 0xFFFFFF}}}
	darkThemes  = []theme{{0x111111, [2]uint32{0x2C2C2E, 0xFEE500}, [2]uint32{0xF0F0F0, 0x191919}}, {0x0E1621, [2]uint32{0x182533, 0x2B5278}, [2]uint32{0xDDDDDD, 0xFFFFFF}}}
)

func (p *painter) chat(themes []theme) {
	look, size := themes[p.IntN(len(themes))], 14+p.IntN(16)
	p.start(24*size, 11*size, look.wall)
	for i, text := range []string{p.message(), "네 확인했어요", p.message()} {
		side := (i + size) % 2
		width := p.pen(size, 0).MeasureString(text).Ceil() + 3*size/2
		x, y := size+side*(22*size-width), size+3*size*i
		p.fill(image.Rect(x, y, x+width, y+9*size/4), look.bubbles[side])
		p.write(x+3*size/4, y+3*size/2, size, look.ink[side], text)
		p.write(x+width+size/3-side*(width+4*size), y+2*size, 2*size/3, 0x808890, fmt.Sprintf("오후 3:%02d", 10+i))
	}
}

func (p *painter) bankbook() {
	p.start(560, 270, 0xF4EFDC)
	p.fill(image.Rect(0, 0, 560, 56), 0x1F4E9C)
	p.write(24, 38, 26, 0xFFFFFF, "보통예금 통장")
	for i, entry := range [][2]string{
		{"예금주", "홍길동"},
		{"계좌번호", p.number(guard.Account, "110-###-######", "1002-###-######", "######-01-######", "3333-0#-#######")},
		{"연락처", p.number(guard.Phone, "010-3###-####")},
	} {
		p.write(30, 110+55*i, 20, 0x666666, entry[0])
		p.write(170, 110+55*i, 23, 0x222222, entry[1])
		p.fill(image.Rect(24, 124+55*i, 536, 125+55*i), 0x999077)
	}
}

func (p *painter) card() {
	p.start(560, 330, 0xC8BBA8)
	for x := 30; x < 530; x++ {
		p.fill(image.Rect(x, 25, x+1, 305), 0x102050+uint32(x/5)<<16+uint32(x/9))
	}
	p.fill(image.Rect(70, 100, 130, 145), 0xD4AF37)
	p.write(60, 70, 24, 0xFFFFFF, "가나카드")
	p.write(60, 205, 34, 0xE8E8E8, p.number(guard.Card, "4### #### #### ####", "5### #### #### ####"))
	p.write(60, 270, 20, 0xE8E8E8, "HONG GILDONG   09/29")
}

func (p *painter) identity() {
	p.start(540, 300, 0xE3EEE6)
	p.fill(image.Rect(380, 50, 510, 220), 0x8C98A4)
	p.write(60, 60, 30, 0x202020, "주민등록증")
	p.write(40, 120, 25, 0x202020, "홍길동")
	p.write(40, 165, 26, 0x202020, p.number(guard.RRN, "7#081#-1######", "0#022#-4######"))
	p.write(140, 260, 20, 0x202020, "2019. 3. 15.")
}

// photograph tilts the canvas on a desk, under uneven light and with grain.
func (p *painter) photograph() {
	sin, cos := math.Sincos(float64((3+p.IntN(10))*(1-2*p.IntN(2))) * math.Pi / 180)
	w, h := float64(p.canvas.Rect.Dx()), float64(p.canvas.Rect.Dy())
	flat := p.canvas
	p.canvas = image.NewRGBA(image.Rect(0, 0, int(1.1*w), int(h+w/4)))
	p.fill(p.canvas.Rect, 0x6B5A48)
	cx, cy := float64(p.canvas.Rect.Dx())/2, float64(p.canvas.Rect.Dy())/2
	draw.ApproxBiLinear.Transform(p.canvas, f64.Aff3{cos, -sin, cx - cos*w/2 + sin*h/2, sin, cos, cy - sin*w/2 - cos*h/2}, flat, flat.Rect, draw.Src, nil)
	for at := 0; at < len(p.canvas.Pix); at += 4 {
		light, grain := 230-100*(at%p.canvas.Stride)/p.canvas.Stride, p.IntN(16)
		for c := at; c < at+3; c++ {
			p.canvas.Pix[c] = byte(int(p.canvas.Pix[c])*light>>8 + grain)
		}
	}
}

func (p *painter) encode(format string) []byte {
	var file bytes.Buffer
	switch format {
	case "png":
		p.check((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, p.canvas))
	case "jpeg":
		p.check(jpeg.Encode(&file, p.canvas, &jpeg.Options{Quality: 40 + p.IntN(45)}))
	case "bmp":
		p.check(bmp.Encode(&file, p.canvas))
	case "gif":
		p.check(gif.Encode(&file, p.canvas, &gif.Options{Drawer: draw.Src}))
	}
	return file.Bytes()
}

// scenes draws each of ten kinds in turn.
func (p *painter) scenes(n int) []scene {
	light, dark := func() { p.chat(lightThemes) }, func() { p.chat(darkThemes) }
	kinds := []struct {
		name, format string
		paint        func()
		photo        bool
	}{
		{"light", "png", light, false},
		{"dark", "png", dark, false},
		{"light", "jpeg", light, false},
		{"dark", "jpeg", dark, false},
		{"bankbook", "bmp", p.bankbook, false},
		{"card", "png", p.card, false},
		{"tilted-bankbook", "jpeg", p.bankbook, true},
		{"tilted-card", "jpeg", p.card, true},
		{"tilted-identity", "jpeg", p.identity, true},
		{"tilted-chat", "jpeg", light, true},
	}
	scenes := make([]scene, n)
	for i := range scenes {
		kind := kinds[i%len(kinds)]
		if kind.paint(); kind.photo {
			p.photograph()
		}
		scenes[i] = scene{fmt.Sprintf("%02d-%s.%s", i, kind.name, kind.format), p.encode(kind.format), p.numbers}
	}
	return scenes
}
