package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/korean"
)

// A progressBar is the status line of a batch.
type progressBar struct{ *statusLine }

func (b progressBar) show(p seogi.Progress) {
	const length = 30
	if p.Total == 0 {
		b.statusLine.show(p)
		return
	}
	if !b.err.terminal || time.Now().Before(b.next) && (p.Done < p.Total || b.width == 0) {
		return
	}
	filled := length * p.Done / p.Total
	text := fmt.Sprintf("[%s%s] %d/%d", strings.Repeat("#", filled), strings.Repeat("-", length-filled), p.Done, p.Total)
	b.clear()
	b.err.write(text)
	b.width, b.next = korean.Width(text), time.Now().Add(redrawPeriod)
}

// A batchReport tells what went where, and which rows need attention.
type batchReport struct {
	listing
	*seogi.BatchResult
	// preview is set in a dry run, which has no rows otherwise.
	preview                          *seogi.BatchPreview
	dir                              string
	written, resumed, warned, failed int
}

func newBatchReport(l listing, result *seogi.BatchResult, dir string, unread []string) *batchReport {
	r := &batchReport{listing: l, BatchResult: result, dir: dir}
	if len(unread) > 0 {
		r.Warnings = append(r.Warnings, form.Notice{Code: "unread-sheets", Message: r.Format(
			"no rows were taken from: %s", "다음 시트나 표는 읽지 않았습니다: %s", strings.Join(unread, ", "))})
	}
	for _, row := range result.Rows {
		if row.File != "" {
			r.written++
		}
		if row.Resumed {
			r.resumed++
		}
		switch row.Status {
		case form.StatusWarning:
			r.warned++
		case form.StatusFailed:
			r.failed++
		}
	}
	return r
}

func (r *batchReport) print(verdict *problem) error {
	if r.json && r.preview != nil {
		return r.printJSON(r.Plan)
	}
	if r.json {
		return r.printJSON(r.envelope(verdict))
	}
	r.printPlan()
	r.printPreview()
	r.printRows(form.StatusWarning, r.Text("Rows with warnings", "주의할 점이 있는 행"), r.warned, yellow)
	r.printRows(form.StatusFailed, r.Text("Rows without a file", "만들지 못한 행"), r.failed, red)
	r.out.write("\n")
	for _, warning := range r.Warnings {
		r.out.line(yellow, warning.Message)
	}
	r.printSummary()
	return nil
}

func (r *batchReport) envelope(verdict *problem) form.Envelope {
	e := envelope.New("supervisor", r.started, r.BatchResult, nil, r.Warnings)
	if r.warned+r.failed+len(r.Plan.Questions) > 0 {
		e.Status = form.StatusWarning
	}
	if verdict != nil {
		e.Errors = append(e.Errors, form.Notice{Code: verdict.code, Message: verdict.message})
		if verdict.status == exitFailed || r.written == 0 {
			e.Status = form.StatusFailed
		}
	}
	return e
}

func (r *batchReport) printPlan() {
	var placed [][]string
	for _, e := range r.Plan.Entries {
		at, _, _ := strings.Cut(e.Blank, "#")
		placed = append(placed, []string{at, clip(e.Label, labelWidth), "← " + clip(r.sourceOf(e), valueWidth)})
	}
	if len(placed) > 0 {
		r.title(r.Text("In every document", "문서마다 채운 칸"), len(placed))
		r.rows(placed, maxValues, faint, plain, plain)
	}
	if len(r.Plan.Unmapped) > 0 {
		r.title(r.Text("Data with no place", "넣을 곳이 없는 데이터"), len(r.Plan.Unmapped))
		r.names(r.Plan.Unmapped)
	}
	var unsure [][]string
	for _, q := range r.Plan.Questions {
		if len(q.Candidates) > 0 {
			unsure = append(unsure, []string{clip(q.Label, labelWidth), "← " + clip(r.sourceOf(q.Candidates[0]), valueWidth) + " ?"})
		}
	}
	if len(unsure) > 0 {
		r.title(r.Text("Unsure, so left out", "확실하지 않아 비워 둔 칸"), len(unsure))
		r.rows(unsure, maxItems, yellow)
	}
	if len(unsure) > 0 && r.preview == nil {
		r.out.line(faint, r.Text("  To be asked, run it in a terminal with --replace and without --yes.", "  터미널에서 --yes 없이 --replace를 더해 실행하면 질문에 답할 수 있습니다."))
	}
}

func (r *batchReport) printPreview() {
	if r.preview == nil {
		return
	}
	for _, row := range r.preview.Rows {
		r.out.heading(r.rowNumbers([]int{row.Line}) + ": " + cmp.Or(row.File, r.Text("no file", "만들지 못함")))
		var values [][]string
		if row.Document != nil {
			for _, o := range row.Report.Outcomes {
				if o.Status == form.StatusSuccess {
					values = append(values, []string{clip(o.Label, labelWidth), clip(o.Value, valueWidth)})
				}
			}
		}
		r.rows(values, maxItems, plain, green)
		for _, notice := range row.Notices {
			r.out.line(yellow, "  "+notice.Message)
		}
	}
}

func (r *batchReport) sourceOf(e form.Entry) string {
	if e.Value != nil {
		return `"` + *e.Value + `"`
	}
	return strings.Join(e.Keys, ", ")
}

// printRows prints each notice once, with the rows that have it.
func (r *batchReport) printRows(status form.Status, title string, count int, s style) {
	if count == 0 {
		return
	}
	var messages []string
	lines := make(map[string][]int)
	for _, row := range r.Rows {
		for _, notice := range row.Notices {
			if row.Status != status {
				break
			}
			if lines[notice.Message] == nil {
				messages = append(messages, notice.Message)
			}
			lines[notice.Message] = append(lines[notice.Message], row.Line)
		}
	}
	var table [][]string
	for _, message := range messages {
		table = append(table, []string{r.rowNumbers(slices.Compact(lines[message])), message})
	}
	r.title(title, count)
	r.rows(table, maxItems, s, plain)
}

func (r *batchReport) rowNumbers(lines []int) string {
	const most = 3
	first := strings.ReplaceAll(strings.Trim(fmt.Sprint(lines[:min(len(lines), most)]), "[]"), " ", ", ")
	if len(lines) > most {
		return r.Format("row %s and %d more", "%s행 외 %d개", first, len(lines)-most)
	}
	return r.Format("row %s", "%s행", first)
}

func (r *batchReport) printSummary() {
	if r.preview != nil {
		r.out.line(bold, r.Format("Dry run, nothing saved. Rows in the sheet: %d.", "미리 보기라서 저장하지 않았습니다. (명단 %d행)", r.preview.Count))
	}
	if len(r.Rows) == 0 {
		return
	}
	summary := r.Format("%d of %d rows have their file in %s", "%[2]d행 중 %[1]d행의 문서가 %[3]s 폴더에 있습니다", r.written, len(r.Rows), r.dir)
	if r.resumed > 0 {
		summary += r.Format(" (%d from an earlier run)", " (%d개는 전에 만든 것)", r.resumed)
	}
	r.out.line(bold, summary)
	if r.Merged != "" {
		r.out.line(plain, r.Format("For printing: %s", "인쇄용 문서: %s", r.Merged))
	}
	if r.Ledger != "" {
		r.out.line(plain, r.Format("Ledger: %s", "작업 대장: %s", r.Ledger))
	}
}
