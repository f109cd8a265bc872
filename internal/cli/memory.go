package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/memory"
)

// formIDLength is how much of a fingerprint names a form.
const formIDLength = 10

func (a *app) addMemoryFlag(cmd *cobra.Command, off *bool) {
	cmd.Flags().BoolVar(off, "no-memory", false, a.Text("neither use nor add to remembered answers", "기억해 둔 답을 쓰지 않고, 새로 기억하지도 않습니다"))
}

func memoryFolder(off bool) string {
	if off {
		return ""
	}
	return config.Memory()
}

func (a *app) memoryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "memory",
		Short: a.Text("List or forget remembered answers", "기억해 둔 답을 보거나 지웁니다"),
		Long: a.Text(`List the answers and corrections that seogi remembers. It keeps which key goes
into which blank, and never a value.`,
			`seogi가 기억하는 답과 고친 내용을 보여 줍니다. 어느 칸에 어느 항목을 쓰는지만
기억하고, 값은 기억하지 않습니다.`),
		Example: "  seogi memory\n  seogi memory forget 신청서.hwp\n  seogi memory forget --all",
		Args:    a.noSuchCommand,
		RunE:    a.listMemory,

		SuggestionsMinimumDistance: 2,
	}
	list := &cobra.Command{Use: "list", Short: a.Text("List them", "목록을 봅니다"), Long: cmd.Long, Args: a.noSuchCommand, RunE: a.listMemory}
	for _, c := range []*cobra.Command{cmd, list} {
		c.Flags().BoolVar(&a.json, "json", false, a.Text("print the list as JSON", "목록을 JSON으로 출력합니다"))
	}
	cmd.AddCommand(list, a.forgetCommand())
	return cmd
}

func (a *app) listMemory(*cobra.Command, []string) error {
	lessons, unreadable, err := memory.Store{Dir: config.Memory()}.List()
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(map[string]any{"lessons": append([]memory.Lesson{}, lessons...), "unreadable": append([]string{}, unreadable...)})
	}
	if len(lessons) == 0 {
		a.out.line(plain, a.Text("Nothing is remembered.", "기억해 둔 것이 없습니다."))
	}
	rows := make(map[string][][]string)
	for _, l := range slices.Backward(lessons) {
		at, _, _ := strings.Cut(l.Blank, "#")
		reach := ""
		if l.Alias {
			reach = a.Text("other forms too", "다른 양식에도 적용")
		}
		rows[l.Form] = append(rows[l.Form],
			[]string{l.ID, at, clip(a.spell(l.Label), labelWidth), a.describeLesson(l), l.Learned.Local().Format(time.DateOnly), reach})
	}
	for _, l := range lessons {
		if rows[l.Form] != nil {
			a.out.heading(formID(l.Form) + "  " + clip(a.spell(l.Title), 70))
			a.out.columns(rows[l.Form], faint, faint, plain, green, faint, faint)
			delete(rows, l.Form)
		}
	}
	if len(unreadable) > 0 {
		a.err.tagged(yellow, "warning", a.Format(`damaged, or from a newer seogi; to remove: seogi memory forget %s`,
			`손상되었거나 더 새로운 seogi가 만든 기억이 있습니다. 지우려면: seogi memory forget %s`, strings.Join(unreadable, " ")))
	}
	return nil
}

func formID(fingerprint string) string { return fingerprint[:min(len(fingerprint), formIDLength)] }

func (a *app) spell(name memory.Name) string {
	if name.IsHidden() {
		return a.Text("(hidden)", "(가림)")
	}
	return name.Text
}

func (a *app) describeLesson(l memory.Lesson) string {
	switch l.Action {
	case memory.Skip:
		return a.Text("left empty", "비워 둠")
	case memory.Clear:
		return a.Text("sample cleared", "예시 지움")
	case memory.Type:
		return a.Text("typed; value not kept", "직접 입력 (값은 기억 안 함)")
	}
	keys := make([]string, len(l.Keys))
	for i, key := range l.Keys {
		keys[i] = a.spell(key)
	}
	return origin(keys)
}

func (a *app) forgetCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   a.Text("forget ID|FORM...", "forget 번호|양식..."),
		Short: a.Text("Forget one answer, those of a form, or all", "답 하나, 한 양식의 답, 또는 전부를 지웁니다"),
		Long: a.Text(`Forget an answer by the id that "seogi memory" shows, or all those of a form by
its id or its blank file. What was forgotten is asked about again.`,
			`"seogi memory"에 나오는 번호로 답 하나를 지우거나, 양식의 번호나 빈 양식 파일로 그
양식의 답을 모두 지웁니다. 지운 것은 다음에 다시 물어봅니다.`),
		ValidArgsFunction: offerForms,
		RunE: func(cmd *cobra.Command, args []string) error {
			if all == (len(args) > 0) {
				return a.misuse(cmd, a.Text("give either ids and forms, or --all", "지울 번호나 양식 파일, 또는 --all 중 한쪽만 지정해 주세요"))
			}
			return a.forget(cmd, args)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, a.Text("forget everything", "모두 지웁니다"))
	return cmd
}

// forget removes what the arguments name, or everything if there are none.
func (a *app) forget(cmd *cobra.Command, args []string) error {
	ids := make([]string, len(args))
	for i, arg := range args {
		ids[i] = arg
		if !hasFormExtension(arg) {
			continue
		}
		document, err := a.readFile(arg)
		if err != nil {
			return err
		}
		analysis, err := seogi.Analyze(cmd.Context(), document, nil)
		if err != nil {
			return about(arg, err)
		}
		ids[i] = analysis.Fingerprint
	}
	matched := make([]bool, len(args))
	removed, err := memory.Store{Dir: config.Memory()}.Forget(func(lesson, form string) bool {
		picked := len(args) == 0
		for i, id := range ids {
			if id == lesson || id == form || id == formID(form) {
				picked, matched[i] = true, true
			}
		}
		return picked
	})
	if err != nil {
		return err
	}
	a.out.line(plain, a.Format("Forgotten: %d.", "%d개를 지웠습니다.", removed))
	if i := slices.Index(matched, false); i >= 0 {
		return failure("not-remembered", a.Format("%s: nothing is remembered for this", "%s: 해당하는 기억이 없습니다", args[i]),
			a.Text(`"seogi memory" lists the ids`, `번호는 "seogi memory"로 볼 수 있습니다`))
	}
	return nil
}
