package source

import (
	"errors"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// parseYAML stops at the library's nodes, which still have each value's spelling.
func parseYAML(text string) (*node, error) {
	text = plainIndentation(text)
	decoder := yaml.NewDecoder(strings.NewReader(text))
	var converter yamlConverter
	root := &node{}
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, explainYAML(text, err)
		}
		content := document.Content[0]
		if isNull(content) {
			continue // a stray --- at the start or the end
		}
		if root.line > 0 {
			return nil, &Error{Line: document.Line, problem: severalDocuments}
		}
		var err error
		if root, err = converter.convert(content, 0); err != nil {
			return nil, err
		}
	}
}

func isNull(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null"
}

// A yamlConverter turns the library's nodes into ours, writing out aliases and merge keys.
type yamlConverter struct {
	openAliases int
	expansion   int // bytes, roughly, that aliases have added
}

func (c *yamlConverter) convert(n *yaml.Node, depth int) (*node, error) {
	if c.openAliases > 0 {
		const nodeSize = 64
		c.expansion += nodeSize + len(n.Value)
	}
	switch {
	case c.expansion > maxExpansion, c.openAliases > 0 && depth > maxDepth:
		return nil, &Error{Line: n.Line, problem: runawayAlias}
	case depth > maxDepth:
		return nil, &Error{Line: n.Line, problem: tooDeep}
	}
	if err := checkSlips(n); err != nil {
		return nil, err
	}

	switch {
	case n.Kind == yaml.AliasNode:
		c.openAliases++
		defer func() { c.openAliases-- }()
		return c.convert(n.Alias, depth)
	case n.Kind == yaml.MappingNode:
		return c.group(n, depth)
	case n.Kind == yaml.SequenceNode:
		return c.list(n, depth)
	case isNull(n):
		return &node{line: n.Line}, nil
	case n.ShortTag() == "!!bool":
		return &node{line: n.Line, text: tidy(strings.ToLower(n.Value))}, nil
	}
	return &node{line: n.Line, text: tidy(n.Value)}, nil
}

func (c *yamlConverter) list(n *yaml.Node, depth int) (*node, error) {
	out := &node{kind: list, line: n.Line}
	for _, item := range n.Content {
		child, err := c.convert(item, depth+1)
		if err != nil {
			return nil, err
		}
		out.children = append(out.children, child)
	}
	return out, nil
}

func (c *yamlConverter) group(n *yaml.Node, depth int) (*node, error) {
	// A group's own keys win over merged ones, wherever they stand.
	taken := make(map[string]bool)
	for pair := range slices.Chunk(n.Content, 2) {
		taken[keyName(pair[0])] = true
	}
	out := &node{kind: group, line: n.Line}
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if c.openAliases > 0 {
			c.expansion += len(key.Value)
		}
		member, err := c.convert(pair[1], depth+1)
		if err != nil {
			return nil, err
		}
		member.name, member.line = keyName(key), key.Line
		if key.ShortTag() != "!!merge" {
			out.children = append(out.children, member)
		} else if err := merge(out, member, taken); err != nil {
			return nil, err
		}
	}
	return out, nil
}

// keyName returns "" for a key that is not plain text.
func keyName(key *yaml.Node) string {
	if key.Kind != yaml.ScalarNode {
		return ""
	}
	return tidyName(key.Value)
}

// merge adds the members of a group, or of a list of groups, whose names are not taken.
func merge(into, from *node, taken map[string]bool) error {
	groups := []*node{from}
	if from.kind == list {
		groups = from.children
	}
	for _, g := range groups {
		if g.kind != group {
			return &Error{Line: from.line, problem: badMerge}
		}
		for _, member := range g.children {
			if !taken[member.name] {
				into.children = append(into.children, member)
			}
		}
		// Marked afterwards, so that a duplicate within g is still reported.
		for _, member := range g.children {
			taken[member.name] = true
		}
	}
	return nil
}
