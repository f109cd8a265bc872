package forest

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// An Example is some cues, and whether what they describe turned out right.
type Example struct {
	Cues   Cues
	Right  bool
	Weight float64
}

// Growth says how a forest is grown.
type Growth struct {
	Trees, Depth int
	// Rate shrinks each tree's correction.
	Rate float64
	// CueShare is the share of the cues that a tree may split on.
	CueShare float64
	// Caution is added to the evidence under every leaf, so that rare cases say little.
	Caution float64
	// LeastGain is the fall in loss that is worth a split.
	LeastGain float64
}

// mostThresholds bounds the places at which one cue is tried.
const mostThresholds = 31

// A grower holds the examples by cue, each value as the number of thresholds that it exceeds.
type grower struct {
	Growth
	forest     Forest
	thresholds [][]float32
	bins       [][]uint8
	slopes     []slope
}

// A slope is the first and second derivative of the loss, summed over some examples.
type slope struct{ first, second float64 }

func (s slope) plus(other slope) slope { return slope{s.first + other.first, s.second + other.second} }

// Fit grows a forest. The same examples give the same forest.
func Fit(examples []Example, growth Growth) *Forest {
	g := &grower{Growth: growth, slopes: make([]slope, len(examples))}
	names := Cues{}
	for _, e := range examples {
		maps.Copy(names, e.Cues)
	}
	g.forest.cues = slices.Sorted(maps.Keys(names))
	vectors := make([][]float32, len(examples))
	for i, e := range examples {
		vectors[i] = g.forest.vector(e.Cues)
	}
	for cue := range g.forest.cues {
		g.sortIntoBins(vectors, cue)
	}
	random := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // it must repeat
	odds, all := make([]float64, len(examples)), make([]int, len(examples))
	for range g.Trees {
		for i, e := range examples {
			p, want := logistic(odds[i]), 0.0
			if e.Right {
				want = 1
			}
			all[i], g.slopes[i] = i, slope{e.Weight * (want - p), e.Weight * p * (1 - p)}
		}
		root := int32(len(g.forest.nodes))
		g.forest.roots = append(g.forest.roots, root)
		g.grow(all, random.Perm(len(g.bins))[:int(math.Ceil(g.CueShare*float64(len(g.bins))))], g.Depth)
		for i, vector := range vectors {
			odds[i] += float64(g.forest.descend(root, vector))
		}
	}
	return &g.forest
}

func (g *grower) sortIntoBins(vectors [][]float32, cue int) {
	values := make([]float32, len(vectors))
	for i, vector := range vectors {
		values[i] = vector[cue]
	}
	// Each threshold lies just above a quantile, half way to the next greater value.
	sorted := slices.Sorted(slices.Values(values))
	distinct := slices.Compact(slices.Clone(sorted))
	var thresholds []float32
	for i := range mostThresholds {
		if at, _ := slices.BinarySearch(distinct, sorted[i*len(sorted)/mostThresholds]); at+1 < len(distinct) {
			thresholds = append(thresholds, rounded(float64(distinct[at]+distinct[at+1])/2))
		}
	}
	thresholds = slices.Compact(thresholds)
	bins := make([]uint8, len(values))
	for i, value := range values {
		exceeded, _ := slices.BinarySearch(thresholds, value)
		bins[i] = uint8(exceeded)
	}
	g.thresholds, g.bins = append(g.thresholds, thresholds), append(g.bins, bins)
}

// rounded keeps the written forest short.
func rounded(value float64) float32 { return float32(math.Round(value*1000) / 1000) }

// grow appends a tree for some of the examples.
func (g *grower) grow(examples, cues []int, depth int) {
	var total slope
	for _, i := range examples {
		total = total.plus(g.slopes[i])
	}
	cue, bin := leaf, 0
	if depth > 0 {
		cue, bin = g.bestSplit(examples, cues, total)
	}
	if cue == leaf {
		g.forest.nodes = append(g.forest.nodes, node{cue: leaf, value: rounded(g.Rate * total.first / (total.second + g.Caution))})
		return
	}
	var below, above []int
	for _, i := range examples {
		if int(g.bins[cue][i]) > bin {
			above = append(above, i)
		} else {
			below = append(below, i)
		}
	}
	at := len(g.forest.nodes)
	g.forest.nodes = append(g.forest.nodes, node{cue: int32(cue), value: g.thresholds[cue][bin]})
	g.grow(below, cues, depth-1)
	g.forest.nodes[at].above = int32(len(g.forest.nodes))
	g.grow(above, cues, depth-1)
}

// bestSplit returns the cue and threshold that lower the loss most, or leaf if none is worth it.
func (g *grower) bestSplit(examples, cues []int, total slope) (bestCue, bestBin int) {
	worth := func(s slope) float64 { return s.first * s.first / (s.second + g.Caution) }
	bestCue, best := leaf, worth(total)+g.LeastGain
	for _, cue := range cues {
		var byBin [mostThresholds + 1]slope
		for _, i := range examples {
			bin := g.bins[cue][i]
			byBin[bin] = byBin[bin].plus(g.slopes[i])
		}
		var below slope
		for bin := range g.thresholds[cue] {
			below = below.plus(byBin[bin])
			if gain := worth(below) + worth(slope{total.first - below.first, total.second - below.second}); gain > best {
				bestCue, bestBin, best = cue, bin, gain
			}
		}
	}
	return bestCue, bestBin
}
