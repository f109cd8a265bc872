package completions

import (
	"slices"
	"strings"
	"sync"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/llm"
)

// maxQuoted is how many values are remembered for a tenant.
const maxQuoted = 5000

// quoted remembers, in memory only, the user's values that answers have quoted.
// A client sends those answers back with its next message, to a new run that
// has read no file and would not know a name in them for one.
type quoted struct {
	mu       sync.Mutex
	byTenant map[string]form.Record
}

func (q *quoted) note(tenant string, private form.Record, answer string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.byTenant == nil {
		q.byTenant = make(map[string]form.Record)
	}
	known := q.byTenant[tenant]
	for _, fact := range private {
		if strings.Contains(answer, fact.Value) {
			known = append(slices.DeleteFunc(known, func(f form.Fact) bool { return f.Value == fact.Value }), fact)
		}
	}
	q.byTenant[tenant] = known[max(0, len(known)-maxQuoted):]
}

// in returns the remembered values that a conversation holds.
func (q *quoted) in(tenant string, messages []llm.Message) form.Record {
	q.mu.Lock()
	known := slices.Clone(q.byTenant[tenant])
	q.mu.Unlock()
	return slices.DeleteFunc(known, func(f form.Fact) bool {
		return !slices.ContainsFunc(messages, func(m llm.Message) bool { return strings.Contains(m.Text, f.Value) })
	})
}
