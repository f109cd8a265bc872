// Seogi fills Korean HWP and HWPX forms with your data. Run "seogi --help".
package main

import (
	"os"
	"runtime"

	"github.com/seogi/seogi/internal/cli"
)

func main() {
	// The collector runs whenever the heap has doubled, which with our small heaps
	// is all the time. This puts it off by so much, and with large heaps changes
	// little, unlike a higher GOGC. Nothing touches it, so it is never resident.
	headroom := make([]byte, 24<<20)
	status := cli.Main()
	runtime.KeepAlive(headroom)
	os.Exit(status)
}
