//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var (
	serverAddress = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)
	requestRate   = regexp.MustCompile(`Requests/sec:\s*([\d.]+)`)
)

// http loads a server of its own with wrk, over loopback.
func (b *bench) http() error {
	url, stop, err := b.serve()
	if err != nil {
		return err
	}
	defer stop()

	messages := []struct{ what, text string }{{"an ordinary message", ordinary}, {"a message with an account number", "계좌번호 110-123-456789로 보내줘"}}
	trials := []trial{b.wrk(url + "/api/agents/health")}
	for i, m := range messages {
		script := filepath.Join(b.scratch, strconv.Itoa(i)+".lua")
		const post = `wrk.method = "POST"; wrk.headers["Content-Type"] = "application/json"; wrk.body = [[{"text": %q, "use_ai": false}]]`
		if err := os.WriteFile(script, fmt.Appendf(nil, post, m.text), 0o600); err != nil {
			return err
		}
		trials = append(trials, b.wrk("--script", script, url+"/api/agents/analyze/outgoing"))
	}
	times, err := medians(5, trials...)
	if err != nil {
		return err
	}
	rate := func(each time.Duration) string { return figure(ratio(time.Second, each)) + " a second" }
	for i, m := range messages {
		share := ratio(times[0], times[i+1])
		b.print(row{
			work: "`analyze/outgoing`, " + m.what, seogi: rate(times[i+1]), beside: "the health route " + rate(times[0]),
			ratio: fmt.Sprintf("%.0f%%", 100*share), target: "80%", met: share >= 0.8,
		})
	}
	return nil
}

// serve starts "seogi serve" on a free port.
func (b *bench) serve() (url string, stop func(), err error) {
	server := b.command(b.seogi, "serve", "--listen", "127.0.0.1:0")
	log, err := server.StderrPipe()
	if err != nil {
		return "", nil, err
	}
	if err := server.Start(); err != nil {
		return "", nil, err
	}
	stop = func() { _, _ = server.Process.Signal(os.Interrupt), server.Wait() } // it may have ended already
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if url = serverAddress.FindString(lines.Text()); url != "" {
			go func() { _, _ = io.Copy(io.Discard, log) }() // or a full pipe would stall the server
			return url, stop, nil
		}
	}
	stop()
	return "", nil, errors.New("the server did not start")
}

// wrk returns the time between one answer and the next.
func (b *bench) wrk(args ...string) trial {
	return func() (time.Duration, error) {
		report, err := b.output(append([]string{"wrk", "--threads", "1", "--connections", "32", "--duration", "2s"}, args...)...)
		if err != nil {
			return 0, err
		}
		match := requestRate.FindStringSubmatch(report)
		if match == nil || strings.Contains(report, "Non-2xx") || strings.Contains(report, "Socket errors") {
			return 0, fmt.Errorf("not every request was answered:\n%s", report)
		}
		rate, err := strconv.ParseFloat(match[1], 64)
		return time.Duration(float64(time.Second) / rate), err
	}
}
