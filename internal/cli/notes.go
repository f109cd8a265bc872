package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/source/prose"
)

// readProse adds what a model reads in the lines of notes that the rules left.
// The run does not depend on it, so a failure is only a warning.
func (a *app) readProse(cmd *cobra.Command, path string, record form.Record) form.Record {
	if len(prose.Unread(record)) == 0 {
		return record
	}
	name, _ := cmd.Flags().GetString("model") // not every command has the flag
	use := cmp.Or(name, config.UseFill)
	set, err := a.models()
	if err != nil || use == config.NoModel || set.Resolve(use) == "" {
		return record
	}
	var facts form.Record
	model, err := set.ForText(use)
	if err == nil {
		facts, err = prose.Read(cmd.Context(), model, record)
	}
	if err != nil {
		a.err.tagged(yellow, "warning", a.Format("%s: the model did not read its sentences: %s", "%s: 모델이 문장을 읽지 못했습니다: %s", path, a.explain(err).message))
	}
	if len(facts) > 0 {
		keys := make([]string, len(facts))
		for i, fact := range facts {
			keys[i] = fact.Key
		}
		a.err.line(faint, oneLine(a.Format("%s: the model read %s", "%s: 모델이 읽은 항목: %s", path, strings.Join(keys, ", "))))
	}
	return append(record, facts...)
}
