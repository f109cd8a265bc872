package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The gauges are read from /metrics. The slack is what one may rise by without
// a leak: a share of itself, and some units.
var gauges = [...]struct {
	name, metric      string
	unit, share, more float64
}{
	{"goroutines", "go_goroutines", 1, 0, 8},
	{"open files", "process_open_fds", 1, 0, 8},
	{"heap MiB", "go_memstats_heap_alloc_bytes", 1 << 20, 0.1, 2},
	{"resident MiB", "process_resident_memory_bytes", 1 << 20, 0.2, 8},
}

type reading [len(gauges)]float64

const periods, samplesInPeriod = 10, 60

// watch prints and returns the floor of each gauge in each tenth of the run. Work
// under way and garbage come and go above the floor, which only a leak raises.
func (s *server) watch(ctx context.Context, length time.Duration) ([]reading, error) {
	fmt.Printf("%8s", "until")
	for _, g := range gauges {
		fmt.Printf("%14s", g.name)
	}
	fmt.Println()
	floors, ticks := make([]reading, periods), time.Tick(length/periods/samplesInPeriod)
	for period := range floors {
		for sample := range samplesInPeriod {
			<-ticks
			now, err := s.read(ctx)
			if err != nil {
				return nil, err
			}
			for i, value := range now {
				if sample == 0 || value < floors[period][i] {
					floors[period][i] = value
				}
			}
		}
		fmt.Printf("%8v", length/periods*time.Duration(period+1))
		for _, value := range floors[period] {
			fmt.Printf("%14.1f", value)
		}
		fmt.Println()
	}
	return floors, nil
}

func (s *server) read(ctx context.Context) (r reading, _ error) {
	text, err := s.send(ctx, request{route: "GET /metrics", token: s.metricsToken, want: http.StatusOK})
	if err != nil {
		return r, err
	}
	for i, g := range gauges {
		_, rest, _ := strings.Cut(text, "\n"+g.metric+" ")
		number, _, _ := strings.Cut(rest, "\n")
		value, err := strconv.ParseFloat(number, 64)
		if err != nil {
			return r, fmt.Errorf("the metrics lack %s", g.metric)
		}
		r[i] = value / g.unit
	}
	return r, nil
}

// judge compares the last three periods with the three after the first, in which
// caches and pools fill.
func judge(floors []reading) (err error) {
	median := func(three []reading, i int) float64 {
		values := []float64{three[0][i], three[1][i], three[2][i]}
		slices.Sort(values)
		return values[1]
	}
	for i, g := range gauges {
		early, late := median(floors[1:], i), median(floors[len(floors)-3:], i)
		fmt.Printf("%s: %.1f early, %.1f late\n", g.name, early, late)
		if late > early*(1+g.share)+g.more {
			err = errors.Join(err, fmt.Errorf("growth in %s", g.name))
		}
	}
	return err
}
