package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/extract/export"
	"github.com/seogi/seogi/internal/safefile"
)

type extractCommand struct {
	*app
	flags  analysisFlags
	output string
	asJSON bool
}

func (a *app) extractCommand() *cobra.Command {
	e := &extractCommand{app: a}
	cmd := &cobra.Command{
		Use:   a.Text("extract FILLED...", "extract 작성한문서..."),
		Short: a.Text("Turn filled forms back into data", "작성한 문서에서 데이터를 뽑아냅니다"),
		Long: a.Text("Read the values of a filled form, whoever filled it in, as data for other forms.\nSeveral files, or a folder, are collected into one sheet with a row for each.",
			"작성이 끝난 문서에서 값을 읽어, 다른 양식에 쓸 수 있는 데이터로 만듭니다.\n파일 여러 개나 폴더를 주면 파일마다 한 줄씩 표 하나로 모읍니다."),
		Example:           "  seogi extract 작년신청서.hwp -o 회사.yaml\n  seogi extract 접수/ -o 명단.xlsx",
		ValidArgsFunction: offerForms,
		RunE:              e.run,
	}
	cmd.Flags().StringVarP(&e.output, "output", "o", "", a.Text("the `file` to save to: .yaml, .json, .xlsx or .csv", "저장할 `파일`: .yaml, .json, .xlsx, .csv"))
	cmd.Flags().BoolVar(&e.asJSON, "json", false, a.Text("print JSON instead of YAML", "YAML 대신 JSON으로 출력합니다"))
	cmd.Flags().StringArrayVar(&e.flags.vocabulary, "vocabulary", nil, a.Text("add the words of a vocabulary `file`", "어휘 `파일`의 낱말을 더합니다"))
	return cmd
}

func (e *extractCommand) run(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return e.misuse(cmd, e.Text("name a filled form", "작성한 문서를 지정해 주세요"))
	}
	paths, err := e.documents(args)
	if err != nil {
		return err
	}
	// A folder gives a sheet even on a day when it holds one file.
	format, err := e.format(cmd, len(args) > 1 || paths[0] != args[0])
	if err != nil {
		return err
	}
	if err := e.checkOutput(cmd, slices.Concat(paths, e.flags.vocabulary)); err != nil {
		return err
	}
	opts, err := e.options(cmd, e.flags)
	if err != nil {
		return err
	}
	rows, err := e.collect(cmd.Context(), paths, opts)
	if err != nil {
		return err
	}
	content, err := e.encode(format, rows)
	if err != nil {
		return err
	}
	if e.output == "" {
		text := string(content)
		if e.out.terminal {
			text = printable(strings.ReplaceAll(text, "\r\n", "\n"))
		}
		_, err := io.WriteString(e.out.w, text)
		return err
	}
	if err := safefile.Write(e.output, content); err != nil {
		return e.unsaved(e.output, err)
	}
	summary := e.Format("Saved %s (values: %d)", "%s 파일에 저장했습니다 (값 %d개)", e.output, len(rows[0].Record))
	if len(paths) > 1 {
		summary = e.Format("Saved %s (files: %d of %d)", "%[1]s 파일에 저장했습니다 (문서 %[3]d개 중 %[2]d개)", e.output, len(rows), len(paths))
	}
	e.out.line(plain, oneLine(summary))
	return nil
}

