package ocr

import (
	"image"
	"image/draw"
	"regexp"
	"strings"
	"sync"

	"github.com/seogi/seogi/internal/picture"
)

// Between Hangul and digits, Tesseract's Korean data reads a passport number's
// letters as digits or signs: M508A4753 as 150844753. Its English data does not,
// so each number that may be one is cut out and read again with that alone.
var (
	maybePassport = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[!-,/-9;-~]{0,3}\d{3}[!-,/-9;-~]{1,2}\d{4}\b`)
	})
	passport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[MSROGDNHW]\d{3}[A-Z\d]\d{4}\b`) })
)

const passportCharacters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// passportStrips returns the lines that may hold a passport number, and an image
// of just those numbers. It is nil if there are none.
func passportStrips(page *image.Gray, lines []line) (strips *image.Gray, doubtful []*line) {
	var boxes []image.Rectangle
	size := image.Pt(0, margin)
	for i := range lines {
		before := len(boxes)
		for _, number := range maybePassport().FindAllString(lines[i].text, -1) {
			if box := lines[i].boxOf(number).Intersect(page.Rect); !box.Empty() && size.Y < picture.MaxSide-box.Dy() {
				boxes, size = append(boxes, box), image.Pt(max(size.X, box.Dx()+2*margin), size.Y+box.Dy()+margin)
			}
		}
		if len(boxes) > before {
			doubtful = append(doubtful, &lines[i])
		}
	}
	if len(boxes) == 0 {
		return nil, nil
	}
	strips = image.NewGray(image.Rectangle{Max: size})
	draw.Draw(strips, strips.Rect, image.White, image.Point{}, draw.Src)
	at := image.Pt(margin, margin)
	for _, box := range boxes {
		draw.Draw(strips, box.Sub(box.Min).Add(at), page, box.Min, draw.Src)
		at.Y += box.Dy() + margin
	}
	return strips, doubtful
}

// boxOf returns the part of the line that the words of a number take up.
func (l *line) boxOf(number string) (box image.Rectangle) {
	for _, w := range l.words {
		if w.text != "" && (strings.Contains(number, w.text) || strings.Contains(w.text, number)) {
			box = box.Union(image.Rect(w.box.Min.X, l.box.Min.Y, w.box.Max.X, l.box.Max.Y).Inset(-bestHeight / 6))
		}
	}
	return box
}

// mendPassports puts each passport number of the English reading in place of the
// number that ends in the same four digits. Hangul, read as English, is noise,
// which may look like a first letter; so unless the line speaks of a passport, it
// must have room for one, and that not a dollar sign.
func mendPassports(doubtful []*line, latin []line) {
	read := passport().FindAllString(layOut(latin), -1)
	for _, l := range doubtful {
		l.text = maybePassport().ReplaceAllStringFunc(l.text, func(misread string) string {
			named := strings.Contains(strings.ReplaceAll(l.text, " ", ""), "여권")
			if !named && (len(misread) < len("M12345678") || misread[0] == '$') {
				return misread
			}
			for _, number := range read {
				switch {
				case !strings.HasSuffix(misread, number[5:]):
				case strings.ContainsAny(number[:1], "NHW") && named: // a narrow M; no passport starts so
					return "M" + number[1:]
				default:
					return number
				}
			}
			return misread
		})
	}
}
