package hwpx

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// A Merger appends the sections of further copies of a form to the first.
type Merger struct {
	first      *File
	firstItems map[string]string
	added      *additions
	ids        *renewer
	load       model.Load

	stored    map[int]xmltree.Node // the first's character shapes
	nextShape int
	newShapes xmltree.Writer
	shapes    map[string]string            // ids of the added shapes, by their markup
	images    map[[sha256.Size]byte]string // ids of the added images, by content
}

// NewMerger starts from a file of the given size.
func NewMerger(first *File, size int) *Merger {
	m := &Merger{
		first: first, firstItems: first.imageItems(), added: first.newAdditions(), ids: &renewer{sections: first.sections},
		load:   model.Load{Sections: len(first.sections), Bytes: size},
		stored: map[int]xmltree.Node{}, shapes: map[string]string{}, images: map[[sha256.Size]byte]string{},
	}
	for n := range first.lists().Child("charProperties").Children() {
		m.stored[n.Int("id")], m.nextShape = n, max(m.nextShape, n.Int("id")+1)
	}
	return m
}

// lists returns the refList of header.xml, or the zero Node.
func (f *File) lists() xmltree.Node {
	if f.header.tree == nil {
		return xmltree.Node{}
	}
	return f.header.tree.Root().Child("refList")
}

// imageItems returns the entries in BinData by the ids of their items.
func (f *File) imageItems() map[string]string {
	items := map[string]string{}
	for item := range f.content().All("item") {
		if name := item.Attr("href"); strings.HasPrefix(name, "BinData/") && f.entries[name] != nil {
			items[item.Attr("id")] = name
		}
	}
	return items
}

// Add appends a copy, a file of the given size.
func (m *Merger) Add(f *File, size int) error {
	// Of the shared lists, edits change only the character shapes.
	if !slices.EqualFunc(slices.Collect(f.lists().Children()), slices.Collect(m.first.lists().Children()),
		func(a, b xmltree.Node) bool {
			return a.Is("charProperties") && b.Is("charProperties") || bytes.Equal(a.Bytes(), b.Bytes())
		}) {
		return model.ErrOtherForm
	}
	if err := m.load.Admit(len(f.sections), size); err != nil {
		return err
	}
	images, err := m.adoptImages(f)
	if err != nil {
		return err
	}
	r := renumbering{ids: m.ids, shapes: m.adoptShapes(f), images: images, renewed: map[string]string{}}
	for n, section := range f.sections {
		size, err := m.added.addSection(r.section(section.tree, n == 0))
		if err != nil {
			return err
		}
		m.load.Sections, m.load.Bytes = m.load.Sections+1, m.load.Bytes+size
	}
	return nil
}

// adoptShapes returns the new ids of those character shapes that need one.
func (m *Merger) adoptShapes(f *File) map[int]string {
	ids := map[int]string{}
	for n := range f.lists().Child("charProperties").Children() {
		if bytes.Equal(n.Bytes(), m.stored[n.Int("id")].Bytes()) {
			continue
		}
		var anonymous xmltree.Writer
		anonymous.Element(n, anonymous.Copy, attr("id", ""))
		key := string(anonymous.Bytes())
		if m.shapes[key] == "" {
			m.shapes[key] = strconv.Itoa(m.nextShape)
			m.nextShape++
			m.newShapes.Element(n, m.newShapes.Copy, attr("id", m.shapes[key]))
		}
		ids[n.Int("id")] = m.shapes[key]
	}
	return ids
}

// adoptImages returns the new ids of those images that need one.
func (m *Merger) adoptImages(f *File) (map[string]string, error) {
	ids, items := map[string]string{}, f.imageItems()
	for _, id := range slices.Sorted(maps.Keys(items)) {
		name := items[id]
		if same, err := m.hasImage(id, f, name); err != nil {
			return nil, err
		} else if same {
			continue
		}
		data, err := f.read(name)
		if err != nil {
			return nil, err
		}
		sum := sha256.Sum256(data)
		if m.images[sum] == "" {
			m.images[sum] = m.added.addImage(strings.TrimPrefix(path.Ext(name), "."), slices.Clone(data))
			m.load.Bytes += len(data)
		}
		ids[id] = m.images[sum]
	}
	return ids, nil
}

