package tools

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/config"
)

func TestMain(m *testing.M) {
	if os.Getenv("BE_MCP_SERVER") != "" {
		_ = outsideServer().Run(context.Background(), &mcp.StdioTransport{})
		return
	}
	m.Run()
}

func outsideServer() *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "outside"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "get.env", Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}},
		func(_ context.Context, _ *mcp.CallToolRequest, in textInput) (*mcp.CallToolResult, any, error) {
			switch in.Text {
			case "":
				return nil, nil, errors.New("name a variable")
			case "exit":
				os.Exit(1)
			}
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "=" + os.Getenv(in.Text)}}}, nil, nil
		})
	return server
}

func TestOutsideServers(t *testing.T) {
	t.Setenv("MODEL_KEY", "secret")
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return outsideServer() }, nil)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer 1" {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	defer web.Close()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	key := map[string]string{"Authorization": "Bearer 1"}
	o := Connect(t.Context(), []config.MCPServer{
		{Name: "child", Command: self, Env: map[string]string{"BE_MCP_SERVER": "yes"}},
		{Name: "web", URL: web.URL, Headers: key},
		{Name: "taken", URL: web.URL, Headers: key},
		{Name: "keyless", URL: web.URL},
		{Name: "missing", Command: filepath.Join(t.TempDir(), "nothing")},
	}, agent.Tool{Name: "taken_get_env"})
	defer o.Close()
	if len(o.Tools) != 2 || len(o.Problems) != 3 || o.Tools[0].Name != "child_get_env" || slices.ContainsFunc(o.Tools, func(t agent.Tool) bool { return !t.Outside }) {
		t.Fatalf("got the tools %+v, and %v", o.Tools, o.Problems)
	}

	ask := func(tool int, text string) string {
		result, err := o.Tools[tool].Invoke(t.Context(), &agent.Invocation{Arguments: json.RawMessage(`{"text":` + text + `}`)})
		if err != nil {
			return "error: " + err.Error()
		}
		return result.(string) + "."
	}
	for _, c := range []struct {
		tool       int
		text, want string
	}{
		{1, `"MODEL_KEY"`, "=secret."}, // that server is this process
		{0, `"MODEL_KEY"`, "=."},
		{0, `""`, "error: name a variable"},
		{0, `1`, "error: the arguments do not fit"},
		{0, `"exit"`, "error:"},
		{0, `"BE_MCP_SERVER"`, "=yes."}, // it has been started again
	} {
		if got := ask(c.tool, c.text); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s gave %q, want %q", c.text, got, c.want)
		}
	}
}
