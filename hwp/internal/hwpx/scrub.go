package hwpx

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
)

// Scrub implements [model.Codec].
func (f *File) Scrub(s *model.Scrubber) ([]byte, error) {
	read := map[string]map[int]bool{}
	for i, section := range f.Document.Sections {
		read[f.sections[i].name] = section.Sources()
	}
	changed := map[string][]byte{}
	for _, entry := range f.archive.File {
		name := entryName(entry)
		if name == mimetypeName || f.entries[name] != entry || strings.HasSuffix(name, "/") {
			continue
		}
		apart := File{data: f.data, entries: f.entries} // for a budget of its own
		data, err := apart.read(name)
		if err = errors.Join(err, s.Spend(len(data))); err != nil {
			return nil, err
		}
		if data = scrubEntry(s, name, data, read[name]); data != nil {
			changed[name] = data
		}
	}
	return f.pack(changed, f.newAdditions())
}

// scrubEntry returns an entry's new content, or nil if that has not changed.
func scrubEntry(s *model.Scrubber, name string, data []byte, read map[int]bool) []byte {
	switch {
	case name == previewName:
		s.Text(model.TracePreview, name, bytes.Runes(data))
		return append([]byte{}, s.Preview...)
	case strings.HasPrefix(name, "Preview/PrvImage"):
		return model.BlankPicture(data)
	case strings.HasPrefix(name, "Scripts/"):
		if data = bytes.Clone(data); s.Strings(model.TraceText, name, data) {
			return data
		}
		return nil
	// A history is kept as differences, in which a value may be in pieces.
	case slices.Contains([]string{".xml", ".hpf", ".rdf"}, strings.ToLower(path.Ext(name))) && !strings.HasPrefix(name, "DocHistory/"):
		if tree, err := xmltree.Parse(data, model.MaxParts); err == nil {
			return (&scrubber{Scrubber: s, part: name, tree: tree, read: read}).document()
		}
	}
	return s.Other(name, data)
}

// A scrubber goes through one XML entry.
type scrubber struct {
	*model.Scrubber
	part    string
	tree    *xmltree.Tree
	read    map[int]bool // the paragraphs that the model holds
	changes []xmltree.Change
}

func (s *scrubber) document() []byte {
	for i := range s.tree.Len() {
		n := s.tree.Node(i)
		for name, value := range n.Attributes() {
			if !n.Is("item") && holdsText(name, s.tree.Raw(value)) { // an item names an entry
				s.show(s.pieceAt(value))
			}
		}
		switch {
		case n.Is("p") && !s.read[i]:
			s.paragraph(n)
		case n.Is("t") && n.Parent().Is("run") && n.Parent().Parent().Is("p"):
			continue
		}
		for text := range n.Spans() {
			if len(s.tree.Raw(text)) > 0 {
				s.show(s.pieceAt(text))
			}
		}
	}
	changed := len(s.changes) > 0
	data := s.tree.Apply(s.changes)
	for _, comment := range bytes.Split(data, []byte("<!--"))[1:] {
		comment, _, _ = bytes.Cut(comment, []byte("-->"))
		changed = s.Strings(model.TraceText, s.part, comment) || changed
	}
	if !changed {
		return nil
	}
	return data
}

// holdsText tells what people typed from the numbers, keywords and namespaces
// that make up most attributes.
func holdsText(name, value []byte) bool {
	switch string(name) {
	case "name", "caption", "composeText", "displayText", "value", "selectedValue", "metaTag":
		return len(value) >= model.ShortestTrace
	case "idref", "binaryItemIDRef":
		return false
	}
	return len(bytes.Trim(bytes.TrimPrefix(value, []byte("-")), "0123456789")) > 0 && value[0] != '#' &&
		bytes.ContainsFunc(value, func(r rune) bool { return r >= '0' && r <= '9' || r == '@' || r > '~' }) &&
		!bytes.HasPrefix(name, []byte("xmlns"))
}

// A piece is part of a text. One without a span stands for an element, such as a tab.
type piece struct {
	text string
	span *xmltree.Span
}

func (s *scrubber) pieceAt(span xmltree.Span) piece {
	return piece{xmltree.Unescape(s.tree.Raw(span)), &span}
}

// paragraph shows a paragraph's text whole, since a value may cross runs.
func (s *scrubber) paragraph(p xmltree.Node) {
	var pieces []piece
	for run := range p.Children() {
		for t := range run.Children() {
			if !run.Is("run") || !t.Is("t") {
				continue
			}
			for text, inline := range t.Spans() {
				pieces = append(pieces, s.pieceAt(text))
				switch string(inline.Name()) {
				case "hyphen":
					pieces = append(pieces, piece{text: "-"})
				case "tab", "lineBreak", "nbSpace", "fwSpace":
					pieces = append(pieces, piece{text: " "})
				}
			}
		}
	}
	s.show(pieces...)
}

func (s *scrubber) show(pieces ...piece) {
	var text []rune
	for _, p := range pieces {
		text = append(text, []rune(p.text)...)
	}
	if !s.Text(model.TraceText, s.part, text) {
		return
	}
	for _, p := range pieces {
		n := len([]rune(p.text))
		if now := string(text[:n]); now != p.text && p.span != nil {
			s.changes = append(s.changes, xmltree.Change{Span: *p.span, Text: now})
		}
		text = text[n:]
	}
}
