// Package manual gives tests the pages of the manual. Its own tests check the links
// and the Go examples, and those of package cli run the commands.
package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

// root is the repository, as seen from a package directly under internal.
const root = "../.."

// A Page is a Markdown file.
type Page struct{ Path, Text string }

// Pages returns the READMEs and the pages under docs.
func Pages(t testing.TB) (pages []Page) {
	t.Helper()
	for _, pattern := range []string{"*.md", "docs/*.md"} {
		paths, err := filepath.Glob(filepath.Join(root, pattern))
		if len(paths) == 0 {
			t.Fatalf("no page is at %s: %v", pattern, err)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			pages = append(pages, Page{path, string(text)})
		}
	}
	return pages
}

// A Block is fenced code.
type Block struct{ Language, Text string }

var fenced = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)\n *```")

// Blocks returns the page's code in any of the languages.
func (p Page) Blocks(languages ...string) (blocks []Block) {
	for _, match := range fenced.FindAllStringSubmatch(p.Text, -1) {
		if slices.Contains(languages, match[1]) {
			blocks = append(blocks, Block{match[1], match[2]})
		}
	}
	return blocks
}
