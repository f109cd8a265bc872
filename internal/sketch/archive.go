package sketch

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// A Case is a sketch and the YAML data that it is filled from.
type Case struct {
	Name, Drawing string
	Data          []byte
}

// Load reads the archives of a folder. Each holds pairs of files: a sketch, named
// "form with profile", and the data for this one occasion, which follows that of profile.yaml.
func Load(dir string) ([]Case, error) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no sketches", dir)
	}
	var cases []Case
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			return nil, err
		}
		for i := 0; i+1 < len(archive.Files); i += 2 {
			name, profile, _ := strings.Cut(archive.Files[i].Name, " with ")
			var standing []byte
			if profile != "" {
				if standing, err = os.ReadFile(filepath.Join(dir, profile+".yaml")); err != nil {
					return nil, err
				}
			}
			cases = append(cases, Case{name, string(archive.Files[i].Data), append(standing, archive.Files[i+1].Data...)})
		}
	}
	return cases, nil
}
