package cli

import (
	"context"

	"github.com/seogi/seogi/internal/monitor"
	"github.com/seogi/seogi/internal/rest"
)

// addREST adds /api/v1, and the routes of health and metrics.
func (c *serveCommand) addREST(context.Context) error {
	rest.Add(c.server, rest.Services{Gate: c.gate, Accounts: c.team.accounts, Work: c.team.work, Traces: c.chat.traces})
	monitor.Add(c.server, c.db, c.team.work, c.log)
	return nil
}
