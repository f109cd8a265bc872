package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/preview"
	"github.com/seogi/seogi/internal/safefile"
)

type previewCommand struct {
	*app
	analysisFlags
	output string
}

func (a *app) previewCommands() []*cobra.Command {
	c := &previewCommand{app: a}
	cmd := &cobra.Command{
		Use:   a.Text("preview FILE", "preview 파일"),
		Short: a.Text("Draw a document as one HTML page", "문서를 HTML 한 장으로 그립니다"),
		Long: a.Text("Draw an HWP or HWPX document as it looks on paper, with its blanks marked.\nThe page is one file that needs no other, and runs no script.",
			"HWP, HWPX 문서를 종이에 찍힌 모습대로 그리고 빈칸을 표시합니다.\n다른 파일이나 스크립트 없이 브라우저에서 바로 열립니다."),
		Example:           "  seogi preview 신청서.hwp -o 신청서.html",
		Args:              a.oneFile,
		ValidArgsFunction: offerForms,
		RunE:              c.run,
	}
	cmd.Flags().StringVarP(&c.output, "output", "o", "", a.Text("`file` to save to, or - for standard output (default: NAME.html beside the document)",
		"저장할 `파일`, 표준 출력은 - (기본: 문서 옆의 이름.html)"))
	a.addAnalysisFlags(cmd, &c.analysisFlags)
	return []*cobra.Command{cmd}
}

func (c *previewCommand) run(cmd *cobra.Command, args []string) error {
	opts, err := c.options(cmd, c.analysisFlags)
	if err != nil {
		return err
	}
	document, err := c.readFile(args[0])
	if err != nil {
		return err
	}
	output := cmp.Or(c.output, strings.TrimSuffix(args[0], filepath.Ext(args[0]))+".html")
	if _, err := os.Lstat(output); err == nil && c.output == "" {
		return c.misuse(cmd, c.Format("%s exists; name it with -o to replace it", "%s 파일이 이미 있습니다. 덮어쓰려면 -o로 지정해 주세요", output))
	}
	if err := c.checkPagePath(cmd, output, slices.Concat(args, c.vocabulary)); err != nil {
		return err
	}
	analysis, err := seogi.Analyze(cmd.Context(), document, opts)
	if err != nil {
		return about(args[0], err)
	}
	return c.writePage(output, args[0], preview.Job{Form: document, Analysis: analysis}, nil)
}

// checkPagePath refuses, before any work is done, a path that a page must not take.
func (a *app) checkPagePath(cmd *cobra.Command, path string, inputs []string) error {
	if path == "" || path == "-" {
		return nil
	}
	existing, err := os.Stat(path)
	isInput := err == nil && slices.ContainsFunc(inputs, func(input string) bool {
		info, err := os.Stat(input)
		return err == nil && os.SameFile(info, existing)
	})
	if isInput || hasFormExtension(path) {
		return a.misuse(cmd, a.Format("%s: a page is never saved over an input or as a document", "%s: 입력 파일이나 한글 문서 이름으로는 저장할 수 없습니다", path),
			a.Text("give it a name that ends in .html", ".html로 끝나는 이름을 지정해 주세요"))
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return a.unsaved(path, err)
	}
	return nil
}

func (a *app) writePage(path, formPath string, job preview.Job, notes []preview.Note) error {
	job.Language = a.Language
	view, err := preview.Draw(job)
	if err != nil {
		return about(formPath, err)
	}
	var page bytes.Buffer
	if err := (preview.Page{View: view, Language: a.Language, Title: filepath.Base(formPath), Notes: notes}).Write(&page); err != nil {
		return err
	}
	if path == "-" {
		_, err := page.WriteTo(a.out.w)
		return err
	}
	if err := safefile.Write(path, page.Bytes()); err != nil {
		return a.unsaved(path, err)
	}
	a.err.line(faint, a.Format("The page is saved as %s", "%s 파일로 그렸습니다", path))
	return nil
}

// writeReport draws a fill for --report, with what the check finds in it.
func (c *fillCommand) writeReport(ctx context.Context, formPath string, document []byte, data form.Record, result *seogi.Result, opts seogi.Options) error {
	if c.report == "" {
		return nil
	}
	opts.Progress = nil
	var notes []preview.Note
	if result.Document != nil {
		findings, err := seogi.Check(ctx, result.Document, &opts)
		if err != nil {
			return err
		}
		for _, f := range findings {
			notes = append(notes, preview.Note{Message: f.Message, Quote: f.Text, Page: f.Page})
		}
	}
	if opts.StripGuides { // the page finds each value by the form's own words
		opts.StripGuides = false
		var err error
		if result, err = seogi.Write(ctx, document, result.Plan, data, &opts); err != nil && !errors.Is(err, seogi.ErrNothingFilled) {
			return err
		}
	}
	return c.writePage(c.report, formPath, preview.Job{
		Form: document, Analysis: result.Analysis, Filled: result.Document, Plan: result.Plan, Report: result.Report, Data: data,
	}, notes)
}
