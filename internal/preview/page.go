package preview

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/seogi/seogi/internal/locale"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	pageCSS string

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Funcs(template.FuncMap{"join": strings.Join}).Parse(pageSource))
	})
)

// A Page is a view as one file that needs no other, and runs no script.
type Page struct {
	*View
	locale.Language
	Title string
	// Notes are what to mend before the document is submitted.
	Notes []Note
}

// A Note is a remark on the document, and the words that it is about.
type Note struct {
	Message, Quote string
	Page           int
}

// A group is the spots in one state.
type group struct {
	State State
	Spots []*Spot
}

// Write writes the page as HTML.
func (p Page) Write(w io.Writer) error {
	var groups []group
	for _, state := range []State{Unsure, Failed, Likely, Edited, Sure, Empty} {
		if spots := p.In(state); spots != nil {
			groups = append(groups, group{state, spots})
		}
	}
	css := Stylesheet + pageCSS + p.CSS
	hash := sha256.Sum256([]byte(css))
	return pageTemplate().Execute(w, map[string]any{
		"Page": p, "Groups": groups, "CSS": template.CSS(css),
		"Policy": "default-src 'none'; img-src data:; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'",
	})
}

// In returns the spots that are in a state.
func (v *View) In(state State) (spots []*Spot) {
	for _, spot := range v.Spots {
		if spot.State == state {
			spots = append(spots, spot)
		}
	}
	return spots
}
