package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
)

func (a *app) tenantCommand() *cobra.Command {
	return a.group(&cobra.Command{
		Use:   "tenant",
		Short: a.Text("List or add the server's tenants", "서버의 테넌트를 보거나 추가합니다"),
		Long: a.Text("A tenant is a team whose users, work and files no other can reach. One team\nneeds no tenant but the default one.",
			"테넌트는 사용자, 작업, 파일을 다른 팀과 나누는 단위입니다. 팀이 하나뿐이면\n기본 테넌트만으로 충분합니다."),
		Example: "  seogi tenant add 총무팀\n  seogi user add kim --tenant 총무팀",
		RunE: a.withStore(func(cmd *cobra.Command, db *store.DB, _ []string) error {
			tenants, err := account.New(db).Tenants(cmd.Context())
			if err != nil {
				return err
			}
			return printList(a, tenants, func(t account.Tenant) []string { return []string{t.Name, dateOf(t.Created)} })
		}),
	}, &cobra.Command{
		Use: a.Text("add NAME", "add 이름"), Short: a.Text("Add a tenant", "테넌트를 추가합니다"), Args: a.oneArgument,
		RunE: a.withStore(func(cmd *cobra.Command, db *store.DB, args []string) error {
			t, err := account.New(db).CreateTenant(cmd.Context(), args[0])
			if err == nil {
				a.err.line(green, a.Format(`Added the tenant %s. Make its admin with "seogi user add LOGIN --tenant %[1]s".`,
					`%s 테넌트를 추가했습니다. 관리자는 "seogi user add 아이디 --tenant %[1]s"로 만듭니다.`, t.Name))
			}
			return err
		}),
	})
}

func dateOf(t time.Time) string { return t.Local().Format(time.DateOnly) }

func (a *app) userCommand() *cobra.Command {
	return a.addTenantFlag(a.group(&cobra.Command{
		Use:   "user",
		Short: a.Text("List, add or change the server's users", "서버의 사용자를 보거나 추가하고 바꿉니다"),
		Long: a.Text(`Manage the server's users. A tenant's first is its admin, and from the first on
everybody must sign in. A password is asked for, or read from standard input.`,
			`서버의 사용자를 관리합니다. 테넌트의 첫 사용자는 관리자가 되며, 사용자가 한 명이라도
생기면 누구나 로그인해야 합니다. 비밀번호는 물어보거나 표준 입력에서 읽습니다.`),
		Example: "  seogi user add kim\n  seogi user add lee --role reviewer --name 이다라\n  seogi user set lee --password",
		RunE: a.asOperator(func(ctx context.Context, o operator, _ []string) error {
			users, err := o.accounts.Users(ctx, o.User)
			if err != nil {
				return err
			}
			return printList(a, users, a.userRow)
		}),
	}, a.addUserCommand(), a.setUserCommand()))
}

func (a *app) userRow(u account.User) []string {
	row := []string{u.Login, string(u.Role), u.Name}
	if u.Disabled {
		row = append(row, a.Text("disabled", "사용 중지"))
	}
	return row
}

func (a *app) addUserFlags(cmd *cobra.Command, name *string, role *account.Role) {
	cmd.Flags().StringVar(name, "name", "", a.Text("the `name` that others see", "다른 사람에게 보일 `이름`"))
	cmd.Flags().StringVar((*string)(role), "role", "", a.Text("`role`: admin, reviewer or member", "`역할`: admin, reviewer, member"))
	offer(cmd, "role", "admin", "reviewer", "member")
}

func (a *app) addUserCommand() *cobra.Command {
	var user account.NewUser
	cmd := &cobra.Command{
		Use: a.Text("add LOGIN", "add 아이디"), Short: a.Text("Add a user", "사용자를 추가합니다"), Args: a.oneArgument,
		RunE: a.asOperator(func(ctx context.Context, o operator, args []string) error {
			others, err := o.accounts.Users(ctx, o.User)
			if err != nil {
				return err
			}
			if len(others) == 0 || others[0].IsLocal() {
				user.Role = cmp.Or(user.Role, account.Admin)
			}
			user.Login = args[0]
			if user.Password, err = a.askPassword(ctx); err != nil {
				return err
			}
			added, err := o.accounts.CreateUser(ctx, o.User, user)
			if err == nil {
				a.err.line(green, a.Format("Added %s as %s.", "%s 사용자를 %s 역할로 추가했습니다.", added.Login, added.Role))
			}
			return err
		}),
	}
	a.addUserFlags(cmd, &user.Name, &user.Role)
	return cmd
}

