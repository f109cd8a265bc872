package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// hancomNotice is the sentence that the licence of the format's specification
// asks for, word for word, in a product's help.
const hancomNotice = "본 제품은 한글과컴퓨터의 \u1112\u119e\u11ab글 문서 파일(.hwp) 공개 문서를 참고하여 개발하였습니다."

// localizeHelp replaces all of cobra's own wording, which is English only.
func (a *app) localizeHelp(root *cobra.Command) {
	root.PersistentFlags().BoolP("help", "h", false, a.Text("show this help", "도움말을 봅니다"))
	root.Flags().Bool("version", false, a.Text("show the version", "버전을 봅니다"))
	root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { a.printHelp(cmd) })
	root.SetFlagErrorFunc(a.badFlag)
	root.SetHelpCommand(&cobra.Command{
		Use:   a.Text("help [COMMAND]", "help [명령]"),
		Short: a.Text("Show the help for a command", "명령의 도움말을 봅니다"),
		RunE: func(_ *cobra.Command, args []string) error {
			cmd, _, err := root.Find(args)
			if err != nil || cmd == root && len(args) > 0 {
				return a.noSuchCommand(root, args)
			}
			return cmd.Help()
		},
	})
}

func (a *app) printHelp(cmd *cobra.Command) {
	a.out.text(cmd.Long + "\n")
	a.out.heading(a.Text("Usage:", "사용법:"))
	if cmd.HasParent() {
		a.out.line(plain, "  "+a.usage(cmd))
	}
	if cmd.HasSubCommands() {
		a.out.line(plain, "  "+cmd.CommandPath()+a.Text(" COMMAND [flags]", " 명령 [옵션]"))
		a.out.heading(a.Text("Commands:", "명령:"))
		var rows [][]string
		for _, sub := range cmd.Commands() {
			if !sub.Hidden {
				rows = append(rows, []string{sub.Name(), sub.Short})
			}
		}
		a.out.columns(rows)
	}
	if cmd.Example != "" {
		a.out.heading(a.Text("Examples:", "예:"))
		a.out.text(cmd.Example + "\n")
	}
	a.out.heading(a.Text("Flags:", "옵션:"))
	a.out.columns(append(flagRows(cmd.LocalFlags()), flagRows(cmd.InheritedFlags())...))
	if !cmd.HasParent() {
		a.out.text("\n" + hancomNotice + "\n")
	}
}

func (a *app) usage(cmd *cobra.Command) string {
	return cmd.Parent().CommandPath() + " " + cmd.Use + a.Text(" [flags]", " [옵션]")
}

func flagRows(flags *pflag.FlagSet) (rows [][]string) {
	flags.VisitAll(func(flag *pflag.Flag) {
		short := "    "
		if flag.Shorthand != "" {
			short = "-" + flag.Shorthand + ", "
		}
		value, usage := pflag.UnquoteUsage(flag)
		rows = append(rows, []string{short + "--" + flag.Name + " " + strings.ToUpper(value), usage})
	})
	return rows
}

// misuse is a command line that makes no sense.
func (a *app) misuse(cmd *cobra.Command, message string, hints ...string) error {
	help := a.Format(`run "%s --help" for usage`, `사용법은 "%s --help"로 볼 수 있습니다`, cmd.CommandPath())
	return &problem{status: exitUsage, code: "usage", message: message, hints: append(hints, help)}
}

func (a *app) noSuchCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var hints []string
	for _, name := range root.SuggestionsFor(args[0]) {
		hints = append(hints, a.Format(`did you mean "%s %s"?`, `혹시 "%s %s" 명령을 찾으셨나요?`, root.CommandPath(), name))
	}
	if hasFormExtension(args[0]) {
		hints = append(hints, a.Format(`to fill it, run "seogi fill %s DATA"`, `이 양식을 채우려면 "seogi fill %s 데이터파일"을 실행하세요`, args[0]))
	}
	return a.misuse(root, a.Format("there is no command %q", "없는 명령입니다: %s", args[0]), hints...)
}

func (a *app) badFlag(cmd *cobra.Command, err error) error {
	message := a.Format("%s", "옵션이 올바르지 않습니다: %s", err)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		dashes := "--"
		if unknown.GetSpecifiedShortnames() != "" {
			dashes = "-"
		}
		message = a.Format("there is no flag %s", "없는 옵션입니다: %s", dashes+unknown.GetSpecifiedName())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		message = a.Format("--%s needs a value", "--%s 뒤에 값을 적어 주세요", bare.GetFlag().Name)
	}
	return a.misuse(cmd, message)
}

// oneFile accepts exactly one argument.
func (a *app) oneFile(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return a.misuse(cmd, a.Text("give one HWP or HWPX file", "HWP 또는 HWPX 파일을 하나만 지정해 주세요"))
	}
	return nil
}

func (a *app) completionCommand() *cobra.Command {
	scripts := map[string]func(*cobra.Command, io.Writer) error{
		"bash":       func(root *cobra.Command, w io.Writer) error { return root.GenBashCompletionV2(w, true) },
		"fish":       func(root *cobra.Command, w io.Writer) error { return root.GenFishCompletion(w, true) },
		"zsh":        (*cobra.Command).GenZshCompletion,
		"powershell": (*cobra.Command).GenPowerShellCompletionWithDesc,
	}
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: a.Text("Print a shell completion script", "셸 자동 완성 스크립트를 출력합니다"),
		Long: a.Text("Print the script that lets a shell complete seogi's commands and flags.",
			"셸에서 seogi의 명령과 옵션을 자동 완성해 주는 스크립트를 출력합니다."),
		Example:   "  source <(seogi completion bash)\n  seogi completion powershell | Out-String | Invoke-Expression",
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || scripts[args[0]] == nil {
				return a.misuse(cmd, a.Text("name a shell: bash, zsh, fish or powershell", "bash, zsh, fish, powershell 중 하나를 지정해 주세요"))
			}
			return scripts[args[0]](cmd.Root(), a.out.w)
		},
	}
}

// offer makes the shell complete a flag with the given values.
func offer(cmd *cobra.Command, flag string, values ...string) {
	if err := cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)); err != nil {
		panic(fmt.Sprintf("completing --%s: %v", flag, err))
	}
}

// offerForms makes the shell complete the first argument with HWP and HWPX files.
func offerForms(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return []string{"hwp", "hwpx"}, cobra.ShellCompDirectiveFilterFileExt
}
