package work

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/riverqueue/river/riverdriver"

	"github.com/seogi/seogi/internal/store"
)

// wakeTopic carries the name of each queue that has been given a job.
const wakeTopic = "jobs"

// A wakingDriver has River hear of new jobs by the store's messages. River's own
// are polled every 50 ms on SQLite, and dropped when two come close together.
// Waking only saves time: the queues are polled as well.
type wakingDriver struct {
	riverdriver.Driver[*sql.Tx]
	db *store.DB
}

func (wakingDriver) SupportsListener() bool     { return true }
func (wakingDriver) SupportsListenNotify() bool { return false }

func (d wakingDriver) GetListener(*riverdriver.GetListenenerParams) riverdriver.Listener {
	return &waker{db: d.db}
}

type waker struct {
	db     *store.DB
	queues <-chan string
	hangUp context.CancelFunc
}

func (w *waker) Connect(ctx context.Context) (err error) {
	ctx, w.hangUp = context.WithCancel(context.WithoutCancel(ctx))
	w.queues, err = w.db.Subscribe(ctx, wakeTopic)
	return err
}

func (w *waker) Close(context.Context) error {
	if w.hangUp != nil {
		w.hangUp()
	}
	return nil
}

func (w *waker) WaitForNotification(ctx context.Context) (*riverdriver.Notification, error) {
	select {
	case queue, open := <-w.queues:
		if !open {
			return nil, errors.New("messages about new jobs may have been missed")
		}
		return &riverdriver.Notification{Topic: "river_insert", Payload: fmt.Sprintf(`{"queue":%q}`, queue)}, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (*waker) Listen(context.Context, string) error   { return nil }
func (*waker) Unlisten(context.Context, string) error { return nil }
func (*waker) Ping(context.Context) error             { return nil }
func (*waker) Schema() string                         { return "" }
func (*waker) SetAfterConnectExec(string)             {}
