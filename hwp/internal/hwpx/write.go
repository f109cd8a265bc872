package hwpx

import (
	"strconv"
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// A writer writes a section anew: its elements as they were, but for the
// changes in the model.
type writer struct {
	*xmltree.Writer
	tree  *xmltree.Tree
	ids   *renewer
	added *additions
}

// list writes the parent element of a list's paragraphs. An added paragraph
// follows the one whose source it shares; a removed one leaves its source
// unclaimed.
func (w *writer) list(l *model.List, parent xmltree.Node, set ...xmltree.Attr) {
	if !l.Squeezed && parent.AttrIs("lineWrap", "SQUEEZE") {
		set = append(set, attr("lineWrap", "BREAK"))
	}
	rest := l.Paragraphs
	w.Element(parent, func(n xmltree.Node) {
		if !n.Is("p") {
			w.Copy(n)
		}
		for ; len(rest) > 0 && rest[0].Source == n.Index(); rest = rest[1:] {
			w.paragraph(rest[0], n)
		}
	}, set...)
}

func (w *writer) paragraph(p *model.Paragraph, n xmltree.Node) {
	if p.Edited {
		w.editedParagraph(p, n)
		return
	}
	rest := p.Items
	var write func(n xmltree.Node)
	write = func(n xmltree.Node) {
		for len(rest) > 0 && rest[0].Control == nil {
			rest = rest[1:]
		}
		switch {
		case p.Stale && n.Is("linesegarray"):
		case len(rest) == 0:
			w.Copy(n)
		case rest[0].Source == n.Index():
			c := rest[0].Control
			rest = rest[1:]
			w.control(c, n)
		default:
			w.Element(n, write)
		}
	}
	w.Element(n, write)
}

// editedParagraph writes a paragraph from its items, a run for each shape.
func (w *writer) editedParagraph(p *model.Paragraph, n xmltree.Node) {
	if p.Added {
		w.Start(n, attr("id", "0"), attr("pageBreak", "0"), attr("columnBreak", "0"))
	} else {
		w.Start(n)
	}
	prefix, items := n.Prefix(), p.Items
	for len(items) > 0 {
		count := 1
		for count < len(items) && items[count].Shape == items[0].Shape {
			count++
		}
		w.run(prefix, items[:count])
		items = items[count:]
	}
	if len(p.Items) == 0 || p.Items[len(p.Items)-1].Shape != p.EndShape {
		w.Empty(prefix+"run", xmltree.IntAttr("charPrIDRef", p.EndShape))
	}
	for child := range n.Children() {
		if !p.Added && !child.Is("run") && (!p.Stale || !child.Is("linesegarray")) {
			w.Copy(child)
		}
	}
	w.End(n)
}

func (w *writer) run(prefix string, items []model.Item) {
	w.Markup("<", prefix, `run charPrIDRef="`, strconv.Itoa(items[0].Shape), `">`)
	for len(items) > 0 {
		if items[0].Kind != model.Object {
			items = items[w.text(prefix, items):]
			continue
		}
		w.object(prefix, items[0].Control)
		// Hancom ends a run of controls with an empty t.
		if items = items[1:]; len(items) == 0 {
			w.Empty(prefix + "t")
		}
	}
	w.Markup("</", prefix, "run>")
}

// object writes a control of an edited paragraph, in a ctrl if it was in one.
func (w *writer) object(prefix string, c *model.Control) {
	if c.Added != nil {
		w.picture(prefix, c.Added)
		return
	}
	n := w.tree.Node(c.Source)
	wrapper := n.Parent()
	if wrapper.Is("ctrl") {
		w.Start(wrapper)
	}
	w.control(c, n)
	if wrapper.Is("ctrl") {
		w.End(wrapper)
	}
}

// text writes the leading items that belong in one t element, and returns how
// many those are.
func (w *writer) text(prefix string, items []model.Item) int {
	style := w.textStyle(items[0])
	if style == "" {
		w.Markup("<", prefix, "t>")
	} else {
		w.Markup("<", prefix, `t charStyleIDRef="`, style, `">`)
	}
	count := 0
	for _, it := range items {
		if it.Kind == model.Object || w.textStyle(it) != style {
			break
		}
		if count++; it.Kind == model.Text {
			w.characters(prefix, it.Text)
		} else {
			w.Copy(w.tree.Node(it.Source))
		}
	}
	w.Markup("</", prefix, "t>")
	return count
}

// textStyle returns the named character style of the t that an item came from.
func (w *writer) textStyle(it model.Item) string {
	if it.Source == model.NoSource {
		return ""
	}
	t := w.tree.Node(it.Source)
	if it.Kind != model.Text {
		t = t.Parent()
	}
	if t.Attr("charStyleIDRef") == "" {
		return ""
	}
	return strconv.Itoa(t.Int("charStyleIDRef"))
}

func (w *writer) characters(prefix, text string) {
	for {
		i := strings.IndexAny(text, "\t\n")
		if i < 0 {
			w.Text(text)
			return
		}
		w.Text(text[:i])
		if text[i] == '\t' {
			w.Empty(prefix+"tab", attr("width", "4000"), attr("leader", "0"), attr("type", "1"))
		} else {
			w.Empty(prefix + "lineBreak")
		}
		text = text[i+1:]
	}
}
