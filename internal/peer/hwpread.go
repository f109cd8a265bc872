package peer

import (
	"maps"
	"os/exec"
	"path/filepath"
	"testing"
)

// A Reading is the text of a document according to hwpread.py.
type Reading struct {
	Places     []Place // in reading order, empty ones included
	Unreadable string  // why there are no places
}

// A Place is a table cell, such as t2:B3, or a paragraph outside any cell, such as p7.
type Place struct {
	Address string
	Text    string
}

// Text returns what hwpread.py reads in each file, by path.
func Text(t testing.TB, paths ...string) map[string]Reading {
	t.Helper()
	return ask[Reading](t, hwpread(t, "text"), paths, paths)
}

// A Pair is the path of an edited file and that of its original. Without an
// original, every fault counts as new.
type Pair struct {
	Out, In string
}

// Faults returns, by Out, the structural rules that the edit broke. An
// unreadable file is a fault; a sound file has no entry.
func Faults(t testing.TB, pairs ...Pair) map[string][]string {
	t.Helper()
	var paths, edited []string
	for _, pair := range pairs {
		paths = append(paths, pair.Out, pair.In)
		edited = append(edited, pair.Out)
	}
	faults := ask[[]string](t, hwpread(t, "faults"), paths, edited)
	maps.DeleteFunc(faults, func(_ string, found []string) bool { return len(found) == 0 })
	return faults
}

func hwpread(t testing.TB, question string) *exec.Cmd {
	t.Helper()
	folder := filepath.Dir(Shared(t, "tools", "hwpread.py"))
	return exec.CommandContext(t.Context(), Program(t, "python3"), tool(t, "structure.py"), question, folder)
}
