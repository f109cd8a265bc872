package api_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/danielgtaylor/huma/v2"
	"go.uber.org/goleak"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/ocr"
	"github.com/seogi/seogi/internal/scan"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const (
	account  = "110-123-456789"
	outgoing = "POST /api/agents/analyze/outgoing"
	health   = "GET /api/agents/health"
	message  = `{"text": "계좌번호 ` + account + `로 보내줘", "use_ai": false}`
)

// An echo reads a file that starts with "text:" as that text, and leaves the rest to tesseract.
type echo struct{}

func (echo) Read(ctx context.Context, file []byte) (string, error) {
	if text, ok := bytes.CutPrefix(file, []byte("text:")); ok {
		return string(text), nil
	}
	return ocr.Tesseract{Program: "no-such-tesseract"}.Read(ctx, file)
}

type worrier struct{}

func (worrier) Review(context.Context, guard.Case) (guard.Opinion, error) {
	return guard.Opinion{Risk: guard.High}, nil
}

// An exchange is a request, and what its answer must be. Headers are names and values in turn.
type exchange struct {
	name, route, body string
	headers           []string
	status            int
	want              string // in the body or the headers
}

func upload(fields ...string) (body string, headers []string) {
	var b strings.Builder
	form := multipart.NewWriter(&b)
	for i := 0; i < len(fields); i += 2 {
		_ = form.WriteField(fields[i], fields[i+1])
	}
	_ = form.Close()
	return b.String(), []string{"Content-Type", form.FormDataContentType()}
}

func (e exchange) check(t *testing.T, s *api.Server) {
	t.Helper()
	method, path, _ := strings.Cut(e.route, " ")
	r := httptest.NewRequestWithContext(t.Context(), method, "http://127.0.0.1:8002"+path, strings.NewReader(e.body))
	r.RemoteAddr = "127.0.0.1:50000"
	for i := 0; i < len(e.headers); i += 2 {
		switch name, value := e.headers[i], e.headers[i+1]; name {
		case "Host":
			r.Host = value
		case "From":
			r.RemoteAddr = value
		case "Transfer-Encoding":
			r.ContentLength = -1
		default:
			r.Header.Set(name, value)
		}
	}
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	_ = w.Header().Write(w.Body)
	if got := w.Body.String(); w.Code != e.status || !strings.Contains(got, e.want) || w.Code != http.StatusOK && strings.Contains(got, account) {
		t.Errorf("%s: got %d %s\nwant %d with %s", e.name, w.Code, got, e.status, e.want)
	}
}

func newServer(t *testing.T, opts api.Options) *api.Server {
	var log bytes.Buffer
	opts.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	t.Cleanup(func() {
		if log.Len() == 0 || strings.Contains(log.String(), account) {
			t.Errorf("the log is empty or holds personal data:\n%s", &log)
		}
	})
	s := api.New(opts)
	s.AddGuard(scan.Scanner{OCR: echo{}, Reviewer: worrier{}})
	return s
}

func TestGuardRoutes(t *testing.T) {
	image := func(name, path string, status int, want string, fields ...string) exchange {
		body, headers := upload(fields...)
		return exchange{name, "POST /api/agents/" + path, body, headers, status, want}
	}
	cut := image("an upload cut short", "analyze/image", 400, "cut short", "file", "text:"+account)
	cut.body = cut.body[:len(cut.body)-20]
	s := newServer(t, api.Options{})
	for _, e := range []exchange{
		{"health", health, "", nil, 200, `{"status":"ok","service":"DualGuard Agent API"}`},
		{"the example", outgoing, message, nil, 200, `{"risk_level":"MEDIUM","reasons":["계좌번호 패턴이 감지되었습니다."],` +
			`"recommended_action":"시크릿 전송 추천","is_secret_recommended":true,"findings":[{"type":"account","start":5,"end":19,"masked":"110-***-******"`},
		{"nothing found", outgoing, `{"text": "", "room": 7}`, nil, 200, `"risk_level":"LOW","reasons":[]`},
		{"use_ai", outgoing, `{"text": "안녕", "use_ai": true}`, nil, 200, `"risk_level":"HIGH"`},
		{"incoming", "POST /api/agents/analyze/incoming", `{"text": "점심 먹자"}`, nil, 200, `"recommended_action":"조치 불필요"`},
		{"a long incoming", "POST /api/agents/analyze/incoming", `{"text": "` + strings.Repeat("가", 90_000) + `"}`, nil, 413, "256 KB"},
		{"no text", outgoing, `{"message": "` + account + `"}`, nil, 422, "send JSON"},
		{"no JSON", outgoing, account, []string{"Accept-Language", "ja, ko-KR;q=0.8"}, 422, "보내 주세요"},
		{"CP949", outgoing, "{\"text\": \"\xb0\xe8\xc1\xc2\"}", nil, 400, "UTF-8"},
		{"wrong method", "GET /api/agents/analyze/outgoing", "", nil, 405, "POST"},
		image("image", "analyze/image", 200, `"risk_level":"MEDIUM"`, "file", "text:"+account, "use_ai", "false"),
		image("image with use_ai", "analyze/image", 200, `"risk_level":"HIGH"`, "use_ai", "True", "file", "text:"+account),
		image("no text in it", "analyze/image", 200, `"notice"`, "file", "text:"),
		image("ocr", "ocr", 200, `{"text":"가나"}`, "file", "text:가나"),
		image("no image", "analyze/image", 422, "save it as PNG", "file", account),
		image("no engine", "analyze/image", 503, "tesseract-ocr-kor", "file", "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"),
		image("no file", "ocr", 422, "file", "picture", "text:"),
		image("two files", "analyze/image", 422, "one image", "file", "text:"+account, "file", "text:"),
		cut,
	} {
		e.check(t, s)
	}
}

