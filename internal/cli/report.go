package cli

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/source"
)

// The widths of a report's columns, and the lengths of its lists without --all.
const (
	labelWidth = 24
	valueWidth = 36
	keyWidth   = 26

	maxValues = 40
	maxItems  = 10
	maxNames  = 24
)

// A listing prints lists that stay readable however large the document is.
type listing struct {
	*app
	all bool
}

// rows prints the first rows of a table, and how many more there are.
func (l listing) rows(rows [][]string, limit int, styles ...style) {
	if l.all || len(rows) <= limit+1 {
		l.out.columns(rows, styles...)
		return
	}
	l.out.columns(rows[:limit], styles...)
	l.out.line(faint, "  "+l.more(len(rows)-limit))
}

// names prints names on as few lines as they fit, each once.
func (l listing) names(names []string) {
	counts := make(map[string]int)
	var items []string
	for _, name := range names {
		if counts[name]++; counts[name] == 1 {
			items = append(items, name)
		}
	}
	for i, name := range items {
		if counts[name] > 1 {
			items[i] = fmt.Sprintf("%s (%d)", name, counts[name])
		}
	}
	if !l.all && len(items) > maxNames+1 {
		items = append(items[:maxNames], l.more(len(items)-maxNames))
	}
	l.out.columns(wrap(items))
}

func (l listing) more(n int) string {
	return l.Format("... %d more (--all lists them)", "... 외 %d개 (모두 보려면 --all)", n)
}

func (l listing) title(name string, n int) { l.out.heading(fmt.Sprintf("%s (%d)", name, n)) }

// A fillReport tells a person what became of every key and every blank. What
// needs attention comes last, where it stays on the screen.
type fillReport struct {
	listing
	*seogi.Result
	data form.Record
}

func (r *fillReport) print(dryRun bool) {
	r.printWritten()
	r.printFinish()
	r.printUnmapped()
	r.printEmpty()
	r.printUnwritten(form.StatusSkipped, r.Text("Skipped", "건너뛴 값"), plain)
	r.printQuestions()
	r.printUnwritten(form.StatusFailed, r.Text("Failed", "쓰지 못한 값"), red)
	r.printWarnings()
	r.printMemory()
	r.printModel()

	report := r.Report
	totals := r.Format("%d written", "%d개 작성", report.Success)
	if n := len(report.Questions); n > 0 {
		totals += r.Format(", %d unsure", ", %d개 확인 필요", n)
	}
	if report.Failed > 0 {
		totals += r.Format(", %d failed", ", %d개 실패", report.Failed)
	}
	switch r.out.write("\n"); {
	case report.Output != "":
		r.out.line(green, r.Format("Saved %s: %s.", "저장했습니다: %s (%s)", report.Output, totals))
	case dryRun:
		r.out.line(bold, r.Format("Dry run, nothing saved: %s.", "미리 보기라서 저장하지 않았습니다. (%s)", totals))
	}
}

func (r *fillReport) printWritten() {
	if r.Report.Success == 0 {
		return
	}
	r.title(r.Text("Written", "채운 값"), r.Report.Success)
	slots := r.Analysis.Slots()
	byForm := make(map[int][][]string)
	for _, o := range r.Report.Outcomes {
		if o.Status != form.StatusSuccess {
			continue
		}
		value := cmp.Or(clip(o.Value, valueWidth), r.Text("(cleared)", "(지움)"))
		number := slots[o.Blank][0].Form
		byForm[number] = append(byForm[number], []string{place(o), clip(o.Label, labelWidth), value, origin(o.Keys), percent(o.Confidence)})
	}
	for _, part := range r.Analysis.Forms {
		if rows := byForm[part.Number]; len(rows) > 0 {
			r.printPart(part)
			r.rows(rows, max(maxItems, maxValues/len(byForm)), faint, plain, green, faint, faint)
		}
	}
}

// printPart names the form that the next lines are about, in a bundle.
func (r *fillReport) printPart(part form.Part) {
	if len(r.Analysis.Forms) > 1 {
		r.out.line(yellow, " "+partName(part))
	}
}

func (r *fillReport) printUnmapped() {
	if len(r.Report.Unmapped) == 0 {
		return
	}
	r.title(r.Text("Data with no place in this form", "이 양식에 자리가 없는 데이터"), len(r.Report.Unmapped))
	names := slices.Clone(r.Report.Unmapped)
	for i, key := range names {
		if source.IsUnread(key) {
			names[i] = r.Format("line %s of the notes (write it as key: value)", "메모 %s번째 줄(‘항목: 값’으로 적어 주세요)", key[1:])
		} else if !r.all {
			names[i] = withoutIndexes(key)
		}
	}
	r.names(names)
}

