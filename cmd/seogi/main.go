// Seogi fills Korean HWP and HWPX forms with your data. Run "seogi --help".
package main

import (
	"os"

	"github.com/seogi/seogi/internal/cli"
)

func main() {
	if os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
	os.Exit(cli.Main())
}
