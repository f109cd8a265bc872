//go:build linux

package main

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// A row is one line of the table. A row without a target is there to compare with.
type row struct {
	work, seogi, beside, ratio, target string
	met                                bool
}

func printHead(versions string) {
	processor := "an unknown processor"
	info, _ := os.ReadFile("/proc/cpuinfo") // it only adorns the table, as does the load
	if name := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); name != nil {
		processor = string(name[1])
	}
	loads, _ := os.ReadFile("/proc/loadavg")
	load, _, _ := strings.Cut(string(loads), " ")
	fmt.Printf("%d cores of %s, load average %s at the start; %s, %s.\n\n", runtime.NumCPU(), processor, load, runtime.Version(), versions)
	fmt.Println("| Name | Work | seogi | Beside it | Ratio | Target | Met |\n|---|---|---|---|---|---|---|")
}

func (b *bench) print(r row) {
	verdict := ""
	switch {
	case r.met:
		verdict = "yes"
	case r.target != "":
		verdict = "**no**"
	}
	fmt.Printf("| `%s` | %s |\n", b.group, strings.Join([]string{r.work, r.seogi, r.beside, r.ratio, r.target, verdict}, " | "))
}

// race is the row for work that seogi should do so many times as fast as a peer.
// With times 0 it has no target.
func race(work string, ours time.Duration, peer string, theirs time.Duration, times float64) row {
	r := row{work: work, seogi: spell(ours), beside: peer + " " + spell(theirs), ratio: figure(ratio(theirs, ours)) + "× as fast"}
	if times > 0 {
		r.target, r.met = figure(times)+"×", ratio(theirs, ours) >= times
	}
	return r
}

// deadline is the row for work that should take less than a limit.
func deadline(work string, took, limit time.Duration) row {
	return row{work: work, seogi: spell(took), target: "under " + spell(limit), met: took < limit}
}

func ratio[N time.Duration | uint64](a, b N) float64 { return float64(a) / float64(b) }

// figure rounds to three significant digits.
func figure(x float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 2, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

func spell(d time.Duration) string {
	value, units := float64(d), []string{"ns", "µs", "ms", "s"}
	for math.Round(value) >= 1000 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	return figure(value) + " " + units[0]
}

func megabytes(bytes uint64) string { return figure(float64(bytes)/1e6) + " MB" }
