package cli

import (
	"path/filepath"
	"slices"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/chat"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/store"
)

// openRooms returns the team's rooms, and has what is due in them erased while the server runs.
func (c *serveCommand) openRooms(db *store.DB) (*chat.Service, error) {
	scanner, err := c.scanner()
	if err != nil {
		return nil, err
	}
	opts := chat.Options{Scanner: scanner, Agent: c.roomAgent, Cutoffs: c.team.work.Cutoffs, Log: c.log}
	if home := config.Home(); home != "" {
		opts.Scratch = filepath.Join(home, "scratch")
	}
	rooms := chat.New(db, opts)
	c.closers, c.tasks = append(c.closers, rooms.Close), append(c.tasks, rooms.Run)
	return rooms, nil
}

// roomAgent is the agent of the OpenAI routes, at work on a room's files.
func (c *serveCommand) roomAgent(who account.User, workspace string) (agent.Loop, error) {
	model, err := c.modelFor(who, config.UseAgent)
	if err != nil {
		return agent.Loop{}, err
	}
	all, err := c.builtinTools(workspace, "")
	if err != nil {
		return agent.Loop{}, err
	}
	if who.IsLocal() { // the operator's MCP servers are for the operator
		all = slices.Concat(all, c.chat.outside.Tools)
	}
	loop := newLoop(c.chat.settings, model, all)
	loop.Approver, loop.Recorder = c.chat.approver(who), c.chat.traces.Recorder(who.Tenant)
	return loop, nil
}
