package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/ending"
	"github.com/seogi/seogi/internal/source"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/trace"
	"github.com/seogi/seogi/llm"
)

// maxTask is the longest task that is read from standard input.
const maxTask = 1 << 20

// terminalTenant owns the traces of runs at the command line. No account has it.
const terminalTenant = "terminal"

func (a *app) agentCommands() []*cobra.Command {
	return []*cobra.Command{a.agentCommand(), a.runsCommand(), a.mcpCommand()}
}

// An agentCommand is one task, or one conversation, in the terminal.
type agentCommand struct {
	*app
	modelName, workspace, logFile string
	allow, deny                   []string
	allowReadOnly                 bool

	loop    agent.Loop
	console *console
	display *display
}

func (a *app) agentCommand() *cobra.Command {
	c := &agentCommand{app: a}
	cmd := &cobra.Command{
		Use:   a.Text("agent [TASK]", "agent [작업]"),
		Short: a.Text("Have a model do a task with seogi's tools", "AI 모델이 seogi의 도구로 작업하게 합니다"),
		Long: a.Text(`Have a model do a task with seogi's tools, on the files of one folder.

Each call is shown first, and runs only on y or yes. Any other answer ends the run.
Without a task, it holds a conversation, or reads the task from standard input.`,
			`AI 모델이 한 폴더 안의 파일을 가지고 seogi의 도구로 작업합니다.

도구는 실행하기 전에 먼저 보여 주며, y나 예라고 답해야 실행합니다. 다르게 답하면 작업을 끝냅니다.
작업을 적지 않으면 대화를 시작하거나, 표준 입력에서 작업을 읽습니다.`),
		Example: "  seogi agent \"공고.hwp의 붙임 서식을 회사.xlsx로 채우고, 빠진 게 있으면 알려줘\"\n" +
			"  seogi agent --allow-read-only --allow fill_form \"신청서.hwp를 회사.yaml로 채워줘\"",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	a.addModelFlag(cmd, &c.modelName)
	a.addWorkspaceFlag(cmd, &c.workspace)
	flags.StringSliceVar(&c.allow, "allow", nil, a.Text("run these `tools` without asking", "이 `도구`는 묻지 않고 실행합니다"))
	flags.StringSliceVar(&c.deny, "deny", nil, a.Text("never run these `tools`", "이 `도구`는 쓰지 않습니다"))
	flags.BoolVar(&c.allowReadOnly, "allow-read-only", false, a.Text("run the tools that change nothing without asking", "읽기만 하는 도구는 묻지 않고 실행합니다"))
	flags.StringVar(&c.logFile, "log", "", a.Text("append the masked trace to a `file`, as JSON lines", "개인정보를 가린 실행 기록을 `파일`에 JSON으로 덧붙입니다"))
	flags.BoolVar(&a.json, "json", false, a.Text("print the outcome as JSON", "결과를 JSON으로 출력합니다"))
	return cmd
}

func (c *agentCommand) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	model, err := c.model(cmp.Or(c.modelName, config.UseAgent))
	if err != nil {
		return err
	}
	task, err := c.task(cmd, args)
	if err != nil {
		return err
	}
	settings, err := c.settings.Agent()
	if err != nil {
		return err
	}
	settings.Allow, settings.Deny = append(settings.Allow, c.allow...), append(settings.Deny, c.deny...)
	settings.AllowReadOnly = settings.AllowReadOnly || c.allowReadOnly
	builtin, err := c.builtinTools(cmp.Or(c.workspace, settings.Workspace, "."), config.Memory())
	if err != nil {
		return err
	}
	outside := c.connectTools(ctx, settings, builtin)
	defer outside.Close()
	log, closeLog, err := c.openLog()
	if err != nil {
		return err
	}
	defer closeLog()
	db, err := c.openStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()

	c.console = newConsole(c.app)
	c.display = &display{app: c.app, trace: trace.New(db, log).Recorder(terminalTenant), live: c.out.terminal && c.err.terminal && !c.json}
	c.loop = newLoop(settings, model, append(builtin, outside.Tools...))
	c.loop.Approver, c.loop.Recorder = c.console, c.display
	if c.display.live {
		c.loop.Stream = c.display.stream
	}
	if task == "" {
		return c.converse(ctx)
	}
	_, err = c.do(ctx, agent.Task{Messages: []llm.Message{llm.User(task)}})
	return err
}

// task returns "" for a conversation.
func (c *agentCommand) task(cmd *cobra.Command, args []string) (string, error) {
	task := strings.Join(args, " ")
	if len(args) == 0 && c.interactive && !c.json {
		return "", nil
	}
	if len(args) == 0 && !c.interactive {
		var piped []byte
		err := untilDone(cmd.Context(), func() (err error) {
			piped, err = io.ReadAll(io.LimitReader(c.stdin, maxTask+1))
			return err
		})
		if err != nil {
			return "", err
		}
		if task, err = source.Decode(piped); err != nil || len(piped) > maxTask {
			return "", failure("bad-input", c.Text("standard input must be text, of at most 1 MB", "표준 입력은 1 MB 이하의 글이어야 합니다"))
		}
	}
	if task = strings.TrimSpace(task); task == "" {
		return "", c.misuse(cmd, c.Text("there is no task; say what to do, in quotes", "할 일을 따옴표 안에 적어 주세요"))
	}
	return task, nil
}

