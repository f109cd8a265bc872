package hwpx

import (
	"fmt"
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
)

// pictureMarkup has every child that Hancom writes: it refuses an object that
// lacks one. Its arguments are listed in writer.picture.
const pictureMarkup = `<hp:pic id="%[1]s" zOrder="%[3]d" numberingType="PICTURE" textWrap="%[4]s" textFlow="BOTH_SIDES"` +
	` lock="0" dropcapstyle="None" href="" groupLevel="0" instid="%[2]s" reverse="0"%[5]s>` +
	`<hp:offset x="0" y="0"/><hp:orgSz width="%[6]d" height="%[7]d"/><hp:curSz width="%[6]d" height="%[7]d"/>` +
	`<hp:flip horizontal="0" vertical="0"/><hp:rotationInfo angle="0" centerX="%[8]d" centerY="%[9]d" rotateimage="1"/>` +
	`<hp:renderingInfo><hc:transMatrix` + identity + `<hc:scaMatrix` + identity + `<hc:rotMatrix` + identity + `</hp:renderingInfo>` +
	`<hc:img binaryItemIDRef="%[10]s" bright="0" contrast="0" effect="REAL_PIC" alpha="0"/>` +
	`<hp:imgRect><hc:pt0 x="0" y="0"/><hc:pt1 x="%[6]d" y="0"/><hc:pt2 x="%[6]d" y="%[7]d"/><hc:pt3 x="0" y="%[7]d"/></hp:imgRect>` +
	`<hp:imgClip left="0" right="%[11]d" top="0" bottom="%[12]d"/><hp:inMargin` + noMargin +
	`<hp:imgDim dimwidth="%[11]d" dimheight="%[12]d"/><hp:effects/>` +
	`<hp:sz width="%[6]d" widthRelTo="ABSOLUTE" height="%[7]d" heightRelTo="ABSOLUTE" protect="0"/>` +
	`<hp:pos %[13]s holdAnchorAndSO="0" vertRelTo="PARA" horzRelTo="COLUMN" vertAlign="TOP" horzAlign="%[14]s"` +
	` vertOffset="%[15]d" horzOffset="%[16]d"/>` +
	`<hp:outMargin` + noMargin + `</hp:pic>`

const (
	identity = ` e1="1" e2="0" e3="0" e4="0" e5="1" e6="0"/>`
	noMargin = ` left="0" right="0" top="0" bottom="0"/>`

	inLinePosition = `treatAsChar="1" affectLSpacing="0" flowWithText="1" allowOverlap="0"`
	// With flowWithText, Hancom would make the picture's cell grow.
	floatingPosition = `treatAsChar="0" affectLSpacing="0" flowWithText="0" allowOverlap="1"`

	coreNamespace = "http://www.hancom.co.kr/hwpml/2011/core"
)

var layerWraps = [...]string{model.InLine: "TOP_AND_BOTTOM", model.InFront: "IN_FRONT_OF_TEXT", model.Behind: "BEHIND_TEXT"}

var alignNames = [...]string{model.Justify: "LEFT", model.Left: "LEFT", model.Center: "CENTER", model.Right: "RIGHT"}

func (w *writer) picture(prefix string, p *model.Picture) {
	declaration := choose(w.tree.Root().Attr("xmlns:hc") == "", ` xmlns:hc="`+coreNamespace+`"`, "")
	markup := fmt.Sprintf(pictureMarkup,
		w.ids.next(), w.ids.next(), w.added.nextZ(), layerWraps[p.Layer], declaration, // 1 to 5
		p.Width, p.Height, p.Width/2, p.Height/2, w.added.image(p.Image), // 6 to 10
		p.Image.Width*model.UnitsPerPixel, p.Image.Height*model.UnitsPerPixel,
		choose(p.Layer == model.InLine, inLinePosition, floatingPosition), alignNames[p.Align],
		uint32(p.Y), uint32(p.X), // Hancom writes negative offsets unsigned
	)
	w.Markup(strings.ReplaceAll(markup, "hp:", prefix))
}

// nextZ returns a z-order above that of every object so far.
func (a *additions) nextZ() int {
	if a.topZ == 0 {
		for _, section := range a.file.sections {
			for size := range section.tree.Root().All("sz") {
				a.topZ = max(a.topZ, size.Parent().Int("zOrder"))
			}
		}
	}
	a.topZ++
	return a.topZ
}
