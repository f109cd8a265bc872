package cli

import (
	"bufio"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// serve starts the server until the test ends, and returns its URL.
func (o *office) serve(env ...string) string {
	cmd := o.seogi("serve", "--listen", "127.0.0.1:0")
	cmd.Env = append(cmd.Env, env...)
	log, err := cmd.StderrPipe()
	o.must(err)
	o.must(cmd.Start())
	o.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	line, err := bufio.NewReader(log).ReadString('\n')
	o.must(err)
	return regexp.MustCompile(`http://[\d.:]+`).FindString(line)
}

func TestAnItemTellsNothingOfTheOperatorsSettings(t *testing.T) {
	const secret = "gpu.internal"
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error": {"message": "`+secret+` knows no such key"}}`, http.StatusUnauthorized)
	}))
	defer provider.Close()
	o := newOffice(t)
	url := o.serve("SEOGI_MODEL_URL="+provider.URL, "SEOGI_MODEL_SEND_TEXT=")
	ask := func(method, path, body string) string {
		r, err := http.NewRequestWithContext(t.Context(), method, url+"/api/v1/"+path, strings.NewReader(body))
		o.must(err)
		response, err := http.DefaultClient.Do(r)
		o.must(err)
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		o.must(err)
		return string(answer)
	}

	ask("PUT", "activities/sum", "{name: sum, instruction: Add.}")
	o.wants(ask("POST", "items?wait=120", `{"activity": "sum", "request": "1 + 1"}`), "has no language model for this; ask its operator")

	form, err := os.ReadFile(filepath.Join("..", "..", "examples", "참가신청서.hwpx"))
	o.must(err)
	filled := ask("POST", "items?wait=120", `{"activity": "fill", "data": {"회사명": "가나다", "zq": "알 수 없는 값"},
		"files": [{"role": "form", "name": "a.hwpx", "content": "`+base64.StdEncoding.EncodeToString(form)+`"}]}`)
	if o.wants(filled, "model-failed", "HTTP 401"); strings.Contains(filled, secret) {
		t.Errorf("the item quotes the model's server: %s", filled)
	}
}
