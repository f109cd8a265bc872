//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

const (
	exampleForm = "examples/참가신청서.hwpx"
	exampleData = "examples/회사.yaml"
	corpus      = "../shared/forms/cases"
	largePlan   = "../shared/documents/large-rnd-plan.hwpx"
)

// corpusForms returns the forms whose extension matches a pattern.
func corpusForms(extension string) ([]string, error) {
	paths, err := filepath.Glob(filepath.Join(corpus, "*", "form."+extension))
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("there are no forms in %s", corpus)
	}
	return paths, err
}

func dataOf(formPath string) string { return filepath.Join(filepath.Dir(formPath), "data.json") }

func (b *bench) seogiFill(formPath, dataPath string) []string {
	return []string{b.seogi, "fill", formPath, dataPath, "--yes", "-o", filepath.Join(b.scratch, "seogi"+filepath.Ext(formPath))}
}

// raceFill returns the times of "seogi fill" and "kordoc fill" on an HWPX form.
// Kordoc takes no nested data, so it is given each value under its last name.
func (b *bench) raceFill(rounds int, formPath, dataPath string) (ours, theirs time.Duration, err error) {
	record, err := seogi.ReadData(dataPath)
	if err != nil {
		return 0, 0, err
	}
	values := map[string]string{}
	for _, fact := range slices.Backward(record) {
		for _, step := range slices.Backward(form.SplitKey(fact.Key)) {
			if !step.IsIndex() {
				values[step.Name] = fact.Value
				break
			}
		}
	}
	flat, err := b.writeJSON("values.json", values)
	if err != nil {
		return 0, 0, err
	}
	times, err := medians(rounds, b.process(b.seogiFill(formPath, dataPath)...), b.process(
		"node", filepath.Join(b.peers, "node_modules/kordoc/dist/cli.js"), "fill", formPath, "-j", flat, "-o", filepath.Join(b.scratch, "kordoc.hwpx")))
	if err != nil {
		return 0, 0, err
	}
	return times[0], times[1], nil
}

func (b *bench) writeJSON(name string, value any) (path string, err error) {
	content, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	path = filepath.Join(b.scratch, name)
	return path, os.WriteFile(path, content, 0o600)
}

// form times whole processes that fill one form.
func (b *bench) form() error {
	ours, theirs, err := b.raceFill(21, exampleForm, exampleData)
	if err != nil {
		return err
	}
	b.print(race("`fill`, the example form", ours, "kordoc", theirs, 10))
	if err := b.raceCorpus(); err != nil {
		return err
	}
	return b.shortForms(ours)
}

func (b *bench) raceCorpus() error {
	paths, err := corpusForms("hwpx")
	if err != nil {
		return err
	}
	ours, theirs := make([]time.Duration, len(paths)), make([]time.Duration, len(paths))
	for i, path := range paths {
		if ours[i], theirs[i], err = b.raceFill(3, path, dataOf(path)); err != nil {
			return err
		}
	}
	b.print(race(fmt.Sprintf("`fill`, the median of %d real HWPX forms", len(paths)), median(ours), "kordoc", median(theirs), 10))
	return nil
}

func (b *bench) shortForms(example time.Duration) error {
	paths, err := corpusForms("hwp*")
	if err != nil {
		return err
	}
	var trials []trial
	for _, path := range paths {
		doc, err := hwp.Open(path)
		if err != nil {
			return err
		}
		if doc.Pages() <= 2 {
			trials = append(trials, b.process(b.seogiFill(path, dataOf(path))...))
		}
	}
	times, err := medians(7, trials...)
	if err != nil {
		return err
	}
	const limit = 25 * time.Millisecond
	b.print(deadline("`fill`, the example form, of two pages", example, limit))
	b.print(deadline(fmt.Sprintf("`fill`, the median of %d real forms of one or two pages", len(times)), median(times), limit))
	b.print(deadline("`fill`, the slowest of those", slices.Max(times), limit))
	return nil
}

// large times whole processes that fill long documents. The plan has no data of
// its own, and is given a bundle's. Kordoc stays out, as it takes over a minute on the plan.
func (b *bench) large() error {
	bundle := filepath.Join(corpus, "music-festival-bid-bundle", "form.hwpx")
	proposal := filepath.Join(corpus, "llm-prototype-proposal-bundle", "form.hwpx")
	for _, c := range []struct {
		what, form, data string
		limit            time.Duration
	}{
		{"the largest real bundle", bundle, dataOf(bundle), 150 * time.Millisecond},
		{"a research plan", largePlan, dataOf(proposal), 500 * time.Millisecond},
	} {
		doc, err := hwp.Open(c.form)
		if err != nil {
			return err
		}
		times, err := medians(9, b.process(b.seogiFill(c.form, c.data)...))
		if err != nil {
			return err
		}
		peak, err := b.peak(b.seogiFill(c.form, c.data)...)
		if err != nil {
			return err
		}
		const mostMemory = 150e6
		r := deadline(fmt.Sprintf("`fill`, %s, of %d tables", c.what, len(doc.Tables())), times[0], c.limit)
		r.seogi += ", " + megabytes(peak)
		r.target, r.met = r.target+", "+megabytes(mostMemory), r.met && peak < mostMemory
		b.print(r)
	}
	return nil
}
