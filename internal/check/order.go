package check

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/korean"
	"github.com/seogi/seogi/internal/lazy"
)

// An order is a form's own instruction to delete something before submitting:
// "파란색 안내 문구는 삭제 후 제출".
type order struct {
	paragraph *hwp.Paragraph
	// colours and italic are the look that it names.
	colours []colour
	italic  bool
	// titles are the headings of the boxes that it names.
	titles []string
	// itself is set where it speaks of its own text: "본 안내문은 삭제".
	itself bool
}

// These match text without spaces or punctuation.
var (
	deletion = lazy.Regexp(`(?:삭제|제거)(?:하고|하여|한후|한뒤|하신후|후에?|하시고)[가-힣]{0,12}(?:제출|작성|기재|출력)|지(?:우고|운후|운뒤|우시고)[가-힣]{0,12}(?:제출|작성|기재|출력)` +
		`|(?:제출|작성)(?:시|전|후|할때).{0,40}(?:삭제|지워|지울)(?:$|할것|것|해주|하여주|하세요|하십시오|하시기|바[랍람]|요망|필수|주세요)` +
		`|(?:삭제|지워)(?:할것|해주세요|하세요|주세요|바랍니다|바람|요망)$`)
	prohibition = lazy.Regexp(`(?:삭제|제거|지우|지울)(?:하지|지|할수없|수없|불가|금지|하면|해서는|[는를]?금)`)
	// condition marks an order that only some fillers are to follow.
	condition = lazy.Regexp(`해당(?:사항이?)?없|없는경우|없을(?:시|경우)|불필요한|필요(?:시|한경우|없)|경우에?만`)
	guideNoun = lazy.Regexp(`안내|요령|작성방법|유의사항|예시|가이드|설명|글씨|글자|문구|이탤릭|기울임|목차`)
	boxTitle  = lazy.Regexp(`(?:작성|기재)(?:요령|방법|안내|가이드|지침|예시)|유의사항|안내사항`)
	ownText   = lazy.Regexp(`(?:^|시|전|후)(?:본|이|해당)(?:안내|문구|박스|상자|글상자|설명|작성|유의)`)
	italics   = lazy.Regexp(`기울임|기울어진|이탤릭|이텔릭`)
	// object is what stands before the verb, after any clause on how to write:
	// "빨간색으로 작성하고 파란색 문구는 삭제" names blue alone.
	object = lazy.Regexp(`^(?:.*으?로(?:작성|기재|표시)(?:하고|하되|하며|후))?(.*?)(?:삭제|제거|지[우운워울])`)
)

// A colour is one by which a form may set its guide text apart.
type colour struct {
	name func() *lazy.Pattern
	is   func(hwp.Color) bool
}

var colours = []colour{
	{lazy.Regexp(`파란|파랑|푸른|청색`), func(c hwp.Color) bool { return outshines(c.B, c.R, c.G) }},
	{lazy.Regexp(`빨간|빨강|붉은|적색`), func(c hwp.Color) bool { return outshines(c.R, c.G, c.B) }},
	{lazy.Regexp(`초록|녹색`), func(c hwp.Color) bool { return outshines(c.G, c.R, c.B) }},
	{lazy.Regexp(`회색`), isGrey},
}

// outshines reports whether a colour is plainly that of its first channel. The
// navy of a heading is not blue in this sense.
func outshines(channel, second, third uint8) bool {
	return int(channel)-int(max(second, third)) >= 60 && int(channel)-int(min(second, third)) >= 110
}

func isGrey(c hwp.Color) bool {
	darkest, brightest := min(c.R, c.G, c.B), max(c.R, c.G, c.B)
	return darkest >= 100 && brightest < 225 && brightest-darkest < 20
}

// readOrder returns the order that a paragraph gives, if it gives one.
func readOrder(p *hwp.Paragraph) (order, bool) {
	if text := p.Text(); !strings.Contains(text, "삭제") && !strings.Contains(text, "제거") && !strings.ContainsAny(text, "우운워울") {
		return order{}, false
	}
	for sentence := range strings.SplitSeq(strings.ReplaceAll(p.Text(), "다.", "다\n"), "\n") {
		text := korean.Letters(sentence)
		if !deletion().MatchString(text) || prohibition().MatchString(text) || condition().MatchString(text) {
			continue
		}
		named := object().FindStringSubmatch(text)[1]
		o := order{paragraph: p, italic: italics().MatchString(named), itself: ownText().MatchString(named)}
		o.colours = slices.DeleteFunc(slices.Clone(colours), func(c colour) bool { return !c.name().MatchString(named) })
		if !o.namesLook() {
			o.titles = boxTitle().FindAllString(named, -1)
		}
		if guideNoun().MatchString(named) || o.namesLook() {
			return o, true
		}
	}
	return order{}, false
}

func (o order) namesLook() bool { return o.italic || len(o.colours) > 0 }

// covers reports whether text in a shape has the look that the order names.
// "파란색 기울임체" is one look, and "파란색, 빨간색" are two.
func (o order) covers(shape hwp.CharShape) bool {
	return o.namesLook() && (shape.Italic || !o.italic) &&
		(len(o.colours) == 0 || slices.ContainsFunc(o.colours, func(c colour) bool { return c.is(shape.Color) }))
}
