// Package export spells records as files: one as YAML or JSON, many as a sheet.
// Every value stays text, so that 06236 keeps its zero and =1+1 is no formula.
package export

import (
	"bytes"
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/lazy"
)

// A node is a value, a group or a list. Its children keep the record's order.
type node struct {
	step     form.Step
	value    string
	children []*node
}

func (n *node) isList() bool { return len(n.children) > 0 && n.children[0].step.IsIndex() }

func (n *node) child(step form.Step) *node {
	for _, child := range n.children {
		if child.step == step {
			return child
		}
	}
	n.children = append(n.children, &node{step: step})
	return n.children[len(n.children)-1]
}

// treeOf nests a record in which no key is both a value and a group, and whose
// lists count up from 0.
func treeOf(record form.Record) *node {
	root := new(node)
	for _, fact := range record {
		n := root
		for _, step := range form.SplitKey(fact.Key) {
			n = n.child(step)
		}
		n.value = fact.Value
	}
	return root
}

// YAML spells a record for a person to read and edit.
func YAML(record form.Record) ([]byte, error) {
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(treeOf(record).yaml()); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (n *node) yaml() *yaml.Node {
	if len(n.children) == 0 {
		return yamlText(n.value)
	}
	out := &yaml.Node{Kind: yaml.MappingNode}
	if n.isList() {
		out.Kind = yaml.SequenceNode
	}
	for _, child := range n.children {
		if !n.isList() {
			out.Content = append(out.Content, yamlText(child.step.Name))
		}
		out.Content = append(out.Content, child.yaml())
	}
	return out
}

// Readers of YAML 1.1 also take 14:00 and 1,200 for numbers, and no for false.
var mistakable = lazy.Regexp(`^[-+.]?\d[\d\s,.:_eE+-]*$|^(?i:y|n|yes|no|on|off|=)$`)

func yamlText(text string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	if strings.Contains(text, "\n") {
		n.Style = yaml.LiteralStyle
	} else if mistakable().MatchString(text) {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

// JSON returns a value that encoding/json spells as the record, nested and in order.
func JSON(record form.Record) json.Marshaler { return treeOf(record) }

func (n *node) MarshalJSON() ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := n.writeJSON(&out, encoder)
	return out.Bytes(), err
}

func (n *node) writeJSON(out *bytes.Buffer, encoder *json.Encoder) error {
	if len(n.children) == 0 {
		return encoder.Encode(n.value)
	}
	brackets := "{}"
	if n.isList() {
		brackets = "[]"
	}
	out.WriteByte(brackets[0])
	for i, child := range n.children {
		if i > 0 {
			out.WriteByte(',')
		}
		if !n.isList() {
			if err := encoder.Encode(child.step.Name); err != nil {
				return err
			}
			out.WriteByte(':')
		}
		if err := child.writeJSON(out, encoder); err != nil {
			return err
		}
	}
	return out.WriteByte(brackets[1])
}
