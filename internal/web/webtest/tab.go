package webtest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/seogi/seogi/internal/peer"
)

// Do runs chromedp's own actions. What says what they are for, should they fail.
func (tab *Tab) Do(what string, steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	run(tab, what, chromedp.Steps(steps...))
}

func run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, or of the promise that it is.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return run(tab, fmt.Sprintf("%.200s", expression), chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always can be
	return string(quoted)
}

// Go opens an address.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	tab.Do("open "+url, chromedp.Navigate(url))
}

// Wide gives the window a laptop's size.
func (tab *Tab) Wide() {
	tab.t.Helper()
	tab.Do("resize", chromedp.EmulateViewport(1366, 860))
}

// Narrow gives the window a phone's size.
func (tab *Tab) Narrow() {
	tab.t.Helper()
	tab.Do("resize", chromedp.EmulateViewport(390, 800))
}

// Offline cuts the tab off from its server, or lets it through again.
func (tab *Tab) Offline(offline bool) {
	tab.t.Helper()
	tab.Do("change the network", chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		blocked := map[string][]string{"urls": {}}
		if offline {
			blocked["urls"] = []string{"*"}
		}
		_, err := chromedp.Call(ctx, cdp.Command[map[string][]string, struct{}]{Method: "Network.setBlockedURLs"}, blocked)
		return err
	}))
}

// Until waits for a JavaScript expression to be true, across page loads too.
func (tab *Tab) Until(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	for tick := time.Tick(25 * time.Millisecond); ; {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+expression+")"))
		if holds {
			return
		}
		select {
		case <-tick:
		case <-ctx.Done():
			tab.t.Fatalf("this never came true: %s (%v)", expression, err)
		}
	}
}

// Wait waits until an element is shown.
func (tab *Tab) Wait(selector string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("document.querySelector(%s)?.checkVisibility()", quote(selector)))
}

// WaitText waits until some element that the selector names holds the text.
func (tab *Tab) WaitText(selector, text string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("[...document.querySelectorAll(%s)].some(e => e.textContent.includes(%s))", quote(selector), quote(text)))
}

// Text returns the text of an element.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, fmt.Sprintf("document.querySelector(%s).textContent", quote(selector)))
}

// Count returns how many elements a selector names.
func (tab *Tab) Count(selector string) int {
	tab.t.Helper()
	return Eval[int](tab, fmt.Sprintf("document.querySelectorAll(%s).length", quote(selector)))
}

// point scrolls to an element, once it is shown and enabled, and returns its middle.
func (tab *Tab) point(selector string) (x, y float64) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("(e => e?.checkVisibility() && !e.disabled)(document.querySelector(%s))", quote(selector)))
	at := Eval[[2]float64](tab, fmt.Sprintf(`(async e => {
		e.scrollIntoView({block: "center", inline: "nearest", behavior: "instant"});
		await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
		const box = e.getClientRects()[0];
		return [box.left + box.width / 2, box.top + box.height / 2];
	})(document.querySelector(%s))`, quote(selector)))
	return at[0], at[1]
}

// Click clicks an element with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do("click "+selector, chromedp.MouseClickXY(tab.point(selector)))
}

// Type replaces the text of a field.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	tab.Click(selector)
	Eval[bool](tab, "document.activeElement.select(), true")
	tab.Do("type into "+selector, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.InsertText, input.InsertTextParams{Text: text})
		return err
	}))
}

// Select picks the option with a value.
func (tab *Tab) Select(selector, value string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf(`(e => (e.value = %s) === e.value && ["input", "change"].every(type => e.dispatchEvent(new Event(type, {bubbles: true}))))(document.querySelector(%s))`,
		quote(value), quote(selector)))
}

// Press presses keys, which package kb of chromedp names.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	// Only after a raw press, as from a keyboard, does preventDefault hold back the character.
	tab.Do("press keys", chromedp.KeyEvent(keys, func(event *input.DispatchKeyEventParams) {
		if event.Type == "keyDown" {
			event.Type = "rawKeyDown"
		}
	}))
}

