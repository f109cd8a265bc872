package forest_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/seogi/seogi/internal/forest"
)

// truth needs both cues at once, so that no single split finds it.
func truth(cues forest.Cues) float64 {
	if cues["a"] > 0.5 && cues["b"] > 0.3 {
		return 0.9
	}
	return 0.2
}

func TestFitFindsTheProbabilitiesAndSurvivesItsText(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	examples := make([]forest.Example, 4000)
	for i := range examples {
		cues := forest.Cues{"a": random.Float64(), "b": random.Float64(), "noise": random.Float64()}
		examples[i] = forest.Example{Cues: cues, Right: random.Float64() < truth(cues), Weight: 1}
	}
	fitted := forest.Fit(examples, forest.Growth{Trees: 40, Depth: 3, Rate: 0.2, CueShare: 1, Caution: 10, LeastGain: 8})
	parsed, err := forest.Parse("# a comment\n" + fitted.String())
	if err != nil {
		t.Fatal(err)
	}
	for _, cues := range []forest.Cues{{"a": 0.8, "b": 0.8}, {"a": 0.8, "noise": 0.5}, {"a": 0.1, "b": 0.8, "unheard of": 1}} {
		got := fitted.Probability(cues)
		if math.Abs(got-truth(cues)) > 0.07 || parsed.Probability(cues) != got {
			t.Errorf("%v: %.3f, and %.3f once parsed; want about %.1f", cues, got, parsed.Probability(cues), truth(cues))
		}
	}
}

func TestParseRefusesABrokenTree(t *testing.T) {
	for _, text := range []string{"a>1 0.5", "0.5 0.2", "a>x 1 2", "a>1 b>1 1 2"} {
		if _, err := forest.Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
