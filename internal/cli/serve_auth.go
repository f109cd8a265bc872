package cli

import (
	"context"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/auth"
)

// addGate closes every route to strangers, and refuses an address at which nobody could sign in.
func (c *serveCommand) addGate(ctx context.Context) error {
	db, err := c.database(ctx)
	if err != nil {
		return err
	}
	accounts, loopback := account.New(db), api.IsLoopback(c.config.Listen)
	if shared, err := accounts.HasAccounts(ctx); err != nil {
		return err
	} else if !shared && !loopback {
		return c.cannotListen(api.ErrNeedsAccounts)
	}
	c.gate = auth.Protect(c.server, accounts, auth.Options{Loopback: loopback, OpenGuard: c.config.OpenGuard, MetricsToken: c.config.MetricsToken})
	return nil
}
