package source

import (
	"slices"

	"github.com/seogi/seogi/form"
)

// A node is a part of a data file, whatever its format.
type node struct {
	kind     kind
	line     int     // of its name, where it has one
	name     string  // within a group
	text     string  // of a scalar; empty for null
	children []*node // of a group or a list
}

type kind int

const (
	scalar kind = iota
	group
	list
)

func (n *node) record() (form.Record, error) { return flatten(n) }

// series returns the items of a list, which may stand alone under a key. Any
// other group is a batch of one.
func (n *node) series() (series, []string, error) {
	if n.kind == group && len(n.children) == 1 && n.children[0].holdsGroups() {
		n = n.children[0]
	}
	if n.holdsGroups() {
		return items(n.children), nil, nil
	}
	sole, err := soleGroup(n)
	return items{sole}, nil, err
}

func (n *node) holdsGroups() bool {
	return n.kind == list && slices.ContainsFunc(n.children, func(item *node) bool { return item.kind == group })
}

// flatten returns the facts of a tree in the order in which they were written.
func flatten(root *node) (form.Record, error) {
	root, err := soleGroup(root)
	if err != nil {
		return nil, err
	}
	var f flattener
	if err := f.add(root, nil); err != nil {
		return nil, err
	}
	return f.record, nil
}

// soleGroup returns the one group that a file must consist of. Exports often
// wrap it in a list.
func soleGroup(root *node) (*node, error) {
	switch {
	case root.kind == group:
		return root, nil
	case root.text == "" && len(root.children) == 0:
		return nil, &Error{problem: empty}
	case root.kind == scalar || root.children[0].kind != group:
		return nil, &Error{Line: root.line, problem: noKeys}
	case len(root.children) > 1:
		return nil, &Error{Line: root.children[1].line, problem: severalRecords.with(len(root.children))}
	}
	return root.children[0], nil
}

type flattener struct {
	record form.Record
	size   int
}

func (f *flattener) add(n *node, path []form.Step) error {
	switch n.kind {
	case group:
		return f.addGroup(n, path)
	case list:
		// An empty item keeps its index, so parallel lists stay in step.
		for i, item := range n.children {
			if err := f.add(item, append(path, form.Step{Index: i})); err != nil {
				return err
			}
		}
		return nil
	default:
		return f.addScalar(n, path)
	}
}

func (f *flattener) addGroup(n *node, path []form.Step) error {
	lines := make(map[string]int, len(n.children))
	for _, member := range n.children {
		if member.name == "" {
			return &Error{Line: member.line, problem: badKey}
		}
		if first, seen := lines[member.name]; seen {
			return &Error{Line: member.line, problem: duplicateKey.with(member.name, first)}
		}
		lines[member.name] = member.line
		if err := f.add(member, append(path, form.Step{Name: member.name})); err != nil {
			return err
		}
	}
	return nil
}

func (f *flattener) addScalar(n *node, path []form.Step) error {
	if n.text == "" {
		return nil
	}
	value, fault := respell(n.text)
	if fault != nil {
		return &Error{Line: n.line, problem: *fault}
	}
	fact := form.Fact{Key: form.JoinKey(path), Value: value}
	if f.size += len(fact.Key) + len(fact.Value); f.size > maxRecordSize || len(f.record) == maxFacts {
		return &Error{Line: n.line, problem: tooManyValues}
	}
	f.record = append(f.record, fact)
	return nil
}
