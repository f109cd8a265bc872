package cli

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/auth"
	"github.com/seogi/seogi/internal/completions"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/reviewer"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/tools"
	"github.com/seogi/seogi/internal/trace"
)

// A chatDoor gives each request to the OpenAI routes a loop of its user's own.
type chatDoor struct {
	// approver puts a user's calls to the inbox and the server's terminal.
	approver func(account.User) agent.Approver

	app      *app
	settings config.Agent
	accounts *account.Service
	traces   *trace.Traces
	// local are the tools of the operator's workspace.
	local   []agent.Tool
	outside *tools.Outside
}

func (c *serveCommand) addChat(ctx context.Context) error {
	models, err := c.models()
	if err != nil {
		return err
	}
	db, err := c.database(ctx)
	if err != nil {
		return err
	}
	d := &c.chat
	d.app, d.accounts, d.traces = c.app, account.New(db), trace.New(db, c.log)
	if d.settings, err = c.settings.Agent(); err != nil {
		return err
	}
	if d.local, err = c.builtinTools(cmp.Or(d.settings.Workspace, "."), config.Memory()); err != nil {
		return err
	}
	d.outside = c.connectTools(ctx, d.settings, d.local)
	c.closers = append(c.closers, func() error { d.outside.Close(); return nil })
	var terminal agent.Approver
	if c.interactive {
		console := newConsole(c.app)
		console.shared, terminal = true, console
	}
	d.approver = func(user account.User) agent.Approver { return c.team.work.Approver(user, terminal) }
	completions.Add(c.server, completions.Options{Models: models.Names(), Open: d.open})
	return nil
}

// database opens the store for the first part that needs it.
func (c *serveCommand) database(ctx context.Context) (db *store.DB, err error) {
	if c.db == nil {
		if c.db, err = c.openStore(ctx); err != nil {
			return nil, err
		}
		c.closers = append(c.closers, c.db.Close)
	}
	return c.db, nil
}

func (d *chatDoor) open(r *http.Request, modelName string) (tenant string, loop agent.Loop, err error) {
	user, err := auth.Identify(r)
	if err == nil {
		err = user.Require(account.Member)
	}
	if err != nil {
		return "", loop, err
	}
	model, err := d.app.modelFor(user, cmp.Or(modelName, config.UseAgent))
	if err != nil {
		return "", loop, err
	}
	all, err := d.tools(r.Context(), user)
	if err != nil {
		return "", loop, err
	}
	loop = newLoop(d.settings, model, all)
	loop.Approver, loop.Recorder = d.approver(user), d.traces.Recorder(user.Tenant)
	return user.Tenant, loop, nil
}

// tools keeps the operator's folder, memory and MCP servers for the local user.
// Where there are accounts, each tenant has a folder of its own.
func (d *chatDoor) tools(ctx context.Context, user account.User) ([]agent.Tool, error) {
	if shared, err := d.accounts.HasAccounts(ctx); err != nil {
		return nil, err
	} else if !shared {
		return slices.Concat(d.local, d.outside.Tools), nil
	}
	workspace := filepath.Join(config.Home(), "workspaces", user.Tenant)
	if err := os.MkdirAll(workspace, 0o700); err != nil {
		return nil, err
	}
	return d.app.builtinTools(workspace, "")
}

// reviewer returns the guard's second opinion, or nil and why there is none.
func (a *app) reviewer() (guard.Reviewer, error) {
	models, err := a.models()
	if err != nil {
		return nil, err
	}
	model, err := models.Trusted(config.UseGuard)
	if err != nil {
		return nil, err
	}
	r, err := reviewer.New(model)
	if err != nil {
		return nil, err
	}
	return r, nil
}
