package peer

import (
	"os"
	"os/exec"
	"testing"
)

// A Verdict says whether other programs open a file. An empty complaint means
// that the program did.
type Verdict struct {
	Strict string // the complaint of hwplib or hwpxlib, whichever suits the content
	Rhwp   string // the complaint of rhwp
	Pages  int    // as rhwp lays them out
}

// Open returns the verdict on each file, by path.
func Open(t testing.TB, paths ...string) map[string]Verdict {
	t.Helper()
	complaints := strictComplaints(t, paths)
	verdicts := make(map[string]Verdict, len(paths))
	for path, layout := range layOut(t, paths) {
		verdicts[path] = Verdict{Strict: complaints[path], Rhwp: layout.Error, Pages: layout.Pages}
	}
	return verdicts
}

// Pages returns rhwp's page count for each file, by path: 0 if it cannot open the file.
func Pages(t testing.TB, paths ...string) map[string]int {
	t.Helper()
	pages := make(map[string]int, len(paths))
	for path, layout := range layOut(t, paths) {
		pages[path] = layout.Pages
	}
	return pages
}

func strictComplaints(t testing.TB, paths []string) map[string]string {
	t.Helper()
	classPath := tool(t, "jars", "hwplib.jar") + string(os.PathListSeparator) + tool(t, "jars", "hwpxlib.jar")
	java := exec.CommandContext(t.Context(), Program(t, "java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", // for a short run
		"-cp", classPath, tool(t, "Strict.java"))
	// Java encodes file names by the locale, and the C locale has no Hangul.
	java.Env = append(java.Environ(), "LC_ALL=C.UTF-8")
	return ask[string](t, java, paths, paths)
}

type layout struct {
	Pages int
	Error string
}

func layOut(t testing.TB, paths []string) map[string]layout {
	t.Helper()
	tool(t, "node_modules", "@rhwp", "core")
	// Optimising rhwp's WebAssembly takes ten times as long as laying out a dozen forms.
	node := exec.CommandContext(t.Context(), Program(t, "node"), "--no-wasm-tier-up", "--no-wasm-dynamic-tiering", tool(t, "pages.js"))
	return ask[layout](t, node, paths, paths)
}
