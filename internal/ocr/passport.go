package ocr

import (
	"image"
	"image/draw"
	"regexp"
	"strings"
	"sync"
)

// Between Hangul and digits, Tesseract's Korean data reads a passport number's
// letters as digits or signs: M508A4753 as 150844753. Its English data does not,
// so lines that may hold one are read again with that alone.
var (
	maybePassport = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`[!-,/-9;-~]{0,3}\d{3}[!-,/-9;-~]{1,2}\d{4}\b`)
	})
	passport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[MSROGD$]\d{3}[A-Z\d]\d{4}\b`) })
)

// passportStrips returns the lines that may hold a passport number, and an image
// of just those. It is nil if there are none.
func passportStrips(page *image.Gray, lines []line) (strips *image.Gray, doubtful []*line) {
	size := image.Pt(0, margin)
	for i := range lines {
		if l := &lines[i]; maybePassport().MatchString(l.text) && size.Y < page.Rect.Dy() {
			doubtful = append(doubtful, l)
			size = image.Pt(max(size.X, l.box.Dx()+2*margin), size.Y+l.box.Dy()+margin)
		}
	}
	if len(doubtful) == 0 {
		return nil, nil
	}
	strips = image.NewGray(image.Rectangle{Max: size})
	draw.Draw(strips, strips.Rect, image.White, image.Point{}, draw.Src)
	at := image.Pt(margin, margin)
	for _, l := range doubtful {
		draw.Draw(strips, l.box.Sub(l.box.Min).Add(at), page, l.box.Min, draw.Src)
		at.Y += l.box.Dy() + margin
	}
	return strips, doubtful
}

// mendPassports puts each passport number of the English reading in place of the
// number that ends in the same four digits. Hangul, read as English, is noise,
// which may look like a first letter; so the line must have room for one.
func mendPassports(doubtful []*line, latin []line) {
	read := passport().FindAllString(layOut(latin), -1)
	for _, l := range doubtful {
		l.text = maybePassport().ReplaceAllStringFunc(l.text, func(misread string) string {
			named := strings.Contains(strings.ReplaceAll(l.text, " ", ""), "여권")
			for _, number := range append(read, passport().FindString(misread)) {
				switch {
				case number == "" || !strings.HasSuffix(misread, number[5:]) || len(misread) < len(number) && !named:
				case number[0] != '$':
					return number
				case named: // or it may well be dollars
					return "S" + number[1:]
				}
			}
			return misread
		})
	}
}
