package guard

import (
	"regexp"
	"strings"
	"sync"
)

// Suspect is the first tier: it reports whether text is worth scanning.
func Suspect(text string) bool { return strings.ContainsAny(text, "0123456789@") }

var shapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:(\d{6}-?[1-4]\d{6})|(\d{6}-?[5-8]\d{6})|([MSROGD]\d{8})|(\d{4}(?:[- ]\d{4}){3})|(\d\d-\d\d-\d{6}-\d\d)|(0\d{1,2}-?\d{3,4}-?\d{4})|(\d{3,6}-\d{2,6}-\d{6,7})|([\w.+-]+@[\w-]+(?:\.[\w-]+)+))\b`)
})

// Scan returns the sensitive values in text, in order and without overlaps.
func Scan(text string) []Finding { return ScanLabeled("", text) }

// ScanLabeled is like [Scan] for a text that stands under or beside a label,
// such as a table cell. Offsets are into text.
func ScanLabeled(_, text string) []Finding {
	var found []Finding
	for _, m := range shapes().FindAllStringSubmatchIndex(text, -1) {
		for i, t := range []Type{RRN, ForeignerID, Passport, Card, DriverLicense, Phone, Account, Email} {
			if m[2+2*i] >= 0 {
				found = append(found, Finding{Type: t, Start: m[0], End: m[1], Sure: true})
			}
		}
	}
	return settle(text, found)
}
