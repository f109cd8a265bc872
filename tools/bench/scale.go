//go:build linux

package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/sketch"
)

// mostGrowth is what ten times the work may cost.
const mostGrowth = 12

// A load is a form, its data, and how many values must be written.
type load struct {
	sketch string
	data   form.Record
	writes int
}

// labelled draws tables of 20 labelled blanks each, and data with the same labels.
func labelled(blanks, keys int) load {
	label := func(i int) string { return word(i) + " 내용" }
	var drawn strings.Builder
	for i := 0; i < blanks; i += 2 {
		if i%20 == 0 {
			drawn.WriteString("\n")
		}
		fmt.Fprintf(&drawn, "| #%s | | #%s | |\n", label(i), label(i+1))
	}
	var data form.Record
	for i := range keys {
		data = append(data, form.Fact{Key: label(i), Value: "값 " + strconv.Itoa(i)})
	}
	return load{drawn.String(), data, min(blanks, keys)}
}

// listed draws a table of three rows, and a list for which it must grow.
func listed(items int) load {
	var data form.Record
	for i := range items {
		data = append(data,
			form.Fact{Key: fmt.Sprintf("품목[%d].품명", i), Value: word(i) + " 센서"},
			form.Fact{Key: fmt.Sprintf("품목[%d].규격", i), Value: "GN-" + strconv.Itoa(i)},
			form.Fact{Key: fmt.Sprintf("품목[%d].수량", i), Value: strconv.Itoa(i + 1)})
	}
	return load{"| #품명 | #규격 | #수량 |\n" + strings.Repeat("| | | |\n", 3), data, len(data)}
}

// scale compares some work with ten times as much.
func (b *bench) scale() error {
	for _, c := range []struct {
		work         string
		small, large load
	}{
		{"4,000 cells, with 40 keys", labelled(200, 40), labelled(2000, 40)},
		{"2,000 keys, with 80 cells", labelled(40, 200), labelled(40, 2000)},
		{"a list of 1,000 rows", listed(100), listed(1000)},
	} {
		small, err := b.costOf(c.small)
		if err != nil {
			return err
		}
		large, err := b.costOf(c.large)
		if err != nil {
			return err
		}
		b.print(growth("`Fill`, "+c.work, small, large))
	}
	small, err := b.costOfBatch(batchRows)
	if err != nil {
		return err
	}
	large, err := b.costOfBatch(10 * batchRows)
	if err != nil {
		return err
	}
	b.print(growth("`batch`, 30,000 rows", small, large))
	return nil
}

func growth(work string, small, large cost) row {
	took, memory := ratio(large.time, small.time), ratio(large.allocated, small.allocated)
	return row{
		work:   work,
		seogi:  spell(large.time) + ", " + megabytes(large.allocated),
		beside: "a tenth of it " + spell(small.time) + ", " + megabytes(small.allocated),
		ratio:  figure(took) + "× the time, " + figure(memory) + "× the memory",
		target: fmt.Sprintf("at most %d×", mostGrowth), met: max(took, memory) <= mostGrowth,
	}
}

func (b *bench) costOf(l load) (cost, error) {
	document := sketch.Form(l.sketch)
	return fastest(5, func() error {
		result, err := seogi.Fill(b.ctx, document, l.data, nil)
		if err == nil && result.Report.Success < l.writes*9/10 {
			err = fmt.Errorf("only %d of %d values were written, so the time would mislead", result.Report.Success, l.writes)
		}
		return err
	})
}

// costOfBatch has the peak of resident memory for what is allocated.
func (b *bench) costOfBatch(rows int) (c cost, err error) {
	sheet, err := b.writeSheet(rows)
	if err != nil {
		return c, err
	}
	c.time, err = b.inNewFolder(func(folder string) (took time.Duration, err error) {
		started := time.Now()
		c.allocated, err = b.peak(b.seogiBatch(sheet, folder)...)
		return time.Since(started), err
	})()
	return c, err
}
