package hwpx

import (
	"fmt"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// writeHeader returns header.xml with the derived character shapes after the
// stored ones.
func writeHeader(tree *xmltree.Tree, styles *model.Styles) []byte {
	list := tree.Root().Child("refList").Child("charProperties")
	return tree.Rewrite(func(w *xmltree.Writer, root xmltree.Node) {
		var write func(n xmltree.Node)
		write = func(n xmltree.Node) {
			switch n {
			case root, list.Parent():
				w.Element(n, write)
			case list:
				writeCharShapes(w, list, styles)
			default:
				w.Copy(n)
			}
		}
		write(root)
	})
}

func writeCharShapes(w *xmltree.Writer, list xmltree.Node, styles *model.Styles) {
	stored, count, last := map[int]xmltree.Node{}, len(styles.Derived), xmltree.Node{}
	for n := range list.Children() {
		stored[n.Int("id")], count, last = n, count+1, n
	}
	w.Element(list, func(n xmltree.Node) {
		if w.Copy(n); n != last {
			return
		}
		for _, d := range styles.Derived {
			restyle(w, stored[d.Base], d.ID, styles.Chars[d.Base], styles.Chars[d.ID])
		}
	}, xmltree.IntAttr("itemCnt", count))
}

// restyle writes the charPr of one shape as that of another.
func restyle(w *xmltree.Writer, base xmltree.Node, id int, from, to model.CharShape) {
	color := fmt.Sprintf("#%02X%02X%02X", to.Color.R, to.Color.G, to.Color.B)
	w.Start(base, xmltree.IntAttr("id", id), xmltree.IntAttr("height", to.Size), attr("textColor", color))
	// child writes one of the children whose order the schema fixes, making it
	// if there is something to set.
	child := func(name string, set ...xmltree.Attr) {
		if n := base.Child(name); n.Exists() {
			w.Element(n, w.Copy, set...)
		} else if len(set) > 0 {
			w.Empty(base.Prefix()+name, set...)
		}
	}
	child("fontRef")
	child("ratio", forLanguages(from.Ratio, to.Ratio)...)
	child("spacing", forLanguages(from.Spacing, to.Spacing)...)
	child("relSz")
	child("offset")
	if to.Italic {
		w.Empty(base.Prefix() + "italic")
	}
	if to.Bold {
		w.Empty(base.Prefix() + "bold")
	}
	switch {
	case to.Underline && !from.Underline:
		child("underline", attr("type", "BOTTOM"), attr("shape", "SOLID"), attr("color", color))
	case to.Underline && to.Color != from.Color:
		child("underline", attr("color", color))
	case !to.Underline && from.Underline:
		child("underline", attr("type", "NONE"))
	default:
		child("underline")
	}
	for n := range base.Children() {
		switch string(n.Name()) {
		case "fontRef", "ratio", "spacing", "relSz", "offset", "italic", "bold", "underline":
		default:
			w.Copy(n)
		}
	}
	w.End(base)
}

// forLanguages sets a value for every script, if it has changed.
func forLanguages(from, to int) []xmltree.Attr {
	if from == to {
		return nil
	}
	var set []xmltree.Attr
	for _, language := range [...]string{"hangul", "latin", "hanja", "japanese", "other", "symbol", "user"} {
		set = append(set, xmltree.IntAttr(language, to))
	}
	return set
}

func attr(name, value string) xmltree.Attr { return xmltree.Attr{Name: name, Value: value} }
