package cli

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/internal/ocr"
)

// A health is how one part of the set-up stands.
type health string

const (
	healthy health = "ok"
	absent  health = "absent" // and optional
	weak    health = "warning"
	broken  health = "failed"
)

// A diagnosis is one line of the doctor's report.
type diagnosis struct {
	Check   string   `json:"check"`
	Name    string   `json:"name,omitempty"`
	Status  health   `json:"status"`
	Message string   `json:"message"`
	Notes   []string `json:"notes,omitempty"`
}

const exampleModels = `    models:
      available:
        local:
          provider: ollama   # llama.cpp, vllm, openai, gemini, anthropic
          model: NAME
          trusted: true
`

func (a *app) modelCommands() []*cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: a.Text("Show what is set up, and test it", "설정을 보여 주고 점검합니다"),
		Long: a.Text(`Check the settings, the state folder, Tesseract and each language model. A model
is sent two short requests that hold nothing of yours.

Exit status: 0 all that is set up works, 1 something does not.`,
			`설정, 상태 폴더, Tesseract, AI 모델을 점검합니다. 모델에는 내 데이터가 들어 있지 않은
짧은 요청을 두 번 보냅니다.

종료 코드: 0 설정한 것이 모두 정상, 1 문제가 있음`),
		Args: a.noSuchCommand,
		RunE: a.doctor,
	}
	cmd.Flags().BoolVar(&a.json, "json", false, a.Text("print the checks as JSON", "점검 결과를 JSON으로 출력합니다"))
	return []*cobra.Command{cmd}
}

func (a *app) doctor(cmd *cobra.Command, _ []string) error {
	var all []diagnosis
	// Each is printed when it is known, since a model may take minutes to load.
	report := func(d diagnosis) {
		if all = append(all, d); !a.json && cmd.Context().Err() == nil {
			a.printDiagnosis(d)
		}
	}
	report(a.checkSettings())
	report(a.checkHome())
	report(a.checkTesseract(cmd.Context()))
	a.checkModels(cmd.Context(), report)
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if a.json {
		if err := a.printJSON(map[string]any{"checks": all}); err != nil {
			return err
		}
	}
	if slices.ContainsFunc(all, func(d diagnosis) bool { return d.Status == broken }) {
		return failure("unhealthy", a.Text("something that is set up does not work", "설정한 것 중에 동작하지 않는 것이 있습니다"))
	}
	return nil
}

func (a *app) printDiagnosis(d diagnosis) {
	mark := map[health]struct {
		style style
		text  string
	}{
		healthy: {green, a.Text("ok  ", "정상")}, absent: {faint, a.Text("none", "없음")},
		weak: {yellow, a.Text("warn", "주의")}, broken: {red, a.Text("FAIL", "실패")},
	}[d.Status]
	title := map[string]string{
		"settings": a.Text("Settings", "설정 파일"), "home": a.Text("State folder", "상태 폴더"),
		"tesseract": "Tesseract", "model": a.Text("Model", "모델"),
	}[d.Check]
	a.out.write(a.out.paint(mark.style, mark.text) + "  " + a.out.paint(bold, strings.TrimSpace(title+" "+d.Name)) + ": " + oneLine(d.Message) + "\n")
	for _, note := range d.Notes {
		a.out.line(faint, "      "+note)
	}
	if d.Check == "model" && d.Status == absent {
		a.out.text("\n" + exampleModels)
	}
}

func (a *app) failed(d diagnosis, err error) diagnosis {
	p := a.explain(err)
	d.Status, d.Message = broken, p.message
	if len(p.hints) > 0 {
		d.Notes = append(d.Notes, p.hints[0]) // any other says to run this command
	}
	return d
}

func (a *app) checkSettings() diagnosis {
	if _, err := os.Stat(config.File()); err != nil || config.Home() == "" {
		return diagnosis{Check: "settings", Status: absent, Message: a.Format("%s does not exist, so the defaults apply", "%s 파일이 없어 기본값을 씁니다", config.File())}
	}
	return diagnosis{Check: "settings", Status: healthy, Message: config.File()}
}

