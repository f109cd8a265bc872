package seogi

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// pickForms returns the numbers of the forms that the selectors name, or nil
// if there are no selectors.
func pickForms(parts []form.Part, selectors []string) ([]int, error) {
	var numbers []int
	for _, selector := range selectors {
		before := len(numbers)
		for _, part := range parts {
			if selects(selector, part) {
				numbers = append(numbers, part.Number)
			}
		}
		if len(numbers) == before {
			return nil, fmt.Errorf("%q: %w", selector, ErrNoSuchForm)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), nil
}

// selects compares letters only, because titles are often spread: "서 약 서".
func selects(selector string, part form.Part) bool {
	if number, err := strconv.Atoi(strings.TrimSpace(selector)); err == nil {
		return number == part.Number
	}
	title := korean.Letters(part.Annex + part.Title)
	for word := range strings.FieldsSeq(selector) {
		if !strings.Contains(title, korean.Letters(word)) {
			return false
		}
	}
	return korean.Letters(selector) != ""
}
