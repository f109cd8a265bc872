package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
)

func (a *app) inspectCommand() *cobra.Command {
	var flags analysisFlags
	var all bool
	cmd := &cobra.Command{
		Use:   a.Text("inspect FORM", "inspect 양식"),
		Short: a.Text("Show a form's structure and blanks", "양식의 구조와 빈칸을 보여 줍니다"),
		Long: a.Text("List the forms in a document, their tables, and each blank with its label.\nA blank's id is what a plan calls it; a form's number is what --only takes.",
			"문서에 든 서식과 표, 빈칸과 그 이름을 보여 줍니다.\n빈칸의 id는 계획 파일에, 서식 번호는 fill의 --only에 쓸 수 있습니다."),
		Example:           "  seogi inspect 신청서.hwp\n  seogi inspect 공고.hwpx --detail high --json",
		Args:              a.oneFile,
		ValidArgsFunction: offerForms,
		RunE: func(cmd *cobra.Command, args []string) error {
			opts, err := a.options(cmd, flags)
			if err != nil {
				return err
			}
			document, err := a.readFile(args[0])
			if err != nil {
				return err
			}
			analysis, err := seogi.Analyze(cmd.Context(), document, opts)
			if err != nil {
				return about(args[0], err)
			}
			if a.json {
				return a.printJSON(analysis)
			}
			inspection{listing{a, all}, analysis}.print(args[0])
			return nil
		},
	}
	cmd.Flags().BoolVar(&a.json, "json", false, a.Text("print the whole analysis as JSON", "분석 결과 전체를 JSON으로 출력합니다"))
	cmd.Flags().BoolVar(&all, "all", false, a.Text("list every table and blank, however many", "표와 빈칸을 줄이지 않고 모두 보여 줍니다"))
	a.addAnalysisFlags(cmd, &flags)
	return cmd
}

// An inspection words an analysis for a person.
type inspection struct {
	listing
	analysis *form.Analysis
}

func (in inspection) print(path string) {
	a := in.analysis
	in.out.line(bold, path)
	in.out.line(plain, in.Format("%s, %s; pages: about %d, forms: %d, tables: %d, blanks: %d", "%s, %s, 약 %d쪽, 서식 %d개, 표 %d개, 빈칸 %d개",
		strings.ToUpper(a.Format), in.term(string(a.Complexity)), a.Pages, len(a.Forms), len(a.Tables), len(a.Blanks)))
	for _, part := range a.Forms {
		in.out.heading(partName(part) + in.Format("  (page %d, blanks: %d)", "  (%d쪽, 빈칸 %d개)", part.Page, part.Blanks))
		in.printTables(part.Number)
		in.printBlanks(part.Number)
	}
}

func (in inspection) printTables(part int) {
	var rows [][]string
	var details []string
	for _, t := range in.analysis.Tables {
		if t.Form != part || t.Blanks == 0 && !in.all {
			continue
		}
		name := "t" + strconv.Itoa(t.Number)
		rows = append(rows, []string{
			name, in.Format("page %d", "%d쪽", t.Page), fmt.Sprintf("%dx%d", t.Rows, t.Cols),
			in.term(string(t.Type)), in.term(string(t.Layout)), clip(t.Title, valueWidth),
		})
		details = append(details, in.details(name, t)...)
	}
	if len(rows) == 0 {
		return
	}
	in.rows(rows, maxItems, yellow)
	for _, line := range details {
		in.out.line(faint, line)
	}
	in.out.write("\n")
}

// details are the lines that only a detailed analysis has.
func (in inspection) details(name string, t form.Table) (lines []string) {
	add := func(title string, cells []string) {
		if len(cells) > 0 {
			lines = append(lines, "  "+name+" "+title+": "+strings.Join(cells, " "))
		}
	}
	merged := make([]string, len(t.Merged))
	for i, merge := range t.Merged {
		merged[i] = merge.Range
	}
	add(in.Text("merged", "병합"), merged)
	add(in.Text("labels", "이름 칸"), t.LabelCells)
	add(in.Text("data", "입력 칸"), t.DataCells)
	return lines
}

func (in inspection) printBlanks(part int) {
	var rows [][]string
	listed := make(map[string]bool)
	for _, b := range in.analysis.Blanks {
		id := cmp.Or(b.Series, b.ID)
		if b.Form != part || listed[id] {
			continue
		}
		listed[id] = true
		label := cmp.Or(b.Label, b.Name, b.Before)
		if wider := slices.Concat(b.RowHeaders, b.Groups); len(wider) > 0 && wider[0] != label {
			label = clip(wider[0], labelWidth-8) + " > " + label
		}
		note := cmp.Or(in.term(string(b.OffLimits)), strings.Join(b.Expects.Options, " / "), b.Expects.Skeleton, b.Expects.Unit, b.Sample)
		rows = append(rows, []string{id, in.term(string(b.Kind)), clip(label, valueWidth), clip(note, valueWidth)})
	}
	in.rows(rows, max(maxItems, 2*maxValues/len(in.analysis.Forms)), faint, faint, plain, faint)
}

// term words one of package form's constants, which are English as they stand.
func (in inspection) term(name string) string {
	return in.Text(name, cmp.Or(koreanTerms[name], name))
}

var koreanTerms = map[string]string{
	"simple": "단순", "moderate": "보통", "complex": "복잡",
	"input": "입력용", "office": "기관용", "text": "안내용",
	"pairs": "항목-값", "rows": "반복 행", "layout-only": "배치용",
	"cell": "칸", "label-in-cell": "이름과 같은 칸", "inline": "문장 속", "check": "선택", "date": "날짜", "split": "나뉜 칸",
	"row": "반복 행", "matrix": "행·열 교차", "placeholder": "예시 문구", "field": "누름틀", "prose": "서술",
	"office-use": "기관 기재란", "other-party": "상대방 기재란", "instructions": "안내문", "example": "작성 예시",
}
