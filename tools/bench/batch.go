//go:build linux

package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seogi/seogi/internal/safefile"
)

const batchRows = 3000

// columns are worded as the example form is, so that kordoc fills them too.
var columns = []string{"기업명", "대표자", "사업자등록번호", "설립일", "소재지", "성명", "휴대전화", "이메일"}

// word spells a number in Hangul syllables, as an invented name.
func word(n int) string {
	syllables := []rune("가나다라마바사아자차")
	var spelt []rune
	for _, digit := range fmt.Sprintf("%03d", n) {
		spelt = append(spelt, syllables[digit-'0'])
	}
	return string(spelt)
}

func company(i int) []string {
	return []string{
		"주식회사 " + word(i), "김" + word(i%1000), fmt.Sprintf("000-00-%05d", i),
		time.Date(1990, 1, 1+i%10000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
		fmt.Sprintf("서울특별시 가나구 다라로 %d", i+1), "이" + word(i%1000),
		fmt.Sprintf("010-0000-%04d", i%10000), fmt.Sprintf("dara%d@example.com", i),
	}
}

// writeSheet writes so many companies as CSV.
func (b *bench) writeSheet(rows int) (path string, err error) {
	records := [][]string{columns}
	for i := range rows {
		records = append(records, company(i))
	}
	var content bytes.Buffer
	if err := csv.NewWriter(&content).WriteAll(records); err != nil {
		return "", err
	}
	path = filepath.Join(b.scratch, strconv.Itoa(rows)+".csv")
	return path, os.WriteFile(path, content.Bytes(), 0o600)
}

func (b *bench) seogiBatch(sheet, folder string) []string {
	return []string{b.seogi, "batch", exampleForm, sheet, "--yes", "--name", "{#}", "-o", folder}
}

// inNewFolder gives work an empty folder, on a disk with nothing left to write.
// Folders stay until the end, since deleting one would slow the next trial.
func (b *bench) inNewFolder(work func(folder string) (time.Duration, error)) trial {
	return func() (time.Duration, error) {
		folder, err := os.MkdirTemp(b.scratch, "")
		if err != nil {
			return 0, err
		}
		syscall.Sync()
		return work(folder)
	}
}

// batch times a whole "seogi batch" against kordoc's loop, and against writing alone.
func (b *bench) batch() error {
	sheet, err := b.writeSheet(batchRows)
	if err != nil {
		return err
	}
	var sample []byte
	times, err := medians(5,
		b.inNewFolder(func(folder string) (time.Duration, error) {
			took, err := b.process(b.seogiBatch(sheet, folder)...)()
			if err == nil {
				sample, err = os.ReadFile(filepath.Join(folder, strconv.Itoa(batchRows)+".hwpx"))
			}
			return took, err
		}),
		b.inNewFolder(func(folder string) (time.Duration, error) { return writeCopies(folder, sample) }),
	)
	if err != nil {
		return err
	}
	ours, writing := times[0], times[1]
	loops, err := b.kordocLoops()
	if err != nil {
		return err
	}
	const work = "`batch`, 3,000 rows"
	b.print(race(work, ours, "kordoc's loop", loops[0], 20))
	b.print(race(work, ours, "that loop, syncing and renaming each file", loops[1], 20))
	b.print(row{
		work: work, seogi: spell(ours), beside: "only writing the files as seogi does " + spell(writing),
		ratio: figure(ratio(ours, writing)) + "× the time", target: "at most 4×", met: ratio(ours, writing) <= 4,
	})
	return nil
}

// kordocLoops returns kordoc's times with plain and with safe writes.
func (b *bench) kordocLoops() ([]time.Duration, error) {
	rows := make([]map[string]string, batchRows)
	for i := range rows {
		rows[i] = map[string]string{}
		for column, value := range company(i) {
			rows[i][columns[column]] = value
		}
	}
	path, err := b.writeJSON("rows.json", rows)
	if err != nil {
		return nil, err
	}
	loop := func(way string) trial {
		return b.inNewFolder(func(folder string) (time.Duration, error) { return b.kordoc("batch", way, exampleForm, path, folder) })
	}
	return medians(1, loop("plain"), loop("safe"))
}

// writeCopies saves one content as often, and in the same way, as a batch does.
func writeCopies(folder string, content []byte) (time.Duration, error) {
	started := time.Now()
	var writers errgroup.Group
	writers.SetLimit(2 * runtime.GOMAXPROCS(0))
	saver := safefile.NewSaver(folder)
	for i := range batchRows {
		writers.Go(func() error { return saver.Create(strconv.Itoa(i), content, func() {}) })
	}
	err := writers.Wait()
	if closeErr := saver.Close(); err == nil {
		err = closeErr
	}
	return time.Since(started), err
}
