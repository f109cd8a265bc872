package peer

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"
)

// ask runs a script that reads paths, one a line, and prints a JSON value about
// each of the subjects. Standard input has room for more paths than a command line.
func ask[Answer any](t testing.TB, script *exec.Cmd, paths, subjects []string) map[string]Answer {
	t.Helper()
	var stdin, stderr bytes.Buffer
	for _, path := range paths {
		if strings.ContainsAny(path, "\r\n") {
			t.Fatalf("cannot ask about %q: its name has a line break", path)
		}
		stdin.WriteString(path + "\n")
	}
	script.Stdin, script.Stderr = &stdin, &stderr
	stdout, err := script.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", script, err, &stderr)
	}

	answers := make(map[string]Answer, len(subjects))
	decoder := json.NewDecoder(bytes.NewReader(stdout))
	for _, subject := range subjects {
		var answer Answer
		if err := decoder.Decode(&answer); err != nil {
			t.Fatalf("%v gave no answer about %s: %v\n%s", script, subject, err, &stderr)
		}
		answers[subject] = answer
	}
	return answers
}
