package cli

import (
	"context"

	"github.com/seogi/seogi/internal/web"
)

// addPages adds the web pages, and opens them if that was asked for.
func (c *serveCommand) addPages(ctx context.Context) error {
	db, err := c.database(ctx)
	if err != nil {
		return err
	}
	model, err := c.fillModel("")
	if err != nil {
		return err
	}
	rooms, err := c.openRooms(db)
	if err != nil {
		return err
	}
	models, err := c.models()
	if err != nil {
		return err
	}
	web.Add(c.server, web.Options{DB: db, Log: c.log, Gate: c.gate, Work: c.team.work, Model: model, Models: models, Chat: rooms})
	if c.open {
		c.tasks = append(c.tasks, func(context.Context) error {
			c.browse(c.url)
			return nil
		})
	}
	return nil
}
