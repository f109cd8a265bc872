package hwpx

import (
	"strconv"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

func (w *writer) control(c *model.Control, n xmltree.Node) {
	var set []xmltree.Attr
	switch {
	case c.Table != nil:
		w.table(c.Table, n)
		return
	case c.Kind == model.FieldEnd && c.Copied:
		set = append(set, attr("beginIDRef", w.ids.field(c.Field)))
	case c.Kind == model.FieldBegin:
		if c.Copied {
			set = append(set, attr("id", w.ids.field(c.Field)))
		}
		if c.Field.Changed {
			set = append(set, attr("dirty", choose(c.Field.Filled, "1", "0")))
		}
	case c.Box != nil && c.Box.Changed:
		set = append(set, attr("value", choose(c.Box.Checked, "CHECKED", "UNCHECKED")))
	}
	w.inside(c, n, set...)
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// inside writes an element of a control, with the lists in it from the model.
func (w *writer) inside(c *model.Control, n xmltree.Node, set ...xmltree.Attr) {
	lists := c.Lists
	var write func(n xmltree.Node, set ...xmltree.Attr)
	write = func(n xmltree.Node, set ...xmltree.Attr) {
		if len(lists) > 0 && lists[0].Source == n.Index() {
			l := lists[0]
			lists = lists[1:]
			w.list(l, n, set...)
			return
		}
		if c.Copied {
			set = append(set, w.ids.object(n)...)
		}
		w.Element(n, func(child xmltree.Node) { write(child) }, set...)
	}
	write(n, set...)
}

// A renewer gives copies ids of their own.
type renewer struct {
	sections []part
	ids      *model.IDs // gathered when the first is needed
	fields   map[*model.Field]string
}

// idNames returns the attributes that identify an element within a document.
func idNames(n xmltree.Node) []string {
	switch {
	case n.Is("fieldBegin"), n.Is("tbl"), n.Is("equation"):
		return []string{"id"}
	case n.Is("footNote"), n.Is("endNote"):
		return []string{"instId"}
	case n.Attr("instid") != "": // a picture or shape
		return []string{"id", "instid"}
	}
	return nil
}

func (r *renewer) next() string {
	if r.ids == nil {
		r.ids = model.NewIDs()
		for _, section := range r.sections {
			for i := range section.tree.Len() {
				n := section.tree.Node(i)
				for _, name := range idNames(n) {
					r.ids.Reserve(uint32(n.Int(name)))
				}
			}
		}
	}
	return strconv.FormatUint(uint64(r.ids.Next()), 10)
}

// field returns the id that both ends of a copied field share.
func (r *renewer) field(f *model.Field) string {
	if r.fields[f] == "" {
		r.fields[f] = r.next()
	}
	return r.fields[f]
}

// object returns new ids for the copy of any element but a field's.
func (r *renewer) object(n xmltree.Node) []xmltree.Attr {
	if n.Is("fieldBegin") {
		return nil
	}
	var set []xmltree.Attr
	for _, name := range idNames(n) {
		set = append(set, attr(name, r.next()))
	}
	return set
}
