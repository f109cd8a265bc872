package xmltree

import "strconv"

// Attrs reads the attributes of one element. Each search starts where the last
// one ended, so asking in the order of the file takes a single pass.
type Attrs struct {
	tag []byte // from the end of the element's name
	at  int
}

// Attrs returns the element's attributes. A missing element has none.
func (n Node) Attrs() Attrs {
	if n.tree == nil {
		return Attrs{}
	}
	e := n.element()
	return Attrs{tag: n.tree.data[e.attributes:e.content]}
}

// Raw returns a value as it is spelled, or nil if it is absent.
func (a *Attrs) Raw(name string) []byte {
	start, end, ok := findValue(a.tag, a.at, name)
	if !ok {
		if start, end, ok = findValue(a.tag[:a.at], 0, name); !ok {
			return nil
		}
	}
	a.at = end + 1
	return a.tag[start:end]
}

// Text returns a value, or "" if it is absent.
func (a *Attrs) Text(name string) string { return Unescape(a.Raw(name)) }

// Is reports whether a value is spelled exactly so.
func (a *Attrs) Is(name, value string) bool { return string(a.Raw(name)) == value }

// Bool returns a value as a truth value; false if it is absent.
func (a *Attrs) Bool(name string) bool {
	raw := a.Raw(name)
	return string(raw) == "1" || string(raw) == "true"
}

// Int returns a value as a 32-bit integer; 0 if it is absent or no number.
// Values from 2³¹ up are negative, which is how Hancom writes some of those.
func (a *Attrs) Int(name string) int {
	const safeDigits = 9
	raw, value := a.Raw(name), 0
	for i, c := range raw {
		if c < '0' || c > '9' || i == safeDigits {
			return unusualInt(raw)
		}
		value = 10*value + int(c-'0')
	}
	return value
}

func unusualInt(raw []byte) int {
	value, err := strconv.ParseInt(string(raw), 10, 64)
	if err != nil {
		return 0
	}
	return int(int32(value))
}

// Attr is [Attrs.Text] for one attribute.
func (n Node) Attr(name string) string { return new(n.Attrs()).Text(name) }

// AttrIs is [Attrs.Is] for one attribute.
func (n Node) AttrIs(name, value string) bool { return new(n.Attrs()).Is(name, value) }

// Bool is [Attrs.Bool] for one attribute.
func (n Node) Bool(name string) bool { return new(n.Attrs()).Bool(name) }

// Int is [Attrs.Int] for one attribute.
func (n Node) Int(name string) int { return new(n.Attrs()).Int(name) }

// findValue returns where the named attribute's value lies in a start tag. It
// looks from an offset that is between attributes.
func findValue(tag []byte, from int, name string) (start, end int, ok bool) {
	for at := from; ; at = end + 1 {
		// Mostly the attribute is the next one, and written in the usual way.
		start = at + len(` =`) + len(name)
		ok = start < len(tag) && tag[start] == '"' && tag[start-1] == '=' && tag[at] == ' ' && string(tag[at+1:start-1]) == name
		if !ok {
			for start = at; start < len(tag) && tag[start] != '"' && tag[start] != '\''; {
				start++
			}
			if start == len(tag) {
				return 0, 0, false
			}
			ok = start-at > len(name) && isKey(tag[at:start], name)
		}
		// The parser has seen to it that quotes are paired.
		for end = start + 1; tag[end] != tag[start]; {
			end++
		}
		if ok {
			return start + 1, end, true
		}
	}
}

// isKey reports whether b is name and an equals sign, with any spaces.
func isKey(b []byte, name string) bool {
	for len(b) > 0 && isSpace(b[0]) {
		b = b[1:]
	}
	return len(b) > len(name) && (b[len(name)] == '=' || isSpace(b[len(name)])) && string(b[:len(name)]) == name
}
