package source

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/seogi/seogi/internal/lazy"
)

// This file knows the slips of people who type YAML without having learnt it.

var (
	wideIndent  = lazy.Regexp(`(?m)^ *\x{3000}[ \x{3000}]*`)
	tabIndent   = lazy.Regexp(`^ *\t`)
	tightColon  = lazy.Regexp(`^\p{Hangul}[\p{Hangul} /]*(:\S|：)`)
	unitNumber  = lazy.Regexp(`^#\d`)
	digitsFirst = lazy.Regexp(`^\d`)
)

// plainIndentation mends indentation typed with full-width spaces, which YAML
// would take for the start of a key.
func plainIndentation(text string) string {
	return wideIndent().ReplaceAllStringFunc(text, func(indent string) string {
		return strings.ReplaceAll(indent, "\u3000", "  ")
	})
}

// checkSlips refuses what is valid YAML but would lose part of a value unnoticed.
func checkSlips(n *yaml.Node) error {
	switch {
	case n.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(n.Tag, "!!"): // 비고: !중요 사항
		return &Error{Line: n.Line, problem: needsQuotes}
	case isPlain(n) && unitNumber().MatchString(n.LineComment): // 주소: 가나빌딩 #302
		return &Error{Line: n.Line, problem: cutAtHash}
	case n.Kind != yaml.MappingNode:
		return nil
	}
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := pair[0], pair[1]
		switch {
		case n.Style&yaml.FlowStyle != 0 && isPlain(key) && digitsFirst().MatchString(key.Value) &&
			isPlain(value) && value.Value == "": // {단가: 1,200}
			return &Error{Line: key.Line, problem: cutAtComma}
		case isPlain(value) && value.Line > key.Line && tightColon().MatchString(tidy(value.Value)): // 이름:김가나
			return &Error{Line: value.Line, problem: colonNeedsSpace}
		}
	}
	return nil
}

func isPlain(n *yaml.Node) bool {
	return n.Kind == yaml.ScalarNode && n.Style == 0
}

// explainYAML words a syntax error anew, since the library's words are English
// only and may quote the data.
func explainYAML(text string, err error) *Error {
	failure, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &Error{problem: yamlSyntax}
	}
	line := failure.Mark.Line
	switch {
	case strings.Contains(failure.ContextMsg, "quoted scalar"):
		return &Error{Line: failure.ContextMark.Line, problem: badQuoting}
	case strings.Contains(failure.ContextMsg, "simple key"), strings.Contains(failure.ContextMsg, "flow"):
		line = failure.ContextMark.Line // where it began, not where the parser gave up
	case strings.Contains(failure.Message, "anchor"), strings.Contains(failure.ContextMsg, "alias"):
		return &Error{Line: line, problem: needsQuotes}
	}
	lines := strings.Split(text, "\n")
	if line < 1 || line > len(lines) {
		return &Error{problem: yamlSyntax}
	}
	if tabIndent().MatchString(lines[line-1]) {
		return &Error{Line: line, problem: tabbed}
	}
	// A line without a key runs on into the next one, where the parser notices.
	for _, suspect := range []int{line, max(line-1, 1)} {
		if tightColon().MatchString(tidy(lines[suspect-1])) {
			return &Error{Line: suspect, problem: colonNeedsSpace}
		}
	}
	return &Error{Line: line, problem: yamlSyntax}
}
