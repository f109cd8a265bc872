package cli

import (
	"os"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

func openBrowser(url string) error {
	address, err := windows.UTF16PtrFromString(url)
	if err != nil {
		return err
	}
	return windows.ShellExecute(0, nil, address, nil, nil, windows.SW_SHOWNORMAL)
}

// doubleClicked reports whether Explorer started seogi with nothing to do.
func doubleClicked() bool {
	cobra.MousetrapHelpText = "" // or it would send the user to a terminal, from a shortcut too
	return len(os.Args) == 1 && mousetrap.StartedByExplorer()
}