func (a *app) setUserCommand() *cobra.Command {
	var (
		name                      string
		role                      account.Role
		password, disable, enable bool
	)
	cmd := &cobra.Command{Use: a.Text("set LOGIN", "set 아이디"), Short: a.Text("Change a user", "사용자를 바꿉니다")}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if disable && enable || name == "" && role == "" && !password && !disable && !enable {
			return a.misuse(cmd, a.Text("say what to change: --name, --role, --password, and --disable or --enable",
				"바꿀 것을 지정해 주세요: --name, --role, --password, 그리고 --disable이나 --enable"))
		}
		return a.oneArgument(cmd, args)
	}
	cmd.RunE = a.asOperator(func(ctx context.Context, o operator, args []string) error {
		var change account.UserChange
		if name != "" {
			change.Name = &name
		}
		if role != "" {
			change.Role = &role
		}
		if disable || enable {
			change.Disabled = &disable
		}
		if password {
			typed, err := a.askPassword(ctx)
			if err != nil {
				return err
			}
			change.Password = &typed
		}
		changed, err := o.accounts.UpdateUser(ctx, o.User, args[0], change)
		if err != nil {
			return err
		}
		return printList(a, []account.User{changed}, a.userRow)
	})
	a.addUserFlags(cmd, &name, &role)
	cmd.Flags().BoolVar(&password, "password", false, a.Text("set a new password, and end the user's sessions", "비밀번호를 새로 정하고 로그인된 세션을 끝냅니다"))
	cmd.Flags().BoolVar(&disable, "disable", false, a.Text("lock the user out, with their tokens", "사용자와 그 토큰의 사용을 중지합니다"))
	cmd.Flags().BoolVar(&enable, "enable", false, a.Text("let the user in again", "다시 사용할 수 있게 합니다"))
	return cmd
}

// askPassword never takes one from the command line, which other users can see.
func (a *app) askPassword(ctx context.Context) (string, error) {
	if !isTerminal(os.Stdin) {
		line, err := bufio.NewReader(io.LimitReader(a.stdin, 4096)).ReadString('\n')
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return strings.TrimRight(line, "\r\n"), err
	}
	first, err := a.readUnseen(ctx, a.Text("Password: ", "비밀번호: "))
	if err != nil {
		return "", err
	}
	again, err := a.readUnseen(ctx, a.Text("Once more: ", "한 번 더: "))
	if err == nil && again != first {
		err = failure("password", a.Text("the two passwords differ; nothing was changed", "두 비밀번호가 서로 다릅니다. 아무것도 바꾸지 않았습니다"))
	}
	return first, err
}

// readUnseen reads a line without echo, and brings the echo back even after Ctrl+C.
func (a *app) readUnseen(ctx context.Context, prompt string) (string, error) {
	terminal := int(os.Stdin.Fd())
	before, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	a.err.write(prompt)
	defer a.err.write("\n")
	var line []byte
	read := make(chan error, 1)
	go func() {
		var err error
		line, err = term.ReadPassword(terminal)
		read <- err
	}()
	select {
	case err := <-read:
		return string(line), err
	case <-ctx.Done():
		return "", errors.Join(ctx.Err(), term.Restore(terminal, before))
	}
}

func (a *app) tokenCommand() *cobra.Command {
	return a.addTenantFlag(a.group(&cobra.Command{
		Use:   "token",
		Short: a.Text("List, add or revoke API tokens", "API 토큰을 보거나 만들고 폐기합니다"),
		Long: a.Text("An API token lets a program act as one user. It is shown once; only its hash is kept.",
			"API 토큰으로 프로그램이 한 사용자의 권한을 씁니다. 만들 때 한 번만 보여 주고 해시만 저장합니다."),
		Example: "  seogi token add erp --user kim --days 365\n  seogi token revoke ID",
		RunE: a.asOperator(func(ctx context.Context, o operator, _ []string) error {
			tokens, err := o.accounts.Tokens(ctx, o.User)
			if err != nil {
				return err
			}
			return printList(a, tokens, a.tokenRow)
		}),
	}, a.addTokenCommand(), &cobra.Command{
		Use: "revoke ID", Short: a.Text("End a token", "토큰을 폐기합니다"), Args: a.oneArgument,
		RunE: a.asOperator(func(ctx context.Context, o operator, args []string) error {
			err := o.accounts.RevokeToken(ctx, o.User, args[0])
			if err == nil {
				a.err.line(green, a.Text("Revoked.", "폐기했습니다."))
			}
			return err
		}),
	}))
}

func (a *app) tokenRow(t account.Credential) []string {
	row := []string{t.ID, t.Name, t.Login, a.Text("never used", "쓴 적 없음")}
	if !t.Used.IsZero() {
		row[3] = a.Format("used %s", "%s 사용", dateOf(t.Used))
	}
	if !t.Expires.IsZero() {
		row = append(row, a.Format("until %s", "%s까지", dateOf(t.Expires)))
	}
	return row
}

func (a *app) addTokenCommand() *cobra.Command {
	var token account.NewToken
	cmd := &cobra.Command{
		Use: a.Text("add NAME --user LOGIN", "add 이름 --user 아이디"), Short: a.Text("Make a token, and print it", "토큰을 만들어 출력합니다"),
		Args: func(cmd *cobra.Command, args []string) error {
			if token.User == "" {
				return a.misuse(cmd, a.Text("say whose token it is with --user", "누구의 토큰인지 --user로 지정해 주세요"))
			}
			return a.oneArgument(cmd, args)
		},
		RunE: a.asOperator(func(ctx context.Context, o operator, args []string) error {
			token.Name = args[0]
			made, err := o.accounts.CreateToken(ctx, o.User, token)
			if err != nil {
				return err
			}
			a.out.line(plain, made.Secret)
			a.err.line(faint, a.Text("Keep it now: it cannot be shown again.", "지금 보관해 주세요. 다시 볼 수 없습니다."))
			return nil
		}),
	}
	cmd.Flags().StringVar(&token.User, "user", "", a.Text("`login` of the user whom it acts as", "권한을 쓸 사용자의 `아이디`"))
	cmd.Flags().IntVar(&token.Days, "days", 0, a.Text("`number` of days that it lasts (default: until revoked)", "유효한 `일수` (기본: 폐기할 때까지)"))
	return cmd
}
