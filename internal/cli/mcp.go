package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/mcp"
)

type mcpCommand struct {
	*app
	workspace, listen string
	deny              []string
}

func (a *app) mcpCommand() *cobra.Command {
	c := &mcpCommand{app: a}
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: a.Text("Offer seogi's tools to an AI assistant, over MCP", "AI 비서가 쓸 수 있게 seogi의 도구를 MCP로 제공합니다"),
		Long: a.Text(`Offer seogi's tools over the Model Context Protocol: on standard input and output,
or with --listen over HTTP at /mcp. It needs no model of its own.

The assistant asks you before each call, and is shown the files that it reads.`,
			`seogi의 도구를 MCP(Model Context Protocol)로 제공합니다. 표준 입출력을 쓰며,
--listen을 주면 HTTP의 /mcp에서 제공합니다. 모델을 따로 설정하지 않아도 됩니다.

도구 실행의 승인은 AI 비서 쪽에서 받으며, 읽은 파일의 내용은 그 비서에게 전달됩니다.`),
		Example: "  seogi mcp --workspace ~/서류\n  seogi mcp --listen 127.0.0.1:8003",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return a.misuse(cmd, a.Text("mcp takes no arguments; give a folder with --workspace", "mcp는 인자를 받지 않습니다. 폴더는 --workspace로 지정해 주세요"))
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              c.run,
	}
	a.addWorkspaceFlag(cmd, &c.workspace)
	cmd.Flags().StringVar(&c.listen, "listen", "", a.Text("serve HTTP on this loopback `address`", "이 컴퓨터의 이 `주소`에서 HTTP로 제공합니다"))
	cmd.Flags().StringSliceVar(&c.deny, "deny", nil, a.Text("leave these `tools` out", "이 `도구`는 제공하지 않습니다"))
	return cmd
}

func (c *mcpCommand) run(cmd *cobra.Command, _ []string) error {
	settings, err := c.settings.Agent()
	if err != nil {
		return err
	}
	builtin, err := c.builtinTools(cmp.Or(c.workspace, settings.Workspace, "."), config.Memory())
	if err != nil {
		return err
	}
	c.warnOfUnknown(c.deny, builtin)
	server := mcp.New(builtin, agent.Policy{Deny: append(settings.Deny, c.deny...)})
	if c.listen != "" {
		return c.serveHTTP(cmd, server)
	}
	return c.serveStreams(cmd.Context(), server)
}

func (c *mcpCommand) serveStreams(ctx context.Context, server *mcp.Server) error {
	if c.interactive {
		c.err.line(faint, c.Text("seogi is waiting for an MCP client on standard input (Ctrl+C stops it)", "표준 입력으로 MCP 클라이언트를 기다리고 있습니다 (끝내려면 Ctrl+C)"))
	}
	if err := server.Serve(ctx, c.stdin, c.out.w); ctx.Err() == nil {
		return err
	}
	c.err.line(plain, c.Text("seogi has stopped", "seogi를 종료했습니다"))
	return nil
}

// serveHTTP borrows the server's checks against other machines and other sites' pages.
func (c *mcpCommand) serveHTTP(cmd *cobra.Command, server *mcp.Server) error {
	host := &serveCommand{app: c.app, server: api.New(api.Options{Language: c.Language})}
	if err := host.config.SetListen(c.listen, "--listen"); err != nil {
		return c.misuse(cmd, c.explain(err).message)
	}
	if !api.IsLoopback(host.config.Listen) {
		return c.misuse(cmd, c.Text("--listen: mcp has no accounts, so it listens only on 127.0.0.1", "--listen: mcp에는 계정이 없으므로 127.0.0.1 주소로만 열 수 있습니다"))
	}
	host.server.Handle("/mcp", server.Handler())
	listener, err := host.server.Listen(cmd.Context(), host.config.Listen)
	if err != nil {
		return host.cannotListen(err)
	}
	c.err.line(bold, c.Format("seogi offers MCP at http://%s/mcp (Ctrl+C stops it)", "http://%s/mcp 에서 MCP를 제공합니다 (끝내려면 Ctrl+C)", listener.Addr()))
	if err := host.server.Serve(cmd.Context(), listener); err != nil {
		return err
	}
	c.err.line(plain, c.Text("seogi has stopped", "seogi를 종료했습니다"))
	return nil
}
