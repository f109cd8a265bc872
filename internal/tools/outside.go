package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/tooljson"
)

const (
	connectTime = 30 * time.Second
	// stopTime is given twice, before SIGTERM and before the kill.
	stopTime = 700 * time.Millisecond
	// maxNameLength is the longest function name that the model servers take.
	maxNameLength = 64
	maxTools      = 200
)

// Outside is the tools of outside MCP servers, each named SERVER_TOOL.
type Outside struct {
	Tools []agent.Tool
	// Problems say which servers and tools were left out, and why.
	Problems []error

	servers []*server
}

// Connect starts or dials the servers, all at once. One that fails is left out.
// No tool takes the name of one in taken.
func Connect(ctx context.Context, servers []config.MCPServer, taken ...agent.Tool) *Outside {
	o := new(Outside)
	listed, failures := make([][]*mcp.Tool, len(servers)), make([]error, len(servers))
	var group sync.WaitGroup
	for i, settings := range servers {
		s := &server{MCPServer: settings}
		o.servers = append(o.servers, s)
		group.Go(func() {
			defer crash.Catch(&failures[i])
			listed[i], failures[i] = s.list(ctx)
		})
	}
	group.Wait()
	for i, s := range o.servers {
		if failures[i] != nil {
			o.Problems = append(o.Problems, fmt.Errorf("MCP server %s: %w", s.Name, failures[i]))
		}
		for _, offered := range listed[i] {
			tool, err := s.tool(offered)
			if err == nil && slices.ContainsFunc(slices.Concat(taken, o.Tools), func(t agent.Tool) bool { return t.Name == tool.Name }) {
				err = errors.New("another tool has its name")
			}
			if err != nil {
				o.Problems = append(o.Problems, fmt.Errorf("MCP tool %s: %w", tool.Name, err))
				continue
			}
			o.Tools = append(o.Tools, tool)
		}
	}
	return o
}

// Close ends the connections, and the programs that Connect started.
func (o *Outside) Close() {
	var group sync.WaitGroup
	for _, s := range o.servers {
		group.Go(s.close)
	}
	group.Wait()
}

// A server is a connection that is made anew if it has ended.
type server struct {
	config.MCPServer

	mu      sync.Mutex
	session *mcp.ClientSession
	closed  bool
}

func (s *server) connect(ctx context.Context) (*mcp.ClientSession, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, mcp.ErrConnectionClosed
	}
	if s.session != nil {
		return s.session, nil
	}
	ctx, cancel := context.WithTimeout(ctx, connectTime)
	defer cancel()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "seogi", Version: envelope.Version()}, nil).Connect(ctx, s.transport(), nil)
	if err != nil {
		return nil, err
	}
	s.session = session
	go func() {
		_ = session.Wait() // the call that was cut off has reported why
		s.drop(session)
	}()
	return session, nil
}

func (s *server) drop(session *mcp.ClientSession) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session == session {
		s.session = nil
	}
}

func (s *server) close() {
	s.mu.Lock()
	session := s.session
	s.closed = true
	s.mu.Unlock()
	if session != nil {
		_ = session.Close() // a program's exit status is of no use now
	}
}

// inherited are the variables that a program needs to start. The others, model
// keys among them, stay with seogi.
var inherited = []string{
	"PATH", "HOME", "USER", "LANG", "LC_ALL", "TZ", "TMPDIR",
	"SYSTEMROOT", "SYSTEMDRIVE", "COMSPEC", "PATHEXT", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PROGRAMFILES", "TEMP", "TMP",
}

func (s *server) transport() mcp.Transport {
	if s.URL != "" {
		// A redirect would carry the headers and the arguments to a host that nobody named.
		client := &http.Client{Transport: headers(s.Headers), CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		return &mcp.StreamableClientTransport{Endpoint: s.URL, HTTPClient: client, DisableStandaloneSSE: true}
	}
	cmd := exec.Command(s.Command, s.Args...)
	cmd.Env = []string{}
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	for name, value := range s.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return &mcp.CommandTransport{Command: cmd, TerminateDuration: stopTime}
}

// headers adds its fields to each request.
type headers map[string]string

func (h headers) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	for name, value := range h {
		r.Header.Set(name, value)
	}
	return http.DefaultTransport.RoundTrip(r)
}

func (s *server) list(ctx context.Context) ([]*mcp.Tool, error) {
	session, err := s.connect(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, connectTime)
	defer cancel()
	var tools []*mcp.Tool
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		if len(tools) == maxTools {
			return tools, fmt.Errorf("only its first %d tools are used", maxTools)
		}
		tools = append(tools, tool)
	}
	return tools, nil
}

func (s *server) tool(offered *mcp.Tool) (agent.Tool, error) {
	name := strings.Map(func(r rune) rune {
		if r == '-' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, s.Name+"_"+offered.Name)
	tool := agent.Tool{
		Name: name[:min(len(name), maxNameLength)], Description: offered.Description, Outside: true, Destructive: true,
		Run: func(ctx context.Context, in *agent.Invocation) (any, error) { return s.call(ctx, offered.Name, in) },
	}
	if hints := offered.Annotations; hints != nil {
		tool.ReadOnly = hints.ReadOnlyHint
		tool.Destructive = !hints.ReadOnlyHint && (hints.DestructiveHint == nil || *hints.DestructiveHint)
	}
	var err error
	if tool.Input, err = json.Marshal(offered.InputSchema); err == nil {
		err = tooljson.CheckSchema(tool.Input)
	}
	return tool, err
}

func (s *server) call(ctx context.Context, name string, in *agent.Invocation) (string, error) {
	session, err := s.connect(ctx)
	if err != nil {
		return "", fmt.Errorf("the MCP server %s does not answer: %w", s.Name, err)
	}
	result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: name, Arguments: in.Arguments, Meta: mcp.Meta{"seogi/idempotency-key": in.Key}})
	if errors.Is(err, mcp.ErrConnectionClosed) || errors.Is(err, io.EOF) {
		s.drop(session) // at once, since the next call may come before Wait returns
	}
	if err != nil {
		return "", err
	}
	var parts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			parts = append(parts, text.Text)
		} else if embedded, ok := content.(*mcp.EmbeddedResource); ok && embedded.Resource != nil && embedded.Resource.Text != "" {
			parts = append(parts, embedded.Resource.Text)
		} else {
			parts = append(parts, "[something that is not text is left out]")
		}
	}
	if result.IsError {
		return "", errors.New(strings.Join(parts, "\n"))
	}
	if parts == nil && result.StructuredContent != nil {
		return tooljson.Text(result.StructuredContent)
	}
	return strings.Join(parts, "\n"), nil
}
