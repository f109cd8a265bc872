package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/envelope"
)

type checkCommand struct {
	listing
	analysisFlags
	only   []string
	strict bool
}

func (a *app) checkCommand() *cobra.Command {
	c := &checkCommand{listing: listing{app: a}}
	cmd := &cobra.Command{
		Use:   a.Text("check FILLED", "check 작성한문서"),
		Short: a.Text("List what to mend before submitting", "제출하기 전에 고칠 곳을 찾습니다"),
		Long: a.Text(`List what would embarrass a submission: leftover sample and guide text, empty
required blanks, unticked consents, overflowing cells, totals that do not add up
and business numbers with a wrong check digit. The file is not changed.

Exit status: 0 nothing to mend, 1 failed, 2 wrong usage, 3 something to mend.`,
			`남아 있는 예시와 안내 문구, 비어 있는 필수 항목, 표시하지 않은 동의, 칸을 넘치는 글,
맞지 않는 합계, 잘못된 사업자등록번호를 찾습니다. 파일은 바꾸지 않습니다.

종료 코드: 0 고칠 곳 없음, 1 실패, 2 잘못된 사용법, 3 고칠 곳 있음`),
		Example: "  seogi check 신청서-작성.hwp\n  seogi check 공고-작성.hwpx --only 참가신청서 --json",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return a.misuse(cmd, a.Text("give one filled form", "작성한 문서를 하나 지정해 주세요"))
			}
			return nil
		},
		ValidArgsFunction: offerForms,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&c.only, "only", nil,
		a.Text("in a bundle, check only this `form`: its number or words of its title", "여러 서식 중 이 `서식`만 검사합니다 (번호 또는 제목의 낱말)"))
	flags.BoolVar(&c.strict, "strict", false, a.Text("exit 3 also for what is only worth a look", "살펴볼 곳만 있어도 종료 코드 3으로 끝냅니다"))
	flags.BoolVar(&c.all, "all", false, a.Text("list everything, however long", "결과를 줄이지 않고 모두 보여 줍니다"))
	flags.BoolVar(&a.json, "json", false, a.Text("print the findings as JSON", "결과를 JSON으로 출력합니다"))
	a.addAnalysisFlags(cmd, &c.analysisFlags)
	return cmd
}

func (c *checkCommand) run(cmd *cobra.Command, args []string) error {
	opts, err := c.options(cmd, c.analysisFlags)
	if err != nil {
		return err
	}
	document, err := c.readFile(args[0])
	if err != nil {
		return err
	}
	opts.Only = c.only
	findings, err := seogi.Check(cmd.Context(), document, opts)
	if err != nil {
		return about(args[0], err)
	}
	faults := slices.DeleteFunc(slices.Clone(findings), func(f seogi.Finding) bool { return !f.Sure })
	doubts := slices.DeleteFunc(slices.Clone(findings), func(f seogi.Finding) bool { return f.Sure })
	if c.json {
		report := envelope.New("checker", c.started, map[string]any{"findings": findings}, nil, nil)
		if len(findings) > 0 {
			report.Status = form.StatusWarning
		}
		if err := c.printJSON(report); err != nil {
			return err
		}
	} else {
		c.print(faults, doubts)
	}
	if c.strict {
		faults = findings
	}
	return c.verdict(args[0], faults)
}

func (c *checkCommand) print(faults, doubts []seogi.Finding) {
	c.printGroups(c.Text("To mend", "고칠 곳"), red, faults)
	c.printGroups(c.Text("Worth a look", "살펴볼 곳"), yellow, doubts)
	if len(faults)+len(doubts) == 0 {
		c.out.line(green, c.Text("Nothing to mend was found.", "고칠 곳을 찾지 못했습니다."))
	}
}

// printGroups prints each message once, over the places that it is about.
func (c *checkCommand) printGroups(title string, s style, findings []seogi.Finding) {
	const textWidth = 72
	if len(findings) == 0 {
		return
	}
	c.title(title, len(findings))
	var messages []string
	places := make(map[string][][]string)
	for _, f := range findings {
		if places[f.Message] == nil {
			messages = append(messages, f.Message)
		}
		places[f.Message] = append(places[f.Message], []string{c.Format("  page %d", "  %d쪽", f.Page), f.At, clip(f.Text, textWidth)})
	}
	for _, message := range messages {
		c.out.line(s, "  "+message)
		c.rows(places[message], maxItems, faint, faint, plain)
	}
}

func (c *checkCommand) verdict(path string, faults []seogi.Finding) error {
	if len(faults) == 0 {
		return nil
	}
	p := &problem{status: exitPerson, message: c.Format("%s is not ready to submit; places to mend: %d", "%s: 제출하기 전에 고칠 곳이 %d군데 있습니다", path, len(faults))}
	if slices.ContainsFunc(faults, func(f seogi.Finding) bool { return f.Code == "guide-text" }) {
		p.hints = []string{c.Text(`"seogi fill --strip-guides" removes the guide text`, `안내 문구는 "seogi fill --strip-guides"로 지울 수 있습니다`)}
	}
	return p
}
