// Seogi fills Korean HWP and HWPX forms with your data. Run "seogi --help".
package main

import (
	"os"

	"github.com/seogi/seogi/internal/cli"
)

func main() { os.Exit(cli.Main()) }
