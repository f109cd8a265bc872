package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/safefile"
)

type fillCommand struct {
	*app
	analysisFlags
	finishFlags
	modelFlags
	output, plan, report                string
	set, only                           []string
	yes, dryRun, strict, planFirst, all bool
	noMemory                            bool
}

func (a *app) fillCommand() *cobra.Command {
	c := &fillCommand{app: a}
	cmd := &cobra.Command{
		Use:   a.Text("fill FORM [DATA...]", "fill 양식 [데이터...]"),
		Short: a.Text("Fill a form with your data", "양식을 내 데이터로 채웁니다"),
		Long: a.Text(`Fill an HWP or HWPX form and save it as a new file of the same format.

DATA is XLSX, CSV, YAML, JSON, text notes or a filled form, with keys in your
own words; of several files, the later wins. Unsure values are asked about. With
--yes, or without a terminal, they are left out and listed. An input file is
never overwritten.

Exit status: 0 done, 1 failed, 2 wrong usage, 3 a person is needed.`,
			`HWP, HWPX 양식을 채워 같은 형식의 새 파일로 저장합니다.

데이터는 엑셀, CSV, YAML, JSON, 메모, 또는 이미 작성한 문서이고, 항목 이름은 평소
쓰는 말로 적으면 됩니다. 파일이 여러 개이면 뒤의 것이 우선합니다. 확실하지 않은
값은 물어보며, --yes를 주거나 터미널이 아닌 곳에서는 비워 두고 목록으로 알려
줍니다. 원본은 덮어쓰지 않습니다.

종료 코드: 0 완료, 1 실패, 2 잘못된 사용법, 3 사람의 확인이 필요함`),
		Example: `  seogi fill 신청서.hwp 회사.yaml -o 신청서-작성.hwp
  seogi fill 신청서.hwp 회사.yaml 이번건.yaml --set 신청일=2026-03-05
  seogi fill 신청서.hwp 회사.yaml --seal 도장.png --strip-guides
  seogi fill 공고.hwpx 회사.yaml --only 참가신청서 --yes
  seogi fill 신청서.hwp 회사.yaml --dry-run --json > plan.json
  seogi fill 신청서.hwp 회사.yaml --plan plan.json`,
		Args:              c.checkUsage,
		ValidArgsFunction: offerForms,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&c.output, "output", "o", "",
		a.Text("`file` or folder to save to (default: NAME-작성.hwp beside the form)", "저장할 `파일`이나 폴더 (기본: 양식 옆의 이름-작성.hwp)"))
	flags.StringArrayVar(&c.set, "set", nil, a.Text("give one `key=value`, over the data files", "`항목=값` 하나를 직접 줍니다 (데이터 파일보다 우선)"))
	flags.BoolVarP(&c.yes, "yes", "y", false, a.Text("ask nothing; leave unsure values out", "묻지 않고, 확실하지 않은 값은 비워 둡니다"))
	flags.BoolVar(&c.strict, "strict", false, a.Text("save nothing and exit 3 if a value is unsure or fails", "확실하지 않거나 쓰지 못한 값이 있으면 저장하지 않습니다 (종료 코드 3)"))
	flags.StringArrayVar(&c.only, "only", nil,
		a.Text("in a bundle, fill only this `form`: its number or words of its title", "여러 서식 중 이 `서식`만 채웁니다 (번호 또는 제목의 낱말)"))
	a.addFinishFlags(cmd, &c.finishFlags)
	a.addModelFlags(cmd, &c.modelFlags)
	flags.BoolVar(&c.all, "all", false, a.Text("list everything in the report, however long", "결과를 줄이지 않고 모두 보여 줍니다"))
	flags.BoolVar(&a.json, "json", false, a.Text("print the report as JSON; with --dry-run, the plan", "결과를 JSON으로 출력합니다 (--dry-run과 함께 쓰면 계획을 출력)"))
	flags.StringVar(&c.report, "report", "", a.Text("also draw the filled form, and why, as an HTML `file`", "채운 모습과 그 근거를 HTML `파일`로도 저장합니다"))
	flags.BoolVar(&c.dryRun, "dry-run", false, a.Text("show what would be written, and save nothing", "저장하지 않고 무엇을 쓸지만 보여 줍니다"))
	flags.StringVar(&c.plan, "plan", "", a.Text("write the plan in this `file` instead of making one", "계획을 새로 세우지 않고 이 `파일`의 계획대로 씁니다"))
	a.addMemoryFlag(cmd, &c.noMemory)
	flags.String("threshold", "", a.Text("`confidence` under which a value is unsure (default 0.7)", "이 `확신도`보다 낮은 값은 물어봅니다 (기본 0.7)"))
	flags.String("write-mode", "", a.Text("`mode` of reading back: batch, step or careful", "쓴 값을 다시 읽어 확인하는 `방식`: batch, step, careful"))
	flags.BoolVar(&c.planFirst, "plan-first", false, a.Text("make a strategy even for a simple form", "단순한 양식에도 표별 전략을 먼저 세웁니다"))
	a.addAnalysisFlags(cmd, &c.analysisFlags)
	offer(cmd, "write-mode", "batch", "step", "careful")
	return cmd
}

