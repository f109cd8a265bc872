package admin

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v4"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/web/ui"
	"github.com/seogi/seogi/internal/work"
)

// never is a threshold that no confidence reaches.
const never = 2

// An editor is an activity, with all that it could be given.
type editor struct {
	work.Definition
	// schema is that of the result, as YAML.
	schema string
	// tools, files and models include those that the activity names and the server lacks, so that saving keeps them.
	tools  []work.Tool
	files  []string
	models []string
}

func (p *pages) activityPage(r *ui.Request) (err error) {
	e := editor{models: p.Models.Names()}
	e.Thresholds = work.DefaultThresholds
	if name := r.FormValue("name"); name != "" {
		if e.Definition, err = p.Work.Activity(r.Context(), r.User, name); err != nil {
			return err
		}
	}
	tools, toolsErr := p.Work.Tools(r.Context(), r.User)
	files, filesErr := p.sharedFiles(r.Context(), r.User)
	schema, schemaErr := yaml.Dump(e.Result)
	if err := cmp.Or(toolsErr, filesErr, schemaErr); err != nil {
		return err
	}
	if e.Result != nil {
		e.schema = string(schema)
	}
	e.tools, e.files = inPriority(tools, e.Definition), slices.Clone(e.Files)
	for _, f := range files {
		if !slices.Contains(e.files, f.Name) {
			e.files = append(e.files, f.Name)
		}
	}
	return show(r, activitiesPath, "activity.js", editorView(e))
}

// inPriority puts an activity's tools first, in its order.
func inPriority(available []work.Tool, d work.Definition) []work.Tool {
	for _, name := range d.MissingTools {
		available = append(available, work.Tool{Name: name})
	}
	rank := func(t work.Tool) int {
		if i := slices.Index(d.Tools, t.Name); i >= 0 {
			return i
		}
		return len(d.Tools)
	}
	slices.SortStableFunc(available, func(a, b work.Tool) int { return rank(a) - rank(b) })
	return available
}

func (p *pages) saveActivity(r *ui.Request) (ui.Done, error) {
	a, err := readActivity(r)
	if err != nil {
		return ui.Done{}, err
	}
	if revision := r.FormValue("revision"); revision == "" {
		_, err = p.Work.AddActivity(r.Context(), r.User, a)
	} else {
		_, err = p.Work.UpdateActivity(r.Context(), r.User, a, revision)
	}
	return ui.Done{Go: activitiesPath, Note: r.Text("Saved. It holds for new items.", "저장했습니다. 새로 맡기는 작업부터 적용됩니다.")}, err
}

func readActivity(r *ui.Request) (work.Activity, error) {
	a := work.Activity{
		Name: r.Typed("name"), Description: r.Typed("description"), Instruction: r.Typed("instruction"), Model: r.FormValue("model"),
		Tools: r.Form["tools"], Verifiers: r.Form["verifiers"], Unasked: r.Form["unasked"], Files: r.Form["files"],
	}
	if schema := r.Typed("result"); schema != "" {
		if err := yaml.Load([]byte(schema), &a.Result); err != nil {
			return a, refuse.Invalid.Because("The result's schema is not YAML or JSON: %v", "결과 형식을 읽을 수 없습니다. YAML이나 JSON으로 적어 주세요: %v", err)
		}
	}
	review, reviewErr := strconv.ParseFloat(r.Typed("review"), 64)
	automatic, automaticErr := strconv.ParseFloat(r.Typed("automatic"), 64)
	if r.FormValue("never") != "" {
		automatic, automaticErr = never, nil
	}
	if ordered := 0 < review && review <= automatic; cmp.Or(reviewErr, automaticErr) != nil || !ordered {
		return a, refuse.Invalid.Because("Thresholds are numbers over 0, and that for review is the lower.", "기준은 0보다 큰 숫자여야 하고, 검토 기준이 자동 완료 기준보다 높을 수 없습니다.")
	}
	a.Thresholds = work.Thresholds{Review: review, Automatic: automatic}
	return a, nil
}

// threshold writes one with two decimals, or with all if it has more.
func threshold(x float64) string {
	if short := strconv.FormatFloat(x, 'f', 2, 64); len(short) >= len(strconv.FormatFloat(x, 'f', -1, 64)) {
		return short
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// purposes say in Korean what the built-in tools do. Their own descriptions are in English, for the model.
var purposes = map[string]string{
	"list_files":       "작업의 파일 목록을 봅니다",
	"read_file":        "문서나 자료 파일을 읽습니다",
	"write_file":       "텍스트 파일을 씁니다",
	"inspect_form":     "양식의 빈칸을 찾습니다",
	"plan_form":        "양식을 어떻게 채울지 미리 봅니다",
	"fill_form":        "양식을 채워 새 파일로 저장합니다",
	"batch_form":       "명단의 행마다 양식을 채웁니다",
	"extract_form":     "작성된 양식에서 값을 읽어 냅니다",
	"check_form":       "제출 전에 고칠 곳을 찾습니다",
	"search_records":   "자료 파일에서 기록을 찾습니다",
	"calculate":        "정확하게 계산합니다",
	"detect_pii":       "글에서 개인정보를 찾습니다",
	"analyze_outgoing": "보내려는 글의 개인정보 위험을 판단합니다",
	"analyze_incoming": "받은 글이 피싱이나 사기인지 판단합니다",
	"analyze_image":    "이미지의 개인정보 위험을 판단합니다",
	"redact":           "개인정보를 가린 사본을 만듭니다",
}

func purposeOf(ctx context.Context, t work.Tool) string {
	if t.Outside {
		return t.Description
	}
	return ui.T(ctx, t.Description, cmp.Or(purposes[t.Name], t.Description))
}
