package cli

import "github.com/spf13/cobra"

func (a *app) teamCommands() []*cobra.Command { return nil }
