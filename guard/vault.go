package guard

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Vault swaps sensitive values for tokens such as [PHONE_1], and back. A value
// keeps its token for the life of the vault. Another spelling of it gets a
// related token, [PHONE_1.2], so a reader can tell that they are the same and
// each is restored as it was written.
//
// The zero value is an empty vault. It is safe for concurrent use.
type Vault struct {
	mu      sync.RWMutex
	entries []entry
	places  map[string]place // by spelling
	values  map[string]string
	known   trie // leads to indexes into entries
	counts  map[Type]int
	taken   map[string]bool // tokens that a text held before the vault could issue them
}

// An entry is one value.
type entry struct {
	Type      Type     `json:"type"`
	Number    int      `json:"number"`
	Spellings []string `json:"spellings"`
}

// A place is where in the entries a spelling is.
type place struct{ entry, spelling int }

func (e *entry) token(spelling int) string {
	token := "[" + strings.ToUpper(string(e.Type)) + "_" + strconv.Itoa(e.Number)
	if spelling > 0 {
		token += "." + strconv.Itoa(spelling+1)
	}
	return token + "]"
}

// Add makes a value known and returns its token. From then on [Vault.Hide] hides
// it whatever its case, spacing and separators, and with its digits full-width
// or spelled in Hangul. A value too short to be told from ordinary text (one
// letter, or under four digits) is not looked for. A blank one is returned as it
// is.
func (v *Vault) Add(t Type, value string) string {
	if strings.TrimSpace(value) == "" {
		return value
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.issue(t.traits().typ, strings.TrimSpace(value))
}

// Hide returns text with tokens for the values that the rules find or the vault
// knows. Tokens in the text stay as they are, so text can be hidden twice.
func (v *Vault) Hide(text string) string { return v.HideLabeled("", text) }

// HideLabeled is like [Vault.Hide] with a label as context, as in [ScanLabeled].
func (v *Vault) HideLabeled(label, text string) string {
	found := ScanLabeled(label, text)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.prepare()

	var tokens [][2]int
	for start, end := range tokensIn(text) {
		tokens = append(tokens, [2]int{start, end})
		if _, ours := v.values[text[start:end]]; !ours {
			v.taken[text[start:end]] = true
		}
	}
	// What the rules found is learnt first, so that it is also hidden where
	// the same text repeats it without its label.
	found = outside(found, tokens)
	for _, f := range found {
		v.issue(f.Type, text[f.Start:f.End])
	}
	var known []Finding
	for m := range v.known.matches(text) {
		known = append(known, Finding{Type: v.entries[m.entry].Type, Start: m.start, End: m.end})
	}
	found = settle(text, append(found, outside(known, tokens)...))
	for i, f := range found {
		found[i].Masked = v.issue(f.Type, text[f.Start:f.End])
	}
	return Mask(text, found)
}

// outside returns the parts of the findings that no token covers. Both lists are
// in order.
func outside(found []Finding, tokens [][2]int) []Finding {
	if len(tokens) == 0 {
		return found
	}
	var parts []Finding
	for _, f := range found {
		for len(tokens) > 0 && tokens[0][1] <= f.Start {
			tokens = tokens[1:]
		}
		for _, t := range tokens {
			if t[0] >= f.End {
				break
			}
			if f.Start < t[0] {
				parts = append(parts, Finding{Type: f.Type, Start: f.Start, End: t[0]})
			}
			f.Start = t[1]
		}
		if f.Start < f.End {
			parts = append(parts, f)
		}
	}
	return parts
}

// Restore returns text with values for the vault's tokens. Others stay.
func (v *Vault) Restore(text string) string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	var found []Finding
	for start, end := range tokensIn(text) {
		if value, ok := v.values[text[start:end]]; ok {
			found = append(found, Finding{Start: start, End: end, Masked: value})
		}
	}
	return Mask(text, found)
}

func (v *Vault) prepare() {
	if v.places == nil {
		v.places, v.values = map[string]place{}, map[string]string{}
		v.counts, v.taken = map[Type]int{}, map[string]bool{}
	}
}

// issue returns the token of a spelling, making one if need be.
func (v *Vault) issue(t Type, spelling string) string {
	v.prepare()
	if p, ok := v.places[spelling]; ok {
		return v.entries[p.entry].token(p.spelling)
	}
	i, ok := v.known.lookup(spelling)
	if !ok || v.taken[v.entries[i].token(len(v.entries[i].Spellings))] {
		e := entry{Type: t, Number: v.counts[t] + 1}
		for v.taken[e.token(0)] {
			e.Number++
		}
		i = v.open(e)
	}
	return v.spell(i, spelling)
}

func (v *Vault) open(e entry) int {
	v.counts[e.Type] = max(v.counts[e.Type], e.Number)
	v.entries = append(v.entries, e)
	return len(v.entries) - 1
}

func (v *Vault) spell(i int, spelling string) string {
	e := &v.entries[i]
	token := e.token(len(e.Spellings))
	v.places[spelling], v.values[token] = place{i, len(e.Spellings)}, spelling
	e.Spellings = append(e.Spellings, spelling)
	v.known.add(e.Type, spelling, i)
	return token
}

const vaultVersion = 1

type storedVault struct {
	Version int      `json:"version"`
	Entries []entry  `json:"entries,omitempty"`
	Taken   []string `json:"taken,omitempty"`
}

// MarshalJSON stores the vault. The result holds the values in the clear, so
// keep it as you would keep them.
func (v *Vault) MarshalJSON() ([]byte, error) {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return json.Marshal(storedVault{vaultVersion, v.entries, slices.Sorted(maps.Keys(v.taken))})
}

// UnmarshalJSON replaces the vault's contents with stored ones. After an error
// they are unchanged.
func (v *Vault) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var stored storedVault
	if err := json.Unmarshal(data, &stored); err != nil {
		return fmt.Errorf("reading a stored vault: %w", err)
	}
	if stored.Version != vaultVersion {
		return fmt.Errorf("the stored vault has version %d, and this release reads version %d: use the release that wrote it", stored.Version, vaultVersion)
	}
	var read Vault
	read.prepare()
	for n, e := range stored.Entries {
		if _, twice := read.values[e.token(0)]; twice || e.Number < 1 || e.Type != e.Type.traits().typ {
			return fmt.Errorf("the stored vault is damaged at entry %d", n+1)
		}
		i := read.open(entry{Type: e.Type, Number: e.Number})
		for _, spelling := range e.Spellings {
			read.spell(i, spelling)
		}
	}
	for _, token := range stored.Taken {
		read.taken[token] = true
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	v.entries, v.places, v.values = read.entries, read.places, read.values
	v.known, v.counts, v.taken = read.known, read.counts, read.taken
	return nil
}

// String keeps the values out of logs.
func (v *Vault) String() string {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return fmt.Sprintf("guard.Vault(%d values)", len(v.entries))
}
