package preview

import (
	"bytes"
	"fmt"
	"html/template"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
)

// A painter writes the markup of one document. Only [painter.text] and
// [painter.spotAttributes] write anything that a document or its data says.
type painter struct {
	lang    locale.Language
	marks   marks
	classes *classes
	sheets  []template.HTML
	// signed are the spots that have their sign: one for all of a number's boxes.
	signed map[*Spot]bool

	out  bytes.Buffer // the sheet in hand
	size int          // of the sheets before it
	// page is the document's own count of the sheet in hand.
	page  int
	setup hwp.Page
	// pinned are the sheet's objects that are placed from the paper's corner.
	pinned []hwp.Object
	// margins holds the headers, footers and notes by the paragraph that anchors
	// them, and running those that the sheet in hand shows.
	margins map[*hwp.Paragraph]map[hwp.Role][]*hwp.Paragraph
	running map[hwp.Role][]*hwp.Paragraph
}

func (p *painter) printf(format string, args ...any) { fmt.Fprintf(&p.out, format, args...) }

func (p *painter) full() bool { return p.size+p.out.Len() > maxMarkup }

func (p *painter) document(doc *hwp.Document) {
	p.margins, p.running = map[*hwp.Paragraph]map[hwp.Role][]*hwp.Paragraph{}, map[hwp.Role][]*hwp.Paragraph{}
	for _, paragraph := range doc.Paragraphs() {
		if role, host := paragraph.Role(), paragraph.Host(); role == hwp.Header || role == hwp.Footer || role == hwp.Note {
			if p.margins[host] == nil {
				p.margins[host] = map[hwp.Role][]*hwp.Paragraph{}
			}
			p.margins[host][role] = append(p.margins[host][role], paragraph)
		}
	}
	for _, section := range doc.Sections() {
		body := section.Paragraphs()
		p.setup = section.Page()
		p.openSheet(body[0].Page())
		for _, paragraph := range body {
			p.turnTo(paragraph.Page())
			p.paragraph(paragraph, false)
		}
		p.closeSheet()
	}
}

// turnTo starts a new sheet if the page lies beyond the one in hand.
func (p *painter) turnTo(page int) {
	if page > p.page {
		p.closeSheet()
		p.openSheet(page)
	}
}

func (p *painter) openSheet(page int) {
	s := p.setup
	p.page = page
	p.printf(`<section class="sheet %s" aria-label="%s">`, p.classes.of(
		"width:"+px(s.Width), "min-height:"+px(s.Height), "contain-intrinsic-height:auto "+px(s.Height),
		"padding:"+px(s.Top+s.Header, s.Right, s.Bottom+s.Footer, s.Left),
	), p.lang.Format("Page %d", "%d쪽", len(p.sheets)+1))
}

func (p *painter) closeSheet() {
	s := p.setup
	p.margin(hwp.Note, "notes")
	delete(p.running, hwp.Note)
	sides := "left:" + px(s.Left) + ";right:" + px(s.Right)
	p.margin(hwp.Header, "running "+p.classes.of(sides, "top:"+px(s.Top)))
	p.margin(hwp.Footer, "running "+p.classes.of(sides, "bottom:"+px(s.Bottom)))
	for _, o := range p.pinned {
		p.object(o, floating(o), "left:"+px(o.X), "top:"+px(o.Y))
	}
	p.out.WriteString("</section>")
	p.sheets, p.pinned = append(p.sheets, template.HTML(p.out.String())), nil
	p.size += p.out.Len()
	p.out.Reset()
}

func (p *painter) margin(role hwp.Role, class string) {
	if list := p.running[role]; list != nil {
		p.printf(`<div class="%s">`, class)
		p.list(list)
		p.out.WriteString("</div>")
	}
}

// noteMargins takes up the headers, footers and notes that a paragraph anchors.
func (p *painter) noteMargins(host *hwp.Paragraph) {
	for role, list := range p.margins[host] {
		if role == hwp.Note {
			list = append(p.running[role], list...)
		}
		p.running[role] = list
	}
}
