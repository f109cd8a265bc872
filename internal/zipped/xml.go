package zipped

import (
	"encoding/xml"
	"errors"
	"io"
)

// Package xml sets no bounds of its own, and takes up to sixty times the size of
// open tags, or of attributes, to hold them.
const (
	maxDepth     = 256
	maxTokenSize = 2 << 20
)

var errOutsize = errors.New("the XML is nested too deep, or has an outsize tag or text")

// Tokens returns the raw tokens of a part, and fails on XML that is made to
// exhaust memory. [xml.NewTokenDecoder] adds the checks on its structure.
func Tokens(part io.Reader) xml.TokenReader {
	t := &tokens{part: io.LimitedReader{R: part}}
	t.decoder = xml.NewDecoder(&t.part)
	return t
}

type tokens struct {
	part    io.LimitedReader
	decoder *xml.Decoder
	depth   int
}

func (t *tokens) Token() (xml.Token, error) {
	t.part.N = maxTokenSize
	token, err := t.decoder.RawToken()
	switch token.(type) {
	case xml.StartElement:
		t.depth++
	case xml.EndElement:
		t.depth--
	}
	if t.depth > maxDepth || t.part.N == 0 {
		return nil, errOutsize
	}
	return token, err
}
