package peer

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// A Score holds formscore.py's totals for a set of forms.
type Score struct {
	Forms, Fields, Right, Wrong int
	Recall, Precision           float64
	Perfect                     int    `json:"perfect_forms"`
	Broken                      int    `json:"broken_files"`
	Kinds                       []Kind `json:"-"` // the commonest first
}

// A Kind counts the fields of one kind of blank.
type Kind struct {
	Name          string
	Right, Fields int
}

var kindCount = regexp.MustCompile(`([a-z-]+) (\d+)/(\d+)`)

// FormScore has formscore.py run the program seogi on a set of ../shared/forms.
// Only totals come back, even on failure, so a held-out set stays unseen.
func FormScore(t testing.TB, set, seogi string) Score {
	t.Helper()
	quoted := "'" + strings.NewReplacer("'", `'\''`, "{", "{{", "}", "}}").Replace(seogi) + "'"
	lines := python(t, Shared(t, "tools", "formscore.py"), Shared(t, "forms", set),
		"--run", quoted+" fill {form} {data} -o {out} --yes")
	var score Score
	if len(lines) < 2 || json.Unmarshal([]byte(lines[len(lines)-1]), &score) != nil {
		t.Fatal("formscore.py did not end with its totals")
	}
	for _, match := range kindCount.FindAllStringSubmatch(lines[len(lines)-2], -1) {
		kind := Kind{Name: match[1]}
		kind.Right, _ = strconv.Atoi(match[2]) // digits, by the pattern
		kind.Fields, _ = strconv.Atoi(match[3])
		score.Kinds = append(score.Kinds, kind)
	}
	return score
}

// A Level counts the values that were written with one confidence.
type Level struct {
	Confidence     float64
	Written, Right int
}

// Calibration fills a set of ../shared/forms with the program seogi, and judges
// each value that it reports. As with [FormScore], only totals come back.
func Calibration(t testing.TB, set, seogi string) []Level {
	t.Helper()
	lines := python(t, tool(t, "calibration.py"), filepath.Dir(Shared(t, "tools", "formscore.py")), Shared(t, "forms", set), seogi)
	var levels []Level
	if err := json.Unmarshal([]byte(lines[0]), &levels); err != nil {
		t.Fatalf("calibration.py: %v", err)
	}
	return levels
}

// python returns the lines that a script prints. Its complaints are dropped,
// because they may quote a held-out form.
func python(t testing.TB, script string, args ...string) []string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), Program(t, "python3"), append([]string{"-X", "utf8", script}, args...)...)
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v", cmd, err)
	}
	return strings.Split(strings.TrimSpace(string(stdout)), "\n")
}
