package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/agent"
)

// typeAheadTime is how long a line that is already waiting takes to arrive.
const typeAheadTime = 50 * time.Millisecond

// A console asks for approvals in the terminal, one at a time. A run that waits
// for its turn holds up no other.
type console struct {
	*app
	// shared is set where the questions of several runs appear.
	shared bool

	// turn is held by the run that is asking, and guards the rest.
	turn  chan struct{}
	input *bufio.Reader
	// reading delivers the line of a read that outlived its question.
	reading chan typedLine
	// withdrawn is set if the last question went away unanswered.
	withdrawn bool
}

func newConsole(a *app) *console {
	return &console{app: a, turn: make(chan struct{}, 1), input: bufio.NewReader(a.stdin)}
}

// Approve implements [agent.Approver].
func (c *console) Approve(ctx context.Context, run string, call agent.Call, tool agent.Tool) (agent.Decision, error) {
	if !c.interactive {
		return call.Refuse("", c.Text("there is no terminal to ask in", "승인을 물어볼 터미널이 없습니다")), nil
	}
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return agent.Decision{}, ctx.Err()
	}
	answer, err := c.ask(ctx, run, call, tool)
	if err != nil {
		c.err.write("\n")
	}
	switch {
	case ctx.Err() != nil:
		if c.withdrawn = c.shared; c.shared {
			c.err.line(faint, c.Text("  The request was withdrawn.", "  요청이 취소되었습니다."))
		}
		return agent.Decision{}, ctx.Err()
	case err != nil:
		return call.Refuse(terminalTenant, c.Text("the input ended", "입력이 끝났습니다")), nil
	// ㅛ is the y key while the keyboard is set to Hangul.
	case slices.Contains([]string{"y", "yes", "예", "ㅛ"}, strings.ToLower(norm.NFC.String(answer))):
		return call.Approve(terminalTenant), nil
	}
	return call.Refuse(terminalTenant, ""), nil
}

// ask takes only an answer that was typed with the call in view.
func (c *console) ask(ctx context.Context, run string, call agent.Call, tool agent.Tool) (string, error) {
	c.discardTypeAhead(ctx)
	if c.withdrawn {
		// A "y" for the question that went away may be half typed.
		c.err.write("\n" + c.err.paint(bold, c.Text("Another call is waiting. Press Enter to see it. ", "승인을 기다리는 호출이 있습니다. Enter를 누르면 보여 드립니다. ")))
		if _, err := c.readLine(ctx); err != nil {
			return "", err
		}
		c.withdrawn = false
	}
	c.show(run, call, tool)
	return c.readLine(ctx)
}

func (c *console) discardTypeAhead(ctx context.Context) {
	for err := error(nil); err == nil; {
		brief, cancel := context.WithTimeout(ctx, typeAheadTime)
		_, err = c.readLine(brief)
		cancel()
	}
}

// show prints the whole of the arguments: what is approved is what was seen.
func (c *console) show(run string, call agent.Call, tool agent.Tool) {
	nature := c.Text("writes files", "파일을 씁니다")
	switch {
	case tool.Outside && call.Personal:
		nature = c.Text("sends PERSONAL DATA to an outside server", "외부 서버로 개인정보를 보냅니다")
	case tool.Outside:
		nature = c.Text("of an outside server", "외부 서버의 도구입니다")
	case tool.ReadOnly:
		nature = c.Text("only reads", "읽기만 합니다")
	}
	if c.shared {
		nature += c.Text("; run ", ", 실행 ") + shortID(run)
	}
	var question strings.Builder
	question.WriteString("\n" + c.err.paint(bold, "→ "+call.Tool) + "  " + c.err.paint(yellow, "("+nature+")") + "\n")
	var arguments map[string]json.RawMessage
	_ = json.Unmarshal(call.Arguments, &arguments) // only an object gets this far
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		question.WriteString("    " + visible(name) + ": " + visible(string(arguments[name])) + "\n")
	}
	c.err.write(question.String() + c.err.paint(bold, c.Text("  Run it? [y/N] ", "  실행할까요? [y/N] ")))
}

// visible spells out the characters that a terminal would hide or obey.
func visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, `\u%04x`, r)
		}
	}
	return out.String()
}

// readLine waits for a whole line. Nothing is read between questions.
func (c *console) readLine(ctx context.Context) (string, error) {
	if c.reading == nil {
		keepRunningInBackground()
		reading := make(chan typedLine, 1)
		go func() {
			text, err := c.input.ReadString('\n')
			reading <- typedLine{text, err}
		}()
		c.reading = reading
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line := <-c.reading:
		c.reading = nil
		return strings.TrimSpace(line.text), line.err
	}
}

type typedLine struct {
	text string
	err  error
}
