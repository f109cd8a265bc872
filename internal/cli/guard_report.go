package cli

import (
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/scan"
)

func riskStyle(risk guard.Risk) style {
	return [...]style{guard.Low: green, guard.Medium: yellow, guard.High: red, guard.Critical: red}[risk]
}

// printVerdict prints the verdict on one text.
func (c *guardCommand) printVerdict(r *scan.Report) {
	advice := c.Text("no personal data was found", "개인정보를 찾지 못했습니다")
	switch {
	case c.incoming:
		advice = r.Action
	case r.Secret:
		advice = c.Text("a secret send is recommended", r.Action)
	case len(r.Findings) > 0:
		advice = c.Text("it may be sent as it is", "그대로 보내도 됩니다")
	}
	c.out.tagged(riskStyle(r.Risk), r.Risk.String(), advice)
	if c.incoming || c.useAI { // otherwise they only repeat the findings
		for _, reason := range r.Reasons {
			c.out.line(plain, "  "+reason)
		}
	}
	c.printDetails(r)
}

func (c *guardCommand) printDetails(r *scan.Report) {
	c.printFindings(r.Findings)
	c.printGaps(r.Uninspected)
	if r.Notice != "" {
		c.out.line(yellow, "  "+r.Notice)
	}
}

func (c *guardCommand) printFiles(files []*scannedFile) {
	var unread [][]string
	holding := 0
	for _, f := range files {
		switch {
		case f.err != nil:
			unread = append(unread, []string{f.File, f.Error})
			continue
		case len(f.Findings) > 0:
			holding++
		case len(f.Uninspected) == 0 && f.Notice == "" && !c.all:
			continue
		}
		c.out.tagged(riskStyle(f.Risk), f.Risk.String(), f.File)
		c.printDetails(f.Report)
		c.out.write("\n")
	}
	if len(unread) > 0 {
		c.out.line(yellow, c.Format("Not inspected (%d)", "검사하지 못한 파일 (%d)", len(unread)))
		c.rows(unread, maxItems, plain, faint)
		c.out.write("\n")
	}
	c.out.line(bold, c.Format("Files inspected: %d. With personal data: %d.", "파일 %d개를 검사했고, %d개에서 개인정보를 찾았습니다.", len(files)-len(unread), holding))
}

func (l listing) printFindings(findings []scan.Finding) {
	const limit, valueWidth, labelWidth = 30, 44, 24
	rows := make([][]string, len(findings))
	for i, f := range findings {
		note := clip(f.Label, labelWidth)
		switch {
		case f.Picture:
			note = l.Text("(in a picture)", "(그림 속)")
		case f.Hidden:
			note = l.Text("(not shown on the page)", "(화면에 보이지 않음)")
		}
		rows[i] = []string{f.Place, f.Type.Risk().String(), l.Text(string(f.Type), f.Type.Korean()), clip(f.Masked, valueWidth), note}
	}
	l.rows(rows, limit, faint, plain, plain, bold, faint)
}

func (l listing) printGaps(gaps []scan.Gap) {
	if len(gaps) == 0 {
		return
	}
	rows := make([][]string, len(gaps))
	for i, gap := range gaps {
		rows[i] = []string{"  " + gap.Part, gap.Cause.Message(l.Language)}
	}
	l.out.line(yellow, l.Format("  Not inspected (%d)", "  검사하지 못한 부분 (%d)", len(gaps)))
	l.rows(rows, maxItems, plain, faint)
}
