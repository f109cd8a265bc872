//go:build linux

package main

import (
	"fmt"
	"os"
	"strconv"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/markdown"
)

// text times turning documents in memory into Markdown.
func (b *bench) text() error {
	for _, format := range []string{"hwp", "hwpx"} {
		paths, err := corpusForms(format)
		if err != nil {
			return err
		}
		if err := b.raceText(fmt.Sprintf("to Markdown, %d real .%s forms", len(paths), format), paths...); err != nil {
			return err
		}
	}
	return b.raceText("to Markdown, the research plan", largePlan)
}

func (b *bench) raceText(work string, paths ...string) error {
	const rounds = 10
	files := make([][]byte, len(paths))
	for i, path := range paths {
		var err error
		if files[i], err = os.ReadFile(path); err != nil {
			return err
		}
	}
	ours, err := fastest(rounds, func() error {
		for _, file := range files {
			doc, err := hwp.Parse(file)
			if err != nil {
				return err
			}
			markdown.Render(doc)
		}
		return nil
	})
	if err != nil {
		return err
	}
	theirs, err := b.kordoc(append([]string{"text", strconv.Itoa(rounds)}, paths...)...)
	if err != nil {
		return err
	}
	b.print(race(work, ours.time, "kordoc", theirs, 5))
	return nil
}