func TestHostsAndOrigins(t *testing.T) {
	const chat = "https://chat.example.com"
	s := newServer(t, api.Options{Hosts: []string{"seogi.example.com"}, Origins: []string{chat}})
	post := func(name string, status int, want string, headers ...string) exchange {
		return exchange{name, outgoing, message, headers, status, want}
	}
	for _, e := range []exchange{
		post("localhost", 200, "", "Host", "LocalHost:8002"),
		post("IPv6 loopback", 200, "", "Host", "[::1]:8002"),
		post("a named host", 200, "", "Host", "seogi.example.com"),
		post("another name", 403, "server.hosts", "Host", "other.example:8002", "Origin", "http://other.example:8002", "Sec-Fetch-Site", "same-origin"),
		post("a name that starts like ours", 403, "server.hosts", "Host", "localhost.example"),
		post("an address, without accounts", 403, "server.hosts", "Host", "192.0.2.7"),
		post("our own page", 200, "", "Origin", "http://127.0.0.1:8002", "Sec-Fetch-Site", "same-origin"),
		post("our own page in an old browser", 200, "", "Origin", "http://127.0.0.1:8002"),
		post("another site", 403, "server.origins", "Origin", "https://other.example", "Sec-Fetch-Site", "cross-site"),
		post("another port", 403, "server.origins", "Origin", "http://127.0.0.1:3000"),
		post("a sandboxed page", 403, "server.origins", "Origin", "null"),
		post("another site that hides its origin", 403, "server.origins", "Sec-Fetch-Site", "cross-site"),
		post("a named origin", 200, "Access-Control-Allow-Origin: "+chat, "Origin", chat, "Sec-Fetch-Site", "cross-site"),
		{"a link from another site", health, "", []string{"Sec-Fetch-Site", "cross-site"}, 200, "frame-ancestors 'none'"},
		{"a preflight", "OPTIONS /api/agents/ocr", "", []string{"Origin", chat, "Access-Control-Request-Method", "POST"}, 204, "Content-Type"},
		{"a stranger's preflight", "OPTIONS /api/agents/ocr", "", []string{"Origin", "https://other.example", "Access-Control-Request-Method", "POST"}, 403, ""},
	} {
		e.check(t, s)
	}
}

func TestLimits(t *testing.T) {
	s := newServer(t, api.Options{MaxBody: 20})
	exchange{"a stated length", outgoing, message, nil, 413, "limit"}.check(t, s)
	exchange{"chunks", outgoing, message, []string{"Transfer-Encoding", "chunked"}, 413, "limit"}.check(t, s)
	for range 300 {
		exchange{"loopback by default", health, "", nil, 200, ""}.check(t, s)
	}

	s = newServer(t, api.Options{RateLimit: 0.001})
	exchange{"the first", health, "", nil, 200, ""}.check(t, s)
	exchange{"the second", health, "", nil, 429, "Retry-After"}.check(t, s)
	exchange{"another client", health, "", []string{"From", "127.0.0.2:1"}, 200, ""}.check(t, s)
}

// Finding has the name of a type in package guard.
type Finding struct {
	Code string `json:"code" maxLength:"3"`
}

