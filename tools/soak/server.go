package main

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// A server is "seogi serve" with a folder, a user and a scripted model of its own.
type server struct {
	url, token, metricsToken string

	home    string
	model   *httptest.Server
	process *exec.Cmd
}

func startServer(program string) (*server, error) {
	home, err := os.MkdirTemp("", "seogi-soak-")
	if err != nil {
		return nil, err
	}
	s := &server{home: home, metricsToken: rand.Text(), model: httptest.NewServer(http.HandlerFunc(answerAsModel))}
	if err := s.start(program); err != nil {
		return nil, errors.Join(err, s.stop())
	}
	return s, nil
}

func answerAsModel(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"{\"mappings\":[]}"},"finish_reason":"stop"}]}`) // the server has gone
}

func (s *server) start(program string) error {
	add := s.command(program, "user", "add", "kim")
	add.Stdin = strings.NewReader(rand.Text() + "\n")
	if said, err := add.CombinedOutput(); err != nil {
		return fmt.Errorf("adding a user: %w: %s", err, said)
	}
	token, err := s.command(program, "token", "add", "soak", "--user", "kim").Output()
	if err != nil {
		return fmt.Errorf("adding a token: %w", err)
	}
	s.token = strings.TrimSpace(string(token))

	serve := s.command(program, "serve", "--listen", "127.0.0.1:0")
	log, err := serve.StderrPipe()
	if err != nil {
		return err
	}
	if err := serve.Start(); err != nil {
		return err
	}
	s.process = serve
	lines, address := bufio.NewScanner(log), regexp.MustCompile(`listening on (http://127\.0\.0\.1:\d+)`)
	for lines.Scan() {
		if match := address.FindStringSubmatch(lines.Text()); match != nil {
			s.url = match[1]
			go showFaults(lines)
			return nil
		}
		fmt.Fprintln(os.Stderr, lines.Text())
	}
	return errors.New("the server did not start")
}

func showFaults(log *bufio.Scanner) {
	for log.Scan() {
		if !strings.Contains(log.Text(), "level=INFO") {
			fmt.Fprintln(os.Stderr, log.Text())
		}
	}
}

// command leaves out the user's own settings, which may name a real database or model.
func (s *server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SEOGI_") }),
		"SEOGI_HOME="+s.home, "SEOGI_LANG=en", "SEOGI_METRICS_TOKEN="+s.metricsToken,
		"SEOGI_MODEL=openai:scripted", "SEOGI_MODEL_TRUSTED=true", "SEOGI_MODEL_URL="+s.model.URL)
	return cmd
}

func (s *server) stop() (err error) {
	if s.process != nil {
		if s.process.Process.Signal(syscall.SIGTERM) != nil {
			_ = s.process.Process.Kill() // Wait says how it ended
		}
		err = s.process.Wait()
	}
	s.model.Close()
	return errors.Join(err, os.RemoveAll(s.home))
}
