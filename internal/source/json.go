package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// parseJSON reads token by token, since decoding into a map would lose the
// order of keys and hide duplicates.
func parseJSON(text string) (*node, error) {
	if err := checkJSON(text); err != nil {
		return nil, err
	}
	r := jsonReader{text: text, decoder: json.NewDecoder(strings.NewReader(text)), line: 1}
	r.decoder.UseNumber()
	return r.value(0)
}

// checkJSON finds syntax errors beforehand, because the offsets that a
// json.Decoder gives them do not count from the start of the text.
func checkJSON(text string) error {
	text = strings.TrimRight(text, " \t\n")
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage)))
	if !ok {
		return nil
	}
	at := max(int(syntax.Offset)-1, 0)
	if before := []byte(text[:at]); text[at] == '{' && json.Valid(before) {
		return &Error{Line: lineAt(text, at), problem: severalDocuments}
	}
	return &Error{Line: lineAt(text, at), problem: jsonSyntax}
}

type jsonReader struct {
	text    string
	decoder *json.Decoder
	offset  int64 // the end of the latest token
	line    int   // of that offset
}

func (r *jsonReader) token() (json.Token, error) {
	token, err := r.decoder.Token()
	if err != nil {
		return nil, &Error{Line: r.line, problem: jsonSyntax}
	}
	end := r.decoder.InputOffset()
	r.line += strings.Count(r.text[r.offset:end], "\n")
	r.offset = end
	return token, nil
}

func (r *jsonReader) value(depth int) (*node, error) {
	token, err := r.token()
	switch {
	case err != nil:
		return nil, err
	case depth > maxDepth:
		return nil, &Error{Line: r.line, problem: tooDeep}
	case token == json.Delim('{'):
		return r.collection(group, r.member, depth)
	case token == json.Delim('['):
		return r.collection(list, r.value, depth)
	case token == nil:
		return &node{line: r.line}, nil
	}
	return &node{line: r.line, text: tidy(fmt.Sprint(token))}, nil
}

func (r *jsonReader) member(depth int) (*node, error) {
	key, err := r.value(depth)
	if err != nil {
		return nil, err
	}
	member, err := r.value(depth)
	if err != nil {
		return nil, err
	}
	member.name, member.line = tidyName(key.text), key.line
	return member, nil
}

// collection reads children up to and including the closing bracket.
func (r *jsonReader) collection(k kind, readChild func(depth int) (*node, error), depth int) (*node, error) {
	n := &node{kind: k, line: r.line}
	for r.decoder.More() {
		child, err := readChild(depth + 1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	_, err := r.token()
	return n, err
}
