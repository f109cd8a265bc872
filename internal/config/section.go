package config

import (
	"strconv"

	"go.yaml.in/yaml/v4"
)

// sectionNames are the groups of settings. A group is decoded only by the
// commands that use it, so a slip in one does not stop the others.
var sectionNames = []string{"models", "agent", "guard", "server", "team"}

// section decodes a group of settings over the defaults in into. It refuses
// names that into lacks, since a misspelt one would be ignored in silence.
func (s Settings) section(name string, into any) error {
	node := s.sections[name]
	if node == nil {
		return nil
	}
	if err := node.Load(into, yaml.WithKnownFields()); err != nil {
		return &Error{s.sourceOf(name), err.Error(), "읽을 수 없는 설정입니다: " + err.Error()}
	}
	return nil
}

// sourceOf says where a group of settings stands, for an [Error].
func (s Settings) sourceOf(name string) string {
	if node := s.sections[name]; node != nil {
		return s.path + ":" + strconv.Itoa(node.Line) + ": " + name
	}
	return name
}
