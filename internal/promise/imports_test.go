package promise

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Every database, server and provider imports one of these.
var heavy = []string{"net", "net/http", "database/sql", "database/sql/driver", "os/exec"}

func TestTheLibraryLinksNoDatabaseServerOrProvider(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", ".", "./hwp", "./guard", "./form", "./agent", "./llm")
	list.Dir = root
	out, err := list.Output()
	linked := strings.Fields(string(out))
	if err != nil || !slices.Contains(linked, "archive/zip") {
		t.Fatalf("%v: %v\n%s", list, err, out)
	}
	for _, path := range heavy {
		if slices.Contains(linked, path) {
			t.Errorf("the library links %s", path)
		}
	}
}