func TestRoutesOfOthers(t *testing.T) {
	s := newServer(t, api.Options{})
	s.Handle("GET /panic/{value}", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { panic(r.PathValue("value")) }))
	huma.Post(s.API, "/fault", func(context.Context, *struct{ Body Finding }) (*struct{}, error) {
		return nil, errors.New("no row for " + account)
	})
	s.Authenticate(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Pattern == health || r.Header.Get("Authorization") != "" {
				next.ServeHTTP(w, r)
			} else {
				s.Refuse(w, r, http.StatusUnauthorized, "who are you", "누구세요")
			}
		})
	})
	known := []string{"Authorization", "yes"}
	for _, e := range []exchange{
		{"a public route, by address", health, "", []string{"Host", "192.0.2.7"}, 200, "ok"},
		{"a stranger at an operation", "POST /fault", "{}", nil, 401, "who are you"},
		{"a stranger at a route added earlier", outgoing, message, nil, 401, "application/problem+json"},
		{"a panic", "GET /panic/" + account, "", known, 500, "fault of its own"},
		{"a fault", "POST /fault", `{"code": "a"}`, known, 500, "unexpected"},
		{"an invalid value", "POST /fault", `{"code": "` + account + `"}`, known, 422, "body.code"},
		{"two types of one name", "GET /openapi.json", "", known, 200, `"Api_testFinding"`},
		{"no page from the internet", "GET /docs", "", known, 404, ""},
	} {
		e.check(t, s)
	}
}

func TestOpenAPIDescribesTheGuard(t *testing.T) {
	s := api.New(api.Options{})
	s.AddGuard(scan.Scanner{})
	document := s.API.OpenAPI()
	w := httptest.NewRecorder()
	s.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://localhost/api/agents/analyze/outgoing", strings.NewReader(message)))
	op := document.Paths["/api/agents/analyze/outgoing"].Post
	for text, schema := range map[string]*huma.Schema{
		message:         op.RequestBody.Content["application/json"].Schema,
		w.Body.String(): op.Responses["200"].Content["application/json"].Schema,
	} {
		var value any
		var result huma.ValidateResult
		err := json.Unmarshal([]byte(text), &value)
		if huma.Validate(document.Components.Schemas, schema, huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, value, &result); err != nil || len(result.Errors) > 0 {
			t.Errorf("%s does not fit its schema: %v %v", text, err, result.Errors)
		}
	}
	if len(document.Paths) != 5 {
		t.Errorf("%d paths are described, want 5", len(document.Paths))
	}
}

func TestOnlyLoopbackWithoutAccounts(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0", "192.0.2.7:0", "seogi.example.com:0"} {
		if _, err := api.New(api.Options{}).Listen(t.Context(), address); !errors.Is(err, api.ErrNeedsAccounts) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}

func TestStopsWithStreamsOpen(t *testing.T) {
	s, release := api.New(api.Options{}), make(chan struct{})
	defer close(release)
	ends := map[string]func(*http.Request) <-chan struct{}{
		"polite":   func(*http.Request) <-chan struct{} { return s.Stopping() },
		"ordinary": func(r *http.Request) <-chan struct{} { return r.Context().Done() },
		"deaf":     func(*http.Request) <-chan struct{} { return release },
	}
	s.Handle("GET /{kind}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, "open\n")
		w.(http.Flusher).Flush()
		<-ends[r.PathValue("kind")](r)
	}))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	listener, err := s.Listen(ctx, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() { served <- s.Serve(ctx, listener) }()

	streams := map[string]*bufio.Reader{}
	for kind := range ends {
		answer, err := http.Get("http://" + listener.Addr().String() + "/" + kind)
		if err != nil {
			t.Fatal(err)
		}
		defer answer.Body.Close()
		streams[kind] = bufio.NewReader(answer.Body)
	}
	stop()
	if err := <-served; err != nil {
		t.Error(err)
	}
	if _, err := io.ReadAll(streams["polite"]); err != nil {
		t.Errorf("a stream that heeds Stopping was cut: %v", err)
	}
	if _, err := io.ReadAll(streams["deaf"]); err == nil {
		t.Error("a stream that was cut looks whole")
	}
}

func BenchmarkRoutes(b *testing.B) {
	s := api.New(api.Options{})
	s.AddGuard(scan.Scanner{})
	for _, route := range []string{health, outgoing} {
		method, path, _ := strings.Cut(route, " ")
		b.Run(path, func(b *testing.B) {
			body, w := strings.NewReader(message), httptest.NewRecorder()
			r := httptest.NewRequestWithContext(b.Context(), method, "http://localhost"+path, body)
			r.RemoteAddr, w.Body = "127.0.0.1:50000", nil
			b.ReportAllocs()
			for b.Loop() {
				body.Reset(message)
				s.ServeHTTP(w, r)
			}
		})
	}
}
