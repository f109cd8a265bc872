package seogi

import (
	"context"
	"fmt"
	"time"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/envelope"
)

// An Agent is a further step of a run, such as a validator.
type Agent interface {
	// Name is what the agent's envelope calls it.
	Name() string
	// Review is called after each phase. It may amend the analysis before it is
	// mapped, and the plan before it is written. Its warnings join the report;
	// an error ends the run, and no document is returned.
	Review(ctx context.Context, work *Work) (warnings []form.Notice, err error)
}

// Work is a run's state after a phase. What later phases make is nil.
type Work struct {
	Phase    Phase
	Data     form.Record
	Analysis *form.Analysis
	Plan     *form.Plan
	Report   *form.Report
	// Document is the filled document.
	Document []byte

	finish *Finish
}

// review shows the work to the plugged-in agents.
func (s *supervisor) review(ctx context.Context) error {
	for _, agent := range s.opts.Agents {
		started := time.Now()
		warnings, err := agent.Review(ctx, &s.work)
		if err != nil {
			return fmt.Errorf("%s: %w", agent.Name(), err)
		}
		s.record(envelope.New(agent.Name(), started, map[string]Phase{"phase": s.work.Phase}, nil, warnings))
	}
	return ctx.Err()
}
