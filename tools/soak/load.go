package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seogi/seogi/examples"
)

// An errand is something that a user does, as often as its weight says.
type errand struct {
	name   string
	weight int
	run    func(context.Context) error
	done   atomic.Int64
}

func (s *server) errands(ctx context.Context) ([]*errand, error) {
	var unread error
	example := func(role, name string) field {
		content, err := examples.Files.ReadFile(name)
		unread = errors.Join(unread, err)
		return field{role, name, content}
	}
	form, data, sheet := example("form", "참가신청서.hwpx"), example("data", "회사.yaml"), example("sheet", "참가기업.csv")
	if unread != nil {
		return nil, unread
	}
	created, err := s.send(ctx, request{route: "POST /rooms", body: formBody(text("name", "총무팀")), want: http.StatusOK})
	if err != nil {
		return nil, err
	}
	room := regexp.MustCompile(`/rooms/[\w-]+`).FindString(created)

	call := func(route string, b body, want int) func(context.Context) error {
		return func(ctx context.Context) error {
			_, err := s.send(ctx, request{route: route, body: b, want: want})
			return err
		}
	}
	// What differs each time would show up a cache that never forgets.
	fresh := func(route string, want int, build func(unique string) body) func(context.Context) error {
		return func(ctx context.Context) error { return call(route, build(fmt.Sprint(rand.Uint32())), want)(ctx) }
	}
	filling := func(unique string) body {
		return formBody(text("activity", "fill"), form, data, field{"data", "더.txt", []byte("비고" + unique + ": " + unique)})
	}
	const ok = http.StatusOK
	return []*errand{
		{name: "outgoing messages", weight: 30, run: fresh("POST /api/agents/analyze/outgoing", ok, func(unique string) body {
			return jsonBody(`{"text": "계좌번호 110-123-456789로 ` + unique + `원 보내줘"}`)
		})},
		{name: "incoming messages", weight: 10, run: call("POST /api/agents/analyze/incoming", jsonBody(`{"text": "엄마 폰 고장났어 상품권 좀 사줘"}`), ok)},
		{name: "texts of 2 MB", weight: 1, run: call("POST /api/agents/analyze/outgoing", jsonBody(`{"text": "`+strings.Repeat("안녕 ", 300_000)+`"}`), ok)},
		{name: "direct fills", weight: 6, run: fresh("POST /api/v1/fill", ok, filling)},
		{name: "batches", weight: 1, run: call("POST /api/v1/batch?output=file", formBody(form, sheet), ok)},
		{name: "work items", weight: 6, run: fresh("POST /api/v1/items?wait=60", http.StatusCreated, filling)},
		{name: "lists of items", weight: 8, run: call("GET /api/v1/items", body{}, ok)},
		{name: "dashboards", weight: 2, run: call("GET /api/v1/dashboard", body{}, ok)},
		{name: "chat completions", weight: 4, run: fresh("POST /v1/chat/completions", ok, func(unique string) body {
			return jsonBody(`{"model": "seogi", "messages": [{"role": "user", "content": "010-2345-6789로 ` + unique + `번을 알려 줘"}]}`)
		})},
		{name: "pages", weight: 6, run: call("GET /fill", body{}, ok)},
		{name: "previews", weight: 3, run: call("POST /fill/preview", formBody(form, data), ok)},
		{name: "messages in a room", weight: 6, run: fresh("POST "+room+"/messages", ok, func(unique string) body {
			return formBody(text("text", "점심 먹으러 가요"), text("action", "send"), text("key", unique))
		})},
		{name: "views of the room", weight: 3, run: call("GET "+room, body{}, ok)},
		{name: "damaged forms", weight: 4, run: call("POST /api/v1/fill",
			formBody(field{form.name, form.fileName, form.content[:len(form.content)/2]}, data), http.StatusUnprocessableEntity)},
		{name: "strangers", weight: 4, run: func(ctx context.Context) error {
			_, err := s.send(ctx, request{route: "GET /api/v1/items", token: fmt.Sprint("seogi_", rand.Uint64()), want: http.StatusUnauthorized})
			return err
		}},
		{name: "event streams, dropped", weight: 2, run: dropped(300*time.Millisecond, call("GET /api/v1/events", body{}, ok))},
		{name: "rooms' streams, dropped", weight: 2, run: dropped(300*time.Millisecond, call("GET /rooms/events", body{}, ok))},
		{name: "fills, dropped", weight: 2, run: dropped(3*time.Millisecond, fresh("POST /api/v1/fill", ok, filling))},
	}, nil
}

// dropped makes the client go away after a while.
func dropped(after time.Duration, run func(context.Context) error) func(context.Context) error {
	return func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, after)
		defer cancel()
		if err := run(ctx); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return nil
	}
}

// runErrands starts errands at a steady rate until ctx ends, or one fails.
func runErrands(ctx context.Context, errands []*errand, perSecond float64) error {
	const atOnce = 16
	var lots []*errand
	for _, e := range errands {
		lots = append(lots, slices.Repeat([]*errand{e}, e.weight)...)
	}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	ticks := time.Tick(time.Duration(float64(time.Second) / perSecond))
	for draw := rand.New(rand.NewPCG(1, 1)); running.Err() == nil; <-ticks {
		e := lots[draw.IntN(len(lots))]
		group.Go(func() error {
			if err := e.run(running); err == nil {
				e.done.Add(1)
			} else if ctx.Err() == nil {
				return fmt.Errorf("%s: %w", e.name, err)
			}
			return nil
		})
	}
	return group.Wait()
}
