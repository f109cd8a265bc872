// Package xmltree indexes the elements of an XML document by byte offset, so
// that a writer can copy what it leaves alone. It reads the XML that HWPX
// uses: UTF-8 without a document type, matched by local name.
package xmltree

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"
)

// ErrTooLarge reports a document with too many or too deeply nested elements.
var ErrTooLarge = errors.New("too many or too deeply nested elements")

const maxDepth = 512

// A Tree is a parsed document.
type Tree struct {
	data     []byte
	elements []element // in document order
}

// An element is the offsets of <prefix:name attributes>content</prefix:name>.
type element struct {
	start, name, attributes, content, closing, end int32

	parent, after int32 // indexes: after is the first element that is not inside
}

// Parse indexes data, which the tree keeps. It accepts at most limit elements.
func Parse(data []byte, limit int) (*Tree, error) {
	if len(data) > math.MaxInt32 {
		return nil, ErrTooLarge
	}
	if !utf8.Valid(data) {
		return nil, errors.New("the text is not UTF-8")
	}
	p := parser{Tree: Tree{data: data, elements: make([]element, 0, min(len(data)/56, limit))}, open: -1}
	for {
		if p.at == len(data) || data[p.at] != '<' { // mostly one tag follows another
			n := bytes.IndexByte(data[p.at:], '<')
			if n < 0 {
				break
			}
			p.at += n
		}
		if err := p.markup(); err != nil {
			return nil, fmt.Errorf("byte %d: %w", p.at, err)
		}
		if len(p.elements) > limit || p.depth > maxDepth {
			return nil, ErrTooLarge
		}
	}
	if p.open >= 0 || len(p.elements) == 0 {
		return nil, errUnfinished
	}
	return &p.Tree, nil
}

var errUnfinished = errors.New("the XML ends early")

type parser struct {
	Tree
	at, depth int
	open      int32 // the innermost unclosed element, or -1
}

func (p *parser) markup() error {
	rest := p.data[p.at:]
	switch {
	case len(rest) < 2:
		return errUnfinished
	case rest[1] == '/':
		return p.endTag()
	case rest[1] != '?' && rest[1] != '!':
		return p.startTag()
	}
	_, length := aside(rest)
	if length == 0 {
		return errors.New("a document type, or an unclosed comment or declaration")
	}
	p.at += length
	return nil
}

// aside measures the comment, instruction or CDATA section that starts b, and
// returns the text of the last kind. The length is 0 if there is none.
func aside(b []byte) (text []byte, length int) {
	const cdata = "<![CDATA["
	for _, kind := range [...][2]string{{"<?", "?>"}, {"<!--", "-->"}, {cdata, "]]>"}} {
		rest, opens := bytes.CutPrefix(b, []byte(kind[0]))
		if !opens {
			continue
		}
		inside, _, closes := bytes.Cut(rest, []byte(kind[1]))
		if !closes {
			break
		}
		if kind[0] == cdata {
			text = inside
		}
		return text, len(kind[0]) + len(inside) + len(kind[1])
	}
	return nil, 0
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func (p *parser) startTag() error {
	if p.open < 0 && len(p.elements) > 0 {
		return errors.New("a second root element")
	}
	data, i := p.data, p.at+1
	name := i
	for ; i < len(data); i++ {
		c := data[i]
		if c > '>' { // a letter
			continue
		}
		if c <= ' ' || c == '>' || c == '/' {
			break
		}
		switch c {
		case ':':
			name = i + 1
		case '"', '\'', '<', '=':
			return errors.New("a malformed element name")
		}
	}
	attributes := i
	if i += tagEnd(data[i:]); i >= len(data) {
		return errUnfinished
	}
	if name == attributes {
		return errors.New("an element without a name")
	}
	index, end := int32(len(p.elements)), int32(i+1)
	p.elements = append(p.elements, element{
		start: int32(p.at), name: int32(name), attributes: int32(attributes),
		content: end, closing: end, end: end, parent: p.open, after: index + 1,
	})
	if data[i-1] != '/' {
		p.open = index
		p.depth++
	}
	p.at = i + 1
	return nil
}

// tagEnd finds the first > that is not in quotes, or else returns at least len(b).
func tagEnd(b []byte) int {
	// The searches of package bytes take many bytes at a time, and nearly always suffice.
	end := bytes.IndexByte(b, '>')
	if end == 0 || end > 0 && bytes.Count(b[:end], []byte{'"'})%2 == 0 && bytes.IndexByte(b[:end], '\'') < 0 {
		return end
	}
	for end = 0; end < len(b) && b[end] != '>'; end++ {
		if quote := b[end]; quote == '"' || quote == '\'' {
			for end++; end < len(b) && b[end] != quote; {
				end++
			}
		}
	}
	return end
}

func (p *parser) endTag() error {
	if p.open < 0 {
		return errors.New("an end tag without a start")
	}
	e := &p.elements[p.open]
	name := p.data[e.start+1 : e.attributes]
	rest, matches := bytes.CutPrefix(p.data[p.at+2:], name)
	for len(rest) > 0 && isSpace(rest[0]) {
		rest = rest[1:]
	}
	if !matches || len(rest) == 0 || rest[0] != '>' {
		return fmt.Errorf("element %.40q is not closed", name)
	}
	end := len(p.data) - len(rest) + 1
	e.closing, e.end, e.after = int32(p.at), int32(end), int32(len(p.elements))
	p.at, p.open = end, e.parent
	p.depth--
	return nil
}
