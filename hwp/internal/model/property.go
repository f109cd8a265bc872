package model

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A Property is one item of the grammar that field commands and HWP 5 form
// objects share: "Key:int:1 ", "Key:wstring:3:abc " or "Key:set:N:items ".
type Property struct {
	Key, Value string
	Offset     int // of the value, in UTF-16 units
}

// Properties yields the items in units, those inside sets too. Strings are cut
// by their declared length, since they may hold anything.
func Properties(units []uint16) iter.Seq[Property] {
	return func(yield func(Property) bool) {
		at := 0
		until := func(stop uint16) string {
			n := slices.Index(units[at:], stop)
			if n < 0 {
				n = len(units) - at
			}
			word := string(utf16.Decode(units[at : at+n]))
			at = min(at+n+1, len(units))
			return word
		}
		for at < len(units) {
			p := Property{Key: strings.TrimLeft(until(':'), " ")}
			switch until(':') {
			case "set":
				until(':')
				continue
			case "wstring":
				n, err := strconv.Atoi(until(':'))
				if err != nil || n < 0 || n > len(units)-at {
					return
				}
				p.Offset, p.Value = at, string(utf16.Decode(units[at:at+n]))
				at += n
			default:
				p.Offset = at
				p.Value = until(' ')
			}
			if !yield(p) {
				return
			}
		}
	}
}

// Guide returns the guide text in the command of a click-here field.
func Guide(command string) string {
	if !strings.HasPrefix(command, "Clickhere:") {
		guide, _, _ := strings.Cut(command, ";")
		return guide
	}
	for p := range Properties(utf16.Encode([]rune(command))) {
		if p.Key == "Direction" {
			return p.Value
		}
	}
	return ""
}
