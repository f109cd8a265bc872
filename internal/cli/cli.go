// Package cli is the seogi command. Each subcommand has a file, and is a thin
// door onto package seogi: it reads flags and files, and words the result.
//
// Results go to standard output; progress, questions and errors to standard error.
package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/vocab"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1 // and nothing was written
	exitUsage  = 2
	exitPerson = 3 // a person is needed
)

// An app is one run of the command.
type app struct {
	locale.Language
	stdin    io.Reader
	out, err printer
	// interactive is set where a person can see a question and answer it.
	interactive bool
	settings    config.Settings
	// json is set while standard output still owes a program its one JSON value.
	json    bool
	started time.Time
	opened  openModels
}

// Main runs the command that os.Args names, and returns its exit status.
func Main() int {
	ctx := interruptible()
	a := &app{stdin: os.Stdin, out: newPrinter(os.Stdout), err: newPrinter(os.Stderr), started: time.Now()}
	a.interactive = isTerminal(os.Stdin) && a.err.terminal
	if doubleClicked() {
		return a.runClicked(ctx)
	}
	return a.exit(a.run(ctx, os.Args[1:]))
}

func (a *app) run(ctx context.Context, args []string) (err error) {
	defer crash.Catch(&err)
	var settingsErr error
	a.settings, settingsErr = config.Load()
	a.Language = chooseLanguage(args, a.settings)

	root := a.rootCommand()
	// Bad settings stop the work, but never the help that explains them.
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		if settingsErr != nil && cmd.Name() != "help" {
			return settingsErr
		}
		return cmp.Or(a.applyFlags(cmd), a.checkOutputNames(cmd))
	}
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: "seogi",
		Long: a.Text(
			"seogi fills a Korean HWP or HWPX form with your data, and returns the same file\nwith only its blanks changed. It needs no Hancom Office, no model and no network.",
			"seogi(서기)는 한글(HWP, HWPX) 양식을 내 데이터로 채웁니다. 빈칸 말고는 아무것도\n바꾸지 않으며, 한컴오피스도 AI 모델도 인터넷도 필요 없습니다."),
		Example: "  seogi fill 신청서.hwp 회사.yaml\n  seogi inspect 신청서.hwp\n  seogi text 공고.hwpx",
		Version: envelope.Version(),
		Args:    a.noSuchCommand,
		RunE:    func(cmd *cobra.Command, _ []string) error { return cmd.Help() },

		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	root.SetOut(a.out.w)
	root.SetErr(a.err.w)
	root.PersistentFlags().String("lang", "", a.Text("`language` of messages: ko or en", "메시지 `언어`: ko 또는 en"))
	root.AddCommand(slices.Concat(
		[]*cobra.Command{
			a.fillCommand(), a.batchCommand(), a.extractCommand(), a.checkCommand(),
			a.inspectCommand(), a.textCommand(), a.memoryCommand(), a.completionCommand(),
		},
		a.previewCommands(), a.guardCommands(), a.modelCommands(), a.agentCommands(), a.serveCommands(), a.teamCommands(),
	)...)
	offer(root, "lang", "ko", "en")
	a.localizeHelp(root)
	return root
}

// chooseLanguage looks for --lang ahead of the flag parser, because the help
// texts are worded before that runs.
func chooseLanguage(args []string, settings config.Settings) locale.Language {
	for i, arg := range args {
		if arg == "--" {
			break
		}
		value, found := strings.CutPrefix(arg, "--lang=")
		if arg == "--lang" && i+1 < len(args) {
			value, found = args[i+1], true
		}
		if found && settings.Set("lang", value, arg) != nil {
			break // applyFlags reports it
		}
	}
	if settings.Language == "" {
		return config.SystemLanguage()
	}
	return settings.Language
}

// applyFlags lays the flags that are also settings over the settings.
func (a *app) applyFlags(cmd *cobra.Command) error {
	for _, name := range config.Names {
		if flag := cmd.Flag(strings.ReplaceAll(name, "_", "-")); flag != nil && flag.Changed {
			if err := a.settings.Set(name, flag.Value.String(), "--"+flag.Name); err != nil {
				return a.misuse(cmd, a.explain(err).message)
			}
		}
	}
	return nil
}

// analysisFlags are the flags of every command that analyzes a form.
type analysisFlags struct {
	detail     string
	vocabulary []string
}

func (a *app) addAnalysisFlags(cmd *cobra.Command, f *analysisFlags) {
	cmd.Flags().StringVar(&f.detail, "detail", "", a.Text("`level` of the analysis: basic or high", "분석 `수준`: basic 또는 high"))
	cmd.Flags().StringArrayVar(&f.vocabulary, "vocabulary", nil, a.Text("add the words of a vocabulary `file`", "어휘 `파일`의 낱말을 더합니다"))
	offer(cmd, "detail", "basic", "high")
}

// options turns settings and flags into the library's options.
func (a *app) options(cmd *cobra.Command, f analysisFlags) (*seogi.Options, error) {
	if f.detail != "" && f.detail != "basic" && f.detail != "high" {
		return nil, a.misuse(cmd, a.Text("--detail: must be basic or high", "--detail: basic 또는 high여야 합니다"))
	}
	go vocab.Default() // loads while the files are read
	words := new(seogi.Vocabulary)
	for _, path := range append(a.settings.Vocabulary, f.vocabulary...) {
		text, err := a.readFile(path)
		if err != nil {
			return nil, err
		}
		if words, err = words.Extend(path, text); err != nil {
			return nil, err
		}
	}
	return &seogi.Options{
		Language:   string(a.Language),
		Vocabulary: words,
		Detailed:   f.detail == "high",
		Threshold:  a.settings.Threshold,
		WriteMode:  a.settings.WriteMode,
	}, nil
}
