package xmltree

import (
	"bytes"
	"slices"
	"strconv"
)

// An Attr is a value to give an attribute.
type Attr struct{ Name, Value string }

// IntAttr returns an Attr with a number for its value.
func IntAttr(name string, value int) Attr { return Attr{name, strconv.Itoa(value)} }

// A Writer builds a document out of the elements of a tree. What it is not told
// to change, it copies byte for byte.
type Writer struct{ out []byte }

// Rewrite returns the tree's document with the root element as write writes it.
func (t *Tree) Rewrite(write func(w *Writer, root Node)) []byte {
	root := t.Root()
	w := Writer{out: make([]byte, 0, len(t.data)+len(t.data)/16)}
	w.out = append(w.out, t.data[:root.element().start]...)
	write(&w, root)
	return append(w.out, t.data[root.element().end:]...)
}

// Copy writes an element as it is.
func (w *Writer) Copy(n Node) {
	w.out = append(w.out, n.tree.data[n.element().start:n.element().end]...)
}

// Element writes an element with the given attributes set, and leaves each of
// its children to child.
func (w *Writer) Element(n Node, child func(Node), set ...Attr) {
	w.tag(n, set)
	for text, c := range n.Content() {
		w.out = append(w.out, text...)
		if c.Exists() {
			child(c)
		}
	}
	w.out = append(w.out, n.tree.data[n.element().closing:n.element().end]...)
}

// Start writes an element's start tag, even if it was written as <empty/>.
func (w *Writer) Start(n Node, set ...Attr) {
	w.tag(n, set)
	if bytes.HasSuffix(w.out, []byte("/>")) {
		w.out = append(w.out[:len(w.out)-2], '>')
	}
}

// End writes the end tag that matches Start.
func (w *Writer) End(n Node) {
	w.out = append(w.out, "</"...)
	w.out = append(w.out, n.tree.data[n.element().start+1:n.element().attributes]...)
	w.out = append(w.out, '>')
}

// Empty writes a new element without content.
func (w *Writer) Empty(name string, attrs ...Attr) {
	w.Markup("<", name)
	for _, attr := range attrs {
		w.Markup(" ", attr.Name, `="`)
		w.out = append(escape(w.out, attr.Value, true), '"')
	}
	w.Markup("/>")
}

// Markup writes its arguments unescaped.
func (w *Writer) Markup(pieces ...string) {
	for _, piece := range pieces {
		w.out = append(w.out, piece...)
	}
}

// Text writes character data.
func (w *Writer) Text(text string) { w.out = escape(w.out, text, false) }

func (w *Writer) tag(n Node, set []Attr) {
	e, base := n.element(), len(w.out)
	w.out = append(w.out, n.tree.data[e.start:e.content]...)
	for _, attr := range set {
		tag, value := w.out[base:], escape(nil, attr.Value, true)
		if start, end, ok := findValue(tag, int(e.attributes-e.start), attr.Name); ok {
			w.out = slices.Replace(w.out, base+start, base+end, value...)
			continue
		}
		end := len(w.out) - 1
		if w.out[end-1] == '/' {
			end--
		}
		w.out = slices.Insert(w.out, end, []byte(" "+attr.Name+`="`+string(value)+`"`)...)
	}
}

func escape(b []byte, text string, inAttribute bool) []byte {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '&':
			b = append(b, "&amp;"...)
		case c == '<':
			b = append(b, "&lt;"...)
		case c == '>':
			b = append(b, "&gt;"...)
		case c < ' ', inAttribute && (c == '"' || c == '\''):
			b = append(strconv.AppendInt(append(b, "&#"...), int64(c), 10), ';')
		default:
			b = append(b, c)
		}
	}
	return b
}

// Bytes returns what has been written.
func (w *Writer) Bytes() []byte { return w.out }
