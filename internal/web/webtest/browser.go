// Package webtest drives the pages in Chromium, as a user would.
//
// One browser serves all the tests of a package, so their TestMain calls [Main].
// A test fails if its pages throw or break their content security policy.
package webtest

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/seogi/seogi/internal/peer"
)

// patience is how long a step may take on a loaded machine.
const patience = 60 * time.Second

var shared struct {
	once    sync.Once
	browser context.Context
	close   func()
	err     error
}

// Main runs the tests, and closes the browser if any has opened it.
func Main(m *testing.M) int {
	defer func() {
		if shared.close != nil {
			shared.close()
		}
	}()
	return m.Run()
}

func startBrowser(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		// Chromium's own services get no name resolved, so nothing leaves the machine.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // it has none for root
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	browser, cancel := chromedp.NewContext(allocator)
	shared.browser, shared.close, shared.err = browser, func() { cancel(); release() }, chromedp.Do(browser)
}

// A Tab is one user's window, with cookies of its own. A step that fails ends
// the test. Selectors are CSS.
type Tab struct {
	t   testing.TB
	ctx context.Context
}

// Open opens an address in a new, wide window.
func Open(t testing.TB, url string) *Tab {
	t.Helper()
	path := peer.Program(t, "chromium")
	if shared.once.Do(func() { startBrowser(path) }); shared.err != nil {
		t.Fatalf("start Chromium: %v", shared.err)
	}
	ctx, cancel := chromedp.NewContext(shared.browser, chromedp.WithNewBrowserContext())
	if err := chromedp.Do(ctx); err != nil {
		cancel()
		t.Fatalf("open a tab: %v", err)
	}
	tab := &Tab{t, ctx}
	messages, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, page.JavascriptDialogOpening)
	var watchers sync.WaitGroup
	watchers.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.IsException() || strings.Contains(m.Text, "Content Security Policy") {
				t.Errorf("in the browser: %v", m)
			}
		}
	})
	watchers.Go(func() { // the user agrees to whatever a page asks
		for _, err := range dialogs {
			if err != nil {
				return
			}
			_, _ = chromedp.Call(ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true}) // the tab may have closed
		}
	})
	t.Cleanup(func() {
		if t.Failed() {
			tab.Shot("failed-" + strings.ReplaceAll(t.Name(), "/", "-"))
		}
		cancel()
		watchers.Wait()
	})
	tab.Wide()
	tab.Go(url)
	return tab
}
