package cli

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestCtrlCThatFirstEndsTheInputIsNoAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, cancel)
		a := &app{stdin: strings.NewReader(""), err: printer{w: io.Discard}}
		if line, err := a.newPrompter(a.newStatusLine()).readLine(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %q and %v, want an interruption", line, err)
		}
	})
}