// hasImage reports whether the first copy has, under an id, the named entry of f.
func (m *Merger) hasImage(id string, f *File, name string) (bool, error) {
	if m.firstItems[id] == "" {
		return false, nil
	}
	ours, err := m.first.raw(m.first.entries[m.firstItems[id]])
	if err != nil {
		return false, err
	}
	theirs, err := f.raw(f.entries[name])
	return bytes.Equal(ours, theirs), err
}

// A renumbering gives one copy the ids that it has in the merged file.
type renumbering struct {
	ids     *renewer
	shapes  map[int]string
	images  map[string]string
	renewed map[string]string // the ids that something refers to
}

// section returns a section with the new ids. A copy's opening section also
// starts the page numbers anew.
func (r *renumbering) section(tree *xmltree.Tree, opening bool) []byte {
	return tree.Rewrite(func(w *xmltree.Writer, root xmltree.Node) {
		var write func(n xmltree.Node)
		write = func(n xmltree.Node) {
			switch {
			case n.Is("t"), n.Is("linesegarray"):
				w.Copy(n)
			case n.Is("startNum") && opening && n.Int("page") == 0:
				w.Element(n, write, attr("page", "1"))
			default:
				w.Element(n, write, r.attributes(n)...)
			}
		}
		write(root)
	})
}

func (r *renumbering) attributes(n xmltree.Node) []xmltree.Attr {
	change := func(name, value string) []xmltree.Attr {
		if value == "" {
			return nil
		}
		return []xmltree.Attr{attr(name, value)}
	}
	switch string(n.Name()) {
	case "run":
		return change("charPrIDRef", r.shapes[n.Int("charPrIDRef")])
	case "img":
		return change("binaryItemIDRef", r.images[n.Attr("binaryItemIDRef")])
	case "fieldBegin":
		return change("id", r.renew("field", n.Attr("id")))
	case "fieldEnd":
		return change("beginIDRef", r.renew("field", n.Attr("beginIDRef")))
	case "startPt", "endPt": // of a line that connects two shapes
		return change("subjectIDRef", r.renew("shape", n.Attr("subjectIDRef")))
	}
	set := r.ids.object(n)
	if id := r.renew("shape", n.Attr("instid")); id != "" {
		set = append(set, attr("instid", id))
	}
	return set
}

// renew returns the same new id each time it is given the same old one.
func (r *renumbering) renew(kind, id string) string {
	if id == "" || id == "0" && kind == "shape" {
		return ""
	}
	if r.renewed[kind+id] == "" {
		r.renewed[kind+id] = r.ids.next()
	}
	return r.renewed[kind+id]
}

// Encode returns the merged file.
func (m *Merger) Encode() ([]byte, error) {
	changed := map[string][]byte{}
	if tree := m.first.header.tree; tree != nil {
		changed[headerName] = tree.Rewrite(m.header)
	}
	return m.first.pack(changed, m.added)
}

func (m *Merger) header(w *xmltree.Writer, root xmltree.Node) {
	var write func(n xmltree.Node)
	write = func(n xmltree.Node) {
		switch {
		case n.Is("refList"):
			w.Element(n, write)
		case n.Is("charProperties") && len(m.shapes) > 0:
			w.Start(n, xmltree.IntAttr("itemCnt", len(m.stored)+len(m.shapes)))
			for shape := range n.Children() {
				w.Copy(shape)
			}
			w.Markup(string(m.newShapes.Bytes()))
			w.End(n)
		default:
			w.Copy(n)
		}
	}
	w.Element(root, write, xmltree.IntAttr("secCnt", m.load.Sections))
}
