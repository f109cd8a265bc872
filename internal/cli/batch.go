package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
)

type batchCommand struct {
	listing
	analysisFlags
	finishFlags
	job                   seogi.BatchJob
	plan, modelName       string
	with, set, only       []string
	yes, dryRun, noMemory bool
}

func (a *app) batchCommand() *cobra.Command {
	c := &batchCommand{listing: listing{app: a}}
	cmd := &cobra.Command{
		Use:   a.Text("batch FORM SHEET -o DIR", "batch 양식 명단 -o 폴더"),
		Short: a.Text("Fill a form once for each row of a sheet", "명단의 행마다 문서를 하나씩 만듭니다"),
		Long: a.Text(`Write one document for each row of an XLSX, CSV or TSV sheet, or for each item of
a JSON or YAML list. The columns are matched once, and questions asked once.

No file is overwritten. _ledger.csv lists each row's file and warnings. If a batch
is interrupted, the same command resumes it.

Exit status: 0 done, 1 failed or interrupted, 2 wrong usage, 3 some rows have no file.`,
			`XLSX, CSV, TSV 명단의 행마다(JSON, YAML이면 목록의 항목마다) 문서를 하나씩 만듭니다.
열을 맞추는 일도, 물어보는 일도 한 번만 합니다.

이미 있는 파일은 덮어쓰지 않습니다. 행마다의 파일과 주의할 점은 _ledger.csv에 적습니다.
중간에 멈췄다면 같은 명령으로 이어서 만들 수 있습니다.

종료 코드: 0 완료, 1 실패 또는 중단, 2 잘못된 사용법, 3 만들지 못한 행이 있음`),
		Example: `  seogi batch 수료증.hwp 명단.xlsx -o 수료증 --name "{이름}_{번호}"
  seogi batch 수료증.hwp 명단.xlsx -o 수료증 --with 회사.yaml --seal 직인.png --merge
  seogi batch 수험표.hwp 명단.xlsx -o 수험표 --photo "사진/{수험번호}"`,
		Args:              c.checkUsage,
		ValidArgsFunction: offerForms,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&c.job.Dir, "output", "o", "", a.Text("`folder` to write to", "문서를 저장할 `폴더`"))
	flags.StringVar(&c.job.Name, "name", "",
		a.Text("`pattern` of file names: {column}, and {#} for the record's number (default: FORM_{#})", "파일 이름 `규칙`: {열 이름}, 순번은 {#} (기본: 양식_{#})"))
	flags.StringArrayVar(&c.with, "with", nil, a.Text("add the data of this `file` to every row", "모든 행에 이 `파일`의 데이터를 더합니다"))
	flags.StringArrayVar(&c.set, "set", nil, a.Text("add one `key=value` to every row", "모든 행에 `항목=값` 하나를 더합니다"))
	a.addFinishFlags(cmd, &c.finishFlags)
	flags.Lookup("photo").Usage = a.Text("fit this `image` into the 사진 box; 사진/{column} gives each row its own", "사진 칸에 넣을 `이미지` (사진/{열 이름}처럼 적으면 행마다 다른 사진)")
	flags.BoolVar(&c.job.Merge, "merge", false, a.Text("also write all records as one document, for printing", "인쇄하기 좋게 모두 합친 문서도 만듭니다"))
	flags.BoolVar(&c.job.Replace, "replace", false,
		a.Text("delete the unedited files of the folder's earlier batch, and start anew", "폴더에 있는 이전 작업의 파일을 지우고 새로 만듭니다 (직접 고친 파일은 남김)"))
	flags.BoolVarP(&c.yes, "yes", "y", false, a.Text("ask nothing; leave unsure values out", "묻지 않고, 확실하지 않은 값은 비워 둡니다"))
	flags.StringArrayVar(&c.only, "only", nil,
		a.Text("in a bundle, fill only this `form`: its number or words of its title", "여러 서식 중 이 `서식`만 채웁니다 (번호 또는 제목의 낱말)"))
	flags.BoolVar(&c.all, "all", false, a.Text("list everything in the report, however long", "결과를 줄이지 않고 모두 보여 줍니다"))
	flags.BoolVar(&a.json, "json", false, a.Text("print the report as JSON; with --dry-run, the plan", "결과를 JSON으로 출력합니다 (--dry-run과 함께 쓰면 계획을 출력)"))
	flags.BoolVar(&c.dryRun, "dry-run", false, a.Text("show the plan and the first rows, and save nothing", "저장하지 않고 계획과 처음 몇 행만 보여 줍니다"))
	flags.StringVar(&c.plan, "plan", "", a.Text("write the plan in this `file` instead of making one", "계획을 새로 세우지 않고 이 `파일`의 계획대로 씁니다"))
	a.addMemoryFlag(cmd, &c.noMemory)
	a.addFillModelFlag(cmd, &c.modelName)
	flags.String("threshold", "", a.Text("`confidence` under which a value is unsure (default 0.7)", "이 `확신도`보다 낮은 값은 물어봅니다 (기본 0.7)"))
	a.addAnalysisFlags(cmd, &c.analysisFlags)
	return cmd
}

