package cli

import (
	"bufio"
	"context"
	"errors"
	"net/http"
	"strings"
	"time"
)

// browse shows one of the server's pages in the user's browser. Where none can
// be started, the address is all that the user needs.
func (a *app) browse(url string) {
	for _, everywhere := range []string{"//0.0.0.0:", "//[::]:"} {
		url = strings.Replace(url, everywhere, "//127.0.0.1:", 1)
	}
	if err := openBrowser(url); err != nil {
		a.err.tagged(yellow, "warning", a.Format("no browser could be started; open %s in yours", "브라우저를 열지 못했습니다. %s 주소를 직접 열어 주세요", url))
	}
}

// runClicked is the run that a double-click starts, for somebody who uses no
// terminal. Its window closes with it, so an error waits to be read.
func (a *app) runClicked(ctx context.Context) int {
	err := a.run(ctx, []string{"serve", "--open"})
	if p, ok := errors.AsType[*problem](err); ok && p.code == "listen" {
		if server, err := a.settings.Server(); err == nil && servesPages(ctx, "http://"+server.Listen) {
			a.browse("http://" + server.Listen) // an earlier click is still running
			return exitDone
		}
	}
	status := a.exit(err)
	if status != exitDone {
		a.err.line(plain, a.Text("Press Enter to close this window.", "Enter를 누르면 창을 닫습니다."))
		bufio.NewScanner(a.stdin).Scan()
	}
	return status
}

// servesPages reports whether it is seogi that answers at url.
func servesPages(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodHead, url+"/static/paper.css", nil)
	if err != nil {
		return false
	}
	response, err := http.DefaultClient.Do(request)
	return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
}
