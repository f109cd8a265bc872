package ui

import (
	"context"
	"net/http"

	"github.com/seogi/seogi/internal/locale"
)

const languageCookie = "seogi_lang"

type languageKey struct{}

// chooseLanguage returns Korean unless the user has asked for English, and
// remembers a choice that the address makes.
func chooseLanguage(w http.ResponseWriter, r *http.Request) locale.Language {
	if asked := locale.Language(r.URL.Query().Get("lang")); asked == locale.English || asked == locale.Korean {
		const year = 365 * 24 * 60 * 60
		http.SetCookie(w, &http.Cookie{Name: languageCookie, Value: string(asked), Path: "/", MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode})
		return asked
	}
	if cookie, err := r.Cookie(languageCookie); err == nil && cookie.Value == string(locale.English) {
		return locale.English
	}
	return locale.Korean
}

// otherLanguage returns the address of this page in the other language.
func (r *Request) otherLanguage() string {
	query := r.URL.Query()
	query.Set("lang", r.Text("ko", "en"))
	if r.Method != http.MethodGet {
		return "/?" + query.Encode()
	}
	return "?" + query.Encode()
}

// Language returns the language of the request that a component is drawn for.
func Language(ctx context.Context) locale.Language {
	lang, _ := ctx.Value(languageKey{}).(locale.Language)
	return lang
}

// T returns the wording in the request's language.
func T(ctx context.Context, english, korean string) string {
	return Language(ctx).Text(english, korean)
}

// F formats the wording in the request's language.
func F(ctx context.Context, english, korean string, args ...any) string {
	return Language(ctx).Format(english, korean, args...)
}
