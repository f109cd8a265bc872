package peer

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// root is found at start-up, before a test can change the working directory.
var root = findRoot()

// findRoot returns the nearest folder with a go.mod, or "" if there is none.
func findRoot() string {
	dir, err := os.Getwd()
	if err != nil {
		return ""
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// Shared returns the path of a file or folder in the test corpus, which lies
// beside the repository in ../shared.
func Shared(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(root, "..", "shared", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		missing(t, "the test corpus in ../shared, beside the repository", err)
	}
	return path
}

// tool returns the path of a script or an installed library in tools/peers.
func tool(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(root, "tools", "peers", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		missing(t, "the libraries that tools/peers/install installs", err)
	}
	return path
}

// WebTool returns the path of a file in a package that checks the web pages.
func WebTool(t testing.TB, elem ...string) string {
	t.Helper()
	path := filepath.Join(root, "internal", "web", "node_modules", filepath.Join(elem...))
	if _, err := os.Stat(path); err != nil {
		missing(t, "the packages that npm ci installs in internal/web", err)
	}
	return path
}

// Node returns a command that runs a script of tools/peers, which imports the
// npm package named.
func Node(t testing.TB, script, imports string, args ...string) *exec.Cmd {
	t.Helper()
	tool(t, "node_modules", imports)
	return exec.CommandContext(t.Context(), Program(t, "node"), append([]string{tool(t, script)}, args...)...)
}

// Program returns the path of a program that starts. Finding it is not enough:
// Windows and macOS ship placeholders named python3 and java.
func Program(t testing.TB, name string) string {
	t.Helper()
	probe := exec.CommandContext(t.Context(), name, "--version")
	if err := probe.Run(); err != nil {
		missing(t, name+" on the PATH", err)
	}
	return probe.Path
}

// missing ends the test. In CI a skip would pass for a check that was made.
func missing(t testing.TB, what string, cause error) {
	t.Helper()
	stop := t.Skipf
	if os.Getenv("CI") != "" {
		stop = t.Fatalf
	}
	stop("this test needs %s: %v", what, cause)
}
