package completions

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/tooljson"
	"github.com/seogi/seogi/llm"
)

// A request has the fields that are heeded. Those that tune a model are left to the settings.
type request struct {
	Model         string    `json:"model"`
	Messages      []message `json:"messages"`
	N             int       `json:"n"`
	Stream        bool      `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	ToolChoice     any `json:"tool_choice"`
	ResponseFormat struct {
		Type       string `json:"type"`
		JSONSchema struct {
			Schema json.RawMessage `json:"schema"`
		} `json:"json_schema"`
	} `json:"response_format"`

	// model is empty for the default one.
	model string
	task  agent.Task
}

type message struct {
	Role    string `json:"role"`
	Content parts  `json:"content"`
}

// parts are written as a list, or as a string for one text.
type parts []part

type part struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	ImageURL struct {
		URL string `json:"url"`
	} `json:"image_url"`
}

func (p *parts) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*p = parts{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]part)(p))
}

func invalid(message string) error { return &fault{http.StatusBadRequest, "invalid_request", message} }

func (d *door) read(r *http.Request, lang locale.Language) (*request, error) {
	req := new(request)
	err := json.NewDecoder(r.Body).Decode(req)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, &fault{http.StatusRequestEntityTooLarge, "too_large", lang.Text("the request is too large", "요청이 너무 큽니다")}
	} else if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, invalid(lang.Format("the field %q has the wrong type", "%q 필드의 형식이 맞지 않습니다", mistyped.Field))
	} else if err != nil {
		return nil, invalid(lang.Text("the request is not valid JSON", "요청이 올바른 JSON이 아닙니다"))
	}
	switch {
	case req.Model == "" || req.Model == DefaultModel:
		req.Model = DefaultModel
	case slices.Contains(d.Models, req.Model):
		req.model = req.Model
	default:
		return nil, &fault{http.StatusNotFound, "model_not_found", lang.Format("there is no model %q; there is: %s", "%q 모델은 없습니다. 쓸 수 있는 모델: %s",
			req.Model, strings.Join(append([]string{DefaultModel}, d.Models...), ", "))}
	}
	if req.N > 1 {
		return nil, invalid(lang.Text("n must be 1, since a run acts on files", "작업이 파일을 다루므로 n은 1이어야 합니다"))
	}
	if choice, isWord := req.ToolChoice.(string); req.ToolChoice != nil && (!isWord || choice == "required") {
		return nil, ownTools(lang)
	}
	if err := req.readMessages(lang); err != nil {
		return nil, err
	}
	return req, req.readFormat(lang)
}

func ownTools(lang locale.Language) error {
	return invalid(lang.Text("seogi runs its own tools and cannot call the client's; name yours under agent.mcp_servers in its settings",
		"seogi는 자체 도구만 실행하며 클라이언트의 도구는 호출할 수 없습니다. 설정의 agent.mcp_servers에 등록해 주세요"))
}

func (req *request) readMessages(lang locale.Language) error {
	var instructions []string
	for _, m := range req.Messages {
		read, err := m.read(lang)
		if err != nil {
			return err
		}
		switch m.Role {
		case "system", "developer":
			instructions = append(instructions, read.Text)
		case "user", "assistant":
			if read.Text != "" || read.Images != nil {
				req.task.Messages = append(req.task.Messages, read)
			}
		case "tool", "function":
			return ownTools(lang)
		default:
			return invalid(lang.Text("a message's role must be system, developer, user or assistant",
				"메시지의 role은 system, developer, user, assistant 중 하나여야 합니다"))
		}
	}
	if n := len(req.task.Messages); n == 0 || req.task.Messages[n-1].Role != llm.RoleUser {
		return invalid(lang.Text("messages must end with one from the user", "messages의 마지막은 사용자(user)의 메시지여야 합니다"))
	}
	req.task.Instruction = strings.Join(instructions, "\n\n")
	return nil
}

func (m message) read(lang locale.Language) (llm.Message, error) {
	read := llm.Message{Role: llm.Role(m.Role)}
	var texts []string
	for _, p := range m.Content {
		if p.Type == "text" {
			texts = append(texts, p.Text)
			continue
		}
		// An address is never fetched: it would be a request from inside the user's network.
		header, encoded, _ := strings.Cut(p.ImageURL.URL, ";base64,")
		data, err := base64.StdEncoding.DecodeString(encoded)
		mediaType := http.DetectContentType(data)
		if m.Role != "user" || !strings.HasPrefix(header, "data:") || err != nil ||
			!slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, mediaType) {
			return read, invalid(lang.Text("a message may hold text, and a user's also PNG, JPEG, GIF or WebP images as data: URLs",
				"메시지에는 글을, 사용자 메시지에는 data: URL로 된 PNG, JPEG, GIF, WebP 이미지도 넣을 수 있습니다"))
		}
		read.Images = append(read.Images, llm.Image{MediaType: mediaType, Data: data})
	}
	read.Text = strings.TrimSpace(strings.Join(texts, "\n"))
	return read, nil
}

func (req *request) readFormat(lang locale.Language) error {
	switch req.ResponseFormat.Type {
	case "", "text":
		return nil
	case "json_object":
		req.task.ResultSchema = json.RawMessage(`{"type":"object"}`)
	case "json_schema":
		req.task.ResultSchema = req.ResponseFormat.JSONSchema.Schema
	}
	if tooljson.CheckSchema(req.task.ResultSchema) != nil {
		return invalid(lang.Text("response_format must be text, json_object, or json_schema with a valid schema",
			"response_format은 text, json_object, 또는 올바른 스키마가 있는 json_schema여야 합니다"))
	}
	return nil
}
