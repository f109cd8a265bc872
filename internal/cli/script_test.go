package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"seogi": func() { os.Exit(Main()) }})
}

// TestScripts runs testdata/*.txtar, each in a folder that holds the example
// as form.hwpx and data.yaml.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("SEOGI_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("LANG", "en_US.UTF-8")
			for name, example := range map[string]string{"form.hwpx": "참가신청서.hwpx", "data.yaml": "회사.yaml"} {
				content, err := os.ReadFile(filepath.Join("..", "..", "examples", example))
				if err != nil {
					return err
				}
				if err := os.WriteFile(filepath.Join(env.WorkDir, name), content, 0o600); err != nil {
					return err
				}
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "model": serveModel},
	})
}

// exits STATUS COMMAND... runs a command that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}
