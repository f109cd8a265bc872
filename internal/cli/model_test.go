package cli

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// serveModel is the command "model WORDS ANSWER ...". It sets up a model that
// gives each answer to the requests that hold its words, and refuses the others.
func serveModel(ts *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		for pair := range slices.Chunk(args, 2) {
			if strings.Contains(string(body), pair[0]) {
				content, _ := json.Marshal(pair[1])
				w.Header().Set("Content-Type", "application/json")
				_, _ = io.WriteString(w, `{"choices":[{"message":{"content":`+string(content)+`}}]}`)
				return
			}
		}
		http.Error(w, "no such model", http.StatusNotFound)
	}))
	ts.Defer(server.Close)
	ts.Setenv("SEOGI_MODEL", "openai:test")
	ts.Setenv("SEOGI_MODEL_URL", server.URL)
}
