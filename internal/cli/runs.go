package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/ending"
	"github.com/seogi/seogi/internal/trace"
)

// A runsCommand reads the traces of all tenants: whoever runs it holds the database anyway.
type runsCommand struct {
	*app
	limit, pruneDays int
	all              bool
	traces           *trace.Traces
}

func (a *app) runsCommand() *cobra.Command {
	c := &runsCommand{app: a}
	cmd := &cobra.Command{
		Use:   "runs [ID]",
		Short: a.Text("List the agent's runs, or show one", "에이전트의 실행 기록을 보여 줍니다"),
		Long: a.Text("List the agent's runs. With an id, or with \"last\", show each thought, call, decision,\nresult and reflection of one. Personal values are masked.",
			"에이전트의 실행 기록을 나열합니다. id나 last를 적으면 그 실행의 생각, 도구 호출, 승인,\n결과, 평가를 차례로 보여 줍니다. 개인정보는 가려져 있습니다."),
		Example:           "  seogi runs\n  seogi runs last\n  seogi runs 3f9c01ab --json",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	cmd.Flags().IntVar(&c.limit, "limit", 20, a.Text("`number` of runs to list", "나열할 기록의 `개수`"))
	cmd.Flags().BoolVar(&c.all, "all", false, a.Text("show long texts whole", "긴 내용도 줄이지 않고 보여 줍니다"))
	cmd.Flags().IntVar(&c.pruneDays, "prune", 0, a.Text("delete the runs older than this many `days`; 0 deletes all", "이 `일수`보다 오래된 기록을 지웁니다. 0이면 모두 지웁니다"))
	cmd.Flags().BoolVar(&a.json, "json", false, a.Text("print JSON", "JSON으로 출력합니다"))
	return cmd
}

func (c *runsCommand) run(cmd *cobra.Command, args []string) error {
	ctx, prune := cmd.Context(), cmd.Flags().Changed("prune")
	switch {
	case len(args) > 1 || len(args) == 1 && (prune || args[0] == ""):
		return c.misuse(cmd, c.Text("give one id, or --prune, or neither", "id는 하나만 적고, --prune과 함께 쓰지 마세요"))
	case c.limit < 1 || c.pruneDays < 0:
		return c.misuse(cmd, c.Text("--limit must be above 0, and --prune at least 0", "--limit은 1 이상, --prune은 0 이상이어야 합니다"))
	}
	db, err := c.openStore(ctx)
	if err != nil {
		return err
	}
	defer db.Close()
	c.traces = trace.New(db, nil)
	switch {
	case prune:
		return c.prune(ctx)
	case len(args) == 0:
		return c.list(ctx)
	}
	return c.show(ctx, args[0])
}

func (c *runsCommand) prune(ctx context.Context) error {
	const century = 36500
	deleted, err := c.traces.Prune(ctx, trace.Everyone, time.Now().AddDate(0, 0, -min(c.pruneDays, century)))
	if err != nil {
		return err
	}
	if c.json {
		return c.printJSON(map[string]int64{"deleted": deleted})
	}
	c.out.line(plain, c.Format("Runs deleted: %d", "기록 %d개를 지웠습니다", deleted))
	return nil
}

func (c *runsCommand) list(ctx context.Context) error {
	runs, err := c.traces.List(ctx, trace.Everyone, c.limit)
	if err != nil {
		return err
	}
	if c.json {
		return c.printJSON(runs)
	}
	if len(runs) == 0 {
		c.err.line(plain, c.Text(`There are no runs yet. "seogi agent" starts one.`, `아직 실행 기록이 없습니다. "seogi agent"로 시작해 보세요.`))
	}
	var rows [][]string
	for _, run := range runs {
		rows = append(rows, []string{
			shortID(run.ID), run.Started.Local().Format("2006-01-02 15:04"), c.standing(run),
			c.Format("calls: %d", "호출 %d번", run.Calls), clip(run.Request, 56),
		})
	}
	c.out.columns(rows, yellow, faint, plain, faint)
	return nil
}

func (c *runsCommand) standing(run trace.Run) string {
	name := string(run.Reason)
	if run.Phase == agent.PhaseApprove {
		name = "awaiting"
	}
	return c.runTerm(cmp.Or(name, "unfinished"))
}

// runTerm words a reason, a kind of event or a class of failure, which are English as they stand.
func (a *app) runTerm(name string) string {
	return a.Text(name, cmp.Or(map[string]string{
		"awaiting": "승인 대기", "unfinished": "끝나지 않음", "completed": "완료", "refused": "승인 안 됨", "tool-failed": "도구 실패",
		"gave-up": "포기", "cycle": "같은 호출 반복", "unreadable": "답을 읽지 못함", "iteration-limit": "반복 한도",
		"token-limit": "토큰 한도", "time-limit": "시간 한도", "interrupted": "중단", "error": "오류",
		"start": "요청", "thought": "생각", "call": "호출", "decision": "승인", "observation": "결과",
		"reflection": "평가", "compensation": "되돌림", "end": "끝",
		"arguments": "인자", "tool": "도구", "data": "데이터", "environment": "환경", "plan": "계획", "other": "기타",
	}[name], name))
}

func (c *runsCommand) show(ctx context.Context, id string) error {
	if id == "last" {
		latest, err := c.traces.List(ctx, trace.Everyone, 1)
		if err != nil {
			return err
		}
		if len(latest) > 0 {
			id = latest[0].ID
		}
	}
	found, err := c.traces.Find(ctx, trace.Everyone, strings.TrimPrefix(id, "chatcmpl-"))
	if err != nil {
		return err
	}
	run, events, err := c.traces.Get(ctx, trace.Everyone, found.ID)
	if err != nil {
		return err
	}
	if c.json {
		return c.printJSON(struct {
			trace.Run
			Events []agent.Event `json:"events"`
		}{run, events})
	}
	c.out.line(bold, run.ID+"  "+c.standing(run))
	c.out.line(faint, c.Format("%s; calls: %d, tokens: %d in, %d out", "%s, 호출 %d번, 입력 토큰 %d개, 출력 토큰 %d개",
		run.Started.Local().Format(time.DateTime), run.Calls, run.Usage.Input, run.Usage.Output))
	c.out.write("\n")
	var rows [][]string
	for _, e := range events {
		text := c.describe(e)
		if !c.all {
			text = clip(text, 2*progressWidth)
		}
		rows = append(rows, []string{e.Time.Local().Format(time.TimeOnly), c.runTerm(string(e.Kind)), text})
	}
	c.out.columns(rows, faint, yellow)
	return nil
}

func (c *runsCommand) describe(e agent.Event) string {
	mark := "✓ "
	if e.Failed {
		mark = "✗ "
	}
	switch e.Kind {
	case agent.EventCall:
		return e.Tool + " " + string(e.Data)
	case agent.EventDecision:
		var d agent.Decision
		_ = json.Unmarshal(e.Data, &d) // the mark says the most
		return mark + strings.TrimSpace(d.By+" "+d.Reason)
	case agent.EventObservation:
		return mark + e.Text
	case agent.EventReflection:
		var r agent.Reflection
		_ = json.Unmarshal(e.Data, &r) // as above
		next := c.Text("continue", "계속")
		if r.Complete {
			next = c.Text("complete", "완료")
		}
		return fmt.Sprintf("%s → %s (%s)", c.reflection(e), next, strings.TrimSpace(percent(r.Confidence)))
	case agent.EventCompensation:
		return mark + e.Tool + " " + e.Text
	case agent.EventEnd:
		var end agent.End
		_ = json.Unmarshal(e.Data, &end) // as above
		return strings.TrimSuffix(mark+ending.Message(end, c.Language)+": "+e.Text, ": ")
	}
	return e.Text
}

// shortID is the end of an id, since its beginning is only its time.
func shortID(id string) string { return id[max(0, len(id)-8):] }