// checkHome writes in the state folder or, if that is yet to be made, where it would be.
func (a *app) checkHome() diagnosis {
	d := diagnosis{Check: "home", Status: healthy, Message: config.Home()}
	hint := a.Text("set SEOGI_HOME to a folder that you can write to", "SEOGI_HOME에 쓸 수 있는 폴더를 지정해 주세요")
	if d.Message == "" {
		return a.failed(d, failure("home", a.Text("this system names no place for it", "이 시스템에는 정해진 위치가 없습니다"), hint))
	}
	dir := config.Home()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		d.Message = a.Format("%s (made when first needed)", "%s (처음 필요할 때 만듭니다)", config.Home())
	}
	probe, err := os.CreateTemp(dir, ".seogi-*")
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return a.failed(d, failure("home", config.Home()+": "+a.systemCause(cause.Err), hint))
	}
	return d
}

func (a *app) checkTesseract(ctx context.Context) diagnosis {
	d := diagnosis{Check: "tesseract", Status: healthy}
	settings, err := a.settings.Guard()
	if err == nil {
		d.Message, err = ocr.Tesseract{Program: settings.Tesseract}.Installed(ctx)
	}
	if err != nil {
		if d = a.failed(d, err); errors.Is(err, ocr.ErrNoEngine) && settings.Tesseract == "" {
			d.Status = absent
		}
	}
	return d
}

func (a *app) checkModels(ctx context.Context, report func(diagnosis)) {
	set, err := a.models()
	if err != nil {
		report(a.failed(diagnosis{Check: "model"}, err))
		return
	}
	if len(set.Names()) == 0 {
		report(diagnosis{Check: "model", Status: absent,
			Message: a.Text("none is set up; filling forms and the guard work without one", "설정된 모델이 없습니다. 양식 채우기와 개인정보 검사는 모델 없이도 됩니다"),
			Notes:   []string{a.Format("To add one, write this in %s:", "모델을 추가하려면 %s에 이렇게 적으세요.", config.File())}})
	}
	for _, name := range set.Names() {
		report(a.checkModel(ctx, set, name))
	}
}

func (a *app) checkModel(ctx context.Context, set *models.Set, name string) diagnosis {
	m := set.Settings(name)
	uses := slices.DeleteFunc(slices.Clone(config.Uses), func(use string) bool { return set.Resolve(use) != name })
	d := diagnosis{Check: "model", Name: name, Status: healthy, Notes: []string{m.Provider + ", " + m.Model + ", " + serverOf(m.URL), a.describeTrust(m)}}
	if len(uses) > 0 {
		d.Notes = append(d.Notes, a.Text("used for: ", "쓰는 곳: ")+strings.Join(uses, ", "))
	} else {
		d.Notes = append(d.Notes, a.Text("used only with --model; models.use gives it a role", "--model로 지정할 때만 씁니다. 역할은 models.use에서 정합니다"))
	}
	probe, err := set.Probe(ctx, name)
	if err != nil {
		return a.failed(d, err)
	}
	d.Message = a.Format("answered in %.1f s", "%.1f초 만에 답했습니다", probe.Took.Seconds())
	if !probe.JSON {
		d.Status, d.Notes = weak, append(d.Notes, a.Text("it did not give the JSON that was asked for", "요청한 JSON 형식으로 답하지 않았습니다"))
	}
	if !probe.Tools && !slices.Equal(uses, []string{config.UseVision}) {
		d.Status, d.Notes = weak, append(d.Notes, a.Text(
			`it did not call a tool, which the agent needs; try "tools_in_prompt: true", or a larger model`,
			`에이전트에 필요한 도구 호출을 하지 못했습니다. "tools_in_prompt: true"를 설정하거나 더 큰 모델을 써 보세요`))
	}
	return d
}

func (a *app) describeTrust(m config.Model) string {
	switch {
	case m.Trusted:
		return a.Text("trusted: may be sent free text and images", "신뢰함: 글과 이미지를 보낼 수 있습니다")
	case m.SendText:
		return a.Text("may be sent free text, but no images", "글은 보낼 수 있고 이미지는 보내지 않습니다")
	}
	return a.Text("is sent only labels, key names and types of value", "양식의 문구, 항목 이름, 값의 종류만 보냅니다")
}

// serverOf returns an address without the parts that may hold a secret.
func serverOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Scheme + "://" + parsed.Host + parsed.Path
}
