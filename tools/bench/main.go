//go:build linux

// Bench times seogi and its peers on the same files, and prints a Markdown table.
// The script "run" beside it installs the peers and starts it.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"strings"
)

// A group measures the rows that go by one name.
type group struct {
	name    string
	measure func(*bench) error
}

var groups = []group{
	{"form", (*bench).form},
	{"large", (*bench).large},
	{"batch", (*bench).batch},
	{"text", (*bench).text},
	{"scale", (*bench).scale},
	{"http", (*bench).http},
	{"guard", (*bench).guard},
}

// A bench is one run.
type bench struct {
	ctx context.Context
	// seogi is the program, and peers the folder in which the others are installed.
	seogi, peers string
	// scratch takes every file that is written.
	scratch string
	group   string
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.seogi, "seogi", "seogi", "the `program` to time")
	flag.StringVar(&b.peers, "peers", ".cache/bench", "the `folder` in which the peers are installed")
	versions := flag.String("versions", "", "the peers' versions, to print")
	peak := flag.Bool("peak", false, "only run the command that follows, and print its peak memory")
	flag.Parse()

	var stop func()
	b.ctx, stop = signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if *peak {
		err = printPeak(b.ctx, flag.Args())
	} else {
		err = b.run(flag.Args(), *versions)
	}
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(names []string, versions string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "seogi-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }() // the figures stand either way

	printHead(versions)
	var failed []string
	for _, g := range chosen {
		b.group = g.name
		if err := g.measure(b); b.ctx.Err() != nil {
			return b.ctx.Err()
		} else if err != nil {
			log.Printf("%s: %v", g.name, err)
			failed = append(failed, g.name)
		}
	}
	if failed != nil {
		return fmt.Errorf("not measured: %s", strings.Join(failed, ", "))
	}
	return nil
}

// choose returns the named groups, or all if there is no name.
func choose(names []string) ([]group, error) {
	var known []string
	var chosen []group
	for _, g := range groups {
		known = append(known, g.name)
		if len(names) == 0 || slices.Contains(names, g.name) {
			chosen = append(chosen, g)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no rows are named %q; choose from %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}
