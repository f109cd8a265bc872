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

func TestACacheComputesOnceAndMayUseItself(t *testing.T) {
	var cache Cache[int, int]
	var fibonacci func(int) int
	fibonacci = func(n int) int {
		return cache.Get(n, func() int {
			if n < 2 {
				return n
			}
			return fibonacci(n-1) + fibonacci(n-2)
		})
	}
	if got, want := Map([]int{46, 10, 45}, fibonacci), []int{1836311903, 55, 1134903170}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	cache.Get(10, func() int {
		t.Error("a known value was computed again")
		return 0
	})
}
