package source

import (
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/form"
)

// Assignment reads the argument of --set, such as 담당자.이름=김가나. The key is a
// path, and the value is everything after the first equals sign.
func Assignment(arg string) (form.Fact, error) {
	refuse := func(p problem) (form.Fact, error) {
		return form.Fact{}, &Error{File: "--set", problem: p}
	}
	if !utf8.ValidString(arg) {
		return refuse(badArgumentEncoding)
	}
	key, value, found := strings.Cut(arg, "=")
	path := form.SplitKey(tidyName(key))
	if !found || len(path) == 0 || path[0].IsIndex() {
		return refuse(badAssignment)
	}
	fact := form.Fact{Key: form.JoinKey(path), Value: tidy(value)}
	if fact.Value == "" {
		return refuse(noValue.with(fact.Key))
	}
	return fact, nil
}
