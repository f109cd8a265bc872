package api

import (
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"unicode"
)

// Download answers with a file that a browser saves, and never shows or runs.
func Download(w http.ResponseWriter, name string, content []byte) {
	name = SafeName(name)
	// Some clients, curl among them, read only the plain name.
	plain := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII || r == '%' || r == ';' {
			return '_'
		}
		return r
	}, name)
	h := w.Header()
	h.Set("Content-Type", "application/octet-stream")
	h.Set("Content-Length", strconv.Itoa(len(content)))
	h.Set("Content-Disposition", `attachment; filename="`+plain+`"; filename*=UTF-8''`+strings.ReplaceAll(url.QueryEscape(name), "+", "%20"))
	_, _ = w.Write(content) // the client has gone
}

// SafeName returns a file name without folders, and without the characters that
// Windows refuses or that could disguise its extension.
func SafeName(name string) string {
	const longest = 80 // letters: 240 bytes of Hangul
	name = strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(`<>:"|?*`, r):
			return '_'
		case unicode.In(r, unicode.Cc, unicode.Cf) || r == unicode.ReplacementChar:
			return -1
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	letters := []rune(strings.Trim(name, ". "))
	if len(letters) > longest {
		extension := []rune(path.Ext(string(letters[len(letters)-6:])))
		letters = append(letters[:longest-len(extension)], extension...)
	}
	if len(letters) == 0 {
		return "download"
	}
	return string(letters)
}
