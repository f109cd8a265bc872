// Soak runs a seogi server under a steady, mixed load on loopback, and fails if
// its memory, goroutines or open files grow.
//
//	go build ./cmd/seogi && go run ./tools/soak ./seogi
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sync/errgroup"
)

func main() {
	log.SetFlags(0)
	length := flag.Duration("for", 10*time.Minute, "how long to run")
	perSecond := flag.Float64("rate", 15, "the `number` of errands to start each second")
	flag.Parse()
	if flag.NArg() != 1 || *length <= 0 || *perSecond <= 0 {
		log.Fatal("usage: soak [-for 10m] [-rate 15] PROGRAM")
	}
	if err := soak(flag.Arg(0), *length, *perSecond); err != nil {
		log.Fatal("soak: ", err)
	}
}

func soak(program string, length time.Duration, perSecond float64) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	s, err := startServer(program)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.stop()) }()
	errands, err := s.errands(ctx)
	if err != nil {
		return err
	}

	group, running := errgroup.WithContext(ctx)
	loading, enough := context.WithCancel(running)
	group.Go(func() error { return runErrands(loading, errands, perSecond) })
	var periods []reading
	group.Go(func() (err error) {
		defer enough()
		periods, err = s.watch(running, length)
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	for _, e := range errands {
		fmt.Printf("%7d  %s\n", e.done.Load(), e.name)
	}
	return judge(periods)
}