func (c *batchCommand) checkUsage(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) < 2:
		return c.misuse(cmd, c.Text("give the form and the sheet", "양식과 명단 파일을 지정해 주세요"))
	case len(args) > 2:
		return c.misuse(cmd, c.Text("give one sheet; data for every row goes after --with", "명단은 하나만 지정하고, 모든 행에 쓸 데이터는 --with 뒤에 적어 주세요"))
	case !hasFormExtension(args[0]) && hasFormExtension(args[1]):
		return c.misuse(cmd, c.Text("the form comes first, then the sheet", "양식을 먼저, 명단을 그 뒤에 적어 주세요"))
	case c.job.Dir == "" && !c.dryRun || hasFormExtension(c.job.Dir):
		return c.misuse(cmd, c.Text("give the folder to write to, with -o", "문서를 저장할 폴더를 -o로 지정해 주세요"))
	case c.plan != "" && (len(c.only) > 0 || cmd.Flags().Changed("threshold")):
		return c.misuse(cmd, c.Text("--only and --threshold shape a new plan, so they do not go with --plan",
			"--only와 --threshold는 계획을 새로 세울 때 쓰는 것이라 --plan과 함께 쓸 수 없습니다"))
	}
	return nil
}

func (c *batchCommand) run(cmd *cobra.Command, args []string) error {
	formPath, sheetPath := args[0], args[1]
	opts, err := c.options(cmd, c.analysisFlags)
	if err != nil {
		return err
	}
	document, err := c.readFile(formPath)
	if err != nil {
		return err
	}
	unread, err := c.readJob(cmd, formPath, sheetPath)
	if err != nil {
		return err
	}
	if err := c.readImages(cmd, opts); err != nil {
		return err
	}
	if opts.Model, err = c.fillModel(c.modelName); err != nil {
		return err
	}

	bar := progressBar{c.newStatusLine()}
	opts.Only, opts.Progress, opts.Memory = c.only, bar.show, memoryFolder(c.noMemory)
	if c.interactive && !c.yes {
		opts.Asker = c.newPrompter(bar.statusLine)
	}
	result, preview, err := c.batch(cmd.Context(), document, opts)
	bar.clear()
	if result == nil {
		return c.refused(err, formPath, sheetPath)
	}
	report := newBatchReport(c.listing, result, c.job.Dir, unread)
	report.preview = preview
	verdict := c.verdict(report, err, formPath)
	if err := report.print(verdict); err != nil || verdict == nil {
		return err
	}
	return verdict
}

// batch runs the job, or with --dry-run its first rows in memory.
func (c *batchCommand) batch(ctx context.Context, document []byte, opts *seogi.Options) (*seogi.BatchResult, *seogi.BatchPreview, error) {
	const previewRows = 3
	if !c.dryRun {
		result, err := seogi.Batch(ctx, document, c.job, opts)
		return result, nil, err
	}
	preview, err := seogi.PreviewBatch(ctx, document, c.job, previewRows, opts)
	if preview == nil {
		return nil, nil, err
	}
	return &seogi.BatchResult{Plan: preview.Plan, Warnings: preview.Warnings}, preview, err
}

