package xmltree

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
)

// A Span is where an attribute's value or a stretch of character data lies.
type Span struct {
	start, end int
	attribute  bool
}

// Raw returns the bytes of a span, which must not be changed.
func (t *Tree) Raw(s Span) []byte { return t.data[s.start:s.end] }

// Attributes yields the name and the value of each of the element's attributes.
func (n Node) Attributes() iter.Seq2[[]byte, Span] {
	return func(yield func([]byte, Span) bool) {
		tag := n.tree.data[:n.element().content]
		for at := int(n.element().attributes); ; {
			quote := bytes.IndexAny(tag[at:], `"'`)
			if quote < 0 {
				return
			}
			start := at + quote + 1
			end := start + bytes.IndexByte(tag[start:], tag[start-1]) // the parser has seen to it that quotes are paired
			if !yield(bytes.Trim(tag[at:start-1], "= \t\r\n"), Span{start, end, true}) {
				return
			}
			at = end + 1
		}
	}
}

// Spans is like Content, with the place of each text for the text itself.
func (n Node) Spans() iter.Seq2[Span, Node] {
	return func(yield func(Span, Node) bool) {
		at := int(n.element().content)
		for raw, child := range n.Content() {
			if !yield(Span{start: at, end: at + len(raw)}, child) || !child.Exists() {
				return
			}
			at = int(child.element().end)
		}
	}
}

// A Change is new text for a span.
type Change struct {
	Span
	Text string
}

// Apply returns the tree's document with changes to different spans.
func (t *Tree) Apply(changes []Change) []byte {
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(a.start, b.start) })
	out, at := make([]byte, 0, len(t.data)), 0
	for _, c := range changes {
		out, at = escape(append(out, t.data[at:c.start]...), c.Text, c.attribute), c.end
	}
	return append(out, t.data[at:]...)
}
