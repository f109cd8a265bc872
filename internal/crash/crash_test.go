package crash_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/crash"
)

func TestRun(t *testing.T) {
	if err := crash.Run(func() error { return io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("an error became %v", err)
	}
	const personal = "900101-1234567"
	e, ok := errors.AsType[*crash.Error](crash.Run(func() error { panic(personal) }))
	if !ok || e.Value != personal || !strings.Contains(string(e.Stack), "TestRun") || strings.Contains(e.Error()+string(e.Stack), personal) {
		t.Errorf("a panic became %+v", e)
	}
}
