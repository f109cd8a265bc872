package tools

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
)

type searchInput struct {
	Path   string            `json:"path"`
	Query  string            `json:"query,omitempty" jsonschema:"words that a record must all hold, in any field or field name"`
	Where  map[string]string `json:"where,omitempty" jsonschema:"fields and the exact values that they must have"`
	Offset int               `json:"offset,omitempty"`
}

type searchOutput struct {
	Records []record `json:"records"`
	Fields  []string `json:"fields,omitempty" jsonschema:"the file's fields, given if nothing was found"`
	listing
}

// A record is an item of a list, such as a row of a sheet, or what a file holds
// outside its lists.
type record struct {
	At     string            `json:"at,omitempty" jsonschema:"the item's key in the file"`
	Values map[string]string `json:"values"`
}

func (b *toolbox) searchRecords(ctx context.Context, call *agent.Invocation, in searchInput) (out searchOutput, err error) {
	data, err := b.data(ctx, call, []string{in.Path})
	if err != nil {
		return out, err
	}
	records := recordsOf(data)
	fields := fieldsOf(records)
	for field := range in.Where {
		if !slices.ContainsFunc(fields, func(f string) bool { return fold(f) == fold(field) }) {
			return out, fmt.Errorf("%s has no field %q; its fields are: %s", in.Path, field, strings.Join(window(fields, 0, new(0)), ", "))
		}
	}
	records = slices.DeleteFunc(records, func(r record) bool { return !r.holds(strings.Fields(in.Query)) || !r.has(in.Where) })
	if len(records) == 0 {
		out.Fields = window(fields, 0, new(0))
	}
	out.Records, out.listing, err = page(records, in.Offset, 20)
	return out, err
}

func recordsOf(data form.Record) []record {
	var records []record
	places := make(map[string]int)
	for _, fact := range data {
		at, field := "", fact.Key
		steps := form.SplitKey(fact.Key)
		// A list of plain values is one record's fields, not records of its own.
		if i := slices.IndexFunc(steps, form.Step.IsIndex); i >= 0 && i < len(steps)-1 {
			at, field = form.JoinKey(steps[:i+1]), form.JoinKey(steps[i+1:])
		}
		if _, known := places[at]; !known {
			places[at], records = len(records), append(records, record{at, map[string]string{}})
		}
		records[places[at]].Values[field] = fact.Value
	}
	return records
}

func fieldsOf(records []record) []string {
	fields := make(map[string]bool)
	for _, r := range records {
		for field := range r.Values {
			fields[field] = true
		}
	}
	return slices.Sorted(maps.Keys(fields))
}

func (r record) holds(words []string) bool {
	if len(words) == 0 {
		return true
	}
	var text strings.Builder
	for field, value := range r.Values {
		text.WriteString(fold(field) + "\n" + fold(value) + "\n")
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text.String(), fold(word)) })
}

func (r record) has(where map[string]string) bool {
	for wanted, want := range where {
		found := false
		for field, value := range r.Values {
			found = found || fold(field) == fold(wanted) && fold(value) == fold(want)
		}
		if !found {
			return false
		}
	}
	return true
}

// fold drops what two spellings of one value differ by: case, width, spaces,
// commas and inner hyphens. A minus sign and a decimal point count.
func fold(text string) string {
	text, negative := strings.CutPrefix(strings.TrimSpace(norm.NFKC.String(text)), "-")
	text = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == ',' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
	if negative {
		return "-" + text
	}
	return text
}
