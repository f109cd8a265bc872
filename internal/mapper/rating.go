package mapper

import (
	_ "embed"
	"math"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/forest"
)

//go:embed rating.txt
var ratingText string

// rating gives the chance that a candidate is right. docs/accuracy.md says how it is fitted.
var rating = sync.OnceValue(func() *forest.Forest {
	trees, err := forest.Parse(ratingText)
	if err != nil {
		panic(err) // the file is part of the program, and a test loads it
	}
	return trees
})

// The least chances at which a value needs no review: if the rules are certain too, and if not.
const (
	certainWithRules = 0.95
	certainAlone     = 0.985
)

// rated returns the candidates of the i-th target, best first, with their final confidence.
func (s *survey) rated(i int) []candidate {
	candidates := s.candidates[i]
	if len(candidates) == 0 {
		return nil
	}
	rated := append([]candidate(nil), candidates...)
	rated[0].confidence = settle(s.targets[i], candidates, s.chance(i))
	for j := range rated[1:] {
		rated[j+1].confidence = min(rated[j+1].confidence, rated[0].confidence)
	}
	return rated
}

// chance rates the best candidate of the i-th target. The cells that one field of a
// list fills share the rating of the first, so that a column stands or falls whole.
func (s *survey) chance(i int) float64 {
	first := s.spokesman(i)
	if _, known := s.chances[first]; !known {
		s.chances[first] = rating().Probability(s.cues(first))
	}
	return s.chances[first]
}

// settle turns a chance into a confidence, within what the rules allow.
func settle(t *target, candidates []candidate, chance float64) float64 {
	const tie = 0.02
	best := candidates[0]
	isCertain := t.isPlain && best.confidence >= certain
	isTied := len(candidates) > 1 && math.Abs(best.proposed-candidates[1].proposed) < tie
	switch {
	case best.confidence < form.LowConfidence && (t.isHeldBack || isTied):
		// The user has been told that it is held back, or must choose.
		chance = min(chance, doubtful)
	case chance >= certainAlone || isCertain && chance >= certainWithRules:
		return certain
	case isCertain:
		// A key that is the label itself is never left out for its surroundings.
		chance = max(chance, form.LowConfidence)
	}
	return math.Floor(chance*100) / 100
}
