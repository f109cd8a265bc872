//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/seogi/seogi/guard"
)

const (
	ordinary         = "오늘 저녁 7시에 강남역에서 만날까요? 늦으면 먼저 연락 주세요."
	labelledMessages = "../shared/guard/messages.jsonl"
)

// guard times finding personal data in text.
func (b *bench) guard() error {
	const messages = 10_000
	guard.Outgoing(ordinary)
	spent := repeat(200, func() {
		for range messages {
			guard.Outgoing(ordinary)
		}
	})
	r := deadline("an ordinary message", spent.time/messages, 300*time.Nanosecond)
	r.seogi += fmt.Sprintf(", %d bytes allocated", spent.allocated/messages)
	r.target, r.met = r.target+", none", r.met && spent.allocated/messages == 0
	b.print(r)

	if err := b.raceGuard(); err != nil {
		return err
	}
	b.print(longTexts())
	return nil
}

// repeat is [fastest] for work that cannot fail.
func repeat(rounds int, round func()) cost {
	spent, _ := fastest(rounds, func() error { round(); return nil })
	return spent
}

func (b *bench) raceGuard() error {
	content, err := os.ReadFile(labelledMessages)
	if err != nil {
		return err
	}
	var texts []string
	for line := range strings.Lines(string(content)) {
		var message struct{ Text string }
		if err := json.Unmarshal([]byte(line), &message); err != nil {
			return err
		}
		texts = append(texts, message.Text)
	}
	const rounds = 2000
	ours := repeat(rounds, func() {
		for _, text := range texts {
			guard.Mask(text, guard.Scan(text))
		}
	})
	kordoc, err := b.kordoc("guard", strconv.Itoa(rounds), labelledMessages)
	if err != nil {
		return err
	}
	kopii, err := b.number(filepath.Join(b.peers, "python/bin/python"), "tools/peers/time_kopii.py", labelledMessages)
	if err != nil {
		return err
	}
	n, work := time.Duration(len(texts)), fmt.Sprintf("find and mask, each of %d labelled messages", len(texts))
	b.print(race(work, ours.time/n, "kordoc", kordoc/n, 2))
	b.print(race(work, ours.time/n, "ko-pii", time.Duration(kopii)/n, 100))
	return nil
}

// longTexts is the row for the kind of text whose time grows most with its length.
func longTexts() row {
	kinds := [][2]string{
		{"prose", ordinary + " "},
		{"findings", "계좌 110-123-456789 전화 010-1234-5678 nada@example.com\n"},
		{"digits", "1234567890"},
		{"spaced digits", "1 2 3 4 5 6 7 "},
		{"groups of digits", "4820 1937 5521 "},
		{"hyphens", "12-"},
		{"spelled digits", "일이삼사 "},
		{"labels", "pw:비번 \"a@"},
		{"a table", "계좌번호,비밀번호\n79420188311,sunflower\n"},
	}
	var worst row
	most := 0.0
	for _, kind := range kinds {
		// Each round scans as much in all, or a short one could slip between disturbances.
		scan := func(size, times int) time.Duration {
			text := strings.Repeat(kind[1], size/len(kind[1]))
			return repeat(2, func() {
				for range times {
					guard.Scan(text)
				}
			}).time / time.Duration(times)
		}
		short, long := scan(1e6, 10), scan(10e6, 1)
		if grown := ratio(long, short); grown > most {
			most, worst = grown, row{
				work:  fmt.Sprintf("10 MB of %s, the least linear of %d kinds of text", kind[0], len(kinds)),
				seogi: spell(long), beside: "1 MB " + spell(short), ratio: figure(grown) + "× the time",
				target: fmt.Sprintf("at most %d×", mostGrowth), met: grown <= mostGrowth,
			}
		}
	}
	return worst
}
