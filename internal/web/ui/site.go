// Package ui is the frame that all pages share: the layout and navigation, the
// stylesheet and components, the two languages, and the protections.
//
// A page is a function of a [Request], added with [Site.Handle]. It answers with
// one of the request's methods, or returns an error, which the user is shown in
// their language. Scripts and stylesheets are the files of static/.
package ui

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/refuse"
)

// A Site is the pages of one server. It is set up before the server listens.
type Site struct {
	// Corner, if set, is drawn beside the language switch: the user's own menu.
	Corner func(*Request) templ.Component

	server   *api.Server
	log      *slog.Logger
	identify func(*http.Request) (account.User, error)
	origins  *http.CrossOriginProtection
	nav      []Link
}

// A Link is an item of the navigation.
type Link struct {
	Path, English, Korean string
	// Role is the least that sees it. Empty is any user.
	Role account.Role
}

func (l Link) covers(path string) bool { return path == l.Path || strings.HasPrefix(path, l.Path+"/") }

// NewSite adds the static files to a server. Identify tells who asks.
func NewSite(server *api.Server, log *slog.Logger, identify func(*http.Request) (account.User, error)) *Site {
	s := &Site{server: server, log: log, identify: identify, origins: http.NewCrossOriginProtection()}
	server.Handle("GET /static/{name}", http.HandlerFunc(serveStatic))
	s.Handle("GET /{path...}", func(*Request) error {
		return refuse.NotFound.Because("There is nothing at this address.", "이 주소에는 아무것도 없습니다.")
	})
	return s
}

// Link adds to the end of the navigation.
func (s *Site) Link(link Link) { s.nav = append(s.nav, link) }

// Handle adds a page for users, with a pattern as for [http.ServeMux]. Whatever
// changes something must not be a GET: only other methods are kept from other sites.
func (s *Site) Handle(pattern string, page func(*Request) error) { s.handle(pattern, page, false) }

// HandlePublic adds a page that strangers may see too.
func (s *Site) HandlePublic(pattern string, page func(*Request) error) { s.handle(pattern, page, true) }

func (s *Site) handle(pattern string, page func(*Request) error, public bool) {
	s.server.Handle(pattern, http.HandlerFunc(func(w http.ResponseWriter, plain *http.Request) {
		lang := chooseLanguage(w, plain)
		r := &Request{Request: plain.WithContext(context.WithValue(plain.Context(), languageKey{}, lang)), Language: lang, Writer: w, site: s}
		err := r.admit(public)
		if err == nil {
			err = page(r)
		}
		if err != nil {
			r.fail(err)
		}
	}))
}

func (r *Request) admit(public bool) error {
	// The origins that the operator lets call the API get no say in the pages.
	if r.site.origins.Check(r.Request) != nil {
		return refuse.Forbidden.Because("This request came from another site, and was not carried out.", "다른 사이트에서 보낸 요청이라 처리하지 않았습니다.")
	}
	user, err := r.site.identify(r.Request)
	if err == nil {
		r.User = user
	}
	if public {
		return nil
	}
	return err
}

func (r *Request) links() []Link {
	return slices.DeleteFunc(slices.Clone(r.site.nav), func(l Link) bool {
		return !r.User.Is(cmp.Or(l.Role, account.Member))
	})
}
