package check

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/locale"
)

// Strip removes the guide text that an analyzed document says to delete, and
// counts the passages. A box that held nothing else goes too. It spares text
// that holds one of the values written to its place, and warns of what it leaves.
func Strip(doc *hwp.Document, analysis *form.Analysis, values map[hwp.Place][]string, lang locale.Language) (removed int, warnings []form.Notice, err error) {
	guides, left := newOutline(doc, analysis).guides()
	guides = slices.DeleteFunc(guides, func(g guide) bool { return g.holdsAny(values[placeOf(g.paragraph)]) })
	if err := removeAll(guides); err != nil {
		return 0, nil, err
	}
	for _, order := range left {
		warnings = append(warnings, form.Notice{Code: codeDeleteByHand, At: order.paragraph.Address(), Message: deleteByHand(lang)})
	}
	if len(guides)+len(left) == 0 {
		warnings = append(warnings, form.Notice{Code: "no-guides", Message: lang.Text(
			"no guide text was removed: the form does not say to delete any", "양식에서 지우라고 한 안내 문구가 없어 아무것도 지우지 않았습니다")})
	}
	return len(guides), warnings, nil
}

func placeOf(p *hwp.Paragraph) hwp.Place {
	if cell := p.Cell(); cell != nil {
		return cell
	}
	return p
}

// holdsAny goes line by line, since a value may be several paragraphs.
func (g guide) holdsAny(values []string) bool {
	for line := range strings.Lines(strings.Join(values, "\n")) {
		if line = strings.TrimSpace(line); line != "" && strings.Contains(g.text(), line) {
			return true
		}
	}
	return false
}

func removeAll(guides []guide) error {
	var boxes []*hwp.Table
	// From the end, so that the offsets of earlier ones hold.
	for _, g := range slices.Backward(guides) {
		if cell := g.paragraph.Cell(); cell != nil && isBox(cell.Table()) && !slices.Contains(boxes, cell.Table()) {
			boxes = append(boxes, cell.Table())
		}
		if err := g.remove(); err != nil {
			return err
		}
	}
	// An inner box goes before the one around it.
	slices.SortFunc(boxes, func(a, b *hwp.Table) int { return b.Index() - a.Index() })
	for _, box := range boxes {
		if err := removeIfEmpty(box); err != nil {
			return err
		}
	}
	return nil
}

func (g guide) remove() error {
	if g == wholeOf(g.paragraph) {
		return g.paragraph.Remove()
	}
	return g.paragraph.Replace(g.start, g.end, "")
}

func isEmpty(table *hwp.Table) bool {
	for _, cell := range table.Cells() {
		for _, p := range cell.Paragraphs() {
			if strings.TrimSpace(p.Text()) != "" || p.HasPicture() || slices.ContainsFunc(p.Tables(), func(inner *hwp.Table) bool { return !isEmpty(inner) }) {
				return false
			}
		}
	}
	return true
}

func removeIfEmpty(box *hwp.Table) error {
	if !isEmpty(box) {
		return nil
	}
	host := box.Host()
	if err := box.Remove(); err != nil || strings.TrimSpace(host.Text()) != "" {
		return err
	}
	return host.Remove()
}
