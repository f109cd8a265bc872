package work

import (
	"context"
	"encoding/json"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/store"
)

// An Event says that an item has changed. It holds none of its content: read the item for that.
type Event struct {
	Kind    EventKind `json:"kind"`
	Item    string    `json:"item,omitempty"`
	Status  Status    `json:"status,omitempty"`
	Mode    Mode      `json:"mode,omitempty"`
	Waiting Wait      `json:"waiting,omitempty"`
	Version int       `json:"version,omitempty"`
	// Done of Total rows of a batch are written.
	Done  int `json:"done,omitempty"`
	Total int `json:"total,omitempty"`
}

// An EventKind is a sort of [Event].
type EventKind string

// The kinds. Approvals, notifications and trace entries all come with a change of their item.
const (
	EventItem     EventKind = "item"
	EventProgress EventKind = "progress"
	// EventApproval has no item: a call in a chat has begun or ceased to wait.
	EventApproval EventKind = "approval"
)

// A broadcast is an event with what decides who may hear of it.
type broadcast struct {
	Event
	Owner string `json:"owner"`
}

func topicOf(tenant string) string { return "work/" + tenant }

func publish(ctx context.Context, tx *store.Tx, r *record, event Event) error {
	event.Item, event.Status, event.Mode, event.Waiting, event.Version = r.ID, r.Status, r.Mode, r.Waiting, r.Version
	message, err := json.Marshal(broadcast{event, r.owner})
	if err != nil {
		return err
	}
	return tx.Publish(ctx, topicOf(r.tenant), string(message))
}

// Events returns the changes, from now on and in any process, of the items that
// the user may see. The channel is closed when ctx ends, or when an event may
// have been missed: then ask again, and read afresh.
func (s *Service) Events(ctx context.Context, who account.User) (<-chan Event, error) {
	if err := who.Require(account.Member); err != nil {
		return nil, err
	}
	messages, err := s.db.Subscribe(ctx, topicOf(who.Tenant))
	if err != nil {
		return nil, err
	}
	events := make(chan Event)
	s.audience.streams.Add(1)
	go func() {
		defer s.audience.streams.Add(-1)
		defer close(events)
		for message := range messages {
			var b broadcast
			if json.Unmarshal([]byte(message), &b) != nil || !sees(who, who.Tenant, b.Owner) {
				continue
			}
			select {
			case events <- b.Event:
			case <-ctx.Done():
				return
			}
		}
	}()
	return events, nil
}

// Settled reports whether the agent has done all that it can without a person.
func (i Item) Settled() bool {
	working := i.Mode == Agent && (i.Status == Todo || i.Status == InProgress)
	return i.Waiting == WaitApproval || !working && i.Waiting != WaitUndo
}

// Await returns an item as soon as it is [Item.Settled].
func (s *Service) Await(ctx context.Context, who account.User, id string) (Item, error) {
	for {
		if item, err := s.watch(ctx, who, id); err != nil || item.Settled() {
			return item, err
		}
	}
}

// watch follows an item until it is settled, or until events may have been missed.
func (s *Service) watch(ctx context.Context, who account.User, id string) (Item, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	events, err := s.Events(ctx, who)
	if err != nil {
		return Item{}, err
	}
	for event, open := (Event{Item: id}), true; open; event, open = <-events {
		if event.Item != id {
			continue
		}
		r, err := s.visible(ctx, who, id, account.Member)
		if err != nil {
			return Item{}, err
		}
		if r.Settled() {
			return r.Item, nil
		}
	}
	return Item{Status: Todo, Mode: Agent}, ctx.Err()
}
