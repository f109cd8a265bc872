package cli

import (
	"context"
	"net/http"
	"path/filepath"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/web"
)

// addPages adds the web pages, and opens them if that was asked for.
func (c *serveCommand) addPages(ctx context.Context) error {
	db, err := c.database(ctx)
	if err != nil {
		return err
	}
	fill, err := c.options(nil, analysisFlags{})
	if err != nil {
		return err
	}
	accounts := account.New(db)
	web.Add(c.server, web.Options{
		DB: db, Log: c.log, Fill: *fill,
		Identify: func(r *http.Request) (account.User, error) { return accounts.Local(r.Context()) },
		Memory:   func(tenant string) string { return filepath.Join(config.Memory(), tenant) },
	})
	if c.open {
		c.tasks = append(c.tasks, func(context.Context) error {
			c.browse(c.url)
			return nil
		})
	}
	return nil
}
