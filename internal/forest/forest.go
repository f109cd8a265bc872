// Package forest turns named cues into a probability, by a sum of small
// decision trees that [Fit] grows from labelled examples (gradient boosting).
package forest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Forest is a list of trees. It is safe for concurrent use.
type Forest struct {
	cues  []string // by the numbers that the nodes use
	nodes []node   // each tree in preorder, so that a split's first branch follows it
	roots []int32
}

// A node is a split, or a leaf if its cue is negative.
type node struct {
	cue int32
	// above is the branch for a cue that exceeds the value.
	above int32
	// value is a split's threshold, or a leaf's share of the log odds.
	value float32
}

const leaf = -1

// Cues are measurements by name. One that is absent counts as 0.
type Cues map[string]float64

// Cues lists the names that the forest knows.
func (f *Forest) Cues() []string { return slices.Clone(f.cues) }

// Probability rates some cues.
func (f *Forest) Probability(cues Cues) float64 {
	vector := f.vector(cues)
	var odds float32
	for _, root := range f.roots {
		odds += f.descend(root, vector)
	}
	return logistic(float64(odds))
}

func (f *Forest) vector(cues Cues) []float32 {
	vector := make([]float32, len(f.cues))
	for i, name := range f.cues {
		vector[i] = float32(cues[name])
	}
	return vector
}

func (f *Forest) descend(at int32, cues []float32) float32 {
	for n := f.nodes[at]; n.cue != leaf; n = f.nodes[at] {
		if at++; cues[n.cue] > n.value {
			at = n.above
		}
	}
	return f.nodes[at].value
}

func logistic(odds float64) float64 { return 1 / (1 + math.Exp(-odds)) }

// String writes one tree a line, in preorder: a split as "cue>threshold", followed
// by its branch for no and its branch for yes, and a leaf as a number.
func (f *Forest) String() string {
	var text strings.Builder
	for at, n := range f.nodes {
		if n.cue != leaf {
			text.WriteString(f.cues[n.cue] + ">")
		}
		text.WriteString(strconv.FormatFloat(float64(n.value), 'f', -1, 32))
		if at+1 == len(f.nodes) || slices.Contains(f.roots, int32(at+1)) {
			text.WriteByte('\n')
		} else {
			text.WriteByte(' ')
		}
	}
	return text.String()
}

// Parse reads what [Forest.String] wrote. It skips lines that start with #.
func Parse(text string) (*Forest, error) {
	numbers := map[string]int32{}
	f := &Forest{nodes: make([]node, 0, strings.Count(text, " ")+strings.Count(text, "\n"))}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		if err := f.parseTree(strings.TrimSpace(line), numbers); err != nil {
			return nil, fmt.Errorf("tree %d: %w", len(f.roots), err)
		}
	}
	return f, nil
}

func (f *Forest) parseTree(line string, numbers map[string]int32) error {
	f.roots = append(f.roots, int32(len(f.nodes)))
	var open []int // the splits that still lack their second branch
	closed := false
	for word := range strings.SplitSeq(line, " ") {
		n := node{cue: leaf}
		if name, threshold, isSplit := strings.Cut(word, ">"); isSplit {
			if _, known := numbers[name]; !known {
				numbers[name], f.cues = int32(len(f.cues)), append(f.cues, name)
			}
			n.cue, word = numbers[name], threshold
		}
		value, err := strconv.ParseFloat(word, 32)
		if err != nil || closed {
			return fmt.Errorf("%q is no number, or lies beyond the tree's end", word)
		}
		n.value = float32(value)
		f.nodes = append(f.nodes, n)
		switch last := len(open) - 1; {
		case n.cue != leaf:
			open = append(open, len(f.nodes)-1)
		case last >= 0:
			f.nodes[open[last]].above, open = int32(len(f.nodes)), open[:last]
		default:
			closed = true
		}
	}
	if !closed {
		return errors.New("a split lacks a branch")
	}
	return nil
}
