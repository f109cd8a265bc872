package admin

import (
	"context"
	"errors"
	"slices"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
	"github.com/seogi/seogi/llm"
)

// A model is what a tenant may know of one of the operator's: neither its address nor its key.
type model struct {
	name, provider, model string
	trusted, takesText    bool
	uses                  []string
}

func (p *pages) modelsPage(r *ui.Request) error {
	activities, err := p.Work.Activities(r.Context(), r.User)
	if err != nil {
		return err
	}
	var all []model
	for _, name := range p.Models.Names() {
		settings := p.Models.Settings(name)
		m := model{name: name, provider: settings.Provider, model: settings.Model, trusted: settings.Trusted, takesText: settings.SendText}
		for _, use := range []string{config.UseAgent, config.UseFill, config.UseGuard, config.UseVision} {
			if p.Models.Resolve(use) == name {
				m.uses = append(m.uses, useName(r.Context(), use))
			}
		}
		all = append(all, m)
	}
	return show(r, "/admin/models", "", modelsView(all, p.Models.Names(), slices.DeleteFunc(activities, work.Definition.BuiltIn)))
}

func useName(ctx context.Context, use string) string {
	switch use {
	case config.UseAgent:
		return ui.T(ctx, "the agent", "에이전트")
	case config.UseFill:
		return ui.T(ctx, "filling forms", "양식 채우기")
	case config.UseGuard:
		return ui.T(ctx, "the guard", "개인정보 검사")
	}
	return ui.T(ctx, "reading images", "이미지 읽기")
}

func (p *pages) checkModel(name string) error {
	if !slices.Contains(p.Models.Names(), name) {
		return refuse.NotFound.Because("The server has no such model.", "이 서버에 없는 모델입니다.")
	}
	return nil
}

func (p *pages) testModel(r *ui.Request) (ui.Done, error) {
	name := r.FormValue("model")
	if err := p.checkModel(name); err != nil {
		return ui.Done{}, err
	}
	if !p.probes.Allow() {
		return ui.Done{}, refuse.TooMany.Because("Models have been tested too often. Wait a minute.", "연결 시험을 너무 자주 했습니다. 1분 뒤에 다시 해 주세요.")
	}
	probe, err := p.Models.Probe(r.Context(), name)
	if _, ok := errors.AsType[*llm.Error](err); ok {
		english, _ := refuse.Explain(err, locale.English)
		korean, _ := refuse.Explain(err, locale.Korean)
		err = refuse.Invalid.Because("%[1]s", "%[2]s", english, korean)
	}
	if err != nil {
		return ui.Done{}, err
	}
	if !probe.JSON || !probe.Tools {
		return ui.Done{}, refuse.Invalid.Because("It answers, but failed to keep to a schema or to call a tool. An activity needs both.",
			"응답은 하지만 정해진 형식을 지키거나 도구를 호출하지 못했습니다. 업무에 쓰려면 둘 다 되어야 합니다.")
	}
	return ui.Done{Stay: true, Note: r.Format("It answered in %.1f s, kept to a schema and called a tool.",
		"%.1f초 만에 답했고, 결과 형식과 도구 호출도 정상입니다.", probe.Took.Seconds())}, nil
}

func (p *pages) assignModel(r *ui.Request) (ui.Done, error) {
	d, err := p.Work.Activity(r.Context(), r.User, r.FormValue("activity"))
	revision := d.Revision()
	if d.Model = r.FormValue("model"); err == nil && d.Model != "" {
		err = p.checkModel(d.Model)
	}
	if err == nil {
		_, err = p.Work.UpdateActivity(r.Context(), r.User, d.Activity, revision)
	}
	return ui.Done{Note: r.Text("Saved. It holds for new items.", "저장했습니다. 새로 맡기는 작업부터 적용됩니다.")}, err
}
