package check

import (
	"slices"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// Strip removes the guide text that an analyzed document says to delete, and
// returns the number of passages removed. A box that held nothing else goes too.
func Strip(doc *hwp.Document, analysis *form.Analysis) (int, error) {
	guides, _ := newOutline(doc, analysis).guides()
	var boxes []*hwp.Table
	// From the end, so that the offsets of earlier ones hold.
	for _, g := range slices.Backward(guides) {
		if cell := g.paragraph.Cell(); cell != nil && isBox(cell.Table()) && !slices.Contains(boxes, cell.Table()) {
			boxes = append(boxes, cell.Table())
		}
		if err := g.remove(); err != nil {
			return 0, err
		}
	}
	// An inner box goes before the one around it.
	slices.SortFunc(boxes, func(a, b *hwp.Table) int { return b.Index() - a.Index() })
	for _, box := range boxes {
		if err := removeIfEmpty(box); err != nil {
			return 0, err
		}
	}
	return len(guides), nil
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
