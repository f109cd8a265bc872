package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/seogi/seogi/internal/korean"
)

// A printer is the only way to the terminal. It strips control characters from
// all it is given, because labels and values come from strangers' files.
type printer struct {
	w                io.Writer
	terminal, colour bool
}

func newPrinter(f *os.File) printer {
	p := printer{w: f, terminal: isTerminal(f)}
	p.colour = p.terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour(f)
	return p
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// A style is the parameter of an ANSI colour sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// write drops errors: where messages cannot be printed, nor can that one.
func (p printer) write(text string) { _, _ = io.WriteString(p.w, text) }

func (p printer) paint(s style, text string) string {
	text = oneLine(text)
	if !p.colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p printer) line(s style, text string) { p.write(p.paint(s, text) + "\n") }

func (p printer) heading(text string) { p.write("\n" + p.paint(bold, text) + "\n") }

// tagged prints a line such as "error: no such file".
func (p printer) tagged(s style, tag, text string) {
	p.write(p.paint(s, tag+":") + " " + oneLine(text) + "\n")
}

// text prints text of several lines.
func (p printer) text(text string) { p.write(printable(text)) }

// columns prints indented rows with their columns aligned, each in its style.
func (p printer) columns(rows [][]string, styles ...style) {
	widths := make(map[int]int)
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], korean.Width(oneLine(cell)))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] == 0 {
				continue
			}
			s := plain
			if i < len(styles) {
				s = styles[i]
			}
			line.WriteString("  " + p.paint(s, cell) + strings.Repeat(" ", widths[i]-korean.Width(oneLine(cell))))
		}
		table.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	p.write(table.String())
}

// json prints value for a program, or for a person to edit.
func (p printer) json(value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// JSON lets DEL and the C1 controls stand raw, and terminals obey them.
	var escaped strings.Builder
	escaped.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if r >= '\x7f' && steersTerminal(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := io.WriteString(p.w, escaped.String())
	return err
}

func steersTerminal(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// printable drops control characters other than line breaks and tabs.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && steersTerminal(r) {
			return -1
		}
		return r
	}, text)
}

var lineJoiner = strings.NewReplacer("\n", " ", "\t", " ")

func oneLine(text string) string { return lineJoiner.Replace(printable(text)) }

// clip squeezes text's spaces and cuts it to a width in terminal columns.
func clip(text string, width int) string {
	text = strings.Join(strings.Fields(printable(text)), " ")
	if korean.Width(text) <= width {
		return text
	}
	used := 0
	for i, r := range text {
		if used += korean.Width(string(r)); used > width-2 {
			return text[:i] + ".."
		}
	}
	return text
}

// wrap joins items with commas into lines of about a terminal's width.
func wrap(items []string) [][]string {
	const width = 96
	var rows [][]string
	line := ""
	for i, item := range items {
		if line != "" && korean.Width(line+item) > width {
			rows, line = append(rows, []string{line}), ""
		}
		line += item
		if i < len(items)-1 {
			line += ", "
		}
	}
	return append(rows, []string{line})
}
