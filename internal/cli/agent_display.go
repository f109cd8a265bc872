package cli

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/seogi/seogi/agent"
)

// progressWidth is the room for a result on one line of progress.
const progressWidth = 110

// A display is a recorder that shows a run as it goes, and hands it on to the trace.
type display struct {
	*app
	trace agent.Recorder
	// live is set where the model's words are shown as they come.
	live bool
	// talking is set while such words lack the end of their line.
	talking bool
}

func (d *display) stream(text string) {
	if !d.talking {
		if text = strings.TrimLeft(text, " \n"); text == "" {
			return
		}
		d.out.write("\n")
	}
	d.talking = true
	d.out.text(text)
}

// Record implements [agent.Recorder].
func (d *display) Record(ctx context.Context, s agent.State, events []agent.Event) error {
	if d.talking {
		d.talking = false
		d.out.write("\n")
	}
	awaiting, _ := s.Awaiting()
	for _, e := range events {
		switch {
		case e.Kind == agent.EventThought && !d.live:
			d.err.line(faint, clip(e.Text, 3*progressWidth))
		case e.Kind == agent.EventCall && (e.Call != awaiting.Key || !d.interactive): // that one, the question shows
			d.err.write("\n" + d.err.paint(bold, "→ "+e.Tool) + "  " + d.err.paint(faint, clip(string(e.Data), progressWidth)) + "\n")
		case e.Kind == agent.EventObservation && e.Failed:
			d.err.line(red, "  ✗ "+clip(e.Text, 2*progressWidth))
		case e.Kind == agent.EventObservation:
			d.err.line(green, "  ✓ "+clip(e.Text, progressWidth))
		case e.Kind == agent.EventReflection && e.Failed:
			d.err.line(yellow, "  "+clip(d.reflection(e), 2*progressWidth))
		}
	}
	return d.trace.Record(ctx, s, events)
}

// reflection words the event of one.
func (a *app) reflection(e agent.Event) string {
	var r agent.Reflection
	_ = json.Unmarshal(e.Data, &r) // what cannot be read is unknown
	words := []string{a.Text("unknown", "판단 불가")}
	switch r.Outcome {
	case agent.OutcomeSuccess:
		words[0] = a.Text("success", "성공")
	case agent.OutcomeFailure:
		words[0] = a.Text("failure", "실패") + " (" + a.runTerm(string(r.Class)) + ")"
	}
	return strings.Join(slices.DeleteFunc(append(words, r.Cause, r.Improvement), func(w string) bool { return w == "" }), " · ")
}
