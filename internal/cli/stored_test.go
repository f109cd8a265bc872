package cli

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/config"
)

// storedFiles were written by the first release, and every later one must open
// them. They are never written anew: a new format gets a folder of its own.
const storedFiles = "testdata/v1"

func enterStoredFiles(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(storedFiles)); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SEOGI_HOME", filepath.Join(dir, "home"))
	t.Setenv("SEOGI_LANG", "en")
	t.Chdir(dir)
}

func wantPrinted(t *testing.T, command string, output ...string) {
	t.Helper()
	example{strings.Fields(command), output}.run(t)
}

// No command runs with these settings, since it would call the servers that they name.
func TestStoredSettingsAreRead(t *testing.T) {
	t.Setenv("SEOGI_HOME", storedFiles+"/settings")
	t.Setenv("EXAMPLE_KEY", "not a key")
	settings, err := config.Load()
	models, modelsErr := settings.Models()
	agent, agentErr := settings.Agent()
	guard, guardErr := settings.Guard()
	server, serverErr := settings.Server()
	team, teamErr := settings.Team()
	if err := errors.Join(err, modelsErr, agentErr, guardErr, serverErr, teamErr); err != nil {
		t.Fatal(err)
	}
	if settings.Threshold != 0.8 || !models.Available["local"].Trusted || len(agent.MCPServers) != 2 ||
		guard.OCR != "tesseract" || server.MaxRequestMB != 32 || team.RetentionDays != 30 {
		t.Errorf("read as %+v", []any{settings, models, agent, guard, server, team})
	}
}

func TestStoredVocabularyIsUsed(t *testing.T) {
	enterStoredFiles(t)
	wantPrinted(t, "fill form.hwpx --set 담당자.손줄=010-0000-1234 --dry-run --json", `"blank": "t1:C7#0"`, `"high": 1`)
}

func TestStoredPlanIsWritten(t *testing.T) {
	enterStoredFiles(t)
	wantPrinted(t, "fill form.hwpx data.yaml --plan plan.json --no-memory -o filled.hwpx", "9 written")
	wantPrinted(t, "text filled.hwpx", "| 기 업 명 | 주식회사 가나다테크 |", "| 영업팀 |", "☑ 정보통신", "| 4 | 마바 전시관 |")
}

func TestStoredMemoryIsRecalled(t *testing.T) {
	enterStoredFiles(t)
	wantPrinted(t, "fill form.hwpx data.yaml -o filled.hwpx", "recalled")
	wantPrinted(t, "text filled.hwpx", "| 마바 전시관 |")
}

func TestStoredBatchIsResumed(t *testing.T) {
	enterStoredFiles(t)
	ledger, err := os.ReadFile("out/_ledger.csv")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("SEOGI_HOME", t.TempDir())
	wantPrinted(t, "batch form.hwpx sheet.csv --plan batch-plan.json -o out --name {#} --lang en --json", `"resumed": true`)
	wantPrinted(t, "text out/2.hwpx", "다라상사")
	// People's own scripts read the ledger, so the same batch must give the same one.
	if again, err := os.ReadFile("out/_ledger.csv"); err != nil || string(again) != string(ledger) {
		t.Errorf("the ledger was\n%s\nand is now (%v)\n%s", ledger, err, again)
	}
}
