package hwpx

import (
	"archive/zip"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// additions are the entries that a package gains.
type additions struct {
	file    *File
	entries []addedEntry
	images  map[*model.Image]string
	taken   map[string]bool // ids and file names without extension, in lower case
	numbers map[string]int  // the next to try, by the stem of an id
	topZ    int             // 0 until it is needed
}

type addedEntry struct {
	id, mediaType string
	header        zip.FileHeader
	stored        []byte
}

func (e addedEntry) isSection() bool { return strings.HasPrefix(e.header.Name, sectionPrefix) }

func (f *File) newAdditions() *additions {
	return &additions{
		file: f, images: map[*model.Image]string{},
		numbers: map[string]int{"image": 1, "section": len(f.sections)},
	}
}

// content parses content.hpf, or returns the zero Node. It leaves the budget as
// it is, since a file may be encoded any number of times.
func (f *File) content() xmltree.Node { return f.peek(contentName) }

func (f *File) peek(name string) xmltree.Node {
	scratch := *f
	p, err := scratch.parse(name)
	if err != nil {
		return xmltree.Node{}
	}
	return p.tree.Root()
}

// newID returns an id, such as image3, that no item or entry has.
func (a *additions) newID(stem string) string {
	if a.taken == nil {
		a.taken = map[string]bool{}
		for name := range a.file.entries {
			a.taken[strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))] = true
		}
		for item := range a.file.content().All("item") {
			a.taken[strings.ToLower(item.Attr("id"))] = true
		}
	}
	for {
		id := stem + strconv.Itoa(a.numbers[stem])
		if a.numbers[stem]++; !a.taken[id] {
			return id
		}
	}
}

// newHeader returns the header of a new entry, dated as Hancom dates its own.
func newHeader(name string, method uint16) zip.FileHeader {
	const firstOf1980 = 1<<5 | 1
	// Setting Modified instead would add an extra field.
	return zip.FileHeader{Name: name, Method: method, ReaderVersion: 20, ModifiedDate: firstOf1980}
}

// image returns the id of an image's item, which it adds at first.
func (a *additions) image(image *model.Image) string {
	if a.images[image] == "" {
		a.images[image] = a.addImage(image.Extension, image.Data)
	}
	return a.images[image]
}

func (a *additions) addImage(extension string, data []byte) (id string) {
	id = a.newID("image")
	header := newHeader("BinData/"+id+"."+extension, zip.Store)
	describe(&header, data)
	a.entries = append(a.entries, addedEntry{id, "image/" + extension, header, data})
	return id
}

// addSection returns how many bytes the section takes.
func (a *additions) addSection(content []byte) (int, error) {
	id := a.newID("section")
	header := newHeader("Contents/"+id+".xml", zip.Deflate)
	stored, err := compress(&header, content)
	a.entries = append(a.entries, addedEntry{id, "application/xml", header, slices.Clone(stored)})
	return len(stored), err
}

// declare adds to changed the parts that list the package's entries.
func (a *additions) declare(changed map[string][]byte) error {
	if len(a.entries) == 0 {
		return nil
	}
	content := a.file.content()
	manifest, spine := content.Child("manifest"), content.Child("spine")
	if !manifest.Exists() {
		return model.Errorf(model.Damaged, "%s has no manifest to add to", contentName)
	}
	changed[contentName] = appendTo(content, func(w *xmltree.Writer, list xmltree.Node) {
		for _, e := range a.entries {
			item := []xmltree.Attr{attr("id", e.id), attr("href", e.header.Name), attr("media-type", e.mediaType)}
			switch {
			case list == manifest && e.isSection():
				w.Empty(list.Prefix()+"item", item...)
			case list == manifest:
				w.Empty(list.Prefix()+"item", append(item, attr("isEmbeded", "1"))...) // so spelt
			case e.isSection():
				w.Empty(list.Prefix()+"itemref", attr("idref", e.id), attr("linear", "yes"))
			}
		}
	}, manifest, spine)
	if relations := a.file.peek(relationsName); relations.Exists() && slices.ContainsFunc(a.entries, addedEntry.isSection) {
		changed[relationsName] = appendTo(relations, a.relate, relations)
	}
	return nil
}

// relate repeats for each new section what container.rdf says of the first.
func (a *additions) relate(w *xmltree.Writer, relations xmltree.Node) {
	first := a.file.sections[0].name
	for _, e := range a.entries {
		for n := range relations.Children() {
			if text := string(n.Bytes()); e.isSection() && strings.Contains(text, first) {
				w.Markup(strings.ReplaceAll(text, first, e.header.Name))
			}
		}
	}
}

// appendTo returns a document with what more writes at the end of each list.
func appendTo(root xmltree.Node, more func(w *xmltree.Writer, list xmltree.Node), lists ...xmltree.Node) []byte {
	return root.Tree().Rewrite(func(w *xmltree.Writer, root xmltree.Node) {
		var write func(n xmltree.Node)
		write = func(n xmltree.Node) {
			if !slices.Contains(lists, n) {
				w.Element(n, write)
				return
			}
			w.Start(n)
			for child := range n.Children() {
				w.Copy(child)
			}
			more(w, n)
			w.End(n)
		}
		write(root)
	})
}
