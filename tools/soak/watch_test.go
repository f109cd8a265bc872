package main

import "testing"

func TestJudgeTellsALeakFromWarmingUp(t *testing.T) {
	for leaking := -1; leaking < len(gauges); leaking++ {
		floors := make([]reading, periods)
		for period := 1; period < periods; period++ {
			floors[period] = reading{40, 20, 10, 60}
			if leaking >= 0 {
				floors[period][leaking] *= 1 + 0.1*float64(period)
			}
		}
		if err := judge(floors); (err != nil) != (leaking >= 0) {
			t.Errorf("with a leak in gauge %d: %v", leaking, err)
		}
	}
}
