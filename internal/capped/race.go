//go:build race

package capped

// The race detector slows work down, and keeps the compiler from saving allocations.
const slowdown, bloat = 6, 2
