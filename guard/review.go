package guard

import (
	"context"
	"slices"
	"strings"
)

// A Reviewer gives a second opinion on what the rules made of a message.
type Reviewer interface {
	Review(ctx context.Context, c Case) (Opinion, error)
}

// A Case is what a [Reviewer] is shown.
type Case struct {
	// Text is the message as written. A reviewer that asks a model hides it in
	// a [Vault] first.
	Text     string
	Incoming bool    // the message was received, so the question is whether it is a scam
	Verdict  Verdict // of the rules
}

// An Opinion is a [Reviewer]'s answer. The zero value agrees with the rules.
type Opinion struct {
	Add     []Claim  // values that the rules missed
	Clear   []int    // false alarms, as indexes into the verdict's findings
	Risk    Risk     // raises the verdict's risk, and never lowers it
	Reasons []string // in Korean
}

// A Claim names a value by its text, since models cannot count offsets. Every
// occurrence becomes a finding, and a value that is not in the text is ignored.
type Claim struct {
	Type  Type   `json:"type"`
	Value string `json:"value"`
}

// Review amends v, the verdict of the rules on text, with r's opinion. The
// reviewer can add findings, reasons and risk, but can clear only findings that
// are not sure, so a message that talks a model round still cannot hide a
// resident number. If r is nil or fails, the verdict stands and its Notice says
// so.
func Review(ctx context.Context, r Reviewer, text string, v Verdict) Verdict {
	if r == nil {
		v.Notice = "AI 검토가 설정되어 있지 않아 규칙만으로 판단했습니다."
		return v
	}
	shown := v
	shown.Findings, shown.Reasons = slices.Clone(v.Findings), slices.Clone(v.Reasons)
	opinion, err := r.Review(ctx, Case{Text: text, Incoming: v.incoming, Verdict: shown})
	if err != nil {
		// The error stays out of the notice, since it may quote the text.
		v.Notice = "AI 검토에 실패하여 규칙만으로 판단했습니다."
		return v
	}

	amended := Judge(text, opinion.amend(text, v.Findings))
	if v.incoming {
		amended.incoming, amended.Risk, amended.Reasons = true, v.Risk, append([]string{}, v.Reasons...)
	}
	amended.Risk = max(amended.Risk, min(opinion.Risk, Critical))
	for _, reason := range opinion.Reasons {
		for _, f := range amended.Findings {
			reason = strings.ReplaceAll(reason, text[f.Start:f.End], f.Masked)
		}
		if reason = strings.TrimSpace(reason); reason != "" && !slices.Contains(amended.Reasons, reason) {
			amended.Reasons = append(amended.Reasons, reason)
		}
	}
	amended.recommend()
	return amended
}

func (o Opinion) amend(text string, findings []Finding) []Finding {
	var kept []Finding
	for i, f := range findings {
		if f.Sure || !slices.Contains(o.Clear, i) {
			kept = append(kept, f)
		}
	}
	for _, c := range o.Add {
		value := strings.TrimSpace(strings.ToValidUTF8(c.Value, ""))
		for end := 0; value != ""; {
			i := strings.Index(text[end:], value)
			if i < 0 {
				break
			}
			end += i + len(value)
			kept = append(kept, Finding{Type: c.Type.traits().typ, Start: end - len(value), End: end})
		}
	}
	return settle(text, kept)
}
