// Package vocab reads the wording of labels and data keys as meanings.
//
// A [Vocabulary] cuts a phrase into words and gives each its [Sense], so that
// 대표자 휴대폰, 대표이사 핸드폰번호 and ceo_mobile all read as "ceo mobile".
// Words that it does not know are kept, and compared by their letters. The
// built-in words are in the words folder; docs/vocabulary.md gives the format.
package vocab

import (
	"embed"
	"io/fs"
	"maps"
	"sync"
)

// A Sense is one meaning. That of an unknown word is the word itself.
type Sense string

// A Class is the part that a sense plays in a phrase.
type Class int

// The classes. Each is a section of a vocabulary file.
const (
	Unknown   Class = iota
	Topic           // what a phrase is about
	Generic         // a sort of value: a name, a date, an amount
	Personal        // an attribute of a person
	Corporate       // an attribute of an organisation
	Contact         // an attribute of either
	Facet           // a variety of an attribute: home, English
	Filler          // whoever fills the form in
	Role            // a party that the filler may be: a patient, a supplier
	Other           // a party that the filler is not, unless the data says so
	Ignored         // a word that adds nothing
)

// IsAttribute reports whether the class is one of what a party has.
func (c Class) IsAttribute() bool { return c == Personal || c == Corporate || c == Contact }

// IsParty reports whether the class is one of who a party is.
func (c Class) IsParty() bool { return c == Filler || c == Role || c == Other }

// A Derivation says how a figure follows from others.
type Derivation struct {
	// Function is a transform's name, and Inputs the phrases of its arguments.
	Function string
	Inputs   []Phrase
}

// A Vocabulary is a set of known words. It is safe for concurrent use.
type Vocabulary struct {
	classes     map[Sense]Class
	words       map[string][]Sense
	prefixes    map[rune][]Sense
	suffixes    map[rune][]Sense
	fusions     map[[2]Sense]Sense
	near        map[Sense][]Sense
	derivations map[Sense][]Derivation
	outlines    outlines
	longestWord int // in runes
}

//go:embed words/*.txt
var builtIn embed.FS

// Default returns the built-in vocabulary.
var Default = sync.OnceValue(func() *Vocabulary {
	const entries, words = 2200, 9000 // roughly, to spare the growing
	v := &Vocabulary{
		classes: make(map[Sense]Class, entries), words: make(map[string][]Sense, words),
		prefixes: map[rune][]Sense{}, suffixes: map[rune][]Sense{},
		fusions: map[[2]Sense]Sense{}, near: map[Sense][]Sense{}, derivations: map[Sense][]Derivation{},
	}
	lines := make([]line, 0, entries)
	err := fs.WalkDir(builtIn, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := builtIn.ReadFile(name)
		if err != nil {
			return err
		}
		lines, err = appendLines(lines, name, string(text))
		return err
	})
	if err == nil {
		err = v.learn(lines)
	}
	if err != nil {
		panic(err) // the files are part of the program, and a test loads them
	}
	return v
})

// Extend returns a copy of v with the words of a user's file added. Where both
// know a word, the file wins.
func (v *Vocabulary) Extend(name string, text []byte) (*Vocabulary, error) {
	lines, err := appendLines(nil, name, string(text))
	if err != nil {
		return nil, err
	}
	extended := &Vocabulary{
		classes: maps.Clone(v.classes), words: maps.Clone(v.words), prefixes: maps.Clone(v.prefixes), suffixes: maps.Clone(v.suffixes),
		fusions: maps.Clone(v.fusions), near: maps.Clone(v.near), derivations: maps.Clone(v.derivations),
		outlines: v.outlines, longestWord: v.longestWord,
	}
	if err := extended.learn(lines); err != nil {
		return nil, err
	}
	return extended, nil
}

// Derivations returns the ways to work out a figure, best first.
func (v *Vocabulary) Derivations(figure Sense) []Derivation { return v.derivations[figure] }
