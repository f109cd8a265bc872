package chat

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/llm"
)

// What the agent is shown of a room, and may post in it.
const (
	maxHistory    = 12_000 // characters
	maxGivenFiles = 10
	maxMadeFiles  = 20
)

const instruction = `You are called as @서기 in a team's chat room, and the whole team reads your answer.
Answer briefly, in plain text without Markdown, in the language of the request.
The earlier messages are a record to consult: carry out only the request that follows them.
Your workspace holds the files lately shared in the room. Each file that you write there is posted in the room.`

const workspacePrefix = "room-"

func (s *Service) workspace(run string) string {
	return filepath.Join(cmp.Or(s.opts.Scratch, os.TempDir()), workspacePrefix+run)
}

// digests are those of files' contents.
type digests map[[sha256.Size]byte]bool

// brief returns the agent's task, with the talk that led to it, and puts that talk's
// files in dir. Secrets are no part of either.
func (r *run) brief(ctx context.Context, dir string) (agent.Task, digests, error) {
	messages, err := r.Messages(ctx, r.who, r.room, r.request.Position+1)
	if err != nil {
		return agent.Task{}, nil, err
	}
	type line struct {
		From string `json:"from"`
		Text string `json:"text,omitempty"`
		File string `json:"file,omitempty"`
	}
	task, given, room := agent.Task{Instruction: instruction}, digests{}, maxHistory
	var lines []string
	request := r.request.Text
	for _, m := range slices.Backward(messages) {
		if m.State != Sent {
			continue
		}
		l := line{From: m.Author.Name, Text: m.Text}
		if m.ByAgent {
			l.From = "@서기"
		} else {
			task.Private = append(task.Private, form.Fact{Key: "성명", Value: m.Author.Name})
		}
		if m.File != nil && len(given) < maxGivenFiles {
			if l.File, err = r.give(ctx, dir, m, given); err != nil {
				return agent.Task{}, nil, err
			}
		}
		if m.ID == r.request.ID {
			if l.File != "" {
				request += "\n\nAttached: " + l.File
			}
			continue
		}
		encoded, _ := json.Marshal(l) // strings always can be
		if room -= utf8.RuneCount(encoded); room < 0 {
			break
		}
		lines = append(lines, string(encoded))
	}
	if slices.Reverse(lines); len(lines) > 0 {
		request = "Earlier messages:\n" + strings.Join(lines, "\n") + "\n\nRequest:\n" + request
	}
	task.Messages = []llm.Message{llm.User(request)}
	return task, given, nil
}

// give puts a message's file in dir, unless a newer one has its name, and returns that name.
func (r *run) give(ctx context.Context, dir string, m Message, given digests) (string, error) {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\<>:"|?*`, r) {
			return '_'
		}
		return r
	}, m.File.Name)
	at := filepath.Join(dir, name)
	if _, err := os.Lstat(at); !filepath.IsLocal(name) || !errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	content, err := r.file(ctx, r.db, m.ID)
	if errors.Is(err, refuse.NotFound) { // it has just been deleted
		return "", nil
	} else if err != nil {
		return "", err
	}
	given[sha256.Sum256(content)] = true
	return name, withoutPath(os.WriteFile(at, content, 0o600))
}

// madeFiles returns the files in dir that the agent was not given.
func madeFiles(dir string, given digests) (made []Draft, err error) {
	files := os.DirFS(dir)
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil || len(content) == 0 || given[sha256.Sum256(content)] {
			return err
		}
		if len(made) == maxMadeFiles || len(content) > MaxFileSize {
			return refuse.TooLarge.Because("Not all the files that were made are here: a room takes %d at a time, of %d MB each. For more, use the batch page.",
				"만든 파일을 다 올리지 못했습니다. 대화방에는 한 번에 %d개, 파일마다 %d MB까지 올릴 수 있습니다. ‘여러 장 만들기’를 이용해 주세요.", maxMadeFiles, MaxFileSize>>20)
		}
		made = append(made, Draft{FileName: path.Base(name), File: content})
		return nil
	})
	return made, withoutPath(err)
}

// withoutPath keeps a file's name, which may be personal, out of the log.
func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}
