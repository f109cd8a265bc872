package work

import (
	"context"
	"math"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/store"
)

// The terms of an agent's confidence.
const (
	defaultRating  = 0.5
	verifiedBonus  = 0.1
	accuracyWeight = 0.1
	expertPenalty  = 0.2

	// Accuracy is 0 under minReviews, and goes by the latest reviewWindow.
	minReviews   = 20
	reviewWindow = 200
)

// Thresholds divide confidence among the routes. Each belongs to the route above it.
type Thresholds struct {
	Automatic float64 `json:"automatic,omitempty" yaml:"automatic"`
	Review    float64 `json:"review,omitempty" yaml:"review"`
}

// DefaultThresholds are those of an activity that sets none.
var DefaultThresholds = Thresholds{Automatic: 0.99, Review: 0.8}

// A Route is where an agent's work on an item went.
type Route string

// The routes.
const (
	RouteAutomatic Route = "automatic" // to DONE
	RouteReview    Route = "review"    // to SUBMITTED
	RouteManual    Route = "manual"    // to TODO, with a draft
	RouteFailed    Route = "failed"    // to TODO, without reaching the gate
)

// A Gate is a result's confidence, with all that it was made from.
type Gate struct {
	Confidence float64 `json:"confidence"`
	// Parts add up to the confidence, before that is kept between 0 and 1.
	Parts []Part `json:"parts"`
	// Accuracy is the share of the activity's latest Reviews that approved a result as it was.
	Accuracy float64 `json:"accuracy"`
	Reviews  int     `json:"reviews"`
	// Holds keep a filled form from DONE, whatever its confidence.
	Holds      []Hold     `json:"holds,omitempty"`
	Thresholds Thresholds `json:"thresholds"`
}

// A Part is one term of a confidence.
type Part struct {
	// Name is rating (or no-rating), verified, accuracy and expert for an agent,
	// and least-sure-value for a form.
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// A Hold is a reason why a person must see a filled form.
type Hold string

// The holds.
const (
	HoldQuestion  Hold = "open-question"
	HoldUnwritten Hold = "unwritten-value" // or, in a batch, a row with a notice
	HoldFinding   Hold = "check-finding"   // an empty required blank is one
	HoldOwnPlan   Hold = "own-plan"        // its confidences are the submitter's word
)

func (g Gate) route() Route {
	switch {
	case g.Confidence >= g.Thresholds.Automatic && len(g.Holds) == 0:
		return RouteAutomatic
	case g.Confidence >= g.Thresholds.Review:
		return RouteReview
	}
	return RouteManual
}

// rounded drops the error of binary fractions, by which 0.7 + 0.1 falls short of 0.8.
func rounded(x float64) float64 { return math.Round(x*1e9) / 1e9 }

func (g Gate) withParts(parts ...Part) Gate {
	var sum float64
	for _, part := range parts {
		sum += part.Value
	}
	g.Parts, g.Confidence = parts, min(max(rounded(sum), 0), 1)
	return g
}

func formGate(leastSure float64, holds []Hold, t Thresholds) Gate {
	return Gate{Holds: holds, Thresholds: t}.withParts(Part{"least-sure-value", leastSure})
}

// agentGate takes only the rating and the call for an expert from the model.
func agentGate(ctx context.Context, q store.Querier, tenant string, activity Activity, run agent.State) (Gate, error) {
	g := Gate{Thresholds: activity.Thresholds}
	var approved int
	err := q.QueryRowContext(ctx, `SELECT COUNT(*), COUNT(*) FILTER (WHERE verdict = $3) FROM
		(SELECT verdict FROM reviews WHERE tenant_id = $1 AND activity = $2 ORDER BY id DESC LIMIT $4) latest`,
		tenant, activity.Name, Approved, reviewWindow).Scan(&g.Reviews, &approved)
	if g.Reviews >= minReviews {
		g.Accuracy = float64(approved) / float64(g.Reviews)
	}
	rating, verified, expert := Part{"no-rating", defaultRating}, Part{Name: "verified"}, Part{Name: "expert"}
	if run.Result.Rating != nil {
		rating = Part{"rating", *run.Result.Rating}
	}
	if run.Succeeded(activity.Verifiers...) {
		verified.Value = verifiedBonus
	}
	if run.Result.NeedsExpert {
		expert.Value = -expertPenalty
	}
	return g.withParts(rating, verified, Part{"accuracy", rounded(accuracyWeight * g.Accuracy)}, expert), err
}
