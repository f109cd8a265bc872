package hwpx

import (
	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// A reader builds the model of one section.
type reader struct {
	doc    *model.Document
	budget *model.Budget
	fields map[string]*model.Field // begun and not yet ended, by id
	lines  model.Stock[model.Line]
}

// list adds the paragraphs that are children of parent.
func (r *reader) list(l *model.List, parent xmltree.Node, squeezed bool) error {
	if err := model.CheckNesting(l); err != nil {
		return err
	}
	l.Source, l.Squeezed = parent.Index(), squeezed
	for n := range parent.Children() {
		if !n.Is("p") {
			continue
		}
		if err := r.paragraph(l.NewParagraph(n.Index()), n); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) paragraph(p *model.Paragraph, n xmltree.Node) error {
	attrs := n.Attrs()
	p.Style, p.PageBreak = attrs.Int("paraPrIDRef"), attrs.Bool("pageBreak")
	for child := range n.Children() {
		switch string(child.Name()) {
		case "run":
			if err := r.run(p, child); err != nil {
				return err
			}
		case "linesegarray":
			p.Lines = r.readLines(child)
		}
	}
	return nil
}

func (r *reader) readLines(array xmltree.Node) []model.Line {
	const firstSegment = 1 << 17
	lines := r.lines.Take(1)[:0] // most paragraphs have one
	for n := range array.Children() {
		a := n.Attrs()
		line := model.Line{Y: a.Int("vertpos"), Height: a.Int("vertsize"), Spacing: a.Int("spacing"), Width: a.Int("horzsize")}
		line.Continues = len(lines) > 0 && lines[len(lines)-1].Y == line.Y && a.Int("flags")&firstSegment == 0
		lines = append(lines, line)
	}
	return lines
}

// run adds the items of a run. The Source of plain text is its t element, and
// that of any other item the item's own element.
func (r *reader) run(p *model.Paragraph, run xmltree.Node) error {
	// The paragraph mark has the shape of the last run.
	p.EndShape = run.Int("charPrIDRef")
	for n := range run.Children() {
		switch {
		case n.Is("t"):
			r.text(p, n)
		case n.Is("tab"), n.Is("lineBreak"): // some tools put these beside t
			r.inline(p, n)
		case n.Is("ctrl") && n.HasChildren():
			for inner := range n.Children() {
				if err := r.object(p, inner); err != nil {
					return err
				}
			}
		default:
			if err := r.object(p, n); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *reader) text(p *model.Paragraph, t xmltree.Node) {
	for raw, n := range t.Content() {
		if text := xmltree.Unescape(raw); text != "" {
			p.Items = append(p.Items, model.Item{Text: text, Shape: p.EndShape, Source: t.Index()})
		}
		if n.Exists() {
			r.inline(p, n)
		}
	}
}

// inline adds an element that stands within text.
func (r *reader) inline(p *model.Paragraph, n xmltree.Node) {
	item := model.Item{Kind: model.Special, Shape: p.EndShape, Source: n.Index()}
	switch string(n.Name()) {
	case "tab":
		item.Text = "\t"
	case "lineBreak":
		item.Text = "\n"
	case "nbSpace", "fwSpace":
		item.Text = " "
	case "hyphen":
		item.Text = "-"
	case "insertBegin", "deleteBegin":
		r.doc.Lock = &model.Error{Problem: model.TrackedChanges}
		item.Kind = model.Mark
	default:
		item.Kind = model.Mark
	}
	p.Items = append(p.Items, item)
}