// documents expands folders and patterns.
func (e *extractCommand) documents(args []string) ([]string, error) {
	var paths []string
	for _, arg := range args {
		found, err := expandDocuments(arg)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, failure("file", e.Format("%s: there is no HWP or HWPX file", "%s: HWP나 HWPX 파일이 없습니다", arg))
		}
		for _, path := range found {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

func expandDocuments(arg string) ([]string, error) {
	if isPattern(arg) {
		return matches(arg), nil
	}
	info, err := os.Stat(arg)
	if isFolder := err == nil && info.IsDir(); !isFolder {
		return []string{arg}, nil
	}
	entries, err := os.ReadDir(arg)
	var paths []string
	for _, entry := range entries {
		// A batch's merged document repeats the files beside it.
		if name := entry.Name(); !entry.IsDir() && hasFormExtension(name) && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "_merged") {
			paths = append(paths, filepath.Join(arg, name))
		}
	}
	return paths, err
}

// format returns the extension of the format to write.
func (e *extractCommand) format(cmd *cobra.Command, many bool) (string, error) {
	format := strings.ToLower(filepath.Ext(e.output))
	switch {
	case e.output == "" && e.asJSON:
		format = ".json"
	case e.output == "" && many:
		format = ".csv"
	case e.output == "" || format == ".yml":
		format = ".yaml"
	}
	switch {
	case !slices.Contains([]string{".yaml", ".json", ".xlsx", ".csv"}, format):
		return "", e.misuse(cmd, e.Format("%s: the name must end in .yaml, .json, .xlsx or .csv",
			"%s: 파일 이름은 .yaml, .json, .xlsx, .csv 중 하나로 끝나야 합니다", e.output))
	case e.asJSON && format != ".json":
		return "", e.misuse(cmd, e.Format("%s: with --json the name must end in .json", "%s: --json을 쓰면 파일 이름이 .json으로 끝나야 합니다", e.output))
	case many && format != ".xlsx" && format != ".csv":
		return "", e.misuse(cmd, e.Text("several files are collected into a sheet, not into YAML or JSON", "여러 문서는 YAML이나 JSON이 아니라 표로만 모을 수 있습니다"),
			e.Text("use -o NAME.xlsx or -o NAME.csv", "-o 이름.xlsx 또는 -o 이름.csv로 지정해 주세요"))
	}
	return format, nil
}

func (e *extractCommand) checkOutput(cmd *cobra.Command, inputs []string) error {
	if e.output == "" {
		return nil
	}
	if _, err := os.Stat(filepath.Dir(e.output)); err != nil {
		return e.unsaved(e.output, err)
	}
	existing, err := os.Stat(e.output)
	if err == nil && slices.ContainsFunc(inputs, func(input string) bool {
		info, err := os.Stat(input)
		return err == nil && os.SameFile(info, existing)
	}) {
		return e.misuse(cmd, e.Format("%s is an input, and is never overwritten", "%s: 입력 파일은 덮어쓸 수 없습니다", e.output),
			e.Text("give -o another name", "-o에 다른 이름을 지정해 주세요"))
	}
	return nil
}

// collect extracts the files on all cores. Of several, one that fails is
// reported and left out.
func (e *extractCommand) collect(ctx context.Context, paths []string, opts *seogi.Options) ([]export.Row, error) {
	records, errs := make([]form.Record, len(paths)), make([]error, len(paths))
	var workers sync.WaitGroup
	slots := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := 0; i < len(paths) && ctx.Err() == nil; i++ {
		slots <- struct{}{}
		workers.Go(func() {
			records[i], errs[i] = e.extract(ctx, paths[i], opts)
			<-slots
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	var rows []export.Row
	for i, path := range paths {
		switch {
		case errs[i] == nil:
			rows = append(rows, export.Row{File: path, Record: records[i]})
		case len(paths) == 1:
			return nil, errs[i]
		default:
			e.err.tagged(yellow, "skipped", e.explain(errs[i]).message)
		}
	}
	if len(rows) == 0 {
		return nil, failure("nothing-extracted", e.Text("no file gave any data; nothing was saved", "데이터를 뽑은 문서가 없어 아무것도 저장하지 않았습니다"))
	}
	return rows, nil
}

func (e *extractCommand) extract(ctx context.Context, path string, opts *seogi.Options) (record form.Record, err error) {
	defer func() {
		if _, crashed := errors.AsType[*crash.Error](err); crashed {
			err = e.explainFile(path, err)
		}
	}()
	defer crash.Catch(&err)
	document, err := e.readFile(path)
	if err != nil {
		return nil, err
	}
	if record, err = seogi.Extract(ctx, document, opts); err != nil {
		return nil, about(path, err)
	}
	if len(record) == 0 {
		return nil, &problem{exitPerson, "nothing-extracted", e.Format("%s: nothing seems to be filled in", "%s: 작성된 값을 찾지 못했습니다", path),
			[]string{e.Format(`"seogi text %s" shows what it holds`, `문서 내용은 "seogi text %s"로 볼 수 있습니다`, path)}}
	}
	return record, nil
}

func (e *extractCommand) encode(format string, rows []export.Row) ([]byte, error) {
	switch format {
	case ".yaml":
		return export.YAML(rows[0].Record)
	case ".json":
		var content bytes.Buffer
		err := printer{w: &content}.json(export.JSON(rows[0].Record))
		return content.Bytes(), err
	case ".csv":
		return export.CSV(rows)
	}
	content, err := export.XLSX(rows)
	if errors.Is(err, export.ErrTooLarge) {
		return nil, failure("too-large", e.Text("a value is longer, or the keys are more, than an XLSX sheet holds", "값이 너무 길거나 항목이 너무 많아 XLSX에 담을 수 없습니다"),
			e.Text("save as .csv instead", ".csv로 저장해 주세요"))
	}
	return content, err
}
