package store

import (
	"context"
	"database/sql"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5"
)

const (
	busChannel = "seogi"
	busBacklog = 256
)

// Publish sends a short message to the subscribers of topic when, and if, the
// transaction commits. On PostgreSQL it reaches every process, and on SQLite
// this one. Send keys, not content: it is neither sealed nor stored, and must
// stay under 7,000 bytes.
func (tx *Tx) Publish(ctx context.Context, topic, message string) error {
	if !tx.db.Postgres() {
		tx.OnCommit(func() { tx.db.bus.deliver(topic, message) })
		return nil
	}
	_, err := tx.ExecContext(ctx, `SELECT pg_notify($1, $2)`, busChannel, topic+"\n"+message)
	return err
}

// Subscribe returns the messages of a topic from now on. The channel is closed
// when ctx ends, and as soon as a message may have been missed, because the
// reader fell behind or a connection broke: then subscribe again and read afresh.
func (db *DB) Subscribe(ctx context.Context, topic string) (<-chan string, error) {
	b := &db.bus
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.closed {
		return nil, sql.ErrConnDone
	}
	if db.Postgres() && b.hangUp == nil {
		if err := db.listen(ctx); err != nil {
			return nil, err
		}
	}
	if b.topics == nil {
		b.topics = make(map[string]subscribers)
	}
	if b.topics[topic] == nil {
		b.topics[topic] = make(subscribers)
	}
	messages := make(chan string, busBacklog)
	b.topics[topic][messages] = context.AfterFunc(ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.drop(topic, messages)
	})
	return messages, nil
}

// A bus hands published messages to this process's subscribers.
type bus struct {
	mu     sync.Mutex
	topics map[string]subscribers
	closed bool
	// hangUp is set while a PostgreSQL connection listens.
	hangUp  context.CancelFunc
	relayed sync.WaitGroup
}

// subscribers maps each channel to the function that stops watching its context.
type subscribers map[chan string]func() bool

// listen starts to relay PostgreSQL's notifications. The caller holds the bus's lock.
func (db *DB) listen(ctx context.Context) error {
	conn, err := db.dedicated(ctx)
	if err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, "LISTEN "+busChannel); err != nil {
		_ = conn.Close(ctx) // the first error is the one to report
		return err
	}
	ctx, db.bus.hangUp = context.WithCancel(context.WithoutCancel(ctx))
	db.bus.relayed.Go(func() { db.bus.relay(ctx, conn) })
	return nil
}

func (b *bus) relay(ctx context.Context, conn *pgx.Conn) {
	for {
		notification, err := conn.WaitForNotification(ctx)
		if err != nil {
			break
		}
		topic, message, _ := strings.Cut(notification.Payload, "\n")
		b.deliver(topic, message)
	}
	_ = conn.Close(ctx) // it is broken or no longer wanted
	b.mu.Lock()
	defer b.mu.Unlock()
	b.hangUp()
	b.hangUp = nil
	b.dropAll()
}

func (b *bus) deliver(topic, message string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for messages := range b.topics[topic] {
		select {
		case messages <- message:
		default:
			b.drop(topic, messages)
		}
	}
}

func (b *bus) drop(topic string, messages chan string) {
	stop, subscribed := b.topics[topic][messages]
	if !subscribed {
		return
	}
	stop()
	close(messages)
	if delete(b.topics[topic], messages); len(b.topics[topic]) == 0 {
		delete(b.topics, topic)
	}
}

func (b *bus) dropAll() {
	for topic, all := range b.topics {
		for messages := range all {
			b.drop(topic, messages)
		}
	}
}

func (b *bus) close() {
	b.mu.Lock()
	b.closed = true
	b.dropAll()
	if b.hangUp != nil {
		b.hangUp()
	}
	b.mu.Unlock()
	b.relayed.Wait()
}
