package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/store"
)

func (a *app) teamCommands() []*cobra.Command { return nil }

// openStore opens the database that the settings name. The caller closes it.
func (a *app) openStore(ctx context.Context) (*store.DB, error) {
	team, err := a.settings.Team()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, storeOptions(team))
}

func storeOptions(team config.Team) store.Options {
	return store.Options{Home: config.Home(), URL: team.DatabaseURL, Key: team.Key, KeyFile: team.KeyFile}
}
