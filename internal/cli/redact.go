package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/redact"
	"github.com/seogi/seogi/internal/safefile"
	"github.com/seogi/seogi/internal/scan"
)

type redactCommand struct {
	listing
	output             string
	also               []string
	strict, noPictures bool
}

func (a *app) redactCommand() *cobra.Command {
	c := &redactCommand{listing: listing{app: a}}
	cmd := &cobra.Command{
		Use:   a.Text("redact FILE", "redact 파일"),
		Short: a.Text("Mask the personal data in a document", "문서의 개인정보를 가립니다"),
		Long: a.Text(`Save a copy of an HWP or HWPX document with its personal data masked, in the
text and wherever else the file keeps it: previews, properties, links, memos.
A picture that shows some is blanked. Names are not found; give them with --also.

Exit status: 0 done, 1 failed, 2 wrong usage, 3 --strict held it back.`,
			`HWP, HWPX 문서의 개인정보를 가린 사본을 저장합니다. 본문뿐 아니라 미리 보기, 문서 정보,
링크, 메모에 남은 값도 가리고, 개인정보가 보이는 그림은 빈 그림으로 바꿉니다.
이름은 스스로 찾지 못하니 --also로 알려 주세요.

종료 코드: 0 완료, 1 실패, 2 잘못된 사용법, 3 --strict 때문에 저장하지 않음`),
		Example:           "  seogi redact 신청서.hwp -o 신청서-공개.hwp\n  seogi redact 명단.hwpx --also 홍길동 --also 김가나",
		Args:              a.oneFile,
		ValidArgsFunction: offerForms,
		RunE:              c.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&c.output, "output", "o", "",
		a.Text("`file` or folder to save to (default: NAME-가림.hwp beside the document)", "저장할 `파일`이나 폴더 (기본: 문서 옆의 이름-가림.hwp)"))
	flags.StringArrayVar(&c.also, "also", nil, a.Text("mask this `text` too, such as a name", "이름처럼 함께 가릴 `글`"))
	flags.BoolVar(&c.strict, "strict", false, a.Text("save nothing and exit 3 if a part could not be inspected", "검사하지 못한 부분이 있으면 저장하지 않습니다 (종료 코드 3)"))
	a.addPicturesFlag(cmd, &c.noPictures)
	flags.BoolVar(&c.all, "all", false, a.Text("list everything, however long", "결과를 줄이지 않고 모두 보여 줍니다"))
	flags.BoolVar(&a.json, "json", false, a.Text("print the report as JSON", "결과를 JSON으로 출력합니다"))
	return cmd
}

func (c *redactCommand) run(cmd *cobra.Command, args []string) error {
	scanner, err := c.scanner()
	if err != nil {
		return err
	}
	scanner.SkipPictures = c.noPictures
	document, err := c.readFile(args[0])
	if err != nil {
		return err
	}
	output, err := c.destination(cmd, args[0], document)
	if err != nil {
		return err
	}
	result, err := redact.Document(cmd.Context(), scanner, document, c.also...)
	if err != nil {
		return c.explainFile(args[0], err)
	}
	var verdict error
	if c.strict && len(result.Uninspected) > 0 {
		output, verdict = "", &problem{status: exitPerson, message: c.Text(
			"--strict: not everything could be inspected, so no file was saved", "--strict: 검사하지 못한 부분이 있어 파일을 저장하지 않았습니다")}
	} else if err := safefile.Write(output, result.Document); err != nil {
		return c.unsaved(output, err)
	}
	if err := c.print(result, output); err != nil {
		return err
	}
	return verdict
}

func (c *redactCommand) destination(cmd *cobra.Command, input string, document []byte) (string, error) {
	dir := filepath.Dir(input)
	if info, err := os.Stat(c.output); err == nil && info.IsDir() {
		dir = c.output
	} else if c.output != "" {
		return c.outputPath(cmd, c.output, document, []string{input})
	}
	doc, err := hwp.Parse(document)
	if err != nil {
		return "", about(input, err)
	}
	return unusedPath(filepath.Join(dir, strings.TrimSuffix(filepath.Base(input), filepath.Ext(input))+"-가림"), "."+doc.Format().String()), nil
}

func (c *redactCommand) print(result *redact.Result, output string) error {
	if c.json {
		var warnings []form.Notice
		for _, gap := range result.Uninspected {
			warnings = append(warnings, form.Notice{Code: string(gap.Cause), Message: gap.Part + ": " + gap.Cause.Message(c.Language)})
		}
		return c.printJSON(envelope.New("guard", c.started, struct {
			*redact.Result
			Output string `json:"output,omitempty"`
		}{result, output}, nil, warnings))
	}
	c.printFindings(result.Masked)
	if slices.ContainsFunc(result.Masked, func(f scan.Finding) bool { return f.Picture }) {
		c.out.line(yellow, "  "+c.Text("Each of those pictures was blanked whole.", "개인정보가 있는 그림은 통째로 빈 그림으로 바꾸었습니다."))
	}
	c.printGaps(result.Uninspected)
	if output != "" {
		c.out.line(bold, c.Format("Saved %s. Values masked: %d.", "%s 파일로 저장했습니다. 가린 값: %d개", output, len(result.Masked)))
		c.out.line(faint, c.Text("Read it through before you publish it: names, for one, are not found.", "이름처럼 찾지 못하는 정보도 있으니, 공개하기 전에 한 번 읽어 보세요."))
	}
	return nil
}
