package cli

import "github.com/spf13/cobra"

func (a *app) previewCommands() []*cobra.Command { return nil }
