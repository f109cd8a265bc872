package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/markdown"
)

func (a *app) textCommand() *cobra.Command {
	return &cobra.Command{
		Use:   a.Text("text FILE", "text 파일"),
		Short: a.Text("Print a document's text as Markdown", "문서의 내용을 마크다운으로 출력합니다"),
		Long: a.Text("Print the text and tables of an HWP or HWPX document as Markdown.\nIt also reads documents that cannot be edited, such as 배포용 ones.",
			"HWP, HWPX 문서의 글과 표를 마크다운으로 출력합니다.\n배포용 문서처럼 고칠 수 없는 문서도 읽을 수 있습니다."),
		Example:           "  seogi text 공고.hwp\n  seogi text 신청서-작성.hwpx > 신청서.md",
		Args:              a.oneFile,
		ValidArgsFunction: offerForms,
		RunE: func(_ *cobra.Command, args []string) error {
			document, err := a.readFile(args[0])
			if err != nil {
				return err
			}
			doc, err := hwp.Parse(document)
			if err != nil {
				return about(args[0], err)
			}
			_, err = io.WriteString(a.out.w, printable(markdown.Render(doc)))
			return err
		},
	}
}
