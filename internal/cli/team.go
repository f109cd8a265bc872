package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/tools"
	"github.com/seogi/seogi/internal/work"
	"github.com/seogi/seogi/llm"
)

func (a *app) teamCommands() []*cobra.Command {
	return []*cobra.Command{
		a.workerCommand(), a.activityCommand(), a.userCommand(), a.tenantCommand(), a.tokenCommand(), a.backupCommand(), a.restoreCommand(),
	}
}

// openStore opens the database that the settings name. The caller closes it.
func (a *app) openStore(ctx context.Context) (*store.DB, error) {
	place, err := a.storeOptions()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, place)
}

func (a *app) storeOptions() (store.Options, error) {
	team, err := a.settings.Team()
	return store.Options{Home: config.Home(), URL: team.DatabaseURL, Key: team.Key, KeyFile: team.KeyFile}, err
}

// A team is the services that the server's routes and pages are doors onto.
type team struct {
	accounts *account.Service
	work     *work.Service
}

// addTeam opens the accounts and the work items, and has the server work on those.
func (c *serveCommand) addTeam(ctx context.Context) error {
	db, err := c.database(ctx)
	if err != nil {
		return err
	}
	c.team.accounts = account.New(db)
	if c.team.work, err = c.openWork(db, c.chat.outside.Tools, c.log); err != nil {
		return err
	}
	c.closers, c.tasks = append(c.closers, c.team.work.Close), append(c.tasks, c.team.work.Run)
	return nil
}

func (a *app) openWork(db *store.DB, outside []agent.Tool, log *slog.Logger) (*work.Service, error) {
	team, teamErr := a.settings.Team()
	loop, loopErr := a.settings.Agent()
	form, formErr := a.options(nil, analysisFlags{})
	scanner, scannerErr := a.scanner()
	model, modelErr := a.fillModel("")
	models, modelsErr := a.models()
	if err := cmp.Or(teamErr, loopErr, formErr, scannerErr, modelErr, modelsErr); err != nil {
		return nil, err
	}
	models.HideDetails()
	form.Model = model
	return work.Open(db, work.Options{
		Scratch: filepath.Join(cmp.Or(config.Home(), os.TempDir()), "scratch"),
		Form:    *form,
		Model:   a.workModel,
		Outside: outside, Grants: team.Tools, Loop: newLoop(loop, nil, nil), Scanner: scanner,
		Workers: team.Workers, RetentionDays: team.RetentionDays, ApprovalExpiry: team.ApprovalExpiry, WebhookHosts: team.WebhookHosts,
		Log: log,
	})
}

// workModel takes nobody for the operator, since an item's failure is kept for all who may see the item.
func (a *app) workModel(name string) (llm.Model, error) {
	return a.modelFor(account.User{}, cmp.Or(name, config.UseAgent))
}

// withWork runs do with the work items and the operator's MCP servers, outside any server.
func (a *app) withWork(ctx context.Context, db *store.DB, log *slog.Logger, do func(*work.Service) error) (err error) {
	settings, err := a.settings.Agent()
	if err != nil {
		return err
	}
	builtin, err := tools.Builtin(tools.Options{Workspace: "."}) // for their names alone
	if err != nil {
		return err
	}
	outside := a.connectTools(ctx, settings, builtin)
	defer outside.Close()
	service, err := a.openWork(db, outside.Tools, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, service.Close()) }()
	return do(service)
}

func (a *app) workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "worker",
		Short: a.Text("Work on the server's items, without serving", "요청은 받지 않고 서버의 작업만 처리합니다"),
		Long: a.Text(`Work on the server's items until Ctrl+C. "seogi serve" does that too; workers add
to it. Give each the server's SEOGI_DATABASE_URL, key and settings. SQLite takes
only one process at a time.`,
			`Ctrl+C를 누를 때까지 서버의 작업을 처리합니다. "seogi serve"도 작업을 처리하므로
일손을 늘릴 때 씁니다. 서버와 같은 SEOGI_DATABASE_URL, 키, 설정을 주세요.
SQLite에서는 한 번에 하나만 실행할 수 있습니다.`),
		Example: "  SEOGI_DATABASE_URL=postgres://seogi@db/seogi SEOGI_KEY_FILE=/etc/seogi.key seogi worker",
		Args:    a.noSuchCommand,
		RunE: a.withStore(func(cmd *cobra.Command, db *store.DB, _ []string) error {
			server, err := a.settings.Server()
			if err != nil {
				return err
			}
			return a.withWork(cmd.Context(), db, a.newLogger(server), func(service *work.Service) error {
				a.err.line(bold, a.Text("seogi is at work (Ctrl+C stops it)", "seogi가 작업을 처리하고 있습니다 (끝내려면 Ctrl+C)"))
				return service.Run(cmd.Context())
			})
		}),
	}
}

// withStore makes a command's function of one that needs the database.
func (a *app) withStore(run func(cmd *cobra.Command, db *store.DB, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		db, err := a.openStore(cmd.Context())
		if err != nil {
			return err
		}
		return errors.Join(run(cmd, db, args), db.Close())
	}
}

// An operator is whoever runs a command on one tenant.
type operator struct {
	account.User
	db       *store.DB
	accounts *account.Service
}

// asOperator makes a command's function of one that acts in the tenant of the --tenant flag.
func (a *app) asOperator(run func(ctx context.Context, o operator, args []string) error) func(*cobra.Command, []string) error {
	return a.withStore(func(cmd *cobra.Command, db *store.DB, args []string) error {
		accounts := account.New(db)
		tenant, err := accounts.Tenant(cmd.Context(), cmd.Flag("tenant").Value.String())
		if err != nil {
			return err
		}
		return run(cmd.Context(), operator{account.Operator(tenant.ID), db, accounts}, args)
	})
}

// group completes a command that has subcommands, and that lists things when given none.
func (a *app) group(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	list := &cobra.Command{Use: "list", Short: a.Text("List them", "목록을 봅니다"), Long: cmd.Long, Args: a.noSuchCommand, RunE: cmd.RunE}
	for _, c := range []*cobra.Command{cmd, list} {
		c.Flags().BoolVar(&a.json, "json", false, a.Text("print the list as JSON", "목록을 JSON으로 출력합니다"))
	}
	for _, sub := range subcommands {
		sub.Long = cmp.Or(sub.Long, sub.Short+".")
	}
	cmd.Args, cmd.SuggestionsMinimumDistance = a.noSuchCommand, 2
	cmd.AddCommand(append(subcommands, list)...)
	return cmd
}

func (a *app) addTenantFlag(cmd *cobra.Command) *cobra.Command {
	cmd.PersistentFlags().String("tenant", "", a.Text("`name` of the tenant, where there are several", "테넌트가 여럿일 때 그 `이름`"))
	return cmd
}

// oneArgument accepts exactly the one argument that the command's usage names.
func (a *app) oneArgument(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return a.misuse(cmd, a.Format("usage: %s", "사용법: %s", a.usage(cmd)))
	}
	return nil
}

// printList prints things as JSON, or each as a row.
func printList[T any](a *app, things []T, row func(T) []string) error {
	if a.json {
		return a.printJSON(things)
	}
	if len(things) == 0 {
		a.err.line(plain, a.Text("There are none.", "하나도 없습니다."))
	}
	var rows [][]string
	for _, thing := range things {
		rows = append(rows, row(thing))
	}
	a.out.columns(rows, bold)
	return nil
}
