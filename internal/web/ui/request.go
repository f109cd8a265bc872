package ui

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"

	"github.com/a-h/templ"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/locale"
)

// policy lets a page load only what the binary serves. Inline scripts and style
// attributes are refused, so markup that slipped through could do nothing.
const policy = "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data: blob:; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; style-src 'self'"

// A Request is a visit to a page, with the ways to answer it.
type Request struct {
	*http.Request
	locale.Language
	// User is the zero User on a public route, for a stranger.
	User   account.User
	Writer http.ResponseWriter

	site *Site
}

// A Width is how much of the window a page takes.
type Width string

// The widths, beside the usual column.
const (
	Narrow Width = "page narrow" // a small form, such as the login
	Full   Width = "full"        // all that is under the navigation, without padding
)

// A Page says how the frame holds a body.
type Page struct {
	Title string
	// Script and Styles name files in static/.
	Script string
	Styles []string
	Width  Width
	Status int // 200 unless set
}

func (p Page) class() string { return cmp.Or(string(p.Width), "page") }

// Page answers with a body in the frame.
func (r *Request) Page(page Page, body templ.Component) error {
	nonce := rand.Text()
	var out bytes.Buffer
	if err := layout(r, page, body).Render(templ.WithNonce(r.Context(), nonce), &out); err != nil {
		return err
	}
	h := r.Writer.Header()
	h.Set("Content-Security-Policy", policy+" 'nonce-"+nonce+"'")
	h.Set("Content-Type", "text/html; charset=utf-8")
	r.Writer.WriteHeader(cmp.Or(page.Status, http.StatusOK))
	_, _ = out.WriteTo(r.Writer) // the browser has gone
	return nil
}

// Markup renders a component alone, for a script to put into its page.
func (r *Request) Markup(c templ.Component) (string, error) {
	var out strings.Builder
	err := c.Render(r.Context(), &out)
	return out.String(), err
}

// JSON answers a script.
func (r *Request) JSON(value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	r.Writer.Header().Set("Content-Type", "application/json")
	_, _ = r.Writer.Write(body) // the browser has gone
	return nil
}

// Redirect sends the browser on to a path of this site.
func (r *Request) Redirect(path string) error {
	http.Redirect(r.Writer, r.Request, path, http.StatusSeeOther)
	return nil
}
