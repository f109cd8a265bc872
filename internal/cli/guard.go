package cli

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/scan"
)

type guardCommand struct {
	listing
	failOn                                   string
	text, jsonl, incoming, useAI, noPictures bool

	guard scan.Scanner
	limit guard.Risk
}

func (a *app) guardCommands() []*cobra.Command {
	c := &guardCommand{listing: listing{app: a}}
	cmd := &cobra.Command{
		Use:   a.Text("guard [TEXT | FILE...]", "guard [글 | 파일...]"),
		Short: a.Text("Find personal data before it is sent", "보내기 전에 개인정보를 찾습니다"),
		Long: a.Text(`Say what personal data a text, a file or a folder holds, and where. With no
argument it reads standard input. Files may be text, CSV, HWP, HWPX, XLSX or
images, which need tesseract. Values are shown masked, and nothing is changed.

Exit status: 0 inspected, 1 something could not be read, 2 wrong usage,
3 --fail-on was reached, or could not be ruled out.`,
			`글, 파일, 폴더의 어디에 어떤 개인정보가 있는지 알려 줍니다. 인자가 없으면 표준 입력을
읽습니다. 텍스트, CSV, HWP, HWPX, XLSX와 이미지(tesseract 필요)를 검사할 수 있습니다.
값은 가려서 보여 주며, 파일은 바꾸지 않습니다.

종료 코드: 0 검사 완료, 1 읽지 못한 것이 있음, 2 잘못된 사용법,
3 --fail-on 등급에 이르렀거나 검사하지 못한 부분이 있음`),
		Example: `  seogi guard "계좌번호 110-123-456789로 보내줘"
  seogi guard 신청서.hwp 명단.xlsx 통장.jpg
  seogi guard 제출서류 --fail-on medium
  seogi guard --incoming "엄마 나 폰 고장났어 문화상품권 좀 사줘"`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&c.failOn, "fail-on", "",
		a.Text("exit 3 on a finding of this `risk` or more: low, medium, high or critical", "이 `등급` 이상을 찾으면 종료 코드 3으로 끝냅니다: low, medium, high, critical"))
	flags.BoolVar(&a.json, "json", false, a.Text("print the result as JSON", "결과를 JSON으로 출력합니다"))
	flags.BoolVar(&c.jsonl, "jsonl", false,
		a.Text(`answer each line {"text": …} of standard input with a line of JSON`, `표준 입력의 {"text": …} 한 줄마다 JSON 한 줄로 답합니다`))
	flags.BoolVar(&c.text, "text", false, a.Text("take the arguments as text, even if they name files", "파일 이름처럼 보여도 인자를 글로 봅니다"))
	flags.BoolVar(&c.incoming, "incoming", false, a.Text("judge whether a received text is a scam", "받은 글이 사기인지 판단합니다"))
	flags.BoolVar(&c.useAI, "use-ai", false, a.Text("ask a trusted model for a second opinion on a text", "신뢰하는 모델에게 글을 한 번 더 검토받습니다"))
	a.addPicturesFlag(cmd, &c.noPictures)
	flags.BoolVar(&c.all, "all", false, a.Text("list everything, however long", "결과를 줄이지 않고 모두 보여 줍니다"))
	offer(cmd, "fail-on", "low", "medium", "high", "critical")
	return []*cobra.Command{cmd, a.redactCommand()}
}

func (a *app) addPicturesFlag(cmd *cobra.Command, skip *bool) {
	cmd.Flags().BoolVar(skip, "no-pictures", false, a.Text("leave the pictures inside documents unread, which is faster", "문서 안의 그림은 읽지 않습니다 (더 빠릅니다)"))
}

func (c *guardCommand) run(cmd *cobra.Command, args []string) (err error) {
	if c.failOn != "" && c.limit.UnmarshalText([]byte(c.failOn)) != nil {
		return c.misuse(cmd, c.Text("--fail-on: must be low, medium, high or critical", "--fail-on: low, medium, high, critical 중 하나여야 합니다"))
	}
	if c.guard, err = c.scanner(); err != nil {
		return err
	}
	c.guard.SkipPictures = c.noPictures
	if _, err := c.reviewer(); err != nil && c.useAI {
		c.err.tagged(yellow, "warning", c.explain(err).message)
	}
	ctx, fromStdin := cmd.Context(), len(args) == 0 || len(args) == 1 && args[0] == "-"
	switch stdin, _ := c.stdin.(*os.File); {
	case c.jsonl && (!fromStdin || c.json):
		return c.misuse(cmd, c.Text("--jsonl reads standard input, and does not go with arguments or --json", "--jsonl은 표준 입력을 읽으므로 인자나 --json과 함께 쓸 수 없습니다"))
	case c.jsonl:
		return untilDone(ctx, func() error { return c.answerLines(ctx) })
	case len(args) == 0 && stdin != nil && isTerminal(stdin):
		return c.misuse(cmd, c.Text("give a text, or files or folders to inspect", "검사할 글이나 파일, 폴더를 지정해 주세요"))
	case fromStdin:
		return c.judgeInput(cmd)
	case c.text || !slices.ContainsFunc(args, namesFile):
		return c.judgeText(ctx, scan.Decode([]byte(strings.Join(args, " "))))
	}
	return c.judgeFiles(cmd, expandPatterns(args), c.readFile)
}

