package stamp

import (
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// photoWording matches a paragraph that names a portrait: 사 진, 여권용 사진(35㎜×45㎜).
var photoWording = pattern(`^[^\pL]*(?:(?:여권용?|증명|반?명함판?|컬러|칼라|본인)·*)*(?:사·*진|[寫写]·*[眞真]|(?i:photo(?:graph)?))` +
	`(?:·*(?:부착|첨부|붙이는|란|곳|(?i:photo)))*·*(?:$|[(\[)\]>）]|[\d.]+·*(?:cm|㎝|mm|㎜|[×xX*]))`)

// photoBoxes returns a paragraph of each box for a portrait in the forms that
// were filled.
func (j *Job) photoBoxes() []*hwp.Paragraph {
	var boxes []*hwp.Paragraph
	filled := j.filledForms()
	for _, place := range j.Document.Places() {
		paragraphs := place.Paragraphs()
		i := slices.IndexFunc(paragraphs, func(p *hwp.Paragraph) bool { return photoWording().MatchString(p.Text()) })
		if i < 0 || slices.ContainsFunc(paragraphs, hasTable) {
			continue
		}
		p := paragraphs[i]
		again := p.Cell() == nil && len(boxes) > 0 && boxes[len(boxes)-1].Role() == hwp.TextBox && boxes[len(boxes)-1].Host() == p.Host()
		if number, known := j.formOf(p); again || known && !filled[number] {
			continue
		}
		if cell := p.Cell(); !isPortrait(p) && cell != nil {
			p = besideLabel(cell)
		}
		if p != nil && isPortrait(p) {
			boxes = append(boxes, p)
		}
	}
	return boxes
}

func hasTable(p *hwp.Paragraph) bool { return len(p.Tables()) > 0 }

func isOccupied(p *hwp.Paragraph) bool { return p.HasPicture() || hasTable(p) }

// isPortrait reports whether a paragraph's box has about the size of an ID photo.
func isPortrait(p *hwp.Paragraph) bool {
	w, h := p.Room()
	width, height := float64(w)/millimetre, float64(h)/millimetre
	return width >= 17 && width <= 65 && height >= 20 && height <= 80 && height >= 0.7*width && height <= 2.4*width
}

// besideLabel returns the paragraph of an empty cell under a label or to its right.
func besideLabel(label *hwp.Cell) *hwp.Paragraph {
	below := label.Table().At(label.Row()+label.RowSpan(), label.Col())
	for _, cell := range []*hwp.Cell{below, rightOf(label)} {
		if cell != nil && isBlank(cell.Text()) && !slices.ContainsFunc(cell.Paragraphs(), isOccupied) && isPortrait(cell.Paragraphs()[0]) {
			return cell.Paragraphs()[0]
		}
	}
	return nil
}

func (j *Job) filledForms() map[int]bool {
	filled, slots := map[int]bool{}, j.Analysis.Slots()
	for _, outcome := range j.Report.Outcomes {
		if blanks := slots[outcome.Blank]; outcome.Status == form.StatusSuccess && len(blanks) > 0 {
			filled[blanks[0].Form] = true
		}
	}
	return filled
}

// formOf returns the number of the form that a paragraph in a table is part of.
// It is unknown once tables have been added or removed.
func (j *Job) formOf(p *hwp.Paragraph) (number int, known bool) {
	if p.Cell() == nil || len(j.Analysis.Tables) != len(j.Document.Tables()) {
		return 0, false
	}
	return j.Analysis.Tables[p.Cell().Table().Index()].Form, true
}
