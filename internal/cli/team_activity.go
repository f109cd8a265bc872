package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/work"
)

func (a *app) activityCommand() *cobra.Command {
	onWork := func(run func(context.Context, *work.Service, account.User, []string) error) func(*cobra.Command, []string) error {
		return a.asOperator(func(ctx context.Context, o operator, args []string) error {
			return a.withWork(ctx, o.db, nil, func(s *work.Service) error { return run(ctx, s, o.User, args) })
		})
	}
	return a.addTenantFlag(a.group(&cobra.Command{
		Use:   "activity",
		Short: a.Text("List, load or remove the kinds of work items", "작업의 종류(업무)를 보거나 등록하고 지웁니다"),
		Long: a.Text(`An activity says what an agent is to do with a work item: its instruction, model,
tools, result and thresholds. fill and batch are built in, and need no model.`,
			`업무는 에이전트가 작업을 어떻게 처리할지 정합니다: 지시, 모델, 도구, 결과 형식, 기준값.
fill과 batch는 기본으로 들어 있고 모델이 필요 없습니다.`),
		Example: "  seogi activity load examples/activity/check-figures.yaml\n  seogi activity remove check-figures",
		RunE:    onWork(a.listActivities),
	}, &cobra.Command{
		Use: a.Text("load FILE", "load 파일"), Short: a.Text("Add or replace an activity", "업무를 등록하거나 바꿉니다"), Args: a.oneArgument,
		Long: a.Text("Add or replace the activity in a YAML file. Files that it names, and that lie\nbeside it, become the tenant's shared files of those names.",
			"YAML 파일의 업무를 등록하거나 바꿉니다. files에 적은 파일이 같은 폴더에 있으면\n테넌트의 공유 파일로 함께 올립니다."),
		RunE: onWork(a.loadActivity),
	}, &cobra.Command{
		Use: a.Text("remove NAME", "remove 이름"), Short: a.Text("Remove an activity; its items stay", "업무를 지웁니다 (이미 만든 작업은 남습니다)"), Args: a.oneArgument,
		RunE: onWork(func(ctx context.Context, s *work.Service, who account.User, args []string) error {
			err := s.DeleteActivity(ctx, who, args[0])
			if err == nil {
				a.err.line(green, a.Text("Removed.", "지웠습니다."))
			}
			return err
		}),
	}))
}

func (a *app) listActivities(ctx context.Context, s *work.Service, who account.User, _ []string) error {
	all, err := s.Activities(ctx, who)
	if err != nil {
		return err
	}
	return printList(a, all, func(d work.Definition) []string {
		a.warnOfMissing(d)
		if d.BuiltIn() {
			d.Description = a.Text("built in", "기본 제공")
		}
		return []string{d.Name, a.Format("review from %v, automatic from %v", "%v부터 검토, %v부터 자동", d.Thresholds.Review, d.Thresholds.Automatic),
			clip(d.Description, 60)}
	})
}

func (a *app) warnOfMissing(d work.Definition) {
	if len(d.MissingTools) > 0 {
		a.err.tagged(yellow, "warning", a.Format("%s runs without these tools, which are unknown, denied or not the tenant's: %s",
			"%s 업무는 다음 도구 없이 실행됩니다(없거나 금지되었거나 이 테넌트의 것이 아닙니다): %s", d.Name, strings.Join(d.MissingTools, ", ")))
	}
	if len(d.MissingFiles) > 0 {
		a.err.tagged(yellow, "warning", a.Format("%s takes no items until these files are shared: %s",
			"%s 업무는 다음 공유 파일을 올려야 작업을 받습니다: %s", d.Name, strings.Join(d.MissingFiles, ", ")))
	}
}

func (a *app) loadActivity(ctx context.Context, s *work.Service, who account.User, args []string) error {
	text, err := a.readFile(args[0])
	if err != nil {
		return err
	}
	activity, err := work.ParseActivity(text)
	if err != nil {
		return failure("bad-input", args[0]+": "+a.explain(err).message)
	}
	for _, name := range activity.Files {
		content, err := os.ReadFile(filepath.Join(filepath.Dir(args[0]), name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil {
			_, err = s.Upload(ctx, who, name, content, true)
		}
		if err != nil {
			return err
		}
		a.err.line(plain, a.Format("Shared %s.", "%s 파일을 공유했습니다.", oneLine(name)))
	}
	definition, err := s.PutActivity(ctx, who, activity)
	if err != nil {
		return err
	}
	a.err.line(green, a.Format("Loaded the activity %s.", "%s 업무를 등록했습니다.", activity.Name))
	a.warnOfMissing(definition)
	if activity.BuiltIn() {
		return nil
	}
	if _, err := a.workModel(activity.Model); err != nil {
		a.err.tagged(yellow, "warning", a.Format("its items will go to a person: %s", "이대로는 작업이 모두 사람에게 넘어갑니다: %s", a.explain(err).message))
	}
	return nil
}