// readImages reads the seal and the photo. A photo's name with a {column} is a
// pattern for the files of its folder.
func (c *batchCommand) readImages(cmd *cobra.Command, opts *seogi.Options) error {
	flags := c.finishFlags
	if folder, name := filepath.Dir(flags.photo), filepath.Base(flags.photo); strings.Contains(name, "{") {
		if _, err := os.ReadDir(folder); err != nil {
			return err
		}
		c.job.Photos, c.job.PhotoName, flags.photo = os.DirFS(folder), name, ""
	}
	return c.readFinish(cmd, flags, opts)
}

// readJob completes the job, and names the sheets that give no rows.
func (c *batchCommand) readJob(cmd *cobra.Command, formPath, sheetPath string) (unread []string, err error) {
	if c.job.Name == "" {
		stem := strings.TrimSuffix(filepath.Base(formPath), filepath.Ext(formPath))
		c.job.Name = strings.NewReplacer("{", "(", "}", ")", `\`, "_").Replace(stem) + "_{#}"
	}
	if c.job.Common, err = c.readData(cmd, c.with, c.set); err != nil {
		return nil, err
	}
	if c.plan != "" {
		if c.job.Plan, err = c.readPlan(c.plan); err != nil {
			return nil, err
		}
	}
	c.job.Rows, unread, err = seogi.ReadRows(sheetPath)
	return unread, err
}

// refused words an error before which nothing was written.
func (c *batchCommand) refused(err error, formPath, sheetPath string) error {
	switch {
	case errors.Is(err, seogi.ErrNoRows):
		return failure("no-rows", c.Format("%s: there is no row with data under the header", "%s: 머리글 아래에 데이터가 있는 행이 없습니다", sheetPath))
	case errors.Is(err, seogi.ErrBatchChanged):
		return failure("batch-changed", c.job.Dir+": "+c.explain(err).message,
			c.Text("to keep its files, give -o another folder", "이전 파일을 그대로 두려면 -o에 다른 폴더를 지정하세요"),
			c.Text("to delete them and start anew, add --replace", "이전 파일을 지우고 새로 만들려면 --replace를 더하세요"))
	}
	return about(formPath, err)
}

// verdict returns why the batch is not complete, if it is not.
func (c *batchCommand) verdict(r *batchReport, err error, formPath string) *problem {
	resume := c.Text("run the same command again to resume", "같은 명령을 다시 실행하면 이어서 만듭니다")
	_, aboutFile := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, seogi.ErrNothingFilled):
		return &problem{exitPerson, "nothing-filled",
			c.Text("no column of the sheet could be placed, so nothing was written", "명단에서 양식에 넣을 수 있는 열이 없어 아무것도 만들지 않았습니다"),
			[]string{c.Format(`"seogi inspect %s" lists the blanks; name your columns after their labels`,
				`"seogi inspect %s"로 빈칸을 확인하고, 열 이름을 그에 맞춰 보세요`, formPath)}}
	case errors.Is(err, context.Canceled):
		return failure("interrupted", c.Format("interrupted after %d of %d rows", "%[2]d행 중 %[1]d행까지 만들고 중단했습니다", r.written, len(r.Rows)), resume)
	case aboutFile:
		return failure("unsaved", c.explain(err).message, resume)
	case err != nil:
		return c.explain(err)
	case r.failed > 0:
		return &problem{exitPerson, "failed-rows", c.Format("rows without a file: %d", "문서를 만들지 못한 행이 %d개 있습니다", r.failed),
			[]string{c.Text("mend them in the sheet, and run again with --replace", "명단에서 그 행을 고친 뒤 --replace를 더해 다시 실행하세요")}}
	}
	return nil
}
