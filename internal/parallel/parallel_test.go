package parallel

import (
	"errors"
	"slices"
	"testing"

	"github.com/seogi/seogi/internal/crash"
)

func TestEachCallsEveryNumberOnce(t *testing.T) {
	for _, n := range []int{0, 1, 2, 1000} {
		calls := make([]int, n)
		Each(n, func(i int) { calls[i]++ })
		if !slices.Equal(calls, slices.Repeat([]int{1}, n)) {
			t.Errorf("of %d numbers, the calls were %v", n, calls)
		}
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	err := crash.Run(func() error {
		Do(func() { panic("first") }, func() { panic("second") })
		return nil
	})
	if fault, ok := errors.AsType[*crash.Error](err); !ok || fault.Value != "first" && fault.Value != "second" {
		t.Errorf("got %#v, want the value of either panic", err)
	}
}
