package scan

import (
	"bytes"
	"regexp"
	"strings"
	"sync"
)

// afterCells returns the XML that follows a sheet's cells: its page headers and
// footers, and the texts of its links and input rules.
func afterCells(sheet []byte) []byte {
	const name = "sheetData"
	for end := len(sheet); ; {
		at := bytes.LastIndex(sheet[:end], []byte(name))
		if at < 0 {
			return sheet
		}
		// The word may also stand in a text, but a tag's name follows its bracket.
		bracket := bytes.LastIndexAny(sheet[:at], "<> ")
		if bracket >= 0 && sheet[bracket] == '<' {
			_, rest, _ := bytes.Cut(sheet[at:], []byte(">"))
			return rest
		}
		end = max(bracket, 0)
	}
}

// isMargin reports whether an element is a page's header or footer.
func isMargin(element string) bool {
	page, found := strings.CutSuffix(element, "Header")
	if !found {
		page, found = strings.CutSuffix(element, "Footer")
	}
	return found && (page == "odd" || page == "even" || page == "first")
}

// The codes set a font, a colour or a size, or are one letter.
var marginCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&(?:"[^"]*"|K[[:xdigit:]+-]{6}|\d{1,3} ?|.)`) })

// marginText returns what a header or footer prints. A change of style may fall
// inside a value; any other code, such as a page number, parts two values.
func marginText(coded string) string {
	return marginCode().ReplaceAllStringFunc(coded, func(code string) string {
		switch {
		case code == "&&":
			return "&"
		case strings.ContainsAny(code[1:2], `"KBIUESXYOH0123456789`):
			return ""
		}
		return "\n"
	})
}