// withoutIndexes spells 경력[2].회사 as 경력[].회사, so that a list's column is named once.
func withoutIndexes(key string) string {
	var name strings.Builder
	for i, step := range form.SplitKey(key) {
		switch {
		case step.IsIndex():
			name.WriteString("[]")
		case i > 0:
			name.WriteString("." + step.Name)
		default:
			name.WriteString(step.Name)
		}
	}
	return name.String()
}

func (r *fillReport) printEmpty() {
	counts := make(map[form.Cause]int)
	byForm := make(map[int][]string)
	for _, empty := range r.Report.Empty {
		counts[empty.Cause]++
		name := cmp.Or(clip(empty.Label, labelWidth), r.Text("no label", "이름 없는 칸"))
		if r.all {
			name += " " + empty.At
		}
		if empty.Cause == form.CauseNoData {
			byForm[empty.Form] = append(byForm[empty.Form], name)
		}
	}
	if n := counts[form.CauseNoData]; n > 0 {
		r.title(r.Text("Blanks with no data", "데이터가 없어 비워 둔 칸"), n)
	}
	for _, part := range r.Analysis.Forms {
		if names := byForm[part.Number]; len(names) > 0 {
			r.printPart(part)
			r.names(names)
		}
	}
	var others []string
	count := func(cause form.Cause, english, korean string) {
		if counts[cause] > 0 {
			others = append(others, r.Format(english, korean, counts[cause]))
		}
	}
	count(form.CauseSpareRow, "%d in spare rows", "남는 행 %d칸")
	count(form.CauseOffLimits, "%d not yours to fill", "작성자가 쓰지 않는 칸 %d개")
	count(form.CauseOtherForm, "%d in other forms", "다른 서식의 칸 %d개")
	if len(others) > 0 {
		r.out.write("\n")
		r.out.line(faint, r.Text("Blanks left alone: ", "그대로 둔 칸: ")+strings.Join(others, ", "))
	}
}

func (r *fillReport) printUnwritten(status form.Status, title string, s style) {
	var rows [][]string
	for _, o := range r.Report.Outcomes {
		if o.Status == status {
			rows = append(rows, []string{place(o), clip(o.Label, labelWidth), o.Message})
		}
	}
	if len(rows) > 0 {
		r.title(title, len(rows))
		r.rows(rows, maxItems, faint, plain, s)
	}
}

func (r *fillReport) printQuestions() {
	var rows [][]string
	for _, q := range r.Report.Questions {
		at, _, _ := strings.Cut(q.Blank, "#")
		row := []string{at, clip(q.Label, labelWidth)}
		if len(q.Candidates) > 0 {
			best := q.Candidates[0]
			values := make([]string, len(best.Keys))
			for i, key := range best.Keys {
				values[i], _ = r.data.Get(key)
			}
			if best.Value != nil {
				values = []string{*best.Value}
			}
			row = append(row, clip(strings.Join(values, ", "), valueWidth-1)+"?", origin(best.Keys), percent(best.Confidence))
		}
		rows = append(rows, row)
	}
	if len(rows) > 0 {
		r.title(r.Text("Unsure, so left out", "확실하지 않아 비워 둔 칸"), len(rows))
		r.rows(rows, maxItems, faint, plain, yellow, faint, faint)
	}
}

func (r *fillReport) printWarnings() {
	var rows [][]string
	for _, warning := range r.Envelope.Warnings {
		if warning.Code != "open-questions" { // those have a list of their own
			rows = append(rows, []string{warning.At, warning.Message})
		}
	}
	if len(rows) > 0 {
		r.title(r.Text("Worth a look", "확인해 볼 곳"), len(rows))
		r.rows(rows, maxItems, faint, yellow)
	}
}

func (r *fillReport) printMemory() {
	var recalled, learned int
	for _, agent := range r.Report.Agents {
		if counts, ok := agent.Data.(map[string]int); ok && agent.Agent == "memory" {
			// A second try recalls the same values again.
			recalled, learned = max(recalled, counts["recalled"]), learned+counts["learned"]
		}
	}
	if recalled+learned > 0 {
		r.out.write("\n")
		r.out.line(faint, r.Format(`Memory: %d recalled, %d learned. "seogi memory" lists and forgets.`,
			`기억해 둔 답 %d개를 썼고 %d개를 새로 기억했습니다. 보거나 지우려면 "seogi memory"`, recalled, learned))
	}
}

// place is where a person finds the value in the filled document.
func place(o form.Outcome) string {
	if len(o.Places) > 0 {
		return o.Places[0]
	}
	return cmp.Or(o.At, o.Blank)
}

func origin(keys []string) string {
	if len(keys) == 0 {
		return ""
	}
	return "<- " + clip(strings.Join(keys, " + "), keyWidth)
}

// percent rounds down, so that only certainty reads as 100%.
func percent(confidence float64) string {
	return fmt.Sprintf("%3.0f%%", math.Floor(confidence*100+1e-9))
}

func partName(part form.Part) string {
	return fmt.Sprintf("%d. %s", part.Number, clip(part.Annex+" "+part.Title, 70))
}
