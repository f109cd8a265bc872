package tools

import (
	"context"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/scan"
)

type textInput struct {
	Text string `json:"text"`
}

type detectOutput struct {
	Findings   []guard.Finding `json:"findings"`
	MaskedText string          `json:"masked_text"`
}

// DetectPII returns the guard's own tool, which needs no workspace and no approval.
func DetectPII() agent.Tool {
	tool := agent.NewTool("detect_pii", "Find personal data in a text: resident, passport, card, account and phone numbers, passwords and addresses.",
		func(_ context.Context, _ *agent.Invocation, in textInput) (detectOutput, error) {
			v := guard.Outgoing(in.Text)
			return detectOutput{v.Findings, v.MaskedText}, nil
		})
	tool.ReadOnly, tool.Unasked = true, true
	return tool
}

// A verdict is a [guard.Verdict] whose schema says what its JSON is.
type verdict struct {
	Risk    string   `json:"risk_level" jsonschema:"LOW, MEDIUM, HIGH or CRITICAL"`
	Reasons []string `json:"reasons"`
	Action  string   `json:"recommended_action"`
	Secret  bool     `json:"is_secret_recommended"`
	detectOutput
}

func verdictOf(v guard.Verdict) verdict {
	return verdict{v.Risk.String(), v.Reasons, v.Action, v.Secret, detectOutput{v.Findings, v.MaskedText}}
}

func analyzeOutgoing(_ context.Context, _ *agent.Invocation, in textInput) (verdict, error) {
	return verdictOf(guard.Outgoing(in.Text)), nil
}

func analyzeIncoming(ctx context.Context, _ *agent.Invocation, in textInput) (verdict, error) {
	v, err := scan.Scanner{}.Incoming(ctx, in.Text, false)
	return verdictOf(v), err
}

type imageInput struct {
	Path string `json:"path"`
}

type imageOutput struct {
	Risk     string          `json:"risk_level" jsonschema:"LOW, MEDIUM, HIGH or CRITICAL"`
	Reasons  []string        `json:"reasons"`
	Action   string          `json:"recommended_action"`
	Secret   bool            `json:"is_secret_recommended"`
	Findings []guard.Finding `json:"findings"`
	Notice   string          `json:"notice,omitempty"`
}

// analyzeImage leaves out the picture's text: the name on an identity card is
// nothing that the rules could mask.
func (b *toolbox) analyzeImage(ctx context.Context, _ *agent.Invocation, in imageInput) (imageOutput, error) {
	file, err := b.read(in.Path)
	if err != nil {
		return imageOutput{}, err
	}
	v, err := b.scanner.Image(ctx, file, false)
	return imageOutput{v.Risk.String(), v.Reasons, v.Action, v.Secret, v.Findings, v.Notice}, inFile(in.Path, err)
}
