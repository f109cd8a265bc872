package rest_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/cli"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/store/storetest"
)

// The tests run "seogi serve" itself, so they meet every route that it has.
const asSeogi = "REST_TEST_AS_SEOGI"

const (
	password     = "correct horse battery"
	metricsToken = "0123456789abcdef"
)

func TestMain(m *testing.M) {
	if os.Getenv(asSeogi) != "" {
		os.Exit(cli.Main())
	}
	storetest.Main(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func example(name string) []byte {
	return must(os.ReadFile(filepath.Join("..", "..", "examples", name)))
}

// scriptedModel calls calculate once, and then answers. It proves plumbing.
func scriptedModel(w http.ResponseWriter, r *http.Request) {
	request := string(must(io.ReadAll(r.Body)))
	message := `"tool_calls": [{"id": "call00001", "type": "function", "function": {"name": "calculate", "arguments": "{\"expression\": \"41+1\"}"}}]`
	if strings.Contains(request, `"role":"tool"`) || !strings.Contains(request, `"tools"`) {
		message = `"content": "{\"outcome\": \"success\", \"next\": \"continue\"}"`
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, `{"choices": [{"finish_reason": "stop", "message": {"role": "assistant", %s}}]}`, message)
}

func seogi(ctx context.Context, t *testing.T, place store.Options, args ...string) *exec.Cmd {
	model := httptest.NewServer(http.HandlerFunc(scriptedModel))
	t.Cleanup(model.Close)
	cmd := exec.CommandContext(ctx, os.Args[0], args...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SEOGI_") }),
		asSeogi+"=1", "SEOGI_LANG=en", "SEOGI_HOME="+place.Home, "SEOGI_DATABASE_URL="+place.URL, "SEOGI_KEY="+place.Key,
		"SEOGI_METRICS_TOKEN="+metricsToken, "SEOGI_MODEL=openai:scripted", "SEOGI_MODEL_URL="+model.URL, "SEOGI_MODEL_TRUSTED=true")
	return cmd
}

// A client is a stranger until it is given a token.
type client struct {
	t      *testing.T
	ctx    context.Context
	url    string
	header http.Header
}

// serve starts a server with these settings, and returns a stranger to it.
func serve(t *testing.T, place store.Options, settings string) client {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	if err := os.WriteFile(filepath.Join(place.Home, "config.yaml"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := seogi(ctx, t, place, "serve", "--listen", "127.0.0.1:0")
	log := bufio.NewReader(must(cmd.StderrPipe()))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	first, _ := log.ReadString('\n')
	rest := make(chan []byte)
	go func() { all, _ := io.ReadAll(log); rest <- all }()
	t.Cleanup(func() {
		cancel()
		if all := string(<-rest); strings.Contains(all, "level=ERROR") || strings.Contains(all, "DATA RACE") || strings.Contains(all, password) {
			t.Errorf("the server's log:\n%s", all)
		}
		_ = cmd.Wait() // it was killed
	})
	url := regexp.MustCompile(`http://[0-9.:]+`).FindString(first)
	if url == "" {
		t.Fatalf("the server said %q", first)
	}
	return client{t, ctx, url, http.Header{}}
}

// admin makes a tenant with its admin, as the command line would.
func (c client) admin(db *store.DB, tenantName, login string) client {
	accounts := account.New(db)
	operator := account.Operator(must(accounts.CreateTenant(c.ctx, tenantName)).ID)
	user := must(accounts.CreateUser(c.ctx, operator, account.NewUser{Login: login, Role: account.Admin, Password: password}))
	return c.bearing(must(accounts.CreateToken(c.ctx, user, account.NewToken{Name: "test"})).Secret)
}

func (c client) bearing(token string) client { return c.with("Authorization", "Bearer "+token) }

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

// fields are a multipart body, as curl's -F takes them: "form=@NAME" sends an example file.
type fields []string

// open sends a request to a route such as "GET /items", under /api/v1 unless its path begins with "~".
func (c client) open(route string, body any) (*http.Response, error) {
	method, path, _ := strings.Cut(route, " ")
	path, absolute := strings.CutPrefix(path, "~")
	if !absolute {
		path = "/api/v1" + path
	}
	var content bytes.Buffer
	switch body := body.(type) {
	case string:
		content.WriteString(body)
	case fields:
		parts := multipart.NewWriter(&content)
		for _, field := range body {
			name, value, _ := strings.Cut(field, "=")
			if file, ok := strings.CutPrefix(value, "@"); ok {
				must(must(parts.CreateFormFile(name, filepath.Base(file))).Write(example(file)))
			} else {
				must(0, parts.WriteField(name, value))
			}
		}
		must(0, parts.Close())
		c = c.with("Content-Type", parts.FormDataContentType())
	}
	r := must(http.NewRequestWithContext(c.ctx, method, c.url+path, &content))
	r.Header = c.header.Clone()
	return http.DefaultTransport.RoundTrip(r)
}

type reply struct {
	status int
	header http.Header
	body   string
}

func (c client) do(route string, body any) reply {
	response, err := c.open(route, body)
	if err != nil {
		return reply{body: err.Error()}
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return reply{response.StatusCode, response.Header, string(content)}
}

// want makes a request whose answer must have a status, and hold some texts.
func (c client) want(status int, route string, body any, texts ...string) reply {
	c.t.Helper()
	r := c.do(route, body)
	if r.status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(r.body, text) }) {
		c.t.Fatalf("%s: got %d %.700s, want %d with %q", route, r.status, r.body, status, texts)
	}
	return r
}

// at follows names and indexes into a JSON answer.
func (r reply) at(path ...any) string {
	value := decoded[any](r)
	for _, step := range path {
		if i, ok := step.(int); ok {
			value = value.([]any)[i]
		} else {
			value = value.(map[string]any)[step.(string)]
		}
	}
	return fmt.Sprint(value)
}

func decoded[T any](r reply) (value T) {
	must(0, json.Unmarshal([]byte(r.body), &value))
	return value
}

// follow opens a stream of events, and returns a function that reads on to a text, or with none to the end.
func (c client) follow(path string) (until func(text string) string) {
	response := must(c.open("GET "+path, nil))
	c.t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func(text string) string {
		c.t.Helper()
		var read strings.Builder
		for lines.Scan() {
			if read.WriteString(lines.Text() + "\n"); text != "" && strings.Contains(lines.Text(), text) {
				return read.String()
			}
		}
		if text != "" || lines.Err() != nil {
			c.t.Fatalf("%s: no %q in %q: %v", path, text, read.String(), lines.Err())
		}
		return read.String()
	}
}

var filling = fields{"activity=fill", "form=@참가신청서.hwpx", "data=@회사.yaml"}

const (
	// reviewAll sends every filled form to a reviewer.
	reviewAll = "{name: fill, thresholds: {automatic: 2, review: 0.01}}"
	question  = `{"model": "seogi", "messages": [{"role": "user", "content": "What is 41+1?"}]}`
)

// chat begins a chat, whose answer comes once its call has been decided.
func (c client) chat() <-chan reply {
	answer := make(chan reply, 1)
	go func() { answer <- c.do("POST ~/v1/chat/completions", question) }()
	return answer
}
