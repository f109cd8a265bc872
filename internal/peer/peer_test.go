package peer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/peer"
)

// files returns a sound document of each format and a file that is neither.
// Their names are Korean and say nothing of the format.
func files(t *testing.T) (sound []string, junk string) {
	t.Helper()
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for i, name := range []string{"01ce3070a2.hwp", "01d94dcbce.hwpx"} {
		data, err := os.ReadFile(peer.Shared(t, "documents", name))
		if err != nil {
			t.Fatal(err)
		}
		sound = append(sound, write(fmt.Sprint("신청서 ", i), data))
	}
	return sound, write("메모.hwp", []byte("not a document"))
}

func TestText(t *testing.T) {
	sound, junk := files(t)
	readings := peer.Text(t, junk, sound[0], sound[1])
	if readings[junk].Unreadable == "" {
		t.Error("junk was read")
	}
	for _, path := range sound {
		if got := readings[path]; len(got.Places) == 0 || got.Places[0].Address != "p0" {
			t.Errorf("%s: got %+v, want places from p0 on", path, got)
		}
	}
}

func TestFaults(t *testing.T) {
	sound, junk := files(t)
	faults := peer.Faults(t,
		peer.Pair{Out: sound[0], In: sound[0]},
		peer.Pair{Out: junk, In: sound[0]},
		peer.Pair{Out: sound[1]},
	)
	if len(faults) != 1 || len(faults[junk]) != 1 {
		t.Errorf("got %q, want one fault, in %s", faults, junk)
	}
}

func TestOpen(t *testing.T) {
	sound, junk := files(t)
	verdicts := peer.Open(t, junk, sound[0], sound[1])
	if got := verdicts[junk]; got.Strict == "" || got.Rhwp == "" {
		t.Errorf("junk: got %+v, want two complaints", got)
	}
	pages := peer.Pages(t, sound...)
	for _, path := range sound {
		if got := verdicts[path]; got.Pages == 0 || got != (peer.Verdict{Pages: pages[path]}) {
			t.Errorf("%s: got %+v, want %d pages and no complaint", path, got, pages[path])
		}
	}
}

// An ending records how a test was stopped, in place of stopping the real one.
type ending struct {
	testing.TB
	how chan string
}

func (e ending) Skipf(format string, args ...any)  { e.stop("skip: "+format, args) }
func (e ending) Fatalf(format string, args ...any) { e.stop("fail: "+format, args) }

func (e ending) stop(format string, args []any) {
	e.how <- fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func TestMissingSkipsExceptInCI(t *testing.T) {
	for ci, want := range map[string]string{"": "skip: ", "true": "fail: "} {
		t.Setenv("CI", ci)
		end := ending{t, make(chan string)}
		go func() { end.how <- peer.Shared(end, "absent") }()
		if got := <-end.how; !strings.HasPrefix(got, want) || !strings.Contains(got, "../shared") {
			t.Errorf("CI=%q: got %q, want %q and the missing thing", ci, got, want)
		}
	}
}
