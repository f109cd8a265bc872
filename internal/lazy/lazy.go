// Package lazy keeps the work of regular expressions from commands and from texts
// that have no need of it.
package lazy

import (
	"regexp"
	"regexp/syntax"
	"sync"
)

// A Pattern is a [regexp.Regexp] that first looks whether a text has the letters
// that a match would need. Most texts have not, and that look is many times
// cheaper than a search. The expression is compiled for the first text that has.
type Pattern struct {
	opening, needs need // of the first rune, and of the whole text
	compiled       func() *regexp.Regexp
}

// Regexp returns a function that reads the expression when it is first called,
// so that no command pays for it at start-up. It then panics if the expression is wrong.
func Regexp(expression string) func() *Pattern {
	return sync.OnceValue(func() *Pattern {
		tree, err := syntax.Parse(expression, syntax.Perl)
		if err != nil {
			panic(err)
		}
		compile := func() *regexp.Regexp { return regexp.MustCompile(expression) }
		return &Pattern{openingOf(tree), needOf(tree), sync.OnceValue(compile)}
	})
}

func (p *Pattern) mayMatch(text string) bool {
	var present letters
	for at, r := range text {
		if present.add(r); at == 0 && !p.opening.isMetBy(&present) {
			return false
		}
	}
	return p.needs.isMetBy(&present)
}

// MatchString is that of [regexp.Regexp].
func (p *Pattern) MatchString(s string) bool { return p.mayMatch(s) && p.compiled().MatchString(s) }

// FindString is that of [regexp.Regexp].
func (p *Pattern) FindString(s string) string { return find(p, s, (*regexp.Regexp).FindString) }

// FindStringIndex is that of [regexp.Regexp].
func (p *Pattern) FindStringIndex(s string) []int {
	return find(p, s, (*regexp.Regexp).FindStringIndex)
}

// FindStringSubmatch is that of [regexp.Regexp].
func (p *Pattern) FindStringSubmatch(s string) []string {
	return find(p, s, (*regexp.Regexp).FindStringSubmatch)
}

// FindStringSubmatchIndex is that of [regexp.Regexp].
func (p *Pattern) FindStringSubmatchIndex(s string) []int {
	return find(p, s, (*regexp.Regexp).FindStringSubmatchIndex)
}

// FindAllString is that of [regexp.Regexp].
func (p *Pattern) FindAllString(s string, n int) []string {
	return findAll(p, s, n, (*regexp.Regexp).FindAllString)
}

// FindAllStringIndex is that of [regexp.Regexp].
func (p *Pattern) FindAllStringIndex(s string, n int) [][]int {
	return findAll(p, s, n, (*regexp.Regexp).FindAllStringIndex)
}

// FindAllStringSubmatch is that of [regexp.Regexp].
func (p *Pattern) FindAllStringSubmatch(s string, n int) [][]string {
	return findAll(p, s, n, (*regexp.Regexp).FindAllStringSubmatch)
}

// FindAllStringSubmatchIndex is that of [regexp.Regexp].
func (p *Pattern) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return findAll(p, s, n, (*regexp.Regexp).FindAllStringSubmatchIndex)
}

// ReplaceAllString is that of [regexp.Regexp].
func (p *Pattern) ReplaceAllString(s, replacement string) string {
	if !p.mayMatch(s) {
		return s
	}
	return p.compiled().ReplaceAllString(s, replacement)
}

// ReplaceAllStringFunc is that of [regexp.Regexp].
func (p *Pattern) ReplaceAllStringFunc(s string, replace func(string) string) string {
	if !p.mayMatch(s) {
		return s
	}
	return p.compiled().ReplaceAllStringFunc(s, replace)
}

// Split is that of [regexp.Regexp].
func (p *Pattern) Split(s string, n int) []string {
	if n != 0 && !p.mayMatch(s) {
		return []string{s}
	}
	return p.compiled().Split(s, n)
}

func find[T any](p *Pattern, s string, search func(*regexp.Regexp, string) T) (none T) {
	if !p.mayMatch(s) {
		return none
	}
	return search(p.compiled(), s)
}

func findAll[T any](p *Pattern, s string, n int, search func(*regexp.Regexp, string, int) []T) []T {
	if !p.mayMatch(s) {
		return nil
	}
	return search(p.compiled(), s, n)
}
