package source

import (
	"slices"

	"github.com/seogi/seogi/form"
)

// A collector gathers the facts of cells, and refuses two values for one key.
type collector struct {
	record form.Record
	seen   map[string]origin
	size   int
}

type origin struct {
	value string
	at    position
}

func (c *collector) add(s *sheet, at position, key, value string) error {
	if fault, ok := s.faults[at]; ok {
		return s.errorAt(at, fault)
	}
	if value == "" {
		return nil
	}
	value, fault := restore(key, value)
	if fault != nil {
		return s.errorAt(at, *fault)
	}
	if first, ok := c.seen[key]; ok && first.value != value {
		return s.errorAt(at, twoValues.with(key, first.at))
	} else if ok {
		return nil
	}
	if c.size += len(key) + len(value); c.size > maxRecordSize || len(c.record) == maxFacts {
		return &Error{problem: tooManyValues}
	}
	if c.seen == nil {
		c.seen = make(map[string]origin)
	}
	c.seen[key] = origin{value, at}
	c.record = append(c.record, form.Fact{Key: key, Value: value})
	return nil
}

// under returns key as a member of a group, if there is one.
func under(group, key string) string {
	if group == "" || key == "" {
		return group + key
	}
	return group + "." + key
}

func keyOf(label string) string { return form.JoinKey(labelPath(label)) }

// hasAny reports whether one of the columns' keys already has a value.
func (c *collector) hasAny(columns []column) bool {
	return slices.ContainsFunc(columns, func(col column) bool { return c.seen[col.key].value != "" })
}
