package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/seogi/seogi/internal/safefile"
)

// interruptible returns a context that the first Ctrl+C ends, so that the work
// stops in good order. The second exits as soon as no file is half written, and
// a third kills.
func interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		cancel()
		<-signals
		signal.Stop(signals)
		safefile.Halt()
		os.Exit(exitFailed)
	}()
	return ctx
}

// awaitInterrupt tells Ctrl+C from the end of input. A Windows console ends the
// read first, and sends the signal a moment later.
func awaitInterrupt(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-time.After(100 * time.Millisecond):
	}
	return ctx.Err()
}
