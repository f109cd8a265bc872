package source

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/internal/lazy"
)

var (
	indentation = lazy.Regexp(`^[ \t\x{3000}]*`)
	bullet      = lazy.Regexp(`^(?:[-*+ㅇo] +|[•·ㆍ○◦▪▷■□▣◆◇●▶◎※①-⑳] *|-(\pL)|(?:\d{1,2}|[가나다라마바사아자차카타파하])[.)] +(\D))`)
	rule        = lazy.Regexp(`^[-=_*─━~]{3,}$`)
	hashHeading = lazy.Regexp(`^#+ *(.*)$`)
	keyAndValue = lazy.Regexp(`^([^:：=\t]+?) *(?:[:：]|\t|=)(.*)$`)
	// Without a colon, only a known label makes a key.
	dashedPair = lazy.Regexp(`^(.+?) [-–—] (.+)$`)
	// The colon of a time or of a web address follows no key.
	strayColon = lazy.Regexp(`^[^:：]*(\b\d\d?:\d\d|://)`)
	nextPair   = lazy.Regexp(`(?:\s*[,/|;]\s+|,|\s{2,}|\t)(\pL[\pL -]{0,15}?) *[:：]`)
	quoted     = lazy.Regexp(`^"([^"]*)"$|^'([^']*)'$`)
)

// A noteLine is a line of notes, taken apart.
type noteLine struct {
	number   int
	indent   int
	bulleted bool
	afterGap bool
	text     string // without indentation and bullet
	whole    string // without indentation
}

// A notesParser reads text that was written for people.
type notesParser struct {
	lines []noteLine // that are left
	prose []prose
}

// prose is a line without a key, and the group in which it stands.
type prose struct {
	line noteLine
	in   *node
}

func parseNotes(text string) (*node, error) {
	p := notesParser{lines: splitNotes(text)}
	root := &node{kind: group, line: 1}
	into := root
	for len(p.lines) > 0 {
		line := p.lines[0]
		switch name, ok := p.heading(); {
		case !ok:
			p.member(into, 0)
			continue
		case name == "":
			into = root
		default:
			into = &node{kind: group, line: line.number, name: name}
			root.children = append(root.children, into)
		}
		p.lines = p.lines[1:]
	}
	readProse(p.prose)
	if !hasValue(root) {
		return nil, &Error{problem: noKeys}
	}
	keepUnread(p.prose, root)
	gatherRepeats(root)
	return root, nil
}

func splitNotes(text string) []noteLine {
	var lines []noteLine
	gap := false
	for i, raw := range strings.Split(text, "\n") {
		whole := tidy(raw)
		if whole == "" {
			gap = true
			continue
		}
		indent := len(strings.NewReplacer("\t", "    ", "\u3000", "  ").Replace(indentation().FindString(raw)))
		rest := bullet().ReplaceAllString(whole, "$1$2")
		lines = append(lines, noteLine{i + 1, indent, rest != whole, gap, rest, whole})
		gap = false
	}
	return lines
}

// heading returns the name of the group that the next line opens. A rule, a
// comment and a title have none, and end the group before them.
func (p *notesParser) heading() (name string, ok bool) {
	line := p.lines[0]
	if match := bracketed().FindStringSubmatch(line.text); match != nil {
		return labelName(match[1]), true
	}
	if match := hashHeading().FindStringSubmatch(line.whole); match != nil {
		if isLabel(match[1]) || strings.HasPrefix(line.whole, "##") {
			return labelName(match[1]), true
		}
		return "", true
	}
	if _, _, keyed := splitPair(line.text); !keyed && isLabel(line.text) && len(p.lines) > 1 {
		next := p.lines[1]
		if _, _, keyed := splitPair(next.text); keyed && next.indent <= line.indent && (line.bulleted || next.bulleted) {
			return labelName(line.text), true
		}
	}
	return "", rule().MatchString(line.whole)
}

// member reads the next line, with all that belongs under it, into a group.
func (p *notesParser) member(into *node, depth int) {
	line := p.lines[0]
	p.lines = p.lines[1:]
	key, value, keyed := splitPair(line.text)
	if !keyed && isLabel(line.text) && len(p.lines) > 0 && p.lines[0].indent > line.indent {
		key, keyed = labelName(line.text), true
	}
	if !keyed {
		p.prose = append(p.prose, prose{line, into})
		return
	}
	for {
		own, nextKey, rest := cutNextPair(value)
		if nextKey == "" {
			break
		}
		into.children = append(into.children, &node{line: line.number, name: key, text: unquote(own)})
		key, value = nextKey, rest
	}
	n := &node{line: line.number, name: key, text: unquote(value)}
	into.children = append(into.children, n)
	below := p.takeBelow(line, n.text == "")
	switch hasKeys := slices.ContainsFunc(below, isKeyed); {
	case len(below) == 0:
	case hasKeys && depth < maxDepth:
		p.nest(into, n, below, depth)
	case n.text == "" && !slices.ContainsFunc(below, func(l noteLine) bool { return !l.bulleted }):
		n.kind = list
		for _, item := range below {
			n.children = append(n.children, &node{line: item.number, text: unquote(item.text)})
		}
	default:
		for _, more := range below {
			n.text = strings.TrimPrefix(n.text+"\n"+more.whole, "\n")
		}
	}
}

