package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/assist"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/markdown"
	"github.com/seogi/seogi/internal/source"
	"github.com/seogi/seogi/llm"
)

// largestMaterial leaves room for a request within the library's limit.
const largestMaterial = 900 << 10

// modelFlags are the flags by which a model helps to fill one form.
type modelFlags struct {
	modelName, request string
	draft, material    []string
}

func (a *app) addFillModelFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "model", "", a.Text(
		"ask the model of this `name` about what the rules leave open; none asks no model",
		"규칙으로 못 채운 칸을 이 `이름`의 모델에 묻습니다 (none이면 묻지 않음)"))
}

func (a *app) addModelFlags(cmd *cobra.Command, f *modelFlags) {
	a.addFillModelFlag(cmd, &f.modelName)
	flags := cmd.Flags()
	flags.StringVar(&f.request, "request", "",
		a.Text("say in `words` which forms to fill, and what to set, leave or draft", "어느 서식을 채우고 무엇을 넣거나 비울지 `말`로 요청합니다"))
	flags.StringArrayVar(&f.draft, "draft", nil,
		a.Text("have the model draft this `box`, for your review: words of its label, or all", "이 `칸`에 쓸 글의 초안을 받아 검토합니다 (칸 이름의 낱말, 또는 all)"))
	flags.StringArrayVar(&f.material, "material", nil, a.Text("draft from this `file`: text, HWP or HWPX", "초안의 바탕이 될 `파일` (텍스트, HWP, HWPX)"))
}

// fillModel returns the model that helps to fill forms: the named one, or else
// that of the settings. It is nil if there is none.
func (a *app) fillModel(name string) (*llm.Guarded, error) {
	if name == config.NoModel {
		return nil, nil
	}
	set, err := a.models()
	if err != nil || name == "" && set.Resolve(config.UseFill) == "" {
		return nil, err
	}
	return set.Get(cmp.Or(name, config.UseFill))
}

func (a *app) readModelFlags(cmd *cobra.Command, f modelFlags, opts *seogi.Options) (err error) {
	if f.request == "" && len(f.draft) == 0 {
		if len(f.material) > 0 {
			return a.misuse(cmd, a.Text("--material is what to draft from; name the boxes with --draft", "--material은 초안의 바탕 자료입니다. 초안을 쓸 칸을 --draft로 지정해 주세요"))
		}
		opts.Model, err = a.fillModel(f.modelName)
		return err
	}
	if opts.Model, err = a.model(cmp.Or(f.modelName, config.UseFill)); err != nil {
		return err
	}
	opts.Request, opts.Draft = f.request, f.draft
	for _, path := range f.material {
		text, err := a.readMaterial(path)
		if err != nil {
			return err
		}
		if opts.Material += text + "\n"; len(opts.Material) > largestMaterial {
			return failure("bad-input", a.Format("%s: the material is over 900 KiB; give the parts that matter", "%s: 자료가 900 KiB를 넘습니다. 필요한 부분만 주세요", path))
		}
	}
	return nil
}

func (a *app) readMaterial(path string) (string, error) {
	content, err := a.readFile(path)
	if err != nil {
		return "", err
	}
	if source.IsDocument(content) {
		doc, err := hwp.Parse(content)
		if err != nil {
			return "", about(path, err)
		}
		return markdown.Render(doc), nil
	}
	text, err := source.Decode(content)
	if err != nil {
		return "", failure("bad-input", a.Format("%s: give the material as text, HWP or HWPX", "%s: 자료는 텍스트, HWP, HWPX 파일로 주세요", path))
	}
	return text, nil
}

func (r *fillReport) printModel() {
	var spent assist.Spent
	for _, agent := range r.Report.Agents {
		if s, ok := agent.Data.(assist.Spent); ok {
			spent = s
		}
	}
	if spent.Requests > 0 {
		r.out.write("\n")
		r.out.line(faint, r.Format("Model: %d requests, %d tokens. Its choices have a confidence of 85%% or less; look them over.",
			"모델에 %d번 묻고 토큰 %d개를 썼습니다. 모델이 고른 값은 확신도가 85%% 이하이니 한번 살펴보세요.", spent.Requests, spent.Tokens.Total()))
	}
}

// showDraft prints a draft whole, since it is approved by its number.
func (p *prompter) showDraft(q seogi.Question) {
	if len(q.Candidates) == 0 || q.Candidates[0].Entry.Value == nil || clip(q.Candidates[0].Value, valueWidth) == q.Candidates[0].Value {
		return
	}
	p.err.line(yellow, "  1) "+q.Candidates[0].Entry.Reason)
	for line := range strings.Lines(q.Candidates[0].Value) {
		p.err.line(plain, "  | "+strings.TrimRight(line, "\r\n"))
	}
}
