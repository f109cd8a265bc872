// Package trace keeps what happened in the agent's runs, in the database and in
// the log, with personal values masked.
package trace

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strconv"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/store"
)

// Traces are the runs of one database. They are safe for concurrent use.
type Traces struct {
	db  *store.DB
	log *slog.Logger
}

// New returns the traces in db. The log, which may be nil, is told of each
// event; only at the debug level is it given their masked words.
func New(db *store.DB, log *slog.Logger) *Traces {
	return &Traces{db, cmp.Or(log, slog.New(slog.DiscardHandler))}
}

// Recorder returns one that writes each step of a tenant's runs in a transaction of its own.
func (t *Traces) Recorder(tenant string) agent.Recorder { return recorder{t, tenant} }

type recorder struct {
	*Traces
	tenant string
}

func (r recorder) Record(ctx context.Context, s agent.State, events []agent.Event) error {
	return r.db.Write(ctx, func(tx *store.Tx) error { return r.Write(ctx, tx, r.tenant, s, events) })
}

// Write records one step in the caller's transaction. A step that is taken
// again replaces its events.
func (t *Traces) Write(ctx context.Context, tx *store.Tx, tenant string, s agent.State, events []agent.Event) error {
	m := newMasker(s.Private)
	changed, err := tx.Change(ctx, `
		INSERT INTO agent_runs (id, tenant_id, request, phase, reason, calls, input_tokens, output_tokens, started_at, updated_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $9)
		ON CONFLICT (id) DO UPDATE SET request = $3, phase = $4, reason = $5, calls = $6, input_tokens = $7, output_tokens = $8, updated_at = $9
		WHERE agent_runs.tenant_id = $2`,
		s.ID, tenant, t.db.Seal(runPlace(s.ID), []byte(headline(m.text(s.Request)))), string(s.Phase), string(s.End.Reason),
		len(s.Calls), s.Usage.Input, s.Usage.Output, store.Time(store.Now()))
	if err != nil {
		return err
	}
	if changed == 0 {
		return errors.New("trace: another tenant has a run with this id")
	}
	if s.Phase == agent.PhaseDone && len(s.Private) > 0 {
		if err := t.maskAgain(ctx, tx, s.ID, m); err != nil {
			return err
		}
	}
	for _, event := range events {
		event = m.event(event)
		if err := t.put(ctx, tx, s.ID, event); err != nil {
			return err
		}
		tx.OnCommit(func() { t.logEvent(ctx, s, event) })
	}
	return nil
}

// maskAgain catches a name that the request spoke before any data made it known.
func (t *Traces) maskAgain(ctx context.Context, tx *store.Tx, run string, m masker) error {
	earlier, err := t.events(ctx, tx, run)
	if err != nil {
		return err
	}
	for _, event := range earlier {
		if masked := m.event(event); masked.Text != event.Text || string(masked.Data) != string(event.Data) {
			if err := t.put(ctx, tx, run, masked); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Traces) put(ctx context.Context, tx *store.Tx, run string, event agent.Event) error {
	_, err := tx.Change(ctx, `INSERT INTO agent_events (run_id, seq, event) VALUES ($1, $2, $3) ON CONFLICT (run_id, seq) DO UPDATE SET event = $3`,
		run, event.Seq, t.db.Seal(eventPlace(run, event.Seq), encode(event)))
	return err
}

func (t *Traces) events(ctx context.Context, q store.Querier, run string) ([]agent.Event, error) {
	return store.All(ctx, q, func(row store.Row) (event agent.Event, err error) {
		var seq int
		var sealed []byte
		if err := row.Scan(&seq, &sealed); err != nil {
			return event, err
		}
		plain, err := t.db.Unseal(eventPlace(run, seq), sealed)
		if err != nil {
			return event, err
		}
		return event, json.Unmarshal(plain, &event)
	}, `SELECT seq, event FROM agent_events WHERE run_id = $1 ORDER BY seq`, run)
}

func runPlace(run string) string            { return "agent_runs/" + run }
func eventPlace(run string, seq int) string { return "agent_events/" + run + "/" + strconv.Itoa(seq) }

// logEvent keeps an event's words for the debug level: no rule can tell every
// name in a sentence, and a log is neither sealed nor masked again.
func (t *Traces) logEvent(ctx context.Context, s agent.State, e agent.Event) {
	attrs := []slog.Attr{slog.String("run", s.ID), slog.Int("seq", e.Seq)}
	if e.Tool != "" {
		attrs = append(attrs, slog.String("tool", e.Tool))
	}
	if e.Failed {
		attrs = append(attrs, slog.Bool("failed", true))
	}
	if e.Kind == agent.EventEnd {
		attrs = append(attrs, slog.String("reason", string(s.End.Reason)), slog.Int("tokens", s.Usage.Total()))
	}
	if t.log.Enabled(ctx, slog.LevelDebug) {
		attrs = append(attrs, slog.String("text", e.Text), slog.String("data", string(e.Data)))
	}
	t.log.LogAttrs(ctx, slog.LevelInfo, "agent "+string(e.Kind), attrs...)
}

// headline is as much of a request as a list of runs shows.
func headline(request string) string {
	const letters = 200
	if runes := []rune(request); len(runes) > letters {
		return string(runes[:letters]) + "…"
	}
	return request
}