// untilDone stops waiting for work that reads standard input, which Ctrl+C does not interrupt.
func untilDone(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- crash.Run(work) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *guardCommand) judgeInput(cmd *cobra.Command) error {
	var content []byte
	err := untilDone(cmd.Context(), func() (err error) {
		content, err = io.ReadAll(io.LimitReader(c.stdin, maxFileSize+1))
		return err
	})
	switch {
	case err != nil:
		return err
	case len(content) > maxFileSize:
		return about("-", &hwp.FileError{Kind: hwp.TooLarge})
	case scan.IsText(content):
		return c.judgeText(cmd.Context(), scan.Decode(content))
	}
	return c.judgeFiles(cmd, []string{"-"}, func(string) ([]byte, error) { return content, nil })
}

func (c *guardCommand) judge(ctx context.Context, text string, useAI bool) (guard.Verdict, error) {
	if c.incoming {
		return c.guard.Incoming(ctx, text, useAI)
	}
	return c.guard.Outgoing(ctx, text, useAI), nil
}

func (c *guardCommand) judgeText(ctx context.Context, text string) error {
	v, err := c.judge(ctx, text, c.useAI)
	if err != nil {
		return err
	}
	if !c.json {
		c.printVerdict(scan.Lines(v))
	} else if err := c.printJSON(envelope.New("guard", c.started, v, nil, nil)); err != nil {
		return err
	}
	return c.gate(c.reaches(v.Risk, len(v.Findings)))
}

// reaches applies --fail-on. A text with no findings is LOW too, and reaches nothing.
func (c *guardCommand) reaches(risk guard.Risk, findings int) bool {
	return c.failOn != "" && risk >= c.limit && (findings > 0 || risk > guard.Low)
}

func (c *guardCommand) gate(reached bool) error {
	if !reached {
		return nil
	}
	return &problem{status: exitPerson, message: c.Format("--fail-on: the risk is %s or more", "--fail-on: 위험 등급이 %s 이상입니다", c.limit)}
}

// answerLines answers each line as it comes, so that a program can keep the pipe open.
func (c *guardCommand) answerLines(ctx context.Context) error {
	in, out := bufio.NewReaderSize(c.stdin, 64<<10), bufio.NewWriterSize(c.out.w, 64<<10)
	answers := json.NewEncoder(out)
	bad, reached := 0, false
	for {
		line, readErr := in.ReadBytes('\n')
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > 0 {
			var message struct {
				Text  *string `json:"text"`
				UseAI bool    `json:"use_ai"`
			}
			var answer any
			if !utf8.Valid(line) || json.Unmarshal(line, &message) != nil || message.Text == nil {
				bad, answer = bad+1, map[string]string{"error": c.Text(`not {"text": "…"} in UTF-8`, `UTF-8로 적은 {"text": "…"} 꼴이 아닙니다`)}
			} else if v, err := c.judge(ctx, *message.Text, c.useAI || message.UseAI); err != nil {
				bad, answer = bad+1, map[string]string{"error": c.explain(err).message}
			} else {
				answer, reached = v, reached || c.reaches(v.Risk, len(v.Findings))
			}
			if err := answers.Encode(answer); err != nil {
				return err
			}
		}
		if waiting, _ := in.Peek(in.Buffered()); bytes.IndexByte(waiting, '\n') < 0 {
			if err := out.Flush(); err != nil {
				return err
			}
		}
		switch {
		case readErr == nil:
		case !errors.Is(readErr, io.EOF):
			return readErr
		case bad > 0 && !reached:
			return failure("bad-input", c.Format("lines that could not be read: %d", "읽지 못한 줄이 %d개 있습니다", bad))
		default:
			return c.gate(reached)
		}
	}
}
