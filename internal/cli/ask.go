package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
)

// A prompter asks questions in the terminal, a line an answer.
type prompter struct {
	*app
	status *statusLine
	lines  *bufio.Scanner
	// finished is set once the user wants no more questions.
	finished bool
}

func (a *app) newPrompter(status *statusLine) *prompter {
	return &prompter{app: a, status: status, lines: bufio.NewScanner(a.stdin)}
}

// Ask implements [seogi.Asker].
func (p *prompter) Ask(ctx context.Context, q seogi.Question) (seogi.Answer, error) {
	if p.finished {
		return seogi.Answer{Later: true}, nil
	}
	p.status.clear()
	if q.Problem == "" {
		p.show(q)
	} else {
		p.err.line(yellow, "  "+q.Problem)
	}
	for {
		p.err.write(p.err.paint(bold, "> "))
		line, err := p.readLine(ctx)
		if err != nil {
			p.err.write("\n")
			return seogi.Answer{}, err
		}
		if answer, ok := p.parse(line, len(q.Candidates)); ok {
			return answer, nil
		}
		p.err.line(yellow, p.Format("  There is no candidate %s. To write that number, type =%[1]s",
			"  %s번 후보는 없습니다. 이 숫자를 값으로 쓰려면 =%[1]s 처럼 입력하세요.", line))
	}
}

func (p *prompter) show(q seogi.Question) {
	if q.Number == 1 {
		p.err.line(plain, p.Text("Some values are unsure.", "확실하지 않은 값이 있어 여쭤봅니다."))
	}
	p.err.heading(fmt.Sprintf("[%d/%d] %s  (%s)", q.Number, q.Total, clip(q.Label, 60), q.Blank.At))
	if trail := trail(q.Blank); trail != "" {
		p.err.line(faint, "  "+trail)
	}
	if b := q.Blank; len(b.Expects.Options) > 0 {
		p.err.line(faint, "  "+clip(strings.Join(b.Expects.Options, " / "), 90))
	} else if b.Before+b.After != "" {
		p.err.line(faint, "  "+clip(b.Before, 44)+" ____ "+clip(b.After, 44))
	}
	p.showDraft(q)
	rows := make([][]string, len(q.Candidates))
	for i, c := range q.Candidates {
		rows[i] = []string{strconv.Itoa(i+1) + ")", clip(c.Value, valueWidth), origin(c.Entry.Keys), percent(c.Entry.Confidence)}
	}
	p.err.columns(rows, bold, green, plain, faint)
	p.err.line(faint, p.Text("  A number picks, other text is written as typed, Enter leaves it empty, q puts off the rest.",
		"  번호로 고르거나 값을 직접 입력하세요. Enter는 비워 두기, q는 남은 질문 다음에 답하기."))
}

// parse reads an answer. A lone digit that names no candidate is more likely a
// slip than a value, and is refused.
func (p *prompter) parse(line string, candidates int) (answer seogi.Answer, ok bool) {
	// ㅂ is the q key while the keyboard is set to Hangul.
	if line == "q" || line == "ㅂ" {
		p.finished = true
		return seogi.Answer{Later: true}, true
	}
	if choice, err := strconv.Atoi(line); err == nil && len(line) == 1 {
		return seogi.Answer{Choice: choice}, choice >= 1 && choice <= candidates
	}
	return seogi.Answer{Text: strings.TrimPrefix(line, "=")}, true
}

// readLine waits for a line or for Ctrl+C. The end of input puts off the rest.
func (p *prompter) readLine(ctx context.Context) (string, error) {
	scanned := make(chan bool, 1)
	go func() { scanned <- p.lines.Scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case ok := <-scanned:
		if !ok {
			p.err.write("\n")
			return "q", cmp.Or(awaitInterrupt(ctx), p.lines.Err())
		}
		return strings.TrimSpace(p.lines.Text()), nil
	}
}

// trail is the way to a blank from the form's title down.
func trail(b form.Blank) string {
	steps := slices.Concat(b.ColumnHeaders, b.RowHeaders, b.Groups, []string{b.Owner, b.Section, b.FormTitle})
	var path []string
	for _, step := range slices.Backward(steps) {
		if step = clip(step, labelWidth); step != "" && step != b.Label && !slices.Contains(path, step) {
			path = append(path, step)
		}
	}
	return strings.Join(path, " > ")
}
