//go:build !race

package capped

const slowdown, bloat = 1, 1
