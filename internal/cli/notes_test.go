package cli

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestModelReadsNotesOnlyIfItMay(t *testing.T) {
	var sawText atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		content := "{}"
		if strings.Contains(string(body), "스마트관") {
			sawText.Store(true)
			content = `{"facts": [{"line": "#2", "key": "부스명", "value": "스마트관"}]}`
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{
			map[string]any{"finish_reason": "stop", "message": map[string]any{"role": "assistant", "content": content}},
		}})
	}))
	defer server.Close()
	home := t.TempDir()
	memo := filepath.Join(home, "memo.txt")
	if err := os.WriteFile(memo, []byte("회사명: 가나다\n부스는 스마트관으로 불러 주세요."), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct{ sendText, want string }{{"false", "did not read its sentences"}, {"true", "<- 부스명"}} {
		cmd := exec.CommandContext(t.Context(), "seogi", "fill", "../../examples/참가신청서.hwpx", memo, "--dry-run", "--lang", "en")
		cmd.Env = append(os.Environ(), "SEOGI_HOME="+home, "SEOGI_MODEL=openai:x", "SEOGI_MODEL_URL="+server.URL+"/v1", "SEOGI_MODEL_SEND_TEXT="+tt.sendText)
		out, err := cmd.CombinedOutput()
		if err != nil || !strings.Contains(string(out), tt.want) || sawText.Load() != (tt.sendText == "true") {
			t.Errorf("send_text %s: %v, the model saw the text: %t\n%s", tt.sendText, err, sawText.Load(), out)
		}
	}
}
