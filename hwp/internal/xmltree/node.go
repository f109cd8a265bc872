package xmltree

import "iter"

// A Node is an element of a tree. The zero Node stands for a missing element:
// it has no name, attributes or children, so look-ups can be chained.
type Node struct {
	tree  *Tree
	index int32
}

// Root returns the document element.
func (t *Tree) Root() Node { return Node{t, 0} }

// Bytes returns the document as it was parsed. They must not be changed.
func (t *Tree) Bytes() []byte { return t.data }

// Len returns the number of elements.
func (t *Tree) Len() int { return len(t.elements) }

// Node returns the element with the given Index.
func (t *Tree) Node(index int) Node { return Node{t, int32(index)} }

// Index returns the element's position in document order.
func (n Node) Index() int { return int(n.index) }

// Exists reports whether n is an element rather than the zero Node.
func (n Node) Exists() bool { return n.tree != nil }

func (n Node) element() *element { return &n.tree.elements[n.index] }

// Name returns the local name. Convert it where it is compared, which copies
// nothing.
func (n Node) Name() []byte {
	if n.tree == nil {
		return nil
	}
	e := n.element()
	return n.tree.data[e.name:e.attributes]
}

// Is reports whether the element has the given local name.
func (n Node) Is(name string) bool { return string(n.Name()) == name }

// Prefix returns the namespace prefix with its colon, or "".
func (n Node) Prefix() string {
	e := n.element()
	return string(n.tree.data[e.start+1 : e.name])
}

// Parent returns the enclosing element.
func (n Node) Parent() Node {
	if n.tree == nil || n.index == 0 {
		return Node{}
	}
	return Node{n.tree, n.element().parent}
}

// HasChildren reports whether any element is inside this one.
func (n Node) HasChildren() bool { return n.tree != nil && n.element().after > n.index+1 }

// Children yields the elements directly inside this one.
func (n Node) Children() iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		for i, end := n.index+1, n.element().after; i < end; i = n.tree.elements[i].after {
			if !yield(Node{n.tree, i}) {
				return
			}
		}
	}
}

// Child returns the first child with the given local name.
func (n Node) Child(name string) Node {
	for child := range n.Children() {
		if child.Is(name) {
			return child
		}
	}
	return Node{}
}

// All yields the elements with the given local name at any depth inside this one.
func (n Node) All(name string) iter.Seq[Node] {
	return func(yield func(Node) bool) {
		if n.tree == nil {
			return
		}
		for i, end := n.index+1, n.element().after; i < end; i++ {
			if found := (Node{n.tree, i}); found.Is(name) && !yield(found) {
				return
			}
		}
	}
}

// Find returns the first of All.
func (n Node) Find(name string) Node {
	for found := range n.All(name) {
		return found
	}
	return Node{}
}

// Content yields the element's content as pairs of raw text and the child that
// follows it. The last pair has the zero Node.
func (n Node) Content() iter.Seq2[[]byte, Node] {
	return func(yield func([]byte, Node) bool) {
		if n.tree == nil {
			return
		}
		at := n.element().content
		for child := range n.Children() {
			if !yield(n.tree.data[at:child.element().start], child) {
				return
			}
			at = child.element().end
		}
		yield(n.tree.data[at:n.element().closing], Node{})
	}
}

// Text returns the character data ahead of the element's first child.
func (n Node) Text() string {
	for raw := range n.Content() {
		return Unescape(raw)
	}
	return ""
}

// Bytes returns the element as it is written. They must not be changed.
func (n Node) Bytes() []byte {
	if n.tree == nil {
		return nil
	}
	return n.tree.data[n.element().start:n.element().end]
}

// Tree returns the tree that the element is in.
func (n Node) Tree() *Tree { return n.tree }