// takeBelow takes the lines that belong to a key: those indented further and,
// if it has no value, the bullets or the paragraph right under it.
func (p *notesParser) takeBelow(key noteLine, open bool) []noteLine {
	if len(p.lines) > 0 && p.lines[0].indent > key.indent {
		open = false
	}
	end := slices.IndexFunc(p.lines, func(l noteLine) bool {
		if l.indent > key.indent {
			return false
		}
		isHeading := bracketed().MatchString(l.text) || hashHeading().MatchString(l.whole) || rule().MatchString(l.whole)
		return !open || l.indent < key.indent || l.afterGap || isHeading || l.bulleted && key.bulleted || !l.bulleted && isKeyed(l)
	})
	if end < 0 {
		end = len(p.lines)
	}
	below := p.lines[:end]
	p.lines = p.lines[end:]
	return below
}

// nest reads lines as the members of n. If n has a value of its own, as in
// "담당자: 김가나" above "전화: …", they become its siblings 담당자 전화 and so on.
func (p *notesParser) nest(parent, n *node, lines []noteLine, depth int) {
	members := &node{kind: group, line: n.line, name: n.name}
	if n.text == "" {
		members = n
		n.kind = group
	}
	inner := notesParser{lines: lines}
	for len(inner.lines) > 0 {
		// What follows the first pair of a bullet, in line with it, is its sibling.
		if first := &inner.lines[0]; first.bulleted && n.text == "" && len(inner.lines) > 1 && !inner.lines[1].bulleted && isKeyed(inner.lines[1]) {
			if _, value, _ := splitPair(first.text); value != "" {
				first.indent = max(first.indent, inner.lines[1].indent)
			}
		}
		inner.member(members, depth+1)
	}
	if n.text != "" {
		for _, member := range members.children {
			member.name = n.name + " " + member.name
			parent.children = append(parent.children, member)
		}
		for i := range inner.prose {
			inner.prose[i].in = nil
		}
	}
	p.prose = append(p.prose, inner.prose...)
}

func isKeyed(l noteLine) bool {
	_, _, keyed := splitPair(l.text)
	return keyed
}

func splitPair(text string) (key, value string, ok bool) {
	match := keyAndValue().FindStringSubmatch(text)
	if match == nil || strayColon().MatchString(text) && !isLabel(match[1]) {
		if match = dashedPair().FindStringSubmatch(text); match == nil || !isLabel(match[1]) {
			return "", "", false
		}
	}
	key, value = labelName(unquote(match[1])), match[2]
	if strings.HasPrefix(text, "**") { // **회사명:** 가나다
		value = strings.TrimPrefix(value, "**")
	}
	return key, strings.TrimSpace(value), key != "" && utf8.RuneCountInString(key) <= maxLabelLength
}

// cutNextPair parts "02-555-0100 / 팩스: 02-555-0101" before a further known label.
func cutNextPair(text string) (value, nextKey, rest string) {
	for _, at := range nextPair().FindAllStringSubmatchIndex(text, -1) {
		if key := text[at[2]:at[3]]; isLabel(key) && !strings.HasPrefix(text[at[1]:], "//") {
			return text[:at[0]], labelName(key), strings.TrimSpace(text[at[1]:])
		}
	}
	return text, "", ""
}

func unquote(text string) string { return quoted().ReplaceAllString(strings.TrimSpace(text), "$1$2") }

func hasValue(n *node) bool { return n.text != "" || slices.ContainsFunc(n.children, hasValue) }

// keepUnread adds the lines that are not fully read, under keys that match no
// label, so that a report lists them as unused.
func keepUnread(lines []prose, root *node) {
	for _, p := range lines {
		if p.line.text != "" {
			root.children = append(root.children, &node{line: p.line.number, name: "#" + strconv.Itoa(p.line.number), text: p.line.text})
		}
	}
}

var unreadKey = lazy.Regexp(`^#\d+$`)

// IsUnread reports whether a key is that of a line of notes that was not fully read.
func IsUnread(key string) bool { return strings.HasPrefix(key, "#") && unreadKey().MatchString(key) }

// gatherRepeats makes lists of what is written several times over: groups of one
// name, and the members of a group whose first key comes round again.
func gatherRepeats(parent *node) {
	var members []*node
	byName := make(map[string]*node)
	for _, n := range parent.children {
		if n.kind == group {
			gatherRepeats(n)
		}
		switch first := byName[n.name]; {
		case first != nil && first.kind == scalar && n.kind == scalar && first.text == n.text && parent.name == "":
		case first != nil && first.kind != scalar && n.kind == group:
			if first.kind == group {
				first.kind, first.children = list, []*node{{kind: group, line: first.line, children: first.children}}
			}
			first.children = append(first.children, n)
		default:
			byName[n.name] = n
			members = append(members, n)
		}
	}
	parent.children = members
	if parent.name == "" || len(members) == 0 {
		return
	}
	var rounds []*node
	for _, n := range members {
		if n.name == members[0].name {
			rounds = append(rounds, &node{kind: group, line: n.line})
		}
		last := rounds[len(rounds)-1]
		last.children = append(last.children, n)
	}
	if len(rounds) > 1 {
		parent.kind, parent.children = list, rounds
	}
}
