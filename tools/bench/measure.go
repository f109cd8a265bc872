//go:build linux

package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A trial does some work once, and returns how long that took.
type trial func() (time.Duration, error)

// medians runs the trials by turns, so that a busy spell slows them alike, and
// returns the median time of each.
func medians(rounds int, trials ...trial) ([]time.Duration, error) {
	times := make([][]time.Duration, len(trials))
	for range rounds {
		for i, try := range trials {
			took, err := try()
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], took)
		}
	}
	middles := make([]time.Duration, len(trials))
	for i := range trials {
		middles[i] = median(times[i])
	}
	return middles, nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// A cost is what work in this process takes.
type cost struct {
	time      time.Duration
	allocated uint64 // bytes
}

// fastest returns the cost of the fastest round, as the peers' scripts do.
func fastest(rounds int, round func() error) (cost, error) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	least := time.Duration(math.MaxInt64)
	for range rounds {
		started := time.Now()
		if err := round(); err != nil {
			return cost{}, err
		}
		least = min(least, time.Since(started))
	}
	runtime.ReadMemStats(&after)
	return cost{least, (after.TotalAlloc - before.TotalAlloc) / uint64(rounds)}, nil
}

// command returns a command that sees none of the user's settings for seogi.
func (b *bench) command(line ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, line[0], line[1:]...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SEOGI_") })
	cmd.Env = append(cmd.Env, "SEOGI_HOME="+filepath.Join(b.scratch, "home"), "SEOGI_LANG=en", "KORDOC_OFFLINE=1")
	return cmd
}

func (b *bench) output(line ...string) (string, error) {
	var complaints strings.Builder
	cmd := b.command(line...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%v: %w\n%s", cmd, err, &complaints)
	}
	return string(out), nil
}

// number runs a command that prints one.
func (b *bench) number(line ...string) (int64, error) {
	out, err := b.output(line...)
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(strings.TrimSpace(out), 10, 64)
}

// process times a command from its start to its exit.
func (b *bench) process(line ...string) trial {
	return func() (time.Duration, error) {
		started := time.Now()
		_, err := b.output(line...)
		return time.Since(started), err
	}
}

// kordoc has kordoc time itself, without the start of Node.js.
func (b *bench) kordoc(args ...string) (time.Duration, error) {
	took, err := b.number(append([]string{"node", "tools/peers/time-kordoc.js", b.peers}, args...)...)
	return time.Duration(took), err
}

// peak returns the most bytes that a command has resident. Linux starts a child's
// count at its parent's, so the parent is a fresh, small copy of this program.
func (b *bench) peak(line ...string) (uint64, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	bytes, err := b.number(append([]string{self, "-peak"}, line...)...)
	return uint64(bytes), err
}

func printPeak(ctx context.Context, line []string) error {
	if len(line) == 0 {
		return exec.ErrNotFound
	}
	cmd := exec.CommandContext(ctx, line[0], line[1:]...)
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return err
	}
	_, err := fmt.Println(int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) << 10) //nolint:unconvert // it has 32 bits on some machines
	return err
}
