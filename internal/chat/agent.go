package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/ending"
	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
)

const (
	// lease is how long a run counts as alive after its server last said so.
	lease = time.Minute
	// maxRuns are those of one user at once.
	maxRuns = 3
)

// A mention starts a word, so that an address such as me@seogi.example is none.
var mention = lazy.Regexp(`(?i)(^|\s)@(서기(야|님)?|seogi)($|[^\pL\pN])`)

func callsAgent(text string) bool { return mention().MatchString(text) }

// A run is the agent's work on one request. Its ID is that of the message that
// shows its progress and then its answer, and that of its trace.
type run struct {
	*Service
	id, room string
	who      account.User
	request  Message
}

// call posts the agent's message, and has it answered in the background.
func (s *Service) call(ctx context.Context, who account.User, room string, request Message) error {
	r := &run{s, store.NewID(), room, who, request}
	m := Message{ID: r.id, Author: Person{ID: who.ID}, ByAgent: true, State: Working, Expires: store.Now().Add(lease)}
	err := s.change(ctx, who.Tenant, room, func(tx *store.Tx, version int64) error {
		runs, err := store.Column[int](tx.QueryRowContext(ctx,
			`SELECT count(*) FROM room_messages WHERE expires_at IS NOT NULL AND by_agent AND author_id = $1`, who.ID))
		if err != nil {
			return err
		}
		if runs >= maxRuns {
			m.State, m.Expires = Failed, time.Time{}
			m.Problem = &Wording{"Your earlier requests are still under way. Ask again when one is done.", "먼저 맡기신 일을 아직 처리하고 있습니다. 끝난 뒤에 다시 불러 주세요."}
		}
		return s.insert(ctx, tx, room, version, m, nil, "")
	})
	if err != nil || m.State == Failed {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed { // or else its lease runs out
		ctx, s.stops[r.id] = context.WithCancel(ctx)
		s.running.Go(func() { r.keepLease(ctx) })
		s.running.Go(func() { r.answer(ctx) })
	}
	return nil
}

// stop ends the run of a message, if this process has one.
func (s *Service) stop(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if stop, ok := s.stops[id]; ok {
		stop()
		delete(s.stops, id)
	}
}

// keepLease also stops a run whose message, or room, was deleted through another server.
func (r *run) keepLease(ctx context.Context) {
	for tick := time.Tick(lease / 12); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		if held, err := r.db.Change(ctx, `UPDATE room_messages SET expires_at = $2 WHERE id = $1 AND expires_at IS NOT NULL`,
			r.id, store.Time(store.Now().Add(lease))); err == nil && held == 0 {
			r.stop(r.id)
		}
	}
}

// errOver is a run whose message was deleted, or given up for dead.
var errOver = errors.New("the run is over")

func (r *run) answer(ctx context.Context) {
	defer r.stop(r.id)
	content, files, err := r.work(ctx)
	state := Sent
	switch {
	case errors.Is(err, errOver):
		return
	case err != nil && ctx.Err() != nil:
		state = Interrupted
	case err != nil:
		state, content.Problem = Failed, new(r.explain(err))
	case content.Problem != nil:
		state = Failed
	}
	ctx = context.WithoutCancel(ctx)
	err = r.update(ctx, state, content)
	for _, d := range files {
		if err != nil {
			break
		}
		m := Message{ID: store.NewID(), Author: Person{ID: r.who.ID}, ByAgent: true, State: Sent, Content: Content{File: d.describeFile()}}
		err = r.change(ctx, r.who.Tenant, r.room, func(tx *store.Tx, version int64) error {
			return r.insert(ctx, tx, r.room, version, m, d.File, "")
		})
	}
	if err != nil && !errors.Is(err, errOver) && !errors.Is(err, refuse.NotFound) {
		r.opts.Log.Error("cannot post the agent's answer", "run", r.id, "cause", err)
	}
}

// work runs the loop, and returns its answer and the files that it made.
func (r *run) work(ctx context.Context) (_ Content, _ []Draft, err error) {
	defer crash.Catch(&err)
	if r.opts.Agent == nil {
		return Content{}, nil, refuse.Unavailable.Because("This server has no agent.", "이 서버에서는 에이전트를 쓸 수 없습니다.")
	}
	dir := r.workspace(r.id)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return Content{}, nil, err
	}
	defer func() {
		if err := os.RemoveAll(dir); err != nil {
			r.opts.Log.Error("cannot remove the files of a run", "run", r.id)
		}
	}()
	loop, err := r.opts.Agent(r.who, dir)
	if err != nil {
		return Content{}, nil, err
	}
	task, given, err := r.brief(ctx, dir)
	if err != nil {
		return Content{}, nil, err
	}
	if loop.Approver != nil {
		loop.Approver = announced{r, loop.Approver}
	}
	state, err := loop.Run(ctx, agent.NewState(r.id, task))
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return Content{}, nil, err
	}
	if state.End.Reason != agent.EndCompleted {
		return Content{Problem: new(word(func(lang locale.Language) string {
			return guard.Outgoing(ending.Message(state.End, lang)).MaskedText
		}))}, nil, nil
	}
	// Nobody can be asked about the agent's words, so they are always masked.
	answer := []rune(guard.Outgoing(state.Result.Answer).MaskedText)
	content := Content{Text: string(answer), Masked: string(answer) != state.Result.Answer}
	if len(answer) > MaxText {
		content.Text = string(answer[:MaxText-1]) + "…"
	}
	content.Warning = suspect(content.Text)
	files, err := madeFiles(dir, given)
	return content, files, err
}

// update changes the run's message, while that is still the run's to change.
func (r *run) update(ctx context.Context, state State, content Content) error {
	sealed, err := r.seal(r.id, content)
	if err != nil {
		return err
	}
	var expires time.Time
	if (Message{State: state}).Running() {
		expires = store.Now().Add(lease)
	}
	return r.change(ctx, r.who.Tenant, r.room, func(tx *store.Tx, version int64) error {
		changed, err := tx.Change(ctx,
			`UPDATE room_messages SET state = $2, version = $3, content = $4, expires_at = $5 WHERE id = $1 AND expires_at IS NOT NULL`,
			r.id, state, version, sealed, store.Time(expires))
		if err == nil && changed == 0 {
			return errOver
		}
		return err
	})
}

// announced lets the room see that a call waits for approval.
type announced struct {
	run      *run
	approver agent.Approver
}

func (a announced) Approve(ctx context.Context, id string, call agent.Call, tool agent.Tool) (agent.Decision, error) {
	if err := a.run.update(ctx, Waiting, Content{}); err != nil {
		return agent.Decision{}, fmt.Errorf("announce an approval: %w", err)
	}
	decision, err := a.approver.Approve(ctx, id, call, tool)
	if err != nil {
		return agent.Decision{}, err
	}
	return decision, a.run.update(ctx, Working, Content{})
}
