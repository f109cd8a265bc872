package cli

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/store"
)

// A serveCommand is one run of the server. Each of its parts adds routes, work
// in the background and things to close.
type serveCommand struct {
	*app
	listen string
	open   bool

	config config.Server
	log    *slog.Logger
	server *api.Server
	gate   *auth.Gate
	db     *store.DB // see database
	chat   chatDoor
	team   team
	// url is set once the server listens, before the tasks start.
	url string
	// tasks run beside the server. Each returns within 3 s of its context's end,
	// and an error from one stops them all.
	tasks []func(context.Context) error
	// closers run last, in reverse order.
	closers []func() error
}

// parts are set up in this order, before the server listens.
func (c *serveCommand) parts() []func(context.Context) error {
	return []func(context.Context) error{
		c.addGate,
		c.addGuard,
		c.addChat,
		c.addTeam,
		c.addREST,
		c.addPages,
	}
}

func (a *app) serveCommands() []*cobra.Command {
	c := &serveCommand{app: a}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: a.Text("Run the server", "서버를 실행합니다"),
		Long: a.Text(`Run the server until Ctrl+C. Its routes are described at /openapi.json.

By default it answers only this machine, and refuses the pages of other sites.
Any other address needs accounts.`,
			`Ctrl+C를 누를 때까지 서버를 실행합니다. API 명세는 /openapi.json에 있습니다.

기본으로는 이 컴퓨터의 요청만 받고, 다른 사이트의 페이지가 보낸 요청은 거절합니다.
다른 주소로 열려면 계정이 있어야 합니다.`),
		Example: "  seogi serve --open\n  seogi serve --listen 127.0.0.1:9000",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return a.misuse(cmd, a.Text("serve takes no arguments; give an address with --listen", "serve는 인자를 받지 않습니다. 주소는 --listen으로 지정해 주세요"))
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	cmd.Flags().StringVar(&c.listen, "listen", "", a.Text("`address` to listen on (default 127.0.0.1:8002)", "요청을 받을 `주소` (기본 127.0.0.1:8002)"))
	cmd.Flags().BoolVar(&c.open, "open", false, a.Text("open the web page in your browser", "브라우저에서 웹 화면을 엽니다"))
	return []*cobra.Command{cmd}
}

func (c *serveCommand) run(cmd *cobra.Command, _ []string) (err error) {
	if c.config, err = c.settings.Server(); err != nil {
		return err
	}
	if c.listen != "" {
		if err := c.config.SetListen(c.listen, "--listen"); err != nil {
			return c.misuse(cmd, c.explain(err).message)
		}
	}
	c.log = c.newLogger(c.config)
	c.server = api.New(api.Options{
		Hosts:     c.config.Hosts,
		Origins:   c.config.Origins,
		Proxies:   c.config.Proxies,
		MaxBody:   int64(c.config.MaxRequestMB) << 20,
		RateLimit: c.config.RateLimit,
		Language:  c.Language,
		Log:       c.log,
	})
	defer func() {
		for _, closer := range slices.Backward(c.closers) {
			err = errors.Join(err, closer())
		}
	}()
	for _, setUp := range c.parts() {
		if err := setUp(cmd.Context()); err != nil {
			return err
		}
	}
	listener, err := c.server.Listen(cmd.Context(), c.config.Listen)
	if err != nil {
		return c.cannotListen(err)
	}
	return c.serve(cmd.Context(), listener)
}

func (c *serveCommand) serve(ctx context.Context, listener net.Listener) error {
	c.url = "http://" + listener.Addr().String()
	c.err.line(bold, c.Format("seogi is listening on %s (Ctrl+C stops it)", "seogi가 %s 에서 실행 중입니다 (끝내려면 Ctrl+C)", c.url))

	group, running := errgroup.WithContext(ctx)
	group.Go(func() error { return c.server.Serve(running, listener) })
	for _, task := range c.tasks {
		group.Go(func() (err error) {
			defer crash.Catch(&err)
			return task(running)
		})
	}
	if err := group.Wait(); err != nil && !errors.Is(err, ctx.Err()) {
		return err
	}
	c.err.line(plain, c.Text("seogi has stopped", "seogi를 종료했습니다"))
	return nil
}

func (c *serveCommand) cannotListen(err error) error {
	if errors.Is(err, api.ErrNeedsAccounts) {
		return failure("needs-accounts",
			c.Format("%s can be reached from other machines, and there are no accounts to keep strangers out",
				"%s 주소는 다른 컴퓨터에서도 접속할 수 있는데, 접속을 가려 받을 계정이 없습니다", c.config.Listen),
			c.Text(`make the first admin with "seogi user add LOGIN", or listen on 127.0.0.1`,
				`"seogi user add 아이디"로 첫 관리자를 만들거나, 127.0.0.1 주소로 실행해 주세요`))
	}
	if e, ok := errors.AsType[*net.OpError](err); ok {
		err = e.Err
	}
	return failure("listen", c.Format("cannot listen on %s (%v)", "%s 주소를 열 수 없습니다 (%v)", c.config.Listen, err),
		c.Text("if seogi is already running, use that one; or choose another port with --listen",
			"seogi가 이미 실행 중인지 확인하거나, --listen으로 다른 포트를 지정해 주세요"))
}

// newLogger returns the structured log of a command that runs until it is stopped.
func (a *app) newLogger(settings config.Server) *slog.Logger {
	opts := &slog.HandlerOptions{Level: settings.LogLevel}
	if settings.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(a.err.w, opts))
	}
	return slog.New(slog.NewTextHandler(a.err.w, opts))
}