// Pick picks files in a file input.
func (tab *Tab) Pick(selector string, paths ...string) {
	tab.t.Helper()
	tab.Do("pick files in "+selector, chromedp.SetUploadFiles(chromedp.CSS(selector), tab.absolute(paths)))
}

// Drop drags files from the desktop onto an element.
func (tab *Tab) Drop(selector string, paths ...string) {
	tab.t.Helper()
	x, y := tab.point(selector)
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: tab.absolute(paths), DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		tab.Do("drop files on "+selector, chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: x, Y: y, Data: data})
			return err
		}))
	}
}

func (tab *Tab) absolute(paths []string) (absolute []string) {
	tab.t.Helper()
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if err != nil {
			tab.t.Fatal(err)
		}
		absolute = append(absolute, path)
	}
	return absolute
}

// Download clicks an element, and returns the path of the file that it saves.
func (tab *Tab) Download(selector string) string {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	dir, enabled := tab.t.TempDir(), true
	progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	if _, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, BrowserContextID: chromedp.FromContext(ctx).BrowserContextID, DownloadPath: dir, EventsEnabled: &enabled,
	}); err != nil {
		tab.t.Fatalf("allow downloads: %v", err)
	}
	tab.Click(selector)
	for event, err := range progress {
		if err != nil {
			break
		}
		if event.State == browser.DownloadProgressStateCompleted && filepath.Dir(event.FilePath) == dir {
			return event.FilePath
		}
	}
	tab.t.Fatalf("%s saved no file", selector)
	return ""
}

// Shot saves a picture of the window into the folder that SEOGI_SHOTS names, if any.
func (tab *Tab) Shot(name string) {
	tab.t.Helper()
	if dir := os.Getenv("SEOGI_SHOTS"); dir != "" {
		if err := os.WriteFile(filepath.Join(dir, name+".png"), run(tab, "take a picture", chromedp.CaptureScreenshot()), 0o600); err != nil {
			tab.t.Error(err)
		}
	}
}

// audit lists what axe-core finds serious. The inks of a drawn form are its
// author's, so their contrast is not ours to mend.
const audit = `axe.run(document, {resultTypes: ["violations"], rules: {"color-contrast": {enabled: false}}}).then(async all => {
	const inks = await axe.run({exclude: [".paper"]}, {resultTypes: ["violations"], runOnly: ["color-contrast"]});
	return [...all.violations, ...inks.violations].filter(v => ["serious", "critical"].includes(v.impact))
		.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.target + " " + n.failureSummary).join("; "));
})`

// Audit checks the page as it stands. Neither wide nor narrow may it scroll
// sideways, and axe-core must find nothing serious: wide, and with SEOGI_LONG
// narrow too. It takes a [Tab.Shot] of each.
func (tab *Tab) Audit(name string) {
	tab.t.Helper()
	if !Eval[bool](tab, `"axe" in window`) {
		axe, err := os.ReadFile(peer.WebTool(tab.t, "axe-core", "axe.min.js"))
		if err != nil {
			tab.t.Fatal(err)
		}
		Eval[bool](tab, string(axe)+"\n;true")
	}
	for _, size := range []struct {
		name string
		set  func()
	}{{"narrow", tab.Narrow}, {"wide", tab.Wide}} {
		size.set()
		if size.name == "wide" || os.Getenv("SEOGI_LONG") != "" {
			for _, violation := range Eval[[]string](tab, audit) {
				tab.t.Errorf("%s, %s: %s", name, size.name, violation)
			}
		}
		if Eval[bool](tab, "document.documentElement.scrollWidth > innerWidth") {
			tab.t.Errorf("%s, %s: the page scrolls sideways", name, size.name)
		}
		tab.Shot(name + "-" + size.name)
	}
}