func (c *fillCommand) checkUsage(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return c.misuse(cmd, c.Text("give the form to fill, and your data", "채울 양식과 데이터 파일을 지정해 주세요"))
	case len(args) == 1 && len(c.set) == 0 && c.plan == "":
		return c.misuse(cmd, c.Text("give a data file, or values with --set", "데이터 파일을 지정하거나 --set으로 값을 주세요"),
			c.Format(`"seogi inspect %s" shows what the form asks for`, `양식이 무엇을 묻는지는 "seogi inspect %s"로 볼 수 있습니다`, args[0]))
	case c.report == "-":
		return c.misuse(cmd, c.Text("--report takes the name of a file", "--report에는 파일 이름을 지정해 주세요"))
	case len(args) > 1 && !hasFormExtension(args[0]) && hasFormExtension(args[1]):
		return c.misuse(cmd, c.Text("the form comes first, then the data", "양식을 먼저, 데이터를 그 뒤에 적어 주세요"))
	}
	for _, name := range []string{"only", "threshold", "plan-first", "model", "request", "draft", "material"} {
		if c.plan != "" && cmd.Flags().Changed(name) {
			return c.misuse(cmd, c.Format("--%s shapes a new plan, so it does not go with --plan",
				"--%s 옵션은 계획을 새로 세울 때 쓰는 것이라 --plan과 함께 쓸 수 없습니다", name))
		}
	}
	return nil
}

func (c *fillCommand) run(cmd *cobra.Command, args []string) error {
	opts, err := c.options(cmd, c.analysisFlags)
	if err != nil {
		return err
	}
	document, err := c.readFile(args[0])
	if err != nil {
		return err
	}
	args = append(args[:1:1], expandPatterns(args[1:])...)
	data, err := c.readData(cmd, args[1:], c.set)
	if err != nil {
		return err
	}
	inputs := slices.Concat(args, c.vocabulary, c.material, []string{c.plan, c.seal, c.photo})
	output, err := c.outputPath(cmd, c.output, document, inputs)
	if err != nil {
		return err
	}
	if err := c.checkPagePath(cmd, c.report, inputs); err != nil {
		return err
	}

	var plan *form.Plan
	if c.plan != "" {
		if plan, err = c.readPlan(c.plan); err != nil {
			return err
		}
	} else if err := c.readModelFlags(cmd, c.modelFlags, opts); err != nil {
		return err
	}
	opts.Memory = memoryFolder(c.noMemory)
	if err := c.readFinish(cmd, c.finishFlags, opts); err != nil {
		return err
	}

	result, err := c.fill(cmd, document, plan, data, opts)
	if err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
		return about(args[0], err)
	}
	if err := c.writeReport(cmd.Context(), args[0], document, data, result, *opts); err != nil {
		return err
	}
	verdict := c.verdict(result, args[0])
	if verdict == nil && !c.dryRun {
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		if err := safefile.Write(output, result.Document); err != nil {
			return c.unsaved(output, err)
		}
		result.Report.Output = output
		c.learn(cmd.Context(), result, plan, data, opts)
	}
	if err := c.print(result, data); err != nil {
		return err
	}
	return verdict
}

