package sketch

import (
	"strings"

	"github.com/seogi/seogi/hwp"
)

// A Key holds the marked text of each place of a sketch, by address.
type Key map[string]string

// ReadKey returns the key of a sketch.
func ReadKey(sketch string) (Key, error) {
	marked, err := hwp.Parse(pack(parse(sketch)))
	if err != nil {
		return nil, err
	}
	key := Key{}
	for _, place := range marked.Places() {
		key[place.Address()] = place.Text()
	}
	return key, nil
}

// IsFree reports whether a place may read anything.
func (k Key) IsFree(at string) bool { return strings.Contains(k[at], "⟦?⟧") }

// Allows reports whether a place that reads so has some of its values, and nothing wrong.
func (k Key) Allows(at, text string) bool {
	optional := mark.ReplaceAllString(k[at], "⟦$1»$2‖$1⟧")
	return essence(text) != essence(mark.ReplaceAllString(k[at], "$1")) && reading(optional).MatchString(essence(text))
}