func (c *agentCommand) openLog() (log *slog.Logger, closeLog func(), err error) {
	if c.logFile == "" {
		return nil, func() {}, nil
	}
	file, err := os.OpenFile(c.logFile, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, nil, err
	}
	return slog.New(slog.NewJSONHandler(file, &slog.HandlerOptions{Level: slog.LevelDebug})), func() { file.Close() }, nil
}

// converse runs each line as a task that knows the earlier ones.
func (c *agentCommand) converse(ctx context.Context) error {
	c.err.line(faint, c.Text("Say what to do. Type exit to leave.", "할 일을 적어 주세요. 끝내려면 exit 또는 종료."))
	var task agent.Task
	for {
		c.err.write("\n" + c.err.paint(bold, "> "))
		line, err := c.console.readLine(ctx)
		switch {
		case err != nil:
			c.err.line(plain, "\n")
			c.err.line(faint, c.Text("The conversation has ended.", "대화를 마쳤습니다."))
			return nil //nolint:nilerr // Ctrl+C and the end of input are ways to leave
		case line == "exit" || line == "quit" || line == "종료":
			return nil
		case line == "":
			continue
		}
		task.Messages = append(task.Messages, llm.User(line))
		s, err := c.do(ctx, task)
		if ctx.Err() != nil {
			return err
		}
		c.exit(err)
		task.Private = s.Private
		// A run that was cut short may have calls without results, which no model accepts.
		if last := s.Messages[len(s.Messages)-1]; last.Role == llm.RoleAssistant && len(last.ToolCalls) == 0 {
			task.Messages = s.Messages
		} else {
			task.Messages = append(task.Messages, llm.Message{Role: llm.RoleAssistant, Text: "(" + ending.Message(s.End, "") + ")"})
		}
	}
}

// do runs one task, and prints what came of it.
func (c *agentCommand) do(ctx context.Context, task agent.Task) (agent.State, error) {
	s, err := c.loop.Run(ctx, agent.NewState(store.NewID(), task))
	if c.json {
		if err := c.printJSON(outcomeOf(s)); err != nil {
			return s, err
		}
	} else if s.Result.Answer != "" && !c.display.live {
		c.out.text(s.Result.Answer + "\n")
	}
	if err == nil && s.End.Reason == agent.EndCompleted {
		c.err.line(faint, c.Format("Done. Calls: %d, tokens: %d. The trace: seogi runs %s", "완료. 도구 호출 %d번, 토큰 %d개. 실행 기록: seogi runs %s",
			len(s.Calls), s.Usage.Total(), shortID(s.ID)))
		return s, nil
	}
	return s, c.shortfall(s, err)
}

func (c *agentCommand) shortfall(s agent.State, err error) *problem {
	p := failure(string(s.End.Reason), ending.Message(s.End, c.Language))
	if err != nil && !errors.Is(err, context.Canceled) {
		p = c.explain(err)
	}
	switch s.End.Reason {
	case agent.EndRefused:
		p.status = exitPerson
		if !c.interactive {
			p.hints = append(p.hints, c.Text("run it in a terminal, or allow tools with --allow and --allow-read-only",
				"터미널에서 실행하거나, --allow나 --allow-read-only로 도구를 미리 허용해 주세요"))
		}
	case agent.EndIterations, agent.EndTokens, agent.EndTime:
		p.hints = append(p.hints, c.Text("split the task, or raise max_iterations, max_tokens or max_time under agent in the settings",
			"작업을 나누거나, 설정의 agent 아래 max_iterations, max_tokens, max_time을 늘려 주세요"))
	}
	p.hints = append(p.hints, c.Format(`"seogi runs %s" shows what was done`, `어디까지 했는지는 "seogi runs %s"로 볼 수 있습니다`, shortID(s.ID)))
	return p
}

// A runOutcome is what --json prints.
type runOutcome struct {
	Run string `json:"run"`
	agent.End
	Answer string        `json:"answer"`
	Calls  []outcomeCall `json:"calls"`
	Usage  llm.Usage     `json:"usage"`
}

type outcomeCall struct {
	Tool      string       `json:"tool"`
	Arguments any          `json:"arguments"`
	Status    agent.Status `json:"status"`
	Output    string       `json:"output,omitempty"`
}

func outcomeOf(s agent.State) runOutcome {
	o := runOutcome{Run: s.ID, End: s.End, Answer: s.Result.Answer, Calls: []outcomeCall{}, Usage: s.Usage}
	for _, call := range s.Calls {
		o.Calls = append(o.Calls, outcomeCall{call.Tool, call.Arguments, call.Status, call.Output})
	}
	return o
}