func (c *fillCommand) fill(cmd *cobra.Command, document []byte, plan *form.Plan, data form.Record, opts *seogi.Options) (*seogi.Result, error) {
	status := c.newStatusLine()
	defer status.clear()
	opts.Only, opts.PlanFirst, opts.Progress = c.only, c.planFirst, status.show
	if plan != nil {
		return seogi.Write(cmd.Context(), document, plan, data, opts)
	}
	if c.interactive && !c.yes {
		opts.Asker = c.newPrompter(status)
	}
	return seogi.Fill(cmd.Context(), document, data, opts)
}

// learn remembers how a plan that was written had been edited. The document is
// saved by now, so a failure is only a warning.
func (c *fillCommand) learn(ctx context.Context, result *seogi.Result, plan *form.Plan, data form.Record, opts *seogi.Options) {
	if plan == nil || opts.Memory == "" {
		return
	}
	learned, err := seogi.Learn(ctx, result.Analysis, plan, data, opts)
	if err != nil {
		c.err.tagged(yellow, "warning", c.Format("the corrections could not be remembered: %s", "고친 내용을 기억하지 못했습니다: %s", c.explain(err).message))
	} else if learned > 0 {
		c.err.line(faint, c.Format(`Corrections remembered: %d. "seogi memory" lists them.`, `고친 내용 %d개를 기억했습니다. "seogi memory"에서 볼 수 있습니다.`, learned))
	}
}

// verdict returns the reason, if there is one, why a person is needed before
// anything is saved.
func (c *fillCommand) verdict(result *seogi.Result, path string) error {
	report := result.Report
	hint := c.Format(`"seogi inspect %s" lists the blanks; name your keys after their labels`,
		`"seogi inspect %s"로 빈칸을 확인하고, 데이터의 항목 이름을 그에 맞춰 보세요`, path)
	switch {
	case len(report.Questions) > 0:
		hint = c.Text("run it in a terminal without --yes to answer the questions", "터미널에서 --yes 없이 실행하면 질문에 답할 수 있습니다")
	case report.Failed > 0:
		hint = c.Text("the report says why each value failed", "쓰지 못한 까닭은 위 결과에 나와 있습니다")
	case len(result.Analysis.Blanks) == 0:
		hint = c.Text("the document has no blanks that seogi can see; is it the blank form?", "문서에서 빈칸을 찾지 못했습니다. 빈 양식이 맞는지 확인해 주세요")
	}
	p := &problem{status: exitPerson, hints: []string{hint}}
	switch {
	case report.Success == 0:
		p.message = c.Text("nothing could be filled, so no file was saved", "채운 칸이 하나도 없어 파일을 저장하지 않았습니다")
	case c.strict && len(report.Questions)+report.Failed > 0:
		p.message = c.Format("--strict: %d unsure and %d failed, so no file was saved",
			"--strict: 확실하지 않은 값 %d개, 쓰지 못한 값 %d개가 있어 파일을 저장하지 않았습니다", len(report.Questions), report.Failed)
		result.Envelope.Status = form.StatusFailed
		result.Envelope.Errors = append(result.Envelope.Errors, form.Notice{Code: "strict", Message: p.message})
	default:
		return nil
	}
	return p
}

func (c *fillCommand) print(result *seogi.Result, data form.Record) error {
	switch {
	case c.json && c.dryRun:
		return c.printJSON(result.Plan)
	case c.json:
		return c.printJSON(result.Envelope)
	}
	r := &fillReport{listing: listing{app: c.app, all: c.all}, Result: result, data: data}
	r.print(c.dryRun)
	return nil
}

// printJSON prints the run's one JSON value.
func (a *app) printJSON(value any) error {
	a.json = false
	return a.out.json(value)
}
