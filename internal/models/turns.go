package models

import (
	"context"
	"math"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	everyone      = math.MaxInt32
	unloadTimeout = 30 * time.Second
)

// Turns keep one model in use at a time, for a machine whose memory holds one.
// Requests to that model run together; one to another waits for them, in order.
type turns struct {
	// door lets one request at a time see whose turn it is.
	door *semaphore.Weighted
	// room has a unit taken for each running request.
	room *semaphore.Weighted
	// maybeLoaded starts as all models, since an earlier process may have used any.
	maybeLoaded []*model
}

func newTurns() *turns {
	return &turns{door: semaphore.NewWeighted(1), room: semaphore.NewWeighted(everyone)}
}

func (t *turns) take(ctx context.Context, m *model) error {
	if err := t.door.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.door.Release(1)
	for _, other := range t.maybeLoaded {
		if other.settings.URL == m.settings.URL && other.settings.Model == m.settings.Model {
			continue
		}
		if err := t.room.Acquire(ctx, everyone); err != nil {
			return err
		}
		t.room.Release(everyone)
		if other.unload != nil {
			limited, cancel := context.WithTimeout(ctx, unloadTimeout)
			_ = other.unload(limited) // a server that cannot unload may still have room
			cancel()
		}
	}
	if err := t.room.Acquire(ctx, 1); err != nil {
		return err
	}
	t.maybeLoaded = []*model{m}
	return nil
}

func (t *turns) give() { t.room.Release(1) }
