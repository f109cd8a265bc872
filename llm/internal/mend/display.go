package mend

import (
	"strings"
	"unicode"
)

const thinkOpen, thinkClose = "<think>", "</think>"

// Thought parts a model's reasoning from its answer. Lone is set where only the
// closing tag was written, because the chat template had written the other.
func Thought(text string) (reasoning, answer string, lone bool) {
	text, opened := strings.CutPrefix(strings.TrimSpace(text), thinkOpen)
	reasoning, answer, closed := strings.Cut(text, thinkClose)
	if !opened && !closed {
		return "", text, false
	}
	return strings.TrimSpace(reasoning), strings.TrimSpace(answer), !opened
}

// A Display passes on an answer's text as it arrives, and holds back what is, or
// may yet become, reasoning or a tool call.
type Display struct {
	// Show is given the text. Nil shows nothing.
	Show func(string)
	// Tools is set if tools were offered.
	Tools bool
	// Thinking is set while the text is reasoning. Set it at the start for a
	// model that is known to leave out the opening tag.
	Thinking bool
	// Used is set once anything has been shown.
	Used bool

	pending string
	shown   strings.Builder
	calling bool
}

// Add takes the next piece of text.
func (d *Display) Add(piece string) {
	if d.Show == nil || d.calling {
		return
	}
	d.pending += piece
	if d.Thinking {
		_, answer, closed := strings.Cut(d.pending, thinkClose)
		if !closed {
			d.pending = d.pending[max(len(d.pending)-len(thinkClose), 0):]
			return
		}
		d.pending, d.Thinking = answer, false
	}
	if d.shown.Len() == 0 && !d.opensAnswer() {
		return
	}
	marks := []string{thinkClose}
	if d.Tools {
		marks = append(marks, callMarks...)
	}
	at, mark := firstOf(d.pending, marks)
	if at < 0 {
		at = len(d.pending) - openMark(d.pending, marks)
	}
	ready, after := strings.TrimRightFunc(d.pending[:at], unicode.IsSpace), d.pending[at+len(mark):]
	d.show(ready)
	d.pending, d.calling = d.pending[len(ready):], mark != "" && mark != thinkClose
	if mark == thinkClose {
		// What was shown was reasoning after all. The answer starts a new line.
		if d.Used {
			d.Show("\n")
		}
		d.pending = ""
		d.shown.Reset()
		d.Add(after)
	}
}

// opensAnswer reports whether the pending text is surely the start of the answer.
func (d *Display) opensAnswer() bool {
	d.pending = strings.TrimLeftFunc(d.pending, unicode.IsSpace)
	switch {
	case strings.HasPrefix(thinkOpen, d.pending):
	case strings.HasPrefix(d.pending, thinkOpen):
		d.Thinking = true
		d.Add("")
	case d.Tools && strings.ContainsAny(d.pending[:1], "{[`"):
		d.calling = true
	default:
		return true
	}
	return false
}

// openMark measures the end of text that could be the start of a mark.
func openMark(text string, marks []string) (length int) {
	for _, mark := range marks {
		for n := len(mark) - 1; n > length; n-- {
			if strings.HasSuffix(text, mark[:n]) {
				length = n
			}
		}
	}
	return length
}

// Finish shows what remains of the answer, now that all of it is known.
func (d *Display) Finish(answer string) {
	if rest, ok := strings.CutPrefix(answer, d.shown.String()); ok && d.Show != nil {
		d.show(rest)
	}
}

func (d *Display) show(text string) {
	if text != "" {
		d.Used = true
		d.shown.WriteString(text)
		d.Show(text)
	}
}
