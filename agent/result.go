package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/seogi/seogi/internal/tooljson"
	"github.com/seogi/seogi/llm"
)

const resultInstructions = `When you are unsure, verify with a tool before you answer. Your final answer is one JSON object and nothing else:
{"result": the result, "summary": "a sentence or two for a person", "confidence": your rating of the result from 0 to 1, "needs_expert": true or false}
Where the judgment of an expert is needed, set needs_expert and keep confidence at or under 0.7. The JSON Schema of "result" is:
`

// answer ends the run with the model's last word, or asks for that once more.
func (st *step) answer(resp *llm.Response) {
	text := strings.TrimSpace(resp.Message.Text)
	result, err := st.read(text)
	switch {
	case resp.Stop == llm.StopRefused:
		st.Result.Answer = text
		st.end(EndGaveUp, "the model declined the task")
	case resp.Stop == llm.StopLength && (err != nil || st.ResultSchema == nil):
		st.Result.Answer = text
		st.end(EndTokens, "the answer was cut off")
	case err != nil && st.Mending == "":
		st.Mending, st.Result.Answer = err.Error(), text
		st.emit(Event{Kind: EventThought, Failed: true, Text: text, Data: encode(st.Mending)})
	case err != nil:
		st.Result.Answer = cmp.Or(text, st.Result.Answer)
		st.end(EndUnreadable, err.Error())
	default:
		st.Mending, st.Result, st.Messages = "", result, append(st.Messages, resp.Message)
		st.end(st.withoutRepeats().verdict()) // a repeat corrects no failure
	}
}

// verdict goes by what the calls did, not by what the answer claims.
func (s State) verdict() (Reason, string) {
	if failure, failed := firstFailure(s.lastTurn()); failed {
		return EndToolFailed, failure.summary()
	}
	for _, call := range slices.Backward(s.Calls) {
		if call.Writes && call.Status == StatusFailed {
			return EndToolFailed, call.summary()
		}
		if call.Writes {
			break
		}
	}
	if r := s.Reflection; r != nil && r.Outcome == OutcomeFailure && r.Complete {
		return EndGaveUp, r.Cause
	}
	return EndCompleted, ""
}

func (st *step) read(text string) (Result, error) {
	if text == "" {
		return Result{}, errors.New("the answer is empty")
	}
	if st.ResultSchema == nil {
		return Result{Answer: text}, nil
	}
	err := errors.New("the answer holds no JSON object")
	for object := range objects(text) {
		var result Result
		if result, err = readResult(object, st.ResultSchema); err == nil {
			return result, nil
		}
	}
	return Result{}, err
}

func readResult(object, schema json.RawMessage) (Result, error) {
	var said struct {
		Result      json.RawMessage `json:"result"`
		Summary     string          `json:"summary"`
		Confidence  *float64        `json:"confidence"`
		NeedsExpert bool            `json:"needs_expert"`
	}
	if json.Unmarshal(object, &said) != nil {
		return Result{}, errors.New("summary must be text, confidence a number, and needs_expert true or false")
	}
	if said.Confidence != nil && (*said.Confidence < 0 || *said.Confidence > 1) {
		return Result{}, errors.New("confidence must be from 0 to 1")
	}
	if said.Result == nil {
		said.Result = object // small models leave out the wrapper
	}
	if err := tooljson.Validate(schema, said.Result); err != nil {
		return Result{}, fmt.Errorf("the result does not fit its schema: %w", err)
	}
	return Result{Answer: said.Summary, Value: canonical(said.Result), Rating: said.Confidence, NeedsExpert: said.NeedsExpert}, nil
}

// objects yields the outermost JSON objects that stand in text, among words or
// in code fences.
func objects(text string) iter.Seq[json.RawMessage] {
	const maxTries = 32 // keeps a text of open braces from taking quadratic time
	return func(yield func(json.RawMessage) bool) {
		for range maxTries {
			start := strings.IndexByte(text, '{')
			if start < 0 {
				return
			}
			var object json.RawMessage
			err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&object)
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				text = text[start+max(1, int(syntax.Offset)-1):]
				continue
			}
			if err != nil || !yield(object) {
				return
			}
			text = text[start+len(object):]
		}
	}
}

// answerRequest asks for the answer alone. It retells the run in one message,
// because many servers take a schema only where there are no tools.
func (st *step) answerRequest(demand string) llm.Request {
	prompt := fmt.Sprintf("The task:\n%s\n\nThe calls that you made:\n%s\n%s",
		st.Request, st.retell(st.withoutRepeats().Calls, st.limits.Output/4), demand)
	req := llm.Request{System: st.system(), Messages: []llm.Message{llm.User(prompt)}}
	if st.ResultSchema == nil {
		req.Stream = st.loop.Stream
	} else if !bytes.Contains(st.ResultSchema, []byte(`"$ref"`)) { // which would point elsewhere once wrapped
		req.Schema = fmt.Appendf(nil, `{"type":"object","properties":{"result":%s,"summary":{"type":"string"},"confidence":{"type":"number"},`+
			`"needs_expert":{"type":"boolean"}},"required":["result","summary","confidence","needs_expert"],"additionalProperties":false}`, st.ResultSchema)
	}
	return req
}

// retell lists calls with their input and output, each cut to limit bytes.
func (s State) retell(calls []Call, limit int) string {
	if len(calls) == 0 {
		return "(none)\n"
	}
	var text strings.Builder
	for _, call := range calls {
		fmt.Fprintf(&text, "- tool: %s\n  input: %s\n  %s: %s\n",
			call.Tool, s.shorten(string(canonical(call.Arguments)), limit), call.Status, s.shorten(call.Output, limit))
	}
	return text.String()
}
