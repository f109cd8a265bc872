package manual

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link       = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	inlineCode = regexp.MustCompile("`[^`\n]*`")
	notInSlug  = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// anchorsOf spells a page's headings as GitHub does.
func anchorsOf(text string) (anchors []string) {
	for _, match := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return anchors
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range Pages(t) {
		prose := inlineCode.ReplaceAllString(fenced.ReplaceAllString(page.Text, ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			name, anchor, hasAnchor := strings.Cut(match[1], "#")
			target := page.Path
			if name != "" {
				target = filepath.Join(filepath.Dir(page.Path), name)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page.Path, err)
			} else if text, _ := os.ReadFile(target); hasAnchor && !slices.Contains(anchorsOf(string(text)), anchor) {
				t.Errorf("%s: %s names no heading", page.Path, match[1])
			}
		}
	}
}

// The manual quotes its Go from Example functions, which "go test" runs.
func TestGoIsQuotedFromExamples(t *testing.T) {
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var examples []string
	for _, pattern := range []string{"example_test.go", "*/example_test.go"} {
		paths, _ := filepath.Glob(filepath.Join(root, pattern)) // the pattern is sound
		for _, path := range paths {
			code, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			examples = append(examples, squeeze(string(code)))
		}
	}
	for _, page := range Pages(t) {
		for _, block := range page.Blocks("go") {
			if !slices.ContainsFunc(examples, func(code string) bool { return strings.Contains(code, squeeze(block.Text)) }) {
				t.Errorf("%s: no example_test.go has this:\n%s", page.Path, block.Text)
			}
		}
	}
}
